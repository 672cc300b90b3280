from random import Random

import pytest

from mines.solver import sweep
from mines.solver.budget import Budget
from mines.solver.clues import Impossible, read_constraints
from mines.solver.odds import count_parts, proven_by_numbers
from mines.view import View
from tests.solver.positions import all_layouts, scattered, small_position, unopened

prove_afresh = proven_by_numbers.__wrapped__  # the last answer is remembered


def layouts_of_any_size(view):
    totals = range(len(unopened(view)) + 1)
    views = (View(view.rows, view.cols, total, view.cells) for total in totals)
    return [layout for each in views for layout in all_layouts(each)]


def test_what_is_proven_equals_brute_force():
    impossible = 0
    for seed in range(300):
        view, random = small_position(seed), Random(seed)
        at = random.randrange(len(view.cells))
        glyph = random.choice("0123") if seed % 3 == 0 else view.cells[at]
        view = View(view.rows, view.cols, None, view.cells[:at] + glyph + view.cells[at + 1 :])
        if len(cells := unopened(view)) > 10:
            continue
        if layouts := layouts_of_any_size(view):
            safe = [cell for cell in cells if not any(cell in each for each in layouts)]
            mines = [cell for cell in cells if all(cell in each for each in layouts)]
            assert proven_by_numbers(view) == (safe, mines, True), view
        else:
            impossible += 1
            with pytest.raises(Impossible):
                proven_by_numbers(view)
    assert impossible > 10


def test_a_tangled_part_is_counted_once_its_patches_have_cut_it_up(monkeypatch):
    view, _ = scattered(14, 14, 60, 0.5, seed=3)
    truth = proven_by_numbers(view)
    monkeypatch.setattr(sweep, "CACHED_CLUES", 0)
    monkeypatch.setattr(sweep, "PART_STEPS", 600)
    assert count_parts(read_constraints(view).clues, Budget(10**6))[1]
    assert prove_afresh(view) == truth
    monkeypatch.setattr(sweep, "PART_STEPS", 0)
    rough = prove_afresh(view)
    assert not rough.exact
    assert set(rough.safe) < set(truth.safe)
