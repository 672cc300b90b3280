"""The vocabulary of the game."""

from enum import Enum, IntEnum
from typing import NamedTuple, TypeVar

# A place on the board as (row, column), counted from 0. Outside the rules a cell is more often
# one number, its index: see `Grid`.
Cell = tuple[int, int]

# Where the mines are: a byte for each cell, row after row, 1 for a mine and 0 for a safe cell.
Layout = bytes


class State(IntEnum):
    PLAYING = 0
    LOST = 1
    WON = 2


class Mask(IntEnum):
    """What covers a cell."""

    HIDDEN = 0
    OPEN = 1
    FLAG = 2
    QUESTION = 3


# Short names for the rules to use. The masks are plain numbers, so that a row prints as numbers.
PLAYING, LOST, WON = State
HIDDEN, OPEN, FLAG, QUESTION = map(int, Mask)

MINE = 9  # stands for a mine where a cell's number is expected: no cell has 9 neighbours

MISTAKE, BAD_LUCK = "mistake", "bad_luck"  # why a game was lost

Choice = TypeVar("Choice", bound="Rule")


class Rule(str, Enum):
    """A choice by name. It is also the word for it, so that `game.win == "flag"` holds."""

    def __str__(self) -> str:
        return str(self.value)

    @classmethod
    def words(cls) -> list[str]:
        return [str(rule) for rule in cls]

    @classmethod
    def named(cls: type[Choice], word: str) -> Choice:
        if word not in cls.words():
            known = ", ".join(cls.words())
            raise ValueError(f"{cls.__name__.lower()} must be one of {known}, not {word!r}")
        return cls(word)


class Win(Rule):
    """What it takes to win."""

    OPEN = "open"  # every safe cell is open
    FLAG = "flag"  # exactly the mines are flagged
    BOTH = "both"


class First(Rule):
    """What protects the first reveal."""

    ZERO = "opening"  # it is a 0, if there is room for one
    SAFE = "safe"
    ANY = "any"  # nothing: it may be a mine


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


LEVELS = {
    "easy": Size(8, 8, 10),
    "medium": Size(16, 16, 40),
    "hard": Size(16, 30, 99),
    "beginner": Size(9, 9, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(16, 30, 99),
}


class Origin(Enum):
    """Where a game's mines came from."""

    DEALT = "dealt"  # from the game's seed
    GIVEN = "given"  # from a file, an ID or `setup`
    MADE_UP = "made-up"  # drawn at random, to fit a position that did not say where they are


class Board(NamedTuple):
    """A board whose mines are already laid, as it stands before the player's first move."""

    rows: int
    cols: int
    layout: Layout
    mask: bytes = b""  # a `Mask` for each cell; empty when all are hidden
    start: int | None = None  # the index of a safe cell that is revealed for the player
    origin: Origin = Origin.GIVEN


def level_name(size: Size) -> str:
    """The level with this size, such as "easy", or else a name like "10x12/20"."""
    names = (name for name, level in LEVELS.items() if level == size)
    return next(names, f"{size.rows}x{size.cols}/{size.mines}")


# ---- Checks on what a program asks for. Each raises a ValueError that says what is wrong.

MAX_SIDE = 1000


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if not low <= value <= high:
        shown = value if abs(value) < 10**20 else "a number that long"
        raise ValueError(f"{name} must be from {low} to {high}, not {shown}")


def check_size(rows: int, cols: int, mines: int = 0) -> None:
    check_whole("rows", rows, 1, MAX_SIDE)
    check_whole("columns", cols, 1, MAX_SIDE)
    check_whole(f"mines on {rows}x{cols} (one cell must be safe)", mines, 0, rows * cols - 1)


def check_cell(i: int, j: int, rows: int, cols: int) -> None:
    if type(i) is type(j) is int and 0 <= i < rows and 0 <= j < cols:
        return  # every move comes this way several times, so the usual case is kept quick
    check_whole("the row index", i, 0, rows - 1)
    check_whole("the column index", j, 0, cols - 1)


def check_value(value: int) -> None:
    """A cell of a matrix must fit in a byte, which is how a whole board is worked on at once."""
    check_whole("a value", value, 0, 255)


def check_mark(mark: object) -> None:
    if mark not in (None, FLAG, QUESTION, HIDDEN):
        raise ValueError("a mark is Mask.FLAG, Mask.QUESTION or Mask.HIDDEN")


def check_seed(seed: object) -> None:
    if not isinstance(seed, int) or isinstance(seed, bool) or seed < 0:
        raise ValueError("the seed must be a whole number, 0 or more")


class Refusal(Exception):
    """What a user asked cannot be done. `code` is for programs and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
