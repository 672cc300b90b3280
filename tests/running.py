"""Ways to run the program in a test."""

import io
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rich.console import Console

import mines
from mines.console.session import Session
from mines.console.terminal import Terminal
from mines.play.score import score_of
from mines.repl import respond
from mines.screen.boards import Style
from mines.start.table import GAME_COMMANDS

ROOT = Path(__file__).parent.parent
MINES = [sys.executable, str(ROOT / "mines.py")]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(arguments, script=""):
    """Through a pipe, in this process."""
    data = script if isinstance(script, bytes) else script.encode()
    streams = {name: io.TextIOWrapper(io.BytesIO(), "utf-8") for name in ("stdout", "stderr")}
    with patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(data)), **streams):
        status = mines.main(arguments.split() if isinstance(arguments, str) else arguments)
    for stream in streams.values():
        stream.flush()
    return Result(status, *(stream.buffer.getvalue().decode() for stream in streams.values()))


def replies(arguments, *lines):
    """The JSON replies, starting with the one for the game that starts."""
    words = arguments.split() if isinstance(arguments, str) else arguments
    result = run([*words, "--json"], "\n".join(lines))
    return [json.loads(line) for line in result.out.splitlines()]


def last(arguments, *lines):
    return replies(arguments, *lines)[-1]


def spawn(arguments, script=b"", **options):
    """Through a pipe, as a process of its own."""
    command = [*MINES, *arguments.split()]
    return subprocess.run(command, input=script, capture_output=True, timeout=60, **options)


def session_of(game, seed=None, **style):
    return Session(game, GAME_COMMANDS, Style(**style), seed)


def say(session, line):
    """The reply to one line; None for an empty line."""
    return respond(session, line)


def screen(game, *lines, classic=False, **console_options):
    """What an 80x24 terminal is sent in reply to the last of these lines."""
    session = session_of(game, interactive=True, classic=classic, timed=True)
    for line in lines:
        answer = respond(session, line)
    console = Console(**{"file": io.StringIO(), "width": 80, "height": 24, **console_options})
    Terminal(session, console).show(answer, 1, "")
    console.file.seek(0)
    return console.file.read()


def layout_of(game):
    return ["".join(".*"[game.mine.get(i, j)] for j in range(game.cols)) for i in range(game.rows)]


def bbbv_of(rows):
    game = mines.Minesweeper.from_rows(rows)
    return score_of(game, game.history).bbbv
