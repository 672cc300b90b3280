"""Naming a slip: finding the wrong method in slips.txt that answers as the student's code did."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple

from ..terms import FLAG, HIDDEN, OPEN, Cell, State
from .boards import Lists
from .cases import METHODS

Rules = Any  # the class `Right`, or a subclass
PLAYING, LOST, WON = map(int, State)  # plain numbers, as a student's are


class Right:
    """The assignment done rightly, in pieces so small that a slip replaces just one."""

    def __init__(self, mine: Lists, mask: Lists) -> None:
        self.mine, self.mask = mine, mask
        self.rows, self.cols = len(mine), len(mine[0])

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
        return self.neighbours(i, j)

    def number(self, i: int, j: int) -> int:
        return sum(self.mine[r][c] for r, c in self.counted(i, j))

    def may_open(self, i: int, j: int) -> bool:
        return self.mask[i][j] == HIDDEN

    def floods(self, i: int, j: int) -> bool:
        return not self.mine[i][j] and self.number(i, j) == 0

    def open(self, i: int, j: int) -> bool:
        """Open one cell, and say whether a flood goes on from it."""
        if not self.may_open(i, j):
            return False
        self.mask[i][j] = OPEN
        return self.floods(i, j)

    def flooded(self, i: int, j: int) -> list[Cell]:
        return self.neighbours(i, j)

    def flood(self, i: int, j: int) -> None:
        if self.open(i, j):
            for r, c in self.flooded(i, j):
                self.flood(r, c)

    def reveal(self, i: int, j: int) -> None:
        self.flood(i, j)

    def mark(self, i: int, j: int) -> None:
        self.mask[i][j] = FLAG - self.mask[i][j]  # HIDDEN and FLAG change places, and OPEN stays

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

    # These only keep the wrong methods short.

    def mines(self) -> set[Cell]:
        return {(i, j) for i, j in self.cells() if self.mine[i][j]}

    def safe(self) -> set[Cell]:
        return set(self.cells()) - self.mines()

    def under(self, *covers: int) -> set[Cell]:
        return {(i, j) for i, j in self.cells() if self.mask[i][j] in covers}

    def ending(self, is_won: bool) -> int:
        return LOST if self.mines() & self.under(OPEN) else WON if is_won else PLAYING


def grid(rows: Sequence[int], cols: Sequence[int]) -> list[Cell]:
    return [(r, c) for r in rows for c in cols]


# These are no slips, but ways to write a flood that decide how far a slip reaches.


class NumberApart(Right):
    def number(self, i: int, j: int) -> int:
        return Right(self.mine, self.mask).number(i, j)


class FirstCellTested(Right):
    def reveal(self, i: int, j: int) -> None:
        if self.inside(i, j):
            self.flood(i, j)


class Queue(Right):
    def flood(self, i: int, j: int) -> None:
        queue = [(i, j)]
        for r, c in queue:
            if self.open(r, c):
                queue += self.flooded(r, c)


class Stack(Right):
    def flood(self, i: int, j: int) -> None:
        stack = [(i, j)]
        while stack:
            r, c = stack.pop()
            if self.open(r, c):
                stack += self.flooded(r, c)


def _mixed(*kinds: type) -> Rules:
    return type("Mixed", kinds, {})


FLOODS = [Right, NumberApart, FirstCellTested, _mixed(NumberApart, FirstCellTested), Queue, Stack]
FLOODS += [_mixed(NumberApart, Queue), _mixed(NumberApart, Stack)]


# ---- The entries of slips.txt, whose wrong methods may use any name above

PAIRED_STYLES = 4  # only the commonest floods are tried with two slips, as there are many pairs
_, *ENTRIES = Path(__file__).with_name("slips.txt").read_text("utf-8").split("\n== ")


class WrongMethod(NamedTuple):
    slip: str
    name: str  # of the method that it replaces
    only_if: str  # a pattern for the text of the student's method
    holder: type  # a class with nothing else in it


def _entries() -> Iterator[tuple[str, str, str, list[str]]]:
    """The name, the tip, the pattern and the wrong methods of each."""
    for section in ENTRIES:
        heading, *sources = re.split("^(?=def )", section, flags=re.MULTILINE)
        slip, words = heading.split("\n", 1)
        tip, _, only_if = words.partition("Only if:")
        yield slip, " ".join(tip.split()), only_if.strip(), sources


TIPS = {slip: tip for slip, tip, _, _ in _entries()}


@cache
def wrong_methods() -> list[WrongMethod]:
    found = []
    for slip, _, only_if, sources in _entries():
        for source in sources:
            defined: dict[str, Any] = {}
            exec(source, globals(), defined)
            (name,) = defined
            found.append(WrongMethod(slip, name, only_if, type("Wrong", (), defined)))
    return found


@cache
def _rules_with(style: type, *wrongs: WrongMethod) -> Rules:
    return _mixed(*(wrong.holder for wrong in wrongs), style)


def slip_that_fits(
    method: str,
    text: str,
    explains_all: Callable[[Rules], bool],
    spoils_example: Callable[[Rules], bool],
) -> str | None:
    """The one slip that explains every answer. If it takes two, the one that the example shows."""
    styles = FLOODS if method == "reveal" else [Right]
    possible = [each for each in wrong_methods() if re.search(each.only_if, text, re.MULTILINE)]
    helpers = [wrong for wrong in possible if wrong.name not in METHODS]
    whole = [wrong for wrong in possible if wrong.name == method]
    if fitting := {
        wrong.slip
        for wrong in whole + helpers
        if any(explains_all(_rules_with(style, wrong)) for style in styles)
    }:
        return fitting.pop() if len(fitting) == 1 else None
    for pair, style in product(combinations(helpers, 2), styles[:PAIRED_STYLES]):
        if pair[0].name != pair[1].name and explains_all(_rules_with(style, *pair)):
            return next((one.slip for one in pair if spoils_example(_rules_with(style, one))), None)
    return None
