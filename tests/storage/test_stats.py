"""How games are counted, and what `stats` shows of them."""

import pytest

from mines import Minesweeper
from mines.storage import records
from mines.storage.standings import Record, Standing, standings
from mines.terms import Origin
from tests.running import last, run, screen
from tests.storage.window import Window, results

CLEAN_LOSS, CLEAN_WIN, LOSS, WIN = (False, False), (False, True), (True, False), (True, True)


def game(name, level="easy", won=True, seconds=10.0, assisted=False, **more):
    return Record(str(name), assisted, 1e9, level, won, seconds, 5, 40, 40 / seconds, **more)


def test_streaks_and_bests():
    games = [
        game(number, won=result != "L", seconds=20 - number if result == "W" else 1)._replace(
            by_solver=result == "S"
        )
        for number, result in enumerate("WWWLSLWW")
    ]
    assert standings(games) == [Standing("easy", False, 8, 6, 2, 3, 13, 40 / 13, 0, 0, 0)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["p 1 1", "share", "save s", "r 1 2 1 4", "show", "review"], [CLEAN_WIN]),
        (["r 1 3", "undo", "r 1 3", "undo", "r 1 2 1 4"], [CLEAN_LOSS, LOSS, WIN]),
        (["r 1 2", "save s", "r 1 3", "load s", "r 1 4"], [CLEAN_LOSS, WIN]),
        (["r 1 3", "restart", "r 1 2 1 4"], [CLEAN_LOSS, WIN]),
        (["restart", "r 1 2 1 4"], [CLEAN_WIN]),
        (["xray", "restart", "r 1 2 1 4"], [WIN]),
        (["r 1 2 1 4", "save s", "new", "load s", "show"], [CLEAN_WIN]),
        (["hint", "r 1 2 1 4", "restart", "r 1 3"], [WIN, LOSS]),
        (["hint", "r 1 2 1 4", "undo", "r 1 3"], [WIN, LOSS]),
        (["hint", "save s", "r 1 2 1 4", "load s", "r 1 3"], [WIN, LOSS]),
        (["hint", "r 1 2 1 4", "undo", "redo", "undo", "redo"], [WIN]),
        *(
            ([look, "r 1 2 1 4"], [WIN])
            for look in ("hint", "why 1 1", "prob", "xray", "bits 1 1", "trace 1 2", "save s.txt")
        ),
    ],
)
def test_what_counts_as_clean_and_what_counts_at_all(lines, expected):
    Window(Minesweeper.from_rows(["*.*."])).type(*lines)
    assert results() == expected


def test_a_save_that_is_played_twice_is_clean_only_once():
    Window(Minesweeper.from_rows(["*.*."])).type("r 1 2", "save s", "r 1 3")
    Window().type("load s", "r 1 4")
    assert results() == [CLEAN_LOSS, WIN]


@pytest.mark.parametrize("taken_up", [{"resume": True}, {}])
def test_the_solver_sets_no_best_time_even_in_a_game_that_was_put_away(taken_up, wait):
    def bests():
        [standing] = last("", "stats")["stats"]
        return standing["wins"], standing["best_time"], standing["best_speed"]

    game = Minesweeper.from_rows(["*..*.*.", "...*..."])
    game.set_up(game.history.given._replace(origin=Origin.DEALT))  # a loaded board sets no best
    Window(game).type("r 1 3", "auto 1", "save s").close()
    window = Window(**taken_up).type(*["load s"] * (not taken_up))
    rest = "r 1 2 1 5 1 7 2 1-3 2 5-7"
    wait(5)
    window.type(rest)
    assert bests() == (1, None, None)
    window.type("restart", "r 1 3")
    wait(8)
    window.type(rest)
    assert bests() == (2, 8, 10 / 8)  # with no 0 on the board, each safe cell is a reveal


def test_mistakes_against_bad_luck():
    Window().type("r 3 4", "r 1 4", "restart", "r 3 4", "r 1 4", "setup *o.", "r 1 1")
    reply = last("", "stats")
    assert [(row["mistakes"], row["bad_luck"]) for row in reply["stats"]] == [
        (1, 0),
        (0, 1),
        (1, 0),
    ]
    assert [game["loss"] for game in reply["recent"]] == ["bad_luck", "mistake", "mistake"]
    assert "2 by mistake and 1 by bad luck" in reply["message"]


def test_autoflag_has_its_own_row():
    Window().type("r 3 4", "r 1 4", "new --seed 7 --autoflag", "r 3 4", "auto all")
    assert [row["level"] for row in last("", "stats")["stats"]] == [
        "easy",
        "easy, autoflag, seeded",
    ]


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("expert", ["hard", "hard, no-guess"]),
        ("10 12 20", ["10x12/20"]),
        ("10x12/20", ["10x12/20"]),
        ("easy", []),
    ],
)
def test_one_level(typed, levels):
    for level in "hard", "10x12/20", "10x12/200", "hard, no-guess":
        records.add(game(level, level))
    reply = last("", f"stats {typed}")
    assert [row["level"] for row in reply["stats"]] == levels
    assert [game["level"] for game in reply["recent"]] == levels[::-1]


def test_a_mistyped_level():
    reply = last("", "stats hrad")
    assert reply["error"] == "bad_arguments"
    assert "Did you mean hard?" in reply["message"]


def test_the_widest_tables_fit_80_columns():
    level = "1000x1000/200000, first safe, win both, autoflag"
    games = [game(n, level, n > 0, 99999.9, assisted=True, loss="bad_luck") for n in range(200)]
    records._store(
        records.records_path(),
        [*games, game("early")._replace(finished=1e300, seconds=0.01, speed=4e3)],
    )
    piped = run("", "stats all").out.partition("> stats all\n")[2]
    drawn = screen(Minesweeper(), "stats all", color_system=None, height=50)
    assert max(map(len, piped.splitlines())) <= 80
    words = [line.split() for line in drawn.splitlines() if "\u2500" not in line]
    assert [line for line in words if line] == [line.split() for line in piped.splitlines() if line]
    assert "autoflag" in drawn
    assert "over 99%" in drawn
    assert "\u2500" in drawn


def test_the_speed_of_a_lost_game_counts_only_the_work_that_was_done(wait):
    window = Window(Minesweeper.from_rows(["*.*."])).type("r 1 2")
    wait(5)
    window.type("r 1 3")
    [recent] = last("", "stats")["recent"]
    assert recent["bbbv"] == 2
    assert recent["speed"] == 1 / 5


def test_a_recent_game_that_the_solver_played_says_so_and_shows_no_speed():
    records.add(game("a", assisted=True, by_solver=True))
    row = run("", "stats all").out.splitlines()[-1].split()
    assert row[:5] == ["easy", "won", "10.0", "s", "-"]
    assert row[-1] == "solver"
