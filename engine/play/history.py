"""The record of a game: how it was set up, and what each move changed.

Undo, saving and review all read this. A step notes only the cells that it changed, so a move and
its undo cost those cells and not the whole board.
"""

import os
from array import array
from collections.abc import Iterator, Sequence
from copy import copy
from enum import IntEnum
from time import monotonic
from typing import NamedTuple

from ..formats.saves import Save
from ..game import Minesweeper
from ..matrix import Matrix
from ..moves import CHORD, REVEAL, LeftAlone, Move
from ..terms import Board, Origin, PuzzleTally


class Help(IntEnum):
    """How much help was given. A game that had any is recorded apart from the clean ones."""

    NONE = 0
    SOME = 1  # a nudge, an undo of what was opened, or a board that the player knows
    TELLS = 2  # it tells what is under a hidden cell, which spoils a `practice` question
    PLAYS = 3  # the solver makes the moves


def new_id() -> str:
    """A name that nothing else has."""
    return os.urandom(8).hex()


def help_in(saved: Save) -> Help:
    if saved.by_solver:
        return Help.PLAYS
    return Help.SOME if saved.assisted else Help.NONE


class Reached(NamedTuple):
    """How far a game has got. A player who goes back to an earlier save still knows this much."""

    help: Help
    puzzle: PuzzleTally | None = None
    seen: int = 0  # safe cells that were open
    is_over: bool = False


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds  # from before it was last started
        self._since: float | None = None  # None while it is stopped

    def start(self) -> None:
        if self._since is None:
            self._since = monotonic()

    def stop(self) -> None:
        self._banked = self.seconds()
        self._since = None

    def is_running(self) -> bool:
        return self._since is not None

    def seconds(self) -> float:
        if self._since is None:
            return self._banked
        return self._banked + monotonic() - self._since


class Step:
    """A move that was played, with all that it takes to undo it."""

    def __init__(self, move: Move, game: Minesweeper) -> None:
        """Make this just before the move is played."""
        self.move = move
        self.open_count_before = game.open_count
        self.flag_count_before = game.flag_count
        self.was_dealt = game.dealt
        # These two take five bytes for a cell, where lists would take ten times as much.
        self.cells = array("I")  # the cells whose mask changed, in the order that they did
        self.before = bytearray()  # the mask that each of them had
        self.ignored: list[LeftAlone] = []

    @property
    def opened(self) -> bool:
        """Whether this move opened cells.

        If so, `cells[0]` is one that it opened directly. Floods and automatic flags come after.
        """
        return len(self.cells) > 0 and self.move.action in (REVEAL, CHORD)

    @property
    def dealt(self) -> bool:
        """Whether this move laid the mines."""
        return self.opened and not self.was_dealt

    def note(self, cell: int, mask: int) -> None:
        """Call this before the cell changes, so that Ctrl-C cannot leave a change unnoted."""
        self.cells.append(cell)
        self.before.append(mask)

    def note_run(self, first: int, masks: list[int]) -> None:
        """The same, for a run of cells in one row."""
        self.cells.extend(range(first, first + len(masks)))
        self.before.extend(masks)

    def drop_last_note(self) -> None:
        self.before.pop()
        self.cells.pop()

    def old_masks(self) -> Iterator[tuple[int, int]]:
        """Each cell with the mask that it had, in the order for undoing: the latest first."""
        for at in reversed(range(len(self.before))):
            yield self.cells[at], self.before[at]


class Turn:
    """What came of one line of moves. One `undo` takes it all back."""

    def __init__(self) -> None:
        self.steps: list[Step] = []  # those that changed something
        # The cells that the line left alone are kept in two lists, by how the player named them.
        self.skipped: list[LeftAlone] = []  # these were named one by one, as in `r 3 4`
        self.passed_over: list[LeftAlone] = []  # these were part of a range, as in `r 1-3 4`

    @property
    def left_alone(self) -> list[LeftAlone]:
        return self.skipped + self.passed_over


class History:
    """A game is a set-up plus its moves."""

    def __init__(self, given: Board | None = None) -> None:
        self.id = new_id()  # the game's name in the records, which saving keeps
        self.given = given  # None if the game deals its own board
        self.origin = given.origin if given else Origin.DEALT
        self.is_chosen = False  # the player chose its seed or its date, and so may know the board
        self.help = Help.NONE
        self.puzzle: PuzzleTally | None = None  # None unless the game is a puzzle
        self.resigned = False
        self.refused = 0  # lines that were refused while it was in hand
        self.swept = False  # a range was swept, so the game goes in another row of the records
        self.clock = Clock()
        self.steps: list[Step] = []  # the moves so far
        self.undone: list[Move] = []  # the moves that `redo` would play, the next one last
        self.touched: Sequence[int] = ()  # the cells that the last move, undo or redo changed

    def note_help(self, kind: Help) -> None:
        self.help = max(self.help, kind)

    def inherit(self, other: Reached) -> None:
        """Take on the help, slips and hints of another try at this game."""
        self.note_help(other.help)
        if self.puzzle and other.puzzle:
            slips = max(self.puzzle.slips, other.puzzle.slips)
            hints = max(self.puzzle.hints, other.puzzle.hints)
            self.puzzle = self.puzzle._replace(slips=slips, hints=hints)

    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    def latest_steps(self, turns: int) -> list[Step]:
        """The steps that this many calls of `undo` would take back, oldest first."""
        start = len(self.steps)
        while start > 0 and turns > 0:
            start -= 1
            if not self.steps[start].move.joined:  # it is the first step of its turn
                turns -= 1
        return self.steps[start:]

    def twin(self) -> "History":
        """A copy to play on with. A step never changes once it is played, so the two share them."""
        twin = copy(self)
        twin.clock = copy(self.clock)
        twin.steps = self.steps.copy()
        twin.undone = self.undone.copy()
        return twin


def net_change(steps: Sequence[Step], mask: Matrix) -> Sequence[int]:
    """The cells whose mask is different because of these, a game's latest steps."""
    if len(steps) == 1:
        return steps[0].cells
    # One step may change a cell and another change it back. So each cell is compared with the mask
    # that it had at first. Going backwards, an earlier step writes over what a later one noted.
    mask_at_first: dict[int, int] = {}
    for step in reversed(steps):
        mask_at_first.update(zip(step.cells, step.before, strict=True))
    changed = []
    for cell, before in mask_at_first.items():
        i, j = divmod(cell, mask.cols)
        if mask[i][j] != before:
            changed.append(cell)
    return sorted(changed)


def masks_before(steps: Sequence[Step], mask: Matrix) -> bytes:
    """Every cell's mask as it was before these, a game's latest steps."""
    masks = bytearray(mask.flat())
    for step in reversed(steps):
        for cell, before in step.old_masks():
            masks[cell] = before
    return bytes(masks)
