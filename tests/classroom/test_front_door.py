"""Lessons, practice, puzzles and the daily board start from the prompt, and the game is kept."""

import re

import pytest

from mines import Minesweeper
from mines.storage.kept import mistakes
from tests.classroom.teaching import at_a_terminal
from tests.running import last, replies, run
from tests.storage.window import Window, kept_lengths, results

DETOURS = ["daily", "puzzle", "practice", "lesson patterns", "lesson matrices"]


@pytest.mark.parametrize("detour", DETOURS)
def test_the_game_that_is_left_is_kept_clean_and_resumed(detour):
    window = Window().type("r 3 4")
    before = window.session.game.view()
    window.type(detour, "hint", "xray on", "xray off", "resume")
    assert window.session.game.view() == before
    window.type("r 1 4")
    assert results() == [(False, False)]


@pytest.mark.parametrize(
    ("rule", "detour"),
    [
        ("--autoflag", "lesson first-moves"),
        ("--win flag", "practice"),
    ],
)
def test_the_players_rules_do_not_reach_a_shipped_lesson_or_practice(rule, detour):
    assert replies(f"--seed 7 {rule}", detour)[1:] == replies("--seed 7", detour)[1:]


def test_a_slip_in_the_word_mistakes_is_pointed_to_it():
    assert "Did you mean mistakes?" in run("--seed 7", "practice mistake").err


def test_a_lesson_keeps_and_records_nothing_of_its_own():
    Window().type("r 3 4", "lesson first-moves", *["skip"] * 12).close()
    assert kept_lengths() == [1]
    assert results() == []


def test_the_clock_stands_still_during_a_lesson(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("mines.play.history.monotonic", lambda: now[0])
    window = Window().type("r 3 4", "practice")
    now[0] += 100
    window.type("resume")
    now[0] += 1
    assert window.session.game.history.clock.seconds() == 1


def test_a_lesson_cannot_show_the_board_of_a_game_that_has_not_begun(tmp_path):
    (tmp_path / "own.txt").write_text("# A lesson with no board of its own\nxray\n")
    game = Minesweeper(first="any")
    window = Window(game).type(f"lesson {tmp_path / 'own.txt'}")
    assert window.session.game.mine != game.mine


def test_new_leaves_practice_for_a_game_like_the_one_before():
    window = Window().type("new hard", "practice", "new", "r 3 4")
    assert window.session.game.size() == (16, 30, 99)
    assert kept_lengths() == [1]


def test_a_lesson_from_the_prompt_is_the_one_from_the_shell():
    at_prompt = replies("", "lesson odds")[1:]
    from_shell = replies("lesson odds")
    assert at_prompt[1:] == from_shell[1:]
    assert last("", "daily --date 2027-01-31")["board"] == last("daily --date 2027-01-31")["board"]


def test_the_tracks_hold_every_lesson_and_players_meet_no_python():
    listing = last("lesson")
    assert sorted(sum(listing["tracks"].values(), [])) == sorted(listing["lessons"])
    for name in listing["tracks"]["playing"]:
        assert not re.search(r"\.py|self\.", run(f"lesson {name}").out)


def test_a_verdict_has_a_slide_of_its_own():
    _, verdict, question = at_a_terminal(["lesson", "first-moves"], "1", "")
    assert "Right." in " ".join(verdict.lines)
    assert "(3,5)" not in " ".join(verdict.lines)
    assert "What number will (3,5) show" in " ".join(question.lines)


def test_an_x_rayed_move_is_shown_before_its_question(tmp_path):
    (tmp_path / "own.txt").write_text("setup *... ....\nxray on\nr 1 2\n# Next.\nask number 2 4\n")
    _, _, move, question = at_a_terminal(["lesson", str(tmp_path / "own.txt")], "", "", "")
    assert "what the last move changed" in " ".join(move.lines)
    assert "What number" in " ".join(question.lines)


# ---- Practising mistakes


def lose(*lines):
    Window().type(*lines).close()


def test_with_no_mistake_it_says_how_they_get_there():
    lose("setup *o.", "r 1 1")  # which is bad luck
    result = run("practice mistakes")
    assert result.status == 0
    assert "when you lose it" in result.out


def test_the_latest_mistake_comes_first_and_a_first_try_retires_it():
    lose("r 3 4", "r 1 4")
    lose("setup o*o..*.", "r 1 6")
    first, right, second = replies("practice mistakes", "r 1 4")
    assert (first["board"], first["question"]) == (["1.1...."], "safe")
    assert right["answer"] == "right"
    assert (second["rows"], second["question"]) == (8, "mine")
    assert len(mistakes.files()) == 1
    assert last("practice mistakes", "f 1 4")["answer"] == "right"
    assert mistakes.files() == []


@pytest.mark.parametrize("lines", [["skip"], ["r 1 5", "r 1 4"], ["hint", "r 1 4"], []])
def test_any_other_try_leaves_it_to_come_up_again(lines):
    lose("setup o*o..*.", "r 1 6")
    replies("practice mistakes", *lines)
    assert len(mistakes.files()) == 1


def test_the_wrong_flag_that_lost_the_game_is_not_laid_out():
    lose("setup oooo oooo oo*.", "f 3 4", "c 2 3")
    assert "F" not in "".join(last("practice mistakes")["board"])


def test_a_needless_guess_comes_back_with_only_the_flags_that_were_proven():
    lose("setup o*o..*.", "f 1 2 1 5", "r 1 6")
    assert last("practice mistakes")["board"] == ["1F1...."]


def test_opening_both_halves_of_a_50_50_comes_back_as_a_question_on_the_best_guess():
    lose("setup *o.*o.", "r 1 3 1 1")
    assert last("practice mistakes")["question"] == "best"


def test_going_back_to_a_solved_mistake_does_not_retire_the_next():
    lose(*["setup o*o..*.", "r 1 6"] * 2)
    window = Window().type("practice mistakes", "r 1 4", "back", "r 1 4")
    assert window.reply.data["answer"] == "right"
    assert len(mistakes.files()) == 1


def test_only_the_last_twenty_are_kept_as_ordinary_saves():
    lose(*["setup o*o..*.", "r 1 6"] * 21)
    lose("r 3 4", "r 1 4")
    assert len(mistakes.files()) == 20
    assert last("practice mistakes")["rows"] == 8
    assert last(["--board", str(mistakes.files()[0])])["state"] == "lost"


@pytest.mark.parametrize("line", ["resume 5", "puzzle 51 50 400"])
def test_a_refused_way_out_leaves_the_lesson_running(line):
    Window().type("r 3 4").close()
    _, *after = replies("lesson patterns", line, "skip")
    assert [reply["ok"] for reply in after[:2]] == [False, True]


@pytest.mark.parametrize("sweep", ["s", "s 1-3 1-3"])
def test_a_sweep_answers_no_question(sweep):
    reply = replies("practice --seed 1", sweep)[1]
    assert reply["answer"] == "other"
    assert reply["changed"] == []
