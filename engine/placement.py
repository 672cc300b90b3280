"""Laying the mines. A seed keeps its board in every release, so the draws here never change."""

from collections.abc import Callable, Sequence

from engine.dice import Dice
from engine.grid import Grid, grid_of, places
from engine.terms import Cell, First, Layout

# Given the grid, the number of mines, the first cell revealed, the `first` rule and the dice,
# a placement says where the mines go. The no-guess dealer is one.
Placement = Callable[[Grid, int, int, First, Dice], Layout]


class NoBoard(ValueError):
    """A placement that is choosy, as the no-guess one is, found no layout."""


def random_cells(
    rows: int, cols: int, count: int, i: int, j: int, first: First, seed: int | None
) -> list[Cell]:
    """`count` different cells for the mines, as far from (i, j) as the `first` rule asks."""
    grid = grid_of(rows, cols)
    layout = scatter(grid, count, grid.index(i, j), first, Dice(seed))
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
    return opening if first == First.OPENING and count <= grid.size - len(opening) else [start]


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
