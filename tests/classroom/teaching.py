"""Going through a lesson as a person at a terminal does."""

import io
from typing import NamedTuple
from unittest.mock import patch

from rich.console import Console

from engine.classroom import presenting as pacing
from engine.classroom.presenting import first_screen
from engine.console.interpreter import respond
from engine.console.terminal import Terminal
from engine.tools.game import open_session, read_options


class Screen(NamedTuple):
    lines: list[str]
    prompt: str


def at_a_terminal(arguments, *typed):
    """The first screen at 80x24, and the one after each typed line."""
    options = read_options(arguments)
    session = open_session(options, interactive=True)
    terminal = Terminal(Console(file=io.StringIO(), width=80, height=24), session)
    answer, screens = first_screen(session, options, []), []
    for line in [*typed, "quit"]:
        terminal.console.file = io.StringIO()
        terminal.show(answer, 0, "")
        with patch.object(pacing, "ask", return_value=line) as ask:
            command = pacing.next_line(session)
        screens.append(Screen(terminal.console.file.getvalue().splitlines(), *ask.call_args.args))
        answer = respond(session, command)
    return screens


def move_of(reply):
    """The move that a reply to `skip` played."""
    row, col, glyph = reply["changed"][0]
    return f"{'f' if glyph == 'F' else 'r'} {row} {col}"
