"""Dealing a layout that fits a position."""

from collections import Counter
from math import sqrt

import pytest

from mines.placement import Dice
from mines.planes import places
from mines.solver.clues import Impossible
from mines.solver.random_layout import draw_layout
from mines.view import View
from tests.solver.positions import all_layouts, fits, scattered, small_position

TWO_PARTS = View.from_rows([".1.1....1.1."], mines=4)
GROUPS = View.from_rows([".1.2..", "......"], mines=4)


def draw(view, dice, known=()):
    return frozenset(places(draw_layout(view, dice, frozenset(known)), 1))


def test_every_layout_drawn_fits():
    for seed in range(300):
        view = small_position(seed)
        assert draw(view, Dice(seed)) in all_layouts(view)


@pytest.mark.parametrize("view", [TWO_PARTS, GROUPS])
def test_every_layout_is_as_likely_as_any_other(view):
    layouts = all_layouts(view)
    dice = Dice(1)
    expected = 150  # draws of each layout
    drawn = Counter(draw(view, dice) for _ in range(expected * len(layouts)))
    assert set(drawn) == set(layouts)
    # Fair draws would keep chi squared within four standard deviations of its mean.
    chi_squared = sum((times - expected) ** 2 / expected for times in drawn.values())
    mean = len(layouts) - 1
    deviation = sqrt(2 * mean)
    assert chi_squared < mean + 4 * deviation


def test_known_mines_are_kept():
    dice = Dice(2)
    drawn = {draw(GROUPS, dice, {2, 5}) for _ in range(200)}
    assert drawn == {layout for layout in all_layouts(GROUPS) if {2, 5} <= layout}


@pytest.mark.parametrize("known", [{0, 2}, {1}, {4, 5, 9, 10, 11}])
def test_known_mines_that_cannot_be_are_refused(known):
    with pytest.raises(Impossible):
        draw(GROUPS, Dice(0), known)


def test_an_expert_position_is_dealt():
    view, _ = scattered(16, 30, 99, opened=0.25, seed=3)
    layout = draw(view, Dice(3))
    assert len(layout) == 99
    assert fits(view, layout)


@pytest.mark.parametrize(
    "seed, mines",
    [
        (0, {7, 11, 13, 20, 22, 25, 31, 32, 34, 38, 39}),
        (1, {3, 5, 11, 18, 20, 22, 24, 27, 31, 32, 39}),
        (2026, {1, 5, 6, 13, 18, 20, 21, 29, 34, 36, 39}),
    ],
)
def test_a_seed_keeps_its_board_in_every_release(seed, mines):
    view = View.from_rows(["1.2.....1.", "..3...2...", "..........", "2......1.."], mines=11)
    assert draw(view, Dice(seed)) == mines
