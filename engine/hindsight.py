"""Looking back over a game's steps."""

from collections.abc import Iterator, Sequence

from engine.game import Minesweeper
from engine.grid import places
from engine.history import Step
from engine.terms import FLAG, LOST
from engine.view import View, glyphs


def latest_steps(game: Minesweeper, turns: int) -> list[Step]:
    """The steps that this many calls of `undo` would take back, oldest first."""
    start = len(game.steps)
    while start and turns:
        start -= 1
        turns -= not game.steps[start].move.joined
    return game.steps[start:]


def masks_changed(game: Minesweeper, steps: Sequence[Step]) -> Sequence[int]:
    """The cells whose mask is different because of these, the game's latest steps."""
    if len(steps) == 1:
        return steps[0].cells
    earliest: dict[int, int] = {}
    for step in reversed(steps):
        earliest.update(zip(step.cells, step.before, strict=True))
    return sorted(cell for cell, before in earliest.items() if before != game.mask.cells[cell])


def looks_changed(game: Minesweeper, touched: Sequence[int]) -> Sequence[int]:
    """Those cells, and after a loss every mine and flag too: their glyphs have changed."""
    if game.state() is not LOST:
        return touched
    return sorted({*touched, *places(game.mine.cells, 1), *places(game.mask.cells, FLAG)})


def views_before(game: Minesweeper) -> Iterator[tuple[int, Step, View]]:
    """Each step that opened cells, with its number and what the player saw; the latest first."""
    mask = bytearray(game.mask.cells)
    for number in range(len(game.steps), 0, -1):
        step = game.steps[number - 1]
        for cell, before in zip(step.cells, step.before, strict=True):
            mask[cell] = before
        if step.picks:
            cells = glyphs(mask, game.numbers, lost=False)
            yield number, step, View(game.rows, game.cols, game.count(), cells)
