"""The cells that are worth considering as a guess, in the order that they deserve it."""

from collections.abc import Iterator
from heapq import nsmallest
from math import prod
from typing import NamedTuple

from engine.grid import Grid, places
from engine.solver.odds.chances import Odds
from engine.solver.odds.single_clues import planes_of

FRONTIER_CELLS = 200  # the safest so many of the cells that a clue touches
FRINGE_CELLS = 4  # and so many of the cells just beyond those


class Candidate(NamedTuple):
    cell: int
    safety: float
    clear: float  # roughly the chance that all of its neighbours in doubt are safe


def candidates(grid: Grid, odds: Odds) -> list[Candidate]:
    """Safest first. Of equals, the likelier to clear its neighbours: a corner before the middle."""
    frontier, unknown = odds.frontier, odds.position.unknown

    def describe(cell: int) -> Candidate:
        safeties = [1 - frontier.get(at, odds.outside) for at in in_doubt_around(grid, odds, cell)]
        clear = prod(sorted(safeties))  # sorted, so that equal products round alike
        return Candidate(cell, 1 - odds.chance(cell), clear)

    safest = nsmallest(FRONTIER_CELLS, frontier, key=odds.chance)
    fringe = {at for cell in safest for at in grid.around(cell) if unknown[at]} - frontier.keys()
    chosen = [*map(describe, safest)] + nsmallest(FRINGE_CELLS, map(describe, fringe), key=_rank)
    # Cells far from any clue differ only in how many neighbours they have, so one stands for all.
    for cell in _fewest_neighbours_first(grid, unknown):
        if cell not in frontier and cell not in fringe:
            chosen.append(describe(cell))
            break
    return sorted((each for each in chosen if odds.chance(each.cell) < 1), key=_rank)


def in_doubt_around(grid: Grid, odds: Odds, cell: int) -> list[int]:
    """The unopened neighbours that are not proven mines."""
    unknown, chances, outside = odds.position.unknown, odds.frontier, odds.outside
    return [at for at in grid.around(cell) if unknown[at] and chances.get(at, outside) < 1]


def _rank(candidate: Candidate) -> tuple[float, float, int]:
    return -candidate.safety, -candidate.clear, candidate.cell


def _fewest_neighbours_first(grid: Grid, unknown: bytes) -> Iterator[int]:
    planes = planes_of(grid)
    cells = planes.pack(unknown)
    in_square = planes.unpack(planes.around(cells) & 15 * cells)  # 0 unless the cell is unknown
    for count in range(1, 10):
        yield from places(in_square, count)
