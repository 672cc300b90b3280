"""Boards to try programs on, as rows of `*` and `.`, and the search for the smallest that fails."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeVar

from ..grid import rows_of
from ..placement import Dice, random_cells
from ..terms import Cell, Size
from .calls import Rows, cells_of, mine_cells

Example = TypeVar("Example")


def board_with(rows: int, cols: int, mines: Iterable[Cell]) -> Rows:
    signs = ["."] * (rows * cols)
    for i, j in mines:
        signs[i * cols + j] = "*"
    return tuple(rows_of("".join(signs), cols))


def scattered(size: Size, seed: int) -> Rows:
    return board_with(size.rows, size.cols, random_cells(size, [], Dice(seed)))


def every_board(shapes: list[tuple[int, int]], most_mines: int) -> Iterator[Rows]:
    """Each shape is a number of rows and of columns. One cell at least is safe."""
    for rows, cols in shapes:
        cells = cells_of(board_with(rows, cols, []))
        most_here = min(most_mines, len(cells) - 1)
        for count in range(most_here + 1):
            for mines in combinations(cells, count):
                yield board_with(rows, cols, mines)


# ---- Making a board smaller


def with_fewer_mines(board: Rows) -> Iterator[Rows]:
    """With none at all, and then with each one taken away in turn."""
    mines = mine_cells(board)
    if len(mines) > 1:
        yield board_with(len(board), len(board[0]), [])
    for gone in mines:
        yield board_with(len(board), len(board[0]), set(mines) - {gone})


class Crop(NamedTuple):
    """The rows and the columns that are kept of a board."""

    rows: range
    cols: range

    def cut(self, board: Rows) -> Rows:
        return tuple(board[i][self.cols.start : self.cols.stop] for i in self.rows)

    def shows(self, i: int, j: int) -> bool:
        return i in self.rows and j in self.cols

    def nearest(self, i: int, j: int) -> Cell:
        """Where this cell is in the crop; if it is cut off, the nearest that is left."""
        row = min(max(i, self.rows[0]), self.rows[-1])
        col = min(max(j, self.cols[0]), self.cols[-1])
        return row - self.rows.start, col - self.cols.start


def crops(board: Rows) -> Iterator[Crop]:
    """What remains when a side is cut off: half the board, an eighth, or a single line."""
    rows = range(len(board))
    cols = range(len(board[0]))
    longest_side = max(len(rows), len(cols))
    for pieces in 2, 8, longest_side:  # one of so many equal pieces is cut off
        if len(rows) > 1:
            cut = max(1, len(rows) // pieces)
            yield Crop(rows[:-cut], cols)
            yield Crop(rows[cut:], cols)
        if len(cols) > 1:
            cut = max(1, len(cols) // pieces)
            yield Crop(rows, cols[:-cut])
            yield Crop(rows, cols[cut:])


def shrink(
    example: Example,
    smaller: Callable[[Example], Iterable[Example]],
    fails: Callable[[Example], bool],
    tries: int,
) -> Example:
    """Take a smaller example that fails too, again and again, until none does or tries run out."""
    tried: set[Example] = set()
    has_shrunk = True
    while has_shrunk:
        has_shrunk = False
        for candidate in smaller(example):
            if len(tried) == tries:
                return example
            if candidate in tried:
                continue
            tried.add(candidate)
            if fails(candidate):
                example = candidate
                has_shrunk = True
                break  # start again, from this smaller example
    return example
