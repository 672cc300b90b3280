"""Looking back over a game's steps."""

from collections.abc import Iterator, Sequence

from engine.game import Minesweeper
from engine.grid import places
from engine.history import CHORD, REVEAL, Step
from engine.terms import FLAG, LOST
from engine.view import View, glyphs


def latest_steps(game: Minesweeper, turns: int) -> list[Step]:
    """The steps that this many calls of `undo` would take back, oldest first."""
    start = len(game.steps)
    while start and turns:
        start -= 1
        turns -= not game.steps[start].move.joined
    return game.steps[start:]


def changed_by(game: Minesweeper, steps: Sequence[Step]) -> Sequence[int]:
    """The cells that look different because of these, the game's latest steps."""
    if not steps or (len(steps) == 1 and game.state() is not LOST):
        return steps[0].cells if steps else ()
    mask, lost = game.mask.cells, game.state() is LOST
    earliest: dict[int, int] = {}
    for step in reversed(steps):
        earliest.update(zip(step.cells, step.before, strict=True))
    changed = {cell for cell, before in earliest.items() if before != mask[cell]}
    if lost:  # a loss also shows every mine and every wrong flag
        changed.update(places(game.mine.cells, 1), places(mask, FLAG))
    return sorted(changed)


def views_before(game: Minesweeper) -> Iterator[tuple[int, Step, View]]:
    """Each step that opened cells, with its number and what the player saw; the latest first."""
    mask = bytearray(game.mask.cells)
    for number in range(len(game.steps), 0, -1):
        step = game.steps[number - 1]
        for cell, before in zip(step.cells, step.before, strict=True):
            mask[cell] = before
        if step.move.action in (REVEAL, CHORD):
            cells = glyphs(mask, game.numbers, lost=False)
            yield number, step, View(game.rows, game.cols, game.count(), cells)


def staked(game: Minesweeper, step: Step) -> list[int]:
    """The cells that the player chose to open, as against those that a chain opened for them."""
    opened = set(step.cells)
    if step.move.action is CHORD:
        aimed = [other for cell in step.move.cells for other in game.grid.around(cell)]
    else:
        aimed = list(step.move.cells)
    return [cell for cell in dict.fromkeys(aimed) if cell in opened]
