"""What the player saw before each move, worked out from a game's steps."""

from collections.abc import Iterator

from engine.full_game import Game
from engine.moves import Step
from engine.view import View, glyphs


def views_before(game: Game) -> Iterator[tuple[int, Step, View]]:
    """Each step that opened cells, with its number and what the player saw; the latest first."""
    masks, numbers = bytearray(game.masks()), game.numbers()
    for number in range(len(game.steps), 0, -1):
        step = game.steps[number - 1]
        for cell, before in zip(step.cells, step.before, strict=True):
            masks[cell] = before
        if step.picks:
            cells = glyphs(masks, numbers, lost=False)
            yield number, step, View(game.rows, game.cols, game.count(), cells)
