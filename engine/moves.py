"""The vocabulary of moves: what a player orders, and what is played."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from .terms import FLAG, HIDDEN, QUESTION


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


REVEAL = Action.REVEAL
CHORD = Action.CHORD

# For each action that marks a cell: the mark that it leaves, given the mark that was there.
NEXT_MARK = {
    Action.TOGGLE_FLAG: {HIDDEN: FLAG, FLAG: HIDDEN, QUESTION: FLAG},
    Action.TOGGLE_QUESTION: {HIDDEN: QUESTION, FLAG: QUESTION, QUESTION: HIDDEN},
    Action.CYCLE_MARK: {HIDDEN: FLAG, FLAG: QUESTION, QUESTION: HIDDEN},
    Action.SET_FLAG: {HIDDEN: FLAG, FLAG: FLAG, QUESTION: FLAG},
    Action.SET_QUESTION: {HIDDEN: QUESTION, FLAG: QUESTION, QUESTION: QUESTION},
    Action.CLEAR_MARK: {HIDDEN: HIDDEN, FLAG: HIDDEN, QUESTION: HIDDEN},
}


class Move(NamedTuple):
    """One action on one or more cells. A cell is its index here: see grid.py.

    One line can make several moves. The first is neither joined nor blind. The later ones are:

        a move that the player typed    joined and blind
        a chord that a sweep plays      joined and blind, since it trusts the player's flags
        the flags that a sweep adds     only joined, since the game chose them
        a move by the solver            only joined, since it looks at the board before each move
    """

    action: Action
    cells: Sequence[int]
    # A joined move is undone and redone together with the move before it.
    joined: bool = False
    # A blind move is one that the player chose without seeing what the move before it did.
    blind: bool = False


class Shortcut(Enum):
    """Stands for one action or another, depending on the cell."""

    SWEEP = auto()  # finish a number: chord it, or flag its mines
    SWEEP_ALL = auto()  # sweep the whole board, again and again, until nothing more follows
    REVEAL_OR_SWEEP = auto()  # what a click does in a game with a mouse


class Order(NamedTuple):
    """What a player typed. Playing it turns it into moves."""

    action: Action | Shortcut
    cells: Sequence[int]
    # A range, such as `1-3 4`, may well hold cells that the action does not apply to.
    is_range: bool = False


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
    SURE_MINE = "sure_mine"  # its flag is an automatic one or a puzzle's, and cannot come off
    UNFINISHED = "unfinished"  # a sweep found nothing to open or flag


class LeftAlone(NamedTuple):
    """A cell that a move named, and did not change."""

    cell: int
    why: Ignored
