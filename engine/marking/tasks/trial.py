"""What a task is made of."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol

from engine.marking.boards import Rows
from engine.marking.habits import Habit
from engine.marking.results import Slip


class Trial(Hashable, Protocol):
    """One run of a program."""

    @property
    def boards(self) -> Sequence[Rows]: ...

    def input(self) -> list[str]: ...

    def output(self) -> list[str]:
        """The right lines, from our engine."""

    def output_with(self, habits: Habit) -> list[str]:
        """The lines of a program that has these bad habits."""

    def smaller(self) -> Iterator["Trial"]:
        """Trials like this one, with something left out."""


class Part(NamedTuple):
    """What one mark is given for."""

    name: str
    trials: Sequence[Trial]  # smallest first
    slips: dict[Slip, list[Habit]]  # those that can show in it


def size_and_rows(board: Rows) -> list[str]:
    return [f"{len(board)} {len(board[0])}", *board]
