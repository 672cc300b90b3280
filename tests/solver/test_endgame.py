from mines.solver import endgame
from mines.solver.endgame import win_chance
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import all_layouts, small_position, unopened, wins_by_cell


def chance_of(rows, mines):
    view = View.from_rows(rows, mines=mines)
    return win_chance(view, analyse(view))


def test_the_chance_of_winning_equals_brute_force():
    with_safe_cells = 0
    for view in map(small_position, range(400)):
        layouts, odds = all_layouts(view), analyse(view)
        if 1 < len(layouts) <= 40 and len(unopened(view)) <= 9:
            assert win_chance(view, odds) == max(wins_by_cell(view).values()) / len(layouts), view
            with_safe_cells += bool(odds.safe)
    assert with_safe_cells > 20


def test_a_position_with_one_layout_is_won():
    assert chance_of(["00"], 0) == chance_of([".1"], 1) == chance_of(["." * 500], 0) == 1


def test_cells_that_are_not_in_doubt_do_not_make_an_end_game_large():
    rows = [".1" + "." * 400] * 2
    assert chance_of(rows, 1) == 0.5
    assert chance_of(rows, 799) == 0.5


def test_a_large_end_game_has_no_figure(monkeypatch):
    assert chance_of(["." * 30] * 16, 99) is None
    monkeypatch.setattr(endgame, "SEARCH_STEPS", 0)
    assert chance_of([".1."], 1) is None
