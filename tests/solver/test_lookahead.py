"""The short cuts of the look-ahead, against scoring every candidate in full."""

from math import inf

from pytest import approx

from mines.solver import lookahead
from mines.solver.budget import Budget
from mines.solver.candidates import candidates
from mines.solver.lookahead import Lookahead
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import guessing_positions


def looking_at(view):
    odds = analyse(view)
    return Lookahead(view.grid, odds, odds.census, Budget(10**8))


def full_scores(view, shortlist):
    looking = looking_at(view)
    return {each.cell: looking.score_guess(each.cell, each.safety, -inf) for each in shortlist}


def test_stopping_early_never_loses_the_best_score():
    passed_over_the_safest = 0
    for view in guessing_positions(9, 9, 16, range(25)):
        shortlist = candidates(view.grid, analyse(view))
        boosts = {each.cell: 1 + 0.02 * (each.cell % 3) for each in shortlist}  # any will do
        scores = {at: boosts[at] * score for at, score in full_scores(view, shortlist).items()}
        choice = looking_at(view).most_promising(shortlist, boosts)
        assert scores[choice] == approx(max(scores.values()), abs=1e-8), view
        if choice != shortlist[0].cell:
            passed_over_the_safest += 1
    assert passed_over_the_safest > 5


def test_forgetting_the_riskiest_parts_of_a_large_board_changes_little(monkeypatch):
    blank_rows = ["." * 100] * 10
    twenty_parts = "..1.." * 5 + "..4.." * 15
    view = View.from_rows([*blank_rows, twenty_parts, *blank_rows], mines=420)
    shortlist = candidates(view.grid, analyse(view))[:3]
    assert len(looking_at(view).foresight.now.parts) < 20
    rough = full_scores(view, shortlist)
    monkeypatch.setattr(lookahead, "MOST_PARTS", 20)
    assert rough == approx(full_scores(view, shortlist), abs=0.005)
