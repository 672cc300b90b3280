"""Which clues to reason about: all on a usual board, and an area at a time on a huge one.

Two clues can help each other only if unopened cells link them. Take a board of one row:

    A 1 B 1 C D 1 E

The area around A holds the first 1, which touches A, and then the second, which shares B with the
first. The last 1 shares no cell with either, so it is left out.

A huge board has too many areas to try them all. A quick scan of the whole board finds the clues
that are likely to prove something, and only the areas around those are tried.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from ..planes import BYTE, FIFTEEN, Plane, Planes, places
from ..view import DIGITS, IS_OPEN, View
from .clues import Clue, Settled, linked_clues, settle
from .deduction import Clues

AREA_CLUES = 2000  # an area stops growing at about this many clues
MOST_AREAS = 8  # how many areas are tried for each kind of lead


def clue_at(view: View, at: int) -> Clue:
    """What this open cell says: its number, and its unopened neighbours."""
    unopened = [cell for cell in view.grid.around(at) if view.cells[cell] not in DIGITS]
    return int(view.cells[at]), tuple(unopened)


def clue_cells(view: View) -> Iterator[int]:
    """Every open cell that touches an unopened one."""
    planes = view.grid.planes
    opened = planes.pack(view.cells.encode().translate(IS_OPEN))
    unopened = planes.ones - opened
    beside_unopened = planes.nonzero(planes.around(unopened))
    return _each_cell(planes, opened & beside_unopened)


def all_clues(view: View, most: int) -> Clues | None:
    """Every clue of the position, or None if there are more than `most`."""
    found = list(islice(clue_cells(view), most + 1))
    if len(found) > most:
        return None
    return {at: clue_at(view, at) for at in found}


def area_around(view: View, cells: Iterable[int], most: int = AREA_CLUES) -> Clues:
    """The clues that are linked to these cells through unopened cells, nearest first.

    Each of `cells` may be an unopened cell, or a clue itself.
    """

    def clues_on_or_beside(cell: int) -> list[int]:
        return [at for at in [cell, *view.grid.around(cell)] if view.cells[at] in DIGITS]

    def unopened_beside(at: int) -> tuple[int, ...]:
        _, unopened = clue_at(view, at)
        return unopened

    linked = linked_clues(cells, clues_on_or_beside, unopened_beside, most)
    return {at: clue_at(view, at) for at in linked}


def promising_areas(view: View) -> Iterator[Clues]:
    """The whole position if it is small enough, or else areas where a clue or two can tell."""
    whole = all_clues(view, AREA_CLUES)
    if whole is not None:
        yield whole
        return
    # The best leads come first, and a caller that is content with them never pays for the pairs.
    settled = settle(view)
    beside_safe_cells = settled.clues_beside(settled.safe)
    yield from _areas_around(view, beside_safe_cells)
    pairs = telling_pairs(settled)
    yield from _areas_around(view, _each_cell(settled.planes, pairs.prove_safe))
    yield from _areas_around(view, _each_cell(settled.planes, pairs.prove_mine))


def _areas_around(view: View, leads: Iterable[int]) -> Iterator[Clues]:
    """The areas around the first few of these clues. One that is in an earlier area is skipped."""
    covered: set[int] = set()
    areas = 0
    for at in leads:
        if at in covered:
            continue
        area = area_around(view, [at])
        yield area
        covered.update(area)
        areas += 1
        if areas == MOST_AREAS:
            return


def _each_cell(planes: Planes, cells: Plane) -> Iterator[int]:
    """The cells of a set, one at a time. There may be a million, of which a few are wanted."""
    return places(planes.unpack(cells), 1)


# ---- The rule for two clues, for every pair on the board at once. It is only here for speed.
#
# Two clues can share a cell only if they are at most two rows and two columns apart. So the scan
# takes each such offset in turn, and pairs every clue with its partner at that offset by
# arithmetic on the planes of planes.py. With the partner one cell to the left:
#
#     A B C      The 2 needs two mines, and its partner, the left 1, allows one.
#     1 2 1      One of the 2's cells, C, is out of the partner's reach.
#
# A pair has no slack where the need equals what the partner allows plus the cells out of its
# reach. Here 2 = 1 + 1, so C is a mine. The tests hold the scan to a plain loop over the pairs.

Offset = tuple[int, int]  # so many rows down, and so many columns to the right

NEIGHBOURS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
# Up to two rows and two columns away. (0, 0) pairs a clue with itself, which proves nothing.
PARTNERS = list(product(range(-2, 3), range(-2, 3)))


class TellingPairs(NamedTuple):
    """The clues whose overlap with a partner proves something."""

    prove_safe: Plane
    prove_mine: Plane


def telling_pairs(settled: Settled) -> TellingPairs:
    """Each variable here that is a plane holds a figure for every clue on the board at once."""
    planes = settled.planes
    unfinished = settled.opened & planes.nonzero(planes.around(settled.unknown))
    needs = _mines_needed(settled, unfinished)
    is_unknown = {offset: _seen_from(planes, settled.unknown, offset) for offset in NEIGHBOURS}
    prove_safe = 0
    prove_mine = 0
    for partner in PARTNERS:
        out_of_reach = [offset for offset in NEIGHBOURS if not _touch(offset, partner)]
        # Count the unknown cells that the clue has and its partner does not.
        cells_only_here = sum(is_unknown[offset] for offset in out_of_reach)
        # Seen from the partner, the cells that only it has lie at the opposite offsets. Count
        # those round every cell, and then let each clue read the count of its partner.
        cells_opposite = sum(is_unknown[-down, -right] for down, right in out_of_reach)
        cells_only_there = _seen_from(planes, cells_opposite, partner)
        allows = _seen_from(planes, needs, partner)
        # x ^ y is 0 only where x == y.
        has_slack = planes.nonzero(needs ^ (allows + cells_only_here))
        tight = unfinished & planes.nonzero(allows) & ~has_slack
        prove_safe |= tight & planes.nonzero(cells_only_there)
        prove_mine |= tight & planes.nonzero(cells_only_here)
    return TellingPairs(prove_safe=prove_safe, prove_mine=prove_mine)


def _mines_needed(settled: Settled, clues: Plane) -> Plane:
    """How many more mines each of these clues needs. Every other cell holds 0."""
    planes = settled.planes
    # With 16 added, no cell has to borrow from the next. Keeping four bits takes it off again.
    sixteens = planes.fifteens + planes.ones
    needs = sixteens + settled.numbers - planes.around(settled.mines)
    return needs & (FIFTEEN * clues)


def _touch(one: Offset, other: Offset) -> bool:
    down, right = one
    other_down, other_right = other
    return abs(down - other_down) <= 1 and abs(right - other_right) <= 1


def _seen_from(planes: Planes, plane: Plane, offset: Offset) -> Plane:
    """For each cell, what the cell at this offset from it holds; 0 where that is off the board."""
    down, right = offset
    # The mask keeps a cell from wrapping round to the other end of the next row.
    all_but_last_column = FIFTEEN * planes.has_right
    for _ in range(abs(right)):
        if right > 0:
            plane = (plane >> BYTE) & all_but_last_column
        else:
            plane = (plane & all_but_last_column) << BYTE
    shift = abs(down) * planes.row_bits
    if down >= 0:
        return plane >> shift
    return (plane << shift) & planes.fifteens  # drops what fell off the board
