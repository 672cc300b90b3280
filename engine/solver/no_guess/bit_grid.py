"""Sets of cells as integers, a bit to a cell, so that one operation handles a whole board.

`a | b` is the union of two sets and `a & b` their overlap. Shifting moves every cell at once.
"""

from engine.dice import Dice
from engine.grid import Grid, rows_of
from engine.terms import Layout

Cells = int

GAP = 2  # unused bits after each row, so that a step of two columns never lands in the next row
TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class BitGrid:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width = grid.cols + GAP
        self.everything = self.pack(b"\1" * grid.size)

    def only(self, index: int) -> Cells:
        i, j = self.grid.cell(index)
        return 1 << (i * self.width + j)

    def pack(self, layout: Layout) -> Cells:
        cols = self.grid.cols
        rows = rows_of(layout, cols)
        return int(bytes(GAP).join(rows).translate(TO_DIGITS)[::-1], 2)

    def unpack(self, cells: Cells) -> Layout:
        length = self.grid.rows * self.width
        bits = f"{cells:0{length}b}"[::-1].encode().translate(FROM_DIGITS)
        return b"".join(bits[at : at + self.grid.cols] for at in range(0, length, self.width))

    def spread(self, cells: Cells) -> Cells:
        """These cells and all that touch them."""
        across = cells | cells << 1 | cells >> 1
        return (across | across << self.width | across >> self.width) & self.everything

    def moved(self, cells: Cells, down: int, right: int) -> Cells:
        """Each of these cells after the same short step. Some may now be off the board."""
        distance = down * self.width + right
        return cells << distance if distance >= 0 else cells >> -distance


def pick(cells: Cells, dice: Dice) -> Cells:
    """One of these cells, each as likely as the next. Halving finds it without listing them."""
    skip, offset = dice.below(cells.bit_count()), 0
    while cells != 1:
        half = cells.bit_length() // 2
        low = cells & ((1 << half) - 1)
        if skip < low.bit_count():
            cells = low
        else:
            cells, skip, offset = cells >> half, skip - low.bit_count(), offset + half
    return 1 << offset
