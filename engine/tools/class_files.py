"""The files of a class: the students' that a command names, and the spreadsheet of marks."""

import csv
import glob
import io
import os
import re
from argparse import Namespace
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from engine.console.channels import can_draw
from engine.console.files import OutputFile, path_of, write_files
from engine.marking.results import Submission
from engine.storage.disk import read_bytes, reason
from engine.terms import Refusal
from engine.text import visible

# ---- The files that a command line names: a student's code to read, or a whole class's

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


# ---- `--csv FILE`: marks that open rightly in a spreadsheet

STARTS_A_FORMULA = tuple("=+-@")


def csv_file(options: Namespace, columns: Collection[str]) -> OutputFile | None:
    """The file that `--csv` names. `columns` are all that this command could ever write."""

    def is_ours(start: bytes) -> bool:
        """A teacher who adds a column, or saves it from a spreadsheet, makes it their own."""
        headings = start.decode(errors="replace").partition("\r\n")[0]
        is_as_written = re.fullmatch('\ufeff"name"(,"[^",]+"){4,}', headings)
        return bool(is_as_written) and set(re.findall('"([^",]+)"', headings)) <= set(columns)

    return None if options.csv is None else OutputFile(options.csv, is_ours, options.force)


@contextmanager
def also_as_csv(file: OutputFile | None, rows: Sequence[Mapping[str, object]]) -> Iterator[None]:
    """Round the showing of a report. A closed pipe and a locked file each lose only their own."""
    try:
        yield
    finally:
        if file:
            write_files({file: _as_csv(rows)})


def _as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    # With all text in quotes, a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([rows[0].keys(), *(map(_cell, row.values()) for row in rows)])
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel so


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


# ---- `--feedback DIR`: a file for each student

FEEDBACK_TITLE = "Feedback from mines check, for "


def feedback_files(options: Namespace, students: Sequence[str]) -> list[OutputFile]:
    """Two students whose names give one file's name, on any system, get a file each."""
    if not (folder := options.feedback):
        return []
    with suppress(OSError):  # `OutputFile` then says what is wrong
        path_of(folder).mkdir(parents=True, exist_ok=True)
    files: dict[str, OutputFile] = {}
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*]', "_", visible(student)[:60]).strip(". ") or "_"
        names = (f"{stem} ({n}).txt" if n > 1 else f"{stem}.txt" for n in count(1))
        path = os.path.join(folder, next(name for name in names if name.casefold() not in files))
        is_ours = partial(_is_feedback, path_of(path))
        files[os.path.basename(path).casefold()] = OutputFile(path, is_ours, options.force)
    return list(files.values())


def _is_feedback(path: Path, start: bytes) -> bool:
    """A teacher who adds a comment at either end makes it their own."""
    return start.startswith(FEEDBACK_TITLE.encode()) and path.read_bytes().endswith(b" pass.\n")
