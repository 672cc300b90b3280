"""The solver, as the commands present it."""

import pytest

from engine.solver.advice import _is_coin_toss
from engine.solver.odds.chances import analyse
from mines import View
from tests.running import last, replies

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."
FIFTY_FIFTY = "setup *. oo"


def test_hint_and_why():
    _, _, hint, why, guess, opened = replies("", CORNER, "hint", "why 3 3", "why 5 5", "why 1 1")
    advice = hint["advice"]
    assert (advice["verdict"], advice["chance"], advice["uses_total"]) == ("safe", 0, False)
    assert advice["steps"][-1].endswith(f"r {advice['row']} {advice['col']}")
    assert (why["advice"]["verdict"], why["advice"]["clues"]) == ("mine", [[2, 2]])
    assert guess["advice"]["uses_total"] and opened["advice"]["verdict"] == "safe"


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
    assert "3/4" in reply["message"] and reply["chance"] == 0.75


def test_a_no_guess_game_is_won_by_sure_moves():
    assert last("hard --no-guess --seed 1", "r 1 1", "auto")["state"] == "won"


def test_a_no_guess_board_that_cannot_be_dealt_leaves_the_game_unstarted():
    refusal, shown = replies("2 2 1 --no-guess", "r 1 1", "show")[1:]
    assert refusal["error"] == "no_board" and shown["board"] == ["..", ".."]


def test_auto_stops_at_a_guess_that_hint_shares():
    stop, hint = replies("hard --seed 1 --first safe", "auto", "hint")[1:]
    advice = hint["advice"]
    assert advice["verdict"] == "guess" and stop["state"] == "playing"
    assert stop["message"].endswith(f"r {advice['row']} {advice['col']}")


@pytest.mark.parametrize("win", ["open", "flag", "both"])
@pytest.mark.parametrize("how", ["auto", "auto all", "auto 99"])
def test_auto_wins_from_wrong_flags_and_is_one_undo(win, how):
    lines = [CORNER, "f 3 4 4 3 5 5", "show", how, "undo", "show", "redo"]
    before, played, _, after, again = replies(f"--win {win}", *lines)[3:]
    assert played["state"] == again["state"] == "won" and before == after


def test_auto_n_gives_each_reason():
    reply = last("--seed 7", "r 3 4", "auto 3")
    assert len(reply["reasons"]) == 3 and all(" is safe" in reason for reason in reply["reasons"])


@pytest.mark.parametrize(
    ("lines", "kind", "said"),
    [
        ([FIFTY_FIFTY, "r 1 1"], "forced", "Bad luck, not a mistake: a forced guess, 1 in 2"),
        (["setup .o*o..*.", "r 1 3"], "forced", "Partly bad luck"),
        ([CORNER, "r 3 3"], "mistake", "the clues proved that 3 3 was a mine"),
        (["setup o*o..*.", "r 1 6"], "needless", "was provably safe"),
        ([CORNER, "f 3 4", "c 2 3"], "mistake", "flag at 3 4 was wrong, so the chord hit"),
    ],
)
def test_a_loss_says_whose_fault_it_was(lines, kind, said):
    loss, review = replies("", *lines, "review")[-2:]
    assert loss["state"] == "lost" and said in loss["message"]
    assert review["review"][-1]["kind"] == kind
    assert ("missed" in review["review"][-1]) == (kind != "forced")


def test_review_of_a_game():
    review = last("--seed 7", "r 3 4", "f 1 4", "c 2 4", "r 8 8", "review")["review"]
    assert [(entry["move"], entry["kind"]) for entry in review] == [
        (1, "certain"),
        (3, "certain"),
        (4, "needless"),
    ]


@pytest.mark.parametrize(
    ("arguments", "lines", "kind"),
    [
        ("8 30 --seed 1", ["r 4 4 1 8"], "forced"),  # only the first cell is protected
        ("", ["setup o*o.*.*..", "r 1 4 1 5"], "forced"),  # the safe cell was not missed
        ("", ["setup oo...*.", "r 1 3 1 4"], "certain"),  # the chain opened the second
    ],
)
def test_review_of_a_move_with_several_cells(arguments, lines, kind):
    assert last(arguments, *lines, "review")["review"][-1]["kind"] == kind


def test_taking_the_hint_is_never_blamed():
    losses = [last(f"medium --first safe --seed {seed}", "auto all") for seed in range(40)]
    messages = [loss["message"] for loss in losses if loss["state"] == "lost"]
    assert messages and all("Bad luck, not a mistake" in message for message in messages)


def test_a_coin_toss_is_one_that_no_other_cell_can_settle():
    sealed = View.from_rows([".1", ".1"], mines=1)
    open_ended = View.from_rows(["11.", "..."], mines=1)
    assert _is_coin_toss(sealed, analyse(sealed), 0)
    assert not _is_coin_toss(open_ended, analyse(open_ended), 3)


def test_a_refused_auto_changes_nothing():
    refusal, shown = replies("2 2 1 --no-guess", "f 1 1", "auto", "show")[2:]
    assert refusal["error"] == "no_board" and shown["board"] == ["F.", ".."]


def test_review_shows_the_proof_missed_at_any_move():
    lines = ["r 3 4", "r 1 8", "r 8 8"]
    assert "missed at move 3: " in last("--seed 7", *lines, "review")["message"]
    assert "missed at move 2: " in last("--seed 7", *lines, "review 2")["message"]
    assert "No proof was missed at move 1" in last("--seed 7", *lines, "review 1")["message"]
