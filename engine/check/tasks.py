"""The tasks for programs in any language. The text file of each is what students are given.

A task has a few parts, with a mark for each, and a part has trials. A trial is one run of the
program. It knows its input, its right output, and the smaller trials that are like it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from ..placement import Dice
from ..play.game import Game
from ..terms import FLAG, HIDDEN, OPEN, PLAYING, Cell, Size, State
from .boards import board_with, crops, scattered, with_fewer_mines
from .calls import Call, Rows, mine_cells, safe_cells
from .cases import reveal_due_after

Trial: TypeAlias = "NumbersTrial | PlayTrial"
# It makes a game on a board: our own `Game`, or else one that has a slip.
GameMaker = Callable[[Rows], Any]


class TaskPart(NamedTuple):
    """What one mark is given for."""

    name: str
    trials: Sequence[Trial]  # smallest first
    method: str  # the one whose slips can show in it, if any
    pays_for_form: bool = False  # whether stray empty lines and capitals cost this part's mark


def _size_and_rows(board: Rows) -> list[str]:
    return [f"{len(board)} {len(board[0])}", *board]


# ---- The task `numbers`: the exercise of the online judges (UVa 10189)

TINY_FIELDS = [(".",), ("*",), ("*.",), (".", "*"), ("...", ".*.", "..."), ("***", "*.*", "***")]
SMALL_FIELDS = [Size(4, 4, 5), Size(3, 7, 7), Size(7, 3, 7), Size(9, 9, 30)]
LARGE_FIELDS = [Size(2, 100, 50), Size(100, 2, 50), Size(100, 100, 2000)]


class NumbersTrial(NamedTuple):
    boards: tuple[Rows, ...]

    def input(self) -> list[str]:
        return [line for board in self.boards for line in _size_and_rows(board)] + ["0 0"]

    def output(self, make_game: GameMaker = Game.from_rows) -> list[str]:
        lines: list[str] = []
        for number, board in enumerate(self.boards, 1):
            if lines:
                lines.append("")
            lines.append(f"Field #{number}:")
            lines += _with_numbers(board, make_game)
        return lines

    def smaller(self) -> Iterator["NumbersTrial"]:
        """Several fields stay at least two."""
        boards = self.boards
        if len(boards) > 2:
            half = len(boards) // 2
            for fewer in boards[: half + 1], boards[half:], boards[1:], boards[:-1]:
                yield NumbersTrial(fewer)
        for at, board in enumerate(boards):
            cropped = [crop.cut(board) for crop in crops(board)]
            for less in chain(cropped, with_fewer_mines(board)):
                yield NumbersTrial((*boards[:at], less, *boards[at + 1 :]))


def _with_numbers(board: Rows, make_game: GameMaker) -> list[str]:
    if "." not in "".join(board):  # no game has only mines
        return list(board)
    game = make_game(board)
    rows = []
    for i, row in enumerate(board):
        signs = [sign if sign == "*" else str(game.number(i, j)) for j, sign in enumerate(row)]
        rows.append("".join(signs))
    return rows


@cache
def numbers_parts() -> list[TaskPart]:
    single = TINY_FIELDS + [scattered(size, seed) for seed, size in enumerate(SMALL_FIELDS)]
    large = [scattered(size, seed=1) for size in LARGE_FIELDS]
    several = [
        NumbersTrial(((".",), (".",))),
        # A small field after a larger one full of mines shows what was not cleared between them.
        NumbersTrial((("**", "**"), (".",))),
        NumbersTrial((("*.",), ("..",))),
        NumbersTrial((*single, *reversed(single))),
    ]
    return [
        TaskPart("one field", [NumbersTrial((board,)) for board in single], "number"),
        TaskPart("several fields", several, "number", pays_for_form=True),
        TaskPart("large fields", [NumbersTrial((board,)) for board in large], "number"),
    ]


# ---- The task `play`: a board, and then moves as the classic C game reads them with `scanf`

OPENS = "0"
FLAG_ON = "#"
FLAG_OFF = "@"
MOST_SMALLER = 80  # trials to try in place of one, each of which has to be played through
SPARSE = [Size(4, 4, 2), Size(6, 6, 3), Size(4, 9, 4), Size(9, 4, 4), Size(9, 9, 9)]
LARGEST = Size(30, 30, 150)


class TypedMove(NamedTuple):
    cell: Cell  # counted from 0
    sign: str

    def call_in(self, game: Any) -> Call | None:
        """The same move as the assignment makes it. None if it changes nothing."""
        i, j = self.cell
        if self.sign == OPENS:
            return Call("reveal", self.cell)
        if game.mask[i][j] == (HIDDEN if self.sign == FLAG_ON else FLAG):
            return Call("mark", self.cell)
        return None


class PlayTrial(NamedTuple):
    board: Rows
    moves: tuple[TypedMove, ...]

    @property
    def boards(self) -> list[Rows]:
        return [self.board]

    def input(self) -> list[str]:
        lines = _size_and_rows(self.board)
        for move in self.moves:
            i, j = move.cell
            lines.append(f"{i + 1} {j + 1} {move.sign}")
        return lines

    def output(self, make_game: GameMaker = Game.from_rows) -> list[str]:
        game = make_game(self.board)
        for move in self.moves:
            call = move.call_in(game)
            if call:
                getattr(game, call.method)(*call.args)
        lines = []
        for i, row in enumerate(self.board):
            lines.append("".join(_sign(game, i, j) for j in range(len(row))))
        return [*lines, State(game.state()).name.lower()]

    def smaller(self) -> Iterator["PlayTrial"]:
        """Only those that belong to the same part."""
        part = self.part()
        return (trial for trial in islice(self._cut_down(), MOST_SMALLER) if trial.part() == part)

    def _cut_down(self) -> Iterator["PlayTrial"]:
        moves = self.moves
        half = len(moves) // 2
        yield PlayTrial(self.board, moves[:half])
        yield PlayTrial(self.board, moves[half:])
        for crop in crops(self.board):
            kept = [move for move in moves if crop.shows(*move.cell)]
            shifted = tuple(TypedMove(crop.nearest(*move.cell), move.sign) for move in kept)
            yield PlayTrial(crop.cut(self.board), shifted)
        for at in range(len(moves)):
            yield PlayTrial(self.board, moves[:at] + moves[at + 1 :])
        for board in with_fewer_mines(self.board):
            yield PlayTrial(board, moves)

    def part(self) -> str | None:
        """The last of the parts that it depends on. None if it is not a fair trial."""
        if not self.moves or "." not in "".join(self.board):
            return None
        game = Game.from_rows(self.board)
        for move in self.moves:
            if game.state() is not PLAYING:
                return None
            call = move.call_in(game)
            if call:
                getattr(game, call.method)(*call.args)
                if reveal_due_after(game, call):
                    return None
        if game.state() is not PLAYING:
            return "state"
        if any(move.sign != OPENS for move in self.moves):
            return "mark"
        has_flooded = "0" in game.view().cells  # an open 0 is on show
        return "reveal" if has_flooded else "number"


def _sign(game: Any, i: int, j: int) -> str:
    if game.mask[i][j] == FLAG:
        return "F"
    if game.mask[i][j] != OPEN:
        return "."
    return "X" if game.mine[i][j] else str(game.number(i, j))


def play_trial(board: str, moves: str) -> PlayTrial:
    """Such as the board ".*/..", and the moves "1 2 #, 1 1 0" as a student's program reads them."""
    typed = []
    for move in moves.split(","):
        row, col, sign = move.split()
        typed.append(TypedMove((int(row) - 1, int(col) - 1), sign))
    return PlayTrial(tuple(board.split("/")), tuple(typed))


@cache
def play_parts() -> list[TaskPart]:
    trials = [
        play_trial(".*.", "1 1 0"),
        play_trial("./*/.", "3 1 0"),
        play_trial("***./*.*./***.", "2 2 0"),
        play_trial("..*.", "1 1 0"),
        play_trial("..*./..../*.../...*", "1 1 0"),
        play_trial(".*", "1 1 #, 1 1 0"),
        play_trial(".*", "1 1 #, 1 1 #, 1 2 #, 1 2 @"),
        play_trial(".*.", "1 1 0, 1 1 #"),
        play_trial(".*.", "1 1 0, 1 1 @"),
        play_trial(".*.", "1 1 #, 1 1 0, 1 1 @, 1 1 0"),
        play_trial("...", "1 2 #, 1 1 0"),
        play_trial(".", "1 1 0"),
        play_trial(".*", "1 1 0"),
        play_trial("*..", "1 1 0"),
        play_trial(".*.", "1 1 0, 1 1 0, 1 2 #, 1 3 0"),
    ]
    for seed, size in enumerate([*SPARSE, LARGEST]):
        trials += _random_trials(scattered(size, seed), Dice(seed))
    by_part: dict[str | None, list[Trial]] = {}
    for trial in trials:
        by_part.setdefault(trial.part(), []).append(trial)
    return [
        TaskPart("number", by_part["number"], method="number"),
        TaskPart("reveal", by_part["reveal"], method="reveal"),
        # Flags go on and off by separate moves here. The slips that show are in opening a flag.
        TaskPart("mark", by_part["mark"], method="reveal"),
        TaskPart("state", by_part["state"], method="", pays_for_form=True),
    ]


def _random_trials(board: Rows, dice: Dice) -> list[PlayTrial]:
    """One meant for each part."""
    game = Game.from_rows(board)
    safe = safe_cells(board)
    safe.sort(key=lambda cell: dice.below(1000))  # this shuffles them
    zeros = [cell for cell in safe if game.number(*cell) == 0]
    numbers = tuple(TypedMove(cell, OPENS) for cell in safe if cell not in zeros)
    flood = tuple(TypedMove(cell, OPENS) for cell in zeros[:1])
    flags = tuple(TypedMove(cell, FLAG_ON) for cell in safe[-len(board) :])
    # Flags and the ending are tried without a flood, so that a slip in it costs only its own mark.
    without_zeros = board_with(len(board), len(board[0]), [*mine_cells(board), *zeros])
    all_but_one = numbers[1:]  # so that the game is not won
    return [
        PlayTrial(board, all_but_one),
        PlayTrial(board, flood),
        PlayTrial(board, flags + all_but_one),
        PlayTrial(without_zeros, numbers),
    ]


TASKS = {"numbers": numbers_parts, "play": play_parts}
