"""Edits that spoil one method of `recursive.txt`, each with the name that it must be given.

None stands for a fault that is no classic slip, and must be given no name.
"""

from engine.marking.results import Slip

MINE = "self.mine = [[0] * cols for _ in range(rows)]"
MASK = "self.mask = [[0] * cols for _ in range(rows)]"
DRAW = "random.randrange(rows), random.randrange(cols)"
BOUNDS = "0 <= r < self.rows and 0 <= c < self.cols"
INSIDE = "0 <= i < self.rows and 0 <= j < self.cols"
SPREAD = "self.reveal(i + di, j + dj)"
HIDDEN = "self.mask[i][j] != 0"

SLIPS = {
    "reset": [
        (Slip.SHARED_ROWS, MINE, "self.mine = [[0] * cols] * rows"),
        (Slip.SHARED_ROWS, MASK, "self.mask = self.mine[:]"),
        (Slip.FEWER_MINES, "if not self.mine[i][j]:", "if True:"),
        (Slip.SWAPPED, MASK, "self.mask = [[0] * rows for _ in range(cols)]"),
        (Slip.SWAPPED, DRAW, "random.randrange(cols), random.randrange(rows)"),
        (Slip.EDGE_MISSED, DRAW, "random.randrange(rows), random.randint(1, cols - 1)"),
        (None, DRAW, "random.randint(0, rows), random.randint(0, cols)"),
        (None, MASK, "self.mask = getattr(self, 'mask', [[0] * cols for _ in range(rows)])"),
        (None, MASK, "self.mask = [['0'] * cols for _ in range(rows)]"),
    ],
    "number": [
        (Slip.WRAP, BOUNDS, "r < self.rows and c < self.cols"),
        (Slip.EDGE_MISSED, BOUNDS, "0 < r < self.rows and 0 < c < self.cols"),
        (Slip.EDGE_MISSED, BOUNDS, "0 <= r < self.rows - 1 and 0 <= c < self.cols"),
        (Slip.PAST_THE_END, BOUNDS, "True"),
        (Slip.SWAPPED, BOUNDS, "0 <= r < self.cols and 0 <= c < self.rows"),
        (Slip.SWAPPED, "self.mine[r][c]", "self.mine[c][r]"),
        (Slip.NO_DIAGONALS, "(r, c) != (i, j)", "(r == i) != (c == j)"),
        (Slip.COUNTS_ITSELF, " and (r, c) != (i, j)", ""),
        (None, "(r, c) != (i, j)", "r != i and c != j"),
        (None, "total = 0", "total = self.mine[i][j] = 0"),
    ],
    "reveal": [
        (Slip.FOUR_WAY_FLOOD, SPREAD, f"di and dj or {SPREAD}"),
        (Slip.THROUGH_FLAGS, HIDDEN, "self.mask[i][j] == 1"),
        (Slip.ENDLESS_FLOOD, HIDDEN, "self.mask[i][j] == 2"),
        (Slip.WRAP, INSIDE, "i < self.rows and j < self.cols"),
        (Slip.EDGE_MISSED, INSIDE, "0 < i < self.rows and 0 <= j < self.cols"),
        (Slip.SWAPPED, INSIDE, "0 <= i < self.cols and 0 <= j < self.rows"),
        (Slip.SWAPPED, "self.number(i, j) == 0", "self.number(j, i) == 0"),
        (Slip.SWAPPED, SPREAD, "self.reveal(j + dj, i + di)"),
        (Slip.FLOOD_FROM_MINE, "self.mine[i][j] == 0 and ", ""),
        (None, "self.mask[i][j] = 1\n", "while True: pass\n"),
        (None, "self.mask[i][j] = 1\n", "self.mask[i][j], self.mine[i][j] = 1, 0\n"),
    ],
    "mark": [
        (None, "elif self.mask[i][j] == 2", "if self.mask[i][j] == 2"),
        (None, "self.mask[i][j] = 2", "self.mask[i][j] = -1"),
        (None, "elif self.mask[i][j] == 2", "elif True"),
        (Slip.SWAPPED, "def mark(self, i, j)", "def mark(self, j, i)"),
    ],
    "state": [
        (None, "self.mask[i][j] != 1", "self.mask[i][j] == 0"),
        (None, "self.mask[i][j] == 1:\n                    return", "self.mask[i][j]: return"),
        (None, "2 if won", "2 if won and sum(self.mask, []).count(0) == 0"),
        (None, "2 if won else 0", "'won' if won else 0"),
        (Slip.EDGE_MISSED, "for i in range(self.rows)", "for i in range(self.rows - 1)"),
        (Slip.SWAPPED, "for j in range(self.cols)", "for j in range(self.rows)"),
    ],
}
