"""Laying the mines. A seed keeps its board in every release, so the draws here never change."""

import os
from collections.abc import Sequence
from random import Random

from engine.grid import Grid, places, shared_grid
from engine.terms import Cell, First, Layout, Refusal, Size

# ---- Chance that repeats: the same seed gives the same draws on every Python, for ever

BITS = 53  # how many random bits one `random()` holds
SPAN = 1 << BITS


class Dice:
    """Built on `Random.random()` alone: Python promises that nothing else stays the same."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each exactly as likely as the others. Any limit will do."""
        while True:
            span, draw = SPAN, int(self._random() * SPAN)
            while span < limit:
                span, draw = span << BITS, draw << BITS | int(self._random() * SPAN)
            # The last, incomplete lap round `limit` would favour small results: draw again.
            if draw < span - span % limit:
                return draw % limit


def fresh_seed() -> int:
    """An unforeseeable seed that is short enough to read out to a class."""
    return int.from_bytes(os.urandom(8), "big") % 1_000_000_000


def next_seed(seed: int) -> int:
    """The seed of the game after this one. The series visits all 2**32 values before it repeats.

    Adding 1 would do that too, but runs seeded 1 and 2 would then share all but one board.
    """
    return (seed * 1_664_525 + 1_013_904_223) % 2**32


# ---- Where the mines go


class NoBoard(Refusal, ValueError):
    """No layout was found that needs no guess. To a program it is a ValueError."""

    def __init__(self, why: str) -> None:
        super().__init__("no_board", why)


def random_cells(size: Size, start: Cell, first: First, seed: int | None) -> list[Cell]:
    """A different cell for each mine, as far from `start` as the `first` rule asks."""
    grid = shared_grid(size.rows, size.cols)
    layout = scatter(grid, size.mines, grid.index(*start), first, Dice(seed))
    return [grid.cell(at) for at in places(layout, 1)]


def scatter(grid: Grid, count: int, start: int, first: First, dice: Dice) -> Layout:
    """Any layout that the `first` rule allows, each as likely as the next."""
    spared = protected(grid, count, start, first)
    layout = choose(grid.size - len(spared), count, dice)
    for index in spared:
        layout.insert(index, 0)
    return bytes(layout)


def protected(grid: Grid, count: int, start: int, first: First) -> Sequence[int]:
    """The cells that must stay clear of mines, in reading order."""
    if first == First.ANY:
        return []
    opening = sorted([start, *grid.around(start)])
    return opening if first == First.ZERO and count <= grid.size - len(opening) else [start]


def choose(size: int, count: int, dice: Dice) -> bytearray:
    """`size` cells, of which `count` picked at random are 1 and the others 0."""
    # Throwing darts stalls when few cells are left to hit, so on a board that is more than
    # half mines the darts pick the safe cells instead.
    dart, darts = (1, count) if 2 * count <= size else (0, size - count)
    cells = bytearray([1 - dart]) * size
    while darts:
        index = dice.below(size)
        if cells[index] != dart:
            cells[index] = dart
            darts -= 1
    return cells
