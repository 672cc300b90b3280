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
PLAYING = State.PLAYING
LOST = State.LOST
WON = State.WON
HIDDEN = int(Mask.HIDDEN)
OPEN = int(Mask.OPEN)
FLAG = int(Mask.FLAG)
QUESTION = int(Mask.QUESTION)

MINE = 9  # stands for a mine where a cell's number is expected: no cell has 9 neighbours

# Why a game was lost.
MISTAKE = "mistake"
BAD_LUCK = "bad_luck"
RESIGNED = "resigned"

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
    """What it takes to win. Each member equals its word, so `Win.OPEN == "open"` is true."""

    OPEN = "open"  # every safe cell is open
    FLAG = "flag"  # exactly the mines are flagged
    BOTH = "both"


class First(Rule):
    """What protects the first reveal."""

    ZERO = "opening"  # it is a 0, if there is room for one. Players call that an opening.
    SAFE = "safe"
    ANY = "any"  # nothing: it may be a mine


class Rules(NamedTuple):
    """What a player can choose about a game, apart from its size and its seed."""

    win: Win = Win.OPEN
    first: First = First.ZERO
    no_guess: bool = False  # deal only boards that logic alone clears
    autoflag: bool = False  # flag the mines that one number gives away


MAX_SIDE = 1000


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
    """A board whose mines are already laid, as it stands before the player's first move.

    To be played, it must have no open mine.
    """

    rows: int
    cols: int
    layout: Layout
    mask: bytes = b""  # HIDDEN, OPEN or FLAG for each cell. It may be empty if all are hidden.
    start: int | None = None  # the index of a safe cell that is revealed for the player
    origin: Origin = Origin.GIVEN


class PuzzleTally(NamedTuple):
    """How a puzzle has gone so far.

    A stop is a point at which no one number gives a move, so the player has to think. Its kind is
    the reasoning that it takes, such as "pair". See play/puzzle.py.
    """

    kind: str = ""  # the kind of stop that the player asked for, if they asked for one
    stops: tuple[str, ...] = ()  # the kind of each stop that the player has got past
    slips: int = 0  # moves that did not follow, and were not played
    hints: int = 0


def level_name(size: Size) -> str:
    """The level with this size, such as "easy", or else a name like "10x12/20"."""
    for name, level in LEVELS.items():
        if level == size:
            return name
    return f"{size.rows}x{size.cols}/{size.mines}"


class Refusal(Exception):
    """What a user asked cannot be done. `code` is for programs and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
