"""`review`, and the line after a loss."""

import re

import pytest

from mines import View
from tests.running import last, replies
from tests.solver.positions import true_chances

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."
FIFTY_FIFTY = "setup *. oo"
TOSS_AND_SAFE = "setup *ooo*. .ooo.."


def kinds(arguments, *lines):
    return [entry["kind"] for entry in last(arguments, *lines, "review")["review"]]


@pytest.mark.parametrize(
    ("lines", "kind", "said"),
    [
        ([FIFTY_FIFTY, "r 1 1"], "forced", "Bad luck, not a mistake: a forced guess, a 50/50"),
        ([TOSS_AND_SAFE, "r 1 1"], "forced", "Bad luck, not a mistake"),
        (["setup .o*o..*.", "r 1 3"], "forced", "Partly bad luck"),
        (["setup .o*o..*.", "r 1 5 1 7"], "forced", "you had to guess, but not 2 cells at once"),
        ([CORNER, "r 3 3"], "mistake", "the clues proved that (3,3) was a mine"),
        (["setup o*o..*.", "r 1 6"], "needless", "(1,4) was provably safe"),
        ([CORNER, "f 3 4", "c 2 3"], "mistake", "was wrong, so the chord hit"),
    ],
)
def test_a_loss_says_whose_fault_it_was(lines, kind, said):
    loss, review = replies("", *lines, "review")[-2:]
    assert loss["state"] == "lost"
    assert said in loss["message"]
    assert review["review"][-1]["kind"] == kind
    assert ("missed" in review["review"][-1]) == (kind != "forced")


@pytest.mark.parametrize("line", ["r 1 1 2 1", "r 2 1 1 1", "r 1-2 1", "r 2 1; r 1 1"])
def test_both_halves_of_a_50_50_are_a_mistake(line):
    loss = last("", TOSS_AND_SAFE, line)
    assert "A mistake, not bad luck: the clues proved that one of (" in loss["message"]
    assert kinds("", TOSS_AND_SAFE, line)[-1] == "mistake"


def test_a_safe_cell_on_the_same_line_is_not_called_missed():
    loss, review = replies("", "setup o*o.*.*..", "r 1 4 1 5", "review")[-2:]
    assert "you guessed before you saw what (1,4) showed" in loss["message"]
    assert "missed" not in review["review"][0]
    review = last("", "setup o*o.*..*..o*o", "r 1 4 1 5", "review")["review"]
    assert review[0]["missed"]["col"] == 10


def test_review_of_a_game():
    review = last("--seed 7", "r 3 4", "f 1 4", "c 2 4", "r 8 8", "review")["review"]
    assert [(entry["move"], entry["kind"]) for entry in review] == [
        (1, "certain"),
        (3, "certain"),
        (4, "needless"),
    ]


def test_a_lucky_flood_does_not_excuse_a_guess():
    assert kinds("--seed 129", "r 4 4", "r 5 1") == ["certain", "needless"]


@pytest.mark.parametrize(
    ("arguments", "lines", "expected"),
    [
        ("8 30 --seed 1", ["r 4 4 1 8"], ["forced"]),  # only the first cell is protected
        ("8 30 --seed 1", ["r 4 4-5"], ["certain"]),  # and its neighbours
        ("8 30 --seed 1 --first safe", ["r 4 4-5"], ["forced"]),
        ("", ["setup o*o.*.*..", "r 1 4 1 5"], ["needless"]),  # (1,4) would have given it away
        ("", ["setup oo...*.", "r 1 3 1 4"], ["needless"]),  # the flood came too late to be seen
        ("", ["setup o*o.*...*", "r 1 4; r 1 6"], ["certain", "needless"]),
        ("", ["setup o*o.*...*", "r 1 4", "r 1 6"], ["certain", "forced"]),
    ],
)
def test_the_moves_of_one_line_are_judged_on_the_board_before_it(arguments, lines, expected):
    assert kinds(arguments, *lines) == expected


@pytest.mark.parametrize("arguments", ["", "--autoflag"])
def test_sweeps_are_certain_even_on_numbers_that_the_line_itself_opens(arguments):
    found = kinds(f"medium --seed 3 {arguments}", "r 8 8", "s 1-16 1-16; s 1-16 1-16")
    assert len(found) > 10
    assert set(found) == {"certain"}


def test_the_solver_sees_the_board_between_its_moves():
    found = kinds("hard --seed 6", "r 8 15", "auto 20", "auto")
    assert len(found) > 21
    assert set(found) == {"certain"}


def test_taking_the_hint_is_never_blamed():
    losses = [last(f"medium --first safe --seed {seed}", "auto all") for seed in range(40)]
    messages = [loss["message"] for loss in losses if loss["state"] == "lost"]
    assert messages
    assert all("Bad luck, not a mistake" in message for message in messages)


def test_review_shows_the_proof_missed_at_any_move():
    lines = ["r 3 4", "r 1 8", "r 8 8"]
    assert "missed at move 3: " in last("--seed 7", *lines, "review")["message"]
    assert "missed at move 2: " in last("--seed 7", *lines, "review 2")["message"]
    assert "No proof was missed at move 1" in last("--seed 7", *lines, "review 1")["message"]


def test_a_saved_game_remembers_which_moves_were_typed_unseen(tmp_path):
    lines, saved = ["r 8 15", "auto 3", "r 10 14; r 11 14"], tmp_path / "game"
    expected = kinds("hard --seed 6", *lines, f"save {saved}")
    assert "needless" in expected
    assert kinds("", f"load {saved}") == expected


def test_on_a_large_board_the_missed_proof_is_near_the_move():
    row = "o*o" + "." * 250 + "*" + "." * 250 + "o*o"
    for guess, safe in (6, 4), (500, 504):
        review = last("", f"setup {row}", f"r 1 {guess}", "review")["review"]
        assert review[0]["missed"]["col"] == safe


@pytest.mark.parametrize(
    ("board", "guess"), [("*o*** o*.** *....", "1 1"), ("*oo****o *..*o.*.", "1 5")]
)
def test_the_cell_that_is_called_safer_is_the_safest_there_was(board, guess):
    """In these positions the strongest play is another cell, with a little more risk."""
    _, start, loss = replies("", f"setup {board}", f"r {guess}")
    view = View.from_rows(start["board"], board.count("*"))
    chances = true_chances(view)
    row, col = re.search(r"\((\d),(\d)\) was safer", loss["message"]).groups()
    assert chances[view.grid.index(int(row) - 1, int(col) - 1)] == min(chances.values())
