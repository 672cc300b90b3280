"""The chance of winning with perfect play."""

from mines.solver import endgame
from mines.solver.endgame import win_chance
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import all_layouts, small_positions, unopened, wins_by_cell


def chance_of(rows, mines):
    view = View.from_rows(rows, mines=mines)
    return win_chance(view, analyse(view))


def test_the_chance_of_winning_equals_brute_force():
    with_safe_cells = 0
    for view in small_positions(400):
        layouts = len(all_layouts(view))
        if 1 < layouts <= 40 and len(unopened(view)) <= 9:
            odds = analyse(view)
            most_wins = max(wins_by_cell(view).values())
            assert win_chance(view, odds) == most_wins / layouts, view
            if odds.safe:
                with_safe_cells += 1
    assert with_safe_cells > 20


def test_a_position_with_one_layout_is_won():
    assert chance_of(["00"], mines=0) == 1
    assert chance_of([".1"], mines=1) == 1
    assert chance_of(["." * 500], mines=0) == 1


def test_cells_that_are_not_in_doubt_do_not_make_an_end_game_large():
    rows = [".1" + "." * 400] * 2
    assert chance_of(rows, mines=1) == 0.5
    assert chance_of(rows, mines=799) == 0.5


def test_a_large_end_game_has_no_figure():
    assert chance_of(["." * 30] * 16, mines=99) is None


def test_a_search_that_runs_out_of_budget_has_no_figure(monkeypatch):
    monkeypatch.setattr(endgame, "SEARCH_STEPS", 0)
    assert chance_of([".1."], mines=1) is None
