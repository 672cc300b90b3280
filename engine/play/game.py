"""The one class above the rules. It adds seeds, given boards, undo, the clock and saves.

The rules in ../game.py know nothing of these. `Game` plays every move through them, and notes each
cell that they change. A typed line comes in at `play`, and a program's move at `reveal`, `chord` or
`mark`. Both lead to `play_move`.

`import mines` gives this class under the name `Minesweeper`.
"""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

from ..checks import check_mark, check_seed
from ..formats.saves import SAVE_START, Save, damaged, is_save, read_save, write_save
from ..game import Minesweeper
from ..grid import rows_of, shared_grid
from ..looks.notebook import glyph_table
from ..moves import CHORD, NEXT_MARK, REVEAL, Action, Ignored, LeftAlone, Move, Order, Shortcut
from ..placement import Dice, fresh_seed, next_seed
from ..planes import places
from ..solver.verdict import Verdict
from ..storage.disk import check_writable, start_of, write_whole
from ..terms import (
    FLAG,
    HIDDEN,
    OPEN,
    PLAYING,
    QUESTION,
    RESIGNED,
    Board,
    Cell,
    First,
    Layout,
    Rules,
    Size,
    Win,
)
from ..view import View, glyphs, join_rows
from . import review
from .flood import flood_runs
from .history import Clock, Help, History, Reached, Step, Turn, help_in, net_change, new_id
from .no_guess import NoBoard, no_guess_layout
from .score import score_of
from .sure_mines import is_sure_mine, mines_shown_by, numbers_to_look_at, unflagged_sure_mines

HUGE = 40_000  # cells. Up to 200x200, the plain flood opens a whole board in a moment.
CROWDED = 8  # with a mine in every so many cells, floods stay small however large the board is

# The action that each `mark(i, j, mark)` stands for.
MARK_ACTIONS = {
    None: Action.TOGGLE_FLAG,
    HIDDEN: Action.CLEAR_MARK,
    FLAG: Action.SET_FLAG,
    QUESTION: Action.SET_QUESTION,
}

Self = TypeVar("Self", bound="Game")


class Game(Minesweeper):
    """A game of `rows` by `cols` cells with `count` mines."""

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
        self.no_guess = bool(no_guess)
        self.autoflag = bool(autoflag)
        self._next_seed = seed  # for the next `reset`. With None, every game gets a fresh seed.
        self._step: Step | None = None  # the move that is being played
        self._saved_layout: Layout | None = None  # the mines of a save that is being replayed
        # Four names say what protects a reveal. Each starts from the one above it.
        #     _chosen_first    the player's choice, which is kept from one board to the next
        #     first            the same, but ANY on a board that is given
        #     first_rule()     the same, but ZERO in a no-guess game
        #     protection()     the same, but ANY once the mines are laid
        self._chosen_first = First.named(first)
        super().__init__(rows, cols, count, Win.named(win), self._chosen_first)

    # ---- Playing a line of moves

    def play(self, orders: Sequence[Order]) -> Turn:
        """Play all that one line asks for, as one turn.

        If no no-guess board can be found for its reveal, the whole turn is taken back.
        """
        turn = Turn()
        redo_list = self.history.undone  # no copy is needed, since `play_move` starts a new list
        try:
            for order in orders:
                left_alone = self._play_order(order, turn)
                if order.is_range:
                    turn.passed_over += left_alone
                else:
                    turn.skipped += left_alone
        except NoBoard:  # the line may have set flags before it came to its reveal
            if turn.steps:
                self.undo()
                self.history.undone = redo_list
            raise
        return turn

    def _play_order(self, order: Order, turn: Turn) -> list[LeftAlone]:
        """Add the moves that this order stands for to the turn. Returns the cells left alone."""
        if isinstance(order.action, Action):
            return self._add_move(turn, order.action, order.cells)
        if order.action is Shortcut.REVEAL_OR_SWEEP:
            numbers = [cell for cell in order.cells if self.mask_at(cell) == OPEN]
            unopened = [cell for cell in order.cells if self.mask_at(cell) != OPEN]
            left_alone = self._add_move(turn, REVEAL, unopened)
            left_alone += self._sweep(turn, numbers)
            return left_alone
        return self._play_sweep(order, turn)

    def _play_sweep(self, order: Order, turn: Turn) -> list[LeftAlone]:
        steps_before = len(turn.steps)
        if order.action is Shortcut.SWEEP_ALL:
            self._sweep_all(turn)
            left_alone = []
        else:
            left_alone = self._sweep(turn, order.cells)
        has_changed = len(turn.steps) > steps_before
        if order.is_range and has_changed:
            self.history.swept = True  # that saves so much time that the records must say so
        return left_alone

    def _sweep_all(self, turn: Turn) -> None:
        """Sweep every number, and then those near what that changed, until nothing changes."""
        numbers = numbers_to_look_at(self, changed=None)
        while numbers:
            steps_before = len(turn.steps)
            self._sweep(turn, numbers)
            changed = [cell for step in turn.steps[steps_before:] for cell in step.cells]
            numbers = numbers_to_look_at(self, changed)

    def _sweep(self, turn: Turn, cells: Sequence[int]) -> list[LeftAlone]:
        """Finish each of these numbers: flag its mines if it shows them, or else chord it."""
        left_alone = []
        for cell in cells:
            mines = mines_shown_by(self, *self.grid.cell(cell))
            unflagged = [self.grid.index(i, j) for i, j in mines if self.mask[i][j] != FLAG]
            if unflagged and self.state() is PLAYING:
                left_alone += self._add_move(turn, Action.SET_FLAG, unflagged, is_typed=False)
            else:
                for ignored in self._add_move(turn, CHORD, [cell]):
                    why = ignored.why
                    if why is Ignored.FLAGS_DIFFER:
                        why = Ignored.UNFINISHED  # the player asked for a sweep, and not a chord
                    left_alone.append(LeftAlone(cell, why))
        return left_alone

    def _add_move(
        self, turn: Turn, action: Action, cells: Sequence[int], is_typed: bool = True
    ) -> list[LeftAlone]:
        """Play a move as part of this turn.

        `is_typed` is false only for the flags that a sweep adds: see the table in `Move`.
        """
        joined = len(turn.steps) > 0
        step = self.play_move(Move(action, cells, joined, blind=joined and is_typed))
        if step.cells:
            turn.steps.append(step)
        return step.ignored

    # ---- Playing one move

    def reveal(self, i: int, j: int) -> bool:
        """Open a cell. A 0 opens its neighbours too, and a mine loses the game."""
        return self._play_at(REVEAL, i, j)

    def chord(self, i: int, j: int) -> bool:
        """If a number has just that many flags around it, open its other neighbours."""
        return self._play_at(CHORD, i, j)

    def mark(self, i: int, j: int, mark: int | None = None) -> bool:
        """Turn a flag on or off. Or give the mark that you want: FLAG, QUESTION or HIDDEN."""
        check_mark(mark)
        return self._play_at(MARK_ACTIONS[mark], i, j)

    def _play_at(self, action: Action, i: int, j: int) -> bool:
        step = self.play_move(Move(action, [self.grid.index(i, j)]))
        return len(step.cells) > 0

    def play_move(self, move: Move) -> Step:
        """Play a move on each of its cells in turn. It happens whole or not at all."""
        step = Step(move, self)
        self._step = step
        try:
            self._apply_rules(step)
        except BaseException:  # Ctrl-C in a long flood, or no no-guess board was found
            self._take_back(step)
            raise
        finally:
            self._step = None
        self.history.touched = step.cells
        if step.cells:
            self.history.steps.append(step)
            self.history.undone = []
            if self.state() is not PLAYING:
                self.history.clock.stop()
            elif step.opened:
                self.history.clock.start()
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
                changed = self._change_mark(step, action, i, j)
            if not changed:
                step.ignored.append(LeftAlone(cell, self.rule_that_ignores(action, i, j)))
        if self.autoflag and step.cells:
            self._flag_sure_mines(step)

    def _change_mark(self, step: Step, action: Action, i: int, j: int) -> bool:
        old = self.mask[i][j]
        if old == OPEN:
            return False
        if old == FLAG and self.is_flag_fixed(i, j):
            return False
        step.note(i * self.cols + j, old)
        changed = super().mark(i, j, NEXT_MARK[action][old])
        if not changed:
            step.drop_last_note()
        return changed

    def is_flag_fixed(self, i: int, j: int) -> bool:
        """A puzzle's flags are all proven, and an automatic one would only come straight back."""
        if self.history.puzzle:
            return True
        return self.autoflag and is_sure_mine(self, i, j)

    def _flag_sure_mines(self, step: Step) -> None:
        """Add the automatic flags to this step."""
        # A given board may start with sure mines anywhere.
        is_first_move = not self.history.steps
        # Where there is only one flag for each mine, a sure mine anywhere may be waiting for one.
        had_no_flag_left = step.flag_count_before == self.mine_count
        has_freed_a_flag = had_no_flag_left and self.flag_count < self.mine_count
        if is_first_move or has_freed_a_flag:
            mines = unflagged_sure_mines(self)
        else:
            mines = unflagged_sure_mines(self, changed=step.cells)
        for i, j in mines:
            self._change_mark(step, Action.SET_FLAG, i, j)

    def rule_that_ignores(self, action: Action, i: int, j: int) -> Ignored:
        """The rules say only that they did nothing. This works out which rule it was."""
        mask = self.mask[i][j]
        if self.state() is not PLAYING:
            return Ignored.GAME_OVER
        if action is CHORD:
            if mask != OPEN:
                return Ignored.NOT_OPEN
            if self.flags_around(i, j) != self.number(i, j):
                return Ignored.FLAGS_DIFFER
            return Ignored.NOTHING_TO_OPEN
        if mask == OPEN:
            return Ignored.ALREADY_OPEN
        if action is REVEAL:
            return Ignored.FLAGGED
        # The action was to mark an unopened cell, and only three things can stop that.
        if NEXT_MARK[action][mask] == mask:
            return Ignored.SAME_MARK
        if mask == FLAG:
            return Ignored.SURE_MINE  # a flag would not come off: see `is_flag_fixed`
        return Ignored.NO_FLAGS_LEFT  # a flag would not go on

    # ---- The rules call these two as they open cells, so this is where a step hears of it

    def open_cell(self, i: int, j: int) -> None:
        if self._step is not None:
            self._step.note(i * self.cols + j, self.mask[i][j])
        super().open_cell(i, j)

    def flood(self, i: int, j: int) -> None:
        """On a huge, open board the plain flood takes seconds, so it has a fast twin."""
        is_huge_and_open = self.grid.size > HUGE and self.grid.size > CROWDED * self.mine_count
        if not is_huge_and_open or self.mine[i][j] == 1 or self.number(i, j) > 0:
            super().flood(i, j)
            return
        self.open_cell(i, j)
        for row, start, end in flood_runs(self.mine, self.mask, i, j):
            if self._step is not None:
                self._step.note_run(row * self.cols + start, self.mask[row][start:end])
            self.mask[row][start:end] = [OPEN] * (end - start)
            self.open_count += end - start

    # ---- Giving up, and taking moves back

    def resign(self) -> bool:
        """End the game as lost. False if it is over already."""
        if self.state() is not PLAYING:
            return False
        self.exploded = True  # which is all that the rules know of a loss
        self.history.resigned = True
        self.history.touched = ()
        self.history.clock.stop()
        return True

    def undo(self) -> bool:
        """Take back the last move, and any that it is joined to. False if there is none."""
        history = self.history
        if history.resigned:
            history.resigned = False
            history.touched = []
            self.exploded = False
            self._play_on_after_ending()
            return True
        was_over = self.state() is not PLAYING
        steps = history.latest_steps(turns=1)
        history.touched = net_change(steps, self.mask)
        for step in reversed(steps):
            self._take_back(step)
            history.steps.pop()
            history.undone.append(step.move)
        if was_over:
            self._play_on_after_ending()
        # Taking back a flag tells nothing. But the player has seen what was opened.
        if any(step.opened for step in steps):
            history.note_help(Help.SOME)
        return len(steps) > 0

    def _play_on_after_ending(self) -> None:
        """Start the clock again. The player has seen the end, so this counts as help."""
        if self.state() is not PLAYING:  # a given board can be over before any move
            return
        if self.open_count > 0:
            self.history.clock.start()
        self.history.note_help(Help.SOME)

    def redo(self) -> bool:
        """Play again what `undo` last took back. False if there is nothing."""
        if self.history.resigned:
            return False
        undone = self.history.undone
        steps: list[Step] = []
        while undone:
            move = undone[-1]
            if steps and not move.joined:
                break  # this move begins the next turn
            steps.append(self.play_move(move))
            undone.pop()
            # `play_move` has given the history an empty redo list, so put ours back.
            self.history.undone = undone
        self.history.touched = net_change(steps, self.mask)
        return len(steps) > 0

    def _take_back(self, step: Step) -> None:
        for cell, mask in step.old_masks():
            i, j = divmod(cell, self.cols)
            self.mask[i][j] = mask
        self.open_count = step.open_count_before
        self.flag_count = step.flag_count_before
        if step.opened:
            self.exploded = False
        if step.move.action is REVEAL and not step.was_dealt:
            # The mines are lifted, so that the next reveal is a first reveal again, and as safe.
            self.mine.reset(self.rows, self.cols)
            self.dealt = False
            self.history.clock = Clock()

    # ---- Setting up

    @classmethod
    def under(cls: type[Self], rules: Rules, size: Size, seed: int | None) -> Self:
        """A game under these rules."""
        return cls(size.rows, size.cols, size.mines, seed, **rules._asdict())

    @classmethod
    def from_rows(cls: type[Self], rows: Iterable[str], *, win: str = "open") -> Self:
        """A game on a known board: a string for each row, `*` for a mine and `.` for safe."""
        height, width, cells = join_rows(rows, "*.")
        game = cls(win=win)
        game.set_up(Board(height, width, layout=bytes(cell == "*" for cell in cells)))
        return game

    def reset(
        self,
        rows: int | None = None,
        cols: int | None = None,
        count: int | None = None,
        seed: int | None = None,
    ) -> None:
        """Start a new game under the same rules. What is not given stays as it was."""
        if seed is None:
            seed = self._next_seed  # a seeded game is followed by another, so a run repeats
        if seed is not None:
            check_seed(seed)  # before anything is cleared, so that a bad seed changes nothing
        self._clear(
            self.rows if rows is None else rows,
            self.cols if cols is None else cols,
            self.mine_count if count is None else count,
        )
        if seed is None:
            self.seed = fresh_seed()
        else:
            self.seed = seed
            self._next_seed = next_seed(seed)
        if self.first_rule() is First.ANY:  # there is no first cell to wait for
            self.lay_mines(0, 0)

    def set_up(self, board: Board) -> None:
        """Start again on a board whose mines are given. This is no move: nothing undoes it."""
        self._clear(board.rows, board.cols, board.layout.count(1), board)
        self._lay(board.layout)
        # The flags go first, since the open cells may win the game, and then no flag can be set.
        # They are set with the rules' own `mark`, because ours would record a move.
        for cell in places(board.mask, FLAG):
            super().mark(*self.grid.cell(cell), FLAG)
        for cell in places(board.mask, OPEN):
            self.open_cell(*self.grid.cell(cell))
        if board.start is not None:
            i, j = self.grid.cell(board.start)
            if self.can_open(i, j):
                self.flood(i, j)

    def _clear(self, rows: int, cols: int, count: int, given: Board | None = None) -> None:
        super().reset(rows, cols, count)
        self.grid = shared_grid(rows, cols)
        self.history = History(given)
        self.first = First.ANY if given else self._chosen_first

    def lay_mines(self, i: int, j: int) -> None:
        if self._saved_layout is not None:
            self._lay(self._saved_layout)
        elif self.no_guess:
            start = self.grid.index(i, j)
            self._lay(no_guess_layout(self.grid, self.mine_count, start, Dice(self.seed)))
        else:
            super().lay_mines(i, j)

    def _lay(self, layout: Layout) -> None:
        self.mine[:] = [list(row) for row in rows_of(layout, self.cols)]
        self.dealt = True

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

    def unseen(self) -> int:
        """How many safe cells are still to be opened."""
        return self.grid.size - self.mine_count - self.open_count

    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mine_count)

    def rules(self) -> Rules:
        return Rules(self.win, self._chosen_first, self.no_guess, self.autoflag)

    def first_rule(self) -> First:
        """What protects the first reveal. A no-guess board needs a 0, whatever `first` says."""
        return First.ZERO if self.no_guess else self.first

    def protection(self) -> First:
        """What protects the next reveal. Once the mines are laid, nothing does."""
        return First.ANY if self.dealt else self.first_rule()

    def mask_at(self, cell: int) -> int:
        """The mask of the cell with this index."""
        i, j = divmod(cell, self.cols)
        return self.mask[i][j]

    def numbers(self) -> bytes:
        """The number of every cell, or MINE. It costs the whole board, so ask once."""
        return self.grid.numbers(self.mine.flat())

    def changed(self) -> list[Cell]:
        """The cells whose mask the last move, undo or redo changed."""
        return [self.grid.cell(cell) for cell in self.history.touched]

    def first_opened(self) -> int | None:
        """The index of the first safe cell that was revealed, by the player or for them."""
        given = self.history.given
        if given and given.start is not None:
            return given.start
        for step in self.history.steps:
            if step.move.action is REVEAL:
                i, j = self.grid.cell(step.cells[0])
                if self.mine[i][j] == 0:
                    return step.cells[0]
        return None

    def view(self) -> View:
        """All that the player sees."""
        cells = glyphs(self.mask.flat(), self.numbers(), lost=self.exploded)
        return View(self.rows, self.cols, self.mine_count, cells, self.protection())

    def __str__(self) -> str:
        return str(self.view())  # the same as in the rules, and quick on any board

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return glyph_table(self.view().to_rows())

    def __copy__(self: Self) -> Self:
        """A twin to try moves on."""
        # This is what `copy` does for any class: it makes a blank object, without calling
        # `__init__`, and gives it the same attributes.
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        # Moves change the matrices and the history, so the twin needs its own. The copy of a matrix
        # still shares its rows with the original, until `[:] =` replaces them.
        twin.mine = copy(self.mine)
        twin.mine[:] = self.mine.to_lists()
        twin.mask = copy(self.mask)
        twin.mask[:] = self.mask.to_lists()
        twin.history = self.history.twin()
        return twin

    # ---- Going over the game

    def judged_moves(self, start: int = 0) -> Iterator[review.Judged]:
        """Each move that opened cells, from the step with this index on."""
        steps = self.history.steps[start:]
        return review.judge_moves(self, steps, self.first_rule(), first_number=start + 1)

    def last_verdict(self) -> Verdict:
        """The verdict on the move that lost this game."""
        start = review.start_of_last_line(self.history.steps)
        last = list(self.judged_moves(start))[-1]
        assert last.verdict, "a certain move cannot lose"
        return last.verdict

    def loss(self) -> str | None:
        """Why the game was lost. None if it was not, or if the position was too large to tell."""
        if self.history.resigned:
            return RESIGNED
        return self.last_verdict().loss if self.exploded else None

    def score(self) -> dict[str, Any]:
        """The figures and grades of a finished game, as JSON's `score` gives them with --fair."""
        if self.state() is PLAYING:
            raise ValueError("a game has a score only once it is over")
        return score_of(self, self.history).fields() | self.grades()

    def grades(self) -> dict[str, Any]:
        """How well the game was reasoned, apart from its luck."""
        return {
            "guesses": sum(move.guesses for move in self.judged_moves()),
            "loss": self.loss(),
            "cleared": self.open_count / (self.grid.size - self.mine_count),
        }

    def review(self) -> list[dict[str, Any]]:
        """A verdict on each move that opened cells, by what could be seen before it."""
        return [move.fields(self.grid, origin=0) for move in self.judged_moves()]

    # ---- Saving

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game with its moves and time. Only an earlier save is ever replaced."""
        # A program can look at the mines, so its games never count as clean ones in the records.
        saved = self.to_save()._replace(id=new_id(), assisted=True)
        if not self._is_replayed_by(saved):
            raise ValueError("a save holds only moves, and this game's matrices were written to")
        file = Path(path).expanduser()
        check_writable(file)
        first_bytes = start_of(file, SAVE_START)
        if first_bytes and not is_save(first_bytes):
            raise FileExistsError(errno.EEXIST, "a file of another kind is there", str(file))
        write_whole({file: write_save(saved)})

    def _is_replayed_by(self, saved: Save) -> bool:
        try:
            again = Game.from_save(read_save(write_save(saved)))
        except ValueError:
            return False
        return again.mine == self.mine and again.mask == self.mask

    def to_save(self) -> Save:
        history = self.history
        return Save(
            id=history.id,
            size=self.size(),
            rules=self.rules(),
            seed=self.seed,
            given=history.given,
            layout=self.mine.flat() if self.dealt else None,
            moves=history.moves(),
            undone=list(reversed(history.undone)),  # a save lists the next one to redo first
            seconds=history.clock.seconds(),
            seen=self.open_count,
            assisted=history.help > Help.NONE,
            by_solver=history.help is Help.PLAYS,
            swept=history.swept,
            is_chosen=history.is_chosen,
            resigned=history.resigned,
            refused=history.refused,
            puzzle=history.puzzle,
        )

    def reached(self) -> Reached:
        is_over = self.state() is not PLAYING
        return Reached(self.history.help, self.history.puzzle, self.open_count, is_over)

    def remember(self, reached: Reached) -> None:
        """This board has been played before. Whatever more the player saw of it then is help."""
        if self.state() is not PLAYING:
            return
        self.history.inherit(reached)
        if reached.is_over or reached.seen > self.open_count:
            self.history.note_help(Help.SOME)

    @classmethod
    def from_save(cls: type[Self], saved: Save) -> Self:
        """Set the game up, and play its moves again. A FormatError if they make no sense."""
        game = cls.under(saved.rules, saved.size, saved.seed)
        if saved.given:
            game.set_up(saved.given)
        game._replay(saved)
        history = game.history
        history.id = saved.id
        history.swept = saved.swept
        history.is_chosen = saved.is_chosen
        history.refused = saved.refused
        history.puzzle = saved.puzzle
        if saved.resigned and not game.resign():
            raise damaged("it is resigned after its end")
        history.undone = list(reversed(saved.undone))
        history.help = help_in(saved)
        # The clock runs from the first reveal, which the replay has played if there was one. In a
        # puzzle it runs from the start.
        has_begun = history.clock.is_running() or saved.seconds > 0 or saved.puzzle is not None
        history.clock = Clock(saved.seconds)
        if has_begun and game.state() is PLAYING:
            history.clock.start()
        return game

    def _replay(self, saved: Save) -> None:
        # Dealing the mines afresh would give the same ones, but a no-guess board can take seconds.
        if saved.layout:
            self._saved_layout = saved.layout
        else:
            # The save says that no mines were laid, so none of its moves should lay any. If one
            # tries, it gets an empty layout, and the save is refused below.
            self._saved_layout = bytes(self.grid.size)
        for number, move in enumerate(saved.moves, 1):
            if not self.play_move(move).cells:
                raise damaged(f"move {number} cannot be played")
        self._saved_layout = None
        layout = self.mine.flat() if self.dealt else None
        if layout != saved.layout:
            raise damaged("its layout does not belong to its moves")
