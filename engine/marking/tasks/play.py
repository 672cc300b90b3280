"""The task `play`: a board, and then moves as the classic C game reads them with `scanf`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.dice import Dice
from engine.full_game import Game
from engine.marking.boards import Matrix, Rows, as_mines, cells_of, each_changed, scattered, windows
from engine.marking.habits import IN_COUNTING, IN_FLOODING, Habit, Rules
from engine.marking.tasks.trial import Part, size_and_rows
from engine.terms import FLAG, HIDDEN, OPEN, PLAYING, State

Move = tuple[int, int, str]  # a cell, counted from 0, and its sign

REVEAL, MARKS = "0", {"#": FLAG, "@": HIDDEN}
PARTS = {"number": IN_COUNTING, "reveal": IN_FLOODING, "mark": IN_FLOODING, "state": {}}
MOST_SMALLER = 80  # scripts to try in place of one, each of which has to be played through
SPARSE = [(4, 4, 2), (6, 6, 3), (4, 9, 4), (9, 4, 4), (9, 9, 9), (30, 30, 150)]


class Script(NamedTuple):
    board: Rows
    moves: tuple[Move, ...]

    @property
    def boards(self) -> list[Rows]:
        return [self.board]

    def input(self) -> list[str]:
        return size_and_rows(self.board) + [f"{i + 1} {j + 1} {sign}" for i, j, sign in self.moves]

    def output(self) -> list[str]:
        game = Game.from_rows(self.board)
        for move in self.moves:
            _make(game, move)
        return self._lines(game.mask.to_lists(), game.number, game.state())

    def output_with(self, habits: Habit) -> list[str]:
        rules = Rules(as_mines(self.board), [[HIDDEN] * len(row) for row in self.board], habits)
        for i, j, sign in self.moves:
            if sign == REVEAL:
                rules.reveal(i, j)
            elif rules.mask[i][j] != OPEN:
                rules.mask[i][j] = MARKS[sign]
        return self._lines(rules.mask, rules.number, rules.state())

    def smaller(self) -> Iterator["Script"]:
        board, moves, half = self.board, self.moves, len(self.moves) // 2
        scripts = [Script(board, moves[:half]), Script(board, moves[half:])]
        for window in windows(board):
            kept = ((*window.nearest(i, j), sign) for i, j, sign in moves if window.shows(i, j))
            scripts.append(Script(window.cut(board), tuple(kept)))
        scripts += (Script(board, moves[:at] + moves[at + 1 :]) for at in range(len(moves)))
        scripts += (Script(fewer, moves) for fewer in each_changed(board, "*", "."))
        part = self.part()
        return (script for script in scripts[:MOST_SMALLER] if script.part() == part)

    def part(self) -> str | None:
        """The last of the parts that it depends on. None if it is not a fair trial."""
        if not self.moves or "." not in "".join(self.board):
            return None
        game = Game.from_rows(self.board)
        for move in self.moves:
            if not _is_fair(game, move):
                return None
            _make(game, move)
        if game.state() is not PLAYING:
            return "state"
        if any(sign in MARKS for _, _, sign in self.moves):
            return "mark"
        return "reveal" if "0" in game.view().cells else "number"

    def _lines(self, mask: Matrix, number: Callable[[int, int], int], state: int) -> list[str]:
        def sign(i: int, j: int) -> str:
            if mask[i][j] != OPEN:
                return "F" if mask[i][j] == FLAG else "."
            return "X" if self.board[i][j] == "*" else str(number(i, j))

        rows = ["".join(sign(i, j) for j in range(len(row))) for i, row in enumerate(self.board)]
        return [*rows, State(state).name.lower()]


def _make(game: Game, move: Move) -> None:
    i, j, sign = move
    if sign == REVEAL:
        game.reveal(i, j)
    else:
        game.mark(i, j, MARKS[sign])


def _is_fair(game: Game, move: Move) -> bool:
    """No flag comes off beside an open 0: right programs differ on when that cell would open."""
    i, j, sign = move
    if sign == "@" and any(game.view().number(*cell) == 0 for cell in game.neighbours(i, j)):
        return False
    return game.state() is PLAYING


def parts() -> list[Part]:
    scripts = [
        Script((".*.",), ((0, 0, "0"),)),
        Script((".", "*", "."), ((2, 0, "0"),)),
        Script(("***.", "*.*.", "***."), ((1, 1, "0"),)),
        Script(("..*.",), ((0, 0, "0"),)),
        Script(("..*.", "....", "*...", "...*"), ((0, 0, "0"),)),
        Script((".*",), ((0, 0, "#"), (0, 0, "0"))),
        Script((".*",), ((0, 0, "#"), (0, 0, "#"), (0, 1, "#"), (0, 1, "@"))),
        Script((".*.",), ((0, 0, "0"), (0, 0, "#"))),
        Script((".*.",), ((0, 0, "0"), (0, 0, "@"))),
        Script(("...",), ((0, 1, "#"), (0, 0, "0"))),
        Script((".",), ((0, 0, "0"),)),
        Script((".*",), ((0, 0, "0"),)),
        Script(("*..",), ((0, 0, "0"),)),
        Script((".*.",), ((0, 0, "0"), (0, 0, "0"), (0, 1, "#"), (0, 2, "0"))),
    ]
    for seed, size in enumerate(SPARSE):
        scripts += _random_scripts(scattered(*size, seed), Dice(seed))
    sorted_out = [(script.part(), script) for script in scripts]
    return [
        Part(name, [script for part, script in sorted_out if part == name], slips)
        for name, slips in PARTS.items()
    ]


def _random_scripts(board: Rows, dice: Dice) -> list[Script]:
    """One meant for each part."""
    game = Game.from_rows(board)
    safe = [(i, j) for i, j in cells_of(board) if board[i][j] == "."]
    safe.sort(key=lambda cell: dice.below(1000))
    numbers = tuple((*cell, REVEAL) for cell in safe if game.number(*cell))
    floods = tuple((*cell, REVEAL) for cell in safe if not game.number(*cell))[:1]
    flags = tuple((*cell, "#") for cell in safe[-len(board) :])
    # Flags and the ending are tried without a flood, so that a slip in it costs only its own mark.
    full = tuple(
        "".join(row[j] if game.number(i, j) else "*" for j in range(len(row)))
        for i, row in enumerate(board)
    )
    lists = numbers[1:], floods, flags + numbers[1:]
    return [*(Script(board, moves) for moves in lists), Script(full, numbers)]
