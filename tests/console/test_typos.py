"""No typo loses a game, and neither does what is suggested in its place."""

import re

import pytest

from mines import Minesweeper
from tests.running import last, say, session_of


def expert(**style):
    session = session_of(Minesweeper(16, 30, 99, seed=9), **style)
    say(session, "8 15")
    return session


@pytest.mark.parametrize("line", ["5 2 0", "f 1 1; 5 2 0", "1 1 5 2 0", "5 2 0 # note"])
def test_a_person_is_asked_which_column_they_meant(line):
    session = expert(interactive=True)
    reply = say(session, line)
    assert reply.error == "ambiguous"
    assert "r 5 20 or r 5 2" in reply.text[0]
    assert len(session.game.history.steps) == 1


@pytest.mark.parametrize(
    ("style", "line"),
    [
        ({}, "5 2 0"),
        ({"interactive": True, "classic": True}, "5 2 0"),
        ({"interactive": True}, "5 4 0"),
    ],
)
def test_elsewhere_the_c_games_reveal_is_played(style, line):
    assert say(expert(**style), line).changed


def suggestion_for(line):
    found = re.search(r"Did you mean (.+?)\?", last("", line)["message"])
    return found[1] if found else None


@pytest.mark.parametrize("word", ["mine", "bomb", "unflag", "flg", "ff"])
def test_a_word_for_a_flag_suggests_a_flag(word):
    assert suggestion_for(f"5 6 {word}") in ("f 5 6", "flag 5 6")
    assert suggestion_for(f"{word} 5 6") in ("f 5 6", "flag 5 6")


@pytest.mark.parametrize("word", ["remove", "rf", "rm", "cx", "check", "clear", "xyz", "x", "sf"])
def test_an_unclear_word_suggests_nothing_that_opens_a_cell(word):
    for line in f"5 6 {word}", f"{word} 5 6":
        suggested = suggestion_for(line) or "nothing"
        assert suggested.split()[0] not in ("r", "reveal", "c", "chord", "s", "sweep")


@pytest.mark.parametrize(("word", "meant"), [("open", "r"), ("rr", "r"), ("revael", "reveal")])
def test_a_clear_word_suggests_the_reveal(word, meant):
    assert suggestion_for(f"5 6 {word}") == f"{meant} 5 6"


def test_cells_on_both_sides_of_a_command_are_pointed_out():
    reply = last("--seed 7", "5 5 f 4 2")
    assert reply["flags"] == 2
    assert "f applies to 5 5 as well as 4 2" in reply["message"]
    assert "message" not in last("--seed 7", "5 5 f")


def test_a_line_names_only_so_many_cells():
    assert last("hard", "f 1-16 1-30;" * 41)["ok"]
    assert "over 20,000 cells" in last("hard", "f 1-16 1-30;" * 42)["message"]
    assert last("150 0", "r 1-150 1-150")["state"] == "won"
