"""Moves as a save spells them, such as `move r 3 4`."""

from collections.abc import Callable
from typing import Generic, TypeVar

from engine.full_game import Game
from engine.grid import Grid
from engine.moves import Action, Move, Step

JOINED, BLIND = "+", "&"

Item = TypeVar("Item")


class MoveLines:
    """One game's moves as text. The autosave asks after every command, so none is spelled twice."""

    def __init__(self, grid: Grid) -> None:
        self._played = _Stack[Step](lambda step: f"move {_spell(step.move, grid)}")
        self._undone = _Stack[Move](lambda move: f"undone {_spell(move, grid)}")

    def text(self, game: Game) -> str:
        played, undone = self._played.lines(game.steps), self._undone.lines(game.undone)
        return "\n".join(played + undone[::-1] if undone else played)


class _Stack(Generic[Item]):
    """A line for each item of a list that grows and shrinks at its end."""

    def __init__(self, line_for: Callable[[Item], str]) -> None:
        self._line_for = line_for
        self._items: list[Item] = []
        self._lines: list[str] = []

    def lines(self, items: list[Item]) -> list[str]:
        del self._items[len(items) :]
        known = len(self._items)
        self._lines[known:] = map(self._line_for, items[known:])
        self._items += items[known:]  # second, so that Ctrl-C cannot leave one without its line
        if self._items != items:  # it has shrunk and grown again since last time
            self._items.clear()
            return self.lines(items)
        return self._lines


def _spell(move: Move, grid: Grid) -> str:
    link = BLIND if move.blind else JOINED if move.joined else ""
    return " ".join([link + move.action.value, *map(grid.name, move.cells)])


def read_move(text: str, grid: Grid) -> Move:
    word, *numbers = text.split() or [""]
    link = word[0] if word.startswith((JOINED, BLIND)) else ""
    action = Action(word.removeprefix(link))
    return Move(action, read_cells(numbers, grid), joined=bool(link), blind=link == BLIND)


def read_cells(numbers: list[str], grid: Grid) -> list[int]:
    if not numbers or len(numbers) % 2:
        raise ValueError("a cell lacks its row or column")
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [grid.index(int(row) - 1, int(col) - 1) for row, col in pairs]
