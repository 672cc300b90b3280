"""`mines solve` on Expert positions, against starting a game. Needs a Unix system."""

import compileall
import os
import tempfile
from functools import partial
from pathlib import Path

import mines
from tests.benchmarks.program import MINES, ROOT, piped, until_prompt
from tests.benchmarks.timing import compare, timed

GAMES = 8


def positions(seed):
    """Each place in a game where a player could be stuck, because no one number gives a move."""
    game = mines.Minesweeper(16, 30, 99, seed)
    game.reveal(8, 15)
    while game.state() is mines.State.PLAYING:
        advice = mines.hint(game.view())
        if advice["kind"] != "single":
            yield advice["verdict"], game.view().to_rows()
        game.reveal(advice["row"], advice["col"])


def files(folder):
    """For each game, its last position with a safe cell, and its last with none."""
    for seed in range(GAMES):
        for verdict, rows in dict(positions(seed)).items():
            path = folder / f"{verdict}-{seed}.txt"
            path.write_text("\n".join(["16 30 99", *rows]))
            yield path


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINES_HOME"] = folder
        commands = [[*MINES, "solve", str(path)] for path in files(Path(folder))]
        places = {
            "at a terminal": until_prompt,
            "in a pipe": partial(piped, script=Path(os.devnull)),
        }
        for place, start in places.items():
            runs = [partial(start, command) for command in commands]
            runs.sort(key=lambda run: min(timed(run), timed(run)))
            game = partial(start, [*MINES, "expert"])
            for which, run in ("median", runs[len(runs) // 2]), ("slowest", runs[-1]):
                name = f"`solve` {place}, the {which} of {len(runs)} Expert positions"
                yield compare(name, run, game, 2, 7)
