"""Exact odds, against a list of all the layouts."""

from fractions import Fraction
from random import Random

import pytest

from mines import probabilities
from mines.solver.budget import Budget
from mines.solver.clues import Impossible
from mines.solver.layouts import Ratio, suppose
from mines.solver.odds import analyse
from mines.solver.sweep import forget_counts
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    scattered,
    small_position,
    small_positions,
    true_chances,
    undecided_positions,
    with_glyph,
)


def test_the_example_of_the_manual():
    chances = probabilities(View.from_rows([".1.1...."], mines=2))
    assert chances.pop((0, 2)) == 0.75
    assert chances == {(0, col): 0.25 for col in (0, 4, 5, 6, 7)}


def test_the_odds_equal_brute_force():
    for view in small_positions(400):
        odds = analyse(view)
        truth = true_chances(view)
        assert odds.exact
        for cell, chance in truth.items():
            assert odds.fraction(cell) == chance, view
            assert odds.chance(cell) == float(chance), view
        assert odds.safe == [cell for cell in truth if truth[cell] == 0]
        assert odds.mines == [cell for cell in truth if truth[cell] == 1]


def tampered_position(seed):
    """A small position with one cell rewritten. Every other one also has a mine too many."""
    view = small_position(seed)
    random = Random(seed)
    at = random.randrange(len(view.cells))
    cells = with_glyph(view.cells, at, random.choice("0123."))
    return View(view.rows, view.cols, view.mines + seed % 2, cells)


def test_a_position_is_impossible_just_when_brute_force_finds_no_layout():
    views = [tampered_position(seed) for seed in range(400)]
    possible = [view for view in views if all_layouts(view)]
    impossible = [view for view in views if not all_layouts(view)]
    assert possible
    assert impossible
    for view in possible:
        assert analyse(view).census.layouts() == len(all_layouts(view))
    for view in impossible:
        with pytest.raises(Impossible):
            analyse(view)


def test_marks_and_the_glyphs_of_a_lost_game_are_just_unopened_cells():
    marked = View.from_rows(["F1?1X*!."], mines=2)
    plain = View.from_rows([".1.1...."], mines=2)
    assert probabilities(marked) == probabilities(plain)


def test_the_mine_total_proves_cells_that_no_clue_touches():
    assert analyse(View.from_rows([".1...."], mines=1)).safe == [3, 4, 5]
    assert analyse(View.from_rows([".1...."], mines=4)).mines == [3, 4, 5]


def test_a_million_unopened_cells_are_still_exact():
    mines = 200_000
    view = View(1000, 1000, mines, ".1.1." + "." * 999_995)
    # One mine lies in the 2 cells that both clues touch, or else one in the 3 and 3 that each has.
    outside = 10**6 - 10
    two_mines_to_one = Fraction(3 * 3, 2) * Fraction(mines - 1, outside - mines + 2)
    chance_of_one_mine = 1 / (1 + two_mines_to_one)
    assert analyse(view).fraction(2) == chance_of_one_mine / 2


def test_rounding_never_makes_a_chance_certain():
    giant = 10**400
    assert Ratio(0, giant).as_float() == 0
    assert 0 < Ratio(1, giant).as_float() < 0.001
    assert 0.999 < Ratio(giant - 1, giant).as_float() < 1
    assert Ratio(giant, giant).as_float() == 1


def test_remembered_counts_change_nothing():
    view, _ = scattered(16, 30, 99, opened=0.3, seed=1)
    forget_counts()
    afresh = probabilities(view)
    analyse.cache_clear()  # so that the odds are worked out again, from the remembered counts
    assert probabilities(view) == afresh


def test_supposing_a_mine_keeps_the_layouts_that_have_it():
    for view in undecided_positions():
        census = analyse(view).census
        for cell, chance in true_chances(view).items():
            if chance:
                kept = suppose(census, {cell: 1}, Budget(10**6))
                assert kept.layouts() == chance * len(all_layouts(view))
