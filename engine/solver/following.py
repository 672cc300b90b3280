"""What is proven, kept up to date as a game goes on, so that a move costs what it changed.

`analyse` starts from the whole board each time. A follower reads the board once, and after that
it is told only of the cells that change. It gets their glyphs, so it knows no more than a player.
"""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..view import DIGITS, View
from .budget import OverBudget
from .clues import linked_clues, settle, split
from .odds import analyse, counting_budget
from .sweep import count

ZERO = ord("0")
FLOOD_SHARE, FLOOD_CELLS = 0.05, 100  # after a larger flood, the whole board is quicker to read


class Follower:
    def __init__(self, view: View) -> None:
        self.grid, self._start = view.grid, view
        self._glyphs = bytearray(view.cells, "ascii")
        self._view: View | None = view  # None while it is out of date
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
        self._read(opened)

    def glyph(self, cell: int) -> str:
        return chr(self._glyphs[cell])

    def view(self) -> View:
        if self._view is None:
            start = self._start
            self._view = View(start.rows, start.cols, start.mines, self._glyphs.decode())
        return self._view

    def safe_cells(self) -> list[int]:
        """Some unopened cells that the numbers prove safe. If none, the mine total still may."""
        if not self._safe:
            self._count(self._uncounted)
        return sorted(self._safe)

    def next_safe(self) -> int | None:
        """One of those cells. They take turns, so one that is left shut holds up no others."""
        if not (self._safe or self.safe_cells()):
            return None
        cell: int = next(iter(self._safe))
        self._safe.move_to_end(cell)
        return cell

    def chance(self, cell: int) -> float:
        """The chance of a mine. It costs the whole board unless the numbers nearby settle it."""
        if self._unknown[cell]:
            self._count(self._numbers_at(cell))
        if self._unknown[cell]:
            return analyse(self.view()).chance(cell)
        return float(cell in self._mines)

    # ---- What single numbers decide

    def _read_whole_board(self) -> None:
        settled = settle(self.view())
        planes = settled.planes
        self._unknown = bytearray(planes.unpack(settled.unknown))
        self._mines = set(planes.indices(settled.mines))
        self._safe = OrderedDict.fromkeys(planes.indices(settled.safe))  # those still unopened
        # For each number that is not finished: the unknown cells round it, and their mines.
        self._cells: dict[int, list[int]] = {}
        self._needs: dict[int, int] = {}
        self._uncounted: set[int] = set()  # the numbers that changed since their part was counted
        self._read(settled.clues_beside(settled.unknown))

    def _read(self, numbers: Iterable[int]) -> None:
        unknown, steps, edges = self._unknown, self.grid.steps, self.grid.edges
        for at in numbers:
            if cells := [at + step for step in steps[edges[at]] if unknown[at + step]]:
                found = len(self._mines.intersection(self.grid.around(at)))
                self._cells[at], self._needs[at] = cells, self._glyphs[at] - ZERO - found
                self._learn(self._decided_by(at))

    def _learn(self, facts: list[tuple[int, int]]) -> None:
        """Each fact is a cell, and 1 if it is a mine. The list grows with what follows."""
        for cell, mine in facts:
            if self._unknown[cell]:
                self._unknown[cell] = 0
                if mine:
                    self._mines.add(cell)
                else:
                    self._safe[cell] = None
                for at in self._numbers_at(cell):
                    self._cells[at].remove(cell)
                    self._needs[at] -= mine
                    facts += self._decided_by(at)

    def _numbers_at(self, cell: int) -> set[int]:
        return self._cells.keys() & self.grid.around(cell)

    def _decided_by(self, at: int) -> list[tuple[int, int]]:
        """Look again at a number that is new or has changed. If it is finished, forget it."""
        cells, needs = self._cells[at], self._needs[at]
        if 0 < needs < len(cells):
            self._uncounted.add(at)
            return []
        del self._cells[at], self._needs[at]
        self._uncounted.discard(at)
        return [(cell, min(needs, 1)) for cell in cells]

    # ---- What counting decides

    def _count(self, numbers: Iterable[int]) -> None:
        """Count the parts that these numbers belong to, unless that has been done."""
        cells = {cell for at in numbers for cell in self._cells[at]}
        linked = set(linked_clues(cells, self._numbers_at, self._cells.__getitem__))
        if self._uncounted.isdisjoint(linked):
            return
        for part in split([(self._needs[at], tuple(self._cells[at])) for at in sorted(linked)]):
            with suppress(OverBudget):
                self._learn(list(count(part, counting_budget(self._start)).certain().items()))
        self._uncounted -= linked
