"""Moves as a save spells them, such as `move r 3 4`."""

from engine.full_game import Game
from engine.grid import Grid
from engine.moves import Action, Move

JOINED, BLIND = "+", "&"


class MoveLines:
    """One game's moves as text. The autosave asks after every command, so none is spelled twice."""

    def __init__(self, grid: Grid) -> None:
        self._played, self._undone = _Stack("move", grid), _Stack("undone", grid)

    def text(self, game: Game) -> str:
        played = self._played.lines([step.move for step in game.steps])
        return "\n".join(played + self._undone.lines(game.undone)[::-1])


class _Stack:
    """The lines for a list of moves that grows and shrinks at its end."""

    def __init__(self, key: str, grid: Grid) -> None:
        self.key, self.grid = key, grid
        self._moves: list[Move] = []
        self._lines: list[str] = []

    def lines(self, moves: list[Move]) -> list[str]:
        del self._moves[len(moves) :]
        if moves[: len(self._moves)] != self._moves:
            self._moves.clear()
        known = len(self._moves)
        self._lines[known:] = [f"{self.key} {_spell(move, self.grid)}" for move in moves[known:]]
        self._moves += moves[known:]  # last, so that Ctrl-C cannot leave a move without its line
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
