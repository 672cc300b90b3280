"""A flood in slow motion: the order in which a queue would open the cells, and recursion.

The game itself keeps only the result, so the flood is run again here, on flat arrays that stay
small for a million cells. The tests hold its order to that of `flood` in game.py.
"""

from array import array
from collections.abc import Sequence
from copy import copy
from functools import cached_property

from engine.full_game import Game
from engine.terms import MINE, OPEN
from engine.view import glyphs
from engine.whole_board import CAN_OPEN


class Flood:
    """What revealing `start` would open. It must be a cell that can be revealed."""

    def __init__(self, game: Game, start: int) -> None:
        if not game.dealt:  # the first reveal would lay the mines, so a copy does
            game = copy(game)
            game.lay_mines(*game.grid.cell(start))
        self.grid, self.start = game.grid, start
        self.masks, self.numbers = game.masks(), game.numbers()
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
