"""The tasks for programs in any language. The text file of each is what students are given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..placement import Dice
from ..play.game import Game
from ..terms import FLAG, HIDDEN, OPEN, PLAYING, State
from .boards import Rows, as_mines, cells_of, crops, edits, scattered
from .slips import Queue, Right, Rules

# ---- What a task is made of


# A trial is one run of a program. It knows its `input`, its `output` under the right rules or
# under those of a slip, and the `smaller` trials that are like it with something left out.
Trial: TypeAlias = "NumbersTrial | PlayTrial"
EXACT_PARTS = "several fields", "state"  # the one of each task in which empty lines count


class TaskPart(NamedTuple):
    """What one mark is given for."""

    name: str
    trials: Sequence[Trial]  # smallest first
    method: str  # the one whose slips can show in it, if any


def size_and_rows(board: Rows) -> list[str]:
    return [f"{len(board)} {len(board[0])}", *board]


# ---- The task `numbers`: the exercise of the online judges (UVa 10189)

NUMBERS_PARTS = "one field", "several fields", "large fields"

SINGLE = [(".",), ("*",), ("*.",), (".", "*"), ("...", ".*.", "..."), ("***", "*.*", "***")]
SIZES = [(4, 4, 5), (3, 7, 7), (7, 3, 7), (9, 9, 30)]


class NumbersTrial(NamedTuple):
    boards: tuple[Rows, ...]

    def input(self) -> list[str]:
        return [line for board in self.boards for line in size_and_rows(board)] + ["0 0"]

    def output(self, rules: Rules = Right) -> list[str]:
        lines = []
        for place, board in enumerate(self.boards, 1):
            number = rules(as_mines(board), []).number
            lines += ["", f"Field #{place}:"]
            for i, row in enumerate(board):
                signs = (sign if sign == "*" else str(number(i, j)) for j, sign in enumerate(row))
                lines.append("".join(signs))
        return lines[1:]

    def smaller(self) -> Iterator["NumbersTrial"]:
        """Several fields stay at least two."""
        boards, half = self.boards, len(self.boards) // 2
        if len(boards) > 2:
            parts = boards[: half + 1], boards[half:], boards[1:], boards[:-1]
            yield from map(NumbersTrial, parts)
        for at, board in enumerate(boards):
            cropped = (crop.cut(board) for crop in crops(board))
            for less in *cropped, *edits(board, "*", "."):
                yield NumbersTrial((*boards[:at], less, *boards[at + 1 :]))


def numbers_parts() -> list[TaskPart]:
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
    sets: list[Sequence[tuple[Rows, ...]]]
    sets = [[(board,) for board in single], several, [(board,) for board in large]]
    return [
        TaskPart(name, [NumbersTrial(boards) for boards in trials], "number")
        for name, trials in zip(NUMBERS_PARTS, sets, strict=True)
    ]


# ---- The task `play`: a board, and then moves as the classic C game reads them with `scanf`

TrialMove = tuple[int, int, str]  # a cell, counted from 0, and its sign

OPENS, MARKS = "0", {"#": FLAG, "@": HIDDEN}
PLAY_PARTS = {"number": "number", "reveal": "reveal", "mark": "reveal", "state": ""}
MOST_SMALLER = 80  # scripts to try in place of one, each of which has to be played through
SPARSE = [(4, 4, 2), (6, 6, 3), (4, 9, 4), (9, 4, 4), (9, 9, 9), (30, 30, 150)]


class PlayTrial(NamedTuple):
    board: Rows
    moves: tuple[TrialMove, ...]

    @property
    def boards(self) -> list[Rows]:
        return [self.board]

    def input(self) -> list[str]:
        return size_and_rows(self.board) + [f"{i + 1} {j + 1} {sign}" for i, j, sign in self.moves]

    def output(self, rules: Rules = Queue) -> list[str]:
        game = rules(as_mines(self.board), [[HIDDEN] * len(row) for row in self.board])
        for i, j, sign in self.moves:
            if sign == OPENS:
                game.reveal(i, j)
            elif game.mask[i][j] != OPEN:
                game.mask[i][j] = MARKS[sign]

        def shown(i: int, j: int) -> str:
            if game.mask[i][j] != OPEN:
                return "F" if game.mask[i][j] == FLAG else "."
            return "X" if self.board[i][j] == "*" else str(game.number(i, j))

        rows = ["".join(shown(i, j) for j in range(len(row))) for i, row in enumerate(self.board)]
        return [*rows, State(game.state()).name.lower()]

    def smaller(self) -> Iterator["PlayTrial"]:
        board, moves, half = self.board, self.moves, len(self.moves) // 2
        scripts = [PlayTrial(board, moves[:half]), PlayTrial(board, moves[half:])]
        for crop in crops(board):
            kept = ((*crop.nearest(i, j), sign) for i, j, sign in moves if crop.shows(i, j))
            scripts.append(PlayTrial(crop.cut(board), tuple(kept)))
        scripts += (PlayTrial(board, moves[:at] + moves[at + 1 :]) for at in range(len(moves)))
        scripts += (PlayTrial(fewer, moves) for fewer in edits(board, "*", "."))
        part = self.part()
        return (script for script in scripts[:MOST_SMALLER] if script.part() == part)

    def part(self) -> str | None:
        """The last of the parts that it depends on. None if it is not a fair trial."""
        if not self.moves or "." not in "".join(self.board):
            return None
        game = Game.from_rows(self.board)
        for i, j, sign in self.moves:
            if not _is_fair(game, i, j, sign):
                return None
            if sign == OPENS:
                game.reveal(i, j)
            else:
                game.mark(i, j, MARKS[sign])
        if game.state() is not PLAYING:
            return "state"
        if any(sign in MARKS for _, _, sign in self.moves):
            return "mark"
        return "reveal" if "0" in game.view().cells else "number"


def _is_fair(game: Game, i: int, j: int, sign: str) -> bool:
    """No flag comes off beside an open 0: right programs differ on when that cell would open."""
    if sign == "@" and any(game.view().number(*cell) == 0 for cell in game.neighbours(i, j)):
        return False
    return game.state() is PLAYING


def play_parts() -> list[TaskPart]:
    scripts = [
        PlayTrial((".*.",), ((0, 0, "0"),)),
        PlayTrial((".", "*", "."), ((2, 0, "0"),)),
        PlayTrial(("***.", "*.*.", "***."), ((1, 1, "0"),)),
        PlayTrial(("..*.",), ((0, 0, "0"),)),
        PlayTrial(("..*.", "....", "*...", "...*"), ((0, 0, "0"),)),
        PlayTrial((".*",), ((0, 0, "#"), (0, 0, "0"))),
        PlayTrial((".*",), ((0, 0, "#"), (0, 0, "#"), (0, 1, "#"), (0, 1, "@"))),
        PlayTrial((".*.",), ((0, 0, "0"), (0, 0, "#"))),
        PlayTrial((".*.",), ((0, 0, "0"), (0, 0, "@"))),
        PlayTrial(("...",), ((0, 1, "#"), (0, 0, "0"))),
        PlayTrial((".",), ((0, 0, "0"),)),
        PlayTrial((".*",), ((0, 0, "0"),)),
        PlayTrial(("*..",), ((0, 0, "0"),)),
        PlayTrial((".*.",), ((0, 0, "0"), (0, 0, "0"), (0, 1, "#"), (0, 2, "0"))),
    ]
    for seed, size in enumerate(SPARSE):
        scripts += _random_scripts(scattered(*size, seed), Dice(seed))
    sorted_out = [(script.part(), script) for script in scripts]
    return [
        TaskPart(name, [script for part, script in sorted_out if part == name], method)
        for name, method in PLAY_PARTS.items()
    ]


def _random_scripts(board: Rows, dice: Dice) -> list[PlayTrial]:
    """One meant for each part."""
    game = Game.from_rows(board)
    safe = [(i, j) for i, j in cells_of(board) if board[i][j] == "."]
    safe.sort(key=lambda cell: dice.below(1000))
    numbers = tuple((*cell, OPENS) for cell in safe if game.number(*cell))
    floods = tuple((*cell, OPENS) for cell in safe if not game.number(*cell))[:1]
    flags = tuple((*cell, "#") for cell in safe[-len(board) :])
    # Flags and the ending are tried without a flood, so that a slip in it costs only its own mark.
    full = tuple(
        "".join(row[j] if game.number(i, j) else "*" for j in range(len(row)))
        for i, row in enumerate(board)
    )
    lists = numbers[1:], floods, flags + numbers[1:]
    return [*(PlayTrial(board, moves) for moves in lists), PlayTrial(full, numbers)]
