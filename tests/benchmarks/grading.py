"""What `--fair` costs: whole Expert games through the pipe, with their grading and without."""

import compileall
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from mines.play.game import Game
from mines.terms import WON
from tests.benchmarks.program import MINES, ROOT, piped
from tests.benchmarks.timing import compare
from tests.solver.positions import play


def moves_of_a_win():
    """The seed and the lines of the first game that `best` wins. A win has the most to grade."""
    for seed in count():
        game = Game(16, 30, 99, seed)
        cells = [view.grid.cell(at) for view, turn in play(game, "best") for at in turn.cells]
        if game.state() is WON:
            break
    return seed, "".join(f"r {i + 1} {j + 1}\n" for i, j in cells)


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)
    seed, lines = moves_of_a_win()
    command = [*MINES, "expert", "--json", f"--seed={seed}"]
    with TemporaryDirectory() as folder:
        script = Path(folder, "moves")
        script.write_text(lines)
        yield compare(
            "A piped Expert win with `--fair`, against the same without",
            lambda: piped([*command, "--fair"], script),
            lambda: piped(command, script),
            2,
            rounds=11,
        )
