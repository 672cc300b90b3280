"""Every ending of a game, in an SQLite file.

Transactions keep it whole after a crash, or when two windows write.
No row is ever changed, so no game can spoil the record of another. And each row is read by itself,
so a damaged one never hides the others.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from math import isfinite
from pathlib import Path
from typing import Any

from .disk import data_folder, draft_beside, reason
from .standings import Record

VERSION = 2
PATIENCE = 3.0  # seconds to wait for another game that is writing
SHORTEST_ROW = 16  # bytes, so the size of a file limits how many rows it can hold
# The PRIMARY KEY is there so that adding a record twice does no harm.
TABLE = """CREATE TABLE games (
    id TEXT NOT NULL, assisted INTEGER NOT NULL, finished REAL NOT NULL, level TEXT NOT NULL,
    won INTEGER NOT NULL, seconds REAL NOT NULL, moves INTEGER NOT NULL, bbbv INTEGER NOT NULL,
    speed REAL, by_solver INTEGER NOT NULL, loss TEXT, PRIMARY KEY (id, assisted, finished, won))"""
# For each version, what to select to make a `Record`. Version 1 lacks the last three columns, so
# they are filled in. Only a win has a speed there, and only if it lasted long enough to be timed.
COLUMNS = {
    1: """*,
        CASE WHEN won AND seconds >= 0.01 THEN bbbv / seconds ELSE NULL END AS speed,
        0 AS by_solver,
        NULL AS loss""",
    2: "*",
}
VERSION_BY_COLUMN_COUNT = {0: 0, 8: 1, 11: 2}  # an empty file has no table, and is version 0
BAD_VALUE = (ValueError, TypeError, OverflowError)  # what reading a damaged row may raise


class RecordsError(Exception):
    """The records could not be used. The message says why."""


class Damaged(RecordsError):
    def __init__(self) -> None:
        super().__init__("the file is damaged")


def records_path() -> Path:
    return data_folder() / "records.sqlite3"


# ---- Reading


def read() -> Iterator[Record]:
    """Every ending, the oldest first. Reading creates and changes nothing.

    A damaged file gives the rows that can still be read, and then a RecordsError. This is a
    generator so that the caller can have both.
    """
    if not os.path.exists(records_path()):
        return
    try:
        with _opened(records_path()) as database:
            database.execute("BEGIN")  # the version must not change before the rows are read
            rows = _all_rows(database)
    except Damaged:
        yield from _readable_rows()
        raise
    yield from rows


def _all_rows(database: sqlite3.Connection) -> list[Record]:
    version = _version(database)
    if version == 0:  # the file is empty
        return []
    # A query that was left half read would keep the file open, and Windows could not rename it.
    rows = database.execute(f"SELECT {COLUMNS[version]} FROM games ORDER BY rowid").fetchall()
    return [_record(row) for row in rows]


def _readable_rows() -> list[Record]:
    """Those of a damaged file. Each is asked for by itself, so a fault costs only its own rows."""
    rows = []
    with suppress(Damaged), _opened(records_path()) as database:
        database.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut off
        version = _version_of_table(database)
        if not version:
            return []
        query = f"SELECT {COLUMNS[version]} FROM games WHERE rowid = ?"
        for rowid in range(1, records_path().stat().st_size // SHORTEST_ROW):
            with suppress(sqlite3.DatabaseError, *BAD_VALUE):
                rows += [_record(row) for row in database.execute(query, [rowid])]
    return rows


def _record(row: Sequence[Any]) -> Record:
    """SQLite lets a column hold anything, so a damaged row is found out here."""
    game_id, assisted, finished, level, won, seconds, moves, bbbv, speed, by_solver, loss = row
    return Record(
        id=str(game_id),
        assisted=bool(assisted),
        finished=_finite(finished),
        level=str(level),
        won=bool(won),
        seconds=_finite(seconds),
        moves=int(moves),
        bbbv=int(bbbv),
        speed=None if speed is None else _finite(speed),
        by_solver=bool(by_solver),
        loss=None if loss is None else str(loss),
    )


def _finite(value: Any) -> float:
    if not isfinite(value):
        raise ValueError("no time is endless")
    return float(value)


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RecordsError("they are from a newer version of mines")
    if version != _version_of_table(database):
        raise Damaged
    return version


def _version_of_table(database: sqlite3.Connection) -> int | None:
    """The version that the table's own shape shows, or None if it fits no version."""
    columns = database.execute("PRAGMA table_info(games)").fetchall()
    return VERSION_BY_COLUMN_COUNT.get(len(columns))


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Whatever goes wrong comes out as a RecordsError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as database:
            # Left to itself, sqlite3 raises the same OperationalError for garbled text and a lock.
            # `bytes.decode` raises a ValueError, so that the two can be told apart below.
            database.text_factory = bytes.decode
            yield database
    except (sqlite3.OperationalError, OSError) as error:  # a lock, a full disk, a read-only folder
        raise RecordsError(reason(error)) from None
    except (sqlite3.Error, *BAD_VALUE):
        raise Damaged from None


# ---- Writing


def add(record: Record) -> Path | None:
    """Store an ending. Returns where the old file was put, if it was damaged and set aside."""
    try:
        _store(records_path(), [record])
    except Damaged:
        return _rebuild_with(record)
    return None


def _rebuild_with(record: Record) -> Path:
    """The damaged file stays in its place until the new one is whole, in case the disk is full."""
    draft = draft_beside(records_path())
    try:
        _store(draft, [*_readable_rows(), record])
        aside = records_path().rename(_name_for_damaged())
        draft.rename(records_path())
    except OSError as error:
        raise RecordsError(reason(error)) from None
    finally:
        draft.unlink(missing_ok=True)
    return aside


def _name_for_damaged() -> Path:
    number = 1
    while True:
        path = data_folder() / f"records.damaged-{number}.sqlite3"
        if not path.exists():
            return path
        number += 1


def _store(path: Path, added: list[Record]) -> None:
    """Add these records in one transaction. A damaged file is refused, and stays as it was."""
    # `with database` commits the transaction at the end, or takes it back after an error.
    with _opened(path) as database, database:
        database.execute("BEGIN IMMEDIATE")  # from here on, any other writer has to wait
        # SQLite may write happily to a damaged file. So look for damage first, in two ways: read
        # every row, and have SQLite check its own pages.
        earlier = _all_rows(database)
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged
        if _version(database) < VERSION:
            # The file is empty, or of an older version. Make today's table, and put its rows back.
            database.execute("DROP TABLE IF EXISTS games")
            database.execute(TABLE)
            database.execute(f"PRAGMA user_version = {VERSION}")
            _insert(database, earlier)
        _insert(database, added)


def _insert(database: sqlite3.Connection, records: Iterable[Record]) -> None:
    blanks = ", ".join("?" for _ in Record._fields)
    database.executemany(f"INSERT OR IGNORE INTO games VALUES ({blanks})", records)
