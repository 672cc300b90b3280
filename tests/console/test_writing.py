"""Every command that writes a user's file keeps to one policy."""

import errno
import os
from pathlib import Path

import pytest

from mines.check import main as check
from mines.classroom import worksheet
from mines.simulate import main as simulate
from tests.check.corpus import program
from tests.running import run

WRITERS = {
    "check": ("check a.py --csv out.csv", "out.csv"),
    "simulate": ("simulate --games 2 --seed 1 --jobs 1 --csv out.txt", "out.txt"),
    "worksheet": ("worksheet out.html --copies 1 --count 1", "out.html"),
    "key": ("worksheet out.html --copies 1 --count 1", "out-key.html"),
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
@pytest.mark.parametrize(("mode", "cause"), [(0o644, "--force"), (0o444, "read-only")])
def test_a_gradebook_is_refused_before_the_work(command, name, mode, cause, no_work):
    Path(name).write_text("name,passed,total,essay,problem\nAda,5,5,17,\n")
    Path(name).chmod(mode)
    before = files()
    status, out, err = run(command)
    assert (status, out, files()) == (2, "", before) and cause in err and name in err


@each_writer
def test_an_empty_file_is_replaced_and_with_force_any_that_is_writable(command, name):
    Path(name).touch()
    assert run(command).status == 0 and Path(name).read_bytes()
    assert run(command).status == (2 if name == "out.py" else 0)  # a starter is a student's work
    Path(name).write_text("mine")
    assert run(f"{command} --force").status == 0 and Path(name).read_bytes() != b"mine"
    Path(name).chmod(0o444)
    assert run(f"{command} --force").status == 2


def test_marks_that_a_teacher_has_added_to_are_no_longer_ours():
    run("check a.py --csv out.csv")
    assert run("simulate --games 1 --csv out.csv").status == 2
    grown = Path("out.csv").read_bytes().replace(b'"total",', b'"total","essay",')
    Path("out.csv").write_bytes(grown)
    assert run("check a.py --csv out.csv").status == 2 and Path("out.csv").read_bytes() == grown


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
    assert status == 2 and "no space left" in err and list(files()) == ["a.py"]


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("calls", [0, 1])
def test_sheets_and_key_are_written_together_or_not_at_all(earlier, call, calls, monkeypatch):
    if earlier:
        run(f"{SHEETS} 1")
    before = files()
    monkeypatch.setattr(os, call, failing_after(calls, getattr(os, call)))
    assert run(f"{SHEETS} 2").status == 2 and files() == before
