"""`mines simulate` as its users meet it."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from engine.console.subcommands.simulate import main
from tests.marking.running import FIRST_HIDDEN, MINES, ROOT, mines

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
        status = main([*shlex.split(line), "--jobs", "1"])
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
    shown = mines(*command.split(), "--json", input=f"{move}\nshow\n").stdout.splitlines()[-1]
    assert error["message"] == "ValueError: " + "/".join(json.loads(shown)["board"])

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
    assert terminal or (out.isascii() and "\x1b" not in out)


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
        ("--bot empty.py", "cannot load empty.py: there is no function choose"),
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
        out, err = run.communicate(timeout=60)
    assert err == b""
    if name == "SIGINT":
        assert run.returncode == 130 and json.loads(out)["interrupted"]
