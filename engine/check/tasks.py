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
from .calls import Call, Rows, has_safe_cell, mine_cells, safe_cells
from .cases import reveal_due_after

Trial: TypeAlias = "NumbersTrial | PlayTrial"
# It makes a game on a board: our own `Game`, or else one that has a slip.
GameMaker = Callable[[Rows], Any]


class TaskPart(NamedTuple):
    """What one mark is given for."""

    name: str
    trials: Sequence[Trial]  # smallest first
    # The method whose slips can show in it, or "". Slips in a piece, such as `inside`, always can.
    method: str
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
        """Fewer fields, and then smaller ones. A trial of several fields keeps at least two."""
        boards = self.boards
        if len(boards) > 2:
            middle = len(boards) // 2
            yield NumbersTrial(boards[: middle + 1])  # up to the middle one
            yield NumbersTrial(boards[middle:])  # from the middle one on
            yield NumbersTrial(boards[1:])
            yield NumbersTrial(boards[:-1])
        for at, board in enumerate(boards):
            cropped = [crop.cut(board) for crop in crops(board)]
            for simpler in chain(cropped, with_fewer_mines(board)):
                yield NumbersTrial((*boards[:at], simpler, *boards[at + 1 :]))


def _with_numbers(board: Rows, make_game: GameMaker) -> list[str]:
    if not has_safe_cell(board):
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
FLAG_ON = "#"  # the only other sign, which is "@", takes a flag off
MOST_SMALLER = 80  # trials to try in place of one, each of which has to be played through
SPARSE = [Size(4, 4, 2), Size(6, 6, 3), Size(4, 9, 4), Size(9, 4, 4), Size(9, 9, 9)]
LARGEST = Size(30, 30, 150)


class TypedMove(NamedTuple):
    cell: Cell  # counted from 0
    sign: str

    def call_in(self, game: Any) -> Call | None:
        """The same move as the assignment makes it. None for a # or an @ that changes nothing."""
        i, j = self.cell
        if self.sign == OPENS:
            return Call("reveal", self.cell)
        acts_on = HIDDEN if self.sign == FLAG_ON else FLAG
        if game.mask[i][j] == acts_on:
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
        """The name of the part that it belongs to, or None if it is not a fair trial.

        The parts are number, reveal, mark and state. A trial that needs several of these belongs
        to the last of them: one with a flood and a flag belongs to "mark".
        """
        if not self.moves or not has_safe_cell(self.board):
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
    """A trial from its short form, such as the board ".*/.." and the moves "1 2 #, 1 1 0".

    A slash parts the rows. Each move is ROW COL SIGN, as a student's program reads it.
    """
    typed = []
    for move in moves.split(","):
        row, col, sign = move.split()
        typed.append(TypedMove((int(row) - 1, int(col) - 1), sign))
    return PlayTrial(tuple(board.split("/")), tuple(typed))


@cache
def play_parts() -> list[TaskPart]:
    trials = [
        # One number opens.
        play_trial(".*.", "1 1 0"),
        play_trial("./*/.", "3 1 0"),  # rows and columns must not be swapped
        play_trial("***./*.*./***.", "2 2 0"),  # all eight neighbours count
        # A 0 opens its neighbours.
        play_trial("..*.", "1 1 0"),
        play_trial("..*./..../*.../...*", "1 1 0"),  # the diagonal one too
        # Flags go on and come off.
        play_trial(".*", "1 1 #, 1 1 0"),  # a flag cannot be opened
        play_trial(".*", "1 1 #, 1 1 #, 1 2 #, 1 2 @"),  # only @ takes it off
        play_trial(".*.", "1 1 0, 1 1 #"),  # an open cell gets no flag
        play_trial(".*.", "1 1 0, 1 1 @"),  # nor is it hidden again
        play_trial(".*.", "1 1 #, 1 1 0, 1 1 @, 1 1 0"),  # a cell opens once its flag is off
        play_trial("...", "1 2 #, 1 1 0"),  # a flag stops a flood
        # The game ends.
        play_trial(".", "1 1 0"),  # won, with no mines at all
        play_trial(".*", "1 1 0"),  # won, without a flag on the mine
        play_trial("*..", "1 1 0"),  # lost
        play_trial(".*.", "1 1 0, 1 1 0, 1 2 #, 1 3 0"),  # a cell that is opened twice counts once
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
    """Four trials, which are meant for the parts number, reveal, mark and state."""
    game = Game.from_rows(board)
    safe = safe_cells(board)
    safe.sort(key=lambda cell: dice.below(1000))  # this shuffles them
    zeros = [cell for cell in safe if game.number(*cell) == 0]
    open_every_number = tuple(TypedMove(cell, OPENS) for cell in safe if cell not in zeros)
    open_most_numbers = open_every_number[1:]  # one is left, so that the game is not won
    open_a_zero = tuple(TypedMove(cell, OPENS) for cell in zeros[:1])
    flag_count = len(board)  # as many as there are rows
    put_flags = tuple(TypedMove(cell, FLAG_ON) for cell in safe[-flag_count:])
    # Flags and the ending are tried without a flood, so that a slip in it costs only its own mark.
    # For the ending, a mine is laid on every 0. Opening the numbers then wins the game.
    without_zeros = board_with(len(board), len(board[0]), [*mine_cells(board), *zeros])
    return [
        PlayTrial(board, open_most_numbers),
        PlayTrial(board, open_a_zero),
        PlayTrial(board, put_flags + open_most_numbers),
        PlayTrial(without_zeros, open_every_number),
    ]


TASKS = {"numbers": numbers_parts, "play": play_parts}
