"""What a student's class is asked, and what comes back. The marker and the worker both use this.

A case is a board and some calls, such as mark(0, 1), reveal(0, 0), state(). The worker is also told
what our own game answers to each call. It stops at the first answer that departs from ours.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Optional

from ..terms import HIDDEN, Cell, Size
from ..workers.mishaps import Mishap

METHODS = "reset", "number", "reveal", "mark", "state"
QUESTIONS = "number", "state"  # the methods that return a value, and change nothing
CALL_SECONDS = 5.0
FATAL_KINDS = "timeout", "memory", "crash"  # the mishaps that end the worker's process

Rows = tuple[str, ...]  # a board, with `*` for a mine and `.` for a safe cell
Lists = list[list[int]]  # a matrix


def as_mines(board: Iterable[str]) -> Lists:
    return [[1 if sign == "*" else 0 for sign in row] for row in board]


def as_board(mine: Lists) -> Rows:
    return tuple("".join("*" if value else "." for value in row) for row in mine)


def cells_of(board: Rows) -> list[Cell]:
    return [(i, j) for i in range(len(board)) for j in range(len(board[0]))]


def mine_cells(board: Rows) -> list[Cell]:
    return [(i, j) for i, j in cells_of(board) if board[i][j] == "*"]


def safe_cells(board: Rows) -> list[Cell]:
    return [(i, j) for i, j in cells_of(board) if board[i][j] == "."]


def has_safe_cell(board: Rows) -> bool:
    """No game can be played on a board of nothing but mines."""
    return "." in "".join(board)


def all_hidden(board: Rows) -> Lists:
    """The mask with which a game on this board begins."""
    return [[HIDDEN] * len(row) for row in board]


# ---- What the worker is asked


class Call(NamedTuple):
    method: str
    args: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.method}({', '.join(map(str, self.args))})"


class Case(NamedTuple):
    """Usually only its last call is judged, and the others lead to the position."""

    board: Rows
    calls: tuple[Call, ...]
    judges_every_call: bool = False  # as in a whole game
    earlier: Optional["Case"] = None  # a game that the same object plays first

    def size(self) -> Size:
        return Size(len(self.board), len(self.board[0]), "".join(self.board).count("*"))

    def first_judged(self) -> int:
        return 0 if self.judges_every_call else len(self.calls) - 1


class Expected(NamedTuple):
    """What our own game does on one call."""

    value: int | None  # for a question
    mask: Lists  # afterwards


class Reset(NamedTuple):
    """A call of `reset`. It is judged by the marker, since any mines will do."""

    size: Size
    seed: int = 0  # for the `random` module
    earlier: Size | None = None  # of a game that the same object has begun
    then_reveal: bool = False  # whether to look at the matrices only after a first reveal


class Way(Enum):
    """How a game is brought to the position of a case."""

    PLAYED = auto()  # by the student's own `reset` and moves, or else not at all
    PLACED = auto()  # it is written into `mine` and `mask`, after their own `reset`
    # Like PLACED, but `reset` is asked for no mines. Whatever the class works out in `reset`, such
    # as a table of numbers, then does not fit the board. This finds the classes that store things.
    OVER_EMPTY = auto()


class Errand(NamedTuple):
    """An order to the worker. It answers each of the resets, and each of the cases."""

    resets: Sequence[Reset] = ()
    cases: Sequence[Case] = ()
    expected: Sequence[Sequence[Expected]] = ()  # for each case, and each of its calls
    way: Way = Way.PLAYED
    failed: frozenset[str] = frozenset()  # the methods that are known to be wrong
    may_reset: bool = True  # not if `reset` ends the process
    lays_late: bool = False  # whether the mines are laid only at the first reveal
    is_traced: bool = False  # whether to report each call before it is made


# ---- What the worker answers

# The kinds of report that the worker sends, and what comes with each.
RUNNING = "running"  # the number of a statement at the top level, or of a traced call
LOADED = "loaded"  # the remarks on the file
AGREES = "agrees"  # nothing
UNREACHED = "unreached"  # nothing. The student's own `reset` does not lay that board.
SEEN = "seen"  # a Sighting: of any reset, or of a call that departs from ours
DONE = "done"  # the remarks on the calls so far


class Sighting(NamedTuple):
    """What the student's game did on one call.

    A value that is no whole number, or a matrix that holds other things, is described in a string.
    """

    at: int = 0  # the index of the call in its case
    value: int | str | None = None
    mine: Lists | str = ""  # afterwards
    mask: Lists | str = ""
    mishap: Mishap | None = None
    error: str = ""  # the class of the exception, if there was one
    printed: str = ""  # by a question
    shared: Sequence[str] = ()  # after `reset`, two rows that are one list: "mine[0]", "mine[1]"
    was_placed: bool = False

    @classmethod
    def from_json(cls, values: list[Any]) -> "Sighting":
        """JSON has turned each record into a list of its values."""
        seen = cls._make(values)
        if seen.mishap is None:
            return seen
        return seen._replace(mishap=Mishap._make(seen.mishap))

    def is_to_do(self) -> bool:
        return self.mishap is not None and self.mishap.kind == "to do"

    def ended_the_process(self) -> bool:
        return self.mishap is not None and self.mishap.kind in FATAL_KINDS

    def is_hopeless(self) -> bool:
        """Whether further calls of that method would only waste time."""
        is_endless = self.mishap is not None and self.mishap.kind == "endless"
        return is_endless or self.is_to_do() or self.ended_the_process()


# What came of the cases that were reached. None means that every call agreed with ours.
Evidence = dict[Case, Sighting | None]


def departures(evidence: Evidence) -> dict[Case, Sighting]:
    return {case: seen for case, seen in evidence.items() if seen}
