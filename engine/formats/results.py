"""What reading a file can give."""

from typing import NamedTuple

from engine.terms import Board
from engine.view import View


class FormatError(ValueError):
    """A file that cannot be read, or a board that cannot be written. The message says why."""


class Puzzle(NamedTuple):
    """A position that does not say where all of its mines are."""

    view: View
    known_mines: frozenset[int]  # the indices of those that it does locate


class Found(NamedTuple):
    content: Board | Puzzle
    kind: str  # the format's name, for a message: "text grid"
    note: str = ""  # a sentence that the player should see: "The file holds 3 boards; ..."
