"""Boards to try programs on, as rows of `*` and `.`, and the search for the smallest that fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from ..grid import rows_of
from ..placement import Dice
from ..terms import Cell

Rows = tuple[str, ...]
Lists = list[list[int]]
Example = TypeVar("Example")


def scattered(rows: int, cols: int, count: int, seed: int) -> Rows:
    dice, signs = Dice(seed), ["."] * (rows * cols - count)
    for _ in range(count):
        signs.insert(dice.below(len(signs) + 1), "*")
    return tuple(rows_of("".join(signs), cols))


def layouts(sizes: list[Cell], counts: Sequence[int]) -> Iterator[Rows]:
    """Every board of these sizes, with each of these counts of mines."""
    for (rows, cols), count in product(sizes, counts):
        for mines in combinations(product(range(rows), range(cols)), count):
            yield tuple("".join(".*"[(i, j) in mines] for j in range(cols)) for i in range(rows))


def as_mines(board: Iterable[str]) -> Lists:
    return [[int(sign == "*") for sign in row] for row in board]


def as_board(mine: Lists) -> Rows:
    return tuple("".join("*" if value else "." for value in row) for row in mine)


def cells_of(board: Rows) -> list[Cell]:
    return [(i, j) for i, row in enumerate(board) for j in range(len(row))]


def edits(rows: Rows, old: str, new: str) -> Iterator[Rows]:
    """Every way to change one of the old signs into the new one."""
    for i, row in enumerate(rows):
        for j in (j for j, sign in enumerate(row) if sign in old):
            yield (*rows[:i], row[:j] + new + row[j + 1 :], *rows[i + 1 :])


def crops(board: Rows) -> Iterator["Crop"]:
    """What remains when a side is cut off: half the board, an eighth, or a single line."""
    rows, cols = range(len(board)), range(len(board[0]))
    for share in 2, 8, max(len(rows), len(cols)):
        down, across = (max(1, len(side) // share) for side in (rows, cols))
        parts = [(rows[:-down], cols), (rows[down:], cols)]
        parts += [(rows, cols[:-across]), (rows, cols[across:])]
        yield from (Crop(*part) for part in parts if all(part))


class Crop(NamedTuple):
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


def shrink(
    example: Example,
    smaller: Callable[[Example], Iterable[Example]],
    fails: Callable[[Example], bool],
    tries: int,
) -> Example:
    """Take a smaller example that fails too, again and again, until none does or tries run out."""
    tried: set[Example] = set()
    while True:
        for candidate in smaller(example):
            if len(tried) == tries:
                return example
            if candidate not in tried:
                tried.add(candidate)
                if fails(candidate):
                    example = candidate
                    break
        else:
            return example
