"""`mines simulate` as its users meet it."""

import csv
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from codecs import BOM_UTF8

import pytest

import mines
from mines.formats.saves import read_save
from mines.screen.wrapping import width
from mines.simulate.options import read_options
from mines.simulate.tally import Tally
from mines.storage.signals import signals_held_back
from mines.terms import Size
from tests.running import MINES, ROOT, Result, last
from tests.workers.running import FIRST_HIDDEN

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")
PRINTS = """
def choose(view):
    print("left:", len(view.hidden()))
    return view.hidden()[0]
"""
SHOWS_ITS_VIEW = """
def choose(view):
    if view.number(2, 3) is None:
        return 2, 3
    raise ValueError("/".join(view.to_rows()))
"""


@pytest.fixture
def simulate(capsys):
    def run(line):
        status = mines.main(["simulate", *shlex.split(line), "--jobs", "1"])
        printed = capsys.readouterr()
        return Result(status, printed.out, printed.err)

    return run


def test_json_gives_the_first_players_fields_at_the_top_too(simulate):
    run = simulate("5 3 --games 20 --json")
    assert run.status == 0
    assert run.err == ""
    result = json.loads(run.out)
    assert result["name"] == "best"
    assert result["games"] == 20
    assert result["rate"] == result["wins"] / 20
    low, high = result["interval"]
    assert low <= result["rate"] <= high
    assert result["players"][0].items() <= result.items()


def test_json_repeats_with_the_seed_that_a_run_drew(simulate):
    first = simulate("5 3 --games 20 --json").out
    seed = json.loads(first)["seed"]
    assert simulate(f"5 3 --games 20 --json --seed {seed}").out == first


def test_players_may_be_listed_in_any_way(simulate, folder):
    (folder / "a.py").write_text(FIRST_HIDDEN)
    players = "--strategy simple,random --bot a.py --strategy best simple"
    result = json.loads(simulate(f"--games 1 --json --times {players} 4 5 2").out)
    assert [player["name"] for player in result["players"]] == ["simple", "random", "a.py", "best"]
    assert Size(result["rows"], result["cols"], result["mines"]) == Size(4, 5, 2)
    assert result["slowest_move"] <= result["seconds"]


def test_an_error_comes_with_commands_that_bring_it_back(simulate, folder):
    (folder / "my bot.py").write_text(SHOWS_ITS_VIEW)
    result = json.loads(simulate("6 7 9 --games 3 --skip 4 --seed 5 --json --bot 'my bot.py'").out)
    assert result["errors"] == 3
    error = result["first_error"]
    assert error["game"] == 5
    assert error["line"] == 5
    assert error["first_cell"] == [3, 4]

    move, command = error["replay"].removeprefix("echo ").split(" | mines ")
    assert move == '"r 3 4"'  # one word, or PowerShell would send three lines
    for as_echoed in f"{move} ", move.strip('"'):  # by cmd, and by the others
        shown = last(command, as_echoed, "show")
        assert error["message"] == "ValueError: " + "/".join(shown["board"])

    again = simulate(error["rerun"].removeprefix("mines simulate ") + " --json")
    assert json.loads(again.out)["first_error"] == error


@pytest.mark.parametrize("terminal", [False, True])
def test_the_table_keeps_a_bots_text_harmless(simulate, folder, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    (folder / "[red].py").write_text("def choose(view): raise ValueError('\\x1b[9J[/x]\\xe9')")
    run = simulate("--games 2 --seed 7 --bot [red].py")
    assert run.status == 0
    assert "2 games of 8x8 with 10 mines, first opening, seed 7" in run.out
    assert "0.00-65.76%" in run.out
    assert r"[red].py, line 1: ValueError: \x1b[9J[/x]" in run.out
    assert "\x1b[9J" not in run.out
    if not terminal:
        assert "\x1b" not in run.out


def test_a_class_is_marked_whatever_is_wrong_with_some_of_it(simulate, folder):
    (folder / "=1+1.py").write_text(FIRST_HIDDEN)
    (folder / "\u738b \u4e94.py").write_text("def choose(")
    run = simulate("--games 5 --seed 1 --bot *.py gone.py --strategy best --csv m.csv")
    assert run.status == 2
    assert "cannot load \u738b \u4e94.py, line 1: SyntaxError" in run.err
    table = run.out[run.out.index("Player") :].splitlines()[:-1]
    assert [width(line) for line in table] == [width(table[0])] * 5

    sheet = (folder / "m.csv").read_bytes()
    assert sheet.startswith(BOM_UTF8)
    rows = list(csv.DictReader(sheet.decode("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1.py", "\u738b \u4e94.py", "gone.py", "best"]
    assert [row["games"] for row in rows] == ["5", "5", "5", "5"]
    assert [row["errors"] for row in rows] == ["0", "5", "5", "0"]
    assert int(rows[0]["mistakes"]) > 0
    assert int(rows[3]["mistakes"]) == 0


def test_the_report_gives_a_command_to_watch_a_mistake(simulate, folder):
    (folder / "my bot.py").write_text(PRINTS)
    line = "--games 3 --seed 1 --bot 'my bot.py'"
    command = json.loads(simulate(f"{line} --json").out)["watch"]
    assert '"my bot.py"' in command
    assert f"\n  {command}\n" in simulate(line).out

    run = simulate(command.removeprefix("mines simulate "))
    assert run.status == 0
    assert "print: left: 64\nMove 1: choose returned (0, 0)" in run.out
    assert "Move 2: " in run.out
    assert run.out.count("print: left") == run.out.count("Move ")
    unwrapped = " ".join(run.out.split())
    assert re.search(r"A mistake, not bad luck: .*is (a mine|safe)\.$", unwrapped)


@pytest.mark.parametrize(
    "setting",
    [
        "sys.stdout.reconfigure(encoding='utf-8')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8', line_buffering=True)",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8', line_buffering=True)",
    ],
)
def test_a_bot_may_set_up_its_own_output(simulate, folder, setting):
    (folder / "a.py").write_text(f"import io, sys\n{setting}\n{PRINTS}")
    assert json.loads(simulate("--games 3 --bot a.py --json").out)["errors"] == 0
    assert "print: left: 64\nMove 1: " in simulate("--watch 1 --bot a.py").out


def test_watching_shows_what_was_printed_before_a_crash(simulate, folder):
    (folder / "a.py").write_text("import os\ndef choose(view): print('so far\\33'); os._exit(0)")
    out = simulate("--watch 1 --bot a.py").out
    assert out.startswith("print: so far\\x1b\nThe game is lost to an error: its process ended")


@pytest.fixture
def watch(simulate, folder, monkeypatch):
    """As a person, watch a game that is lost in 4 moves. Gives the screen before each prompt."""
    (folder / "a.py").write_text(PRINTS)
    monkeypatch.setattr("mines.simulate.watch.has_person", lambda: True)

    def run(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join([*lines, "quit"])))
        return simulate("--seed 1 --watch 1 --bot a.py").out.split("mines> ")[:-1]

    return run


def test_a_person_sees_the_end_first_and_is_told_how_to_go_on(watch):
    (first_screen,) = watch()
    assert "Move 4: " in first_screen
    assert "A mistake, not bad luck" in first_screen
    assert "Press Enter to watch the game's 4 moves" in first_screen


def test_enter_goes_through_every_move_and_then_the_ending(watch):
    _, *moves, ending = watch("", "", "", "", "")
    assert [re.search("Move ([0-9]+)", screen)[1] for screen in moves] == ["1", "2", "3", "4"]
    assert ["X" in screen for screen in moves] == [False, False, False, True]
    assert "A mistake, not bad luck" in ending


def test_show_skips_to_the_last_board(watch):
    _, first_move, last_board = watch("", "show")
    assert "type show to skip to the last board" in first_move
    assert "| lost |" in last_board


def test_watching_keeps_and_records_nothing(watch, home):
    screens = watch("undo", "auto all", "new", "r 1 1")
    assert "You won!" in screens[2]
    assert not home.exists()


def test_a_saved_copy_of_a_bots_game_is_not_the_persons_own(watch, folder):
    watch("save copy")
    assert read_save((folder / "copy").read_bytes()).by_solver


@posix_only
def test_a_named_pipe_that_nobody_writes_to_is_an_empty_bot(simulate):
    os.mkfifo("pipe.py")
    run = simulate("--games 1 --bot pipe.py")
    assert run.status == 2
    assert "no function choose" in run.err


@posix_only
@pytest.mark.parametrize("crowd", ["--jobs 256", "--jobs 2 --bot *.py"])
def test_many_jobs_or_bots_stay_within_the_limit_on_open_files(folder, crowd):
    import resource

    for number in range(8):
        (folder / f"{number}.py").write_text(FIRST_HIDDEN)
    done = subprocess.run(
        [*MINES, "simulate", "2", "1", "--games", "40", "--json", *crowd.split()],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (57, 57)),
    )
    assert json.loads(done.stdout)["games"] == 40


@pytest.mark.parametrize(
    "line, message",
    [
        ("--games 0", "--games"),
        ("--games 1e3", "not a whole number"),
        ("--jobs 0", "--jobs"),
        ("--seed -1", "--seed"),
        ("--move-time 0", "more than 0"),
        ("--move-time nan", "--move-time"),
        ("--gam 3", "unrecognized"),
        ("3 9", "one cell must be safe"),
        ("--strategy bset", "Did you mean best?"),
        ("--strategy ,", "not a strategy"),
        ("--strategy a.py", "--bot"),
        ("--bot missing.py", "cannot read the bot missing.py"),
        ("--bot .", "cannot read the bot"),
        ("--watch 1", "one bot"),
        ("--watch 1 --bot empty.py --json", "for a person"),
        ("--csv nowhere/marks.csv", "no such folder"),
        ("--games 1 --csv out --log ./out", "need a file each"),
    ],
)
def test_bad_arguments(simulate, folder, line, message):
    (folder / "empty.py").touch()
    run = simulate(line)
    assert run.status == 2
    assert run.out == ""
    assert message in run.err


def test_one_file_is_not_taken_for_two_because_of_a_tilde(simulate, folder, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
    assert "need a file each" in simulate("--games 1 --csv ~/out --log out --force").err


def test_json_needs_no_rich_and_files_in_the_current_folder_do_not_reach_the_workers(folder):
    (folder / "random.py").write_text("raise SystemExit")
    script = (
        f"import sys; sys.path[0] = {str(ROOT)!r}; sys.modules['rich'] = None; import mines; "
        "sys.exit(mines.main(['simulate', '--games', '1', '--json']))"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", script]))["games"] == 1


@posix_only
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*MINES, "simulate", "--games", "1"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.returncode == 0
    assert done.stderr == b""


def test_ctrl_c_waits_until_the_thread_pool_is_left():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    done = []
    try:
        with pytest.raises(KeyboardInterrupt), signals_held_back():
            signal.raise_signal(signal.SIGINT)
            done.append("the whole block")
        assert done == ["the whole block"]
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(
    ("option", "rule"),
    [("--first safe", "first safe"), ("--first any", "first any"), ("--no-guess", "no-guess")],
)
def test_the_title_says_which_games_were_played(simulate, option, rule):
    out = simulate(f"4 5 2 --games 2 --seed 9 {option}").out
    assert f"2 games of 4x5 with 2 mines, {rule}, seed 9" in out


def test_the_spreadsheet_has_the_same_numbers_as_the_json(simulate, folder):
    result = json.loads(simulate("--games 7 --seed 1 --strategy simple --json --csv m.csv").out)
    result["interval_low"], result["interval_high"] = result["interval"]
    (row,) = csv.DictReader((folder / "m.csv").read_text("utf-8-sig").splitlines())
    numbers = {field: float(text) for field, text in row.items() if text[:1].isdigit()}
    assert len(numbers) == 9
    assert numbers == pytest.approx({field: result[field] for field in numbers}, abs=1e-6)


@pytest.mark.parametrize(("games", "is_refused"), [(2, False), (3, True)])
def test_the_limit_of_a_log_counts_a_line_for_each_player(simulate, monkeypatch, games, is_refused):
    monkeypatch.setattr("mines.simulate.options.MOST_LOG_LINES", 4)
    run = simulate(f"2 1 --games {games} --strategy random,simple --log games.jsonl")
    assert ("a log holds at most 4 lines" in run.err) == is_refused


def test_a_comma_parts_two_bots_unless_it_is_in_a_files_name(folder):
    for name in "a.py", "b.py", "King, Ada.py":
        (folder / name).write_text(FIRST_HIDDEN)
    bots = read_options(["--bot", "a.py,b.py", "King, Ada.py"]).entrants
    assert [bot.name for bot in bots] == ["a.py", "b.py", "King, Ada.py"]


def test_a_bot_that_was_only_unlucky_gets_a_command_to_watch_its_first_loss(simulate, folder):
    (folder / "-a.py").write_text(FIRST_HIDDEN)
    out = simulate("2 1 --games 4 --skip 3 --seed 1 --move-time 60 --bot=-a.py").out
    assert "seed 1, from game 4\n" in out
    command = re.search(r"Watch its first loss:\n  mines simulate (.*)", out)[1]
    assert "--move-time 60" in command
    assert "Bad luck, not a mistake" in simulate(command).out


def test_watching_a_game_that_is_won_says_so(simulate, folder):
    (folder / "a.py").write_text(FIRST_HIDDEN)
    assert simulate("2 0 --watch 1 --bot a.py").out.endswith("The game is won.\n")


def test_ctrl_c_reports_the_games_so_far(simulate, monkeypatch):
    def cut_short(*_):
        yield [Tally(games=3, wins=2)]
        raise KeyboardInterrupt

    monkeypatch.setattr("mines.simulate.main.run_contest", cut_short)
    run = simulate("--games 10")
    assert run.status == 130
    assert run.out.startswith("Interrupted: these are the games so far.\n3 games of ")
    assert json.loads(simulate("--games 10 --json").out)["interrupted"] is True
