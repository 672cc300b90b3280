"""Odd terminals, and places that are none."""

import io
import sys

import pytest
from rich.console import Console

from mines import Minesweeper
from mines.console.channels import output_for_person
from mines.console.hosts import colours_switched_on
from mines.console.terminal import Terminal
from mines.repl import respond
from tests.running import session_of
from tests.screen.looking import Screen, hard


def show(output, session, *lines):
    for line in lines:
        output.show(respond(session, line), 1, line)
    output.finish()


@pytest.mark.parametrize("size", ["0", "1", "-5", "\u00b2", "wide", "9" * 20])
def test_any_size_of_screen(size, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", size)
    monkeypatch.setenv("LINES", size)
    session = session_of(hard(), interactive=True)
    show(Terminal(session), session, "r 8 15", "prob", "xray", "help", "hint")
    assert "99 mines left" in " ".join(capsys.readouterr().out.split())


def test_a_resized_window_is_filled(monkeypatch, capsys):
    monkeypatch.setenv("LINES", "24")
    session = session_of(hard(), interactive=True)
    window = Terminal(session)
    for columns, is_cropped in ("80", False), ("50", True), ("80", False):
        monkeypatch.setenv("COLUMNS", columns)
        window.show(respond(session, "show"), 1, "")
        assert ("Showing" in capsys.readouterr().out) == is_cropped
    window.finish()


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "utf-8"])
@pytest.mark.parametrize("width", [20, 80])
def test_boxes_are_those_of_the_classic_console(encoding, width):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    session = session_of(Minesweeper(seed=7), interactive=True)
    terminal = Terminal(console=Console(file=file, width=width, height=24))
    show(terminal, session, "xray", "help", "bits 1 1")
    shown = file.buffer.getvalue().decode(encoding)
    assert b"mask" in shown.encode("cp437")  # this raises for a character that the console lacks


def test_pause_wipes_the_screen_and_a_typo_then_draws_nothing_old():
    screen = Screen(hard()).type("r 8 15", "pause")
    assert screen.sent.startswith("\x1b[2J\x1b[H\x1b[3J")
    assert ". ." not in screen.sent
    assert len(screen.type("").board()) == 480


def test_a_person_without_a_terminal_gets_all_of_it_as_plain_text(capsys):
    session = session_of(Minesweeper(40, 30, 250, seed=1), interactive=True)
    with output_for_person(session) as output:
        show(output, session, "r 8 15", "oops", "hint", "pause")
    out, err = capsys.readouterr()
    assert err == ""
    assert out.isascii()
    assert "\x1b" not in out
    assert "Showing" not in out
    assert out.count("\n40 ") == 2  # the last row, after the move and in the hint
    assert out.index("oops") < out.index("marks") < out.index("Paused")


@pytest.mark.skipif(sys.platform != "win32", reason="needs the Windows console")
def test_the_windows_console_is_left_as_it_was_found(monkeypatch):
    import ctypes
    from unittest.mock import Mock

    def get_console_mode(handle, mode):
        mode._obj.value = 3
        return True

    kernel = Mock(GetConsoleMode=get_console_mode)
    kernel.GetStdHandle.return_value = 7
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: kernel)
    with colours_switched_on():
        assert kernel.SetConsoleMode.call_count == 1
    assert [call.args[1] for call in kernel.SetConsoleMode.call_args_list] == [7, 3]
