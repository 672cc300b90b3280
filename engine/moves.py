"""Moves, and the record of what each one changed. Undo, saving and review all read this."""

from array import array
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from engine.game import Minesweeper
from engine.grid import places
from engine.matrix import Matrix
from engine.terms import FLAG, HIDDEN, OPEN, PLAYING, QUESTION, Cell
from engine.whole_board import flat, grid_of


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

# The mark that each action leaves on a cell that is hidden, open, flagged or question-marked.
NEXT_MARK = {
    Action.TOGGLE_FLAG: (FLAG, OPEN, HIDDEN, FLAG),
    Action.TOGGLE_QUESTION: (QUESTION, OPEN, QUESTION, HIDDEN),
    Action.CYCLE_MARK: (FLAG, OPEN, QUESTION, HIDDEN),
    Action.SET_FLAG: (FLAG, OPEN, FLAG, FLAG),
    Action.SET_QUESTION: (QUESTION, OPEN, QUESTION, QUESTION),
    Action.CLEAR_MARK: (HIDDEN, OPEN, HIDDEN, HIDDEN),
}
SETS_MARK = {
    None: Action.TOGGLE_FLAG,
    HIDDEN: Action.CLEAR_MARK,
    FLAG: Action.SET_FLAG,
    QUESTION: Action.SET_QUESTION,
}


class Move(NamedTuple):
    action: Action
    cells: Sequence[int]
    joined: bool = False  # undone and redone together with the move before it
    blind: bool = False  # typed on the line of that move, so without seeing what it did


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
    SURE_MINE = "sure_mine"  # its flag is an automatic one
    UNFINISHED = "unfinished"  # a sweep found nothing to open or flag


def rule_that_ignores(game: Minesweeper, action: Action, i: int, j: int) -> Ignored:
    """The rules say only that they did nothing. This works out which rule it was."""
    mask = game.mask[i][j]
    if game.state() is not PLAYING:
        return Ignored.GAME_OVER
    if action is CHORD:
        if mask != OPEN:
            return Ignored.NOT_OPEN
        is_ready = game.flags_around(i, j) == game.number(i, j)
        return Ignored.NOTHING_TO_OPEN if is_ready else Ignored.FLAGS_DIFFER
    if mask == OPEN:
        return Ignored.ALREADY_OPEN
    if action is REVEAL:
        return Ignored.FLAGGED
    if NEXT_MARK[action][mask] == mask:
        return Ignored.SAME_MARK
    return Ignored.SURE_MINE if mask == FLAG else Ignored.NO_FLAGS_LEFT


class Step:
    """A move that was played, with all that it takes to undo it: five bytes for a cell."""

    __slots__ = ("move", "cells", "before", "open_count", "flag_count", "was_dealt", "ignored")

    def __init__(
        self, move: Move = NO_MOVE, open_count: int = 0, flag_count: int = 0, was_dealt: bool = True
    ) -> None:
        self.move = move
        self.cells = array("I")  # the cells whose mask changed, in the order that they did
        self.before = bytearray()  # the mask that each of them had
        self.open_count, self.flag_count = open_count, flag_count  # the game's, before the move
        self.was_dealt = was_dealt
        self.ignored: list[tuple[int, Ignored]] = []  # the cells that were left alone, and why

    @property
    def opened(self) -> bool:
        """Whether this move opened cells. The first of its `cells` is then the player's own."""
        return bool(self.cells) and self.move.action in (REVEAL, CHORD)

    @property
    def dealt(self) -> bool:
        """Whether this move laid the mines."""
        return self.opened and not self.was_dealt

    def note(self, cell: int, mask: int) -> None:
        """Called before the cell changes, so that Ctrl-C cannot come between the two."""
        self.cells.append(cell)
        self.before.append(mask)

    def note_run(self, first: int, masks: list[int]) -> None:
        self.cells.extend(range(first, first + len(masks)))
        self.before.extend(masks)

    def drop_last(self) -> None:
        self.before.pop()
        self.cells.pop()


def net_change(steps: Sequence[Step], mask: Matrix) -> Sequence[int]:
    """The cells whose mask is different because of these, a game's latest steps."""
    if len(steps) == 1:
        return steps[0].cells
    earliest: dict[int, int] = {}
    for step in reversed(steps):
        earliest.update(zip(step.cells, step.before, strict=True))
    cols = mask.cols
    return sorted(at for at, before in earliest.items() if before != mask[at // cols][at % cols])


# ---- The mines that one number gives away: it has just as many unopened neighbours as it shows

IS_UNOPENED = bytes(mask != OPEN for mask in range(256))


def mines_shown_by(game: Minesweeper, i: int, j: int) -> list[Cell]:
    """The unopened neighbours of this cell, if it is an open number and all must be mines."""
    if game.mask[i][j] != OPEN:
        return []
    unopened = [(r, c) for r, c in game.neighbours(i, j) if game.mask[r][c] != OPEN]
    return unopened if unopened and len(unopened) == game.number(i, j) else []


def is_sure_mine(game: Minesweeper, i: int, j: int) -> bool:
    return any(mines_shown_by(game, r, c) for r, c in game.neighbours(i, j))


def sure_mines_after(game: Minesweeper, step: Step, is_first: bool) -> list[Cell]:
    """Those that have no flag yet, in reading order."""
    numbers = map(grid_of(game).cell, _worth_a_look(game, step, is_first))
    mines = {mine for i, j in numbers for mine in mines_shown_by(game, i, j)}
    return sorted((i, j) for i, j in mines if game.mask[i][j] != FLAG)


def _worth_a_look(game: Minesweeper, step: Step, is_first: bool) -> Iterable[int]:
    grid = grid_of(game)
    # A given board may start with such numbers, and a flag that is freed may be owed anywhere.
    was_short = step.flag_count == game.mine_count > game.flag_count
    if not (is_first or was_short) and 100 * len(step.cells) < max(grid.size, 2000):
        return {near for cell in step.cells for near in (cell, *grid.around(cell))}
    unopened = flat(game.mask).translate(IS_UNOPENED)
    beside = grid.count_around(unopened)
    return (cell for cell in places(unopened, 0) if beside[cell])
