"""The rules as a student with certain bugs would write them.

A slip is named when these rules, given the bugs of that slip, answer every case just as the
student's code did. With no bug at all they are the right rules.
"""

from collections.abc import Callable, Iterator
from enum import Flag, auto
from itertools import combinations, product
from typing import Any

from engine.marking.boards import Lists
from engine.marking.results import Slip
from engine.terms import FLAG, HIDDEN, LOST, OPEN, PLAYING, WON, Cell


class Bug(Flag):
    NONE = 0
    NO_TOP = auto()  # 0 < r
    NO_LEFT = auto()
    NO_BOTTOM = auto()  # r < rows - 1
    NO_RIGHT = auto()
    SHORT_ROWS = auto()  # range(i - 1, i + 1)
    SHORT_COLS = auto()
    WRAP_ROWS = auto()  # no test for 0 <= r
    WRAP_COLS = auto()
    PAST_ROWS = auto()  # r <= rows, or no test
    PAST_COLS = auto()
    NO_DIAGONALS = auto()
    COUNTS_ITSELF = auto()
    FOUR_WAYS = auto()  # in the flood alone
    FLOOD_OPENS_FLAGS = auto()
    FLOOD_CROSSES_FLAGS = auto()  # and leaves them standing
    OPENS_A_FLAG = auto()  # the one that is asked for
    FLOOD_FROM_MINE = auto()
    ASKS_SWAPPED = auto()  # the flood asks for number(j, i)
    # These are no slips, but say how far the other bugs reach.
    NUMBER_IS_RIGHT = auto()
    TESTS_THE_FIRST_CELL = auto()
    IN_STATE_TOO = auto()
    STOPS_AT_A_MINE = auto()  # where a wrong number has led the flood onto one


def _mixes(*bugs: Bug) -> list[Bug]:
    """Every way to have one or more of these."""
    mixes = [Bug.NONE]
    for bug in bugs:
        mixes += [mix | bug for mix in mixes]
    return mixes[1:]


SIDES = _mixes(Bug.NO_TOP, Bug.NO_LEFT, Bug.NO_BOTTOM, Bug.NO_RIGHT)
EDGES = {
    Slip.EDGE_MISSED: SIDES + _mixes(Bug.SHORT_ROWS, Bug.SHORT_COLS),
    Slip.WRAP: _mixes(Bug.WRAP_ROWS, Bug.WRAP_COLS),
    Slip.PAST_THE_END: _mixes(Bug.PAST_ROWS, Bug.PAST_COLS),
}
IN_COUNTING = EDGES | {
    Slip.NO_DIAGONALS: [Bug.NO_DIAGONALS],
    Slip.COUNTS_ITSELF: [Bug.COUNTS_ITSELF],
}
IN_FLOODING = EDGES | {
    Slip.FOUR_WAY_FLOOD: [Bug.FOUR_WAYS, Bug.FOUR_WAYS | Bug.NO_DIAGONALS],
    Slip.THROUGH_FLAGS: [
        Bug.FLOOD_OPENS_FLAGS,
        Bug.FLOOD_OPENS_FLAGS | Bug.OPENS_A_FLAG,
        Bug.FLOOD_CROSSES_FLAGS,
    ],
    Slip.FLOOD_FROM_MINE: [Bug.FLOOD_FROM_MINE],
    Slip.SWAPPED: [Bug.ASKS_SWAPPED, Bug.ASKS_SWAPPED | Bug.STOPS_AT_A_MINE],
}
IN_SCANNING = {Slip.EDGE_MISSED: [sides | Bug.IN_STATE_TOO for sides in SIDES]}


def slip_that_fits(
    slips: dict[Slip, list[Bug]],
    explains_all: Callable[[Bug], bool],
    spoils_example: Callable[[Bug], bool],
) -> Slip | None:
    """Find one slip, or else two, whose bugs explain every answer. Name the one on show."""
    reaches = [Bug.NONE]
    if slips is IN_FLOODING:
        reaches += _mixes(Bug.NUMBER_IS_RIGHT, Bug.TESTS_THE_FIRST_CELL)
    for suspects in [*combinations(slips, 1), *combinations(slips, 2)]:
        for reach, *bugs in product(reaches, *(slips[slip] for slip in suspects)):
            if explains_all(reach | bugs[0] | bugs[-1]):
                pairs = zip(suspects, bugs, strict=True)
                return next((slip for slip, bug in pairs if spoils_example(reach | bug)), None)
    return None


class BuggyRules:
    """An IndexError comes out of these just where it would for the student."""

    def __init__(self, mine: Lists, mask: Lists, bugs: Bug = Bug.NONE) -> None:
        self.mine, self.mask, self.has = mine, mask, bugs.__contains__
        has, rows, cols = self.has, len(mine), len(mine[0])
        top = has(Bug.NO_TOP) - has(Bug.WRAP_ROWS)
        left = has(Bug.NO_LEFT) - has(Bug.WRAP_COLS)
        self.rows = range(top, rows - has(Bug.NO_BOTTOM) + has(Bug.PAST_ROWS))
        self.cols = range(left, cols - has(Bug.NO_RIGHT) + has(Bug.PAST_COLS))

    def block(self, i: int, j: int, diagonals: bool) -> Iterator[Cell]:
        rows = range(i - 1, i + 2 - self.has(Bug.SHORT_ROWS))
        for r, c in product(rows, range(j - 1, j + 2 - self.has(Bug.SHORT_COLS))):
            if r in self.rows and c in self.cols and (diagonals or r == i or c == j):
                yield r, c

    def number(self, i: int, j: int) -> int:
        if self.has(Bug.NUMBER_IS_RIGHT):
            return BuggyRules(self.mine, self.mask).number(i, j)
        block = self.block(i, j, diagonals=not self.has(Bug.NO_DIAGONALS))
        itself = self.has(Bug.COUNTS_ITSELF)
        return sum(self.mine[r][c] for r, c in block if itself or (r, c) != (i, j))

    def reveal(self, i: int, j: int) -> None:
        if self.has(Bug.TESTS_THE_FIRST_CELL) and not (i in self.rows and j in self.cols):
            return
        if self.mask[i][j] == HIDDEN or (self.mask[i][j] == FLAG and self.has(Bug.OPENS_A_FLAG)):
            self.mask[i][j] = OPEN
            if not self.mine[i][j] or self.has(Bug.FLOOD_FROM_MINE):
                self._flood(i, j, {(i, j)})

    def _flood(self, i: int, j: int, seen: set[Cell]) -> None:
        if self.mine[i][j] and self.has(Bug.STOPS_AT_A_MINE):
            return
        if self.number(j, i) if self.has(Bug.ASKS_SWAPPED) else self.number(i, j):
            return
        for r, c in self.block(i, j, diagonals=not self.has(Bug.FOUR_WAYS)):
            cover = self.mask[r][c]
            opens = cover == HIDDEN or (cover == FLAG and self.has(Bug.FLOOD_OPENS_FLAGS))
            crosses = cover == FLAG and self.has(Bug.FLOOD_CROSSES_FLAGS) and (r, c) not in seen
            if opens or crosses:
                self.mask[r][c] = OPEN if opens else FLAG
                seen.add((r, c))
                self._flood(r, c, seen)

    def mark(self, i: int, j: int) -> None:
        self.mask[i][j] = FLAG - self.mask[i][j]  # HIDDEN and FLAG change places, and OPEN stays

    def state(self) -> int:
        scanner = self if self.has(Bug.IN_STATE_TOO) else BuggyRules(self.mine, self.mask)
        cells = {(self.mine[i][j], self.mask[i][j]) for i in scanner.rows for j in scanner.cols}
        if (1, OPEN) in cells:
            return LOST
        return PLAYING if {(0, HIDDEN), (0, FLAG)} & cells else WON


# A method that calls a wrong `number` or `state` is lent a right one, so a slip costs one mark.
STAND_INS: dict[str, Any] = {
    "number": lambda game, i, j: BuggyRules(game.mine, game.mask).number(i, j),
    "state": lambda game: BuggyRules(game.mine, game.mask).state(),
}
