"""A flood in slow motion: the order in which a queue would open the cells, and recursion.

The game itself keeps only the result, so the flood is run again here, on flat arrays that stay
small for a million cells. The tests hold its order to that of `flood` in game.py.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from engine.history import Game
from engine.palette import CLUE, TARGET
from engine.screen.figure import Figure, Key, Panel
from engine.terms import MINE, OPEN
from engine.view import glyphs
from engine.whole_board import CAN_OPEN, flat, grid_of, numbers_of


class Flood:
    """What revealing `start` would open. It must be a cell that can be revealed."""

    def __init__(self, game: Game, start: int) -> None:
        if not game.dealt:  # the first reveal would lay the mines, so a copy does
            game = copy(game)
            game.lay_mines(*grid_of(game).cell(start))
        self.grid, self.start = grid_of(game), start
        self.masks, self.numbers = flat(game.mask), numbers_of(game)
        self.hits_a_mine = self.numbers[start] == MINE

    @cached_property
    def waves(self) -> list[Sequence[int]]:
        """The first wave is the cell itself. Each later one is opened by the 0s of the last."""
        closed = self._closed_but_start()
        waves: list[Sequence[int]] = []
        wave = array("I", [self.start])
        while wave:
            waves.append(wave)
            queue, wave = self.zeros(wave), array("I")
            for zero in queue:
                for cell in self.grid.around(zero):
                    if closed[cell]:
                        closed[cell] = False
                        wave.append(cell)
        return waves

    def zeros(self, wave: Sequence[int]) -> list[int]:
        return [cell for cell in wave if self.numbers[cell] == 0]

    def stages(self) -> int:
        """How many waves it takes to empty the queue. The last may find nothing to open."""
        return len(self.waves) + bool(self.zeros(self.waves[-1]))

    def wave(self, number: int) -> Sequence[int]:
        return self.waves[number - 1] if number <= len(self.waves) else []

    def queue(self, number: int) -> list[int]:
        """The cells that wait in the queue when this wave has opened, the next one first."""
        return self.zeros(self.wave(number))

    def size(self) -> int:
        return sum(map(len, self.waves))

    def glyphs_after(self, number: int) -> str:
        masks = bytearray(self.masks)
        for wave in self.waves[:number]:
            for cell in wave:
                masks[cell] = OPEN
        return glyphs(masks, self.numbers, lost=False)

    @cached_property
    def recursion(self) -> tuple[Sequence[int], Sequence[int]]:
        """The same cells in the order that recursion would reach them, and each call's depth."""
        closed = self._closed_but_start()
        order, depths = array("I", [self.start]), array("I", [1])
        calls = array("I", [self.start])  # stands in for Python's own stack, which would overflow
        while calls:
            around = self.grid.around(calls[-1]) if self.numbers[calls[-1]] == 0 else []
            for cell in around:
                if closed[cell]:
                    closed[cell] = False
                    calls.append(cell)
                    order.append(cell)
                    depths.append(len(calls))
                    break
            else:
                calls.pop()
        return order, depths

    def _closed_but_start(self) -> bytearray:
        closed = bytearray(self.masks.translate(CAN_OPEN))
        closed[self.start] = False
        return closed


# ---- Pictures of a flood: its waves so far, or the path that recursion takes.

SHADES = 5
MOST_MARKED = 200  # cells of a queue


def waves_figure(flood: Flood, stage: int, *notes: str, queue: bool = True) -> Figure:
    """The flood as it stands after this wave, with the queue marked if that is wanted."""
    numbered = ((cell, n) for n, wave in enumerate(flood.waves[:stage], 1) for cell in wave)
    marks = dict.fromkeys(flood.queue(stage)[:MOST_MARKED] if queue else (), CLUE)
    shown = flood.glyphs_after(stage)  # with its 0s written out, since they are the point here
    panels = [
        _numbered(flood, "wave", numbered, len(flood.waves)),
        Panel(flood.grid, shown, shown, marks, "would show"),
    ]
    return Figure(panels, notes, flood.start, key=Key(clues="the queue" if marks else ""))


def recursion_figure(flood: Flood) -> Figure:
    order, depths = flood.recursion
    panels = [
        _numbered(flood, "order", ((cell, n) for n, cell in enumerate(order, 1)), len(order)),
        _numbered(flood, "depth", zip(order, depths, strict=True), max(depths)),
    ]
    note = "order: when recursion would reach each cell.  depth: the calls then under way."
    return Figure(panels, [note], flood.start)


def _numbered(flood: Flood, title: str, labels: Iterable[tuple[int, int]], highest: int) -> Panel:
    """A panel with a label on some cells, shaded from the lowest to the highest."""
    values = array("I", [0]) * flood.grid.size
    for cell, label in labels:
        values[cell] = label
    texts = _Labels(values, str)
    roles = _Labels(values, lambda label: f"heat{SHADES * (label - 1) // max(SHADES, highest)}")
    return Panel(flood.grid, texts, roles, {flood.start: TARGET}, title, len(str(highest)))


class _Labels(Sequence[str]):
    """Words for numbers, made only for the cells that are drawn. A 0 is a cell with no label."""

    def __init__(self, values: Sequence[int], spell: Callable[[int], str]) -> None:
        self.values, self.spell = values, spell

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return _Labels(self.values[at], self.spell)
        return self.spell(self.values[at]) if self.values[at] else "."
