"""The game as the console, the bots and other programs get it.

On top of the rules (game.py) and their history (history.py), it adds seeds, boards whose mines are
given, automatic flags, and the view that a player has.
"""

from collections.abc import Iterable
from typing import TypeVar

from engine.autoflag import is_sure_mine, sure_mines_after
from engine.dice import Dice, fresh_seed, next_seed
from engine.grid import places, rows_of
from engine.history import RememberingGame
from engine.limits import check_seed
from engine.moves import CHORD, REVEAL, SETS_MARK, Action, Ignored, Move, Step
from engine.placement import Placement
from engine.terms import FLAG, MINE, OPEN, Board, Cell, First, Layout, Origin, Size, Win
from engine.view import View, glyph, glyphs, join_rows
from engine.whole_board import flat, number_cells

Self = TypeVar("Self", bound="Game")


class Game(RememberingGame):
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
        autoflag: bool = False,
        placement: Placement | None = None,
    ) -> None:
        self.autoflag = autoflag
        self.placement = placement  # another way of laying the mines than at random
        self.no_guess = placement is not None
        self._next_seed = seed  # None where games need not repeat
        super().__init__(rows, cols, count, Win.named(win), First.named(first))

    @classmethod
    def from_rows(cls: type[Self], rows: Iterable[str], *, win: str = "open") -> Self:
        """A game on a known board: a string for each row, `*` for a mine and `.` for safe."""
        height, width, cells = join_rows(rows, "*.")
        game = cls(height, width, cells.count("*"), win=win)
        game.set_up(Board(height, width, bytes(cell == "*" for cell in cells)))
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
            check_seed(seed)
        super().reset(
            self.rows if rows is None else rows,
            self.cols if cols is None else cols,
            self.mine_count if count is None else count,
        )
        self.seed = fresh_seed() if seed is None else seed
        self._next_seed = None if seed is None else next_seed(seed)
        self.given: Board | None = None
        if self.first_reveal() is First.ANY:  # there is no first cell to wait for
            self.lay_mines(0, 0)

    def set_up(self, board: Board) -> None:
        """Start again on a board whose mines are given. This is no move: nothing undoes it."""
        super().reset(board.rows, board.cols, board.layout.count(1))
        self.given = board
        self._lay(board.layout)
        for cell in places(board.mask, FLAG):
            self.put_mark(*self.grid.cell(cell), FLAG)
        for cell in places(board.mask, OPEN):
            self.open_cell(*self.grid.cell(cell))
        if board.start is not None and self.can_open(*self.grid.cell(board.start)):
            self.flood(*self.grid.cell(board.start))

    def lay_mines(self, i: int, j: int) -> None:
        if self.placement is None:
            super().lay_mines(i, j)
        else:
            start, dice = self.grid.index(i, j), Dice(self.seed)
            self._lay(self.placement(self.grid, self.mine_count, start, self.first, dice))

    def _lay(self, layout: Layout) -> None:
        self.mine[:] = map(list, rows_of(layout, self.cols))
        self.dealt = True

    # ---- Moves, each played so that it can be undone

    def reveal(self, i: int, j: int) -> bool:
        return self._play_on(REVEAL, i, j)

    def chord(self, i: int, j: int) -> bool:
        return self._play_on(CHORD, i, j)

    def mark(self, i: int, j: int, mark: int | None = None) -> bool:
        if mark not in list(SETS_MARK):  # a dict would raise TypeError for an unhashable mark
            raise ValueError("a mark is Mask.FLAG, Mask.QUESTION or Mask.HIDDEN")
        return self._play_on(SETS_MARK[mark], i, j)

    def _play_on(self, action: Action, i: int, j: int) -> bool:
        return bool(self.play(Move(action, [self.grid.index(i, j)])).cells)

    # ---- Automatic flags

    def carry_out(self, step: Step) -> None:
        super().carry_out(step)
        if self.autoflag and step.cells:
            for i, j in sure_mines_after(self, step):
                self.put_mark(i, j, FLAG)

    def put_mark(self, i: int, j: int, mark: int) -> bool:
        if self.autoflag and self.mask[i][j] == FLAG and is_sure_mine(self, i, j):
            return False  # an automatic flag that was taken off would only come straight back
        return super().put_mark(i, j, mark)

    def why_ignored(self, action: Action, i: int, j: int) -> Ignored:
        why = super().why_ignored(action, i, j)
        is_kept = self.mask[i][j] == FLAG and why is Ignored.NO_FLAGS_LEFT
        return Ignored.SURE_MINE if is_kept else why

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

    def changed(self) -> list[Cell]:
        """The cells whose mask the last move, undo or redo changed."""
        return [self.grid.cell(cell) for cell in self.touched]

    def first_reveal(self) -> First:
        """What protects it. A no-guess board needs an opening, whatever `first` says."""
        return First.OPENING if self.no_guess else self.first

    def origin(self) -> Origin:
        return self.given.origin if self.given else Origin.DEALT

    def layout(self) -> Layout:
        return flat(self.mine)

    def masks(self) -> bytes:
        return flat(self.mask)

    def numbers(self) -> bytes:
        """The number of every cell, or MINE. It costs the whole board, so ask once."""
        return number_cells(self.grid, self.layout())

    def glyph(self, cell: int) -> str:
        """What the player sees of one cell."""
        i, j = divmod(cell, self.cols)
        mask = self.mask[i][j]
        number = MINE if self.mine[i][j] else self.number(i, j) if mask == OPEN else 0
        return glyph(mask, number, self.exploded)

    def view(self) -> View:
        """All that the player sees."""
        cells = glyphs(self.masks(), self.numbers(), self.exploded)
        return View(self.rows, self.cols, self.mine_count, cells)

    def __str__(self) -> str:
        return str(self.view())
