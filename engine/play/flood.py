"""A fast twin of `flood` in ../game.py, for huge boards. The tests hold it to the plain one.

The plain flood takes one cell at a time. This one takes a whole run of 0s in a row at a time, which
Python's bytes can find in C. Here each x is a cell that would show a 0:

    column  0 1 2 3 4 5 6
    row 0   . x x x . . .       A flood from (0, 2) takes the run in columns 1 to 3. That run
    row 1   . . . . x x .       touches columns 0 to 4 of the next row, where the flood finds an x,
    row 2   x . . . . . .       and takes all of its run. Nothing touches the x in row 2.

The flood opens the runs that it has taken, and every cell that touches them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ..grid import Grid, rows_of
from ..planes import Plane, Planes
from ..terms import HIDDEN, QUESTION

Rows = Sequence[Sequence[int]]
# Some cells side by side: their row, and a start and an end as in `mask[row][start:end]`.
Stretch = tuple[int, int, int]

# Tables for `bytes.translate`, which turn each cell into 1 for yes or 0 for no.
IS_ZERO = bytes(value == 0 for value in range(256))
CAN_OPEN = bytes(mask in (HIDDEN, QUESTION) for mask in range(256))

RUN_OF_ONES = re.compile(b"\1+")


def flood_runs(mine: Rows, mask: Rows, i: int, j: int) -> Iterator[Stretch]:
    """The cells that a flood from the 0 at (i, j) would open.

    A row is only looked at when the flood comes near it, so that a small flood stays cheap. It is
    then worked on all at once, as a plane: ../planes.py explains those.
    """
    rows = len(mine)
    cols = len(mine[0])
    planes = Planes(1, cols)

    # `@cache` works each row out once, and after that it returns the very same object.
    @cache
    def mines_in(row: int) -> Plane:
        return planes.pack(bytearray(mine[row])) if 0 <= row < rows else 0

    @cache
    def closed_in(row: int) -> Plane:
        return planes.pack(bytearray(mask[row]).translate(CAN_OPEN))

    @cache
    def zeros_in(row: int) -> bytearray:
        """A 1 for each closed 0 in the row. The flood wipes them out as it takes them."""
        # A 0 has no mine in its own column or the two beside it, in any of these three rows.
        columns_with_mines = mines_in(row - 1) | mines_in(row) | mines_in(row + 1)
        near_a_mine = planes.nonzero(planes.around(columns_with_mines))
        closed_zeros = closed_in(row) & ~near_a_mine
        return bytearray(planes.unpack(closed_zeros))

    first_row = zeros_in(i)
    first_row[j] = 1  # the flood starts here, even if the game has opened this cell already
    reached: dict[int, bytearray] = defaultdict(lambda: bytearray(cols))
    for row, start, end in _flood(zeros_in, rows, i, j):
        reached[row][start:end] = b"\1" * (end - start)

    # Of the cells that the flood reached, it opens those that are not open or flagged.
    for row, cells in reached.items():
        opened = planes.unpack(planes.pack(cells) & closed_in(row))
        for run in RUN_OF_ONES.finditer(opened):
            yield row, run.start(), run.end()


def count_floods(grid: Grid, zeros: bytes) -> int:
    """How many separate floods it takes to open the cells that are 1 in `zeros`."""
    waiting = [bytearray(row) for row in rows_of(zeros, grid.cols)]

    def zeros_in(row: int) -> bytearray:
        return waiting[row]

    floods = 0
    for i in range(grid.rows):
        while 1 in waiting[i]:
            j = waiting[i].index(1)
            # `_flood` works only as it is looped over. It wipes its 0s out of `waiting` as it goes.
            for _ in _flood(zeros_in, grid.rows, i, j):
                pass
            floods += 1
    return floods


def _flood(zeros_in: Callable[[int], bytearray], rows: int, i: int, j: int) -> Iterator[Stretch]:
    """Take every run of 0s that is joined to (i, j), and yield the stretches that they touch.

    `zeros_in(row)` has a 1 for each 0 that is still waiting. A run is wiped out of it when it is
    taken, so that it is taken only once.
    """
    to_search = [(i, j, j + 1)]
    while to_search:
        row, start, end = to_search.pop()
        yield row, start, end
        zeros = zeros_in(row)
        found = zeros.find(1, start, end)
        while found >= 0:
            left, right = _take_run(zeros, found)
            yield row, left, right
            if row > 0:
                to_search.append((row - 1, left, right))
            if row < rows - 1:
                to_search.append((row + 1, left, right))
            found = zeros.find(1, right, end)


def _take_run(cells: bytearray, inside: int) -> tuple[int, int]:
    """Wipe out the run of 1s round this column, and return the columns that it touches.

    In 0 0 1 1 0 1, the run round column 3 touches those from 1 up to, but not including, 5.
    """
    before = cells.rfind(0, 0, inside)  # like `find`, it gives -1 if there is none
    after = cells.find(0, inside)
    start = before if before >= 0 else 0
    end = after + 1 if after >= 0 else len(cells)
    cells[start:end] = bytes(end - start)
    return start, end
