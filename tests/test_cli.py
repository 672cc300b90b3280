"""How the program starts and ends."""

import re
import subprocess
import sys

import pytest

import mines
from mines.console.hosts import names_a_git_bash_window
from mines.start.options import VERSION
from tests.running import ROOT, run

CTRL_C_AT_IMPORT = """
import runpy, sys
class Impatient:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Impatient())
sys.argv[0] = sys.argv.pop()
if sys.argv[0].endswith(".py"):
    runpy.run_path(sys.argv[0], run_name="__main__")
from mines import main
sys.exit(main())
"""


def interrupted(module, program):
    command = [sys.executable, "-c", CTRL_C_AT_IMPORT, module, program]
    return subprocess.run(command, cwd=ROOT, input=b"", capture_output=True)


@pytest.mark.parametrize("program", ["mines.py", "bin/mines"])
@pytest.mark.parametrize("module", ["mines.start.main", "argparse"])
def test_ctrl_c_during_start_up(module, program):
    done = interrupted(module, program)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ctrl_c_still_reaches_a_program_that_is_importing_us():
    assert b"KeyboardInterrupt" in interrupted("mines.game", "theirs").stderr


@pytest.mark.parametrize(
    "tool", ["", "lesson", "solve", "worksheet", "check", "simulate", "starter"]
)
def test_main_always_returns_its_status(tool):
    assert mines.main([*tool.split(), "--nonsense"]) == 2
    assert mines.main([*tool.split(), "--help"]) == 0


@pytest.mark.parametrize("words", ["--board none", "solve none", "check none", "lesson none"])
def test_a_file_that_cannot_be_read_is_a_status(words, capsys):
    assert mines.main(words.split()) == 2
    assert "none" in capsys.readouterr().err


def test_the_version_is_written_once_and_is_not_the_first():
    assert run("--version").out == f"mines {VERSION}\n" != "mines 1.0.0\n"
    paths = [*ROOT.glob("*.*"), *ROOT.glob("engine/**/*.py"), *ROOT.glob("docs/*.md")]
    version = re.compile(rf"(?<![\d.]){re.escape(VERSION)}".encode())
    assert sum(bool(version.search(p.read_bytes())) for p in paths if p.is_file()) == 1


@pytest.mark.parametrize(
    ("pipe", "is_window"),
    [
        ("\\msys-1888ae32e00d56aa-pty0-to-master", True),
        ("\\msys-1888ae32e00d56aa-pty0-from-master-nat", True),
        ("\\cygwin-e022582115c10879-pty4-to-master-nat", True),
        ("\\msys-1888ae32e00d56aa-5000-pipe-nt-0x1", False),
        ("\\Win32Pipes.00001d4c-master", False),
    ],
)
def test_git_bash_windows_old_and_new(pipe, is_window):
    assert names_a_git_bash_window(pipe) is is_window
