"""`--csv FILE`: marks that open rightly in a spreadsheet."""

import csv
import io
import os
from argparse import ArgumentTypeError
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine.console.input.words import visible
from engine.marking.workers.crew import CannotRun
from engine.storage.disk import reason, write_atomically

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
        raise CannotRun(f"cannot write {path}: {reason(error)}") from None


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return round(value, 6) if isinstance(value, float) else value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(STARTS_A_FORMULA) else text
