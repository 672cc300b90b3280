"""A position as the solver sees it: what single clues decide, and the clues that are left."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple

from ..grid import Grid
from ..planes import Plane, Planes, places
from ..view import IS_OPEN, NUMBER_SHOWN, View

# ---- What single clues decide, worked out for the whole board at once.
# A number with only that many unopened neighbours makes them all mines. A number that already has
# its mines makes its other neighbours safe. Most of a game needs nothing more, so this has to be
# quick, and is done on the planes of grid.py.

SETTLE_CELLS = 30_000_000  # how many cells may be gone over, all rounds together


class Settled(NamedTuple):
    planes: Planes
    opened: Plane
    numbers: Plane
    safe: Plane
    mines: Plane
    unknown: Plane  # unopened, and neither of those

    def clues_beside(self, cells: Plane) -> Iterator[int]:
        planes = self.planes
        return places(planes.unpack(self.opened & planes.nonzero(planes.around(cells))), 1)


def settle(view: View, known_mines: frozenset[int] = frozenset()) -> Settled:
    """Apply the two rules until they decide nothing more. Marks count for nothing."""
    planes, glyphs = view.grid.planes, view.cells.encode()
    opened, numbers = (
        planes.pack(glyphs.translate(IS_OPEN)),
        planes.pack(glyphs.translate(NUMBER_SHOWN)),
    )
    mines = planes.pack(bytes(at in known_mines for at in range(planes.size))) if known_mines else 0
    safe, unknown = 0, (planes.ones ^ opened) & ~mines

    def beside_clues_that_count(cells: Plane) -> Plane:
        """The unknown cells beside a number that equals its neighbours in this set."""
        clues = opened & ~planes.nonzero(planes.around(cells) ^ numbers)
        return unknown & planes.nonzero(planes.around(clues))

    for _ in range(SETTLE_CELLS // planes.size):
        new_mines = beside_clues_that_count(mines | unknown)
        mines, unknown = mines | new_mines, unknown ^ new_mines
        new_safe = beside_clues_that_count(mines)
        safe, unknown = safe | new_safe, unknown ^ new_safe
        if not new_safe:
            break
    return Settled(planes, opened, numbers, safe, mines, unknown)


# ---- The clues that are left: "N mines among these cells"

MAX_CLUES = 100_000  # how many are read from one view; this bounds the memory that they take


class Impossible(ValueError):
    """No layout fits the position."""

    def __init__(self, why: str = "no layout of the mines fits these numbers") -> None:
        super().__init__(why)


Clue = tuple[int, tuple[int, ...]]  # so many mines, among these cells
Part = tuple[Clue, ...]  # clues that are linked by the cells that they share


class Constraints(NamedTuple):
    """What single clues decide, and the puzzle that they leave."""

    safe: list[int]
    mines: list[int]
    unknown: bytes  # 1 for each unopened cell that is in neither list
    clues: list[Clue]  # about the unknown cells
    whole: bool  # False if there were more clues than MAX_CLUES


def read_constraints(view: View, known_mines: frozenset[int] = frozenset()) -> Constraints:
    settled = settle(view, known_mines)
    planes = settled.planes
    if settled.mines & settled.opened:
        raise Impossible("an open cell cannot be a mine")
    safe, mines = planes.indices(settled.safe), planes.indices(settled.mines)
    clues = list(islice(_unfinished_clues(view.grid, settled), MAX_CLUES + 1))
    unknown = planes.unpack(settled.unknown)
    return Constraints(safe, mines, unknown, clues, len(clues) <= MAX_CLUES)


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


def linked_clues(
    cells: Iterable[int],
    clues_at: Callable[[int], Iterable[int]],
    cells_of: Callable[[int], Iterable[int]],
    enough: float = inf,
) -> Iterator[int]:
    """The clues beside these cells, then those that share a cell with them, and so on."""
    queue, found = list(cells), set[int]()
    queued = set(queue)
    for cell in takewhile(lambda _: len(found) < enough, queue):
        for at in clues_at(cell):
            if at not in found:
                found.add(at)
                yield at
                queue += [other for other in cells_of(at) if other not in queued]
                queued.update(cells_of(at))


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
