"""Advice as data, against brute force. Its words are read in tests/wording."""

from itertools import combinations

import pytest

from mines.solver import nearby_clues, proof_search
from mines.solver.advice import easiest_deduction, hint, hint_near, why, wrong_flags
from mines.solver.proof import Ending, ProofKind
from mines.solver.prove import Conflict, chain_in, conflict
from mines.view import View
from tests.solver.proof_checker import (
    check_none_is_spare,
    check_proof,
    layouts,
    open_cells,
    opposite_of,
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
        if seed % 5 == 0:
            view = without_total(view)
        yield view


def flags_on(view):
    return [cell for cell in unopened(view) if view.cells[cell] == "F"]


def check_advice(advice, verdicts):
    assert advice.verdict == verdicts[advice.cell]
    assert advice.exact
    if advice.verdict != "guess":
        check_proof(advice)
        for flag in advice.basis.flags:
            assert verdicts[flag] == "mine"
    elif advice.view.mines is None:
        assert advice.chance is None
    else:
        assert 0 < advice.chance < 1


def check_hint(view, verdicts):
    """With a total, any unopened cell allows a hint. With none, only a new finding does."""
    has_safe_cell = "safe" in verdicts.values()
    unflagged = [verdicts[cell] for cell in verdicts if view.cells[cell] != "F"]
    if view.mines is None:
        expects_hint = has_safe_cell or "mine" in unflagged
    else:
        expects_hint = bool(verdicts)
    advice = hint(view)
    assert (advice is not None) == expects_hint
    if advice is not None:
        assert (advice.verdict == "safe") == has_safe_cell
        check_advice(advice, verdicts)


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_every_verdict_and_proof_on_small_boards(first_seed):
    for view in varied(range(first_seed, first_seed + 100)):
        verdicts = {cell: truth(view, cell) for cell in unopened(view)}
        check_hint(view, verdicts)
        assert wrong_flags(view) == [cell for cell in flags_on(view) if verdicts[cell] == "safe"]
        for cell in verdicts:
            check_advice(why(view, cell), verdicts)


def settle_a_new_cell(view, clues, given):
    """Whether a cell that is not given is the same in every layout that fits these clues."""
    fitting = list(layouts(view, clues, given))
    for cell in fitting[0]:
        if cell not in given and len({layout[cell] for layout in fitting}) == 1:
            return True
    return False


def plainest_kind(view):
    """By brute force: the fewest clues that settle something new, with proven flags known."""
    given = {flag: True for flag in flags_on(view) if truth(view, flag) == "mine"}
    clues = [at for at in open_cells(view) if touched(view, at)]
    if any(settle_a_new_cell(view, [at], given) for at in clues):
        return ProofKind.SINGLE
    if any(settle_a_new_cell(view, pair, given) for pair in combinations(clues, 2)):
        return ProofKind.PAIR
    if settle_a_new_cell(view, clues, given):
        return ProofKind.SUPPOSE
    if any(truth(view, cell) != "guess" for cell in unopened(view) if cell not in given):
        return ProofKind.COUNT
    return None


def test_the_easiest_deduction_is_of_the_plainest_kind():
    kinds_seen = set()
    for seed in range(250):
        view = speckled(seed, [(4, 4), (3, 5), (4, 5)])
        advice = easiest_deduction(view)
        kind = advice.kind if advice else None
        assert kind == plainest_kind(view)
        kinds_seen.add(kind)
    assert kinds_seen == {None, *ProofKind}


def test_a_hint_nearby_is_found_whenever_the_numbers_prove_the_cell():
    kinds_seen = set()
    for view in varied(range(700, 900)):
        view = without_total(view)
        safe = [cell for cell in unopened(view) if truth(view, cell) == "safe"]
        if safe:
            advice = hint_near(view, [safe[0]])
            assert advice.verdict == "safe"
            check_proof(advice)
            kinds_seen.add(advice.kind)
    assert kinds_seen == {ProofKind.SINGLE, ProofKind.PAIR, ProofKind.SUPPOSE}


def test_a_hint_nearby_does_not_count_the_mines():
    assert hint_near(position(".1.......", 1), [5]) is None


def tampered(seed):
    """A position that may be impossible: most have a number changed, and most a wrong total."""
    view = speckled(seed)
    cells = list(view.cells)
    if seed % 3 != 0:
        last_number = max(open_cells(view), default=0)
        cells[last_number] = str(seed % 4)
    mines = None
    if seed % 11 != 0:
        error = seed % 5 - 2
        mines = max(view.mines + error, 0)
    return View(view.rows, view.cols, mines, "".join(cells))


def test_a_conflict_is_real_and_minimal():
    kinds_seen = set()
    for seed in range(500):
        view = tampered(seed)
        found = conflict(view)
        if possible(view, open_cells(view), {}, total=view.mines is not None):
            assert found == Conflict(clues=[], uses_total=False)
            continue
        assert not possible(view, found.clues, {}, total=found.uses_total)
        if found.uses_total:
            assert possible(view, found.clues, {}, total=False), "the total is spare"
        check_none_is_spare(view, found.clues, {}, total=found.uses_total)
        kinds_seen.add((min(len(found.clues), 3), found.uses_total))
    # One clue, two and more, each with the total and without, and then the total alone.
    assert len(kinds_seen) == 7


def test_single_clues_come_before_an_overlap_that_is_earlier_on_the_board():
    view = position("11..... ....... ....... ....111 ....11.", 5)
    assert why(view, 9).kind is ProofKind.PAIR
    assert hint(view).kind is ProofKind.SINGLE


# ---- Flags


def test_a_proven_flag_is_taken_as_known_but_its_clue_is_still_listed():
    advice = hint(position("1F1...", 2))
    assert advice.basis.flags == [1]
    assert advice.basis.clues == [2]
    assert advice.clues == [0, 2]


def test_a_flag_that_is_not_proven_counts_for_nothing():
    assert hint(position("F1....", 2)).verdict == "guess"


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "flag", "kind"),
    [("FFF1 FF4. 1.F1", 5, 7, 2, ProofKind.SUPPOSE), ("..1F1F.", 1, 1, 3, ProofKind.COUNT)],
)
def test_a_flag_with_a_hard_proof_is_known_too(rows, mines, cell, flag, kind):
    view = position(rows, mines)
    assert why(view, flag).kind is kind
    advice = why(view, cell)
    assert flag in advice.basis.flags
    assert advice.kind is ProofKind.SINGLE
    assert advice.uses_total == (kind is ProofKind.COUNT)
    check_proof(advice)


def test_flags_never_vouch_for_each_other_in_a_circle():
    for seed in range(150):
        view = speckled(seed, flags=1)
        relies_on = {}
        for flag in flags_on(view):
            advice = why(view, flag)
            if advice.verdict == "mine":
                relies_on[flag] = set(advice.basis.flags)
        # Take away a flag that relies on none of the others, until none is left.
        while relies_on:
            grounded = [flag for flag in relies_on if relies_on[flag].isdisjoint(relies_on)]
            assert grounded, relies_on
            del relies_on[grounded[0]]


# ---- Large boards, and when the work runs out


def test_a_proof_that_is_too_much_work_falls_back_on_every_clue(monkeypatch):
    monkeypatch.setattr(proof_search, "MOST_STEPS", 0)
    view = position("...1 ..4. 1..1", 5)
    advice = why(view, 2)
    assert advice.basis.ending is Ending.UNTOLD
    assert advice.verdict == truth(view, 2)
    assert advice.clues == open_cells(view)
    assert advice.uses_total
    assert not why(without_total(view), 2).uses_total


def test_however_little_work_is_allowed_a_proof_is_sound(monkeypatch):
    hard = []
    for view in varied(range(300, 700)):
        for cell in unopened(view)[:3]:
            if why(view, cell).kind in (ProofKind.SUPPOSE, ProofKind.COUNT):
                hard.append((view, cell))
    for steps in (100, 400, 1000):
        monkeypatch.setattr(proof_search, "MOST_STEPS", steps)
        for view, cell in hard:
            advice = why(view, cell)
            assert not possible(view, advice.clues, opposite_of(advice), advice.uses_total)


def lattice(side, corner):
    """Thousands of 4s, all linked and none of any use, and something in the last corner."""
    hidden = "." * side
    fours = ".4" * (side // 2 - 1) + ".."
    rows = [hidden, fours] * (side // 2 - 3)
    rows += [hidden] * 5
    rows.append(corner.rjust(side, "."))
    return View.from_rows(rows, mines=side * side * 2 // 5)


@pytest.mark.parametrize("corner", ["11", "0", "121"])
def test_a_local_safe_cell_is_found_on_a_huge_tangled_board(corner):
    view = lattice(300, corner)
    advice = hint(view)
    assert advice.verdict == "safe"
    assert why(view, advice.cell) == advice
    assert hint_near(view, [advice.cell]) == advice
    check_proof(advice)


@pytest.mark.parametrize(("corner", "clues"), [("7", 1), ("02", 2), ("1.5.0", 2)])
def test_a_local_conflict_is_found_on_a_huge_tangled_board(corner, clues):
    view = lattice(300, corner)
    found = conflict(view)
    assert len(found.clues) == clues
    assert not found.uses_total
    assert not possible(view, found.clues, {}, total=False)


def test_working_area_by_area_finds_what_the_whole_board_does(monkeypatch):
    def has_safe_cell(view):
        areas = nearby_clues.promising_areas(view)
        return chain_in(view, areas, wanted=lambda cell, mine: not mine) is not None

    views = [speckled(seed, [(6, 7), (3, 12)]) for seed in range(150)]
    by_whole_board = [has_safe_cell(view) for view in views]
    monkeypatch.setattr(nearby_clues, "all_clues", lambda view, most: None)
    by_areas = [has_safe_cell(view) for view in views]
    assert by_areas == by_whole_board
