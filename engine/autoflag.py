"""The mines that one number gives away: it has just as many unopened neighbours as it shows."""

from collections.abc import Iterable

from engine.game import Minesweeper
from engine.grid import places
from engine.moves import Step
from engine.terms import FLAG, OPEN, Cell
from engine.whole_board import flat, grid_of

IS_UNOPENED = bytes(mask != OPEN for mask in range(256))


def mines_shown_by(game: Minesweeper, i: int, j: int) -> list[Cell]:
    """The unopened neighbours of this cell, if it is an open number and all must be mines."""
    if game.mask[i][j] != OPEN:
        return []
    unopened = [(r, c) for r, c in game.neighbours(i, j) if game.mask[r][c] != OPEN]
    return unopened if unopened and len(unopened) == game.number(i, j) else []


def is_sure_mine(game: Minesweeper, i: int, j: int) -> bool:
    return any(mines_shown_by(game, r, c) for r, c in game.neighbours(i, j))


def sure_mines_after(game: Minesweeper, step: Step, is_first: bool) -> list[Cell]:
    """Those that have no flag yet, in reading order."""
    numbers = map(grid_of(game).cell, _worth_a_look(game, step, is_first))
    mines = {mine for i, j in numbers for mine in mines_shown_by(game, i, j)}
    return sorted((i, j) for i, j in mines if game.mask[i][j] != FLAG)


def _worth_a_look(game: Minesweeper, step: Step, is_first: bool) -> Iterable[int]:
    grid = grid_of(game)
    # A given board may start with such numbers, and a flag that is freed may be owed anywhere.
    was_short = step.flag_count == game.mine_count > game.flag_count
    if not (is_first or was_short) and 100 * len(step.cells) < max(grid.size, 2000):
        return {near for cell in step.cells for near in (cell, *grid.around(cell))}
    unopened = flat(game.mask).translate(IS_UNOPENED)
    beside = grid.count_around(unopened)
    return (cell for cell in places(unopened, 0) if beside[cell])
