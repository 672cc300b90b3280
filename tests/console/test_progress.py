"""The line that shows a slow command at work."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from mines.console import progress
from mines.play.game import Game
from mines.repl import evaluate
from tests.running import session_of


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written_to = threading.Event()

    def flush(self):
        self.written_to.set()

    def line(self):
        """What is left in sight."""
        shown = ""
        for text in self.getvalue().split("\r"):
            shown = text + shown[len(text) :]
        return shown.strip()


def watch(line, quiet=0.001, interactive=True, terminal=True, interrupt=False):
    """What is written while a move of this line is held up, and the session."""
    session, screen = session_of(Game(seed=7), interactive=interactive), Screen()
    flood, threads = Game.flood, threading.active_count()

    def slow_flood(*arguments):
        flood(*arguments)
        screen.written_to.wait(5 if interactive and terminal and quiet < 1 else 0.01)
        if interrupt:
            raise KeyboardInterrupt

    with (
        patch.multiple(progress, QUIET_SECONDS=quiet, is_terminal=lambda stream: terminal),
        patch.object(sys, "stdout", screen),
        patch.object(Game, "flood", slow_flood),
    ):
        evaluate(session, line)
    assert threading.active_count() == threads
    return screen, session


def test_any_slow_command_shows_a_line_and_wipes_it():
    screen, _ = watch("r 3 4")
    assert "Working... " in screen.getvalue()
    assert "Ctrl-C stops it." in screen.getvalue()
    assert screen.line() == ""
    assert "\n" not in screen.getvalue()


def test_auto_says_how_far_it_has_got_and_the_next_command_starts_afresh():
    _, session = watch("auto")
    assert session.progress.how_far() == f"Opened {session.game.seen()} cells"
    evaluate(session, "review")
    moves = len(session.game.history.steps)
    assert session.progress.how_far() == f"Reviewed {moves} of {moves} moves"
    evaluate(session, "show")
    assert session.progress.how_far() == "Working"


@pytest.mark.parametrize("case", [{"quiet": 60}, {"interactive": False}, {"terminal": False}])
def test_a_quick_command_or_a_pipe_gets_no_line(case):
    assert watch("r 3 4", **case)[0].getvalue() == ""


def test_ctrl_c_wipes_the_line_and_calls_the_command_off():
    screen, session = watch("auto", interrupt=True)
    assert screen.getvalue()
    assert screen.line() == ""
    assert not session.game.history.steps
    assert not session.game.seen()


def test_it_works_off_the_main_thread():
    with ThreadPoolExecutor() as pool:
        assert "Working" in pool.submit(watch, "r 3 4").result()[0].getvalue()
