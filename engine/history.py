"""A game that remembers: undo and redo, moves on several cells, copying and the clock.

The rules in game.py know nothing of these. This class plays every move through them, and notes
each cell that they change, so a move and its undo cost those cells and not the whole board.
Here a cell is often one number, its index: see `Grid`.
"""

from collections.abc import Sequence
from copy import copy
from typing import TypeVar

from engine.clock import Clock
from engine.game import Minesweeper
from engine.grid import grid_of
from engine.moves import CHORD, NEXT_MARK, REVEAL, Action, Ignored, Move, Step, net_change
from engine.terms import OPEN, PLAYING, Cell
from engine.whole_board import flood_runs

HUGE = 40_000  # cells. Up to 200x200, the plain flood opens a whole board in a moment.

Self = TypeVar("Self", bound="RememberingGame")


class RememberingGame(Minesweeper):
    def reset(self, rows: int, cols: int, count: int) -> None:
        super().reset(rows, cols, count)
        self.grid = grid_of(rows, cols)
        self.clock = Clock()
        self.steps: list[Step] = []  # the moves so far
        self.undone: list[Move] = []  # the moves that `redo` would play, the next one last
        self.touched: Sequence[int] = ()  # the cells that the last move, undo or redo changed
        self._step = Step()  # where changes are being noted
        self._last_asked: tuple[object, object, list[Cell]] = (..., ..., [])

    # ---- Playing

    def play(self, move: Move) -> Step:
        """Play a move on each of its cells in turn. It happens whole or not at all."""
        step = self._step = Step(move, self.open_count, self.flag_count, self.dealt)
        try:
            self.carry_out(step)
        except BaseException:  # Ctrl-C in a long flood, or no no-guess board was found
            self._take_back(step)
            raise
        self.touched = step.cells
        if step.cells:
            self.steps.append(step)
            self.undone.clear()
            if step.picks or self.flag_count == self.mine_count:  # no other move starts or ends it
                self._set_clock(self.open_count > step.open_count)
        return step

    def carry_out(self, step: Step) -> None:
        action = step.move.action
        for cell in step.move.cells:
            i, j = divmod(cell, self.cols)
            if action is REVEAL:
                changed = Minesweeper.reveal(self, i, j)
            elif action is CHORD:
                changed = Minesweeper.chord(self, i, j)
            else:
                changed = self.put_mark(i, j, NEXT_MARK[action][self.mask[i][j]])
            if not changed:
                step.ignored.append((cell, self.why_ignored(action, i, j)))

    def why_ignored(self, action: Action, i: int, j: int) -> Ignored:
        """The rules say only that they did nothing. This works out which rule it was."""
        mask = self.mask[i][j]
        if self.state() is not PLAYING:
            return Ignored.GAME_OVER
        if action is CHORD:
            if mask != OPEN:
                return Ignored.NOT_OPEN
            is_ready = self.flags_around(i, j) == self.number(i, j)
            return Ignored.NOTHING_TO_OPEN if is_ready else Ignored.FLAGS_DIFFER
        if mask == OPEN:
            return Ignored.ALREADY_OPEN
        if action is REVEAL:
            return Ignored.FLAGGED
        return Ignored.SAME_MARK if NEXT_MARK[action][mask] == mask else Ignored.NO_FLAGS_LEFT

    def neighbours(self, i: int, j: int) -> list[Cell]:
        """A chord and its reasons ask about one cell six times running, so the answer is kept."""
        last_i, last_j, cells = self._last_asked
        if i is not last_i or j is not last_j:  # "is", so that 1.0 never passes for 1
            cells = Minesweeper.neighbours(self, i, j)
            self._last_asked = i, j, cells
        return cells.copy()

    def _set_clock(self, has_begun: bool) -> None:
        if self.state() is not PLAYING:
            self.clock.stop()
        elif has_begun:
            self.clock.start()

    # ---- Noting what the rules change

    def put_mark(self, i: int, j: int, mark: int) -> bool:
        self._step.note(i * self.cols + j, self.mask[i][j])
        if Minesweeper.mark(self, i, j, mark):
            return True
        self._step.drop_last()
        return False

    def open_cell(self, i: int, j: int) -> None:
        self._step.note(i * self.cols + j, self.mask[i][j])
        super().open_cell(i, j)

    def flood(self, i: int, j: int) -> None:
        self._step.picks.append(i * self.cols + j)
        # With more than one mine in eight cells, floods stay small however large the board is.
        can_spread_far = self.grid.size > max(HUGE, 8 * self.mine_count)
        if can_spread_far and not self.mine[i][j] and self.number(i, j) == 0:
            self._flood_by_runs(i, j)
        else:
            super().flood(i, j)

    def _flood_by_runs(self, i: int, j: int) -> None:
        for row, start, end in flood_runs(self.mine, self.mask, i, j):
            self._step.note_run(row * self.cols + start, self.mask[row][start:end])
            self.mask[row][start:end] = [OPEN] * (end - start)
            self.open_count += end - start

    # ---- Taking moves back

    def undo(self) -> bool:
        """Take back the last move, and any that it is joined to. False if there is none."""
        steps = self.latest_steps(1)
        self.touched = net_change(steps, self.mask)
        was_over = self.state() is not PLAYING
        for _ in steps:
            self._take_back(self.steps[-1])
            self.undone.append(self.steps.pop().move)
        self._set_clock(was_over and self.open_count > 0)
        return bool(steps)

    def redo(self) -> bool:
        """Play again what `undo` last took back. False if there is nothing."""
        undone, self.undone = self.undone, []  # kept aside, since playing a move clears it
        steps: list[Step] = []
        try:
            while undone and (not steps or undone[-1].joined):
                steps.append(self.play(undone[-1]))
                undone.pop()
        finally:
            self.undone = undone
        self.touched = net_change(steps, self.mask)
        return bool(steps)

    def latest_steps(self, turns: int) -> list[Step]:
        """The steps that this many calls of `undo` would take back, oldest first."""
        start = len(self.steps)
        while start and turns:
            start -= 1
            turns -= not self.steps[start].move.joined
        return self.steps[start:]

    def _take_back(self, step: Step) -> None:
        for at in reversed(range(len(step.before))):
            i, j = divmod(step.cells[at], self.cols)
            self.mask[i][j] = step.before[at]
        self.open_count, self.flag_count = step.open_count, step.flag_count
        if step.picks:
            self.exploded = False
        if step.move.action is REVEAL and not step.was_dealt:
            # The mines are lifted, so that the next reveal is a first reveal again, and as safe.
            self.mine.reset(self.rows, self.cols)
            self.dealt = False
            self.clock = Clock()

    def __copy__(self: Self) -> Self:
        """A twin to try moves on. Steps never change once played, so the two share them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.mine, twin.mask, twin.clock = copy(self.mine), copy(self.mask), copy(self.clock)
        twin.mine[:], twin.mask[:] = self.mine.to_lists(), self.mask.to_lists()
        twin.steps, twin.undone = copy(self.steps), copy(self.undone)
        twin._step = Step()
        return twin
