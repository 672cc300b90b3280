"""The mines that one number gives away, for sweeps and automatic flags.

A 2 with just two unopened neighbours shows that both are mines. Nothing else is used here.
"""

from collections.abc import Sequence

from ..game import Minesweeper
from ..grid import is_much_of, shared_grid
from ..planes import places
from ..terms import FLAG, OPEN, Cell

IS_UNOPENED = bytes(mask != OPEN for mask in range(256))  # a table for `bytes.translate`


def mines_shown_by(game: Minesweeper, i: int, j: int) -> list[Cell]:
    """The unopened neighbours of this cell, if it is an open number and all must be mines."""
    if game.mask[i][j] != OPEN:
        return []
    unopened = [(r, c) for r, c in game.neighbours(i, j) if game.mask[r][c] != OPEN]
    if unopened and len(unopened) == game.number(i, j):
        return unopened
    return []


def is_sure_mine(game: Minesweeper, i: int, j: int) -> bool:
    """Whether a number beside this unopened cell shows that it is a mine."""
    return any(mines_shown_by(game, r, c) for r, c in game.neighbours(i, j))


def unflagged_sure_mines(game: Minesweeper, changed: Sequence[int] | None = None) -> list[Cell]:
    """The sure mines that have no flag, in reading order.

    Given the cells that have `changed`, it looks only at the numbers near them.
    """
    mines = set()
    for cell in numbers_to_look_at(game, changed):
        mines.update(mines_shown_by(game, *divmod(cell, game.cols)))
    return sorted((i, j) for i, j in mines if game.mask[i][j] != FLAG)


def numbers_to_look_at(game: Minesweeper, changed: Sequence[int] | None) -> list[int]:
    """The open cells that may decide a move, now that these cells have changed.

    With None for `changed`, it looks at the whole board.
    """
    grid = shared_grid(game.rows, game.cols)
    if changed is None or is_much_of(grid, changed):
        unopened = game.mask.flat().translate(IS_UNOPENED)
        unopened_around = grid.count_around(unopened)
        open_cells = places(unopened, 0)  # where `unopened` holds 0 for no
        return [cell for cell in open_cells if unopened_around[cell] > 0]
    near = set(changed)
    for cell in changed:
        near.update(grid.around(cell))
    return sorted(cell for cell in near if game.mask[cell // game.cols][cell % game.cols] == OPEN)
