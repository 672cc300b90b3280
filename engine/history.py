"""Moves, and the record of what each one changed. Undo, saving and review all read this."""

from array import array
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple


class Action(str, Enum):
    """What a move does. The values are its spelling in saved games."""

    REVEAL = "r"
    CHORD = "c"
    TOGGLE_FLAG = "f"
    TOGGLE_QUESTION = "?"
    CYCLE_MARK = "m"
    SET_FLAG = "#"
    SET_QUESTION = "q"
    CLEAR_MARK = "@"


REVEAL, CHORD = Action.REVEAL, Action.CHORD


class Move(NamedTuple):
    action: Action
    cells: Sequence[int]
    joined: bool = False  # undone and redone together with the move before it


NO_MOVE = Move(REVEAL, ())  # for opening cells outside of play


class Ignored(str, Enum):
    """Why the rules did nothing with a cell."""

    GAME_OVER = "game_over"
    FLAGGED = "flagged"
    ALREADY_OPEN = "already_open"
    NOT_OPEN = "not_open"
    FLAGS_DIFFER = "flags_differ"
    NOTHING_TO_OPEN = "nothing_to_open"
    NO_FLAGS_LEFT = "no_flags_left"
    SAME_MARK = "same_mark"


class Step:
    """A move that was played, with all that it takes to undo it: five bytes for a cell."""

    __slots__ = ("move", "cells", "before", "counters", "picks", "dealt", "ignored")

    def __init__(self, move: Move = NO_MOVE, counters: tuple[int, int, int] = (0, 0, 0)) -> None:
        self.move = move
        self.cells = array("I")  # the cells whose mask changed, in the order that they did
        self.before = bytearray()  # the mask that each of them had
        self.counters = counters  # the game's counters before the move
        self.picks: list[int] = []  # the cells that the player opened, and not a chain
        self.dealt = False  # whether this move laid the mines
        self.ignored: tuple[int, Ignored] | None = None  # the first cell that was left alone
