"""Edits that spoil one method of `recursive.txt`, each with the name that it must be given.

None stands for a fault that is no classic slip, and must be given no name.
"""

from mines.check.slips import Slip

MINE = "self.mine = [[0] * cols for _ in range(rows)]"
MASK = "self.mask = [[0] * cols for _ in range(rows)]"
DRAW = "random.randrange(rows), random.randrange(cols)"
BOUNDS = "0 <= r < self.rows and 0 <= c < self.cols"
INSIDE = "0 <= i < self.rows and 0 <= j < self.cols"
SPREAD = "self.reveal(i + di, j + dj)"
HIDDEN = "self.mask[i][j] != 0"
ONE_SIZE = "one size used for rows and columns"
FLOOD = "self.mine[i][j] == 0 and self.number(i, j) == 0"
NEAR = "0 <= i + di < self.rows and 0 <= j + dj < self.cols"

SLIPS = {
    "reset": [
        (Slip.SHARED_ROWS, MINE, "self.mine = [[0] * cols] * rows"),
        (Slip.SHARED_ROWS, MASK, "self.mask = self.mine[:]"),
        (Slip.FEWER_MINES, "if not self.mine[i][j]:", "if True:"),
        (Slip.SWAPPED, MASK, "self.mask = [[0] * rows for _ in range(cols)]"),
        (Slip.SWAPPED, DRAW, "random.randrange(cols), random.randrange(rows)"),
        (Slip.EDGE_MISSED, DRAW, "random.randrange(rows), random.randint(1, cols - 1)"),
        (Slip.UPPER_END, DRAW, "random.randint(0, rows), random.randint(0, cols)"),
        (None, MASK, "self.mask = getattr(self, 'mask', [[0] * cols for _ in range(rows)])"),
        (None, MASK, "self.mask = [['0'] * cols for _ in range(rows)]"),
        (Slip.ROWS_ADDED, MINE, f"{MINE} + getattr(self, 'mine', [])"),
        (
            Slip.NUMBERS_IN_MINE,
            "count -= 1\n",
            """count -= 1
        old = self.mine
        near = lambda i, j: sum(sum(r[j and j - 1 : j + 2]) for r in old[i and i - 1 : i + 2])
        self.mine = [[-old[i][j] or near(i, j) for j in range(cols)] for i in range(rows)]
""",
        ),
    ],
    "number": [
        ("an index of -1 wrapping round", BOUNDS, "r < self.rows and c < self.cols"),
        (Slip.EDGE_MISSED, BOUNDS, "0 < r < self.rows and 0 < c < self.cols"),
        (Slip.EDGE_MISSED, BOUNDS, "0 <= r < self.rows - 1 and 0 <= c < self.cols"),
        ("an index past the end", BOUNDS, "True"),
        (Slip.SWAPPED, BOUNDS, "0 <= r < self.cols and 0 <= c < self.rows"),
        (Slip.SWAPPED, "self.mine[r][c]", "self.mine[c][r]"),
        ("the diagonals left out", "(r, c) != (i, j)", "(r == i) != (c == j)"),
        ("the cell counting itself", " and (r, c) != (i, j)", ""),
        (None, "(r, c) != (i, j)", "r != i and c != j"),
        (None, "total = 0", "total = self.mine[i][j] = 0"),
        (Slip.PRINTED, "return total", "print('Mines near', (i, j), ':', total)"),
        (None, "return total", "total"),
        ("-1 on a mine", "return total", "return -1 if self.mine[i][j] else total"),
        (None, "return total", "return 9 if self.mine[i][j] else total"),
        (ONE_SIZE, BOUNDS, "0 <= r < self.cols and 0 <= c < self.cols"),
    ],
    "reveal": [
        ("a flood in four directions", SPREAD, f"di and dj or {SPREAD}"),
        ("a flood through flags", HIDDEN, "self.mask[i][j] == 1"),
        (Slip.ENDLESS_FLOOD, HIDDEN, "self.mask[i][j] == 2"),
        ("an index of -1 wrapping round", INSIDE, "i < self.rows and j < self.cols"),
        (Slip.EDGE_MISSED, INSIDE, "0 < i < self.rows and 0 <= j < self.cols"),
        (Slip.SWAPPED, INSIDE, "0 <= i < self.cols and 0 <= j < self.rows"),
        (Slip.SWAPPED, "self.number(i, j) == 0", "self.number(j, i) == 0"),
        (Slip.SWAPPED, SPREAD, "self.reveal(j + dj, i + di)"),
        ("a flood from a mine", "self.mine[i][j] == 0 and ", ""),
        (None, "self.mask[i][j] = 1\n", "while True: pass\n"),
        (None, "self.mask[i][j] = 1\n", "self.mask[i][j], self.mine[i][j] = 1, 0\n"),
        ("no flood", FLOOD, "False"),
        (
            "one ring only",
            SPREAD,
            f"if {NEAR}: self.mask[i + di][j + dj] = self.mask[i + di][j + dj] or 1",
        ),
        ("only the 0s opened", SPREAD, f"self.number(i + di, j + dj) or {SPREAD}"),
        (
            "every mine opened on a loss",
            SPREAD,
            f"""{SPREAD}
        if self.mine[i][j]:
            self.mask = [[a or b for a, b in zip(*two)] for two in zip(self.mine, self.mask)]""",
        ),
        (
            Slip.EARLIER_GAME,
            "def reveal(self, i, j):",
            "def reveal(self, i, j, seen=[]):\n        if (i, j) in seen: return\n"
            "        seen.append((i, j))",
        ),
        (
            Slip.EARLIER_GAME,
            "def reveal(self, i, j):",
            "seen = []\n    def reveal(self, i, j):\n        if (i, j) in self.seen: return\n"
            "        self.seen.append((i, j))",
        ),
    ],
    "mark": [
        ("two ifs that undo each other", "elif self.mask[i][j] == 2", "if self.mask[i][j] == 2"),
        (None, "self.mask[i][j] = 2", "self.mask[i][j] = -1"),
        (None, "elif self.mask[i][j] == 2", "elif True"),
        (Slip.SWAPPED, "def mark(self, i, j)", "def mark(self, j, i)"),
        ("== in place of =", "self.mask[i][j] = 2", "self.mask[i][j] == 2"),
        (None, "self.mask[i][j] = 2", "cover = 2"),  # it acts just as those two ifs do
        ("a flag put on an open cell", "if self.mask[i][j] == 0", "if self.mask[i][j] != 2"),
    ],
    "state": [
        ("flags counted as open", "self.mask[i][j] != 1", "self.mask[i][j] == 0"),
        (
            "flags counted as open",
            "self.mask[i][j] == 1:\n                    return",
            "self.mask[i][j]: return",
        ),
        ("a win by flags", "2 if won", "2 if won and sum(self.mask, []).count(0) == 0"),
        (Slip.STRINGS, "2 if won else 0", "'won' if won else 0"),
        (Slip.EDGE_MISSED, "for i in range(self.rows)", "for i in range(self.rows - 1)"),
        (ONE_SIZE, "for j in range(self.cols)", "for j in range(self.rows)"),
        ("a return inside the loop", "won = False", "return 0"),
        ("a return inside the loop", "return 2 if won", "    return 2 if won"),
        (None, "2 if won else 0", "1 if won else 0"),
    ],
}
