"""A game's board as a whole: its shape, and fast twins of `number` and `flood` in game.py.

The twins give the same results as the plain rules, and the tests hold them to that. The speed comes
from leaving the loops to Python's bytes and integers, which run them in C.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ..grid import Grid, rows_of
from ..terms import HIDDEN, QUESTION

Rows = Sequence[Sequence[int]]

IS_ZERO = bytes(value == 0 for value in range(256))
CAN_OPEN = bytes(value in (HIDDEN, QUESTION) for value in range(256))
RUN = re.compile(b"\1+")


def flood_runs(mine: Rows, mask: Rows, i: int, j: int) -> Iterator[tuple[int, int, int]]:
    """What a flood from the 0 at (i, j) would open, as runs: (row, first column, end column).

    It takes a run of 0s at a time, and looks only at the rows that it comes near.
    """
    rows, cols = len(mine), len(mine[0])

    @cache
    def mines_in(row: int) -> int:
        return int.from_bytes(bytearray(mine[row]), "big") if 0 <= row < rows else 0

    @cache
    def closed(row: int) -> bytearray:
        return bytearray(mask[row]).translate(CAN_OPEN)

    @cache
    def waiting_zeros(row: int) -> bytearray:
        near = mines_in(row - 1) | mines_in(row) | mines_in(row + 1)
        near |= near << 8 | near >> 8
        return _both(near.to_bytes(cols + 1, "big")[1:].translate(IS_ZERO), closed(row))

    reached: dict[int, bytearray] = defaultdict(lambda: bytearray(cols))
    stretches = [
        (row, max(j - 1, 0), min(j + 2, cols)) for row in range(rows)[max(i - 1, 0) : i + 2]
    ]
    while stretches:
        row, start, end = stretches.pop()
        reached[row][start:end] = b"\1" * (end - start)
        for left, right in _take_runs(waiting_zeros(row), start, end):
            left, right = max(left - 1, 0), min(right + 1, cols)
            reached[row][left:right] = b"\1" * (right - left)
            stretches += [(other, left, right) for other in (row - 1, row + 1) if 0 <= other < rows]
    for row, cells in reached.items():
        for run in RUN.finditer(_both(cells, closed(row))):
            yield row, run.start(), run.end()


def count_floods(grid: Grid, zeros: bytes) -> int:
    """How many separate floods it takes to open the cells that are 1 in `zeros`."""
    # A 0 after each row, and a row of them at the end, keep a run from going round an edge.
    width = grid.cols + 1
    rows = rows_of(zeros, grid.cols)
    waiting, floods, start = bytearray(b"\0".join(rows) + bytes(width + 2)), 0, 0
    while (start := waiting.find(1, start)) >= 0:
        floods += 1
        stretches = [(start, start + 1)]
        while stretches:
            for left, right in _take_runs(waiting, *stretches.pop()):
                for shift in -width, width:
                    stretches.append((max(left + shift - 1, 0), max(right + shift + 1, 0)))
    return floods


def _take_runs(cells: bytearray, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Each whole run of 1s that reaches into this stretch. It is wiped, so as to be taken once."""
    while (at := cells.find(1, start, end)) >= 0:
        left, right = cells.rfind(0, 0, at) + 1, cells.find(0, at)
        right = len(cells) if right < 0 else right
        cells[left:right] = bytes(right - left)
        yield left, right
        start = right


def _both(one: bytes | bytearray, other: bytearray) -> bytearray:
    overlap = int.from_bytes(one, "big") & int.from_bytes(other, "big")
    return bytearray(overlap.to_bytes(len(one), "big"))
