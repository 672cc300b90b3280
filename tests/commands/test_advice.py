"""The solver, as the commands present it."""

import re

import pytest

from mines import Minesweeper
from tests.running import last, replies, run, screen

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."
FIFTY_FIFTY = "setup *. oo"
LONG_PROOF = ["r 8 15", "auto", "r 1 23", "auto", "r 12 22", "auto", "r 15 22", "why 12 30"]


def test_hint_and_why():
    _, _, hint, why, guess, opened = replies("", CORNER, "hint", "why 3 3", "why 5 5", "why 1 1")
    advice = hint["advice"]
    assert (advice["verdict"], advice["chance"], advice["uses_total"]) == ("safe", 0, False)
    assert advice["steps"][-1].endswith(f"r {advice['row']} {advice['col']}")
    assert (why["advice"]["verdict"], why["advice"]["clues"]) == ("mine", [[2, 2]])
    assert guess["advice"]["uses_total"]
    assert opened["advice"]["verdict"] == "safe"


def test_hint_guesses_and_points_out_a_wrong_flag():
    advice = last("", FIFTY_FIFTY, "hint")["advice"]
    assert (advice["verdict"], advice["chance"]) == ("guess", 0.5)
    assert last("", CORNER, "f 4 3 3 3", "hint")["wrong_flags"] == [[4, 3]]


def test_the_first_hint_knows_the_first_rule():
    assert last("", "hint")["advice"]["verdict"] == "safe"
    assert last("--first any", "hint")["advice"]["verdict"] == "guess"


def test_prob():
    reply = last("", "setup .o*o..*.", "prob 1 3")
    assert reply["probabilities"] == [[0.25, None, 0.75, None, 0.25, 0.25, 0.25, 0.25]]
    assert "3/4" in reply["message"]
    assert reply["chance"] == 0.75


def test_the_letters_of_the_words_are_on_the_board():
    lines = ["setup *..*. ooooo", "hint"]
    assert last("", *lines)["advice"]["letters"] == {"A": [1, 1], "B": [1, 2], "C": [1, 3]}
    out = run("", "\n".join(lines)).out
    assert re.search(r"1 +A +B +\[C\] +\. +\.\n 2 +\(1\)\(1\) 1", out), out


def test_proven_flags_are_not_proved_again():
    *_, hint, flag = replies("expert --seed 6", "r 8 15", "auto", "r 4 29", "hint", "why 5 28")
    assert len(hint["advice"]["steps"]) == 2
    assert len(hint["advice"]["clues"]) > 2
    assert flag["advice"]["verdict"] == "mine"
    assert flag["message"].endswith("Its flag is right.")


def test_more_goes_through_every_step_and_then_stops():
    answers = replies("expert --seed 9", *LONG_PROOF, *["more"] * 12)[len(LONG_PROOF) :]
    advice = answers[0]["advice"]
    steps, after = answers[1 : len(advice["steps"]) + 1], answers[-1]
    assert len(steps) > 5
    assert [step["message"] for step in steps] == advice["steps"]
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    assert all(clue in advice["clues"] for step in steps for clue in step["clues"])
    assert list(steps[0]["letters"]) == ["A", "B", "C"]
    assert steps[-1]["letters"] == advice["letters"]
    assert after["ok"]
    assert "step" not in after


def test_a_move_ends_the_proof_but_a_typo_does_not():
    assert last("", CORNER, "hint", "mroe", "more")["step"] == 1
    assert "step" not in last("", CORNER, "hint", "f 3 3", "more")


@pytest.mark.parametrize("pages", [0, 1, 4])
def test_a_long_proof_leaves_an_expert_board_whole_on_a_small_screen(pages):
    lines = screen(Minesweeper(16, 30, 99, 9), *LONG_PROOF, *["more"] * pages).splitlines()
    assert len(lines) < 24
    assert sum(bool(re.match(r"\W*\d+\W.*[F.]", line)) for line in lines) >= 16
    assert (
        f"Step {pages} of" if pages else "K is safe: r 12 30\nThe proof has 7 steps"
    ) in "\n".join(lines)


@pytest.mark.parametrize(
    ("setup", "kind", "clues", "words"),
    [
        (CORNER, "single", [[2, 2], [2, 3]], "One number at a time"),
        ("setup *..*. ooooo", "pair", [[2, 1], [2, 2]], "Compare two numbers"),
        ("setup *o.......", "count", [[1, 2]], "Count the mines"),
        (FIFTY_FIFTY, None, [], "You have to guess"),
    ],
)
def test_a_nudge_gives_nothing_away(setup, kind, clues, words):
    reply = last("", setup, "nudge")
    assert "advice" not in reply
    assert (reply["kind"], reply["clues"]) == (kind, clues)
    assert words in reply["message"]
    assert not re.search(r"\[|\b[A-E]\b|r \d", run("", f"{setup}\nnudge").out.split("> nudge")[1])


@pytest.mark.parametrize(("flag", "is_wrong"), [("1 3", True), ("1 1", False)])
def test_a_nudge_warns_of_a_flag_that_is_provably_wrong(flag, is_wrong):
    said = last("", "setup *..*. ooooo", f"f {flag}", "nudge")["message"]
    assert ("provably wrong" in said) == is_wrong


@pytest.mark.parametrize(
    ("cell", "words"),
    [("1 1", "already open"), ("1 2", "certainly a mine"), ("1 4", "certainly safe")],
)
def test_prob_calls_a_certain_cell_what_it_is(cell, words):
    assert words in last("", "setup o*o..*.", f"prob {cell}")["message"]
