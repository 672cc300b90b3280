from fractions import Fraction
from random import Random

import pytest

from mines import probabilities
from mines.solver.budget import Budget
from mines.solver.clues import Impossible
from mines.solver.layouts import suppose
from mines.solver.odds import analyse, as_float
from mines.solver.sweep import forget_counts
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    scattered,
    small_position,
    true_chances,
    undecided_positions,
)


def test_the_example_of_the_manual():
    chances = probabilities(View.from_rows([".1.1...."], mines=2))
    assert chances == {(0, 0): 0.25, (0, 2): 0.75, **{(0, j): 0.25 for j in range(4, 8)}}


def test_the_odds_equal_brute_force():
    for view in map(small_position, range(400)):
        odds, truth = analyse(view), true_chances(view)
        assert odds.exact
        assert {cell: odds.fraction(cell) for cell in truth} == truth, view
        assert [odds.chance(cell) for cell in truth] == list(map(float, truth.values()))
        assert odds.safe == [cell for cell in truth if truth[cell] == 0]
        assert odds.mines == [cell for cell in truth if truth[cell] == 1]


def test_a_position_is_impossible_just_when_brute_force_finds_no_layout():
    verdicts = set()
    for seed in range(400):
        view, random = small_position(seed), Random(seed)
        at = random.randrange(len(view.cells))
        cells = view.cells[:at] + random.choice("0123.") + view.cells[at + 1 :]
        view = View(view.rows, view.cols, view.mines + seed % 2, cells)
        verdicts.add(bool(all_layouts(view)))
        if all_layouts(view):
            assert analyse(view).census.layouts() == len(all_layouts(view))
        else:
            with pytest.raises(Impossible):
                analyse(view)
    assert verdicts == {True, False}


def test_marks_and_the_glyphs_of_a_lost_game_are_just_unopened_cells():
    marked, plain = (View.from_rows([row], mines=2) for row in ("F1?1X*!.", ".1.1...."))
    assert probabilities(marked) == probabilities(plain)


def test_the_mine_total_proves_cells_that_no_clue_touches():
    assert analyse(View.from_rows([".1...."], mines=1)).safe == [3, 4, 5]
    assert analyse(View.from_rows([".1...."], mines=4)).mines == [3, 4, 5]


def test_a_million_unopened_cells_are_still_exact():
    view = View(1000, 1000, 200_000, ".1.1." + "." * 999_995)
    odds = analyse(view)
    # One mine lies in the 2 cells that both clues touch, or else one in the 3 and 3 that each has.
    outside, mines = 10**6 - 10, 200_000
    two_to_one = Fraction(9, 2) * Fraction(mines - 1, outside - mines + 2)
    assert odds.fraction(2) == 1 / (1 + two_to_one) / 2


def test_rounding_never_makes_a_chance_certain():
    assert 0 < as_float(1, 10**400) < as_float(10**400 - 1, 10**400) < 1
    assert (as_float(0, 10**400), as_float(10**400, 10**400)) == (0, 1)


def test_remembered_counts_change_nothing():
    view, _ = scattered(16, 30, 99, 0.3, seed=1)
    forget_counts()
    assert probabilities(view) == probabilities(view)


def test_supposing_a_mine_keeps_the_layouts_that_have_it():
    for view in undecided_positions():
        census = analyse(view).census
        for cell, chance in true_chances(view).items():
            if chance:
                kept = suppose(census, {cell: 1}, Budget(10**6))
                assert kept.layouts() == chance * len(all_layouts(view))
