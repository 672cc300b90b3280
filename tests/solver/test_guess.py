"""Which cell `best` guesses, and the reason that it gives."""

from functools import cache

import pytest

from mines.solver import endgame, player
from mines.solver.budget import Budget
from mines.solver.candidates import candidates
from mines.solver.coin_toss import forced_guess, is_coin_toss
from mines.solver.odds import analyse, safest_cell
from mines.solver.player import Reason, guess
from mines.solver.sweep import forget_counts
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    best_guess,
    guessing_positions,
    unopened,
    wins_by_cell,
)


@cache
def small_guesses():
    views = guessing_positions(3, 4, 4, range(60)) + guessing_positions(2, 7, 4, range(60))
    return [view for view in dict.fromkeys(views) if len(all_layouts(view)) <= 60]


def least_risk(view):
    return min(map(analyse(view).chance, unopened(view)))


def test_the_end_game_is_played_perfectly():
    safest_was_wrong = 0
    for view in small_guesses():
        wins = wins_by_cell(view)
        most = max(wins.values())
        assert wins[best_guess(view)] == most, view
        if wins[safest_cell(view, analyse(view))] < most:
            safest_was_wrong += 1
    assert safest_was_wrong > 0


def test_taking_a_forced_guess_at_once_never_costs_a_win():
    taken = 0
    for view in small_guesses():
        odds = analyse(view)
        cell = forced_guess(view.grid, odds, odds.census, Budget(10**6))
        if cell is not None:
            taken += 1
            wins = wins_by_cell(view)
            assert wins[cell] == max(wins.values()), view
    assert taken > 10


def test_a_forced_guess_comes_before_safer_ones():
    # The two cells to the right of the corner pair are mines, so nothing can tell it apart.
    view = View.from_rows(["." * 20, "13" + "." * 18], mines=9)
    odds = analyse(view)
    assert not odds.safe
    assert odds.census.layouts() > endgame.MOST_LAYOUTS
    assert best_guess(view) in (0, 1)
    assert odds.chance(0) == 0.5
    assert odds.chance(1) == 0.5
    assert odds.outside < 0.5


def test_looking_ahead_can_prefer_a_riskier_cell(monkeypatch):
    monkeypatch.setattr(endgame, "MOST_LAYOUTS", 0)
    wins_looking_ahead = 0
    wins_without = 0
    for view in small_guesses():
        wins = wins_by_cell(view)
        first_candidate = candidates(view.grid, analyse(view))[0]
        wins_looking_ahead += wins[best_guess(view)]
        wins_without += wins[first_candidate.cell]
    assert wins_looking_ahead > wins_without


def test_with_no_budget_the_guess_is_a_safest_cell(monkeypatch):
    views = guessing_positions(9, 9, 16, range(10))
    monkeypatch.setattr(endgame, "SEARCH_STEPS", 0)
    monkeypatch.setattr(player, "LOOK_STEPS", 0)
    for view in views:
        assert analyse(view).chance(best_guess(view)) == least_risk(view)


def test_remembered_counts_do_not_stretch_a_budget(monkeypatch):
    views = guessing_positions(16, 30, 99, range(5))
    monkeypatch.setattr(player, "LOOK_STEPS", 3000)
    for view in views:
        forget_counts()
        afresh = best_guess(view)
        assert best_guess(view) == afresh
        assert best_guess(view) == afresh


def test_of_equally_safe_cells_a_corner_comes_first():
    view = View.from_rows(["." * 9] * 4 + ["....3...."] + ["." * 9] * 4, mines=12)
    assert candidates(view.grid, analyse(view))[0].cell == 0


@pytest.mark.parametrize(
    "size, first, cell",
    [
        ((16, 30, 99), "opening", (3, 3)),
        ((9, 9, 10), "opening", (2, 2)),
        ((1, 9, 2), "opening", (0, 2)),
        ((5, 5, 20), "opening", (0, 0)),  # too full for a 0 in the middle, but not in a corner
        ((16, 30, 99), "safe", (0, 0)),
        ((16, 30, 99), "any", (0, 0)),
    ],
)
def test_the_first_cell(size, first, cell):
    rows, cols, mines = size
    view = View(rows, cols, mines, "." * (rows * cols))
    assert view.grid.cell(best_guess(view, first)) == cell


def test_there_is_no_guess_on_a_cleared_board():
    with pytest.raises(ValueError, match="nothing to open"):
        best_guess(View.from_rows([".1"], mines=1))


def test_a_searched_guess_gives_its_chance_of_winning():
    reasons = set()
    for view in small_guesses():
        chosen = guess(view, analyse(view))
        assert chosen.win_chance == wins_by_cell(view)[chosen.cell] / len(all_layouts(view))
        reasons.add(chosen.reason)
    assert reasons == {Reason.SEARCH, Reason.COIN_TOSS}


def test_the_reason_for_a_guess_agrees_with_the_odds(monkeypatch):
    monkeypatch.setattr(endgame, "MOST_LAYOUTS", 0)
    reasons = set()
    for view in small_guesses() + guessing_positions(6, 6, 10, range(40)):
        odds = analyse(view)
        chosen = guess(view, odds)
        risk = odds.chance(chosen.cell)
        assert chosen.win_chance is None
        if chosen.reason is Reason.SAFEST:
            assert risk == least_risk(view), view
        elif chosen.reason is Reason.LEADS_ON:
            assert risk > least_risk(view), view
        elif chosen.reason is Reason.COIN_TOSS:
            assert is_coin_toss(view, odds, chosen.cell), view
        else:
            assert risk < 0.5, view
        reasons.add(chosen.reason)
    assert reasons == {Reason.SAFEST, Reason.LEADS_ON, Reason.COIN_TOSS, Reason.UNAVOIDABLE}


def test_later_50_50s_are_given_as_the_reason_just_when_they_changed_the_guess(monkeypatch):
    views = guessing_positions(9, 9, 18, range(30))
    explained = {view: guess(view, analyse(view), explained=True) for view in views}
    assert Reason.LATER_TOSS in [told.reason for told in explained.values()]
    for view, told in explained.items():
        assert told.cell == best_guess(view)
    monkeypatch.setattr(player, "LATER_WEIGHT", 0)
    for view, told in explained.items():
        if told.reason is Reason.LATER_TOSS:
            assert told.cell != best_guess(view)
        else:
            assert told.cell == best_guess(view)


@pytest.mark.parametrize("row, cell", [(".1.1....", 0), ("F1.1....", 4), ("F1.1FFFF", 0)])
def test_of_equally_safe_cells_the_safest_is_the_first_without_a_flag(row, cell):
    view = View.from_rows([row], mines=2)
    assert safest_cell(view, analyse(view)) == cell
