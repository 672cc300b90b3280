"""Ctrl-C, a kill or a signal, at any moment."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from tempfile import mkdtemp

import pytest

from engine.console.autosave import keeping
from engine.history import history_of
from engine.whole_board import flat
from mines import Minesweeper
from tests.running import ROOT, session_of
from tests.storage.window import Window, kept, kept_lengths, results

FILES = ("autosave.py", "unfinished.py")
SCENES = [
    ([], "r 3 4"),
    ([], f"load {ROOT / 'tests/stored/save-1-dealt.txt'}"),
    (["r 3 4"], "f 1 4"),
    (["r 3 4"], "r 1 4"),
    (["r 3 4", "r 1 4"], "undo"),
    (["r 3 4", "r 1 4", "undo"], "redo"),
    (["r 3 4"], "restart"),
    (["r 3 4", "save s", "f 1 4"], "load s"),
    (["r 3 4", "new", "f 1 1", "f 1 2"], "resume"),
]


@contextmanager
def before_each_line(act):
    """Calls `act` whenever the autosave comes to a line of its source."""

    def trace(frame, event, _):
        if event == "line":
            act(frame.f_code.co_filename, frame.f_lineno)
        return trace if os.path.basename(frame.f_code.co_filename) in FILES else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(earlier)


def stored():
    return sorted(
        (len(history_of(s.game).steps), flat(s.game.mask), s.assisted) for s in kept()
    ), results()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.mark.parametrize(("earlier", "line"), SCENES)
def test_ctrl_c_at_any_line_of_the_autosave_changes_nothing(earlier, line, tmp_path, monkeypatch):
    stopped_at = set()

    def play(ctrl_c):
        """In a fresh data folder, with Ctrl-C at the first line that has not had one yet."""
        monkeypatch.setenv("MINES_HOME", mkdtemp(dir=tmp_path))
        window = Window().type(*earlier)
        try:
            with before_each_line(ctrl_c):
                window.type(line)
        except KeyboardInterrupt:
            is_done = not window.interpreter.call_off().error
            window.type("show" if is_done else line)
        window.close()
        return stored()

    def ctrl_c(*place):
        if place not in stopped_at:
            stopped_at.add(place)
            raise KeyboardInterrupt

    undisturbed = play(lambda *place: None)
    for tries in count():
        assert play(ctrl_c) == undisturbed, tries
        if len(stopped_at) == tries:
            break
    assert tries > 20


def test_leaving_at_any_line_of_an_ending_leaves_it_kept_or_recorded(tmp_path, monkeypatch):
    """A second Ctrl-C leaves the program before the autosave has had another try."""

    def ctrl_c(*place):
        if next(lines_left, None) is None:
            raise KeyboardInterrupt

    for lines in count():
        monkeypatch.setenv("MINES_HOME", mkdtemp(dir=tmp_path))
        window, lines_left = Window().type("r 3 4"), iter(range(lines))
        try:
            with before_each_line(ctrl_c):
                window.type("r 1 4")
            break
        except KeyboardInterrupt:
            window.close()
        assert kept_lengths() == [1] or results() == [(False, False)], lines
    assert lines > 20


def test_ctrl_c_cannot_take_back_a_loss_once_it_is_known():
    window = Window(Minesweeper.from_rows(["*.*."])).type("r 1 2", "r 1 3")
    assert window.interpreter.call_off().text == ["That was already carried out."]
    assert window.session.game.exploded and results() == [(False, False)] and not kept()


@pytest.mark.parametrize(("earlier", "line"), SCENES)
def test_a_kill_at_any_line_loses_at_most_the_command_under_way(earlier, line):
    window = Window().type(*earlier)

    def on_disk():
        return {("kept", length) for length in kept_lengths()} | set(enumerate(results()))

    before, moments = on_disk(), []
    with before_each_line(lambda *_: moments.append(on_disk())):
        window.type(line)
    assert moments and all(now >= before or now >= on_disk() for now in moments)


def test_leaving_in_the_middle_of_a_command_keeps_the_game_before_it():
    window = Window().type("r 3 4")
    window.session.game.mine.clear()  # as it is for a moment while the first move is undone
    assert window.close() == ["Your game is kept: mines --resume continues it."]
    assert kept_lengths() == [1]


def handler_while_keeping():
    with keeping(session_of(Minesweeper(), interactive=True)):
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
