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
    for columns in "80", "50", "80":
        monkeypatch.setenv("COLUMNS", columns)
        window.show(respond(session, "show"), 1, "")
        assert ("Showing" in capsys.readouterr().out) == (columns == "50")
    window.finish()


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "utf-8"])
@pytest.mark.parametrize("width", [20, 80])
def test_boxes_are_those_of_the_classic_console(encoding, width):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    session = session_of(Minesweeper(seed=7), interactive=True)
    show(
        Terminal(console=Console(file=file, width=width, height=24)),
        session,
        "xray",
        "help",
        "bits 1 1",
    )
    assert b"mask" in file.buffer.getvalue().decode(encoding).encode("cp437")


def test_pause_wipes_the_screen_and_a_typo_then_draws_nothing_old():
    screen = Screen(hard()).type("r 8 15", "pause")
    assert screen.sent.startswith("\x1b[2J\x1b[H\x1b[3J") and ". ." not in screen.sent
    assert len(screen.type("").board()) == 480


def test_a_person_without_a_terminal_gets_all_of_it_as_plain_text(capsys):
    session = session_of(Minesweeper(40, 30, 250, seed=1), interactive=True)
    with output_for_person(session) as output:
        show(output, session, "r 8 15", "oops", "hint", "pause")
    out, err = capsys.readouterr()
    assert out.isascii() and "\x1b" not in out and not err and "Showing" not in out
    assert out.count("\n40 ") == 2 and out.index("oops") < out.index("marks") < out.index("Paused")


@pytest.mark.skipif(sys.platform != "win32", reason="needs the Windows console")
def test_the_windows_console_is_left_as_it_was_found(monkeypatch):
    import ctypes
    from unittest.mock import Mock

    kernel = Mock(**{"GetStdHandle.return_value": 7})
    kernel.GetConsoleMode = lambda handle, mode: setattr(mode._obj, "value", 3) or True
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: kernel)
    with colours_switched_on():
        assert kernel.SetConsoleMode.call_count == 1
    assert [call.args[1] for call in kernel.SetConsoleMode.call_args_list] == [7, 3]
