import pytest

from mines.solver.clues import settle
from mines.view import DIGITS
from tests.solver.positions import scattered, unopened


def settle_plainly(view):
    safe, mines, hidden, before = set(), set(), set(unopened(view)), None
    while before != (len(safe), len(mines)):
        before = len(safe), len(mines)
        for at, glyph in enumerate(view.cells):
            if glyph in DIGITS:
                around = hidden.intersection(view.grid.around(at))
                if len(around - safe) == int(glyph):
                    mines |= around - safe
                if len(around & mines) == int(glyph):
                    safe |= around - mines
    return sorted(safe), sorted(mines), sorted(hidden - safe - mines)


@pytest.mark.parametrize("rows, cols", [(1, 30), (30, 1), (2, 9), (9, 2), (7, 11)])
def test_the_whole_board_at_once_agrees_with_a_clue_at_a_time(rows, cols):
    for seed in range(60):
        view, _ = scattered(rows, cols, rows * cols * (1 + seed % 8) // 10, 0.7, seed)
        settled = settle(view)
        found = map(settled.planes.indices, (settled.safe, settled.mines, settled.unknown))
        assert tuple(found) == settle_plainly(view)
