"""`auto`, `auto N` and `auto all`."""

import pytest

from tests.running import last, replies

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."


def test_a_no_guess_game_is_won_by_sure_moves():
    assert last("hard --no-guess --seed 1", "r 1 1", "auto")["state"] == "won"


def test_a_no_guess_board_that_cannot_be_dealt_leaves_the_game_unstarted():
    refusal, shown = replies("2 2 1 --no-guess", "r 1 1", "show")[1:]
    assert refusal["error"] == "no_board"
    assert shown["board"] == ["..", ".."]


def test_auto_stops_at_a_guess_that_hint_shares():
    stop, hint = replies("hard --seed 1 --first safe", "auto", "hint")[1:]
    advice = hint["advice"]
    assert advice["verdict"] == "guess"
    assert stop["state"] == "playing"
    assert stop["message"].endswith(f"r {advice['row']} {advice['col']}")


@pytest.mark.parametrize("win", ["open", "flag", "both"])
@pytest.mark.parametrize("how", ["auto", "auto all", "auto 99"])
def test_auto_wins_from_wrong_flags_and_is_one_undo(win, how):
    lines = [CORNER, "f 3 4 4 3 5 5", "show", how, "undo", "show", "redo"]
    before, played, _, after, again = replies(f"--win {win}", *lines)[3:]
    assert played["state"] == again["state"] == "won"
    assert before == after


def test_auto_n_gives_each_reason():
    reply = last("--seed 7", "r 3 4", "auto 3")
    assert len(reply["reasons"]) == 3
    assert all(" is safe" in reason for reason in reply["reasons"])


def test_a_refused_auto_changes_nothing():
    refusal, shown = replies("2 2 1 --no-guess", "f 1 1", "auto", "show")[2:]
    assert refusal["error"] == "no_board"
    assert shown["board"] == ["F.", ".."]


def test_auto_n_plays_the_hints():
    hints, lines = [], ["r 8 15"]
    for _ in range(4):
        advice = last("hard --seed 6", *lines, "hint")["advice"]
        hints.append(f"r {advice['row']} {advice['col']}")
        lines.append(hints[-1])
    reasons = last("hard --seed 6", "r 8 15", "auto 4")["reasons"]
    assert [reason.rpartition(": ")[2] for reason in reasons] == hints


def test_auto_n_on_a_large_board_guesses_no_sooner_than_auto():
    sure = last("24 24 110 --seed 9", "r 12 12", "auto")
    reasons = last("24 24 110 --seed 9", "r 12 12", "auto 200")["reasons"]
    proofs = next(n for n, reason in enumerate(reasons) if "No cell is certainly safe" in reason)
    assert proofs > 100
    assert last("24 24 110 --seed 9", "r 12 12", f"auto {proofs}")["seen"] == sure["seen"]
