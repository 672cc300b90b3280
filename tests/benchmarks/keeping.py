"""What the autosave adds to a command in a long game, and what kept games add to `resume`."""

import io
import os
import random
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
from tests.running import session_of

MOVES = 10_000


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


def command_after_many_moves(name, size):
    def twenty_flags(game):
        type_line = terminal_for(game)
        row, col = game.view().hidden()[0]
        return lambda: [type_line(f"f {row + 1} {col + 1}") for _ in range(20)]

    with tempfile.TemporaryDirectory() as home, data_folder(home):
        late, early = twenty_flags(played(size, MOVES)), twenty_flags(played(size, 1))
        work = f"20 commands at a terminal on {name} after {MOVES:,} moves, against the first"
        return compare(work, late, early, 1.5, 7)


def resuming(name, game):
    """`resume` opens the only game, or lists twenty. `resume 20` opens the last of those."""
    with tempfile.TemporaryDirectory() as twenty, tempfile.TemporaryDirectory() as one:
        for home, count in (twenty, 20), (one, 1):
            with data_folder(home):
                for number in range(count):
                    unfinished.keep(
                        unfinished.file_for("a", str(number)), write_save(game.to_save())
                    )
        for line in "resume", "resume 20":
            work = f"`{line}` with 20 games of {name} kept, against one"
            yield compare(work, partial(begin, twenty, line), partial(begin, one, "resume"), 1.5, 7)


def begin(home, line):
    with data_folder(home):
        terminal_for(Minesweeper(), autosave=False)(line)


def measure():
    yield command_after_many_moves("easy", (8, 8, 10))
    yield command_after_many_moves("hard", (16, 30, 99))
    yield from resuming(f"300x300 and {MOVES:,} moves", played((300, 300, 15_000), MOVES))
    yield from resuming("1000x1000 and one move", played((1000, 1000, 200_000), 1))
