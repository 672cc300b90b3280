"""What is proven, kept up to date as a game goes on, so that a move costs only what it changed.

`analyse` starts from the whole board each time, which is too slow for every move of a huge game. A
follower reads the board once, and after that it is told only of the cells that change. It gets
their glyphs, so it knows no more than a player does.

In the row `1 . 1 . . .`, cell 1 is a mine, and so cell 3 is safe. If that is opened and shows a 0,
the follower has only that one number to look at, and finds that cell 4 is safe.

>>> follower = Follower(View.from_rows(["1.1..."], mines=2))
>>> follower.safe_cells()
[3]
>>> follower.see([3], "0")
>>> follower.safe_cells()
[4]

It tries the cheapest reasoning first. Single numbers are followed up at once. A part is counted
only when an answer needs it, and the whole board is analysed only for a chance that is in doubt.
"""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..view import DIGITS, NUMBER_SHOWN, View
from .budget import OverBudget
from .clues import linked_clues, settle, split, unknown_around
from .odds import analyse, counting_budget
from .sweep import count

# A move that changes more than this share of the board, and so many cells besides, is a large
# flood. After one, it is quicker to read the whole board again.
FLOOD_SHARE = 0.05
FLOOD_CELLS = 100

Fact = tuple[int, int]  # a cell, and the mines in it: 1 or 0


class LiveClue:
    """What a number still says: so many mines among these unknown cells. It shrinks in place."""

    def __init__(self, needed: int, cells: list[int]) -> None:
        self.needed = needed
        self.cells = cells


class Follower:
    """Follows one game from this view on. It knows each clue by the open cell that shows it."""

    def __init__(self, view: View) -> None:
        self.grid = view.grid
        self._first_view = view
        self._view: View | None = view  # None while it is out of date
        self._glyphs = bytearray(view.cells, "ascii")
        self._read_whole_board()

    def see(self, cells: Sequence[int], glyphs: str) -> None:
        """Take note of what these cells show now. A mark counts for nothing."""
        self._view = None
        for cell, glyph in zip(cells, glyphs.encode(), strict=True):
            self._glyphs[cell] = glyph
        if len(cells) > FLOOD_SHARE * self.grid.size + FLOOD_CELLS:
            self._read_whole_board()
            return
        opened = [cell for cell, glyph in zip(cells, glyphs, strict=True) if glyph in DIGITS]
        self._learn([(cell, 0) for cell in opened if self._unknown[cell]])
        for cell in opened:
            self._safe.pop(cell, None)
        self._read_numbers(opened)

    def glyph(self, cell: int) -> str:
        return chr(self._glyphs[cell])

    def view(self) -> View:
        if self._view is None:
            first = self._first_view
            self._view = View(first.rows, first.cols, first.mines, self._glyphs.decode())
        return self._view

    def safe_cells(self) -> list[int]:
        """Some unopened cells that the numbers prove safe. If none, the mine total still may."""
        self._look_for_safe_cells()
        return sorted(self._safe)

    def next_safe(self) -> int | None:
        """One of those cells. They take turns, so one that is left shut holds up no others."""
        self._look_for_safe_cells()
        if not self._safe:
            return None
        cell = next(iter(self._safe))
        self._safe.move_to_end(cell)
        return cell

    def chance(self, cell: int) -> float:
        """The chance of a mine. It costs the whole board unless the numbers nearby settle it."""
        if self._unknown[cell]:
            self._count_parts_of(self._clues_at(cell))
        if self._unknown[cell]:  # even after counting its part
            return analyse(self.view()).chance(cell)
        return 1.0 if cell in self._mines else 0.0

    # ---- What single numbers decide

    def _read_whole_board(self) -> None:
        """Forget all that was known, and start afresh."""
        settled = settle(self.view())
        planes = settled.planes
        self._unknown = bytearray(planes.unpack(settled.unknown))  # 1 for each unknown cell
        self._mines = set(planes.indices(settled.mines))
        # The safe cells that are still unopened. Only the keys matter: it is a queue and a set.
        self._safe: OrderedDict[int, None] = OrderedDict.fromkeys(planes.indices(settled.safe))
        self._clues: dict[int, LiveClue] = {}  # the numbers that touch an unknown cell
        self._uncounted: set[int] = set()  # those that have changed since their part was counted
        self._read_numbers(settled.clues_beside(settled.unknown))

    def _read_numbers(self, opened: Iterable[int]) -> None:
        """Make a clue of each of these open cells, and learn what it decides."""
        for at in opened:
            cells = unknown_around(self.grid, self._unknown, at)
            if cells:
                number = NUMBER_SHOWN[self._glyphs[at]]
                found = len(self._mines.intersection(self.grid.around(at)))
                self._clues[at] = LiveClue(number - found, cells)
                self._learn(self._look_again_at(at))

    def _learn(self, facts: list[Fact]) -> None:
        """Take in these facts, and all that single numbers make of them."""
        for cell, mines in facts:  # the list grows as this loop goes along it
            if not self._unknown[cell]:
                continue
            self._unknown[cell] = 0
            if mines:
                self._mines.add(cell)
            else:
                self._safe[cell] = None
            for at in self._clues_at(cell):
                clue = self._clues[at]
                clue.cells.remove(cell)
                clue.needed -= mines
                facts += self._look_again_at(at)

    def _look_again_at(self, at: int) -> list[Fact]:
        """What a new or changed clue decides. If it decides its cells, it is done with."""
        clue = self._clues[at]
        if 0 < clue.needed < len(clue.cells):
            self._uncounted.add(at)
            return []
        del self._clues[at]
        self._uncounted.discard(at)
        mines_in_each = min(clue.needed, 1)  # it needs none of its cells, or else all of them
        return [(cell, mines_in_each) for cell in clue.cells]

    def _clues_at(self, cell: int) -> set[int]:
        return self._clues.keys() & self.grid.around(cell)

    def _cells_of(self, at: int) -> list[int]:
        return self._clues[at].cells

    # ---- What counting decides

    def _look_for_safe_cells(self) -> None:
        """If no safe cell is known, count each part that has changed."""
        if not self._safe:
            self._count_parts_of(self._uncounted)

    def _count_parts_of(self, numbers: Iterable[int]) -> None:
        """Count the parts that these numbers belong to, unless that has been done."""
        cells = {cell for at in numbers for cell in self._cells_of(at)}
        linked = set(linked_clues(cells, self._clues_at, self._cells_of))
        if self._uncounted.isdisjoint(linked):
            return
        clues = []
        for at in sorted(linked):
            clue = self._clues[at]
            clues.append((clue.needed, tuple(clue.cells)))
        for part in split(clues):
            with suppress(OverBudget):  # a part that is too tangled proves nothing here
                counted = count(part, counting_budget(self._first_view))
                self._learn(list(counted.certain().items()))
        self._uncounted -= linked
