"""Every command that writes a user's file keeps to one policy."""

import errno
import os
from pathlib import Path

import pytest

from mines.check import main as check
from mines.classroom import worksheet
from mines.simulate import main as simulate
from tests.check.corpus import program
from tests.running import replies, run

WRITERS = {
    "check": ("check a.py --csv out.csv", "out.csv"),
    "simulate": ("simulate --games 2 --seed 1 --jobs 1 --csv out.txt", "out.txt"),
    "worksheet": ("worksheet out.html --copies 1 --count 1 --seed 1", "out.html"),
    "key": ("worksheet out.html --copies 1 --count 1 --seed 1", "out-key.html"),
    "starter": ("starter out.py", "out.py"),
}
each_writer = pytest.mark.parametrize(("command", "name"), WRITERS.values(), ids=WRITERS)
SHEETS = "worksheet out.html --copies 1 --count 1 --seed"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.py").write_text(program("queue"))


@pytest.fixture
def no_work(monkeypatch):
    for module, name in (check, "WorkerPool"), (simulate, "_run"), (worksheet, "_deal_sheets"):
        monkeypatch.setattr(module, name, lambda *_: pytest.fail("the work was begun"))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@each_writer
def test_a_read_only_file_is_refused_before_the_work(command, name, no_work):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    assert "read-only" in run(f"{command} --force").err


@pytest.mark.parametrize("command", ["simulate --csv out.html", "worksheet out.html"])
def test_without_a_seed_an_existing_file_is_refused_before_the_work(command, no_work):
    Path("out.html").write_text("mine")
    assert "--force" in run(command).err


@each_writer
def test_an_empty_file_or_the_same_bytes_are_replaced(command, name):
    Path(name).touch()
    assert run(command).status == 0
    assert Path(name).read_bytes() != b""
    assert run(command).status == 0


@each_writer
def test_our_own_output_with_one_correction_is_replaced_only_by_force(command, name):
    run(command)
    written = Path(name).read_bytes()
    Path(name).write_bytes(written + b"!")
    before = files()
    refused = run(command)
    assert refused.status == 2
    assert name in refused.err
    assert files() == before
    assert run(f"{command} --force").status == 0
    assert Path(name).read_bytes() == written


def test_marks_whose_file_is_refused_are_still_shown():
    Path("out.csv").write_text("mine")
    assert "5 of 5" in run("check a.py --csv out.csv").out


def test_a_save_replaces_only_a_save_of_the_same_game():
    answers = replies("--seed 1", "r 3 4", "save g", "f 1 1", "save g", "new", "save g")
    assert [answer.get("error") for answer in answers[4:]] == [None, None, "file_exists"]


def test_a_board_or_a_picture_never_replaces_a_different_one():
    lines = ["save b.txt", "export p.svg"]
    answers = replies("--seed 1", "r 3 4", *lines, *lines, "new", "r 3 4", *lines)
    assert [answer["ok"] for answer in answers] == [True] * 8 + [False] * 2


def failing_after(calls, real):
    left = iter(range(calls + 1))

    def perhaps(*arguments):
        if next(left, None) == calls:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    return perhaps


def test_a_full_disk_leaves_no_half_of_a_starter(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_after(0, os.fsync))
    status, _, err = run("starter")
    assert status == 2
    assert "no space left" in err
    assert list(files()) == ["a.py"]


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("calls", [0, 1])
def test_sheets_and_key_are_written_together_or_not_at_all(earlier, call, calls, monkeypatch):
    if earlier:
        run(f"{SHEETS} 1")
    before = files()
    monkeypatch.setattr(os, call, failing_after(calls, getattr(os, call)))
    assert run(f"{SHEETS} 2 --force").status == 2
    assert files() == before
