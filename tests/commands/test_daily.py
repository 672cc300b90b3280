"""`mines daily`, personal bests, and the row for swept games."""

import re
from datetime import date
from hashlib import sha256

import pytest

from mines import Minesweeper
from mines.commands.games import daily_game, start_daily
from tests.running import last, layout_of, replies, run
from tests.storage.window import Window

DAY = date(2027, 1, 31)


def at_the_daily(day=DAY):
    window = Window()
    window.session.style = window.session.style._replace(timed=True)
    window.said = start_daily(window.session, day)
    window.session.keep()
    return window


def safe_cells(game):
    cells = [(i, j) for i, j in game.view().hidden() if not game.mine[i][j]]
    return "r " + " ".join(f"{i + 1} {j + 1}" for i, j in cells)


def rows():
    return [
        (row["level"], row["assisted"], row["games"], row["wins"])
        for row in last("", "stats")["stats"]
    ]


def test_a_date_keeps_its_board():
    games = [daily_game(date(2027, month, 9)) for month in range(1, 13)]
    boards = ["".join(layout_of(game)) + game.view().cells for game in games]
    assert len(set(boards)) == 12
    assert sha256("".join(boards).encode()).hexdigest()[:16] == "6de3911992634bd1"


@pytest.mark.parametrize("day", ["2026-12-25", "2028-02-29", "0001-01-01"])
def test_logic_clears_it_from_the_cell_that_is_open(day):
    start, end = replies(f"daily --date {day}", "auto")
    assert start["seen"] >= 4
    assert start["seed"] is None
    assert end["state"] == "won"
    assert f"mines daily {day}: won in" in end["message"]
    assert "solver" in end["message"]


@pytest.mark.parametrize(
    "words", ["daily hard", "daily --seed 1", "daily --date 2027-02-30", "--date 2027-01-31"]
)
def test_what_would_make_it_another_board_is_refused(words):
    assert run(words).status == 2


def test_without_a_date_it_is_today_s():
    assert run("daily").out in [run(f"daily --date {date.today()}").out]


def test_only_the_first_try_counts_and_its_line_says_so():
    window = at_the_daily()
    window.type(safe_cells(window.session.game))
    assert re.fullmatch(
        r"mines daily 2027-01-31: won in 0:\d\d, with no help", window.reply.text[-2]
    )
    window.type("restart", "auto").close()
    again = at_the_daily()
    again.type(safe_cells(again.session.game)).close()
    assert "does not count" in again.said[0]
    assert "with some help" in again.reply.text[-2]
    assert rows() == [("daily, other day", False, 1, 1)]
    assert not again.notes


def test_a_try_that_was_left_goes_on():
    window = at_the_daily()
    i, j = window.session.view().hidden()[0]
    window.type(f"f {i + 1} {j + 1}").close()
    assert at_the_daily().session.game.flags() == 1
    assert at_the_daily(date(2027, 2, 1)).session.game.flags() == 0


def test_a_personal_best_says_so(monkeypatch):
    now, said = [0.0], []
    monkeypatch.setattr("mines.play.history.monotonic", lambda: now[0])
    for seconds, ending in (20, None), (30, None), (12, None), (1, "auto"):
        window = Window(Minesweeper(seed=7, no_guess=True)).type("r 3 4")
        now[0] += seconds
        said.append(" ".join(window.type(ending or safe_cells(window.session.game)).notes))
    assert "first win on easy" in said[0]
    assert "It was 20.0 s" in said[2]
    assert said[1] == said[3] == ""


@pytest.mark.parametrize(("line", "level"), [("s 2 1-8", "easy, swept"), ("s 2 4", "easy")])
def test_a_game_with_sweeps_over_ranges_has_its_own_row_even_after_a_resume(line, level):
    window = Window().type("r 3 4", "f 1 4", line)
    assert window.reply.changed
    window.close()
    window = Window(resume=True)
    window.type(safe_cells(window.session.game))
    assert rows() == [(level, False, 1, 1)]


@pytest.mark.parametrize(("line", "is_swept"), [("s 1-16 1-16", True), ("show", False)])
def test_the_line_to_share_owns_up_to_sweeps_over_ranges(line, is_swept):
    said = last(f"daily --date {DAY}", line, "resign")["message"]
    assert ("with no help, swept" in said) == is_swept
