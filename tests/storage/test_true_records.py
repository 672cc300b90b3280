"""No way of coming and going makes a clean game of a helped one, or hides a loss."""

import json
import shutil
import sqlite3
from datetime import date, timedelta

import pytest

from mines import Minesweeper
from mines.storage import records
from mines.storage.kept import unfinished
from mines.storage.standings import Record
from tests.running import last, run
from tests.storage.window import Window, kept, results

EMPTY = "2 2 0"  # one reveal wins it
CLEAN_LOSS = (False, False)
CLEAN_WIN = (False, True)
HELPED_LOSS = (True, False)
HELPED_WIN = (True, True)


def at_the_prompt(arguments, *lines):
    return run(f"{arguments} --interactive", "\n".join(lines)).out


def rows():
    return {row["level"]: row for row in last("", "stats")["stats"]}


def winning_line(arguments):
    mine = last(arguments, "xray")["mine"]
    cells = [(i, j) for i, row in enumerate(mine, 1) for j, _ in enumerate(row, 1)]
    return "r " + " ".join(f"{i} {j}" for i, j in cells if not mine[i - 1][j - 1])


def test_a_board_that_was_drawn_sets_a_best():
    assert "personal best" in at_the_prompt(EMPTY, "r 1 1")
    assert rows()["2x2/0"]["best_time"] is not None


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        (f"{EMPTY} --seed 5", []),
        (f"{EMPTY} --seed 5", ["new"]),
        (EMPTY, ["new --seed 5"]),
        (EMPTY, ["new --seed 5", "new", "new"]),
        (EMPTY, ["new --seed 5", "restart"]),
        (EMPTY, ["new --seed 5", "save s", "new easy", "load s"]),
    ],
)
def test_a_chosen_seed_and_its_series_have_a_row_and_set_no_best(arguments, lines):
    assert "personal best" not in at_the_prompt(arguments, *lines, "r 1 1")
    assert list(rows()) == ["2x2/0, seeded"]
    assert rows()["2x2/0, seeded"]["best_time"] is None


def test_a_chosen_seed_stays_chosen_when_it_is_resumed():
    at_the_prompt(f"{EMPTY} --seed 5", "? 1 1")
    at_the_prompt("--resume", "r 1 1")
    assert list(rows()) == ["2x2/0, seeded"]


def test_a_loaded_board_sets_no_best():
    assert "personal best" not in at_the_prompt("--board 2x1:u4", "r 1 1")
    assert rows()["1x2/1, loaded"]["best_time"] is None


@pytest.mark.parametrize(("days", "level"), [(0, "daily"), (1, "daily, other day")])
def test_only_todays_daily_board_is_clean(days, level):
    arguments = f"daily --date {date.today() + timedelta(days)}"
    said = at_the_prompt(arguments, winning_line(arguments))
    assert list(rows()) == [level]
    assert ("personal best" in said) == (days == 0)


@pytest.mark.parametrize("look", ["xray", "hint", "expect safe 1 1", "expect mine 1 1"])
def test_help_is_stored_before_any_move(look):
    at_the_prompt("daily", look, "q")
    said = at_the_prompt("daily", winning_line("daily"))
    assert "with some help" in said
    assert "personal best" not in said


@pytest.mark.parametrize("later", [["hint"], ["r 1 8"], ["r 1 4"], ["resign"]])
def test_an_earlier_save_does_not_shed_what_was_learnt_after_it(later):
    Window().type("r 3 4", "save s", *later).close()
    assert "helped" in at_the_prompt("--board s")


def test_a_save_that_lacks_only_a_flag_is_still_clean():
    Window().type("r 3 4", "save s", "f 1 4").close()
    assert "helped" not in at_the_prompt("--board s")


@pytest.mark.parametrize(
    ("lines", "is_help"),
    [
        (["r 3 4", "f 1 4", "undo"], False),
        (["r 3 4", "? 1 4", "undo", "redo"], False),
        (["f 1 1", "restart"], False),
        (["hint", "prob", "xray", "why 1 1", "bits 1 1", "expect safe 1 1", "r 3 4"], False),
        (["r 3 4", "why 3 4", "trace 3 4"], False),
        (["r 3 4", "r 1 4", "review", "xray"], False),
        (["r 3 4", "undo"], True),
        (["r 3 4", "f 1 4 r 1 8", "undo"], True),
        (["r 3 4", "resign", "undo"], True),
        (["trace 3 4"], True),
        (["xray on", "r 3 4", "xray off"], True),
        (["r 3 4", "nudge"], True),
    ],
)
def test_the_status_says_helped_just_when_something_was_told(lines, is_help):
    transcript = run("--seed 7", "\n".join([*lines, "show"])).out
    assert ("| helped" in transcript.splitlines()[-1]) == is_help


def test_a_helped_win_is_no_personal_best():
    window = Window().type("r 3 4", "hint", winning_line("--board 8x8:m185f67625c7df9d8"))
    assert results() == [HELPED_WIN]
    assert window.notes == []


def test_a_helped_loss_stays_counted_after_a_win():
    Window(Minesweeper.from_rows(["*.*."])).type("hint", "r 1 1", "undo", "r 1 2 1 4")
    assert results() == [HELPED_LOSS, HELPED_WIN]


def test_resigning_is_a_recorded_loss():
    Window().type("r 3 4", "resign")
    assert rows()["easy"]["resigned"] == 1
    assert kept() == []


@pytest.fixture
def locked(monkeypatch):
    """No record can be written until this is called."""

    def refuse(*_):
        raise sqlite3.OperationalError("database is locked")

    insert = records._insert
    monkeypatch.setattr(records, "_insert", refuse)
    return lambda: monkeypatch.setattr(records, "_insert", insert)


@pytest.mark.parametrize("ending", ["r 1 4", "resign"])
def test_an_ending_that_cannot_be_recorded_is_kept_and_recorded_later(ending, locked):
    Window().type("r 3 4", ending).close()
    locked()
    window = Window(resume=True)
    assert window.session.game.exploded
    assert results() == [CLEAN_LOSS]
    assert kept() == []


def test_undoing_such_a_loss_does_not_lose_it(locked):
    Window().type("r 3 4", "r 1 4", "undo", "f 1 4").close()
    locked()
    Window().type("resume 2")
    assert results() == [CLEAN_LOSS]


def test_no_changed_bit_in_one_row_hides_the_others():
    games = [Record(f"game{n}", False, 1e9, "easy", True, 9.5, 5, 40, 4.2) for n in range(3)]
    records._store(records.records_path(), games)
    whole = records.records_path().read_bytes()
    start = whole.index(b"game1")
    for at in range(start, whole.index(b"game0", start) - 14):  # up to the next row's header
        for bit in range(8):
            damaged = whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :]
            records.records_path().write_bytes(damaged)
            line = run("--json", "stats").out.splitlines()[-1]
            reply = json.loads(line, parse_constant=pytest.fail)
            assert sum(row["games"] for row in reply["stats"]) >= 2, (at, bit)


def test_a_garbled_level_does_not_stop_new_records():
    records.add(Record("a", False, 1e9, "easy", True, 9.5, 5, 40))
    records.add(Record("b", False, 1e9, "hard", True, 9.5, 5, 40))
    path = records.records_path()
    path.write_bytes(path.read_bytes().replace(b"hard", b"h\xe1rd"))
    at_the_prompt(EMPTY, "r 1 1")
    assert list(rows()) == ["2x2/0", "easy"]


def test_stats_has_rows_for_clean_games_and_one_sentence_for_the_rest():
    levels = ["easy", "easy", "hard", "easy, seeded", "easy, loaded", "hard, seeded"]
    for number, level in enumerate(levels):
        records.add(Record(f"a{number}", False, 1e9, level, True, 9.5, 5, 40))
        records.add(Record(f"b{number}", True, 1e9, level, True, 9.5, 5, 40))
    lines = run("", "stats").out.partition("> stats\n")[2].splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["Level", "easy", "hard"]
    assert lines[3].startswith("Counted apart: 6 helped, 2 seeded and 1 loaded.")
    assert "hard, seeded, helped" in run("", "stats all").out


def test_no_unfinished_game_is_deleted_to_make_room():
    Window().type("r 3 4").close()
    (first,) = unfinished.files()
    for number in range(30):
        shutil.copy(first, unfinished.file_for(f"{number:x}", "a"))
    Window().type("new hard", "r 3 4").close()
    assert len(unfinished.files()) == 32
    listed = last("", "resume")["games"]
    assert len(listed) == 20
    assert listed[0].startswith("hard")
    assert last("", "resume 32")["rows"] == 8


def win(window):
    game = window.session.game
    safe = [cell for cell in game.view().hidden() if not game.mine[cell[0]][cell[1]]]
    return window.type("r " + " ".join(f"{i + 1} {j + 1}" for i, j in safe))


def test_a_look_at_the_same_mines_in_another_game_is_help():
    window = Window().type("r 3 4", "new --seed 7", "r 3 4", "xray", "resume")
    win(window)
    assert results() == [HELPED_WIN]


def test_a_look_at_the_game_from_inside_a_lesson_is_help(tmp_path):
    window = Window().type("r 3 4", f"save {tmp_path}/game", "lesson patterns")
    win(window.type(f"load {tmp_path}/game", "xray", "resume"))
    assert results() == [HELPED_WIN]


def test_help_in_another_window_counts():
    window = Window().type("r 3 4")
    Window(resume=True).type("xray").close()
    win(window)
    assert results() == [HELPED_WIN]


def test_a_look_at_the_daily_board_by_its_id_is_help():
    window = Window().type("daily", "share")
    win(window.type(f"load {window.reply.data['id']}", "xray", "daily"))
    assert results() == [HELPED_WIN]


@pytest.mark.parametrize("in_a_new_window", [False, True])
def test_going_back_to_a_daily_board_is_no_help(in_a_new_window):
    window = Window().type("daily")
    game = window.session.game
    i, j = next(cell for cell in game.view().hidden() if not game.mine[cell[0]][cell[1]])
    window.type(f"r {i + 1} {j + 1}")
    if in_a_new_window:
        window.close()
        window = Window()
    win(window.type("daily"))
    assert results() == [CLEAN_WIN]


def test_each_set_of_rules_has_a_row_of_its_own():
    levels = {
        "": "easy",
        "--first safe": "easy, first safe",
        "--first any": "easy, first any",
        "--no-guess": "easy, no-guess",
        "--win flag": "easy, win flag",
        "--win both": "easy, win both",
        "--autoflag": "easy, autoflag",
        "--first safe --win both --autoflag": "easy, first safe, win both, autoflag",
    }
    for options in levels:
        at_the_prompt(options, "f 1 1", "resign")
    assert sorted(rows()) == sorted(levels.values())


@pytest.mark.parametrize("other", ["3 3 0", f"{EMPTY} --first safe"])
def test_a_win_in_another_row_has_no_bearing_on_a_personal_best(other):
    at_the_prompt(other, "r 1 1")
    assert "your first win on 2x2/0." in at_the_prompt(EMPTY, "r 1 1")


@pytest.mark.parametrize("ending", ["r 1 3", "r 1 4", "resign"])
def test_every_ending_stops_the_clock(ending, wait):
    window = Window(Minesweeper.from_rows(["*.*."])).type("r 1 2")
    wait(5)
    window.type(ending)
    wait(100)
    assert window.session.game.to_save().seconds == 5
