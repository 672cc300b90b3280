"""The rules of Minesweeper.

A game is two matrices. `mine` says what lies under each cell and never changes during play.
`mask` says what covers each cell, and it is all that a move changes.
"""

from collections.abc import Iterable
from copy import copy, deepcopy
from typing import TypeVar

from engine.chain import OPENABLE, open_chain
from engine.clock import Clock
from engine.dice import Dice, check_seed, fresh_seed, next_seed
from engine.grid import check_size, grid_of, places
from engine.history import CHORD, REVEAL, Action, Ignored, Move, Step
from engine.matrix import Matrix
from engine.placement import Placement, number_cells, scatter
from engine.terms import (
    FIRST_RULES,
    FLAG,
    HIDDEN,
    LOST,
    OPEN,
    PLAYING,
    QUESTION,
    WIN_RULES,
    WON,
    Board,
    Layout,
    Mask,
    Size,
    State,
)
from engine.view import GLYPHS, View, glyphs, join_rows

Game = TypeVar("Game", bound="Minesweeper")

# The mark that each action leaves on a cell that is hidden, flagged or question-marked.
NEXT_MARK: dict[Action, dict[int, Mask]] = {
    Action.TOGGLE_FLAG: {HIDDEN: FLAG, FLAG: HIDDEN, QUESTION: FLAG},
    Action.TOGGLE_QUESTION: {HIDDEN: QUESTION, FLAG: QUESTION, QUESTION: HIDDEN},
    Action.CYCLE_MARK: {HIDDEN: FLAG, FLAG: QUESTION, QUESTION: HIDDEN},
    Action.SET_FLAG: {HIDDEN: FLAG, FLAG: FLAG, QUESTION: FLAG},
    Action.SET_QUESTION: {HIDDEN: QUESTION, FLAG: QUESTION, QUESTION: QUESTION},
    Action.CLEAR_MARK: {HIDDEN: HIDDEN, FLAG: HIDDEN, QUESTION: HIDDEN},
}
SETS_MARK = {
    None: Action.TOGGLE_FLAG,
    HIDDEN: Action.CLEAR_MARK,
    FLAG: Action.SET_FLAG,
    QUESTION: Action.SET_QUESTION,
}


class Minesweeper:
    # ---- Setting up

    def __init__(
        self,
        rows: int = 8,
        cols: int = 8,
        count: int = 10,
        seed: int | None = None,
        *,
        win: str = "open",
        first: str = "opening",
        placement: Placement = scatter,
    ) -> None:
        check_size(rows, cols, count)
        if seed is not None:
            check_seed(seed)
        for name, rule, known in ("win", win, WIN_RULES), ("first", first, FIRST_RULES):
            if rule not in known:
                raise ValueError(f"{name} must be one of {', '.join(known)}, not {rule!r}")
        self.win, self.first, self.placement = win, first, placement
        self.no_guess = placement is not scatter
        self._seeded = seed is not None
        self.mine = Matrix(rows, cols)  # 1 for a mine, 0 for a safe cell
        self.mask = Matrix(rows, cols)  # a Mask for each cell
        self._new_game(Size(rows, cols, count), fresh_seed() if seed is None else seed)

    @classmethod
    def from_rows(cls: type[Game], rows: Iterable[str], *, win: str = "open") -> Game:
        """A game on a known board: a string for each row, `*` for a mine and `.` for safe."""
        height, width, cells = join_rows(rows, "*.")
        game = cls(height, width, cells.count("*"), win=win)
        game.set_up(Board(height, width, bytes(cell == "*" for cell in cells)))
        return game

    def reset(
        self, rows: int | None = None, cols: int | None = None, count: int | None = None
    ) -> None:
        """Start a new game under the same rules. What is not given stays as it was."""
        size = Size(
            self.rows if rows is None else rows,
            self.cols if cols is None else cols,
            self._count if count is None else count,
        )
        check_size(*size)
        self._new_game(size, next_seed(self.seed) if self._seeded else fresh_seed())

    def set_up(self, board: Board) -> None:
        """Start again on a board whose mines are given. They are never moved."""
        size = Size(board.rows, board.cols, board.layout.count(1))
        check_size(*size)
        self._clear(size)
        self.given: Board | None = board
        self._lay(board.layout)
        step = Step()  # the set-up is no move: nothing undoes it
        for index in places(board.mask, FLAG):
            self._mark(index, Action.SET_FLAG, step)
        for index in places(board.mask, OPEN):
            self.mask.cells[index] = OPEN
            self._seen += 1
        if board.start is not None:
            self._reveal(board.start, step)
        if (self._seen or self._flags) and self._has_won():
            self._state = WON

    def _new_game(self, size: Size, seed: int) -> None:
        self.seed, self.given = seed, None
        self._clear(size)
        # Mines usually wait for the first reveal, so that they can keep clear of it.
        if self.first == "any" and not self.no_guess:
            self._deal(0)

    def _clear(self, size: Size) -> None:
        self.rows, self.cols, self._count = size
        self.grid = grid_of(self.rows, self.cols)
        self.mask.reset(self.rows, self.cols)
        self._lift_mines()
        self._state = PLAYING
        self._seen: int = 0
        self._flags: int = 0
        self._found = 0  # flags that are on mines
        self.steps: list[Step] = []  # the moves so far
        self.undone: list[Move] = []  # the moves that `redo` would play, the next one last

    def _deal(self, start: int) -> None:
        self._lay(self.placement(self.grid, self._count, start, self.first, Dice(self.seed)))

    def _lay(self, layout: Layout) -> None:
        self.mine.cells[:] = layout
        self.numbers = number_cells(self.grid, layout)
        self._found = sum(layout[index] for index in places(self.mask.cells, FLAG))
        self.dealt = True

    def _lift_mines(self) -> None:
        self.mine.reset(self.rows, self.cols)
        self.numbers = bytes(self.grid.size)
        self.dealt = False
        self.clock = Clock()

    # ---- Moves. Each of the three returns whether it changed anything.

    def reveal(self, i: int, j: int) -> bool:
        """Open a cell. A 0 opens its neighbours too, and a mine loses the game."""
        return bool(self.play(Move(REVEAL, [self.grid.index(i, j)])).cells)

    def chord(self, i: int, j: int) -> bool:
        """Open the other neighbours of a number that has as many flags around it."""
        return bool(self.play(Move(CHORD, [self.grid.index(i, j)])).cells)

    def mark(self, i: int, j: int, mark: Mask | None = None) -> bool:
        """Put this mark on an unopened cell. With none given, turn a flag on or off."""
        if mark not in list(SETS_MARK):  # a dict would raise TypeError for an unhashable mark
            raise ValueError("a mark is Mask.FLAG, Mask.QUESTION or Mask.HIDDEN")
        return bool(self.play(Move(SETS_MARK[mark], [self.grid.index(i, j)])).cells)

    def play(self, move: Move) -> Step:
        """Play a move on each of its cells in turn. It happens whole or not at all."""
        step = Step(move, (self._seen, self._flags, self._found))
        if self._state is not PLAYING:
            step.ignored = move.cells[0], Ignored.GAME_OVER
            return step
        try:
            self._apply(move, step)
        except BaseException:  # Ctrl-C in a long chain, or a placement that gave up
            self._take_back(step)
            raise
        if step.cells:
            self.steps.append(step)
            self.undone.clear()
        return step

    def _apply(self, move: Move, step: Step) -> None:
        for index in move.cells:
            if move.action is REVEAL:
                ignored = self._reveal(index, step)
            elif move.action is CHORD:
                ignored = self._chord(index, step)
            else:
                ignored = self._mark(index, move.action, step)
            if ignored:
                step.ignored = step.ignored or (index, ignored)
            elif self._state is LOST or self._has_won():
                self._state = LOST if self._state is LOST else WON
                self.clock.stop()
                return
            elif self._seen > step.counters[0]:
                self.clock.start()

    def _reveal(self, index: int, step: Step) -> Ignored | None:
        mask = self.mask.cells
        if mask[index] not in OPENABLE:
            return Ignored.FLAGGED if mask[index] == FLAG else Ignored.ALREADY_OPEN
        if not self.dealt:
            step.dealt = True
            self._deal(index)
        step.picks.append(index)
        earlier = len(step.cells)
        open_chain(index, self.grid, self.numbers, mask, step)
        if self.mine.cells[index]:
            self._state = LOST
        else:
            self._seen += len(step.cells) - earlier
        return None

    def _chord(self, index: int, step: Step) -> Ignored | None:
        mask, around = self.mask.cells, self.grid.around(index)
        if mask[index] != OPEN:
            return Ignored.NOT_OPEN
        if [mask[other] for other in around].count(FLAG) != self.numbers[index]:
            return Ignored.FLAGS_DIFFER
        unopened = [other for other in around if mask[other] in OPENABLE]
        for other in unopened:
            self._reveal(other, step)
        return None if unopened else Ignored.NOTHING_TO_OPEN

    def _mark(self, index: int, action: Action, step: Step) -> Ignored | None:
        old = self.mask.cells[index]
        if old == OPEN:
            return Ignored.ALREADY_OPEN
        new = NEXT_MARK[action][old]
        if new == old:
            return Ignored.SAME_MARK
        if new == FLAG and self.win != "open" and self._flags == self._count:
            return Ignored.NO_FLAGS_LEFT
        step.cells.append(index)
        step.before.append(old)
        self.mask.cells[index] = new
        planted = (new == FLAG) - (old == FLAG)
        self._flags += planted
        self._found += planted * self.mine.cells[index]
        return None

    def _has_won(self) -> bool:
        all_open = not self.unseen()
        if self.win == "open":
            return all_open
        all_flagged = self.dealt and self._found == self._flags == self._count
        # With no mines there is nothing to flag, and the game is won by opening a cell.
        return all_flagged and (all_open if self.win == "both" else self._seen + self._flags > 0)

    # ---- Taking moves back

    def undo(self) -> None:
        """Take back the last move, and any that it is joined to."""
        while self.steps:
            step = self.steps.pop()
            self._take_back(step)
            self.undone.append(step.move)
            if not step.move.joined:
                return

    def redo(self) -> None:
        """Play again what `undo` last took back."""
        undone, self.undone = self.undone, []  # kept aside, since playing clears it
        try:
            while undone:
                self.play(undone[-1])
                undone.pop()
                if undone and not undone[-1].joined:
                    return
        finally:
            self.undone = undone

    def _take_back(self, step: Step) -> None:
        mask = self.mask.cells
        for at in reversed(range(len(step.before))):
            mask[step.cells[at]] = step.before[at]
        self._seen, self._flags, self._found = step.counters
        if step.dealt:
            self._lift_mines()  # so that the next reveal is a first reveal, and as safe
        if self._state is not PLAYING and self._seen:
            self.clock.start()
        self._state = PLAYING

    # ---- Looking

    def state(self) -> State:
        return self._state

    def count(self) -> int:
        """How many mines there are."""
        return self._count

    def flags(self) -> int:
        """How many flags are set."""
        return self._flags

    def seen(self) -> int:
        """How many safe cells are open."""
        return self._seen

    def unseen(self) -> int:
        """How many safe cells are still to be opened."""
        return self.grid.size - self._count - self._seen

    def size(self) -> Size:
        return Size(self.rows, self.cols, self._count)

    def glyph(self, index: int) -> str:
        """What the player sees of one cell."""
        return GLYPHS[self._state is LOST][16 * self.mask.cells[index] + self.numbers[index]]

    def view(self) -> View:
        """All that the player sees."""
        cells = glyphs(self.mask.cells, self.numbers, self._state is LOST)
        return View(self.rows, self.cols, self._count, cells)

    def __copy__(self: Game) -> Game:
        """A twin to try moves on. Steps never change once played, so the two share them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.mine, twin.mask, twin.clock = deepcopy((self.mine, self.mask, self.clock))
        twin.steps, twin.undone = copy(self.steps), copy(self.undone)
        return twin
