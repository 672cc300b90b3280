"""Saving, loading and sharing, as a player meets them."""

import os
from collections import Counter

import pytest

from mines.storage.disk import MAX_BYTES
from tests.running import last, replies, run, spawn

PLAYED = ["r 3 4", "f 1 4", "? 8 8", "r 1 5", "undo"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("My Game #2", "My Game #2"),
        ('"a, (b)" # comment', "a, (b)"),
        ("'it'", "it"),
        ("~/Home", "Home"),
        ("\uff21\u96f7", "\uff21\u96f7"),
    ],
)
def test_file_names(typed, name, tmp_path):
    saved = last("--seed 7", *PLAYED, f"SAVE {typed}", "show")
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert last("", f"load {typed}")["board"] == last(["--board", name])["board"] == saved["board"]


def test_undo_and_redo_work_after_loading():
    further = ["redo", "undo 9", "r 8 1", "show"]
    run("--seed 7", "\n".join([*PLAYED, "save game"]))
    assert replies("", "load game", *further)[2:] == replies("--seed 7", *PLAYED, *further)[-4:]


def test_only_a_save_is_replaced_unless_told(tmp_path):
    (tmp_path / "essay").write_text("mine")
    assert last("", "save essay")["error"] == "file_exists"
    assert (tmp_path / "essay").read_text() == "mine"
    assert last("", "save essay --force", "save essay")["ok"]


@pytest.mark.parametrize(
    "line", ["save .", "save --force .", "save no/folder", "save a\0", "load ."]
)
def test_unusable_names(line):
    assert not last("", line)["ok"]


@pytest.mark.skipif(os.name != "posix", reason="needs Unix")
def test_devices_and_pipes_never_hang():
    os.mkfifo("pipe")
    lines = ["load pipe", "save --force pipe", "load /dev/zero"]
    assert [reply["ok"] for reply in replies("", *lines)[1:]] == [False] * 3


def test_a_huge_file_is_refused():
    with open("huge", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "over 64 MiB" in last("", "load huge")["message"]


def test_a_failed_load_leaves_the_game(tmp_path):
    (tmp_path / "bad").write_text("*..\n.\n...\n")
    before, refusal, after = replies("--seed 7", *PLAYED, "show", "load bad", "show")[-3:]
    assert refusal["error"] == "bad_file"
    assert "line 2" in refusal["message"]
    assert before == after


@pytest.mark.parametrize("name", ["b.txt", "b.MBF", "b.mine"])
def test_boards_for_other_programs(name):
    original = last("5 9 8 --seed 2", "r 1 1", f"save {name}", "xray")
    assert last(f"--board {name}", "xray")["mine"] == original["mine"]


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("save", "txt"), ("save", "mbf"), ("save", "mine"), ("export", "svg"), ("export", "html")],
)
def test_a_name_in_capitals_gets_the_same_format(command, suffix, tmp_path):
    lower = tmp_path / f"a.{suffix}"
    upper = tmp_path / f"B.{suffix.upper()}"
    run("--seed 7", f"r 3 4\n{command} {lower.name}\n{command} {upper.name}")
    assert upper.read_bytes() == lower.read_bytes()


@pytest.mark.parametrize(
    ("size", "line", "code"),
    [("1 256 1", "save a.mbf", "bad_file"), ("101 100 1", "export a.svg", "bad_size")],
)
def test_a_board_that_is_too_large_for_a_format_is_refused(size, line, code):
    assert last(f"{size} --first any", line)["error"] == code
    assert os.listdir() == []


def test_share_warns_of_an_id_that_is_too_long_to_load():
    shared = last("520 1 --first any", "share")
    assert "too long to paste" in shared["message"]
    assert last("", f"load {shared['id']}")["error"] == "line_too_long"


def test_share_gives_the_board_and_its_start():
    assert last("", "share")["error"] == "not_dealt"
    opened, shared = replies("5 9 8 --seed 2", "r 5 2", "show", "share")[2:]
    assert shared["id"].startswith("9x5:1,4,m")
    start, undo, again = replies(f"--board {shared['id']}", "undo", "share")
    assert start["board"] == opened["board"]
    assert not undo["changed"]
    assert again == shared


def test_a_puzzle_is_dealt_evenly(tmp_path):
    (tmp_path / "p.mine").write_text("8x1x2\nH1H1HHHH\n")
    games = [replies(f"--board p.mine --seed {seed}", "xray") for seed in range(200)]
    assert "at random" in games[0][0]["message"]
    assert games[0][0]["board"] == [".1.1...."]
    counts = Counter(tuple(xray["mine"][0]) for _, xray in games)
    assert len(counts) == 4
    assert min(counts.values()) > 30


def test_an_impossible_puzzle_names_its_clues(tmp_path):
    (tmp_path / "p.mine").write_text("6x1x2\n1H0HH1\n")
    reply = last("", "load p.mine")
    assert reply["error"] == "impossible"
    assert "the 1 at (1,1) and the 0 at (1,3)" in reply["message"]


@pytest.mark.parametrize("name", ["diary", "nope/../diary", "diary/"])
def test_no_spelling_of_a_name_gets_past_the_guard(name, tmp_path):
    (tmp_path / "diary").write_text("mines saved my week")
    assert not last("", f"save {name}")["ok"]
    assert (tmp_path / "diary").read_text() == "mines saved my week"


@pytest.mark.skipif(os.name != "posix", reason="needs Unix")
def test_loading_its_own_output_does_not_hang():
    assert spawn("", b"load /dev/stdout").returncode == 1


def test_an_exported_board_leaves_out_the_talk_of_the_game(tmp_path):
    run("", "setup *..\nr 1 1\nexport a.svg")
    assert "You lost" not in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("rest", "is_forced"),
    [('"a" --force # note', True), ('--force "a" # note', True), ('"a" # never --force', False)],
)
def test_force_counts_before_a_comment_and_not_in_one(rest, is_forced, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("homework")
    assert last("--seed 7", "r 3 4", f"save {rest}")["ok"] is is_forced
    assert ((tmp_path / "a").read_text() != "homework") is is_forced


def test_load_takes_no_option_from_a_comment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("*..\n...\n")
    assert last("", 'load "a" # it needs no --size here')["ok"]
