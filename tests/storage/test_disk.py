import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.storage import unfinished
from engine.storage.disk import data_folder, write_atomically
from tests.running import ROOT, last, run


def test_a_full_disk_leaves_the_old_save(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game"
    run("", f"save {path}")
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in last("", "r 1 1", f"save {path}")["message"]
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_one(tmp_path):
    path = tmp_path / "game"
    run("--seed 7", f"r 3 4\nsave {path}")
    before = path.read_bytes()
    program = "import os, mines; os.fsync = lambda _: os._exit(9); mines.main(['--json'])"
    script = f"save {path}".encode()
    done = subprocess.run([sys.executable, "-c", program], input=script, cwd=ROOT)
    assert done.returncode == 9 and path.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs Unix")
def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("platform", "expected"),
    [("linux", "xdg"), ("win32", "local"), ("darwin", "~/Library/Application Support")],
)
def test_data_folder(platform, expected, monkeypatch):
    monkeypatch.delenv("MINES_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", "xdg")
    monkeypatch.setenv("LOCALAPPDATA", "local")
    monkeypatch.setattr(sys, "platform", platform)
    assert data_folder() == Path(expected).expanduser() / "mines"


def test_the_latest_unfinished_games_are_kept_and_a_damaged_one_is_passed_over():
    save = (ROOT / "tests/stored/save-1-dealt.txt").read_bytes()
    for number in range(unfinished.MOST + 2):
        unfinished.keep(str(number), save[:-30] if number == unfinished.MOST + 1 else save)
        os.utime(unfinished.path_of(str(number)), (number, number))
    assert unfinished.slots() == [str(n) for n in range(unfinished.MOST + 1, 1, -1)]
    reply = last("--resume")
    assert "cut off" in reply["message"] and reply["seen"] > 0
    assert len(last("", "resume")["games"]) == unfinished.MOST - 1
