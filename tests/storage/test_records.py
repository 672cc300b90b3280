import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.console.autosave import Keeper
from engine.storage import records
from engine.storage.records import Record, RecordsError, Standing
from mines import Minesweeper
from tests.running import ROOT, last, say, session_of

WRITER = """
import itertools, sys
from engine.storage.records import Record, add
for n in itertools.islice(itertools.count(), int(sys.argv[2])):
    add(Record(f"{sys.argv[1]}{n}", False, 0, "easy", True, 1, 1, 1))
    print(n, flush=True)
"""


def game(name, won=True, seconds=10.0):
    return Record(str(name), False, 0.0, "easy", won, seconds, 5, 5)


def writer(name, count):
    command = [sys.executable, "-c", WRITER, name, str(count)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)


def test_streaks_and_best_time():
    for number, result in enumerate("WWWLWLWW"):
        records.add(game(number, result == "W", 1 if result == "L" else 20 - number))
    assert records.standings(list(records.read())) == [Standing("easy", False, 8, 6, 2, 3, 13)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["p 1 1", "share", "save s", "r 1 2 1 4", "show", "review"], [(False, True)]),
        (["r 1 3", "undo", "r 1 3", "undo", "r 1 2 1 4"], [(False, False), (True, True)]),
        (["r 1 2", "save s", "r 1 3", "load s", "r 1 4"], [(False, False), (True, True)]),
        (["r 1 3", "restart", "r 1 2 1 4"], [(False, False), (True, True)]),
        (["r 1 2 1 4", "save s", "new", "load s"], [(False, True)]),
        *(
            ([look, "r 1 2 1 4"], [(True, True)])
            for look in ("hint", "why 1 1", "prob", "xray", "bits 1 1", "trace 1 2", "save s.txt")
        ),
    ],
)
def test_what_counts_as_clean(lines, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = session_of(Minesweeper.from_rows(["*.*."]), interactive=True)
    keeper = Keeper(session)
    for line in lines:
        assert not say(session, line).error
        keeper.update()
    assert [(record.assisted, record.won) for record in records.read()] == expected


def test_two_games_at_once():
    for process in [writer(name, 25) for name in "ab"]:
        process.communicate()
    assert len(list(records.read())) == 50


def test_a_kill_loses_no_earlier_record():
    with writer("a", 10**9) as process:
        written = [process.stdout.readline() for _ in range(10)]
        process.kill()
    records.add(game("later"))
    assert len(list(records.read())) > len(written)


def test_a_locked_file_is_tried_again(monkeypatch):
    monkeypatch.setattr(records, "PATIENCE", 0.01)
    records.add(game("earlier"))
    session = session_of(Minesweeper(2, 2, 0), interactive=True)
    keeper = Keeper(session)
    with closing(sqlite3.connect(records.records_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        say(session, "r 1 1")
        assert "not in your records yet" in keeper.update()[0]
    assert keeper.close() == [] and len(list(records.read())) == 2


@pytest.mark.parametrize("spoiled", [slice(0, 100), slice(-4096, None)])
def test_a_damaged_file_is_set_aside_and_what_can_be_read_is_kept(spoiled):
    records._insert([game(f"{number:064}") for number in range(300)])
    data = bytearray(records.records_path().read_bytes())
    data[spoiled] = b"\xff" * len(data[spoiled])
    records.records_path().write_bytes(data)
    assert last("", "stats")["ok"]
    assert records.add(game("later")).read_bytes() == data
    assert len(list(records.read())) > (200 if spoiled.start else 0)


def test_a_newer_file_is_left_alone():
    records.add(game(1))
    with closing(sqlite3.connect(records.records_path())) as database:
        database.execute("PRAGMA user_version = 2")
    before = records.records_path().read_bytes()
    with pytest.raises(RecordsError, match="newer version"):
        records.add(game(2))
    assert records.records_path().read_bytes() == before


def test_format_1_still_opens(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/stored/records-1.sqlite3", records.records_path())
    records.add(game("later", seconds=99))
    assert records.standings(list(records.read())) == [
        Standing("easy", False, 3, 2, 1, 1, 12.5),
        Standing("hard, no-guess", True, 1, 1, 1, 1, 300.25),
    ]
