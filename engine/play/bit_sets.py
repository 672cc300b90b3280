"""Sets of cells as integers, with a bit for each cell. This file is only here for speed.

Python works on a whole integer in C, so one operation handles every cell of a board:

    a | b       the cells that are in either set
    a & b       the cells that are in both
    a & ~b      the cells of a that are not in b
    a ^ b       the cells that are in just one. If b lies within a, that is a without b

The bits run along each row, and then skip a gap of two. On a board with 3 columns:

     0  1  2   (3  4)
     5  6  7   (8  9)       the set of (0, 1) and (1, 2) has the bits 1 and 7: it is 0b10000010

So `cells << 1` moves every cell one column to the right, and `cells << 5` one row down. A cell that
steps off the side lands in a gap, and not in another row.
"""

from collections.abc import Iterator

from ..grid import Grid, rows_of
from ..placement import Dice
from ..planes import FROM_BINARY, TO_BINARY
from ..terms import Layout

Cells = int

GAP = 2  # bits. No cell is ever moved by more than two columns.


class BitGrid:
    """The sets of cells of one shape of board."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.row_bits = grid.cols + GAP
        self.board_bits = grid.rows * self.row_bits
        self.everything = self.pack(b"\1" * grid.size)

    def only(self, i: int, j: int) -> Cells:
        """The set of just this cell."""
        return 1 << (i * self.row_bits + j)

    def pack(self, layout: Layout) -> Cells:
        """The set of the cells that are 1 in this layout."""
        with_gaps = bytes(GAP).join(rows_of(layout, self.grid.cols))
        binary = with_gaps.translate(TO_BINARY)
        return int(binary[::-1], 2)  # a number is written with its lowest bit last

    def unpack(self, cells: Cells) -> Layout:
        """The layout that has a 1 for each of these cells."""
        binary = format(cells, "b").zfill(self.board_bits)
        with_gaps = binary[::-1].encode().translate(FROM_BINARY)
        return b"".join(row[:-GAP] for row in rows_of(with_gaps, self.row_bits))

    def spread(self, cells: Cells) -> Cells:
        """These cells, and all that touch them."""
        widened = cells | (cells << 1) | (cells >> 1)
        heightened = widened | (widened << self.row_bits) | (widened >> self.row_bits)
        return heightened & self.everything

    def moved(self, cells: Cells, down: int, right: int) -> Cells:
        """Each of these cells after the same short step. Some may now be off the board."""
        distance = down * self.row_bits + right
        if distance >= 0:
            return cells << distance
        return cells >> -distance


def one_by_one(cells: Cells) -> Iterator[Cells]:
    """A set of one cell for each of these cells: 0b110 gives 0b010 and then 0b100."""
    while cells:
        # Subtracting 1 turns the lowest 1 into a 0, and changes nothing above it.
        others = cells & (cells - 1)
        yield cells ^ others
        cells = others


def pick(cells: Cells, dice: Dice) -> Cells:
    """One of these cells, each as likely as the next.

    The dice say how many cells to skip, and halving finds the next one without listing them all.
    To skip 2 in 0b1010_0100: the low half holds only 1 cell, so drop it, and skip 1 in 0b1010.
    """
    skip = dice.below(cells.bit_count())
    dropped_bits = 0
    while cells != 1:
        half = cells.bit_length() // 2
        low_half = cells & ((1 << half) - 1)
        in_low_half = low_half.bit_count()
        if skip < in_low_half:
            cells = low_half
        else:
            cells >>= half
            dropped_bits += half
            skip -= in_low_half
    return 1 << dropped_bits
