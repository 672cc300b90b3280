"""What passes between the examiner and a student's class: calls, and what came of them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from engine.marking.boards import Matrix, Rows, as_mines, cells_of
from engine.marking.workers.submission import Mishap
from engine.terms import Cell

METHODS = "reset", "number", "reveal", "mark", "state"
CALL_SECONDS = 5.0


class Case(NamedTuple):
    """One call, and the position that it is made in."""

    method: str
    args: tuple[int, ...]
    board: Rows = ()  # `*` for a mine and `.` for a safe cell; none for `reset`
    mask: Rows = ()  # `0`, `1` and `2`
    seed: int = 0  # for the `random` module
    again: bool = False  # whether `reset` meets a game in which a cell has been opened

    def size(self) -> tuple[int, int]:
        return (len(self.board), len(self.board[0])) if self.board else (self.args[0], self.args[1])

    def matrices(self) -> tuple[Matrix, Matrix]:
        return as_mines(self.board), [list(map(int, row)) for row in self.mask]

    def cells(self, cover: int) -> list[Cell]:
        return [(i, j) for i, j in cells_of(self.mask) if int(self.mask[i][j]) == cover]

    def call(self) -> str:
        call = f"{self.method}({', '.join(map(str, self.args))})"
        return f"{call}; mask[0][0] = 1; {call}" if self.again else call


class Outcome(NamedTuple):
    """Whatever is not a whole number, or not a matrix of them, is described in a string."""

    value: int | str | None = None  # returned by `number` or `state`
    mine: Matrix | str = ""  # after the call
    mask: Matrix | str = ""
    mishap: Mishap | None = None
    shared: Sequence[str] = ()  # after `reset`, two rows that are one list: "mine[0]", "mine[1]"
    wrapped: bool = False  # when WATCHED, whether an index was negative
    before: Sequence[Matrix | str] = ()  # when PLAYED, both matrices before the call


class Way(Enum):
    """How a game is brought to the position of a case."""

    PLACED = "placed"  # it is written into the two matrices
    WATCHED = "watched"  # likewise, into lists that notice a negative index
    PLAYED = "played"  # by the student's own moves, on whatever board their `reset` lays


class Order(NamedTuple):
    cases: Sequence[Case]
    way: Way
    failed: frozenset[str]  # the other methods that are known to be wrong, and not relied on
    without_reset: bool  # since calling it ends the process


def as_digits(mask: Matrix) -> Rows:
    return tuple("".join(map(str, row)) for row in mask)
