"""Saved games: the set-up and the moves, as text. docs/saves.md describes each line.

mines save 3        a heading, with the version of the format
size 8 8 10         lines of a key and its value
move r 3 4
check aa806a44      a checksum of the lines above
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

from ..checks import check_size
from ..grid import Grid, rows_of, shared_grid
from ..moves import Action, Move
from ..planes import places
from ..terms import OPEN, Board, First, Layout, Origin, PuzzleTally, Rules, Size, Win
from ..wording.text import brief
from .lines import decode
from .masking import obscure, unobscure
from .results import FormatError

HEADING = "mines save"
SAVE_VERSION = 3  # every earlier version has only lines that this one has too
SAVE_START = 1024  # bytes: enough of a file to tell whether it is a save

MASK_LETTERS = ".oF"  # hidden, open, flag
STOP_KINDS = "pair|suppose|count"  # a pattern for the kinds of reasoning that a puzzle can need
SEED = r"\d{1,4300}"  # `int` refuses any more digits
# Either mark stands before a move that is undone with the move before it.
JOINED = "+"  # the game chose its cells, as it does for the later moves of `auto`
BLIND = "&"  # it was typed before that move's result was seen, as the f of "r 1 1 f 2 2" is


class Save(NamedTuple):
    """All that it takes to play a game again up to where it stood."""

    id: str
    size: Size
    rules: Rules
    seed: int
    given: Board | None  # None if the game dealt its own board
    layout: Layout | None  # None until the mines are laid
    moves: list[Move]
    undone: list[Move]  # the moves that `redo` would play, in that order
    seconds: float
    seen: int | None  # safe cells open, so that a list of games need not play them all again
    assisted: bool
    by_solver: bool  # the solver made some of the moves
    swept: bool  # a range of cells was swept
    is_chosen: bool  # the player chose its seed or its date
    resigned: bool
    refused: int  # how many typed lines were refused
    puzzle: PuzzleTally | None


def is_save(data: bytes) -> bool:
    start = decode(data[:SAVE_START])
    return re.match(rf"\s*{HEADING} \d+ *(\n|$)", start) is not None


def damaged(cause: str) -> FormatError:
    return FormatError(f"the save is damaged: {brief(cause, 120)}")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"


# ---- Writing


def write_save(saved: Save) -> bytes:
    grid = shared_grid(saved.size.rows, saved.size.cols)
    lines = [
        f"{HEADING} {SAVE_VERSION}",
        f"size {saved.size.rows} {saved.size.cols} {saved.size.mines}",
        f"win {saved.rules.win}",
        f"first {saved.rules.first}",
        f"no-guess {_yes_or_no(saved.rules.no_guess)}",
        f"autoflag {_yes_or_no(saved.rules.autoflag)}",
        f"seed {saved.seed}",
        f"id {saved.id}",
        f"assisted {_yes_or_no(saved.assisted)}",
        f"solver {_yes_or_no(saved.by_solver)}",
        f"swept {_yes_or_no(saved.swept)}",
        f"chosen {_yes_or_no(saved.is_chosen)}",
        f"resigned {_yes_or_no(saved.resigned)}",
        f"refused {saved.refused}",
        f"seconds {saved.seconds:.3f}",
        f"given {_yes_or_no(saved.given is not None)}",
    ]
    if saved.seen is not None:
        lines.append(f"seen {saved.seen}")
    if saved.puzzle is not None:
        lines += _puzzle_lines(saved.puzzle)
    if saved.layout is not None:
        lines.append(f"layout {_masked(saved.layout)}")
    if saved.given is not None:
        lines += _starting_position(saved.given, grid)
    lines += [f"move {_spell(move, grid)}" for move in saved.moves]
    lines += [f"undone {_spell(move, grid)}" for move in saved.undone]
    text = "\n".join(lines)
    return f"{text}\ncheck {_checksum(text)}\n".encode()


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


@lru_cache(maxsize=1)  # the autosave asks after every command, and a huge board is slow to mask
def _masked(layout: Layout) -> str:
    return obscure(layout)


def _puzzle_lines(tally: PuzzleTally) -> list[str]:
    lines = [f"puzzle {tally.kind or 'any'}", f"slips {tally.slips}", f"hints {tally.hints}"]
    return lines + [f"stop {kind}" for kind in tally.stops]


def _starting_position(board: Board, grid: Grid) -> list[str]:
    lines = [f"origin {board.origin.value}"]
    for row in rows_of(board.mask, grid.cols):
        letters = "".join(MASK_LETTERS[mask] for mask in row)
        lines.append(f"mask {letters}")
    if board.start is not None:
        lines.append(f"start {grid.name(board.start)}")
    return lines


def _spell(move: Move, grid: Grid) -> str:
    """Such as "r 3 4", or "&f 3 5 3 6"."""
    word = move.action.value
    if move.blind:
        word = BLIND + word
    elif move.joined:
        word = JOINED + word
    cells = " ".join(grid.name(cell) for cell in move.cells)
    return f"{word} {cells}"


# ---- Reading


def read_save(data: bytes) -> Save:
    """A FormatError that says why, if the save is cut off, damaged or from a newer release."""
    lines = SaveLines(_checked_lines(data))
    try:
        return _save_in(lines)
    except ValueError as error:  # it passed its check, and yet makes no sense
        raise damaged(str(error)) from None


def _checked_lines(data: bytes) -> list[str]:
    """The lines before the check line, without what an editor or a mail program may have added."""
    lines = [line.strip() for line in decode(data).split("\n") if line.strip()]
    heading = re.fullmatch(rf"{HEADING} ([0-9]{{1,9}})", lines[0]) if lines else None
    if heading and int(heading[1]) > SAVE_VERSION:
        raise FormatError(
            f"the save is in format {heading[1]}, from a newer version of mines; this one reads "
            f"format {SAVE_VERSION}. Upgrade mines to open it"
        )
    if not lines or not re.fullmatch("check [0-9a-f]{8}", lines[-1]):
        raise FormatError("the save is cut off: it does not end with its check line")
    check = lines.pop().removeprefix("check ")
    if not heading or check != _checksum("\n".join(lines)):
        raise damaged("its text does not match its check line")
    return lines


class SaveLines:
    """The values of a save's lines, by their keys."""

    def __init__(self, lines: list[str]) -> None:
        self._values: dict[str, list[str]] = {}
        for line in lines:
            key, _, value = line.partition(" ")
            self._values.setdefault(key, []).append(value)

    def has(self, key: str) -> bool:
        return key in self._values

    def every(self, key: str) -> list[str]:
        return self._values.get(key, [])

    def one(self, key: str, pattern: str = ".+") -> str:
        values = self.every(key)
        if len(values) != 1 or not re.fullmatch(pattern, values[0]):
            raise ValueError(f"its {key} line is missing, repeated or malformed")
        return values[0]

    def count(self, key: str) -> int | None:
        """None if there is no such line, as in earlier saves."""
        return int(self.one(key, r"\d{1,18}")) if self.has(key) else None

    def yes(self, key: str) -> bool:
        return self.one(key, "yes|no") == "yes"

    def yes_if_there(self, key: str) -> bool:
        """For a line that earlier saves left out where it would have said no."""
        return self.has(key) and self.yes(key)


def _save_in(lines: SaveLines) -> Save:
    rows, cols, mines = map(int, lines.one("size", r"\d{1,4} \d{1,4} \d{1,6}").split())
    check_size(rows, cols, mines)
    grid = shared_grid(rows, cols)
    layout = None
    if lines.has("layout"):
        layout = unobscure(lines.one("layout"), grid.size)
        if layout.count(1) != mines:
            raise ValueError("its layout has the wrong number of mines")
    rules = Rules(
        win=Win.named(lines.one("win")),
        first=First.named(lines.one("first")),
        no_guess=lines.yes("no-guess"),
        autoflag=lines.yes_if_there("autoflag"),
    )
    return Save(
        id=lines.one("id", "[0-9a-f]{1,64}"),
        size=Size(rows, cols, mines),
        rules=rules,
        seed=int(lines.one("seed", SEED)),
        given=_given_board(lines, layout, grid) if lines.yes("given") else None,
        layout=layout,
        moves=[_read_move(text, grid) for text in lines.every("move")],
        undone=[_read_move(text, grid) for text in lines.every("undone")],
        seconds=float(lines.one("seconds", r"\d{1,12}\.\d+")),
        seen=lines.count("seen"),
        assisted=lines.yes("assisted"),
        by_solver=lines.yes_if_there("solver"),
        swept=lines.yes_if_there("swept"),
        is_chosen=lines.yes_if_there("chosen"),
        resigned=lines.yes_if_there("resigned"),
        refused=lines.count("refused") or 0,
        puzzle=_puzzle_tally(lines) if lines.has("puzzle") else None,
    )


def _puzzle_tally(lines: SaveLines) -> PuzzleTally:
    kind = lines.one("puzzle", f"any|{STOP_KINDS}")
    stops = lines.every("stop")
    if not all(re.fullmatch(STOP_KINDS, stop) for stop in stops):
        raise ValueError("a stop is of an unknown kind")
    return PuzzleTally(
        kind="" if kind == "any" else kind,
        stops=tuple(stops),
        slips=lines.count("slips") or 0,
        hints=lines.count("hints") or 0,
    )


def _given_board(lines: SaveLines, layout: Layout | None, grid: Grid) -> Board:
    mask = bytes(MASK_LETTERS.index(letter) for letter in "".join(lines.every("mask")))
    if layout is None or len(mask) not in (0, grid.size):
        raise ValueError("its starting position has the wrong size")
    opened = list(places(mask, OPEN))
    start = None
    if lines.has("start"):
        start = _read_cells(lines.one("start").split(), grid)[0]
        opened.append(start)
    if any(layout[cell] for cell in opened):
        raise ValueError("its starting position opens a mine")
    origin = Origin(lines.one("origin")) if lines.has("origin") else Origin.GIVEN
    return Board(grid.rows, grid.cols, layout, mask, start, origin)


def _read_move(text: str, grid: Grid) -> Move:
    word, _, cells = text.partition(" ")
    blind = word.startswith(BLIND)
    joined = blind or word.startswith(JOINED)
    action = Action(word[1:] if joined else word)
    return Move(action, _read_cells(cells.split(), grid), joined, blind)


def _read_cells(numbers: list[str], grid: Grid) -> list[int]:
    if not numbers or len(numbers) % 2 == 1:
        raise ValueError("a cell lacks its row or column")
    rows = numbers[0::2]
    cols = numbers[1::2]
    return [grid.index(int(row) - 1, int(col) - 1) for row, col in zip(rows, cols, strict=True)]
