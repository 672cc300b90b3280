"""The vocabulary of the game."""

from enum import Enum, IntEnum
from typing import NamedTuple

# A place on the board as (row, column), counted from 0. Inside the engine a cell is more often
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


# Short names for the rules to use; a plain name is also quicker to look up than `Mask.OPEN`.
PLAYING, LOST, WON = State
HIDDEN, OPEN, FLAG, QUESTION = Mask


class Rule(str, Enum):
    """A choice of rule. It is also the word for it, so that `game.win == "flag"` holds."""

    def __str__(self) -> str:
        return str(self.value)


class Win(Rule):
    """What it takes to win."""

    OPEN = "open"  # every safe cell is open
    FLAG = "flag"  # exactly the mines are flagged
    BOTH = "both"


class First(Rule):
    """What protects the first reveal."""

    OPENING = "opening"  # it is a 0, if there is room for one
    SAFE = "safe"
    ANY = "any"  # nothing: it may be a mine


WIN_RULES = ("open", "flag", "both")
FIRST_RULES = ("opening", "safe", "any")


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


class Board(NamedTuple):
    """A board whose mines are already laid, as it stands before the player's first move."""

    rows: int
    cols: int
    layout: Layout
    mask: bytes = b""  # a `Mask` for each cell; empty when all are hidden
    start: int | None = None  # the index of a safe cell that is revealed for the player


def level_name(size: Size) -> str:
    """The level with this size, such as "easy", or else a name like "10x12/20"."""
    names = (name for name, level in LEVELS.items() if level == size)
    return next(names, f"{size.rows}x{size.cols}/{size.mines}")
