"""The order in which a flood would open cells, by a queue or by recursion, and pictures of it.

A flood by a queue goes in waves. Revealing the left end of this row takes three:

    numbers   0 0 1 *
    wave      1 2 3

A `stage` is the number of a wave, counted from 1.

The game itself keeps only the result of a flood. So it is run again here, on arrays that stay small
for a million cells. The tests hold its order to that of `flood` in game.py.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from ..looks.palette import CLUE, TARGET
from ..play.flood import CAN_OPEN
from ..play.game import Game
from ..screen.figure import Figure, Key, Panel
from ..terms import MINE, OPEN, PLAYING
from ..view import glyphs
from ..wording.phrases import counted

SHADES = 5  # the colours heat0 to heat4 of the palette
MOST_MARKED = 200  # a picture marks only so many cells of a queue


class Recursion(NamedTuple):
    order: Sequence[int]  # the cells, as recursion would reach them
    depths: Sequence[int]  # for each of them, how many calls would then be under way


def can_reveal(game: Game, cell: int) -> bool:
    return game.state() is PLAYING and game.can_open(*game.grid.cell(cell))


class Flood:
    """What revealing `start` would open. It must be a cell that can be revealed."""

    def __init__(self, game: Game, start: int) -> None:
        if not game.dealt:  # the first reveal would lay the mines, so a copy does
            game = copy(game)
            game.lay_mines(*game.grid.cell(start))
        self.grid = game.grid
        self.start = start
        self.masks = game.mask.flat()
        self.numbers = game.numbers()

    def hits_a_mine(self) -> bool:
        return self.numbers[self.start] == MINE

    @cached_property
    def waves(self) -> list[Sequence[int]]:
        """The first wave is the cell itself. Each later one is opened by the 0s of the last."""
        closed = self._closed_but_start()
        waves: list[Sequence[int]] = []
        wave = array("I", [self.start])
        while wave:
            waves.append(wave)
            queue = self.zeros(wave)
            wave = array("I")
            for zero in queue:
                for cell in self.grid.around(zero):
                    if closed[cell]:
                        closed[cell] = False
                        wave.append(cell)
        return waves

    def zeros(self, wave: Sequence[int]) -> list[int]:
        return [cell for cell in wave if self.numbers[cell] == 0]

    def last_stage(self) -> int:
        """How many waves it takes to empty the queue."""
        # If the last cells to open include a 0, it still has to leave the queue. That takes one
        # more wave, which opens nothing and so is not in `waves`.
        if self.zeros(self.waves[-1]):
            return len(self.waves) + 1
        return len(self.waves)

    def wave(self, stage: int) -> Sequence[int]:
        """The cells that this wave opens. Stage 0 is the time before the flood, and has none."""
        if not 1 <= stage <= len(self.waves):
            return []
        return self.waves[stage - 1]

    def queue(self, stage: int) -> list[int]:
        """The cells that wait in the queue when this wave has opened, the next one first."""
        return self.zeros(self.wave(stage))

    def size(self) -> int:
        return sum(len(wave) for wave in self.waves)

    def glyphs_after(self, stage: int) -> str:
        masks = bytearray(self.masks)
        for wave in self.waves[:stage]:
            for cell in wave:
                masks[cell] = OPEN
        return glyphs(masks, self.numbers, lost=False)

    @cached_property
    def recursion(self) -> Recursion:
        closed = self._closed_but_start()
        order = array("I", [self.start])
        depths = array("I", [1])
        calls = array("I", [self.start])  # stands in for Python's own stack, which would overflow
        while calls:
            cell = self._next_call(calls[-1], closed)
            if cell is None:
                calls.pop()
            else:
                closed[cell] = False
                calls.append(cell)
                order.append(cell)
                depths.append(len(calls))
        return Recursion(order, depths)

    def _next_call(self, caller: int, closed: bytearray) -> int | None:
        """The cell that this one calls next, or None if its own call is finished.

        Only a 0 makes calls: one for each neighbour that is still closed.
        """
        if self.numbers[caller] == 0:
            for cell in self.grid.around(caller):
                if closed[cell]:
                    return cell
        return None

    def _closed_but_start(self) -> bytearray:
        """For each cell, whether the flood could still open it."""
        closed = bytearray(self.masks.translate(CAN_OPEN))
        closed[self.start] = False
        return closed


def depth_in_words(flood: Flood) -> str:
    calls = counted(max(flood.recursion.depths), "call")
    cells = counted(len(flood.recursion.order), "cell")
    return f"Recursion goes {calls} deep for {cells}."


# ---- Pictures


def waves_figure(flood: Flood, stage: int, note: str = "", marks_queue: bool = True) -> Figure:
    """The flood as it stands after this wave."""
    written = _written_up_to(len(flood.waves))
    numbered_cells = _cells_with_stages(flood.waves[:stage])
    queue = flood.queue(stage)[:MOST_MARKED] if marks_queue else []
    shown = flood.glyphs_after(stage)  # with its 0s written out, since they are the point here
    marks = dict.fromkeys(queue, CLUE)
    panels = [
        _numbered(flood, "wave", numbered_cells, written, highest=len(flood.waves)),
        Panel(flood.grid, texts=shown, roles=shown, marks=marks, title="would show"),
    ]
    key = Key(clues="the queue" if queue else "")
    return Figure(panels, notes=[note] if note else [], focus=flood.start, key=key)


def _cells_with_stages(waves: Sequence[Sequence[int]]) -> Iterator[tuple[int, int]]:
    for stage, wave in enumerate(waves, 1):
        for cell in wave:
            yield cell, stage


def recursion_figure(flood: Flood) -> Figure:
    order, depths = flood.recursion
    turns = range(1, len(order) + 1)
    written = _written_up_to(len(order))
    panels = [
        _numbered(flood, "order", zip(order, turns, strict=True), written, highest=len(order)),
        _numbered(flood, "depth", zip(order, depths, strict=True), written, highest=max(depths)),
    ]
    note = "order: when recursion would reach each cell.  depth: the calls then under way."
    return Figure(panels, notes=[note], focus=flood.start)


def _written_up_to(highest: int) -> list[str]:
    """Each number's text. Cells with the same number share it, which saves much on a huge board."""
    return [str(number) for number in range(highest + 1)]


def _numbered(
    flood: Flood, title: str, numbers: Iterable[tuple[int, int]], written: list[str], highest: int
) -> Panel:
    """A panel that shows these pairs of a cell and a number. `written` has each number's text."""
    shades = [f"heat{shade}" for shade in range(SHADES)]
    texts = ["."] * flood.grid.size
    roles = ["."] * flood.grid.size
    # The numbers share the shades evenly. With 5 shades and numbers up to 10, 1 and 2 get the
    # first shade, 3 and 4 the second, and so on. With only a few numbers, each gets its own.
    scale = max(SHADES, highest)
    for cell, number in numbers:
        texts[cell] = written[number]
        roles[cell] = shades[SHADES * (number - 1) // scale]
    marks = {flood.start: TARGET}
    return Panel(flood.grid, texts, roles, marks, title, width=len(str(highest)))
