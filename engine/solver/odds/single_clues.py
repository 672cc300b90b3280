"""What single clues decide, worked out for the whole board at once.

A number with only that many unopened neighbours makes them all mines. A number that already has
its mines makes its other neighbours safe. Most of a game needs nothing more, so this has to be
quick: the board is one huge integer with a byte to a cell, and one addition adds every cell.
"""

from functools import lru_cache
from typing import NamedTuple

from engine.grid import Grid, places
from engine.view import DIGITS, View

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
