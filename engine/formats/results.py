"""What reading a file can give."""

from typing import NamedTuple

from engine.terms import Board
from engine.view import View


class FormatError(ValueError):
    """A file that cannot be read, or a board that cannot be written. The message says why."""


class Ambiguous(FormatError):
    """A position whose signs can be taken in two ways."""


class Contradiction(FormatError):
    """A position that can be read, but in which a number is plainly impossible."""


class NoLayout(FormatError):
    """A position where a board was wanted: it does not say where the mines are."""


class NoPosition(FormatError):
    """A board where a position was wanted: it shows the mines, and not what a player sees."""


class Puzzle(NamedTuple):
    """A position to be played, though it does not say where all of its mines are."""

    view: View
    known_mines: frozenset[int]  # the indices of those that it does locate


class Found(NamedTuple):
    """A board to play."""

    content: Board | Puzzle
    kind: str  # the format's name, for a message: "text grid"
    note: str = ""  # what the player should be told: "The file holds 3 boards; ..."


class Position(NamedTuple):
    """What a player sees, to be solved."""

    view: View
    note: str  # how it was read: "Read H as hidden and F as a flag."
