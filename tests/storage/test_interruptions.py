"""Ctrl-C, a kill or a signal, at any moment."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import mkdtemp

import pytest

from mines import Minesweeper
from mines.console.hosts import leaving_on_signals
from tests.running import ROOT
from tests.storage.window import Window, kept, kept_lengths, results

FILES = ("autosave.py",)
SCENES = [
    ([], "r 3 4"),
    ([], f"load {ROOT / 'tests/stored/save-1-dealt.txt'}"),
    (["r 3 4"], "f 1 4"),
    (["r 3 4"], "r 1 4"),
    (["r 3 4", "r 1 4"], "undo"),
    (["r 3 4", "r 1 4", "undo"], "redo"),
    (["r 3 4"], "restart"),
    (["r 3 4", "save --force s", "f 1 4"], "load s"),
    (["r 3 4", "new", "f 1 1", "f 1 2"], "resume"),
]


@contextmanager
def before_each_line(act):
    """Calls `act` whenever the autosave comes to a line of its source."""

    def trace(frame, event, _):
        if event == "line":
            act(frame.f_code.co_filename, frame.f_lineno)
        if frame.f_code.co_name == "file_in_hand":  # that is part of a command, and writes nothing
            return None
        return trace if os.path.basename(frame.f_code.co_filename) in FILES else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(earlier)


def stored():
    return sorted((len(saved.moves), saved.assisted) for saved in kept()), results()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.mark.parametrize(("earlier", "line"), SCENES)
def test_ctrl_c_at_every_line_of_the_autosave_changes_nothing(earlier, line, tmp_path, monkeypatch):
    def play(at_each_line):
        monkeypatch.setenv("MINES_HOME", mkdtemp(dir=tmp_path))
        window = Window().type(*earlier)
        with before_each_line(at_each_line):
            window.type(line)
        window.close()
        return stored()

    assert play(lambda *_: signal.raise_signal(signal.SIGINT)) == play(lambda *_: None)


@pytest.mark.parametrize(("earlier", "line"), SCENES)
def test_a_kill_at_any_line_loses_at_most_the_command_under_way(earlier, line):
    window = Window().type(*earlier)

    def on_disk():
        return {("kept", length) for length in kept_lengths()} | set(enumerate(results()))

    before, moments = on_disk(), []
    with before_each_line(lambda *_: moments.append(on_disk())):
        window.type(line)
    assert moments
    assert all(now >= before or now >= on_disk() for now in moments)


def test_leaving_in_the_middle_of_a_command_keeps_the_game_before_it(monkeypatch):
    def hang_up(game):
        game.mine.clear()  # as it is for a moment while the first move is undone
        raise SystemExit

    window = Window().type("r 3 4")
    monkeypatch.setattr(Minesweeper, "undo", hang_up)
    with pytest.raises(SystemExit):
        window.type("undo")
    assert window.close() == ["Your game is kept: mines --resume continues it."]
    assert kept_lengths() == [1]


def handler_while_keeping():
    with leaving_on_signals():
        return signal.getsignal(signal.SIGTERM)


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_signal_handlers_are_left_as_they_were_found(handler):
    original = signal.signal(signal.SIGTERM, handler)
    try:
        assert (handler_while_keeping() == handler) == (handler != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, original)


def test_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(handler_while_keeping).result() == signal.getsignal(signal.SIGTERM)
