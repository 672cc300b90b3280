from math import inf

from pytest import approx

from mines.solver import lookahead
from mines.solver.budget import Budget
from mines.solver.lookahead import DEPTH, Lookahead, candidates
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import guessing_positions


def looking_at(view):
    odds = analyse(view)
    return Lookahead(view.grid, odds, odds.census, Budget(10**8)), candidates(view.grid, odds)


def full_scores(looking, shortlist):
    now = looking.foresight.now
    return {cell: looking.score(now, (cell,), safety, DEPTH, -inf) for cell, safety, _ in shortlist}


def test_stopping_early_never_loses_the_best_score():
    passed_over_the_safest = 0
    for view in guessing_positions(9, 9, 16, range(25)):
        looking, shortlist = looking_at(view)
        boosts = {cell: 1 + cell % 3 / 50 for cell, *_ in shortlist}
        scores = {at: boosts[at] * score for at, score in full_scores(looking, shortlist).items()}
        choice = looking.most_promising(shortlist, boosts)
        assert scores[choice] == approx(max(scores.values()), abs=1e-8), view
        passed_over_the_safest += choice != shortlist[0].cell
    assert passed_over_the_safest > 5


def test_forgetting_the_riskiest_parts_of_a_large_board_changes_little(monkeypatch):
    rows = ["." * 100] * 10 + ["..1.." * 5 + "..4.." * 15] + ["." * 100] * 10
    view = View.from_rows(rows, mines=420)
    looking, shortlist = looking_at(view)
    assert len(looking.foresight.now.stretches) < 20
    rough = full_scores(looking, shortlist[:3])
    monkeypatch.setattr(lookahead, "MOST_PARTS", 20)
    assert rough == approx(full_scores(looking_at(view)[0], shortlist[:3]), abs=0.005)
