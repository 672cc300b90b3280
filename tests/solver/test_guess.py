from functools import cache

import pytest

from mines.solver import endgame
from mines.solver import player as guess
from mines.solver.budget import Budget
from mines.solver.coin_toss import forced_guess, is_coin_toss
from mines.solver.lookahead import candidates
from mines.solver.odds import analyse, safest_cell
from mines.solver.player import Reason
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


def test_the_end_game_is_played_perfectly():
    safest_was_wrong = 0
    for view in small_guesses():
        wins = wins_by_cell(view)
        assert wins[best_guess(view)] == max(wins.values()), view
        safest_was_wrong += wins[min(sorted(wins), key=analyse(view).chance)] < max(wins.values())
    assert safest_was_wrong


def test_taking_a_forced_guess_at_once_never_costs_a_win():
    taken = 0
    for view in small_guesses():
        odds = analyse(view)
        cell = forced_guess(view.grid, odds, odds.census, Budget(10**6))
        if cell is not None:
            wins, taken = wins_by_cell(view), taken + 1
            assert wins[cell] == max(wins.values()), view
    assert taken > 10


def test_a_forced_guess_comes_before_safer_ones():
    # The two cells to the right of the corner pair are mines, so nothing can tell it apart.
    view = View.from_rows(["." * 20, "13" + "." * 18], mines=9)
    odds = analyse(view)
    assert not odds.safe
    assert odds.census.layouts() > endgame.MOST_LAYOUTS
    assert best_guess(view) in (0, 1)
    assert odds.chance(0) == odds.chance(1) == 0.5 > odds.outside


def test_looking_ahead_can_prefer_a_riskier_cell(monkeypatch):
    monkeypatch.setattr(endgame, "MOST_LAYOUTS", 0)
    ahead = plain = 0
    for view in small_guesses():
        wins = wins_by_cell(view)
        ahead += wins[best_guess(view)]
        plain += wins[candidates(view.grid, analyse(view))[0].cell]
    assert ahead > plain


def test_with_no_budget_the_guess_is_a_safest_cell(monkeypatch):
    views = guessing_positions(9, 9, 16, range(10))
    monkeypatch.setattr(endgame, "SEARCH_STEPS", 0)
    monkeypatch.setattr(guess, "LOOK_STEPS", 0)
    for view in views:
        odds = analyse(view)
        assert odds.chance(best_guess(view)) == min(map(odds.chance, unopened(view)))


def test_remembered_counts_do_not_stretch_a_budget(monkeypatch):
    views = guessing_positions(16, 30, 99, range(5))
    monkeypatch.setattr(guess, "LOOK_STEPS", 3000)
    for view in views:
        forget_counts()
        assert best_guess(view) == best_guess(view) == best_guess(view)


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
    view = View(*size, "." * size[0] * size[1])
    assert view.grid.cell(best_guess(view, first)) == cell


def test_there_is_no_guess_on_a_cleared_board():
    with pytest.raises(ValueError, match="nothing to open"):
        best_guess(View.from_rows([".1"], mines=1))


def test_a_searched_guess_gives_its_chance_of_winning():
    reasons = set()
    for view in small_guesses():
        chosen = guess.guess(view, analyse(view))
        assert chosen.win_chance == wins_by_cell(view)[chosen.cell] / len(all_layouts(view))
        reasons.add(chosen.reason)
    assert reasons == {Reason.SEARCH, Reason.COIN_TOSS}


def test_the_reason_for_a_guess_agrees_with_the_odds(monkeypatch):
    monkeypatch.setattr(endgame, "MOST_LAYOUTS", 0)
    reasons = set()
    for view in small_guesses() + guessing_positions(6, 6, 10, range(40)):
        odds = analyse(view)
        cell, reason, win_chance = guess.guess(view, odds)
        risk, least = odds.chance(cell), min(map(odds.chance, unopened(view)))
        assert win_chance is None
        assert {
            Reason.SAFEST: risk == least,
            Reason.LEADS_ON: risk > least,
            Reason.COIN_TOSS: is_coin_toss(view, odds, cell),
            Reason.UNAVOIDABLE: risk < 0.5,
        }[reason], view
        reasons.add(reason)
    assert len(reasons) == 4


def test_later_50_50s_are_given_as_the_reason_just_when_they_changed_the_guess(monkeypatch):
    views = guessing_positions(9, 9, 18, range(30))
    told = [guess.guess(view, analyse(view), explained=True) for view in views]
    assert [each.cell for each in told] == [best_guess(view) for view in views]
    monkeypatch.setattr(guess, "LATER_WEIGHT", 0)
    changed = [each.cell != best_guess(view) for each, view in zip(told, views, strict=True)]
    assert changed == [each.reason is Reason.LATER_TOSS for each in told] and any(changed)


def test_of_equally_safe_cells_the_safest_is_the_first_without_a_flag():
    for row, cell in (".1.1....", 0), ("F1.1....", 4), ("F1.1FFFF", 0):
        view = View.from_rows([row], mines=2)
        assert safest_cell(view, analyse(view)) == cell
