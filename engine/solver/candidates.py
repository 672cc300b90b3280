"""The cells that are worth considering as a guess, in the order that they deserve it.

They are the safest cells of the frontier, which is the cells that a clue touches; a few of the
fringe, which lies just beyond it; and one cell that is far from any clue. The safest come first.
Of equals, the one that is likelier to clear its neighbours does, so a corner is before the middle.

With three mines in this row, A and B are 50/50, and each other cell is a mine one time in three:

    the board     A 1 B f . . . . c        f is the fringe, and c stands for all the far cells
    the index     0 1 2 3 4 5 6 7 8

>>> from mines import View
>>> from mines.solver.odds import analyse
>>> view = View.from_rows([".1......."], mines=3)
>>> [candidate.cell for candidate in candidates(view.grid, analyse(view))]
[8, 3, 0, 2]
"""

from collections.abc import Iterator
from heapq import nsmallest
from math import prod
from typing import NamedTuple

from ..grid import Grid
from ..planes import FIFTEEN, places
from .clues import unknown_around
from .odds import Odds

FRONTIER_CELLS = 200  # the most candidates that are taken from the frontier
FRINGE_CELLS = 4  # and from the fringe
SQUARE_CELLS = 9  # a cell and its neighbours


class Candidate(NamedTuple):
    cell: int
    safety: float  # the chance that it is not a mine
    clear_chance: float  # roughly the chance that all of its neighbours in doubt are safe


def candidates(grid: Grid, odds: Odds) -> list[Candidate]:
    """The best comes first, and none is a proven mine."""
    unknown = odds.constraints.unknown
    safest = nsmallest(FRONTIER_CELLS, odds.frontier, key=odds.chance)
    chosen = [_describe(grid, odds, cell) for cell in safest]

    beside_safest = {at for cell in safest for at in unknown_around(grid, unknown, cell)}
    fringe = beside_safest - odds.frontier.keys()
    on_the_fringe = [_describe(grid, odds, cell) for cell in fringe]
    chosen += nsmallest(FRINGE_CELLS, on_the_fringe, key=_rank)

    # Cells far from any clue differ only in how many neighbours they have, so one stands for all.
    for cell in _fewest_neighbours_first(grid, unknown):
        if cell not in odds.frontier and cell not in fringe:
            chosen.append(_describe(grid, odds, cell))
            break

    possible = [each for each in chosen if odds.chance(each.cell) < 1]
    return sorted(possible, key=_rank)


def maybe_safe_around(grid: Grid, odds: Odds, cell: int) -> list[int]:
    """The unknown neighbours that are not proven mines."""
    neighbours = unknown_around(grid, odds.constraints.unknown, cell)
    return [at for at in neighbours if odds.chance(at) < 1]


def _describe(grid: Grid, odds: Odds, cell: int) -> Candidate:
    safeties = [1 - odds.chance(at) for at in maybe_safe_around(grid, odds, cell)]
    clear_chance = prod(sorted(safeties))  # sorted, so that equal products are rounded alike
    return Candidate(cell, 1 - odds.chance(cell), clear_chance)


def _rank(candidate: Candidate) -> tuple[float, float, int]:
    """The better candidate has the lower rank."""
    return -candidate.safety, -candidate.clear_chance, candidate.cell


def _fewest_neighbours_first(grid: Grid, unknown: bytes) -> Iterator[int]:
    """The unknown cells, beginning with those that have the fewest unknown neighbours."""
    planes = grid.planes
    cells = planes.pack(unknown)
    # FIFTEEN is 0b1111, so this mask keeps the count of each unknown cell, and clears the others.
    only_unknown = FIFTEEN * cells
    # `around` counts the whole 3x3 square, so a cell with no unknown neighbour has a count of 1.
    unknown_in_square = planes.unpack(planes.around(cells) & only_unknown)
    for count in range(1, SQUARE_CELLS + 1):
        yield from places(unknown_in_square, count)
