import hashlib
from collections import Counter
from itertools import combinations

import pytest

from mines.grid import shared_grid
from mines.placement import Dice
from mines.play import no_guess
from mines.play.game import Game
from mines.play.no_guess import NoBoard, no_guess_layout
from mines.solver.odds import analyse
from mines.terms import PLAYING, WON
from tests.play.test_dry_run import left_unknown
from tests.solver.proof_checker import truth, unopened


def started(rows, cols, count, start, seed, first="opening"):
    game = Game(rows, cols, count, seed, first=first, no_guess=True)
    game.reveal(*start)
    return game


def clears(game, safe_cells):
    """Whether the game is won by revealing only what `safe_cells(view)` gives."""
    while game.state() is PLAYING:
        safe = safe_cells(game.view())
        if not safe:
            return False
        for cell in safe:
            game.reveal(*game.grid.cell(cell))
    return game.state() is WON


def safe_by_solver(view):
    return analyse(view).safe


def safe_by_brute_force(view):
    return [cell for cell in unopened(view) if truth(view, cell) == "safe"]


@pytest.mark.parametrize(
    "rows, cols, count, start, seeds",
    [
        (8, 8, 10, (0, 0), 20),
        (16, 30, 99, (8, 15), 8),
        (16, 30, 99, (15, 29), 8),
        (30, 16, 99, (0, 7), 3),
        (16, 30, 170, (8, 15), 2),
        (16, 30, 170, (0, 0), 2),
        (100, 100, 2063, (99, 0), 1),
        (9, 9, 70, (4, 4), 3),
        (1, 30, 5, (0, 10), 2),
        (30, 2, 12, (0, 0), 1),
    ],
)
def test_the_exact_solver_clears_every_board(rows, cols, count, start, seeds):
    for seed in range(seeds):
        game = started(rows, cols, count, start, seed)
        assert game.mine.flat().count(1) == count
        assert game.view().number(*start) == 0
        assert clears(game, safe_by_solver)


@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 2), (1, 5), (2, 2), (3, 2), (3, 3), (3, 4)])
def test_a_tiny_board_is_cleared_by_brute_force_or_rightly_refused(rows, cols, monkeypatch):
    monkeypatch.setattr(no_guess, "ROUNDS_PER_CELL", 400)
    grid = shared_grid(rows, cols)
    for start in {0, grid.index(rows // 2, cols // 2)}:
        for count in range(grid.size):
            try:
                game = started(rows, cols, count, grid.cell(start), seed=1)
            except NoBoard:
                assert not clearable_layouts(grid, count, start)
            else:
                assert clears(game, safe_by_brute_force)


def clearable_layouts(grid, count, start):
    """Every layout that the plain rules clear. The first cell is a 0 if there is room."""
    allowed = set(range(grid.size)) - {start}
    beyond_opening = allowed - set(grid.around(start))
    if count <= len(beyond_opening):
        allowed = beyond_opening
    layouts = []
    for mines in combinations(allowed, count):
        layout = bytes(cell in mines for cell in range(grid.size))
        if not left_unknown(grid, layout, start):
            layouts.append(layout)
    return layouts


def test_redrawing_favours_no_board():
    grid = shared_grid(3, 4)
    layouts = clearable_layouts(grid, 2, 0)
    dealt = Counter(no_guess_layout(grid, 2, 0, Dice(seed)) for seed in range(3000))
    assert sorted(dealt) == sorted(layouts)
    expected = 3000 / len(layouts)
    chi_squared = sum((times - expected) ** 2 / expected for times in dealt.values())
    assert chi_squared < 2 * len(layouts)


@pytest.mark.parametrize("first", ["safe", "any"])
def test_the_first_cell_is_an_opening_under_every_rule(first):
    game = started(8, 8, 10, (2, 5), seed=3, first=first)
    assert game.view() == started(8, 8, 10, (2, 5), seed=3).view()


@pytest.mark.parametrize(
    "rows, cols, count, start, digest",
    [
        (8, 8, 10, 0, "aa5104f3939b7e30"),
        (16, 30, 99, 255, "97d33b0c090fc395"),
        (16, 30, 170, 0, "d1e8d6a6ae0ebf3b"),
        (9, 9, 60, 40, "747ff64b6553a8b5"),
        (1, 30, 5, 10, "c8096235bda46e71"),
        (100, 100, 2063, 5050, "0dda0c9b930cee89"),
    ],
)
def test_a_seed_keeps_its_board(rows, cols, count, start, digest):
    """Players share seeds. If this fails, mend the code and leave the digests."""
    layout = no_guess_layout(shared_grid(rows, cols), count, start, Dice(7))
    assert hashlib.sha256(layout).hexdigest()[:16] == digest


def test_a_refusal_gives_cause_and_fix_and_leaves_the_game_unstarted():
    game = Game(2, 2, 1, seed=1, no_guess=True)
    message = "2x2 board with 1 mine .* no room for an opening at 1 2. Try"
    with pytest.raises(NoBoard, match=message):
        game.reveal(0, 1)
    assert game.seen() == 0
    assert not game.dealt
    assert game.history.steps == []


def test_a_huge_board_is_refused_when_the_work_runs_out(monkeypatch):
    monkeypatch.setattr(no_guess, "MOST_WORK", 20_000_000)
    with pytest.raises(NoBoard, match="ran out of work. Try a smaller board"):
        no_guess_layout(shared_grid(400, 400), 33_000, 0, Dice(1))
