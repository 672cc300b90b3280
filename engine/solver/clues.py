"""A position as the solver sees it: what single clues decide, and the clues that are left."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.grid import Grid, places
from engine.view import DIGITS, View

# ---- What single clues decide, worked out for the whole board at once.
# A number with only that many unopened neighbours makes them all mines. A number that already has
# its mines makes its other neighbours safe. Most of a game needs nothing more, so this has to be
# quick: the board is one huge integer with a byte to a cell, and one addition adds every cell.

Plane = int  # a small number for each cell; a set of cells is a plane of ones and zeros

SETTLE_CELLS = 30_000_000  # how many cells may be gone over, all rounds together
IS_OPEN = bytes(chr(code) in DIGITS for code in range(256))
NUMBER = bytes(max(DIGITS.find(chr(code)), 0) for code in range(256))


class Planes:
    """Arithmetic on the planes of one grid."""

    def __init__(self, grid: Grid) -> None:
        self.size, self.row = grid.size, 8 * grid.cols
        self.ones = self.pack(b"\1" * grid.size)
        self.fifteens = 15 * self.ones
        self.has_right = self.pack((b"\1" * (grid.cols - 1) + b"\0") * grid.rows)

    def pack(self, cells: bytes) -> Plane:
        return int.from_bytes(cells, "little")

    def unpack(self, plane: Plane) -> bytes:
        return plane.to_bytes(self.size, "little")

    def indices(self, cells: Plane) -> list[int]:
        return list(places(self.unpack(cells), 1))

    def around(self, cells: Plane) -> Plane:
        """For each cell, how many of the nine in its 3x3 square belong to this set."""
        across = cells + ((cells & self.has_right) << 8) + ((cells >> 8) & self.has_right)
        return (across + (across << self.row) + (across >> self.row)) & self.fifteens

    def nonzero(self, plane: Plane) -> Plane:
        """The cells that hold 1 to 15: adding 15 carries those, and no 0, into the fifth bit."""
        return (plane + self.fifteens) >> 4 & self.ones


planes_of = lru_cache(maxsize=2)(Planes)


class Settled(NamedTuple):
    planes: Planes
    opened: Plane
    numbers: Plane
    safe: Plane
    mines: Plane
    unknown: Plane  # unopened, and neither of those


def settle(view: View, known_mines: frozenset[int] = frozenset()) -> Settled:
    """Apply the two rules until they decide nothing more. Marks count for nothing."""
    planes, glyphs = planes_of(view.grid), view.cells.encode()
    opened, numbers = planes.pack(glyphs.translate(IS_OPEN)), planes.pack(glyphs.translate(NUMBER))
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
