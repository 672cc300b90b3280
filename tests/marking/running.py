"""Shorthand for holding contests and running the program."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from engine.marking.contest import Contest, Entrant
from engine.marking.schedule import hold
from engine.terms import LEVELS

ROOT = Path(__file__).parents[2]
MINES = [sys.executable, str(ROOT / "mines.py")]
CONTEST = Contest(LEVELS["beginner"], "safe", seed=1, move_seconds=60.0)
FIRST_HIDDEN = "def choose(view):\n    return view.hidden()[0]\n"


def bot(source, name="bot.py"):
    return Entrant(name, dedent(source).encode())


def standings(entrants, games, jobs=1, contest=CONTEST):
    *_, last = hold(contest, entrants, range(1, games + 1), jobs)
    return [timeless(tally) for tally in last]


def timeless(tally):
    return tally._replace(seconds=0.0, slowest_move=0.0)


def mines(*words, **more):
    return subprocess.run([*MINES, *words], capture_output=True, text=True, timeout=120, **more)
