"""The assignment done rightly, in pieces so small that a slip replaces just one.

This is not the reference: our own `Game` is. slips.txt builds its wrong methods on these pieces,
and a student whose `number` or `state` is wrong is lent the one from here.
"""

from collections.abc import Sequence

from ..terms import FLAG, HIDDEN, LOST, OPEN, PLAYING, WON, Cell
from .calls import Lists


def grid(rows: Sequence[int], cols: Sequence[int]) -> list[Cell]:
    return [(r, c) for r in rows for c in cols]


class Right:
    def __init__(self, mine: Lists, mask: Lists) -> None:
        self.mine = mine
        self.mask = mask
        self.rows = len(mine)
        self.cols = len(mine[0])
        self.visited: set[Cell] = set()  # only a wrong method uses this

    # ---- number

    def too_low(self, r: int, c: int) -> bool:
        return r < 0 or c < 0

    def too_high(self, r: int, c: int) -> bool:
        return r >= self.rows or c >= self.cols

    def inside(self, r: int, c: int) -> bool:
        return not self.too_low(r, c) and not self.too_high(r, c)

    def block(self, i: int, j: int) -> list[Cell]:
        return grid([i - 1, i, i + 1], [j - 1, j, j + 1])

    def neighbours(self, i: int, j: int) -> list[Cell]:
        return [cell for cell in self.block(i, j) if cell != (i, j) and self.inside(*cell)]

    def counted(self, i: int, j: int) -> list[Cell]:
        """The cells whose mines `number` counts."""
        return self.neighbours(i, j)

    def number(self, i: int, j: int) -> int:
        return sum(self.mine[r][c] for r, c in self.counted(i, j))

    # ---- reveal

    def may_open(self, i: int, j: int) -> bool:
        return self.mask[i][j] == HIDDEN

    def floods(self, i: int, j: int) -> bool:
        """Whether opening this cell opens others too."""
        return not self.mine[i][j] and self.number(i, j) == 0

    def open(self, i: int, j: int) -> bool:
        """Open one cell, and say whether a flood goes on from it."""
        if not self.may_open(i, j):
            return False
        self.mask[i][j] = OPEN
        return self.floods(i, j)

    def flooded(self, i: int, j: int) -> list[Cell]:
        """The cells to which a flood goes on from this one."""
        return self.neighbours(i, j)

    def flood(self, i: int, j: int) -> None:
        if self.open(i, j):
            for r, c in self.flooded(i, j):
                self.flood(r, c)

    def reveal(self, i: int, j: int) -> None:
        self.flood(i, j)

    # ---- mark

    def mark(self, i: int, j: int) -> None:
        if self.mask[i][j] == HIDDEN:
            self.mask[i][j] = FLAG
        elif self.mask[i][j] == FLAG:
            self.mask[i][j] = HIDDEN

    # ---- state

    def cells(self) -> list[Cell]:
        return grid(range(self.rows), range(self.cols))

    def state(self) -> int:
        is_won = True
        for i, j in self.cells():
            if self.mine[i][j] and self.mask[i][j] == OPEN:
                return LOST
            if not self.mine[i][j] and self.mask[i][j] != OPEN:
                is_won = False
        return WON if is_won else PLAYING

    # ---- These only keep the wrong methods short.

    def mines(self) -> set[Cell]:
        return {(i, j) for i, j in self.cells() if self.mine[i][j]}

    def safe(self) -> set[Cell]:
        return set(self.cells()) - self.mines()

    def under(self, *covers: int) -> set[Cell]:
        """The cells whose mask is one of these: under(FLAG) is all that have a flag."""
        return {(i, j) for i, j in self.cells() if self.mask[i][j] in covers}

    def ending(self, is_won: bool) -> int:
        """The state, with the right test for a loss and the caller's own test for a win."""
        if self.mines() & self.under(OPEN):
            return LOST
        return WON if is_won else PLAYING


# ---- These are no slips, but ways to write a flood. They decide how far a slip reaches.


class NumberApart(Right):
    """The flood and `number` each test the edges, so `number` is right when the flood is not."""

    def number(self, i: int, j: int) -> int:
        return Right(self.mine, self.mask).number(i, j)


class FirstCellTested(Right):
    """`reveal` begins by testing the edges, so a slip there hits the very first cell too."""

    def reveal(self, i: int, j: int) -> None:
        if self.inside(i, j):
            self.flood(i, j)


class Queue(Right):
    """The cells open in another order, which shows where a slip ends in an error."""

    def flood(self, i: int, j: int) -> None:
        queue = [(i, j)]
        for r, c in queue:  # the list grows as we go
            if self.open(r, c):
                queue += self.flooded(r, c)


class ApartAndTested(NumberApart, FirstCellTested):
    pass


class ApartInAQueue(NumberApart, Queue):
    pass


FLOODS = Right, NumberApart, FirstCellTested, Queue, ApartAndTested, ApartInAQueue
