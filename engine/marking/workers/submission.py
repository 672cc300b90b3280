"""A student's file, and what can go wrong in running it."""

import reprlib
from contextlib import suppress
from traceback import walk_tb
from typing import NamedTuple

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
