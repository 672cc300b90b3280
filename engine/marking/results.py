"""What `mines check` finds out about a program."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from engine.marking.workers.submission import Mishap


class Slip(Enum):
    """The classic mistakes, under the names that reports give them."""

    SHARED_ROWS = "shared rows"
    FEWER_MINES = "fewer mines than asked"
    SWAPPED = "rows and columns swapped"
    WRAP = "an index of -1 wrapping round"
    EDGE_MISSED = "an edge missed"
    PAST_THE_END = "an index past the end"
    NO_DIAGONALS = "the diagonals left out"
    COUNTS_ITSELF = "the cell counting itself"
    FOUR_WAY_FLOOD = "a flood in four directions"
    THROUGH_FLAGS = "a flood through flags"
    ENDLESS_FLOOD = "a flood without end"
    FLOOD_FROM_MINE = "a flood from a mine"
    HIDDEN_STATE = "state outside mine and mask"
    EMPTY_LINES = "empty lines misplaced"
    LEFT_OVER = "something left from the last field"


class Failure(NamedTuple):
    """The smallest example that was found of a wrong answer."""

    board: Sequence[str] | None  # rows of `*` and `.`
    call: str  # for a whole program, its input
    subject: str  # what is compared: "value", "mine", "mask", "matrices" or "output"
    expected: Any  # a number, a matrix, or text
    got: Any  # the same, or a Mishap
    mask: Sequence[Sequence[int]] | None = None  # before the call
    slip: Slip | None = None


class Check(NamedTuple):
    method: str  # or the part of a task
    failure: Failure | None = None
    to_do: bool = False

    @property
    def ok(self) -> bool:
        return not (self.failure or self.to_do)


class Result(NamedTuple):
    name: str
    checks: list[Check]
    unfit: Mishap | None = None  # why it could not be run at all, which fails every check
    remarks: Sequence[Mishap] = ()  # flaws that cost no mark

    def passed(self) -> int:
        return sum(check.ok for check in self.checks)


def unfit(name: str, methods: Sequence[str], why: Mishap) -> Result:
    failure = Failure(None, "", "", None, why)
    return Result(name, [Check(method, failure) for method in methods], why)
