"""A student's file, what can go wrong in running it, and what marking finds out about it."""

import os
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parents[1]  # our own folder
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
    message = type(error).__name__
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        message += f": {error.msg}"
        places.append((error.filename, error.lineno))
    else:
        with suppress(BaseException):  # even `str` runs the student's code
            message += f": {error}" if str(error) else ""
    return located(Mishap("exception", message), path, places)


def located(mishap: Mishap, path: str, places: Sequence[tuple[str, int]]) -> Mishap:
    """It gains the deepest line in the student's file, and in a helper module if it goes deeper.

    `places` are the files and lines of the calls under way. Those in libraries are passed over.
    """
    own_line, in_helper = None, ""
    for file, line in places:
        if file == path:
            own_line, in_helper = line, ""
        elif helper := _as_helper(Path(file), Path(os.path.abspath(path)).parent):
            in_helper = f", in {helper}, line {line}"
    message = mishap.message[: max(0, LONGEST_MESSAGE - len(in_helper))] + in_helper
    return Mishap(mishap.kind, message, own_line)


def _as_helper(file: Path, folder: Path) -> str:
    """Its path from the student's folder, if it was imported from there, and is not our own."""
    is_ours = file.is_relative_to(PACKAGE)
    if is_ours or not file.is_relative_to(folder):
        return ""
    inner = file.relative_to(folder)
    return inner.as_posix() if all(map(str.isidentifier, inner.parent.parts)) else ""


def described(value: object) -> str:
    """A short `repr` of whatever the student's code returned."""
    with suppress(BaseException):
        return reprlib.repr(value)[:80]
    return f"a {type(value).__name__}"


# ---- What `mines check` finds out


class Slip:
    """The names in slips.txt that our code refers to."""

    SHARED_ROWS = "shared rows"
    FEWER_MINES = "fewer mines than asked"
    SWAPPED = "rows and columns swapped"
    EDGE_MISSED = "an edge missed"
    ENDLESS_FLOOD = "a flood without end"
    EARLIER_GAME = "something left from an earlier game"
    DEFAULT_ARGUMENT = "a visited list kept in a default argument"
    ROWS_ADDED = "rows added to the old board"
    UPPER_END = "a draw that includes its upper end"
    NUMBERS_IN_MINE = "numbers kept in mine"
    PRINTED = "printed instead of returned"
    STRINGS = "strings for states"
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
    slip: str | None = None  # its name
    moves: Sequence[str] = ()  # the calls that led to the position
    note: str = ""  # what else it takes to see this happen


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
    student: str = ""

    def passed(self) -> int:
        return sum(check.ok for check in self.checks)


def unfit(name: str, methods: Sequence[str], why: Mishap) -> Result:
    failure = Failure(None, "", "", None, why)
    return Result(name, [Check(method, failure) for method in methods], why)
