"""Advice that is no proof: guesses, odds, first moves and what to type."""

import pytest

import mines
from mines.solver import advice as advising
from mines.solver import odds
from mines.solver.advice import hint, why
from mines.solver.odds import analyse
from mines.solver.player import Guess, Reason
from mines.solver.prove import conflict
from mines.terms import First
from mines.wording.advice import conflict_in_words, odds_in_words, tell
from tests.solver.proof_checker import position


def test_a_wrong_flag_is_to_be_taken_off_first():
    text = tell(hint(position("1?1FF.", 2))).text
    assert text.endswith("B is safe. Take its flag off first: f 1 4, then r 1 4")


def test_a_right_flag_needs_no_command():
    text = tell(why(position("1F1...", 2), 1)).text
    assert text.endswith("one unopened cell, so A is a mine. Its flag is right.")


@pytest.mark.parametrize("first", [First.ZERO, First.SAFE])
def test_a_protected_first_reveal_is_safe(first):
    view = position("... ... ...", 3)
    view.first = first
    advice = hint(view)
    assert advice.verdict == "safe"
    assert advice.chance == 0
    assert tell(why(view, 5)).text == "The first reveal is never a mine, so A is safe: r 2 3"


def test_an_unprotected_first_reveal_is_a_guess():
    view = position("... ... ...", 3)
    assert hint(view).verdict == "guess"
    assert why(view, 5).verdict == "guess"


def test_an_open_cell_keeps_its_number():
    telling = tell(why(position("1.", 1), 0))
    assert telling.text == "(1,1) is already open, so it is safe."
    assert not telling.marks.letters


@pytest.mark.parametrize(
    ("mines", "start"), [(2, "Every safe cell is open. "), (None, "No cell was found to be safe. ")]
)
def test_with_only_mines_left_the_hint_is_one_to_flag(mines, start):
    text = tell(hint(position("F2. 121", mines))).text
    assert text.startswith(start)
    assert text.endswith("is a mine: f 1 3")


@pytest.mark.parametrize(
    ("reason", "win_chance", "words"),
    [
        (Reason.SAFEST, None, "A is the safest guess."),
        (Reason.LEADS_ON, None, "not the very safest guess, but the likeliest to lead on."),
        (Reason.COIN_TOSS, None, "A is in a 50/50 that nothing can settle"),
        (Reason.UNAVOIDABLE, None, "A can be a mine only in a 50/50"),
        (Reason.LATER_TOSS, None, "A is the best guess once the 50/50s that may form later"),
        (Reason.SEARCH, 0.625, "the best play wins 62% of the time: r 1 1"),
    ],
)
def test_a_guess_says_why_that_cell(reason, win_chance, words, monkeypatch):
    monkeypatch.setattr(advising, "guess", lambda *_, **__: Guess(0, reason, win_chance))
    text = tell(hint(position(".1.1....", 2))).text
    assert text.startswith("No cell is certainly safe.")
    assert "1 in 4 (25%)" in text
    assert words in text


def test_a_real_50_50():
    text = tell(hint(position(".1 .1", 1))).text
    assert "50/50 that nothing can settle" in text
    assert "1 in 2 (50%)" in text


@pytest.mark.parametrize(
    ("size", "mines", "words"),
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


@pytest.fixture
def no_work_for_exact_odds(monkeypatch):
    """The odds are then estimates. `analyse` remembers its last answer, so it is made to forget."""
    monkeypatch.setattr(odds, "CENSUS_STEPS", -1)
    analyse.cache_clear()
    yield
    analyse.cache_clear()


def test_without_an_exact_count_nothing_is_claimed(no_work_for_exact_odds):
    view = position(".1.1....", 2)
    starts = {"No safe cell was found": hint(view), "No proof was found": why(view, 0)}
    for start, advice in starts.items():
        text = tell(advice).text
        assert not advice.exact
        assert text.startswith(start)
        assert "% (an estimate)" in text


def test_without_a_total_there_are_no_odds():
    view = position(".1.")
    assert hint(view) is None
    assert tell(why(view, 0)).text.endswith("or safe. Odds need the total number of mines.")


def test_a_conflict_names_its_numbers():
    view = position("1..1", 1)
    words = "the total of 1 mine, the 1 at (1,1) and the 1 at (1,4)"
    assert conflict_in_words(view, conflict(view)) == words


def test_a_hint_for_python_counts_from_0():
    assert mines.hint(position("1F1...", 2)) == {
        "verdict": "safe",
        "row": 0,
        "col": 3,
        "chance": 0,
        "clues": [(0, 0), (0, 2)],
        "uses_total": False,
        "steps": ["The 1 at (1,3) already has its mine, so A is safe: r 1 4"],
        "exact": True,
        "letters": {"A": (0, 3)},
        "kind": "single",
    }


def test_a_hint_for_python_is_none_when_every_cell_is_open():
    assert mines.hint(position("00", 0)) is None


def test_a_hint_for_python_refuses_an_impossible_position():
    with pytest.raises(ValueError, match="no layout"):
        mines.hint(position("0..2.0", 2))
