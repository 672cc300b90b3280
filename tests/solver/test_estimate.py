"""What happens when a position is too large or too tangled to count."""

import pytest

from mines import probabilities
from mines.placement import Dice
from mines.solver import clues, odds, sweep
from mines.solver.budget import Budget, OverBudget
from mines.solver.clues import Impossible, read_constraints, split
from mines.solver.odds import analyse
from mines.solver.random_layout import draw_layout
from mines.solver.sweep import count
from mines.view import View
from tests.running import last, run
from tests.solver.positions import best_guess, scattered, small_positions, true_chances, unopened
from tests.storage.window import Window


def lattice(side):
    """A clue on every other cell of every other row: one part, and far too wide to sweep."""
    all_open, layout = scattered(side, side, side * side // 3, opened=1, seed=5)
    cells = ""
    for at, glyph in enumerate(all_open.cells):
        row, col = all_open.grid.cell(at)
        cells += glyph if row % 2 == 1 and col % 2 == 1 else "."
    return View(side, side, all_open.mines, cells), layout


def only_part(rows):
    (part,) = split(read_constraints(View.from_rows(rows)).clues)
    return part


@pytest.mark.parametrize(
    "module, limit", [(odds, "COUNT_STEPS"), (odds, "CENSUS_STEPS"), (clues, "MAX_CLUES")]
)
def test_an_estimate_is_certain_only_of_what_is_true(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, -1)
    estimates = 0
    for view in small_positions(200):
        found = analyse(view)
        if not found.exact:
            estimates += 1
        for cell, truth in true_chances(view).items():
            if found.chance(cell) in (0, 1):
                assert found.chance(cell) == truth
                assert found.fraction(cell) == truth
            elif not found.exact:
                assert 0 < found.chance(cell) < 1
                assert found.fraction(cell) is None
    assert estimates > 50


def test_counted_parts_are_estimated_closely_without_the_total(monkeypatch):
    view, _ = scattered(40, 40, 320, opened=0.08, seed=2)
    exact = analyse(view)
    monkeypatch.setattr(odds, "CENSUS_STEPS", -1)
    analyse.cache_clear()
    rough = analyse(view)
    assert exact.exact
    assert not rough.exact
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
    for (row, col), chance in chances.items():
        if chance in (0, 1):
            assert chance == layout[view.grid.index(row, col)]
    assert best_guess(view) in unopened(view)


def test_no_layout_is_dealt_for_a_tangled_position():
    view, _ = lattice(31)
    with pytest.raises(ValueError, match="too many linked clues"):
        draw_layout(view, Dice(0))


def mine_sums_by_cell(counted):
    mine_sums = {}
    for group, mine_sum in zip(counted.groups, counted.mine_sums, strict=True):
        for cell in group:
            mine_sums[cell] = mine_sum
    return mine_sums


def test_a_part_too_tangled_in_its_own_order_is_counted_in_a_narrower_one(monkeypatch):
    part = only_part(["." * 13, ".2" * 6 + "."] * 4 + ["." * 13])
    narrow = count(part, Budget(10**6))
    monkeypatch.setattr(sweep, "NARROWED_CLUES", 0)
    wide = count(part, Budget(10**6))
    assert sorted(narrow.part) == sorted(wide.part)
    assert narrow.steps < wide.steps / 2
    assert narrow.ways == wide.ways
    assert mine_sums_by_cell(narrow) == mine_sums_by_cell(wide)


@pytest.mark.parametrize("steps, left", [(200_000, range(100_000, 150_000)), (60_000, [0])])
def test_a_count_stops_at_the_limit_for_a_part_or_at_its_budget(monkeypatch, steps, left):
    part = only_part(["." * 31, ".2" * 15 + "."] * 8)
    monkeypatch.setattr(sweep, "PART_STEPS", 50_000)
    budget = Budget(steps)
    with pytest.raises(OverBudget):
        count(part, budget)
    assert budget.left in left


# ---- What a player is told of such a position

NO_SAFE_CELL = "setup .o*o..*."


@pytest.fixture
def too_large(monkeypatch):
    """No position can be counted, however small it is."""
    monkeypatch.setattr(odds, "CENSUS_STEPS", -1)
    analyse.cache_clear()
    yield
    analyse.cache_clear()


def test_prob_says_that_its_chances_are_estimates(too_large):
    reply = last("", NO_SAFE_CELL, "prob 1 3")
    assert reply["exact"] is False
    assert "(an estimate)" in reply["message"]
    assert "too large to count" in reply["message"]


def test_a_loss_that_cannot_be_judged_is_blamed_on_nothing(too_large):
    window = Window().type(NO_SAFE_CELL, "r 1 3")
    assert "This position is too large to tell." in " ".join(window.reply.text)
    stats = last("", "stats")
    assert stats["recent"][0]["loss"] is None
    assert "1 not judged" in stats["message"]


def test_review_calls_such_a_move_unknown(too_large):
    reply = last("", NO_SAFE_CELL, "r 1 3", "review")
    assert reply["review"][0]["kind"] == "unknown"
    assert "(1,3) was unproven" in reply["message"]


def test_solve_says_that_more_may_be_certain(too_large):
    out = run("solve --mines 2", ".1.1....").out
    assert "more may be certain than is marked" in " ".join(out.split())
