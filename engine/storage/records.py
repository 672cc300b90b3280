"""Every ending of a game, in an SQLite file. Its transactions see to crashes and to two windows.

No row is ever changed, so no game can spoil the record of another.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from .disk import data_folder, draft_beside, reason
from .standings import Record

VERSION = 2
PATIENCE = 3.0  # seconds to wait for another game that is writing
SHORTEST_ROW = 16  # bytes, so the size of a file limits how many rows it can hold
# The key is there so that adding a record twice does no harm.
TABLE = """CREATE TABLE games (
    id TEXT NOT NULL, assisted INTEGER NOT NULL, finished REAL NOT NULL, level TEXT NOT NULL,
    won INTEGER NOT NULL, seconds REAL NOT NULL, moves INTEGER NOT NULL, bbbv INTEGER NOT NULL,
    speed REAL, by_solver INTEGER NOT NULL, loss TEXT, PRIMARY KEY (id, assisted, finished, won))"""
# For each version, how to read its rows as a `Record`.
COLUMNS = {1: "*, CASE WHEN won AND seconds >= 0.01 THEN bbbv / seconds END, 0, NULL", 2: "*"}


class RecordsError(Exception):
    """The records could not be used. The message says why."""


class Damaged(RecordsError):
    pass


def records_path() -> Path:
    return data_folder() / "records.sqlite3"


def add(record: Record) -> Path | None:
    """Store an ending. Returns where the old file was put, if it was damaged and set aside."""
    with suppress(Damaged):
        _store(records_path(), [record])
        return None
    # The damaged file stays in its place until the new one is whole, in case the disk is full.
    draft = draft_beside(records_path())
    names = (records_path().with_name(f"records.damaged-{n}.sqlite3") for n in count(1))
    try:
        _store(draft, [*_readable_rows(), record])
        aside = records_path().rename(next(name for name in names if not name.exists()))
        draft.rename(records_path())
    except OSError as error:
        raise _explained(error) from None
    finally:
        draft.unlink(missing_ok=True)
    return aside


def read() -> Iterator[Record]:
    """Every ending, the oldest first. Reading creates and changes nothing.

    A damaged file gives the rows that can still be read, and then a RecordsError.
    """
    if not os.path.exists(records_path()):
        return
    try:
        with _opened(records_path()) as database:
            database.execute("BEGIN")  # the version must not change before the rows are read
            rows = list(_rows(database))
    except Damaged:
        yield from _readable_rows()
        raise
    yield from rows


def _readable_rows() -> list[Record]:
    """Each row is asked for by itself, so that a bad page costs only the rows on it."""
    rows: list[Record] = []
    with suppress(Damaged), _opened(records_path()) as database:
        database.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut off
        version = _version(database)
        for rowid in range(1, records_path().stat().st_size // SHORTEST_ROW) if version else ():
            with suppress(sqlite3.DatabaseError, ValueError, TypeError):
                query = f"SELECT {COLUMNS[version]} FROM games WHERE rowid = ?"
                rows += map(_record, database.execute(query, [rowid]))
    return rows


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Whatever goes wrong comes out as a RecordsError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as database:
            yield database
    except (sqlite3.Error, OSError, ValueError, TypeError) as error:
        raise _explained(error) from None


def _store(path: Path, added: list[Record]) -> None:
    with _opened(path) as database, database:
        database.execute("BEGIN IMMEDIATE")
        is_current = _version(database) == VERSION
        # SQLite may write happily to a file whose older rows it can no longer read.
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged("the file is damaged")
        if not is_current:
            _upgrade(database)
        _insert(database, added)


def _upgrade(database: sqlite3.Connection) -> None:
    """From an empty file or an older version. Being part of a transaction, it is all or nothing."""
    earlier = list(_rows(database))
    database.execute("DROP TABLE IF EXISTS games")
    database.execute(TABLE)
    database.execute(f"PRAGMA user_version = {VERSION}")
    _insert(database, earlier)


def _insert(database: sqlite3.Connection, records: Iterable[Record]) -> None:
    values = ", ".join("?" * len(Record._fields))
    database.executemany(f"INSERT OR IGNORE INTO games VALUES ({values})", records)


def _rows(database: sqlite3.Connection) -> Iterator[Record]:
    if version := _version(database):
        query = f"SELECT {COLUMNS[version]} FROM games ORDER BY rowid"
        yield from map(_record, database.execute(query))


def _record(row: Sequence[Any]) -> Record:
    """SQLite lets a column hold anything, so a damaged row is found out here."""
    name, assisted, finished, level, won, seconds, moves, bbbv, speed, by_solver, loss = row
    return Record(
        str(name), bool(assisted), float(finished), str(level), bool(won), float(seconds),
        int(moves), int(bbbv), speed and float(speed), bool(by_solver), loss and str(loss),
    )  # fmt: skip


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RecordsError("they are from a newer version of mines")
    if version < 0:
        raise Damaged("the file is damaged")
    return version


def _explained(error: Exception) -> RecordsError:
    # A lock, a full disk and a read-only folder are an OperationalError or an OSError.
    passing = isinstance(error, sqlite3.OperationalError | OSError)
    return RecordsError(reason(error)) if passing else Damaged("the file is damaged")
