"""Nothing that a student's code starts outlives the run, or fills the memory or the disk."""

import os
import signal
import subprocess
import sys

import pytest

from mines.wording.phrases import command_line
from tests.check.running import MINES, bot, standings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and named pipes")

# It starts a child. Both hold the pipe open, so the pipe ends only when both have.
LINGERS = """
import os, subprocess
pipe = open(os.environ["PIPE"], "w")
subprocess.Popen(["sh", "-c", "echo here; sleep 60"], stdout=pipe)
9 ** 9 ** 9
"""


@pytest.mark.parametrize(
    "name, words",
    [
        ("SIGHUP", ["check", "--task=play", "--run", command_line([sys.executable, "a.py"])]),
        ("SIGTERM", ["check", "a.py"]),
        ("SIGTERM", ["simulate", "--bot", "a.py"]),
    ],
)
def test_a_signal_ends_every_process_and_leaves_no_folder(tmp_path, name, words):
    (tmp_path / "a.py").write_text(LINGERS)
    (tmp_path / "temp").mkdir()
    os.mkfifo(tmp_path / "pipe")
    env = os.environ | {"PIPE": str(tmp_path / "pipe"), "TMPDIR": str(tmp_path / "temp")}
    number = signal.Signals[name]
    usual = signal.signal(number, signal.SIG_DFL)  # under nohup it would be ignored
    with subprocess.Popen([*MINES, *words], cwd=tmp_path, env=env) as marker:
        signal.signal(number, usual)
        with open(tmp_path / "pipe") as pipe:
            assert pipe.readline() == "here\n"
            marker.send_signal(number)
            assert pipe.read() == ""
    assert marker.returncode == 128 + number and not list((tmp_path / "temp").iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has no limit on memory")
@pytest.mark.parametrize(
    "statement, words",
    [
        ("bytes(3 * 2**30)", "MemoryError"),
        ("import tempfile; tempfile.TemporaryFile().truncate(2**27)", "File too large"),
    ],
)
def test_memory_and_files_are_capped(statement, words):
    assert words in standings([bot(statement)], 1)[0].first_fault.mishap.message
