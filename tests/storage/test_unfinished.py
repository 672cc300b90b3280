"""Which unfinished games are on disk after a player's comings and goings."""

import errno
import os
import shutil

import pytest

from mines import Minesweeper
from mines.formats.saves import write_save
from mines.storage import records
from mines.storage.kept import unfinished
from tests.running import ROOT, last, run
from tests.storage.window import Window, kept, kept_lengths, results

KEPT = "The game that you left is kept: resume goes back to it."
SAVE = (ROOT / "tests/stored/save-1-dealt.txt").read_bytes()


def fill(count, date=0):
    unfinished.folder().mkdir(parents=True, exist_ok=True)
    for number in range(count):
        unfinished.file_for(str(number), "a").write_bytes(SAVE)
        os.utime(unfinished.file_for(str(number), "a"), (date + number,) * 2)


def test_a_game_has_one_file_however_often_it_is_resumed():
    Window().type("r 3 4", "f 1 4").close()
    Window(resume=True).type("f 1 6").close()
    assert kept_lengths() == [3]


def test_two_windows_on_one_game_lose_no_move():
    one = Window().type("r 3 4")
    other = Window(resume=True)
    one.type("f 1 4").close()
    other.type("f 1 4", "f 1 6").close()
    assert kept_lengths() == [3, 2]


def test_loading_a_save_again_and_again_crowds_nothing_out():
    Window().type("r 3 4", "f 1 4")
    window = Window().type("r 3 4", "save s", *["load s"] * 25)
    assert not window.notes  # it has left no game
    window.type("auto all")
    assert kept_lengths() == [2]


@pytest.mark.parametrize("leaving", ["restart", "load s", "new --seed 7"])
@pytest.mark.parametrize("ending", ["f 1 6", "r 1 6", "undo"])
def test_a_kept_game_outlives_another_that_makes_the_same_moves(leaving, ending):
    window = Window().type("save s", "r 3 4", "f 1 4", leaving)
    assert window.notes == [KEPT]
    window.type("r 3 4", "f 1 4", ending, "auto all").close()
    assert kept_lengths() == [2]


def test_a_damaged_game_is_passed_over():
    fill(3)
    unfinished.file_for("2", "a").write_bytes(SAVE[:-30])
    reply = last("--resume")
    assert "cut off" in reply["message"]
    assert reply["seen"] > 0
    assert len(last("", "resume")["games"]) == 2
    assert last("", "resume 2")["seen"] > 0
    assert last("", "resume 3")["error"] == "bad_arguments"


def test_only_the_chosen_game_is_played_again(monkeypatch):
    window = Window()
    opened = []
    from_save = Minesweeper.from_save
    window.type("r 3 4", "new hard", "f 1 1", "f 1 2", "new 3 4 2", "f 1 1")
    monkeypatch.setattr(Minesweeper, "from_save", lambda save: opened.append(1) or from_save(save))
    listed = window.type("resume").reply.data["games"]
    seen = last("--seed 7", "r 3 4")["seen"]
    assert [game.rpartition(" ")[0] for game in listed] == [
        "hard 2 moves 0% open",
        f"easy 1 move {seen / 54:.0%} open",
    ]
    assert window.type("resume 2").session.game.seen() == seen
    assert last("--resume")["seen"] == seen
    assert len(opened) == 2


def test_games_that_the_first_release_kept_are_listed_and_carried_on():
    stored = ROOT / "tests/stored/unfinished-1"
    shutil.copytree(stored, unfinished.folder(), copy_function=shutil.copyfile)
    window = Window()
    listed = window.type("resume").reply.data["games"]
    assert sorted(listed) == ["40x40/300 1 move 0:00", "easy 2 moves 0:00"]
    window.type(f"resume {1 + listed.index(max(listed))}", "f 1 6").close()
    assert kept_lengths() == [3, 1]


def test_a_restarted_game_keeps_its_seed_and_its_row():
    window = Window(Minesweeper(seed=7, no_guess=True)).type("r 3 4", "restart")
    assert window.reply.text == ["The mines are where they were. You began with r 3 4"]
    window.type("restart", "r 3 4").close()
    assert last("--resume")["seed"] == 7
    Window(resume=True).type("auto all")
    assert [record.level for record in records.read()] == ["easy, no-guess"]


def test_a_game_that_was_restarted_is_no_longer_clean_in_any_window():
    Window().type("r 3 4", "restart", "xray").close()
    Window(resume=True).type("r 1 4")
    assert results() == [(True, False)]


def test_time_counts_only_while_the_game_is_in_hand(wait):
    window = Window()
    for seconds, line in [
        (100, "r 3 4"),
        (1, "pause"),
        (100, "show"),
        (2, "save s"),
        (4, "new"),
        (100, "resume"),
        (8, "pause"),
    ]:
        wait(seconds)
        window.type(line)
    wait(100)
    window.close()
    window = Window(resume=True)
    wait(16)
    window.close()
    assert kept()[0].seconds == 1 + 2 + 4 + 8 + 16
    window = Window().type("load s")
    wait(32)
    window.type("r 1 4")
    assert [record.seconds for record in records.read()] == [1 + 2 + 32]


@pytest.mark.parametrize("lines", [["r 1 4", "undo"], ["r 1 4", "undo", "r 1 4", "undo", "f 1 1"]])
def test_a_full_disk_never_costs_a_kept_game(lines, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Window().type("r 3 4").close()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(records, "_insert", full)
    notes = Window(resume=True).type(*lines).close()
    assert kept_lengths() == [1]
    assert "cannot be kept" in " ".join(notes)


def test_a_game_that_ended_leaves_no_file_behind():
    Window().type("r 3 4").close()
    Window(resume=True).type("r 1 4", "undo", "r 1 4", "new", "r 3 4", "auto all").close()
    assert list(unfinished.folder().iterdir()) == []


def test_the_game_that_restart_left_is_no_longer_clean_either():
    Window().type("r 3 4", "restart", "r 1 4").close()
    assert "| helped" in run("--resume").out


def test_a_game_whose_every_move_was_undone_is_kept_for_redo():
    Window().type("f 1 4", "undo").close()
    assert last("--resume", "redo")["flags"] == 1


@pytest.mark.parametrize(("games", "is_told"), [(1, False), (2, True)])
def test_resuming_at_the_start_says_whether_other_games_are_waiting(games, is_told):
    fill(games)
    assert ("You have other unfinished games" in run("--resume").out) == is_told


def test_resume_after_a_pause_goes_on_with_the_game_in_hand():
    fill(1)
    window = Window().type("new hard", "r 3 4", "pause", "resume")
    assert window.reply.data["cols"] == 30
    assert not window.session.paused


def test_resume_in_a_lesson_prefers_a_kept_game_to_an_untouched_one():
    Window().type("new hard", "f 1 1").close()
    assert Window().type("lesson patterns", "resume").reply.data["cols"] == 30


def test_a_file_whose_moves_cannot_be_played_again_is_refused_and_left_alone():
    Window().type("r 3 4").close()
    (file,) = unfinished.files()
    (saved,) = kept()
    file.write_bytes(write_save(saved._replace(moves=saved.moves * 2)))
    assert "that game cannot be resumed" in last("", "resume")["message"]
    assert file.exists()
