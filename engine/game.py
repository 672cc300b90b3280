"""The rules of Minesweeper.

A game is two matrices of the same shape. The cell (i, j) is in row i and column j, counted from 0.

    mine[i][j]   what lies under the cell: 1 for a mine, 0 for none
    mask[i][j]   what covers it: HIDDEN (0), OPEN (1), FLAG (2) or QUESTION (3)

The first reveal deals the board: it lays the mines. After that, a move changes only the mask.
Every game runs this class. One class above it, in play/game.py, adds undo, a clock and saves.
"""

from collections import deque

from .checks import check_cell, check_mark, check_size
from .matrix import Matrix
from .placement import Dice, random_cells, spared_cells
from .terms import FLAG, HIDDEN, LOST, OPEN, PLAYING, QUESTION, WON, Cell, First, Size, State, Win


class Minesweeper:
    def __init__(
        self, rows: int, cols: int, count: int, win: Win = Win.OPEN, first: First = First.ZERO
    ) -> None:
        self.win = win  # you must "open" every safe cell (usually), "flag" every mine, or "both"
        self.first = first  # the first reveal finds a ZERO (usually), a SAFE cell, or ANY cell
        self.seed: int | None = None  # the same seed gives the same "random" mines again
        self.mine = Matrix(rows, cols)
        self.mask = Matrix(rows, cols)
        self.reset(rows, cols, count)

    def reset(self, rows: int, cols: int, count: int) -> None:
        """Start a game with `count` mines. Every cell is hidden."""
        check_size(rows, cols, count)
        self.rows = rows
        self.cols = cols
        self.mine.reset(rows, cols, 0)
        self.mask.reset(rows, cols, HIDDEN)
        self.mine_count = count
        self.dealt = False  # have the mines been laid yet?
        # Keeping these three up to date spares `state` a look at every cell after every move.
        self.open_count = 0  # safe cells that are open
        self.flag_count = 0
        self.exploded = False

    def lay_mines(self, i: int, j: int) -> None:
        """Lay the mines at random, away from (i, j), which is the first cell to be revealed."""
        size = Size(self.rows, self.cols, self.mine_count)
        spared = spared_cells(size, i, j, self.first)
        for r, c in random_cells(size, spared, Dice(self.seed)):
            self.mine[r][c] = 1
        self.dealt = True

    # ---- Looking at a cell

    def neighbours(self, i: int, j: int) -> list[Cell]:
        """The cells that touch this one, at a side or a corner: eight, or fewer at an edge."""
        check_cell(i, j, self.rows, self.cols)
        cells = []
        for r in (i - 1, i, i + 1):
            for c in (j - 1, j, j + 1):
                if 0 <= r < self.rows and 0 <= c < self.cols and (r != i or c != j):
                    cells.append((r, c))
        return cells

    def number(self, i: int, j: int) -> int:
        """How many mines touch this cell. It is what the cell shows once it is open."""
        mines = 0
        for r, c in self.neighbours(i, j):
            mines += self.mine[r][c]
        return mines

    def flags_around(self, i: int, j: int) -> int:
        flags = 0
        for r, c in self.neighbours(i, j):
            if self.mask[r][c] == FLAG:
                flags += 1
        return flags

    def can_open(self, i: int, j: int) -> bool:
        """A flag keeps its cell shut. A question mark is only a reminder, and does not."""
        return self.mask[i][j] == HIDDEN or self.mask[i][j] == QUESTION

    # ---- The three moves. Each returns True if it changed something.

    def reveal(self, i: int, j: int) -> bool:
        """Open a cell. A 0 opens its neighbours too, and a mine loses the game."""
        check_cell(i, j, self.rows, self.cols)
        if not self.can_open(i, j) or self.state() != PLAYING:
            return False
        if not self.dealt:
            self.lay_mines(i, j)
        self.flood(i, j)
        return True

    def chord(self, i: int, j: int) -> bool:
        """If a number has just that many flags around it, open its other neighbours."""
        check_cell(i, j, self.rows, self.cols)
        if self.mask[i][j] != OPEN or self.state() != PLAYING:
            return False
        if self.flags_around(i, j) != self.number(i, j):
            return False
        changed = False
        for r, c in self.neighbours(i, j):
            if self.can_open(r, c):
                self.flood(r, c)  # if one of the flags is wrong, this may be a mine
                changed = True
        return changed

    def mark(self, i: int, j: int, mark: int | None = None) -> bool:
        """Turn a flag on or off. Or give the mark that you want: FLAG, QUESTION or HIDDEN."""
        check_mark(mark)
        old = self.mask.get(i, j)  # the same as mask[i][j], after a check that the cell exists
        new = mark
        if new is None:
            new = HIDDEN if old == FLAG else FLAG
        if old == OPEN or old == new or self.state() != PLAYING:
            return False
        if new == FLAG:
            if self.win != "open" and self.flag_count == self.mine_count:
                return False  # where flags win the game, there is only one for each mine
            self.flag_count += 1
        if old == FLAG:
            self.flag_count -= 1
        self.mask[i][j] = new
        return True

    # ---- Opening cells

    def flood(self, i: int, j: int) -> None:
        """Open a cell. If it is a 0, no neighbour is a mine, so open them too, and so on."""
        self.open_cell(i, j)
        if self.mine[i][j] == 1 or self.number(i, j) > 0:
            return
        queue = deque([(i, j)])  # the open 0s whose neighbours are still to be opened
        while queue:
            row, col = queue.popleft()  # the one that has waited longest
            for r, c in self.neighbours(row, col):
                if self.can_open(r, c):
                    self.open_cell(r, c)  # now it cannot be opened again, so the flood must end
                    if self.number(r, c) == 0:
                        queue.append((r, c))

    def open_cell(self, i: int, j: int) -> None:
        self.mask[i][j] = OPEN
        if self.mine[i][j] == 1:
            self.exploded = True
        else:
            self.open_count += 1

    # ---- Winning and losing

    def state(self) -> State:
        """PLAYING (0), LOST (1) or WON (2)."""
        if self.exploded:
            return LOST
        all_open = self.open_count == self.rows * self.cols - self.mine_count
        if self.win == "open":
            won = all_open
        elif self.win == "flag":
            won = self.all_flagged()
        else:  # "both"
            won = all_open and self.all_flagged()
        return WON if won else PLAYING

    def all_flagged(self) -> bool:
        """Is there a flag on every mine, and on nothing else?"""
        if not self.dealt or self.flag_count != self.mine_count:
            return False
        if self.mine_count == 0:
            return self.open_count > 0  # with nothing to flag, it takes one reveal to win
        for i in range(self.rows):
            for j in range(self.cols):
                if self.mask[i][j] == FLAG and self.mine[i][j] == 0:
                    return False
        return True

    # ---- Showing the game

    def glyph(self, i: int, j: int) -> str:
        """The one character that the player sees of a cell, such as "." or "F" or "2"."""
        mask = self.mask.get(i, j)
        is_mine = self.mine[i][j] == 1
        if mask == OPEN:
            return "X" if is_mine else str(self.number(i, j))
        if self.exploded and is_mine:
            return "*"  # a lost game shows its mines
        if self.exploded and mask == FLAG:
            return "!"  # and its wrong flags
        if mask == FLAG:
            return "F"
        return "?" if mask == QUESTION else "."

    def __str__(self) -> str:
        """What `print(game)` shows."""
        lines = []
        for i in range(self.rows):
            lines.append(" ".join(self.glyph(i, j) for j in range(self.cols)))
        return "\n".join(lines)

    def __repr__(self) -> str:
        """What Python's prompt shows for `game`."""
        size = f"rows={self.rows} cols={self.cols} mines={self.mine_count}"
        return f"<Minesweeper {size} seed={self.seed} {self.state().name}>"
