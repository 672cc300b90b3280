import random

import pytest

from engine.full_game import Game
from engine.grid import grid_of
from engine.solver import advice as advising
from engine.solver.advice import conflict, hint, odds_in_words, why, wrong_flags
from engine.solver.odds import chances as odds
from engine.solver.odds.chances import analyse
from engine.solver.proofs import nearby_clues as areas
from engine.solver.proofs import search as proof
from engine.terms import PLAYING
from engine.view import View
from tests.solver.proof_checker import (
    check_proof,
    check_words,
    open_cells,
    possible,
    truth,
    unopened,
)

SHAPES = [(1, 9), (2, 7), (3, 4), (6, 3), (4, 4), (4, 5), (5, 5)]


def position(rows, mines):
    return View.from_rows(rows.split(), mines)


def speckled(seed, shapes=SHAPES):
    """A position with safe cells opened at random, which is far trickier than one from play."""
    chance = random.Random(seed).random
    grid = grid_of(*shapes[seed % len(shapes)])
    density, shown = 0.1 + 0.35 * chance(), 0.25 + 0.5 * chance()
    layout = bytes(chance() < density for _ in range(grid.size))
    numbers = zip(layout, grid.count_around(layout), strict=True)
    cells = "".join(str(n) if not mine and chance() < shown else "." for mine, n in numbers)
    return View(grid.rows, grid.cols, sum(layout), cells)


def check(view, advice):
    if advice.verdict == "guess":
        assert 0 < advice.chance < 1 and not advice.clues
    else:
        check_proof(view, advice)
        check_words(view, advice)


# ---- Against brute force


@pytest.mark.parametrize("batch", range(6))
def test_every_verdict_proof_and_sentence_on_small_boards(batch):
    for view in filter(unopened, map(speckled, range(100 * batch, 100 * batch + 100))):
        verdicts = {cell: truth(view, cell) for cell in unopened(view)}
        hinted = hint(view)
        assert (hinted.verdict == "safe") == ("safe" in verdicts.values())
        for advice in hinted, *(why(view, cell) for cell in verdicts):
            assert advice.verdict == verdicts[advice.cell] and advice.exact
            check(view, advice)


@pytest.mark.parametrize("seed", range(2))
def test_hints_play_an_expert_game(seed):
    game = Game(16, 30, 99, seed)
    game.reveal(3, 3)
    while game.state() is PLAYING:
        view = game.view()
        advice = hint(view)
        assert (advice.verdict == "safe") == bool(analyse(view).safe)
        if not advice.uses_total:  # brute force over a whole Expert board would never end
            check(view, advice)
        game.reveal(*game.grid.cell(advice.cell))
    assert game.seen() > 100


def test_a_conflict_is_real_and_minimal():
    kinds = set()
    for seed in range(500):
        view = speckled(seed)
        at = (open_cells(view) or [0])[-1]
        cells = f"{view.cells[:at]}{seed % 4}{view.cells[at + 1 :]}" if seed % 3 else view.cells
        view = View(view.rows, view.cols, max(view.mines + seed % 5 - 2, 0), cells)
        clues, total = conflict(view)
        if possible(view, open_cells(view), {}, True):
            assert (clues, total) == ([], False)
            continue
        kinds.add((min(len(clues), 3), total))
        assert not possible(view, clues, {}, total)
        assert not total or possible(view, clues, {}, False)
        assert all(possible(view, [at for at in clues if at != c], {}, total) for c in clues)
    assert len(kinds) == 7


# ---- The words


def test_the_tone():
    assert hint(position("1.1...", 2)).steps == [
        "The 1 at 1 1 touches only one unopened cell, so 1 2 is a mine.",
        "That satisfies the 1 at 1 3, so 1 4 is safe: r 1 4",
    ]


def test_single_clues_come_before_an_overlap_that_is_earlier_on_the_board():
    view = position("11..... ....... ....... ....111 ....11.", 5)
    assert why(view, 9).steps[0].startswith("1-1 pattern")
    assert "touches only one unopened cell" in hint(view).steps[0]


@pytest.mark.parametrize(
    "rows, mines, cell, start",
    [
        ("..... 11111", 2, 2, "1-1 pattern: "),
        ("..... 1222.", 3, 2, "1-2 pattern: "),
        ("... 121", 2, 1, "1-2-1 pattern: "),
        (".1 .2 .1", 2, 2, "1-2-1 pattern: "),
        ("... 121", 2, 2, "Part of a 1-2-1 pattern: "),
        (".... 1221", 2, 0, "Part of a 1-2-2-1 pattern: "),
        ("..... 122.. 01... 011..", 3, 2, "1-1 pattern, not counting known mines: "),
        ("1.... 1.1.. .....", 3, 3, None),
        ("22.. ....", 2, 2, None),
    ],
)
def test_a_pattern_is_named_only_where_it_applies(rows, mines, cell, start):
    steps = why(position(rows, mines), cell).steps
    named = [step[: step.index(": ") + 2] for step in steps if "pattern" in step]
    assert named == ([start] if start else [])


@pytest.mark.parametrize(
    "rows, mines, cell, words",
    [
        ("1.3.1 2..2. ..4.1 2.3..", 6, 1, "and the 4 at 3 3 would allow only two there"),
        ("..3.. 2.... 1.3.. .24.. 12...", 12, 3, "no way of placing mines would fit the 3 at 1 3"),
        (".1.......", 1, 3, "That uses up every mine"),
        ("..1. .3.. ....", 5, 11, "at most four mines. That would leave one mine with nowhere"),
        (".... .2.1 ...1 11..", 3, 2, "exactly two or four mines. That could never make three"),
        ("... ...", 0, 4, "The board has no mines and six unopened cells"),
    ],
)
def test_the_harder_kinds_of_proof(rows, mines, cell, words):
    view = position(rows, mines)
    advice = why(view, cell)
    check(view, advice)
    assert words in " ".join(advice.steps)


def test_a_long_proof_is_summarised_but_keeps_every_clue():
    advice = why(position("1." * 30, 15), 59)
    assert advice.verdict == "safe" and advice.clues == list(range(0, 60, 2))
    assert advice.steps[0].startswith("Step by step, 25 numbers (start at the 1 at 1 1) show")
    assert len(advice.steps) == 6


# ---- Flags, first moves and guesses


def test_flags_change_only_the_command():
    plain, flagged = hint(position("1.1...", 2)), hint(position("1?1FF.", 2))
    assert flagged._replace(steps=[]) == plain._replace(steps=[])
    assert flagged.steps[-1].endswith("1 4 is safe. Take its flag off first: f 1 4, then r 1 4")
    assert why(position("1F1...", 2), 1).steps[-1].endswith("1 2 is a mine. Its flag is right.")


def test_only_a_provably_wrong_flag_is_reported():
    assert wrong_flags(position("1F1FF.", 2)) == [3]
    assert wrong_flags(position("1F1FF.", 1)) == [3, 4]
    assert wrong_flags(position("1.1...", 1)) == []


@pytest.mark.parametrize("first", ["opening", "safe"])
def test_a_protected_first_reveal_is_safe(first):
    view = position("... ... ...", 3)
    assert (hint(view, first).verdict, hint(view, first).chance) == ("safe", 0)
    assert why(view, 5, first).steps == ["The first reveal is never a mine, so 2 3 is safe: r 2 3"]
    assert hint(view, "any").verdict == why(view, 5).verdict == "guess"


def test_with_only_mines_left_the_hint_is_one_to_flag():
    advice = hint(position("F2. 121", 2))
    assert (advice.verdict, advice.cell) == ("mine", 2)
    assert advice.steps[0].startswith("Every safe cell is open") and "f 1 3" in advice.steps[-1]


@pytest.mark.parametrize("cell, caveat", [(0, False), (2, True)])
def test_a_guess_gives_its_odds_and_admits_when_it_is_not_the_safest(cell, caveat, monkeypatch):
    monkeypatch.setattr(advising, "best_guess", lambda view, first: cell)
    advice = hint(position(".1.1....", 2))
    assert (advice.verdict, advice.cell, advice.chance) == ("guess", cell, 0.75 if caveat else 0.25)
    assert advice.steps[0] == "No cell is certainly safe, so you have to guess."
    assert ("not the very safest" in advice.steps[1]) == caveat
    assert advice.steps[1].endswith("3 in 4 (75%): r 1 3" if caveat else "1 in 4 (25%): r 1 1")


@pytest.mark.parametrize(
    "size, mines, words",
    [
        (3, 1, "1 in 3 (33%)"),
        (47, 10, "21%"),
        (900, 1, "under 1%"),
        (900, 899, "over 99%"),
        (3, 0, "0%"),
        (3, 3, "100%"),
    ],
)
def test_odds_in_words(size, mines, words):
    assert odds_in_words(analyse(position("." * size, mines)), 0) == words


# ---- When the work runs out


def test_without_an_exact_count_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(odds, "COUNT_STEPS", 0)
    view = position(".1.1....", 2)
    for advice, start in (hint(view), "No safe cell was found"), (why(view, 0), "No proof was"):
        assert not advice.exact and advice.steps[0].startswith(start)
        assert "% (an estimate)" in advice.steps[1]


def test_a_proof_that_is_too_much_work_falls_back_on_every_clue(monkeypatch):
    monkeypatch.setattr(proof, "PROOF_STEPS", 0)
    advice = hint(position("1.1...", 2))
    assert (advice.cell, advice.clues, advice.uses_total) == (3, [0, 2], True)
    assert advice.steps[0] == "The proof is too long to spell out."


def lattice(side, corner):
    """Thousands of 4s, all linked and none of any use, and something in the last corner."""
    hidden, fours = "." * side, ".4" * (side // 2 - 1) + ".."
    rows = [hidden, fours] * (side // 2 - 3) + [hidden] * 5 + [corner.rjust(side, ".")]
    return View.from_rows(rows, side * side * 2 // 5)


@pytest.mark.parametrize("corner", ["11", "0", "121"])
def test_a_local_safe_cell_is_found_on_a_huge_tangled_board(corner):
    view = lattice(300, corner)
    advice = hint(view)
    assert advice.verdict == "safe" and advice == why(view, advice.cell)
    check(view, advice)


@pytest.mark.parametrize("corner, clues", [("7", 1), ("02", 2), ("1.5.0", 2)])
def test_a_local_conflict_is_found_on_a_huge_tangled_board(corner, clues):
    view = lattice(300, corner)
    found, total = conflict(view)
    assert len(found) == clues and not total and not possible(view, found, {}, False)


def test_working_area_by_area_finds_what_the_whole_board_does(monkeypatch):
    views = [speckled(seed, [(6, 7), (3, 12)]) for seed in range(150)]
    whole = [proof.easiest_safe_cell(view) is not None for view in views]
    monkeypatch.setattr(areas, "all_clues", lambda view, most: None)
    assert [proof.easiest_safe_cell(view) is not None for view in views] == whole
