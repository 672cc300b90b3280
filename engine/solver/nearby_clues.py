"""Which clues to reason about: all on a usual board, and an area at a time on a huge one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..planes import Plane, Planes, places
from ..view import DIGITS, IS_OPEN, View
from .clues import Clue, Settled, linked_clues, settle
from .deduction import Clues

AREA_CLUES = 2000
MOST_AREAS = 8
RING = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def clue_at(view: View, at: int) -> Clue:
    cells = view.cells
    return int(cells[at]), tuple([c for c in view.grid.around(at) if cells[c] not in DIGITS])


def clue_cells(view: View) -> Iterator[int]:
    """Every open cell that touches an unopened one."""
    opened = view.cells.encode().translate(IS_OPEN)
    touched = view.grid.count_around(opened.translate(bytes.maketrans(b"\0\1", b"\1\0")))
    return (at for at in places(opened, 1) if touched[at])


def all_clues(view: View, most: int) -> Clues | None:
    """Every clue of the position, or None if there are more than `most`."""
    found = list(islice(clue_cells(view), most + 1))
    return {at: clue_at(view, at) for at in found} if len(found) <= most else None


def area_around(view: View, cells: Iterable[int], most: int = AREA_CLUES) -> Clues:
    """The clues that are linked to these cells through unopened cells, nearest first."""

    def clues_at(cell: int) -> list[int]:
        return [at for at in [cell, *view.grid.around(cell)] if view.cells[at] in DIGITS]

    linked = linked_clues(cells, clues_at, lambda at: clue_at(view, at)[1], most)
    return {at: clue_at(view, at) for at in linked}


def promising_areas(view: View) -> Iterator[Clues]:
    """The whole position if it is small enough, or else areas where a clue or two can tell."""
    if (whole := all_clues(view, AREA_CLUES)) is not None:
        yield whole
        return
    for leads in _leads(settle(view)):
        covered: set[int] = set()
        for at in islice((at for at in leads if at not in covered), MOST_AREAS):
            area = area_around(view, [at])
            covered.update(area)
            yield area


def _leads(settled: Settled) -> Iterator[Iterator[int]]:
    """Clues worth a look, the best kind first. Each kind is found for the whole board at once."""
    yield settled.clues_beside(settled.safe)
    for clues in telling_pairs(settled):
        yield places(settled.planes.unpack(clues), 1)


def telling_pairs(settled: Settled) -> tuple[Plane, Plane]:
    """The clues whose overlap with another proves a safe cell; those where it proves a mine."""
    planes, unknown = settled.planes, settled.unknown
    live = settled.opened & planes.nonzero(planes.around(unknown))
    need = (settled.numbers + planes.fifteens + planes.ones - planes.around(settled.mines)) & (
        15 * live
    )
    beside = {(i, j): _seen_from(planes, unknown, i, j) for i, j in RING}
    proves_safe = proves_mine = 0
    for down in range(-2, 3):
        for right in range(-2, 3):
            apart = [(i, j) for i, j in RING if max(abs(i - down), abs(j - right)) > 1]
            own = sum(beside[step] for step in apart)
            others = _seen_from(planes, sum(beside[-i, -j] for i, j in apart), down, right)
            allowed = _seen_from(planes, need, down, right)
            tight = live & planes.nonzero(allowed) & ~planes.nonzero(need ^ (allowed + own))
            proves_safe |= tight & planes.nonzero(others)
            proves_mine |= tight & planes.nonzero(own)
    return proves_safe, proves_mine


def _seen_from(planes: Planes, plane: Plane, down: int, right: int) -> Plane:
    """For each cell, what the cell this far from it holds; 0 where that is off the board."""
    not_last = 15 * planes.has_right
    for _ in range(abs(right)):
        plane = plane >> 8 & not_last if right > 0 else (plane & not_last) << 8
    rows = down * planes.row_bits
    return plane >> rows if rows >= 0 else plane << -rows & planes.fifteens
