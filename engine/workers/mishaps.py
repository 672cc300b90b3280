"""What can go wrong in running a student's code, and on which of their lines it did."""

import re
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LONGEST_MESSAGE = 200
LONGEST_VALUE = 80
# As in <Cell object at 0x7f3a5c>. It differs from run to run, and a report must not.
ADDRESS = re.compile(r" at 0x[0-9a-fA-F.]+")


class Mishap(NamedTuple):
    """Something that has gone wrong. The common kinds are:

    exception    the code raised one, or ended with an error message
    timeout      it ran past its time, which ended its process
    memory       it took too much memory
    crash        its process ended without warning
    endless      it was stopped for looping, recursing, waiting or printing without end
    library      it needs one that is not installed
    to do        the method is not written yet

    There are a few more, such as "build" in `mines check` and "nonsense" for a bot's answer.
    """

    kind: str
    message: str
    line: int | None = None  # in the student's file

    def in_words(self) -> str:
        if self.line:
            return f"{self.message} (line {self.line})"
        return self.message


class Forfeit(Exception):
    """The student's code has failed, and cannot go on."""

    def __init__(self, mishap: Mishap) -> None:
        self.mishap = mishap._replace(message=mishap.message[:LONGEST_MESSAGE])


class CodeLine(NamedTuple):
    """Where a call that is under way has got to."""

    file: str
    number: int


def too_slow(seconds: float, line: int | None = None) -> Mishap:
    return Mishap("timeout", f"took longer than {seconds:g} s", line)


def too_much_memory() -> Mishap:
    return Mishap("memory", "it takes too much memory")


def raised(error: BaseException, path: str) -> Mishap:
    """The mishap of an exception. `path` is the student's file."""
    calls = []
    trace = error.__traceback__
    while trace:
        calls.append(CodeLine(trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    if isinstance(error, MemoryError):
        return located(too_much_memory(), path, calls)

    message = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        message += f": {error.msg}"
        calls.append(CodeLine(error.filename, error.lineno))
    else:
        with suppress(BaseException):  # even `str` runs the student's code
            if str(error):
                message += ": " + ADDRESS.sub("", str(error))
    return located(Mishap("exception", message), path, calls)


def located(mishap: Mishap, path: str, calls: Sequence[CodeLine]) -> Mishap:
    """The mishap, with the line of the deepest call in the student's file, which is `path`.

    The deepest of the calls comes last. If they go on into a module in or below that file's folder,
    the message also gains ", in board.py, line 7". Calls anywhere else are passed over.
    """
    folder = Path(path).absolute().parent
    own_line = None
    in_helper = ""
    for call in calls:
        if call.file == path:
            own_line = call.number
            in_helper = ""
        elif Path(call.file).is_relative_to(folder):
            helper = Path(call.file).relative_to(folder).as_posix()
            in_helper = f", in {helper}, line {call.number}"
    room = max(0, LONGEST_MESSAGE - len(in_helper))
    return Mishap(mishap.kind, mishap.message[:room] + in_helper, own_line)


def described(value: object) -> str:
    """A short `repr` of whatever the student's code returned."""
    with suppress(BaseException):  # even `repr` runs the student's code
        return _ShortRepr().repr(value)[:LONGEST_VALUE]
    return f"a {type(value).__name__}"


class _ShortRepr(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        """The usual one cuts out the middle, and keeps the end of an address."""
        return ADDRESS.sub("", repr(value))
