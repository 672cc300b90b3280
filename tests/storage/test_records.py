import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from mines import Minesweeper
from mines.storage import records
from mines.storage.records import RecordsError
from mines.storage.standings import Record
from tests.running import ROOT, last, run
from tests.storage.window import Window

WRITER = """
import itertools, sys
from mines.storage.records import add
from mines.storage.standings import Record
for n in itertools.islice(itertools.count(), int(sys.argv[2])):
    add(Record(f"{sys.argv[1]}{n}", False, 0, "easy", True, 1, 1, 1))
    print(n, flush=True)
"""


def game(name, won=True, seconds=10.0):
    return Record(str(name), False, 0.0, "easy", won, seconds, 5, 5)


def writer(name, count):
    command = [sys.executable, "-c", WRITER, name, str(count)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)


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
    window = Window(Minesweeper(2, 2, 0))
    with closing(sqlite3.connect(records.records_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "not in your records yet" in window.type("r 1 1").notes[0]
    assert "personal best" in window.close()[0]
    assert len(list(records.read())) == 2


@pytest.mark.parametrize("spoiled", [slice(0, 100), slice(-4096, None)])
def test_a_damaged_file_is_set_aside_and_what_can_be_read_is_kept(spoiled):
    records._store(records.records_path(), [game(f"{number:064}") for number in range(300)])
    data = bytearray(records.records_path().read_bytes())
    data[spoiled] = b"\xff" * len(data[spoiled])
    records.records_path().write_bytes(data)
    assert last("", "stats")["ok"]
    assert records.add(game("later")).read_bytes() == data
    assert len(list(records.read())) > (200 if spoiled.start else 0)


@pytest.mark.parametrize(
    "damage, names_left",
    [
        ("PRAGMA user_version = 0", ["first", "second"]),
        ("PRAGMA user_version = 1", ["first", "second"]),
        ("UPDATE games SET moves = 9e999 WHERE id = 'first'", ["second"]),
        ("ALTER TABLE games RENAME TO gamer", []),
    ],
)
def test_damage_that_sqlite_cannot_see_loses_nothing_and_stops_no_record(damage, names_left):
    records.add(game("first"))
    records.add(game("second"))
    with closing(sqlite3.connect(records.records_path())) as database, database:
        database.execute(damage)
    damaged = records.records_path().read_bytes()
    assert records.add(game("later")).read_bytes() == damaged
    assert [record.id for record in records.read()] == [*names_left, "later"]


def test_whichever_page_is_lost_the_rows_of_the_others_are_kept():
    games = [game(f"name{number:012}") for number in range(150)]
    records._store(path := records.records_path(), games)
    whole, losses = path.read_bytes(), set()
    pages = [whole[at : at + 4096] for at in range(0, len(whole), 4096)]
    leaves = [at for at, page in enumerate(pages) if at and page[0] == 13]  # these hold the rows
    for at in [*leaves, len(pages) - 1]:
        rest = [] if at == len(pages) - 1 else [bytes(4096), *pages[at + 1 :]]
        path.write_bytes(damaged := b"".join(pages[:at] + rest))
        left = b"".join(pages[leaf] for leaf in leaves if leaf != at)
        readable = [each for each in games if each.id.encode() in left]
        assert last("", "stats")["stats"][0]["games"] == len(readable)
        assert records.add(game("later")).read_bytes() == damaged
        assert list(records.read()) == [*readable, game("later")]
        losses.add(len(games) - len(readable))
    assert len(leaves) > 1
    assert 0 < max(losses) < 150


def test_a_rescue_that_finds_no_room_leaves_the_file_where_it_was(monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    records._store(path := records.records_path(), [game(n) for n in range(150)])
    path.write_bytes(damaged := path.read_bytes()[:-4096])
    monkeypatch.setattr(records, "_insert", full)
    with pytest.raises(RecordsError, match="full"):
        records.add(game("later"))
    assert [each.read_bytes() for each in path.parent.iterdir()] == [damaged]


def test_a_newer_file_is_left_alone():
    records.add(game(1))
    with closing(sqlite3.connect(records.records_path())) as database:
        database.execute("PRAGMA user_version = 3")
    before = records.records_path().read_bytes()
    with pytest.raises(RecordsError, match="newer version"):
        records.add(game(2))
    assert records.records_path().read_bytes() == before


def test_adding_twice_does_no_harm():
    for name in 1, 2, 1, 2:
        records.add(game(name))
    assert list(records.read()) == [game(1), game(2)]


def install(name):
    records.records_path().parent.mkdir()
    shutil.copy(ROOT / "tests/stored" / name, records.records_path())


def rows():
    with closing(sqlite3.connect(records.records_path())) as database:
        return database.execute("SELECT * FROM games ORDER BY rowid").fetchall()


def test_format_1_is_read_as_it_is_and_upgraded_whole():
    install("records-1.sqlite3")
    old_bytes, old_rows = records.records_path().read_bytes(), rows()
    before = list(records.read())
    assert records.records_path().read_bytes() == old_bytes
    records.add(game("later", seconds=99))
    assert list(records.read())[:-1] == before
    assert [row[:8] for row in rows()[:-1]] == old_rows
    assert [list(standing.values())[:7] for standing in last("", "stats")["stats"]] == [
        ["easy", False, 3, 2, 1, 1, 12.5],
        ["hard, no-guess", True, 1, 1, 1, 1, 300.25],
    ]
    assert [r.speed for r in before] == [r.bbbv / r.seconds if r.won else None for r in before]


def test_an_upgrade_that_is_stopped_changes_nothing(monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    install("records-1.sqlite3")
    before = rows()
    monkeypatch.setattr(records, "_insert", stop)
    with pytest.raises(KeyboardInterrupt):
        records.add(game("later"))
    assert rows() == before


def test_format_2_still_opens():
    install("records-2.sqlite3")
    assert list(records.read()) == [
        Record("a1", False, 1e9, "easy", False, 4.0, 3, 20, 1.25, False, "mistake"),
        Record("a1", True, 1e9 + 60, "easy", True, 8.0, 9, 20, 2.5, True, None),
        Record(
            "b2", False, 1e9 + 120, "hard, autoflag", False, 0.0, 2, 150, None, False, "bad_luck"
        ),
    ]


def test_questions_that_the_solver_answers_set_no_best_time():
    run("--seed 7 --no-guess --interactive", "r 3 4\n" + "ask safe\nskip\n" * 40)
    [standing] = last("", "stats")["stats"]
    assert (standing["wins"], standing["best_time"]) == (1, None)


def test_each_damaged_file_is_set_aside_under_a_name_of_its_own(home):
    home.mkdir()
    damaged = [b"first" * 100, b"second" * 100]
    for data in damaged:
        records.records_path().write_bytes(data)
        records.add(game("later"))
    assert [path.read_bytes() for path in sorted(home.glob("records.damaged-*"))] == damaged
