"""The shape of a board: which cells exist, and which touch.

The solver and the drawing code take a board flat, row after row, so the cell (i, j) has the index
`i * cols + j`, and a neighbour is a fixed distance away: -1 to the left, +cols below, and so on.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from engine.terms import Cell, check_cell

TOP, BOTTOM, LEFT, RIGHT = 1, 2, 4, 8
ALL_EDGES = TOP | BOTTOM | LEFT | RIGHT

Flat = TypeVar("Flat", str, bytes, list[Any])


class Labels(NamedTuple):
    """What a game calls its rows and columns, from the top and from the left."""

    rows: tuple[str, ...]
    cols: tuple[str, ...]


class Grid:
    open_edges = 0  # only a `PastedGrid` has any

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.size = rows, cols, rows * cols
        self.labels = numbered(rows, cols)
        self.own_rows, self.own_cols = range(rows), range(cols)  # those that a player can name
        # `steps[edges[index]]` leads from a cell to each of its neighbours. Noting once which
        # edges each cell lies on spares the solver eight bounds checks for every cell.
        self.edges = _edges(rows, cols)
        self.steps = [_steps(edges, cols) for edges in range(16)]

    def index(self, i: int, j: int) -> int:
        """The index of the cell (i, j), which must be on the board."""
        check_cell(i, j, self.rows, self.cols)
        return i * self.cols + j

    def cell(self, index: int) -> Cell:
        return divmod(index, self.cols)

    def position(self, index: int, origin: int = 1) -> Cell:
        """The row and column as JSON gives them, counted from the top left."""
        i, j = divmod(index, self.cols)
        return i - self.own_rows.start + origin, j - self.own_cols.start + origin

    def is_own(self, index: int) -> bool:
        return index // self.cols in self.own_rows and index % self.cols in self.own_cols

    def name(self, index: int, between: str = " ") -> str:
        """The cell as a player types it: the labels of its row and its column."""
        i, j = divmod(index, self.cols)
        return f"{self.labels.rows[i]}{between}{self.labels.cols[j]}"

    def example_cell(self) -> str:
        return self.name(self.index(self.own_rows[:3][-1], self.own_cols[:4][-1]))

    def around(self, index: int) -> list[int]:
        """The cells that touch this one, in reading order."""
        return [index + step for step in self.steps[self.edges[index]]]

    @cached_property
    def planes(self) -> "Planes":
        return Planes(self)

    def count_around(self, marked: bytes) -> bytes:
        """For every cell at once, how many of its neighbours are 1 in `marked`."""
        cells = self.planes.pack(marked)
        return self.planes.unpack(self.planes.around(cells) - cells)


class PastedGrid(Grid):
    """The grid of another game, under that game's labels.

    Where the board goes on beyond an edge, there is one more line of cells. The numbers count the
    mines in them, so the solver needs them, but they are never drawn or advised on.
    """

    def __init__(self, labels: Labels, open_edges: int = 0) -> None:
        top, bottom, left, right = (bool(open_edges & edge) for edge in (TOP, BOTTOM, LEFT, RIGHT))
        rows = ("above",) * top + labels.rows + ("below",) * bottom
        cols = ("left",) * left + labels.cols + ("right",) * right
        super().__init__(len(rows), len(cols))
        self.labels, self.own_labels, self.open_edges = Labels(rows, cols), labels, open_edges
        self.own_rows = range(top, self.rows - bottom)
        self.own_cols = range(left, self.cols - right)

    def own_cells(self) -> list[int]:
        return [i * self.cols + j for i in self.own_rows for j in self.own_cols]


def numbered(rows: int, cols: int, first: int = 1) -> Labels:
    return Labels(*(tuple(map(str, range(first, first + side))) for side in (rows, cols)))


@lru_cache(maxsize=4)
def shared_grid(rows: int, cols: int) -> Grid:
    """The grid of this shape, shared between the games and views that have it."""
    return Grid(rows, cols)


def rows_of(cells: Flat, cols: int) -> list[Flat]:
    """A flat board, cut into its rows."""
    return [cells[at : at + cols] for at in range(0, len(cells), cols)]


def places(cells: bytes | bytearray, value: int) -> Iterator[int]:
    """The index of every cell that holds this value."""
    index = cells.find(value)
    while index >= 0:
        yield index
        index = cells.find(value, index + 1)


def _edges(rows: int, cols: int) -> bytes:
    def row(edge: int) -> bytes:
        return bytes(edge | LEFT * (j == 0) | RIGHT * (j == cols - 1) for j in range(cols))

    return row(TOP | BOTTOM) if rows == 1 else row(TOP) + row(0) * (rows - 2) + row(BOTTOM)


def _steps(edges: int, cols: int) -> tuple[int, ...]:
    down = range(0 if edges & TOP else -1, 1 if edges & BOTTOM else 2)
    across = range(0 if edges & LEFT else -1, 1 if edges & RIGHT else 2)
    return tuple(i * cols + j for i in down for j in across if i or j)


# ---- The whole board as one huge integer with a byte to a cell, so that one addition adds every
# cell. Shifting it by 8 bits moves the board a cell sideways. A million cells take milliseconds.

Plane = int  # a small number for each cell; a set of cells is a plane of ones and zeros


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

    def exceeding(self, more: Plane, less: Plane) -> Plane:
        """The cells where one plane holds more than another: 15 plus the difference carries."""
        return (more + self.fifteens - less) >> 4 & self.ones
