"""Going through a lesson as a person at a terminal does."""

import io
from typing import NamedTuple
from unittest.mock import patch

from rich.console import Console

from mines.console.terminal import Terminal
from mines.repl import respond
from mines.start.main import first_screen_for, open_session
from mines.start.options import read_options


class Screen(NamedTuple):
    lines: list[str]
    prompt: str


def at_a_terminal(arguments, *typed):
    """The first screen at 80x24, and the one after each typed line."""
    options = read_options(arguments)
    session = open_session(options, interactive=True)
    terminal = Terminal(session, Console(file=io.StringIO(), width=80, height=24))
    answer, screens = first_screen_for(session, options), []
    for line in [*typed, "quit"]:
        terminal.console.file = io.StringIO()
        terminal.show(answer, 0, "")
        with patch("mines.classroom.script.read_line", return_value=line) as ask:
            command = session.presentation.next_line(session)
        screens.append(Screen(terminal.console.file.getvalue().splitlines(), *ask.call_args.args))
        answer = respond(session, command)
    return screens


def move_of(reply):
    """The move that a reply to `skip` played."""
    row, col, glyph = reply["changed"][0]
    return f"{'f' if glyph == 'F' else 'r'} {row} {col}"
