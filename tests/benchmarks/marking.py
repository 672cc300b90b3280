"""Marking a class: against the latest release, and growing with its size but no faster."""

import compileall
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.release import RELEASE, ROOT, unpack_release
from tests.benchmarks.timing import compare, timed
from tests.check.corpus import RIGHT, program
from tests.check.corpus.slips import SLIPS
from tests.workers.running import FIRST_HIDDEN


def write_class(folder, sources):
    folder.mkdir()
    for number, source in enumerate(sources):
        (folder / f"{number}.py").write_text(source, "utf-8")
    return folder


def marking(root, command, folder):
    """The work of marking that class, with the program that is in `root`."""
    words = [sys.executable, str(root / "mines.py"), *command.split(), "*.py"]
    return lambda: subprocess.run(words, cwd=folder, capture_output=True).stdout.index(b"29.py")


def class_of_30():
    """Twelve are right, and eighteen have a slip."""
    right = [program(name) for name in RIGHT]
    wrong = [program("recursive", slip[1:]) for slips in SLIPS.values() for slip in slips]
    return (right * 3)[:12] + wrong[::3][:18]


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)
    with TemporaryDirectory() as name:
        temp = Path(name)
        release = unpack_release(temp / "release")

        thirty = write_class(temp / "30", class_of_30())
        ours = marking(ROOT, "check", thirty)
        theirs = marking(release, "check", thirty)
        yield compare(f"Checking a class of 30, against {RELEASE}", ours, theirs, 1.3, rounds=3)

        large = write_class(temp / "300", class_of_30() * 10)
        ten_classes = sum(timed(ours) for _ in range(5))
        seconds = timed(marking(ROOT, "check", large))
        ten_classes += sum(timed(ours) for _ in range(5))
        released = timed(marking(release, "check", large))
        for other, baseline, limit in (RELEASE, released, 1.3), ("one of 30", ten_classes, 1.0):
            ratio = seconds / baseline
            figure = f"{ratio:.2f}x ({seconds / 0.3:.0f} ms against {baseline / 0.3:.0f} ms)"
            work = f"Each student in a class of 300, against {other}"
            yield work, figure, f"at most {limit}x", ratio <= limit

        simulate = "simulate --games 200 --seed 1 --bot"
        sixty = marking(ROOT, simulate, write_class(temp / "60", [FIRST_HIDDEN] * 60))
        twice = marking(ROOT, simulate, write_class(temp / "120", [FIRST_HIDDEN] * 120))
        yield compare("Marking 120 bots, against 60", twice, sixty, 2.2, rounds=1)
