"""What the numbers alone prove, where the number of mines is not given."""

from random import Random

import pytest

from mines.solver import sweep
from mines.solver.budget import Budget
from mines.solver.clues import Impossible, read_constraints
from mines.solver.odds import count_parts, proven_by_numbers
from mines.view import View
from tests.solver.positions import all_layouts, scattered, small_position, unopened, with_glyph


def prove_afresh(view):
    proven_by_numbers.cache_clear()
    return proven_by_numbers(view)


def layouts_of_any_size(view):
    layouts = []
    for total in range(len(unopened(view)) + 1):
        layouts += all_layouts(View(view.rows, view.cols, total, view.cells))
    return layouts


def position_without_total(seed):
    """Every third one has a cell rewritten, which often makes it impossible."""
    view = small_position(seed)
    cells = view.cells
    if seed % 3 == 0:
        random = Random(seed)
        at = random.randrange(len(cells))
        cells = with_glyph(cells, at, random.choice("0123"))
    return View(view.rows, view.cols, None, cells)


def test_what_is_proven_equals_brute_force():
    impossible = 0
    for seed in range(300):
        view = position_without_total(seed)
        cells = unopened(view)
        if len(cells) > 10:
            continue
        layouts = layouts_of_any_size(view)
        if layouts:
            proven = proven_by_numbers(view)
            safe = [cell for cell in cells if not any(cell in each for each in layouts)]
            mines = [cell for cell in cells if all(cell in each for each in layouts)]
            assert proven.safe == safe, view
            assert proven.mines == mines, view
            assert proven.exact, view
        else:
            impossible += 1
            with pytest.raises(Impossible):
                proven_by_numbers(view)
    assert impossible > 10


def test_a_tangled_part_is_counted_once_its_patches_have_cut_it_up(monkeypatch):
    view, _ = scattered(14, 14, 60, opened=0.5, seed=3)
    truth = prove_afresh(view)
    monkeypatch.setattr(sweep, "CACHED_CLUES", 0)
    monkeypatch.setattr(sweep, "PART_STEPS", 600)
    assert count_parts(read_constraints(view).clues, Budget(10**6)).uncounted
    assert prove_afresh(view) == truth


def test_where_nothing_can_be_counted_fewer_cells_are_proven(monkeypatch):
    view, _ = scattered(14, 14, 60, opened=0.5, seed=3)
    truth = prove_afresh(view)
    monkeypatch.setattr(sweep, "CACHED_CLUES", 0)
    monkeypatch.setattr(sweep, "PART_STEPS", 0)
    rough = prove_afresh(view)
    assert not rough.exact
    assert set(rough.safe) < set(truth.safe)
