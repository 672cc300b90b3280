import pytest

from mines.solver import coin_toss
from mines.solver.budget import Budget
from mines.solver.coin_toss import is_coin_toss
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    shown,
    small_position,
    true_chances,
    undecided_positions,
    unopened,
)


def cannot_be_settled(view, cell):
    """Whether turning over the cells that always go with or against this one changes no number."""
    layouts, cells = all_layouts(view), unopened(view)
    linked = {at for at in cells if len({(at in each) == (cell in each) for each in layouts}) == 1}
    others = [at for at in cells if at not in linked]
    return all(
        each ^ linked in layouts
        and all(shown(view, each, at) == shown(view, each ^ linked, at) for at in {*others} - each)
        for each in layouts
    )


def test_coin_tosses_are_those_that_brute_force_finds():
    verdicts = []
    for view in map(small_position, range(400)):
        odds = analyse(view)
        for cell, chance in true_chances(view).items():
            verdict = is_coin_toss(view, odds, cell)
            assert verdict == (chance == 0.5 and cannot_be_settled(view, cell)), (view, cell)
            verdicts += [verdict] * (chance == 0.5)
    assert min(verdicts.count(True), verdicts.count(False)) > 20


@pytest.mark.parametrize(
    "rows, mines, forced",
    [
        ([".101..", ".101.."], 2, True),  # though the last column is safe
        ([".1..."], 1, False),  # the safe cell beside the pair will settle it
        ([".1.1.1."], 2, True),  # a chain of four
        (["..1", "..2", "12."], 3, True),  # a square, whose corner only the total ties in
    ],
)
def test_examples(rows, mines, forced):
    view = View.from_rows(rows, mines=mines)
    assert is_coin_toss(view, analyse(view), 0) == forced


def plain_gains(view, frontier):
    """What each cell in doubt gains, from a list of the layouts and of every pair and square."""
    layouts, chances, cols = all_layouts(view), true_chances(view), view.cols
    gains = {cell: 0 for cell, chance in chances.items() if 0 < chance < 1}
    shapes = [({at}, {at + cols}) for at in gains]
    for at in (at for at in gains if (at + 1) % cols):
        shapes += [({at}, {at + 1}), ({at, at + cols + 1}, {at + 1, at + cols})]
    for one, other in shapes:
        if not one | other <= gains.keys():
            continue
        telling = {
            at for at in range(view.grid.size) if shown(view, one, at) != shown(view, other, at)
        }
        witnesses = {at for at in telling - one - other if chances.get(at) != 1}
        tosses = [each for each in layouts if one | witnesses <= each and not other & each]
        if not tosses or len(witnesses) > (3 if len(one) == 1 else 2):
            continue
        body = one | other | witnesses
        for cell in gains.keys() if body & frontier else body:
            risk = 1 if cell in body else sum(cell in each for each in tosses) / len(tosses)
            gains[cell] += len(tosses) / len(layouts) * (risk - chances[cell]) / (1 - chances[cell])
    return gains


def test_later_tosses_are_weighed_as_a_list_of_the_layouts_weighs_them(monkeypatch):
    monkeypatch.setattr(coin_toss, "LEAST_CHANCE", 1e-12)
    monkeypatch.setattr(coin_toss, "LEAST_OUTSIDE", {2: 1e-12, 4: 1e-12})
    weighed = 0
    for view in undecided_positions():
        odds = analyse(view)
        if odds.safe:
            continue
        expected = plain_gains(view, odds.frontier.keys())
        gains = coin_toss.later_tosses(view.grid, odds, odds.census, list(expected), Budget(10**8))
        assert gains == pytest.approx(expected), view
        weighed += any(gains.values())
    assert weighed > 10
