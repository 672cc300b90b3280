"""The dealer's bit tricks, against the same three rules written with sets and arithmetic."""

from collections import Counter
from itertools import permutations

import pytest

from mines.grid import shared_grid
from mines.placement import Dice, random_layout, spared_cells
from mines.planes import places
from mines.play.bit_sets import BitGrid, pick
from mines.play.dry_run import DryRun
from mines.terms import First, Size

ENOUGH_ROUNDS = 10**6


def left_unknown(grid, layout, start):
    """The cells that the rules cannot settle. Only the numbers of opened cells are read."""
    unknown = set(range(grid.size)) - {start}
    while True:
        proved = proved_by(known_facts(grid, layout, unknown))
        if not proved:
            return unknown
        unknown = unknown - proved


def known_facts(grid, layout, unknown):
    """Sets of unknown cells, each with how many mines it holds: the total, and every clue."""
    areas = [unknown]
    for cell in range(grid.size):
        if cell not in unknown and layout[cell] == 0:
            areas.append(unknown & set(grid.around(cell)))
    return [(area, sum(layout[cell] for cell in area)) for area in areas if area]


def proved_by(facts):
    proved = set()
    for area, mines in facts:
        if mines in (0, len(area)):
            proved |= area
    for (high, high_mines), (low, low_mines) in permutations(facts, 2):
        if high & low and high_mines - low_mines == len(high - low):
            proved |= high ^ low
    return proved


@pytest.mark.parametrize(
    "rows, cols, count", [(1, 9, 2), (9, 1, 2), (2, 7, 3), (3, 4, 5), (5, 5, 6), (7, 9, 13)]
)
def test_a_dry_run_gets_exactly_as_far_as_the_plain_rules(rows, cols, count):
    grid = shared_grid(rows, cols)
    bits = BitGrid(grid)
    size = Size(rows, cols, count)
    for seed in range(60):
        start = seed % grid.size
        i, j = grid.cell(start)
        layout = random_layout(size, spared_cells(size, i, j, First.ZERO), Dice(seed))
        run = DryRun(bits, bits.pack(layout), bits.only(i, j))
        run.play_on(ENOUGH_ROUNDS)
        unknown = set(places(bits.unpack(run.unknown), 1))
        assert unknown == left_unknown(grid, layout, start)


@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 5), (5, 1), (4, 6)])
def test_spreading_a_cell_adds_its_neighbours(rows, cols):
    grid = shared_grid(rows, cols)
    bits = BitGrid(grid)
    for cell in range(grid.size):
        spread = bits.unpack(bits.spread(bits.only(*grid.cell(cell))))
        assert list(places(spread, 1)) == sorted([cell, *grid.around(cell)])


def test_pick_is_even_handed():
    cells = [1 << bit for bit in (0, 1, 7, 64, 900)]
    dice = Dice(1)
    picked = Counter(pick(sum(cells), dice) for _ in range(2000))
    assert sorted(picked) == cells
    for times in picked.values():
        assert times == pytest.approx(400, abs=70)
