"""A position as the solver sees it: what single clues decide, and the clues that are left.

Each open number is a clue: so many mines, among the unopened cells round it. Take this row:

    the board     1 . 1 . . 1 . 1 .
    the index     0 1 2 3 4 5 6 7 8

The first 1 touches only one unopened cell, so cell 1 is a mine. The second 1 then has its mine, so
cell 3 is safe. The last two decide nothing alone, and are left for counting.

>>> constraints = read_constraints(View.from_rows(["1.1..1.1."]))
>>> constraints.mines, constraints.safe
([1], [3])
>>> constraints.clues
[(1, (4, 6)), (1, (6, 8))]

Those two clues share cell 6, so they must be counted together. Clues that are linked in this way
form a part.

>>> len(split(constraints.clues))
1
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from ..grid import Grid
from ..planes import Plane, Planes, places
from ..view import IS_OPEN, NUMBER_SHOWN, View

Clue = tuple[int, tuple[int, ...]]  # (1, (4, 6)) says that there is 1 mine among cells 4 and 6
Part = tuple[Clue, ...]  # clues that are linked by the cells that they share
Decided = dict[int, int]  # some cells, and the mines in each: 1 for a mine, 0 for a safe cell


class Impossible(ValueError):
    """No layout fits the position."""

    def __init__(self, why: str = "no layout of the mines fits these numbers") -> None:
        super().__init__(why)


# ---- What single clues decide
# A number with only that many unopened neighbours makes them all mines. A number that already has
# its mines makes its other neighbours safe. Most of a game needs nothing more, so this has to be
# quick, and it is done for the whole board at once, as planes.py explains.

SETTLE_CELLS = 30_000_000  # how many cells may be gone over, in all the rounds together


class Settled(NamedTuple):
    """A board on which single clues have decided what they can."""

    planes: Planes
    opened: Plane
    numbers: Plane  # what each open cell shows
    safe: Plane  # unopened, and proven safe
    mines: Plane
    unknown: Plane  # unopened, and proven to be neither

    def clues_beside(self, cells: Plane) -> Iterator[int]:
        """The open cells that touch any of these."""
        beside = self.planes.nonzero(self.planes.around(cells))
        return places(self.planes.unpack(self.opened & beside), 1)


def settle(view: View, known_mines: frozenset[int] = frozenset()) -> Settled:
    """Apply the two rules until they decide nothing more, or SETTLE_CELLS runs out.

    Marks count for nothing.
    """
    planes = view.grid.planes
    glyphs = view.cells.encode()
    opened = planes.pack(glyphs.translate(IS_OPEN))
    numbers = planes.pack(glyphs.translate(NUMBER_SHOWN))
    safe = 0
    mines = _plane_of(known_mines, planes)
    unknown = planes.ones & ~opened & ~mines

    def beside_clues_met_by(cells: Plane) -> Plane:
        """The cells beside each number that has exactly that many of these cells round it."""
        unmet = planes.nonzero(planes.around(cells) ^ numbers)  # ^ gives 0 where two are equal
        return planes.nonzero(planes.around(opened & ~unmet))

    most_rounds = SETTLE_CELLS // planes.size
    for _ in range(most_rounds):
        # The first rule: if it takes all its unknown cells to meet a number, they are mines.
        new_mines = unknown & beside_clues_met_by(mines | unknown)
        mines |= new_mines
        unknown &= ~new_mines
        # The second rule: if the known mines alone meet a number, its unknown cells are safe.
        new_safe = unknown & beside_clues_met_by(mines)
        safe |= new_safe
        unknown &= ~new_safe
        if not new_safe:  # only a new safe cell could give the first rule more to do
            break
    return Settled(planes, opened, numbers, safe, mines, unknown)


def _plane_of(cells: frozenset[int], planes: Planes) -> Plane:
    if not cells:
        return 0
    marked = bytearray(planes.size)
    for cell in cells:
        marked[cell] = 1
    return planes.pack(bytes(marked))


# ---- The clues that are left

MAX_CLUES = 100_000  # how many are read from one view, which bounds the memory that they take


class Constraints(NamedTuple):
    """What single clues decide, and the puzzle that they leave."""

    safe: list[int]
    mines: list[int]
    unknown: bytes  # a byte for each cell: 1 if it is unopened and in neither list
    clues: list[Clue]  # these speak only of unknown cells
    has_every_clue: bool  # False if there were more than MAX_CLUES

    def count_unknown(self) -> int:
        return self.unknown.count(1)


def read_constraints(view: View, known_mines: frozenset[int] = frozenset()) -> Constraints:
    """Raises Impossible if some number has too many mines round it, or too little room."""
    settled = settle(view, known_mines)
    if settled.mines & settled.opened:
        raise Impossible("an open cell cannot be a mine")
    # Reading one clue too many shows whether any are being left out.
    clues = list(islice(_unfinished_clues(view.grid, settled), MAX_CLUES + 1))
    return Constraints(
        safe=settled.planes.indices(settled.safe),
        mines=settled.planes.indices(settled.mines),
        unknown=settled.planes.unpack(settled.unknown),
        clues=clues,
        has_every_clue=len(clues) <= MAX_CLUES,
    )


def _unfinished_clues(grid: Grid, settled: Settled) -> Iterator[Clue]:
    """A clue for each number that touches an unknown cell, or does not have just its mines."""
    planes = settled.planes
    mines_around = planes.around(settled.mines)
    unmet = planes.nonzero(mines_around ^ settled.numbers)
    beside_unknown = planes.nonzero(planes.around(settled.unknown))
    unfinished = settled.opened & (unmet | beside_unknown)

    numbers = planes.unpack(settled.numbers)
    found = planes.unpack(mines_around)
    unknown = planes.unpack(settled.unknown)
    for at in places(planes.unpack(unfinished), 1):
        needed = numbers[at] - found[at]
        cells = unknown_around(grid, unknown, at)
        if not 0 <= needed <= len(cells):
            raise Impossible
        yield needed, tuple(cells)


def unknown_around(grid: Grid, unknown: bytes | bytearray, cell: int) -> list[int]:
    """The neighbours that have a 1 in `unknown`. This is quicker than sifting `grid.around`."""
    steps = grid.steps[grid.edges[cell]]
    return [cell + step for step in steps if unknown[cell + step]]


def unopened_cells(view: View) -> Iterator[int]:
    """Every cell that is not open, with a mark or without, in reading order."""
    is_open = view.cells.encode().translate(IS_OPEN)
    return places(is_open, 0)


def without(clues: Iterable[Clue], decided: Decided) -> list[Clue]:
    """What the clues say about the other cells, once these are decided.

    >>> without([(1, (4, 6)), (2, (6, 7, 8))], {6: 1})
    [(0, (4,)), (1, (7, 8))]
    """
    left = []
    for needed, cells in clues:
        if not decided.keys().isdisjoint(cells):
            needed -= sum(decided.get(cell, 0) for cell in cells)
            cells = tuple(cell for cell in cells if cell not in decided)
            if not 0 <= needed <= len(cells):
                raise Impossible
        if cells:
            left.append((needed, cells))
    return left


# ---- How clues are linked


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
    """The clues beside these cells, then those that share a cell with them, and so on.

    The caller knows each clue by a number of its own choosing. `clues_at` leads from a cell to its
    clues, and `cells_of` leads back. No further cell is looked at once `enough` clues are found.
    """
    queue = list(cells)
    queued = set(queue)
    found: set[int] = set()
    for cell in queue:  # the queue grows as this loop goes along it
        if len(found) >= enough:
            return
        for clue in clues_at(cell):
            if clue in found:
                continue
            found.add(clue)
            yield clue
            for other in cells_of(clue):
                if other not in queued:
                    queued.add(other)
                    queue.append(other)


def split(clues: Sequence[Clue]) -> list[Part]:
    """Sort clues into parts that share no cell, and so can be counted one at a time.

    A part lists its clues from one end to the other. Then few of them are half done at any point
    of its count, and that is what keeps a count quick.
    """
    touching = clues_by_cell(clues)
    cells_of = [cells for _, cells in clues]

    def spread_from(start: int) -> list[int]:
        """The places of the clues that are linked to this one, nearest first."""
        # `touching.__getitem__` is `touching[...]` as a function, and is quicker than a lambda.
        linked = linked_clues(cells_of[start], touching.__getitem__, cells_of.__getitem__)
        return [start] + [place for place in linked if place != start]

    parts: list[Part] = []
    placed: set[int] = set()
    for start in range(len(clues)):
        if start not in placed:
            # `start` may be in the middle of its part, but the clue furthest from it is at an end.
            far_end = spread_from(start)[-1]
            order = spread_from(far_end)
            placed.update(order)
            parts.append(tuple([clues[place] for place in order]))
    return parts


def narrowed(part: Part) -> Part:
    """The part in an order that leaves fewer clues half done than `split` does, but is slower.

    Doing a clue deals with all of its cells, and so begins each other clue that has one of them.
    The next to be done is always the begun clue that begins the fewest more.
    """
    touching = clues_by_cell(part)
    cells_left = [set(cells) for _, cells in part]
    begun = {0}  # the places of the clues that are begun and not yet done

    def would_begin(place: int) -> set[int]:
        neighbours = {other for cell in cells_left[place] for other in touching[cell]}
        return neighbours - begun

    def cost(place: int) -> tuple[int, int, int]:
        """Ties go to the clue with the fewest cells left, and then to the earliest."""
        return len(would_begin(place)), len(cells_left[place]), place

    order = []
    while begun:
        place = min(begun, key=cost)
        order.append(part[place])
        begun.update(would_begin(place))
        begun.remove(place)
        # Its cells are dealt with, so no clue has them left. No later clue can then lead back to
        # this one, and begin it again.
        for cell in list(cells_left[place]):
            for other in touching[cell]:
                cells_left[other].remove(cell)
    return tuple(order)
