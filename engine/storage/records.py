"""Finished games, in an SQLite file. Its transactions see to crashes and to two games at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

from engine.storage.disk import data_folder, reason

VERSION = 1
PATIENCE = 3.0  # seconds to wait for another game that is writing
TABLE = """CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL, assisted INTEGER NOT NULL, finished REAL NOT NULL, level TEXT NOT NULL,
    won INTEGER NOT NULL, seconds REAL NOT NULL, moves INTEGER NOT NULL, bbbv INTEGER NOT NULL,
    PRIMARY KEY (id, assisted))"""


class Record(NamedTuple):
    id: str
    assisted: bool
    finished: float  # seconds since 1970
    level: str
    won: bool
    seconds: float
    moves: int
    bbbv: int


class Standing(NamedTuple):
    level: str
    assisted: bool
    games: int
    wins: int
    streak: int
    best_streak: int
    best_time: float | None


class RecordsError(Exception):
    """The records could not be used. The message says why."""


class Damaged(RecordsError):
    pass


def records_path() -> Path:
    return data_folder() / "records.sqlite3"


def add(record: Record) -> Path | None:
    """Store a game. Returns where the old file was put, if it was damaged and set aside."""
    try:
        _insert([record])
        return None
    except Damaged:
        rescued: list[Record] = []
        with suppress(RecordsError):
            rescued.extend(read())  # keeps the rows that come before the damage
        aside = _set_aside()
        _insert([*rescued, record])
        return aside


def read() -> Iterator[Record]:
    """Every game, the oldest first. Reading creates nothing."""
    try:
        if not records_path().exists():
            return
        with closing(sqlite3.connect(records_path(), timeout=PATIENCE)) as database:
            if _version(database):
                for row in database.execute("SELECT * FROM games ORDER BY rowid"):
                    yield _record(row)
    except (sqlite3.Error, OSError, ValueError, TypeError) as error:
        raise _explained(error) from None


def standings(records: list[Record]) -> list[Standing]:
    """A summary for each level, clean games first."""

    def kind(record: Record) -> tuple[bool, str]:
        return record.assisted, record.level

    return [_standing(list(games)) for _, games in groupby(sorted(records, key=kind), kind)]


def _standing(games: list[Record]) -> Standing:
    streak = best_streak = 0
    for game in games:
        streak = streak + 1 if game.won else 0
        best_streak = max(best_streak, streak)
    times = [game.seconds for game in games if game.won]
    level, assisted, best_time = games[0].level, games[0].assisted, min(times, default=None)
    return Standing(level, assisted, len(games), len(times), streak, best_streak, best_time)


def _insert(records: list[Record]) -> None:
    try:
        records_path().parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(records_path(), timeout=PATIENCE)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            if not _version(database):
                database.execute(TABLE)
                database.execute(f"PRAGMA user_version = {VERSION}")
            # SQLite may write happily to a file whose older rows it can no longer read.
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged("the file is damaged")
            for record in records:
                _insert_one(database, record)
    except (sqlite3.Error, OSError, ValueError) as error:
        raise _explained(error) from None


def _insert_one(database: sqlite3.Connection, record: Record) -> None:
    """A game's first ending stands. A later one, after an undo or a load, counts as assisted."""
    if database.execute("SELECT 1 FROM games WHERE id = ?", [record.id]).fetchone():
        record = record._replace(assisted=True)
    database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", record)


def _record(row: tuple[str, int, float, str, int, float, int, int]) -> Record:
    name, assisted, finished, level, won, seconds, moves, bbbv = row
    return Record(
        str(name), bool(assisted), float(finished), str(level), bool(won), float(seconds),
        int(moves), int(bbbv),
    )  # fmt: skip


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RecordsError("they are from a newer version of mines")
    return version


def _explained(error: Exception) -> RecordsError:
    # A lock, a full disk and a read-only folder are an OperationalError or an OSError.
    passing = isinstance(error, sqlite3.OperationalError | OSError)
    return RecordsError(reason(error)) if passing else Damaged("the file is damaged")


def _set_aside() -> Path:
    names = (records_path().with_name(f"records.damaged-{n}.sqlite3") for n in count(1))
    try:
        return records_path().rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise _explained(error) from None
