import pytest

from engine.solver.coin_toss import is_coin_toss
from engine.solver.odds import analyse
from engine.view import View
from tests.solver.positions import all_layouts, shown, small_position, true_chances, unopened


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
