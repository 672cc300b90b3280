"""The files that a command line names: a student's code to read, or a whole class's."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from engine.marking.workers.crew import CannotRun
from engine.marking.workers.submission import Submission
from engine.storage.disk import read_bytes, reason

LARGEST_FILE = 16 * 2**20
WARNING = (
    "Students' code runs with your rights: it can read, change and delete your files. "
    "Read it first, or run it in an account with nothing to lose."
)


def paths_for(word: str) -> list[str]:
    """The word with its wildcards expanded, which cmd and PowerShell leave to us."""
    path = os.path.expanduser(word)
    if os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or sorted(glob.glob(path)) or [path]


def read_submission(path: str) -> Submission:
    try:
        return Submission(path, read_bytes(Path(path), LARGEST_FILE))
    except (OSError, ValueError) as error:
        return Submission(path, unreadable=reason(error))


def check_readable(submissions: Sequence[Submission], noun: str) -> None:
    """One file that cannot be read loses its marks. If none can, the command was mistyped."""
    if submissions and all(submission.unreadable for submission in submissions):
        raise CannotRun(f"cannot read {noun} {submissions[0].name}: {submissions[0].unreadable}")
