"""`mines simulate` as its users meet it."""

import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

import mines
from mines.screen.wrapping import width
from mines.storage.signals import signals_held_back
from tests.check.running import FIRST_HIDDEN, MINES, ROOT
from tests.running import last

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")
SHOWS_ITS_VIEW = """
def choose(view):
    if view.number(2, 3) is None:
        return 2, 3
    raise ValueError("/".join(view.to_rows()))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def simulate(capsys):
    def run(line):
        status = mines.main(["simulate", *shlex.split(line), "--jobs", "1"])
        return status, *capsys.readouterr()

    return run


def test_json_repeats_with_the_seed_that_a_run_drew(simulate):
    status, out, err = simulate("5 3 --games 20 --json")
    result = json.loads(out)
    assert (status, err, result["name"], result["games"]) == (0, "", "best", 20)
    assert result["interval"][0] <= result["rate"] == result["wins"] / 20 <= result["interval"][1]
    assert result["players"][0].items() <= result.items()
    assert simulate(f"5 3 --games 20 --json --seed {result['seed']}")[1] == out


def test_players_may_be_listed_in_any_way(simulate, folder):
    (folder / "a.py").write_text(FIRST_HIDDEN)
    line = (
        "--games 1 --json --times --strategy simple,random --bot a.py --strategy best simple 4 5 2"
    )
    result = json.loads(simulate(line)[1])
    assert [player["name"] for player in result["players"]] == ["simple", "random", "a.py", "best"]
    assert (result["rows"], result["cols"], result["mines"]) == (4, 5, 2)
    assert result["slowest_move"] <= result["seconds"]


def test_an_error_comes_with_commands_that_bring_it_back(simulate, folder):
    (folder / "my bot.py").write_text(SHOWS_ITS_VIEW)
    line = "6 7 9 --games 3 --skip 4 --seed 5 --json --bot 'my bot.py'"
    result = json.loads(simulate(line)[1])
    error = result["first_error"]
    assert (result["errors"], error["game"], error["line"], error["first_cell"]) == (
        3,
        5,
        5,
        [3, 4],
    )

    move, command = error["replay"].removeprefix("echo ").split(" | mines ")
    assert move == '"r 3 4"'  # one word, or PowerShell would send three lines
    for as_echoed in f"{move} ", move.strip('"'):  # by cmd, and by the others
        shown = last(command, as_echoed, "show")
        assert error["message"] == "ValueError: " + "/".join(shown["board"])

    again = simulate(error["rerun"].removeprefix("mines simulate ") + " --json")[1]
    assert json.loads(again)["first_error"] == error


@pytest.mark.parametrize("terminal", [False, True])
def test_the_table_keeps_a_bots_text_harmless(simulate, folder, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    (folder / "[red].py").write_text("def choose(view): raise ValueError('\\x1b[9J[/x]\\xe9')")
    status, out, _ = simulate("--games 2 --seed 7 --bot [red].py")
    assert status == 0 and "2 games of 8x8 with 10 mines, first opening, seed 7" in out
    assert "0.00-65.76%" in out and r"[red].py, line 1: ValueError: \x1b[9J[/x]" in out
    assert "\x1b[9J" not in out
    assert terminal or "\x1b" not in out


def test_a_class_is_marked_whatever_is_wrong_with_some_of_it(simulate, folder):
    for name, source in {"=1+1.py": FIRST_HIDDEN, "\u738b \u4e94.py": "def choose("}.items():
        (folder / name).write_text(source)
    status, out, err = simulate("--games 5 --seed 1 --bot *.py gone.py --strategy best --csv m.csv")
    assert status == 2 and "cannot load \u738b \u4e94.py, line 1: SyntaxError" in err
    table = out[out.index("Player") :].splitlines()[:-1]
    assert len(table) == 5 and len(set(map(width, table))) == 1

    assert (folder / "m.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((folder / "m.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["games"], row["errors"]) for row in rows] == [
        ("'=1+1.py", "5", "0"),
        ("\u738b \u4e94.py", "5", "5"),
        ("gone.py", "5", "5"),
        ("best", "5", "0"),
    ]
    assert int(rows[0]["mistakes"]) > 0 == int(rows[3]["mistakes"])


def test_the_report_gives_a_command_to_watch_a_mistake(simulate, folder):
    (folder / "my bot.py").write_text(
        "def choose(view):\n    print('left:', len(view.hidden()))\n    return view.hidden()[0]"
    )
    line = "--games 3 --seed 1 --bot 'my bot.py'"
    command = json.loads(simulate(f"{line} --json")[1])["watch"]
    assert f"\n  {command}\n" in simulate(line)[1] and '"my bot.py"' in command
    status, out, _ = simulate(command.removeprefix("mines simulate "))
    assert status == 0 and "print: left: 64\nMove 1: choose returned (0, 0)" in out
    assert out.count("print: left") == out.count("Move ") > 1
    assert re.search(r"A mistake, not bad luck: .*is (a mine|safe)\.$", " ".join(out.split()))


def test_watching_shows_what_was_printed_before_a_crash(simulate, folder):
    (folder / "a.py").write_text("import os\ndef choose(view): print('so far\\33'); os._exit(0)")
    out = simulate("--watch 1 --bot a.py")[1]
    assert out.startswith("print: so far\\x1b\nThe game is lost to an error: its process ended")


@posix_only
def test_a_named_pipe_that_nobody_writes_to_is_an_empty_bot(simulate):
    os.mkfifo("pipe.py")
    status, _, err = simulate("--games 1 --bot pipe.py")
    assert status == 2 and "no function choose" in err


@posix_only
def test_many_jobs_stay_within_the_limit_on_open_files(folder):
    import resource

    done = subprocess.run(
        [*MINES, "simulate", "--games", "40", "--jobs", "256", "--json"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (60, 60)),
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
    ],
)
def test_bad_arguments(simulate, folder, line, message):
    (folder / "empty.py").touch()
    status, out, err = simulate(line)
    assert (status, out) == (2, "") and message in err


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
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_waits_until_the_thread_pool_is_left():
    earlier, done = signal.signal(signal.SIGINT, signal.default_int_handler), []
    try:
        with pytest.raises(KeyboardInterrupt), signals_held_back():
            signal.raise_signal(signal.SIGINT)
            done.append("the whole block")
        assert done and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, earlier)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_run(folder, name):
    # The bot holds a named pipe open, so the pipe ends when its process does.
    os.mkfifo("alive")
    (folder / "bot.py").write_text(
        "def choose(view):\n    pipe = open('alive', 'w')\n    while True: pass\n"
    )
    words = "simulate --games 1000000000 --jobs 1 --json --move-time 100 --bot bot.py"
    with subprocess.Popen(
        [*MINES, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        with open("alive") as alive:
            run.send_signal(getattr(signal, name))
            assert alive.read() == ""
        try:
            out, err = run.communicate(timeout=60)
        finally:
            run.kill()  # or a run that hangs would hang the tests too
    assert err == b""
    if name == "SIGINT":
        assert run.returncode == 130 and json.loads(out)["interrupted"]
