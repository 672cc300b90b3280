"""Settling the whole board at once, against a loop over its numbers."""

import pytest

from mines.solver.clues import settle
from mines.view import DIGITS
from tests.solver.positions import scattered, unopened


def settle_plainly(view):
    """The safe cells and the mines that the two rules find."""
    hidden = set(unopened(view))
    safe = set()
    mines = set()
    while True:
        decided_before = safe | mines
        for at, glyph in enumerate(view.cells):
            if glyph in DIGITS:
                around = hidden.intersection(view.grid.around(at))
                if len(around - safe) == int(glyph):
                    mines |= around - safe
                if len(around & mines) == int(glyph):
                    safe |= around - mines
        if safe | mines == decided_before:
            return safe, mines


@pytest.mark.parametrize("rows, cols", [(1, 30), (30, 1), (2, 9), (9, 2), (7, 11)])
def test_the_whole_board_at_once_agrees_with_a_clue_at_a_time(rows, cols):
    for seed in range(60):
        tenths_mined = 1 + seed % 8
        view, _ = scattered(rows, cols, rows * cols * tenths_mined // 10, opened=0.7, seed=seed)
        safe, mines = settle_plainly(view)
        unknown = set(unopened(view)) - safe - mines
        settled = settle(view)
        assert settled.planes.indices(settled.safe) == sorted(safe)
        assert settled.planes.indices(settled.mines) == sorted(mines)
        assert settled.planes.indices(settled.unknown) == sorted(unknown)
