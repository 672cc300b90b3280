"""Games through a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.running import MINES, last

pty = pytest.importorskip("pty")
NO_READLINE = (
    "import runpy, sys; sys.modules['readline'] = None; sys.argv.pop(0);"
    "sys.path.insert(0, sys.argv[0].removesuffix('mines.py'));"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


class Player:
    def __init__(self, arguments="", command=MINES, prompt="mines> ", **environment):
        self.ours, theirs = pty.openpty()
        settings = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", "NO_COLOR": ""}
        self.process = subprocess.Popen(
            [*command, *arguments.split()],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | settings | environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)
        self.first_screen = self.read(prompt)

    def read(self, until):
        """Up to this text, or to the end if it is None."""
        seen = b""
        while until is None or until.encode() not in seen:
            assert select.select([self.ours], [], [], 60)[0], seen
            try:
                data = os.read(self.ours, 65536)
            except OSError:
                data = b""
            if not data:
                assert until is None, seen
                break
            seen += data
        return seen.decode(errors="replace")

    def type(self, keys, until="\nmines> "):
        os.write(self.ours, keys.encode() if isinstance(keys, str) else keys)
        return self.read(until)

    def leave(self, keys="quit\n"):
        said = self.type(keys, None)
        os.close(self.ours)
        return self.process.wait(60), said


def player(*arguments, **options):
    """In a terminal for which readline puts nothing between the line feed and the prompt."""
    return Player(*arguments, **{"INPUTRC": os.devnull, "TERM": "dumb", **options})


def test_a_whole_game_with_completion_history_and_records():
    game = player("--board 4x3:u802")
    assert "r 3 4 reveals" in game.first_screen
    assert "\x1b" not in game.first_screen
    assert "Did you mean reveal 1 4?" in game.type("revael 1 4\n")
    assert "Traceback" not in game.type(b"r \xff x\n")
    game.type("reve\t1 4\n")
    assert "already open" in game.type("\x10\n")  # Ctrl-P recalls the line
    assert "You won!" in game.type("r 2 1 3 1 3 2 3 4\n")
    assert "100%" in game.type("stats\n")
    assert game.leave("\x04")[0] == 0
    [standing] = last("", "stats")["stats"]
    assert (standing["level"], standing["wins"], standing["assisted"]) == ("3x4/2, loaded", 1, 0)


def test_colour():
    game = Player("--seed 7")
    assert "\x1b[" in game.first_screen
    assert game.leave()[0] == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_narrow_encodings_without_readline(encoding):
    command = [sys.executable, "-c", NO_READLINE, MINES[1]]
    game = player("--seed 7", command, PYTHONIOENCODING=encoding)
    assert game.first_screen.isascii()
    assert "+---" in game.first_screen
    assert "not" in game.type("\U0001f4a3 \u96f7\n")
    assert "You won" in game.type("r 3 4\n") + game.type("auto all\n")
    assert game.leave()[0] == 0


@pytest.mark.parametrize(
    ("ending", "status"),
    [("quit", 0), ("SIGINT", 130), ("SIGHUP", 129), ("SIGTERM", 143), ("SIGKILL", -9)],
)
def test_an_unfinished_game_survives(ending, status):
    game = player("--seed 7")
    game.type("r 3 4\n")
    game.type("f 1 4\n")
    # Python's readline overlooks a signal that lands just as it starts to wait for a key. The pause
    # makes that rare, and a signal that is overlooked is sent again.
    time.sleep(0.1)
    for _ in range(0 if ending == "quit" else 3):
        game.process.send_signal(getattr(signal, ending))
        with suppress(subprocess.TimeoutExpired):
            game.process.wait(5)
    result, said = game.leave("quit\n" if ending == "quit" else "")
    assert result == status
    assert "Traceback" not in said
    assert last("--resume")["board"] == last("--seed 7", "r 3 4", "f 1 4", "show")["board"]
    again = player()
    assert "unfinished game" in again.first_screen
    again.leave()


def test_starting_another_game_destroys_nothing():
    game = player("--seed 7")
    game.type("r 3 4\n")
    assert "resume goes back" in game.type("new hard\n")
    game.type("r 1 1\n")
    assert "seed 7" in game.type("resume\n")
    game.type("auto all\n")
    game.leave()
    assert last("--resume")["cols"] == 30


def test_ctrl_c_during_long_work_returns_to_the_prompt():
    game = player("400 30000 --seed 1")
    game.type("f 400 400\n")
    game.type("auto 100000\n", until="100000\r\n")
    assert not select.select([game.ours], [], [], 1)[0]  # it is hard at work
    game.process.send_signal(signal.SIGINT)
    assert "The game is as it was" in game.read("mines> ")
    assert game.leave()[0] == 0
    assert {"seen": 0, "flags": 1}.items() <= last("--resume").items()


def test_an_unusable_data_folder_never_stops_play(home):
    home.write_text("a file where the folder should be")
    game = player("--board 4x3:u802")
    assert "cannot be kept" in game.type("r 1 4\n")
    assert "not in your records" in game.type("r 1 1\n")
    assert game.leave()[0] == 0


def test_a_demo_by_enter_and_by_the_clock(tmp_path):
    script = tmp_path / "demo"
    script.write_text("# Hello [/x] :bomb:\nr 3 4\n# Opened\nf 1 4\n")
    show = player(f"--seed 7 --demo {script}", prompt="[Enter: r 3 4] ")
    assert "Hello [/x] :bomb:" in show.first_screen
    assert "Opened" in show.type("\n", "[Enter: f 1 4] ")
    assert "Hello" in show.type("back\n", "[Enter: r 3 4] ")
    show.leave()
    show = player(f"--seed 7 --demo {script} --delay 0.01")
    assert "9 mines left" in show.first_screen
    assert show.leave()[0] == 0


def test_ctrl_c_clears_a_half_typed_line_and_leaves_on_an_empty_one():
    game = player("--seed 7")
    game.type("r 1 ", until="r 1 ")
    wait_until_idle(game.process)
    game.process.send_signal(signal.SIGINT)
    game.read("mines> ")
    assert "9 mines left" in game.type("f 1 1\n")
    wait_until_idle(game.process)
    game.process.send_signal(signal.SIGINT)
    assert game.leave("")[0] == 130


def wait_until_idle(process):
    """readline hears a signal only while it waits for a key, which it does just after its echo."""
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
