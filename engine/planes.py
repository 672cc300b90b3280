"""Arithmetic on every cell of a board at once. This file is only here for speed.

A plane is a whole board held in one huge integer, with a byte for each cell. Python adds two such
integers in C, and that adds every cell to its partner: a million cells take milliseconds. A set of
cells is a plane of ones and zeros.

Shifting a plane by one byte moves the board one cell sideways. So for a row with two mines:

    the mines                  0 1 0 0 1
    shifted one cell right     0 0 1 0 0
    shifted one cell left      1 0 0 1 0
    the sum of the three       1 1 1 1 1     how many mines are on or beside each cell

The tests hold the results to those of the plain loops in game.py.
"""

from collections.abc import Iterator

Plane = int

BYTE = 8  # bits
# A count in a cell must be at most 15. A sum of two then never spills into the next cell's byte.
FIFTEEN = 0b1111
SIXTEENS_BIT = 4  # 16 is 1 << 4

# For `bytes.translate`: between a byte for each cell and a binary number as text, such as b"0110".
TO_BINARY = bytes.maketrans(b"\0\1", b"01")
FROM_BINARY = bytes.maketrans(b"01", b"\0\1")


class Planes:
    """The planes of one shape of board."""

    def __init__(self, rows: int, cols: int) -> None:
        self.size = rows * cols
        self.row_bits = BYTE * cols
        self.ones = self.pack(b"\1" * self.size)  # 1 in every cell
        self.fifteens = FIFTEEN * self.ones  # 15 in every cell
        all_but_last_column = (b"\1" * (cols - 1) + b"\0") * rows
        self.has_right = self.pack(all_but_last_column)  # the cells that have one to their right

    def pack(self, cells: bytes | bytearray) -> Plane:
        """The first cell is the lowest byte, so `<<` moves cells right and `>>` moves them left."""
        return int.from_bytes(cells, "little")

    def unpack(self, plane: Plane) -> bytes:
        return plane.to_bytes(self.size, "little")

    def indices(self, cells: Plane) -> list[int]:
        """The index of each cell in this set."""
        return list(places(self.unpack(cells), 1))

    def around(self, cells: Plane) -> Plane:
        """For each cell, how many of the nine in its 3x3 square belong to this set."""
        # A shift would carry the end of one row into the start of the next, or the other way. So
        # the last column is emptied before the shift to the right, and after the one to the left.
        from_left = (cells & self.has_right) << BYTE
        from_right = (cells >> BYTE) & self.has_right
        in_row = from_left + cells + from_right
        from_above = in_row << self.row_bits
        from_below = in_row >> self.row_bits
        in_square = from_above + in_row + from_below
        # One row was shifted off the bottom. `fifteens` has no bits there, so `&` drops that row.
        return in_square & self.fifteens

    def nonzero(self, plane: Plane) -> Plane:
        """The set of the cells that hold more than 0."""
        return self.exceeding(plane, 0)

    def exceeding(self, plane: Plane, limits: Plane) -> Plane:
        """The set of the cells that hold more in `plane` than in `limits`."""
        # 15 + 3 - 2 is 16, but 15 + 2 - 2 is only 15. The sum reaches 16 just where a cell is over
        # its limit, so the bit that is worth 16 is the answer.
        sums = self.fifteens + plane - limits
        return (sums >> SIXTEENS_BIT) & self.ones


def places(cells: bytes | bytearray, value: int) -> Iterator[int]:
    """The index of every cell that holds this value."""
    index = cells.find(value)
    while index >= 0:
        yield index
        index = cells.find(value, index + 1)
