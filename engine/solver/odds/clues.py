"""A position as the solver sees it: statements of the form "N mines among these cells"."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from engine.grid import Grid, places
from engine.solver.odds.single_clues import Settled, settle
from engine.view import View

MAX_CLUES = 100_000  # how many are read from one view; this bounds the memory that they take


class Impossible(ValueError):
    """No layout fits the position."""

    def __init__(self, why: str = "no layout of the mines fits these numbers") -> None:
        super().__init__(why)


Clue = tuple[int, tuple[int, ...]]  # so many mines, among these cells
Part = tuple[Clue, ...]  # clues that are linked by the cells that they share


class Position(NamedTuple):
    """What single clues decide, and the puzzle that they leave."""

    safe: list[int]
    mines: list[int]
    unknown: bytes  # 1 for each unopened cell that is in neither list
    clues: list[Clue]  # about the unknown cells
    whole: bool  # False if there were more clues than MAX_CLUES


def read_position(view: View, known_mines: frozenset[int] = frozenset()) -> Position:
    settled = settle(view, known_mines)
    planes = settled.planes
    if settled.mines & settled.opened:
        raise Impossible("an open cell cannot be a mine")
    safe, mines = planes.indices(settled.safe), planes.indices(settled.mines)
    clues = list(islice(_unfinished_clues(view.grid, settled), MAX_CLUES + 1))
    unknown = planes.unpack(settled.unknown)
    return Position(safe, mines, unknown, clues, len(clues) <= MAX_CLUES)


def _unfinished_clues(grid: Grid, settled: Settled) -> Iterable[Clue]:
    planes, steps, edges = settled.planes, grid.steps, grid.edges
    found = planes.around(settled.mines)
    unfinished = planes.nonzero(found ^ settled.numbers | planes.around(settled.unknown))
    numbers, mines, unknown = map(planes.unpack, (settled.numbers, found, settled.unknown))
    for at in places(planes.unpack(unfinished & settled.opened), 1):
        cells = tuple([at + step for step in steps[edges[at]] if unknown[at + step]])
        if not 0 <= numbers[at] - mines[at] <= len(cells):
            raise Impossible
        yield numbers[at] - mines[at], cells


def without(clues: Iterable[Clue], decided: dict[int, int]) -> list[Clue]:
    """What the clues say about the other cells, once these are decided: 1 for a mine."""
    left = []
    for mines, cells in clues:
        if not decided.keys().isdisjoint(cells):
            mines -= sum(decided.get(cell, 0) for cell in cells)
            cells = tuple(cell for cell in cells if cell not in decided)
            if not 0 <= mines <= len(cells):
                raise Impossible
        if cells:
            left.append((mines, cells))
    return left


def clues_by_cell(clues: Iterable[Clue]) -> dict[int, list[int]]:
    """For each cell, the places in `clues` of those that speak of it."""
    touching: dict[int, list[int]] = {}
    for place, (_, cells) in enumerate(clues):
        for cell in cells:
            touching.setdefault(cell, []).append(place)
    return touching


def split(clues: Sequence[Clue]) -> list[Part]:
    """Sort clues into parts that share no cell, and so can be counted one at a time.

    A part lists its clues from one end to the other, which keeps its sweep narrow.
    """
    touching = clues_by_cell(clues)

    def spread_from(start: int) -> list[int]:
        order, seen = [start], {start}
        for place in order:
            for cell in clues[place][1]:
                for other in touching[cell]:
                    if other not in seen:
                        seen.add(other)
                        order.append(other)
        return order

    parts: list[Part] = []
    placed: set[int] = set()
    for start in range(len(clues)):
        if start not in placed:
            order = spread_from(spread_from(start)[-1])  # the clue reached last lies at an end
            placed.update(order)
            parts.append(tuple([clues[place] for place in order]))
    return parts


def narrowed(part: Part) -> Part:
    """The part in an order that keeps few clues half done, for the sweep of a tangled one."""
    touching, left = clues_by_cell(part), [set(cells) for _, cells in part]
    order, begun = [], {0}

    def drawn_in(place: int) -> set[int]:
        return {other for cell in left[place] for other in touching[cell]} - begun

    while begun:
        place = min(begun, key=lambda each: (len(drawn_in(each)), len(left[each]), each))
        begun = (begun | drawn_in(place)) - {place}
        order.append(place)
        for cell in list(left[place]):
            for other in touching[cell]:
                left[other].remove(cell)
    return tuple([part[place] for place in order])
