"""50/50s, forced now or forming later, against a list of all the layouts."""

from collections import Counter

import pytest

from mines.solver import coin_toss
from mines.solver.budget import Budget
from mines.solver.coin_toss import PAIR, SQUARE, is_coin_toss, later_tosses
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    share_with_a_mine,
    shown,
    small_positions,
    true_chances,
    undecided_positions,
    unopened,
)


def cells_tied_to(view, cell):
    """The cells that are always the same as this one, or always its opposite."""
    tied = set()
    for other in unopened(view):
        agreements = {(other in layout) == (cell in layout) for layout in all_layouts(view)}
        if len(agreements) == 1:
            tied.add(other)
    return tied


def cannot_be_settled(view, cell):
    """Whether turning over the cells that are tied to this one never changes a number."""
    tied = cells_tied_to(view, cell)
    for layout in all_layouts(view):
        turned_over = layout ^ tied
        if turned_over not in all_layouts(view):
            return False
        for other in set(unopened(view)) - tied - layout:
            if shown(view, layout, other) != shown(view, turned_over, other):
                return False
    return True


def test_coin_tosses_are_those_that_brute_force_finds():
    verdicts = Counter()
    for view in small_positions(400):
        odds = analyse(view)
        for cell, chance in true_chances(view).items():
            expected = False
            if chance == 0.5:
                expected = cannot_be_settled(view, cell)
                verdicts[expected] += 1
            assert is_coin_toss(view, odds, cell) == expected, (view, cell)
    assert verdicts[True] > 20
    assert verdicts[False] > 20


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


def pairs_and_squares(cells, cols):
    """Each that these cells can make, as its mines one way round and its mines the other way."""
    shapes = []
    for at in cells:
        shapes.append(({at}, {at + cols}))
        if at % cols < cols - 1:
            shapes.append(({at}, {at + 1}))
            shapes.append(({at, at + cols + 1}, {at + 1, at + cols}))
    return [(one, other) for one, other in shapes if one | other <= set(cells)]


def plain_gains(view, frontier):
    """What each cell in doubt gains, from a list of the layouts and of every pair and square."""
    layouts = all_layouts(view)
    chances = true_chances(view)
    in_doubt = {cell for cell, chance in chances.items() if 0 < chance < 1}
    gains = dict.fromkeys(in_doubt, 0)
    for one, other in pairs_and_squares(in_doubt, view.cols):
        witnesses = set()
        for at in set(range(view.grid.size)) - one - other:
            if shown(view, one, at) != shown(view, other, at) and chances.get(at) != 1:
                witnesses.add(at)
        most_witnesses = 3 if len(one) == 1 else 2
        tosses = [each for each in layouts if one | witnesses <= each and other.isdisjoint(each)]
        if not tosses or len(witnesses) > most_witnesses:
            continue
        body = one | other | witnesses
        affected = in_doubt if body & frontier else body
        for cell in affected:
            risk = 1 if cell in body else share_with_a_mine(tosses, cell)
            gains[cell] += len(tosses) / len(layouts) * (risk - chances[cell]) / (1 - chances[cell])
    return gains


def test_later_tosses_are_weighed_as_a_list_of_the_layouts_weighs_them(monkeypatch):
    monkeypatch.setattr(coin_toss, "LEAST_CHANCE", 1e-12)
    monkeypatch.setattr(coin_toss, "LEAST_CHANCE_OUTSIDE", {PAIR: 1e-12, SQUARE: 1e-12})
    with_gains = 0
    for view in undecided_positions():
        odds = analyse(view)
        if odds.safe:
            continue
        expected = plain_gains(view, set(odds.frontier))
        gains = later_tosses(view.grid, odds, odds.census, list(expected), Budget(10**8))
        assert gains == pytest.approx(expected), view
        if any(gains.values()):
            with_gains += 1
    assert with_gains > 10
