"""The task `numbers`: the exercise of the online judges (UVa 10189)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.full_game import Game
from engine.marking.boards import Rows, as_mines, each_changed, scattered, windows
from engine.marking.habits import IN_COUNTING, Habit, Rules
from engine.marking.tasks.trial import Part, size_and_rows

Counter = Callable[[int, int], int]

SINGLE = [(".",), ("*",), ("*.",), (".", "*"), ("...", ".*.", "..."), ("***", "*.*", "***")]
SIZES = [(4, 4, 5), (3, 7, 7), (7, 3, 7), (9, 9, 30)]


class Fields(NamedTuple):
    boards: tuple[Rows, ...]

    def input(self) -> list[str]:
        return [line for board in self.boards for line in size_and_rows(board)] + ["0 0"]

    def output(self) -> list[str]:
        return self._lines(_our_counter)

    def output_with(self, habits: Habit) -> list[str]:
        return self._lines(lambda board: Rules(as_mines(board), [], habits).number)

    def smaller(self) -> Iterator["Fields"]:
        """Several fields stay at least two."""
        boards, half = self.boards, len(self.boards) // 2
        if len(boards) > 2:
            parts = boards[: half + 1], boards[half:], boards[1:], boards[:-1]
            yield from map(Fields, parts)
        for at, board in enumerate(boards):
            crops = (window.cut(board) for window in windows(board))
            for less in *crops, *each_changed(board, "*", "."):
                yield Fields((*boards[:at], less, *boards[at + 1 :]))

    def _lines(self, counter_for: Callable[[Rows], Counter]) -> list[str]:
        lines = []
        for place, board in enumerate(self.boards, 1):
            number = counter_for(board)
            lines += ["", f"Field #{place}:"]
            for i, row in enumerate(board):
                signs = (sign if sign == "*" else str(number(i, j)) for j, sign in enumerate(row))
                lines.append("".join(signs))
        return lines[1:]


def _our_counter(board: Rows) -> Counter:
    """A game needs a safe cell, and a field does not: an empty row below changes no number."""
    return Game.from_rows([*board, "." * len(board[0])]).number


def parts() -> list[Part]:
    single = SINGLE + [scattered(*size, seed) for seed, size in enumerate(SIZES)]
    large = [scattered(rows, cols, rows * cols // 4, 1) for rows, cols in [(2, 100), (100, 2)]]
    large.append(scattered(100, 100, 2000, 1))
    # A small field after a larger one full of mines shows what was not cleared between them.
    several = [
        ((".",), (".",)),
        (("**", "**"), (".",)),
        (("*.",), ("..",)),
        (*single, *single[::-1]),
    ]
    return [
        Part("one field", [Fields((board,)) for board in single], IN_COUNTING),
        Part("several fields", [Fields(boards) for boards in several], IN_COUNTING),
        Part("large fields", [Fields((board,)) for board in large], IN_COUNTING),
    ]
