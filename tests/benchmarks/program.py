"""The whole program, run as a user runs it. Needs a Unix system."""

import compileall
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import compare, timed

ROOT = Path(__file__).parents[2]
MINES = [sys.executable, str(ROOT / "mines.py")]
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def piped(command, script):
    with script.open("rb") as lines:
        subprocess.run(command, stdin=lines, stdout=subprocess.DEVNULL, check=True)


def write_board(path, rows, cols, mines):
    grid = ("".join(".*"[(i, j) in mines] for j in range(cols)) for i in range(rows))
    path.write_text("\n".join(grid))
    return [*MINES, "--json", "--win", "both", "--board", str(path)]


def write_moves(path, count, mines, chance):
    """Half marks, a quarter reveals, a quarter chords. One mine is never flagged: no end."""
    safe = [(i, j) for i in range(16) for j in range(30) if (i, j) not in mines]
    kinds = [("f", mines[1:]), ("m", mines[1:]), ("r", safe), ("c", safe)]
    moves = ((name, chance.choice(cells)) for name, cells in chance.choices(kinds, k=count))
    path.write_text("".join(f"{name} {i + 1} {j + 1}\n" for name, (i, j) in moves))
    return path


def peak_memory():
    script = b"r 500 500\nundo\nredo\nf 1 1\nundo 2\nredo 2\n"
    command = [sys.executable, "-c", PEAK_MEMORY, *MINES, "1000", "2000", "--seed", "1", "--json"]
    peak = int(subprocess.run(command, input=script, capture_output=True, check=True).stdout)
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    work = "Peak memory: 1000x1000/2000 opened, undone and redone with `--json`"
    return work, f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200


def growth(command, short, long):
    tenth = min(timed(lambda: piped(command, short)) for _ in range(3))
    ratio = timed(lambda: piped(command, long)) / tenth
    work = "A script of 1,000,000 lines, against one of 100,000"
    return work, f"{ratio:.1f}x", "about 10x (at most 12x)", ratio <= 12


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)  # as after installing, or any first run
    chance = random.Random(1)
    cells = [(i, j) for i in range(48) for j in range(100)]
    mines = chance.sample([(i, j) for i, j in cells if i < 16 and j < 30], 99)
    beyond = chance.sample([(i, j) for i, j in cells if i >= 16 or j >= 30], 891)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"MINES_HOME": name, "TERM": "xterm-256color"}
        os.environ.pop("PYTHONUNBUFFERED", None)
        hard = write_board(folder / "hard", 16, 30, set(mines))
        large = write_board(folder / "large", 48, 100, {*mines, *beyond})
        moves, short, long = (
            write_moves(folder / str(n), n, mines, chance) for n in (40_000, 100_000, 1_000_000)
        )
        return [
            compare(
                "40,000 piped moves on ten times the cells, against `hard`",
                lambda: piped(large, moves),
                lambda: piped(hard, moves),
                1.25,
                rounds=7,
            ),
            growth(hard, short, long),
            peak_memory(),
        ]
