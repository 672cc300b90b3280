from collections import defaultdict
from random import Random

from pytest import approx

from mines.solver.budget import Budget
from mines.solver.lookahead import MOST_OPENED, Foresight
from mines.solver.odds import analyse
from mines.view import View
from tests.solver.positions import all_layouts, shown, undecided_positions, unopened


def foresight_of(view):
    census = analyse(view).census
    return Foresight(census.counts, census.unknown, census.mines, Budget(10**7))


def risks_by_cell(outcome, cells):
    """The groups are those of the opened stretch, which is last, and then those of the others."""
    *others, opened = outcome.scene.stretches
    groups = [group for each in (opened, *others) for _, group in each.groups]
    groups += filter(None, [sorted(set(cells).difference(*groups))])
    assert outcome.sizes == list(map(len, groups))
    return {cell: risk for group, risk in zip(groups, outcome.risks, strict=True) for cell in group}


def number_shown(outcome):
    opened = outcome.scene.stretches[-1]
    return opened.start // (opened.one_round // 32)


def check_opening(view, foresight, scene, layouts, cells, depth, random):
    cell = random.choice([at for at in cells if not all(at in each for each in layouts)])
    cells, sorts = [at for at in cells if at != cell], defaultdict(list)
    for layout in layouts:
        if cell not in layout:
            sorts[shown(view, layout, cell)].append(layout)
    outcomes = [*foresight.outcomes(scene, cell, {*view.grid.around(cell)} & {*cells})]
    assert sorted(map(number_shown, outcomes)) == sorted(sorts)
    for outcome in outcomes:
        left = sorts[number_shown(outcome)]
        assert outcome.chance == len(left) / sum(map(len, sorts.values()))
        truth = {at: sum(at in each for each in left) / len(left) for at in cells}
        assert risks_by_cell(outcome, cells) == truth
        if depth > 1 and len(cells) > view.mines:
            check_opening(view, foresight, outcome.scene, left, cells, depth - 1, random)


def test_opening_one_cell_after_another_equals_brute_force():
    random = Random(1)
    for view in undecided_positions():
        if len(cells := unopened(view)) > view.mines:
            foresight, layouts = foresight_of(view), all_layouts(view)
            check_opening(view, foresight, foresight.now, layouts, cells, MOST_OPENED, random)


def test_rounded_weights_on_a_large_board_agree_with_the_exact_odds():
    row, cell = ".1.2.3" + "." * 294, 303
    view = View.from_rows([row] + ["." * 300] * 299, mines=20_000)
    foresight, around = foresight_of(view), {*view.grid.around(cell)} - {3}
    for outcome in foresight.outcomes(foresight.now, cell, around):
        cells = view.cells[:cell] + str(number_shown(outcome)) + view.cells[cell + 1 :]
        exact = analyse(View(300, 300, 20_000, cells))
        for at, risk in zip(outcome.cells, outcome.risks, strict=True):
            truth = exact.chance(89_999 if at is None else at)
            assert risk == approx(truth, abs=1e-9)
            assert (risk in (0, 1)) == (truth in (0, 1))
