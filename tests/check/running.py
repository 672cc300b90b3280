"""Shorthand for holding contests and running the program."""

import sys
from pathlib import Path
from textwrap import dedent

from mines.check.assignment import mark_file
from mines.simulate.contest import Contest
from mines.simulate.schedule import run_contest
from mines.terms import LEVELS, First
from mines.workers.pool import WorkerPool
from mines.workers.results import Submission

ROOT = Path(__file__).parents[2]
MINES = [sys.executable, str(ROOT / "mines.py")]
CONTEST = Contest(LEVELS["beginner"], First.SAFE, seed=1, move_seconds=60.0)
FIRST_HIDDEN = "def choose(view):\n    return view.hidden()[0]\n"


def bot(source, name="bot.py"):
    return Submission(name, dedent(source).encode())


def examined(source, name="student.py"):
    with WorkerPool(1) as pool:
        return mark_file(pool, bot(source, name))


def standings(entrants, games, jobs=1, contest=CONTEST):
    *_, last = run_contest(contest, entrants, range(1, games + 1), jobs)
    return [timeless(tally) for tally in last]


def timeless(tally):
    return tally._replace(seconds=0.0, slowest_move=0.0)
