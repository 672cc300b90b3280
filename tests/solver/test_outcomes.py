"""The numbers that a cell could show and the odds after each, against plainer ways to count."""

from random import Random

from pytest import approx

from mines.solver.budget import Budget
from mines.solver.odds import analyse
from mines.solver.outcomes import MOST_OPENED, Foresight
from mines.view import View
from tests.solver.positions import (
    all_layouts,
    share_with_a_mine,
    sorted_by_number,
    undecided_positions,
    unopened,
    with_glyph,
)


def foresight_of(view):
    census = analyse(view).census
    return Foresight(census.counts, census.unknown, census.mines, Budget(10**7))


def groups_of(outcome, cells):
    """Its groups in the order of its risks: the opened part, the others, and the outside."""
    *others, opened = outcome.scene.parts
    groups = []
    for part in opened, *others:
        groups += [group for _, group in part.groups]
    outside = cells.difference(*groups)
    if outside:
        groups.append(outside)
    return groups


def check_opening(view, foresight, scene, layouts, cells, depth, random):
    """Open one of these cells, check every outcome, and go on from each to this depth."""
    cell = random.choice([at for at in sorted(cells) if share_with_a_mine(layouts, at) < 1])
    cells = cells - {cell}
    sorts = sorted_by_number(view, layouts, cell)
    survivals = sum(len(sort) for sort in sorts.values())
    outcomes = list(foresight.outcomes(scene, cell, cells.intersection(view.grid.around(cell))))
    assert sorted(outcome.number for outcome in outcomes) == sorted(sorts)
    for outcome in outcomes:
        left = sorts[outcome.number]
        groups = groups_of(outcome, cells)
        assert outcome.chance == len(left) / survivals
        assert outcome.sizes == [len(group) for group in groups]
        assert set().union(*groups) == cells
        for group, risk in zip(groups, outcome.risks, strict=True):
            for at in group:
                assert risk == float(share_with_a_mine(left, at))
        if depth > 1 and len(cells) > view.mines:
            check_opening(view, foresight, outcome.scene, left, cells, depth - 1, random)


def test_opening_one_cell_after_another_equals_brute_force():
    random = Random(1)
    for view in undecided_positions():
        cells = set(unopened(view))
        if len(cells) > view.mines:
            foresight = foresight_of(view)
            layouts = all_layouts(view)
            check_opening(view, foresight, foresight.now, layouts, cells, MOST_OPENED, random)


def test_rounded_weights_on_a_large_board_agree_with_the_exact_odds():
    view = View.from_rows([".1.2.3" + "." * 294] + ["." * 300] * 299, mines=20_000)
    cell = view.grid.index(1, 3)
    far_corner = view.grid.index(299, 299)
    around = [at for at in view.grid.around(cell) if view.cells[at] == "."]
    foresight = foresight_of(view)
    for outcome in foresight.outcomes(foresight.now, cell, around):
        cells = with_glyph(view.cells, cell, str(outcome.number))
        exact = analyse(View(view.rows, view.cols, view.mines, cells))
        for at, risk in zip(outcome.cells, outcome.risks, strict=True):
            truth = exact.chance(far_corner if at is None else at)
            assert risk == approx(truth, abs=1e-9)
            assert (risk in (0, 1)) == (truth in (0, 1))
