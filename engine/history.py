"""The one layer above the rules: seeds, given boards, undo and redo, automatic flags, the clock.

The rules in game.py know nothing of these. `Game` plays every move through them, and notes each
cell that they change, so a move and its undo cost those cells and not the whole board.
Here a cell is often one number, its index: see `Grid`.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from time import monotonic
from typing import TypeVar

from engine import moves, terms
from engine.game import Minesweeper
from engine.grid import places, rows_of
from engine.moves import CHORD, NEXT_MARK, REVEAL, SETS_MARK, Action, Move, Step
from engine.no_guess import no_guess_layout
from engine.placement import Dice, fresh_seed, next_seed
from engine.terms import FLAG, OPEN, PLAYING, Board, Cell, First, Layout, Origin, Win
from engine.view import View, glyphs, join_rows
from engine.whole_board import flat, flood_runs, grid_of, numbers_of

RULES = ("win", "first", "no_guess", "autoflag")  # each is an argument of a game, and an attribute
HUGE = 40_000  # cells. Up to 200x200, the plain flood opens a whole board in a moment.

Self = TypeVar("Self", bound="Game")


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    def start(self) -> None:
        if self._since is None:
            self._since = monotonic()

    def stop(self) -> None:
        self._banked, self._since = self.seconds(), None

    def is_running(self) -> bool:
        return self._since is not None

    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else monotonic() - self._since)


class History:
    """A game is a set-up plus its moves. Undo, saving and review all read this."""

    def __init__(self, given: Board | None = None) -> None:
        self.given = given  # None if the game deals its own board
        self.origin = given.origin if given else Origin.DEALT
        self.saved_layout: Layout | None = None  # while a save is replayed: dealing can be slow
        self.swept = False  # by a sweep over a range, so its time stands apart in the records
        self.clock = Clock()
        self.steps: list[Step] = []  # the moves so far
        self.undone: list[Move] = []  # the moves that `redo` would play, the next one last
        self.touched: Sequence[int] = ()  # the cells that the last move, undo or redo changed

    def latest_steps(self, turns: int) -> list[Step]:
        """The steps that this many calls of `undo` would take back, oldest first."""
        start = len(self.steps)
        while start and turns:
            start -= 1
            turns -= not self.steps[start].move.joined
        return self.steps[start:]

    def __copy__(self) -> "History":
        """Steps never change once played, so the two share them."""
        twin = History(self.given)
        twin.clock, twin.touched, twin.swept = copy(self.clock), self.touched, self.swept
        twin.steps, twin.undone = copy(self.steps), copy(self.undone)
        return twin


class Game(Minesweeper):
    """Programs get this class, so it shows only the names in the manual and in game.py."""

    seed: int

    def __init__(
        self,
        rows: int = 8,
        cols: int = 8,
        count: int = 10,
        seed: int | None = None,
        *,
        win: str = "open",
        first: str = "opening",
        no_guess: bool = False,
        autoflag: bool = False,
    ) -> None:
        self.no_guess, self.autoflag = bool(no_guess), autoflag
        self._next_seed = seed  # None where games need not repeat
        self._step: Step | None = None  # the move that is being played
        super().__init__(rows, cols, count, Win.named(win), First.named(first))

    @classmethod
    def from_rows(cls: type[Self], rows: Iterable[str], *, win: str = "open") -> Self:
        """A game on a known board: a string for each row, `*` for a mine and `.` for safe."""
        height, width, cells = join_rows(rows, "*.")
        game = cls(height, width, cells.count("*"), win=win)
        game._set_up(Board(height, width, bytes(cell == "*" for cell in cells)))
        return game

    # ---- Setting up

    def reset(
        self,
        rows: int | None = None,
        cols: int | None = None,
        count: int | None = None,
        seed: int | None = None,
    ) -> None:
        """Start a new game under the same rules. What is not given stays as it was."""
        seed = self._next_seed if seed is None else seed
        if seed is not None:
            terms.check_seed(seed)
        super().reset(
            self.rows if rows is None else rows,
            self.cols if cols is None else cols,
            self.mine_count if count is None else count,
        )
        self.seed = fresh_seed() if seed is None else seed
        self._next_seed = None if seed is None else next_seed(seed)
        self._history = History()
        if first_rule(self) is First.ANY:  # there is no first cell to wait for
            self.lay_mines(0, 0)

    def _set_up(self, board: Board) -> None:
        """Start again on a board whose mines are given. This is no move: nothing undoes it."""
        super().reset(board.rows, board.cols, board.layout.count(1))
        self._history = History(board)
        self._lay(board.layout)
        for cell in places(board.mask, FLAG):
            super().mark(*divmod(cell, self.cols), FLAG)
        for cell in places(board.mask, OPEN):
            self.open_cell(*divmod(cell, self.cols))
        if board.start is not None and self.can_open(*divmod(board.start, self.cols)):
            self._step = Step()  # as in a move, so that a huge flood is as quick
            self.flood(*divmod(board.start, self.cols))
            self._step = None

    def lay_mines(self, i: int, j: int) -> None:
        if self._history.saved_layout is not None:
            self._lay(self._history.saved_layout)
        elif self.no_guess:
            grid = grid_of(self)
            self._lay(no_guess_layout(grid, self.mine_count, grid.index(i, j), Dice(self.seed)))
        else:
            super().lay_mines(i, j)

    def _lay(self, layout: Layout) -> None:
        self.mine[:] = map(list, rows_of(layout, self.cols))
        self.dealt = True

    # ---- Moves that can be undone. Programs call the first three. Typed moves enter at `_play`.

    def reveal(self, i: int, j: int) -> bool:
        return self._play_on(REVEAL, i, j)

    def chord(self, i: int, j: int) -> bool:
        return self._play_on(CHORD, i, j)

    def mark(self, i: int, j: int, mark: int | None = None) -> bool:
        terms.check_mark(mark)
        return self._play_on(SETS_MARK[mark], i, j)

    def _play_on(self, action: Action, i: int, j: int) -> bool:
        return bool(self._play(Move(action, [grid_of(self).index(i, j)])).cells)

    def _play(self, move: Move) -> Step:
        """Play a move on each of its cells in turn. It happens whole or not at all."""
        history = self._history
        step = self._step = Step(move, self.open_count, self.flag_count, self.dealt)
        try:
            self._apply_rules(step)
        except BaseException:  # Ctrl-C in a long flood, or no no-guess board was found
            self._take_back(step)
            raise
        finally:
            self._step = None
        history.touched = step.cells
        if step.cells:
            history.steps.append(step)
            history.undone.clear()
            self._set_clock(has_begun=self.open_count > step.open_count)
        return step

    def _apply_rules(self, step: Step) -> None:
        action = step.move.action
        for cell in step.move.cells:
            i, j = divmod(cell, self.cols)
            if action is REVEAL:
                changed = super().reveal(i, j)
            elif action is CHORD:
                changed = super().chord(i, j)
            else:
                changed = self._put_mark(step, i, j, NEXT_MARK[action][self.mask[i][j]])
            if not changed:
                step.ignored.append((cell, moves.rule_that_ignores(self, action, i, j)))
        if self.autoflag and step.cells:
            for i, j in moves.sure_mines_after(self, step, is_first=not self._history.steps):
                self._put_mark(step, i, j, FLAG)

    def _set_clock(self, has_begun: bool) -> None:
        if self.state() is not PLAYING:
            self._history.clock.stop()
        elif has_begun:
            self._history.clock.start()

    # ---- Noting what the rules change

    def _put_mark(self, step: Step, i: int, j: int, mark: int) -> bool:
        old = self.mask[i][j]
        # An automatic flag that was taken off would only come straight back.
        if old == OPEN or (self.autoflag and old == FLAG and moves.is_sure_mine(self, i, j)):
            return False
        step.note(i * self.cols + j, old)
        if super().mark(i, j, mark):
            return True
        step.drop_last()
        return False

    def open_cell(self, i: int, j: int) -> None:
        if self._step is not None:
            self._step.note(i * self.cols + j, self.mask[i][j])
        super().open_cell(i, j)
        # With more than one mine in eight cells, floods stay small however large the board is.
        if self._step is not None and self.rows * self.cols > max(HUGE, 8 * self.mine_count):
            self._flood_ahead(self._step, i, j)

    def _flood_ahead(self, step: Step, i: int, j: int) -> None:
        """On a huge board, open all that a 0 leads to at once. The plain flood finds it done."""
        if self.mine[i][j] == 0 and self.number(i, j) == 0:
            for row, start, end in flood_runs(self.mine, self.mask, i, j):
                step.note_run(row * self.cols + start, self.mask[row][start:end])
                self.mask[row][start:end] = [OPEN] * (end - start)
                self.open_count += end - start

    # ---- Taking moves back

    def undo(self) -> bool:
        """Take back the last move, and any that it is joined to. False if there is none."""
        history = self._history
        steps = history.latest_steps(1)
        history.touched = moves.net_change(steps, self.mask)
        was_over = self.state() is not PLAYING
        for step in reversed(steps):
            self._take_back(step)
            history.undone.append(history.steps.pop().move)
        self._set_clock(has_begun=was_over and self.open_count > 0)
        return bool(steps)

    def redo(self) -> bool:
        """Play again what `undo` last took back. False if there is nothing."""
        history = self._history
        undone, history.undone = history.undone, []  # kept aside, since playing a move clears it
        steps: list[Step] = []
        try:
            while undone and (not steps or undone[-1].joined):
                steps.append(self._play(undone[-1]))
                undone.pop()
        finally:
            history.undone = undone
        history.touched = moves.net_change(steps, self.mask)
        return bool(steps)

    def _take_back(self, step: Step) -> None:
        for at in reversed(range(len(step.before))):
            i, j = divmod(step.cells[at], self.cols)
            self.mask[i][j] = step.before[at]
        self.open_count, self.flag_count = step.open_count, step.flag_count
        if step.opened:
            self.exploded = False
        if step.move.action is REVEAL and not step.was_dealt:
            # The mines are lifted, so that the next reveal is a first reveal again, and as safe.
            self.mine.reset(self.rows, self.cols)
            self.dealt = False
            self._history.clock = Clock()

    # ---- Looking

    def count(self) -> int:
        """How many mines there are."""
        return self.mine_count

    def flags(self) -> int:
        """How many flags are set."""
        return self.flag_count

    def seen(self) -> int:
        """How many safe cells are open."""
        return self.open_count

    def changed(self) -> list[Cell]:
        """The cells whose mask the last move, undo or redo changed."""
        return [divmod(cell, self.cols) for cell in self._history.touched]

    def view(self) -> View:
        """All that the player sees."""
        cells = glyphs(flat(self.mask), numbers_of(self), self.exploded)
        return View(self.rows, self.cols, self.mine_count, cells)

    def __str__(self) -> str:
        return str(self.view())  # the same as in the rules, and quick on any board

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return self.view()._repr_html_()

    def __copy__(self: Self) -> Self:
        """A twin to try moves on."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.mine, twin.mask, twin._history = copy(self.mine), copy(self.mask), copy(self._history)
        twin.mine[:], twin.mask[:] = self.mine.to_lists(), self.mask.to_lists()
        return twin


# ---- For the rest of the engine. These are functions, so that a program's game does not show them.

play_move = Game._play  # play_move(game, move)
set_up = Game._set_up  # set_up(game, board)


def history_of(game: Game) -> History:
    return game._history


def first_rule(game: Game) -> First:
    """What protects the first reveal. A no-guess board needs a 0 there, whatever `first` says."""
    return First.ZERO if game.no_guess else game.first
