"""Marking a class: its time grows with its size, and no faster."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import compare, timed
from tests.check.corpus import program
from tests.check.corpus.slips import SLIPS
from tests.check.running import FIRST_HIDDEN, MINES


def marking(folder, command, sources):
    """Write a class's files, and return the work of marking them."""
    folder.mkdir()
    for number, source in enumerate(sources):
        (folder / f"{number}.py").write_text(source, "utf-8")
    words = [*MINES, *command.split(), "*.py"]
    return lambda: subprocess.run(words, cwd=folder, capture_output=True).stdout.index(b"0.py")


def measure():
    right = [program(name) for name in ("recursive", "queue", "stack", "sweeping", "storing")]
    wrong = [program("recursive", slip[1:]) for slips in SLIPS.values() for slip in slips]
    simulate = "simulate --games 200 --seed 1 --bot"
    with TemporaryDirectory() as name:
        sixty, twice = (
            marking(Path(name, str(size)), simulate, [FIRST_HIDDEN] * size) for size in (60, 120)
        )
        bots = compare("Marking 120 bots, against 60", twice, sixty, 2.2, rounds=1)
        seconds = timed(marking(Path(name, "class"), "check", (right * 3)[:12] + wrong[::3][:18]))
    work = "Checking a class of 30, of which 18 have a slip"
    return [bots, (work, f"{seconds:.1f} s on one core", "at most 15 s", seconds <= 15)]
