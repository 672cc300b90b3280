"""What a reply says of the game is true, and cannot be read the wrong way round."""

import re

import pytest

import mines
from tests.running import last, replies, run


def test_nothing_protects_the_first_reveal_of_a_loaded_board():
    start, dealt = replies("--board 4x3:u802", "new")
    assert start["first"] == "any"
    assert dealt["first"] == "opening"
    assert mines.Minesweeper.from_rows(["*."]).first == "any"


@pytest.mark.parametrize("rule", ["opening", "safe", "any"])
def test_pythons_hint_on_a_fresh_game_is_that_of_the_prompt(rule):
    advice = mines.hint(mines.Minesweeper(first=rule).view())
    at_prompt = last(f"--first {rule}", "hint")["advice"]
    assert advice["steps"] == at_prompt["steps"]
    assert (advice["verdict"] == "safe") == (rule != "any")


@pytest.mark.parametrize(
    "lines",
    [
        ["setup .o*o..*.", "r 1 3", "review"],
        ["setup o*o..*.", "r 1 6", "review"],
        ["setup .o*o..*.", "prob", "hint", "why 1 3", "auto", "ask best", "r 1 3", "skip"],
    ],
)
def test_every_percentage_says_that_it_is_of_a_mine(lines):
    said = " ".join(reply.get("message", "") for reply in replies("", *lines))
    sentences = [sentence for sentence in re.split(r"\. ", said) if "%" in sentence]
    assert sentences != []
    assert [sentence for sentence in sentences if "a mine" not in sentence] == []


@pytest.mark.parametrize(
    ("flags", "status"), [(3, "7 mines left"), (10, "0 mines left"), (24, "14 flags too many")]
)
def test_the_status_counts_the_mines_left(flags, status):
    lines = [f"f {1 + cell // 8} {1 + cell % 8}" for cell in range(flags)]
    assert f"| {status} |" in run("--quiet", "\n".join(lines)).out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("? 2-4 1-8", "Set 9 question marks."),
        ("f 2-3 1-8; ? 4 1-8", "Set 6 flags and set 3 question marks."),
        ("? 2-4 1-8; 2-4 1-8 @", "The board is as it was."),
    ],
)
def test_a_large_range_says_what_it_did(line, said):
    assert last("--seed 7", "r 3 4", line)["message"] == said


def test_a_range_that_clears_marks_says_so():
    assert last("--seed 7", "r 3 4", "? 2-4 1-8", "2-4 1-8 @")["message"] == "Cleared 9 marks."


def test_the_moves_after_a_bare_sweep_are_told_of():
    said = last("--seed 7", "f 1 1", "s; f 1 1; c 2 2")["message"]
    assert said == "Took the flag off (1,1). Skipped (2,2): not an open number. Cleared 1 mark."


def test_a_range_does_not_cut_short_the_list_of_cells_typed_singly():
    said = last("--seed 7", "r 3 4", "f 1 1 2 1 3 1 4 1 5 1; f 2 5-6")["message"]
    assert "(4,1) and (5,1): already open" in said


@pytest.mark.parametrize("line", ["hint", "nudge", "why 1 1", "prob"])
def test_a_finished_puzzle_offers_no_undo(line):
    assert "undo" not in last("puzzle --seed 7", "resign", line)["message"]


def test_review_does_not_judge_a_move_that_was_never_made():
    assert "There is no move 9:" in last("--seed 7", "r 3 4", "review 9")["message"]
