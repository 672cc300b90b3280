"""What the autosave adds to a command in a long game, and what kept games add to `resume`."""

import io
import os
import random
import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from rich.console import Console

from mines import Minesweeper
from mines.console.terminal import Terminal
from mines.formats.saves import write_save
from mines.play.autosave import Autosave
from mines.repl import evaluate
from mines.storage.kept import unfinished
from tests.benchmarks.timing import compare
from tests.running import MINES, session_of

MOVES = 10_000
KEPT_GAMES = 5000


def terminal_for(game, autosave=True):
    """A function that does all that the loop does with a line, at an 80x24 terminal."""
    session = session_of(game, interactive=True, timed=True)
    if autosave:
        session.autosave = Autosave()
    console = Console(
        file=io.StringIO(), force_terminal=True, color_system="256", width=80, height=24
    )
    output = Terminal(session, console)

    def type_line(line):
        answer = evaluate(session, line)
        assert not (answer.error or answer.notes)
        output.show(answer, 1, line)

    return type_line


def played(size, moves):
    """One reveal, and then flags that go on and off."""
    game, chance = Minesweeper(*size, seed=1), random.Random(1)
    game.reveal(3, 3)
    while len(game.history.steps) < moves:
        game.mark(chance.randrange(game.rows), chance.randrange(game.cols))
    return game


@contextmanager
def data_folder(path):
    with patch.dict(os.environ, MINES_HOME=path):
        yield


def start_a_game():
    subprocess.run(MINES, input=b"", capture_output=True, check=True)


def command_after_many_moves():
    """Each autosave writes out every move, so a command takes longer as the game goes on."""
    game = played((16, 30, 99), MOVES)
    row, col = game.view().hidden()[0]
    with tempfile.TemporaryDirectory() as home, data_folder(home):
        type_line = terminal_for(game)
        work = f"A command at a terminal after {MOVES:,} moves, against starting a game"
        return compare(work, partial(type_line, f"f {row + 1} {col + 1}"), start_a_game, 0.25, 7)


def resuming():
    """`resume` lists the latest games, however many are kept."""
    save = write_save(played((16, 30, 99), 200).to_save())
    with tempfile.TemporaryDirectory() as home, data_folder(home):
        for number in range(KEPT_GAMES):
            unfinished.keep(unfinished.file_for(str(number), "a"), save)
        type_line = terminal_for(Minesweeper(), autosave=False)
        work = f"`resume` with {KEPT_GAMES:,} Expert games kept, against starting a game"
        return compare(work, partial(type_line, "resume"), start_a_game, 1, 7)


def measure():
    yield command_after_many_moves()
    yield resuming()
