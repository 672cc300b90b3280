"""The dealer's bit tricks, against the same three rules written with sets and arithmetic."""

from collections import Counter
from itertools import permutations

import pytest

from mines.grid import shared_grid
from mines.placement import Dice, random_layout, spared_cells
from mines.planes import places
from mines.play.no_guess import BitGrid, DryRun, pick
from mines.terms import Size


def left_unknown(grid, layout, start):
    """The cells that the rules cannot settle. Only the numbers of opened cells are read."""
    unknown = set(range(grid.size)) - {start}
    while True:
        areas = [unknown] + [
            unknown.intersection(grid.around(cell))
            for cell in range(grid.size)
            if cell not in unknown and not layout[cell]
        ]
        facts = [(area, sum(layout[cell] for cell in area)) for area in areas if area]
        proved = set()
        for area, need in facts:
            if need in (0, len(area)):
                proved |= area
        for (high, high_need), (low, low_need) in permutations(facts, 2):
            if high & low and high_need - low_need == len(high - low):
                proved |= high ^ low
        if not proved:
            return unknown
        unknown = unknown - proved


@pytest.mark.parametrize(
    "rows, cols, count", [(1, 9, 2), (9, 1, 2), (2, 7, 3), (3, 4, 5), (5, 5, 6), (7, 9, 13)]
)
def test_a_dry_run_gets_exactly_as_far_as_the_plain_rules(rows, cols, count):
    grid = shared_grid(rows, cols)
    bits = BitGrid(grid)
    for seed in range(60):
        start = seed % grid.size
        shape = Size(grid.rows, grid.cols, count)
        layout = random_layout(shape, spared_cells(shape, *grid.cell(start), "opening"), Dice(seed))
        run = DryRun(bits, bits.pack(layout), bits.only(start))
        while run.advance()[0]:
            pass
        assert set(places(bits.unpack(run.unknown), 1)) == left_unknown(grid, layout, start)


@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 5), (5, 1), (4, 6)])
def test_spreading_a_cell_adds_its_neighbours(rows, cols):
    grid = shared_grid(rows, cols)
    bits = BitGrid(grid)
    for cell in range(grid.size):
        spread = bits.unpack(bits.spread(bits.only(cell)))
        assert list(places(spread, 1)) == sorted([cell, *grid.around(cell)])


def test_pick_is_even_handed():
    cells, dice = [1 << bit for bit in (0, 1, 7, 64, 900)], Dice(1)
    picked = Counter(pick(sum(cells), dice) for _ in range(2000))
    assert sorted(picked) == cells
    assert all(330 < times < 470 for times in picked.values())
