"""The files of a class: the students' that a command names, and the spreadsheet of marks."""

import csv
import glob
import io
import os
from argparse import ArgumentTypeError
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine.console.channels import can_draw
from engine.marking.results import Submission
from engine.storage.disk import read_bytes, reason, write_atomically
from engine.terms import Refusal
from engine.text import visible

# ---- The files that a command line names: a student's code to read, or a whole class's.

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
        raise Refusal(
            "file_error", f"cannot read {noun} {submissions[0].name}: {submissions[0].unreadable}"
        )


# ---- `--csv FILE`: marks that open rightly in a spreadsheet.

STARTS_A_FORMULA = tuple("=+-@")


def csv_path(word: str) -> Path:
    """Refuse now what would fail after a long run, or destroy the first file of `--csv *.py`."""
    path = Path(os.path.expanduser(word))
    if not os.path.isdir(path.parent):
        raise ArgumentTypeError(f"there is no folder {path.parent}")
    if os.path.exists(path) and not (path.is_file() and _is_replaceable(path)):
        raise ArgumentTypeError(f"{word} exists and is no CSV file: give a name such as marks.csv")
    return path


def _is_replaceable(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".txt") or not path.stat().st_size


@contextmanager
def also_as_csv(path: Path | None, rows: Sequence[Mapping[str, object]]) -> Iterator[None]:
    """Round the showing of a report. A closed pipe and a locked file each lose only their own."""
    try:
        yield
    finally:
        if path:
            _write(path, rows)


def _write(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    text = io.StringIO()
    # With all text in quotes, a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([rows[0].keys(), *(map(_cell, row.values()) for row in rows)])
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))  # the mark tells Excel so
    except OSError as error:
        raise Refusal("file_error", f"cannot write {path}: {reason(error)}") from None


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return round(value, 6) if isinstance(value, float) else value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(STARTS_A_FORMULA) else text


def short_names(paths: Sequence[str]) -> list[str]:
    """A screen has little room for a folder that every row of a table shares."""
    if can_draw() and len({os.path.dirname(path) for path in paths}) == 1:
        return [os.path.basename(path) for path in paths]
    return list(paths)
