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
