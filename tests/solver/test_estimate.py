import pytest

from mines import probabilities
from mines.placement import Dice
from mines.solver import clues, odds, sweep
from mines.solver.budget import Budget, OverBudget
from mines.solver.clues import Impossible
from mines.solver.odds import analyse
from mines.solver.random_layout import draw_layout
from mines.solver.sweep import count
from mines.view import View
from tests.solver.positions import best_guess, scattered, small_position, true_chances, unopened


def lattice(side):
    """A clue on every other cell of every other row: one part, and far too wide to sweep."""
    view, layout = scattered(side, side, side * side // 3, 1, seed=5)
    cells = (
        glyph if at // side % 2 and at % side % 2 else "." for at, glyph in enumerate(view.cells)
    )
    return View(side, side, view.mines, "".join(cells)), layout


@pytest.mark.parametrize(
    "module, limit", [(odds, "COUNT_STEPS"), (odds, "CENSUS_STEPS"), (clues, "MAX_CLUES")]
)
def test_an_estimate_is_certain_only_of_what_is_true(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, -1)
    views = [small_position(seed) for seed in range(200)]
    assert sum(not analyse(view).exact for view in views) > 50
    for view in views:
        found = analyse(view)
        for cell, truth in true_chances(view).items():
            if found.chance(cell) in (0, 1):
                assert found.chance(cell) == truth == found.fraction(cell)
            elif not found.exact:
                assert 0 < found.chance(cell) < 1
                assert found.fraction(cell) is None


def test_counted_parts_are_estimated_closely_without_the_total(monkeypatch):
    view, _ = scattered(40, 40, 320, 0.08, seed=2)
    exact = analyse(view)
    monkeypatch.setattr(odds, "CENSUS_STEPS", -1)
    analyse.cache_clear()
    rough = analyse(view)
    assert (exact.exact, rough.exact) == (True, False)
    assert max(abs(exact.chance(at) - rough.chance(at)) for at in unopened(view)) < 0.01
    assert rough.safe == exact.safe


def test_an_uncounted_part_still_gives_up_its_local_patterns(monkeypatch):
    monkeypatch.setattr(odds, "COUNT_STEPS", 0)
    found = analyse(View.from_rows([".......", "..121.."], mines=2))
    assert not found.exact
    assert {1, 5} <= set(found.safe)


def test_an_estimate_still_notices_a_wrong_total(monkeypatch):
    monkeypatch.setattr(odds, "CENSUS_STEPS", -1)
    with pytest.raises(Impossible):
        analyse(View.from_rows([".1...1."], mines=1))


def test_a_tangled_position_is_estimated_with_a_warning_and_can_be_played():
    view, layout = lattice(31)
    with pytest.warns(UserWarning, match="are estimates"):
        chances = probabilities(view)
    assert all(chance != 1 - layout[i * 31 + j] for (i, j), chance in chances.items())
    assert best_guess(view) in unopened(view)
    with pytest.raises(ValueError, match="too many linked clues"):
        draw_layout(view, Dice(0))


def test_a_part_too_tangled_in_its_own_order_is_counted_in_a_narrower_one(monkeypatch):
    view = View.from_rows(["." * 13, ".2" * 6 + "."] * 4 + ["." * 13], mines=20)
    (part,) = clues.split(clues.read_constraints(view).clues)
    narrow = count(part, Budget(10**6))
    monkeypatch.setattr(sweep, "NARROWED_CLUES", 0)
    wide = count(part, Budget(10**6))
    assert sorted(narrow.part) == sorted(wide.part)
    assert narrow.steps < wide.steps / 2
    assert narrow.ways == wide.ways
    assert shares_by_cell(narrow) == shares_by_cell(wide)


def shares_by_cell(counted):
    pairs = zip(counted.groups, counted.shares, strict=True)
    return {cell: share for group, share in pairs for cell in group}


def test_a_count_stops_at_the_budget_that_it_is_given(monkeypatch):
    view = View.from_rows(["." * 31, ".2" * 15 + "."] * 8, mines=99)
    (part,) = clues.split(clues.read_constraints(view).clues)
    monkeypatch.setattr(sweep, "PART_STEPS", 50_000)
    for steps, left in (200_000, range(100_000, 150_000)), (60_000, [0]):
        budget = Budget(steps)
        with pytest.raises(OverBudget):
            count(part, budget)
        assert budget.left in left
