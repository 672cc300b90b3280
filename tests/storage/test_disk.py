import errno
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import pytest

from mines.storage.disk import clear_strays, data_folder, read_bytes, write_whole
from tests.running import ROOT, last, run


def test_a_full_disk_leaves_the_old_save(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game"
    run("", f"save {path}")
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in last("", "r 1 1", f"save --force {path}")["message"]
    with pytest.raises(OSError) as caught:
        write_whole({path: b"new"})
    assert caught.value.filename == os.path.realpath(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_one(tmp_path):
    path = tmp_path / "game"
    run("--seed 7", f"r 3 4\nsave {path}")
    before = path.read_bytes()
    program = "import os, mines; os.fsync = lambda _: os._exit(9); mines.main(['--json'])"
    script = f"save --force {path}".encode()
    done = subprocess.run([sys.executable, "-c", program], input=script, cwd=ROOT)
    assert done.returncode == 9
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs Unix")
def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_whole({tmp_path / "link": b"new"})
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("command", ["save", "save --force", "export --force"])
def test_a_read_only_file_is_not_replaced(command, tmp_path):
    path = tmp_path / "game.svg"
    run("", f"save {path}")
    before = path.read_bytes()
    path.chmod(0o444)
    reply = last("", "r 1 1", f"{command} {path}")
    assert reply["error"] == "file_error"
    assert "read-only" in reply["message"]
    assert path.read_bytes() == before


def test_saving_clears_old_drafts_and_nothing_else(tmp_path):
    for name, age in (".mines-old.tmp", 7200), (".mines-young.tmp", 5), ("essay.tmp", 7200):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    run("", f"save {tmp_path / 'game'}")
    assert sorted(os.listdir(tmp_path)) == [".mines-young.tmp", "essay.tmp", "game"]


@pytest.mark.parametrize("asleep", [0, 7200])
def test_another_window_may_clear_up_in_the_middle_of_a_save(asleep, tmp_path, monkeypatch):
    swap, waits = os.replace, [asleep]

    def slow_swap(draft, path):
        if waits:
            os.utime(draft, (time.time() - waits.pop(),) * 2)
            clear_strays(tmp_path)
            assert draft.exists() == (not asleep)
        swap(draft, path)

    monkeypatch.setattr(os, "replace", slow_swap)
    write_whole({tmp_path / "game": b"whole"})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


@pytest.mark.skipif(os.name != "posix", reason="needs Unix")
def test_a_pipe_is_read_where_there_is_no_standard_output(tmp_path):
    def closed(descriptor):
        raise OSError(errno.EBADF, "Bad file descriptor")

    os.mkfifo(tmp_path / "pipe")
    with patch("os.fstat", closed):
        assert read_bytes(tmp_path / "pipe", 10) == b""


@pytest.mark.parametrize(
    ("platform", "xdg", "expected"),
    [
        ("linux", ROOT, ROOT),
        ("linux", "relative", "~/.local/share"),
        ("linux", "", "~/.local/share"),
        ("win32", ROOT, "local"),
        ("darwin", ROOT, "~/Library/Application Support"),
    ],
)
def test_data_folder(platform, xdg, expected, monkeypatch):
    monkeypatch.delenv("MINES_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(xdg))
    monkeypatch.setenv("LOCALAPPDATA", "local")
    monkeypatch.setattr(sys, "platform", platform)
    assert data_folder() == Path(expected).expanduser() / "mines"
