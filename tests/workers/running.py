"""Shorthand for making students' files, and for holding contests."""

from pathlib import Path
from textwrap import dedent

from mines.simulate.contest import Contest
from mines.simulate.options import SIGN_OF_A_BOT
from mines.simulate.schedule import run_contest
from mines.terms import LEVELS, First
from mines.workers.helpers import with_helpers
from mines.workers.submission import Submission, read_submission

CONTEST = Contest(LEVELS["beginner"], First.SAFE, seed=1, move_seconds=60.0)
FIRST_HIDDEN = "def choose(view):\n    return view.hidden()[0]\n"


def write(files):
    """Into the current folder. A name that ends in a slash is an empty folder."""
    for name, text in files.items():
        if name.endswith("/"):
            Path(name).mkdir(parents=True)
        else:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def bot(source, name="bot.py"):
    """A file that is on no disk."""
    return Submission(name, dedent(source).encode(), place=name)


def bot_at(path):
    """A file, with its helpers."""
    return with_helpers(read_submission(path), Path(path), SIGN_OF_A_BOT, classmates=[])


def standings(entrants, games, jobs=1, contest=CONTEST):
    *_, last = run_contest(contest, entrants, range(1, games + 1), jobs)
    return [timeless(tally) for tally in last]


def timeless(tally):
    return tally._replace(seconds=0.0, slowest_move=0.0)
