"""What marking finds out about one student's work."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..workers.mishaps import Mishap
from .platforms import Author

# The kind of mishap for a file that cannot be read, or a command that the shell cannot start.
# If every student has it, the teacher has probably mistyped something.
CANNOT_START = "cannot start"


class Failure(NamedTuple):
    """The smallest example that was found of a wrong answer."""

    board: Sequence[str] | None  # rows of `*` and `.`
    call: str  # for a whole program, its input
    subject: str  # what is compared: "value", "mine", "mask", "matrices" or "output"
    expected: Any  # a number, a matrix, or text
    got: Any  # the same, or a Mishap
    mask: Sequence[Sequence[int]] | None = None  # before the call
    slip: str | None = None  # its name in slips.txt
    moves: Sequence[str] = ()  # the calls that led to the position
    note: str = ""  # what else it takes to see this happen

    def mishap(self) -> Mishap | None:
        return self.got if isinstance(self.got, Mishap) else None


class Check(NamedTuple):
    """One mark."""

    method: str  # or the part of a task
    failure: Failure | None = None
    to_do: bool = False

    @property
    def ok(self) -> bool:
        return self.failure is None and not self.to_do


class Result(NamedTuple):
    name: str  # of the file that was marked
    checks: list[Check]
    unfit: Mishap | None = None  # why it could not be run or built at all
    remarks: Sequence[Mishap] = ()  # what is worth knowing, though it costs no mark
    code: str = ""  # of that file, so that a report can quote a line
    author: Author = Author("")

    def passed(self) -> int:
        return len([check for check in self.checks if check.ok])

    def needs_look(self) -> bool:
        """Then its mark is for the teacher to give, and is not a 0."""
        return self.unfit is not None

    def is_best_of_several(self) -> bool:
        return any(remark.kind == "several" for remark in self.remarks)

    def slips(self) -> list[str]:
        """Each only once, though it may show in several methods."""
        named = [check.failure.slip for check in self.checks if check.failure]
        return [slip for slip in dict.fromkeys(named) if slip]


def unfit(name: str, methods: Sequence[str], why: Mishap, code: str = "") -> Result:
    failure = Failure(board=None, call="", subject="", expected=None, got=why)
    return Result(name, [Check(method, failure) for method in methods], unfit=why, code=code)
