"""The shape of a board: which cells exist, which touch, and what they are called.

The rules name a cell by its row and column. The rest of the program takes a board flat, row after
row, and names a cell by one number, its index. On a board with 4 columns:

    0  1  2  3
    4  5  6  7      (1, 2) has the index 1 * 4 + 2, which is 6
    8  9 10 11

A neighbour is then a fixed step away: -1 to the left, +4 below, and so on.
"""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from .checks import check_cell
from .planes import Planes
from .terms import MINE, Cell, Layout

# The edges of a board. Each is one bit, so a set of them is one number, such as TOP | LEFT.
TOP = 1
BOTTOM = 2
LEFT = 4
RIGHT = 8
ALL_EDGES = TOP | BOTTOM | LEFT | RIGHT

# Working on the whole board at once, as planes.py does, pays only where many cells need the work.
FEW_CELLS = 20  # a loop over so few cells is quick enough, whatever the size of the board
WHOLE_BOARD_SPEED_UP = 100  # a cell costs about this many times less in a plane than in a loop

Flat = TypeVar("Flat", str, bytes, list[Any])


class Labels(NamedTuple):
    """What a game calls its rows and columns, from the top and from the left."""

    rows: tuple[str, ...]
    cols: tuple[str, ...]


class Grid:
    """The cells of a board with this many rows and columns. It knows nothing of any mines."""

    # An edge is open if the board goes on beyond it, out of sight. Only a `PastedGrid` has any.
    open_edges = 0

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.size = rows * cols
        self.labels = numbered(rows, cols)
        # A grid's own rows and columns are those that a player can name. Here that is all of them.
        self.own_rows = range(rows)
        self.own_cols = range(cols)
        # `steps[edges[index]]` leads from a cell to each of its neighbours. Noting once which
        # edges each cell lies on spares the solver eight bounds checks for every cell.
        self.edges = _edges_of_each_cell(rows, cols)
        every_set_of_edges = range(ALL_EDGES + 1)
        self.steps = [_steps_to_neighbours(edges, cols) for edges in every_set_of_edges]

    def index(self, i: int, j: int) -> int:
        """The index of the cell (i, j), which must be on the board."""
        check_cell(i, j, self.rows, self.cols)
        return i * self.cols + j

    def cell(self, index: int) -> Cell:
        """The row and column of this index, counted from 0."""
        return divmod(index, self.cols)

    def around(self, index: int) -> list[int]:
        """The cells that touch this one, in reading order."""
        return [index + step for step in self.steps[self.edges[index]]]

    # ---- Names

    def position(self, index: int, origin: int = 1) -> Cell:
        """The row and column as JSON gives them: the top left cell is (origin, origin)."""
        i, j = divmod(index, self.cols)
        return i - self.own_rows.start + origin, j - self.own_cols.start + origin

    def is_own(self, index: int) -> bool:
        i, j = divmod(index, self.cols)
        return i in self.own_rows and j in self.own_cols

    def name(self, index: int, between: str = " ") -> str:
        """The cell as a player types it: the labels of its row and its column."""
        i, j = divmod(index, self.cols)
        return f"{self.labels.rows[i]}{between}{self.labels.cols[j]}"

    def example_cell(self) -> str:
        """The name of the cell 3 4, or of the nearest one on a board that is too small."""
        row = min(3, len(self.own_rows))
        col = min(4, len(self.own_cols))
        i = self.own_rows[row - 1]
        j = self.own_cols[col - 1]
        return self.name(self.index(i, j))

    # ---- The whole board at once

    @cached_property
    def planes(self) -> Planes:
        return Planes(self.rows, self.cols)

    def count_around(self, marked: bytes) -> bytes:
        """For every cell, how many of its neighbours are 1 in `marked`."""
        cells = self.planes.pack(marked)
        in_square = self.planes.around(cells)  # this counts the cell itself too
        return self.planes.unpack(in_square - cells)

    def numbers(self, layout: Layout) -> bytes:
        """What every cell would show: how many mines it touches, or MINE if it is one."""
        mines = self.planes.pack(layout)
        counts = self.planes.around(mines)  # for a safe cell, this is its number
        # A mine shows no number, so all eight bits of its byte are wiped, and MINE is put there.
        bytes_of_mines = mines * 0b1111_1111
        safe_numbers = counts & ~bytes_of_mines
        return self.planes.unpack(safe_numbers + mines * MINE)


class PastedGrid(Grid):
    """The grid of another game, under that game's labels.

    Where the board goes on beyond an edge, there is one more line of cells. The numbers count the
    mines in them, so the solver needs them, but they are never drawn or advised on.
    """

    def __init__(self, labels: Labels, open_edges: int = 0) -> None:
        above = ("above",) if open_edges & TOP else ()
        below = ("below",) if open_edges & BOTTOM else ()
        left = ("left",) if open_edges & LEFT else ()
        right = ("right",) if open_edges & RIGHT else ()
        rows = above + labels.rows + below
        cols = left + labels.cols + right
        super().__init__(len(rows), len(cols))
        self.open_edges = open_edges
        self.labels = Labels(rows, cols)
        self.own_labels = labels
        self.own_rows = range(len(above), self.rows - len(below))
        self.own_cols = range(len(left), self.cols - len(right))

    def own_cells(self) -> list[int]:
        return [i * self.cols + j for i in self.own_rows for j in self.own_cols]


def numbered(rows: int, cols: int, first: int = 1) -> Labels:
    """Labels that count up from `first`."""
    row_labels = tuple(str(first + i) for i in range(rows))
    col_labels = tuple(str(first + j) for j in range(cols))
    return Labels(row_labels, col_labels)


@lru_cache(maxsize=4)
def shared_grid(rows: int, cols: int) -> Grid:
    """The grid of this shape, shared between the games and views that have it."""
    return Grid(rows, cols)


def rows_of(cells: Flat, cols: int) -> list[Flat]:
    """A flat board, cut into its rows."""
    return [cells[start : start + cols] for start in range(0, len(cells), cols)]


def _edges_of_each_cell(rows: int, cols: int) -> bytes:
    inner_row = bytearray(cols)
    inner_row[0] |= LEFT
    inner_row[-1] |= RIGHT
    edges = inner_row * rows
    last_row = (rows - 1) * cols
    for j in range(cols):
        edges[j] |= TOP
        edges[last_row + j] |= BOTTOM
    return bytes(edges)


def _steps_to_neighbours(edges: int, cols: int) -> tuple[int, ...]:
    """What to add to the index of a cell that lies on these edges, for each of its neighbours."""
    up = 0 if edges & TOP else -1
    down = 0 if edges & BOTTOM else 1
    left = 0 if edges & LEFT else -1
    right = 0 if edges & RIGHT else 1
    steps = []
    for i in range(up, down + 1):
        for j in range(left, right + 1):
            if (i, j) != (0, 0):
                steps.append(i * cols + j)
    return tuple(steps)


def is_much_of(grid: Grid, cells: Collection[int]) -> bool:
    """Whether it is quicker to work on the whole board at once than on these cells one by one."""
    return len(cells) > FEW_CELLS + grid.size // WHOLE_BOARD_SPEED_UP
