"""A student's file, what can go wrong in running it, and what marking finds out about it."""

import reprlib
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from traceback import walk_tb
from typing import Any, NamedTuple

LOAD_SECONDS = 10.0  # for the top of the file, which may import a lot
LONGEST_MESSAGE = 200


class Submission(NamedTuple):
    name: str  # the path, as it was given
    source: bytes = b""  # read once, so that an edit cannot change a run
    unreadable: str = ""  # why not, if it could not be read


class Mishap(NamedTuple):
    kind: str  # such as "exception", "timeout" or "crash"
    message: str
    line: int | None = None  # in the student's file

    def in_words(self) -> str:
        return f"{self.message} (line {self.line})" if self.line else self.message


class Forfeit(Exception):
    """The student's code has failed, and cannot go on."""

    def __init__(self, kind: str, message: str, line: int | None = None) -> None:
        self.mishap = Mishap(kind, message[:LONGEST_MESSAGE], line)


def too_slow(seconds: float, line: int | None) -> Mishap:
    return Mishap("timeout", f"took longer than {seconds:g} s", line)


def raised(error: BaseException, path: str) -> Mishap:
    """The line is the deepest in the student's own file, even if a library raised the error."""
    message = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == path:
        return Mishap("exception", f"{message}: {error.msg}"[:LONGEST_MESSAGE], error.lineno)
    with suppress(BaseException):  # even `str` runs the student's code
        message += f": {error}" if str(error) else ""
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    return Mishap("exception", message[:LONGEST_MESSAGE], lines[-1] if lines else None)


def described(value: object) -> str:
    """A short `repr` of whatever the student's code returned."""
    with suppress(BaseException):
        return reprlib.repr(value)[:80]
    return f"a {type(value).__name__}"


# ---- What `mines check` finds out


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
