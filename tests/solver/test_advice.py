"""Advice as data, against brute force. Its words are read in tests/wording."""

import pytest

from mines.solver import nearby_clues
from mines.solver import prove as search
from mines.solver.advice import easiest_deduction, hint, hint_near, why, wrong_flags
from mines.solver.proof import Ending, ProofKind
from mines.solver.prove import chain_in, conflict
from mines.view import View
from tests.solver.proof_checker import (
    check_proof,
    layouts,
    open_cells,
    position,
    possible,
    speckled,
    touched,
    truth,
    unopened,
    without_total,
)


def varied(seeds):
    """Positions with flags and without, and every fifth with no total."""
    for seed in seeds:
        view = speckled(seed, flags=[0, 0.9, 0.5][seed % 3])
        yield view if seed % 5 else without_total(view)


@pytest.mark.parametrize("batch", range(3))
def test_every_verdict_and_proof_on_small_boards(batch):
    for view in varied(range(100 * batch, 100 * batch + 100)):
        verdicts = {cell: truth(view, cell) for cell in unopened(view)}
        flags = {cell for cell in verdicts if view.cells[cell] == "F"}
        safe = [cell for cell in verdicts if verdicts[cell] == "safe"]
        new = [cell for cell in verdicts if verdicts[cell] == "mine" and cell not in flags] + safe
        hinted = hint(view)
        assert bool(hinted) == bool(new if view.mines is None else verdicts)
        assert bool(safe) == bool(hinted and hinted.verdict == "safe")
        assert wrong_flags(view) == [cell for cell in safe if cell in flags]
        for advice in filter(None, [hinted, *(why(view, cell) for cell in verdicts)]):
            assert advice.verdict == verdicts[advice.cell] and advice.exact
            if advice.verdict == "guess":
                assert advice.chance is None if view.mines is None else 0 < advice.chance < 1
            else:
                check_proof(advice)
                assert all(verdicts[cell] == "mine" for cell in advice.basis.flags)


def plainest_kind(view):
    """By brute force: the fewest clues that settle something new, with proven flags known."""
    given = {c: True for c in unopened(view) if view.cells[c] == "F" and truth(view, c) == "mine"}
    clues = [at for at in open_cells(view) if touched(view, at)]

    def tell_something(some):
        ways = list(layouts(view, some, given))
        return any(all(way[c] == ways[0][c] for way in ways) for c in ways[0] if c not in given)

    if any(tell_something([at]) for at in clues):
        return ProofKind.SINGLE
    if any(tell_something([at, other]) for at in clues for other in clues if at < other):
        return ProofKind.PAIR
    if tell_something(clues):
        return ProofKind.SUPPOSE
    is_new = any(truth(view, cell) != "guess" for cell in unopened(view) if cell not in given)
    return ProofKind.COUNT if is_new else None


def test_the_easiest_deduction_is_of_the_plainest_kind():
    kinds = set()
    for view in (speckled(seed, [(4, 4), (3, 5), (4, 5)]) for seed in range(250)):
        advice = easiest_deduction(view)
        kinds.add(plainest := plainest_kind(view))
        assert (advice and advice.kind) == plainest
    assert kinds == {None, *ProofKind}


def test_a_hint_nearby_is_found_whenever_the_numbers_prove_the_cell():
    kinds = set()
    for view in map(without_total, varied(range(700, 900))):
        for cell in [cell for cell in unopened(view) if truth(view, cell) == "safe"][:1]:
            check_proof(advice := hint_near(view, [cell]))
            kinds.add((advice.verdict, advice.kind.value))
    assert kinds == {("safe", "single"), ("safe", "pair"), ("safe", "suppose")}
    assert hint_near(position(".1.......", 1), [5]) is None


def test_a_conflict_is_real_and_minimal():
    kinds = set()
    for seed in range(500):
        view = speckled(seed)
        at = (open_cells(view) or [0])[-1]
        cells = f"{view.cells[:at]}{seed % 4}{view.cells[at + 1 :]}" if seed % 3 else view.cells
        mines = max(view.mines + seed % 5 - 2, 0) if seed % 11 else None
        view = View(view.rows, view.cols, mines, cells)
        clues, total = conflict(view)
        if possible(view, open_cells(view), {}, mines is not None):
            assert (clues, total) == ([], False)
            continue
        kinds.add((min(len(clues), 3), total))
        assert not possible(view, clues, {}, total)
        assert not total or possible(view, clues, {}, False)
        assert all(possible(view, [at for at in clues if at != c], {}, total) for c in clues)
    assert len(kinds) == 7


def test_single_clues_come_before_an_overlap_that_is_earlier_on_the_board():
    view = position("11..... ....... ....... ....111 ....11.", 5)
    assert (why(view, 9).kind, hint(view).kind) == (ProofKind.PAIR, ProofKind.SINGLE)


# ---- Flags


def test_a_proven_flag_is_taken_as_known_but_its_clue_is_still_listed():
    advice = hint(position("1F1...", 2))
    assert (advice.basis.flags, advice.basis.clues, advice.clues) == ([1], [2], [0, 2])


def test_a_flag_that_is_not_proven_counts_for_nothing():
    assert hint(position("F1....", 2)).verdict == "guess"


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "flag", "kind"),
    [("FFF1 FF4. 1.F1", 5, 7, 2, ProofKind.SUPPOSE), ("..1F1F.", 1, 1, 3, ProofKind.COUNT)],
)
def test_a_flag_with_a_hard_proof_is_known_too(rows, mines, cell, flag, kind):
    view = position(rows, mines)
    advice = why(view, cell)
    assert why(view, flag).kind is kind and flag in advice.basis.flags
    assert advice.kind is ProofKind.SINGLE and advice.uses_total == (kind is ProofKind.COUNT)
    check_proof(advice)


def test_flags_never_vouch_for_each_other_in_a_circle():
    for view in (speckled(seed, flags=1) for seed in range(150)):
        proofs = [why(view, cell) for cell in unopened(view) if view.cells[cell] == "F"]
        rests_on = {each.cell: set(each.basis.flags) for each in proofs if each.verdict == "mine"}
        while grounded := [cell for cell, flags in rests_on.items() if not flags & rests_on.keys()]:
            del rests_on[grounded[0]]
        assert not rests_on


# ---- Large boards, and when the work runs out


def test_a_proof_that_is_too_much_work_falls_back_on_every_clue(monkeypatch):
    monkeypatch.setattr(search, "MOST_STEPS", 0)
    view = position("...1 ..4. 1..1", 5)
    advice = why(view, 2)
    assert (advice.basis.ending, advice.verdict) == (Ending.UNTOLD, truth(view, 2))
    assert advice.uses_total and advice.clues == open_cells(view)
    assert not why(without_total(view), 2).uses_total


def test_however_little_work_is_allowed_a_proof_is_sound(monkeypatch):
    views = list(varied(range(300, 700)))
    hard = [(view, cell) for view in views for cell in unopened(view)[:3]]
    hard = [(view, cell) for view, cell in hard if why(view, cell).kind in ("suppose", "count")]
    for steps in 100, 400, 1000:
        monkeypatch.setattr(search, "MOST_STEPS", steps)
        for advice in (why(view, cell) for view, cell in hard):
            opposite = {advice.cell: advice.verdict == "safe"}
            assert not possible(advice.view, advice.clues, opposite, advice.uses_total)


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
    assert hint_near(view, [advice.cell]) == advice
    check_proof(advice)


@pytest.mark.parametrize("corner, clues", [("7", 1), ("02", 2), ("1.5.0", 2)])
def test_a_local_conflict_is_found_on_a_huge_tangled_board(corner, clues):
    view = lattice(300, corner)
    found, total = conflict(view)
    assert len(found) == clues and not total and not possible(view, found, {}, False)


def test_working_area_by_area_finds_what_the_whole_board_does(monkeypatch):
    def has_safe_cell(view):
        return bool(chain_in(view, nearby_clues.promising_areas(view), lambda _, mine: not mine))

    views = [speckled(seed, [(6, 7), (3, 12)]) for seed in range(150)]
    whole = list(map(has_safe_cell, views))
    monkeypatch.setattr(nearby_clues, "all_clues", lambda view, most: None)
    assert list(map(has_safe_cell, views)) == whole
