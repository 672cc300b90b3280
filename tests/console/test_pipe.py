"""What a script author relies on."""

import io
import json
import os
import signal
import subprocess
import sys

import pytest

import mines
from mines.start.options import VERSION
from tests.running import MINES, ROOT, last, replies, run, spawn

PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix")


@pytest.mark.parametrize("script", sorted((ROOT / "tests/transcripts").glob("*.in")), ids=str)
def test_transcript(script):
    """The first line of each script is a comment that holds its arguments."""
    text = script.read_text()
    result = run(text.split("\n")[0].removeprefix("# mines "), text)
    assert result == (0, script.with_suffix(".out").read_text(), "")


def test_the_same_bytes_on_every_run_and_no_files(home, tmp_path):
    script = b"r 3 4\nf 1 1\nauto all\nstats\nnew\nr 1 1\n"
    runs = [
        spawn("--seed 7", script, cwd=tmp_path, env=os.environ | extra).stdout
        for extra in (
            {"PYTHONHASHSEED": "1", "FORCE_COLOR": "1", "COLUMNS": "30"},
            {"PYTHONHASHSEED": "2", "PYTHONIOENCODING": "cp1252"},
            {"PYTHONIOENCODING": "gbk"},
        )
    ]
    assert len(set(runs)) == 1
    assert runs[0].isascii()
    assert b"You won" in runs[0]
    assert b"\x1b" not in runs[0]
    assert b"time" not in runs[0]
    assert list(tmp_path.iterdir()) == []


def test_times_only_when_asked_for():
    assert "seconds" not in last("3 0", "r 1 1")["score"]
    assert "seconds" in last("3 0 --times", "r 1 1")["score"]
    assert "1 move and 0.0 s" in run("3 0 --times", "r 1 1").out


@pytest.mark.parametrize(
    ("arguments", "script", "status"),
    [
        ("", "", 0),
        ("", "quit\nnonsense", 0),
        ("", "setup *..\nr 1 1\nexpect lost\nr 1 2", 0),
        ("", "nonsense\nr 1 1", 1),
        ("--json", "expect won", 1),
        ("3 9", "", 2),
        ("1001 1", "", 2),
        ("--seed -1", "", 2),
        ("--seed 1_0", "", 2),
        ("--see 1", "", 2),
        ("--win \x1b[2J", "", 2),
        ("--\x1b[2J", "", 2),
        ("--json --quiet", "", 2),
        ("--delay 1", "", 2),
        ("--board missing", "", 2),
        ("--board .", "", 2),
        ("hard --board 4x3:u802", "", 2),
        ("--resume", "", 2),
        ("--demo missing", "", 2),
        ("lesson missing", "", 2),
    ],
)
def test_exit_status(arguments, script, status):
    result = run(arguments, script)
    assert result.status == status
    assert "\x1b" not in result.err
    assert bool(result.err) == (status > 0 and arguments != "--json")


def test_strict_stops_and_quiet_prints_only_the_end():
    result = run("--strict --quiet", "setup *..\nr 1 2\n\nr 5 5\nr 1 3\n")
    assert result.out == "    1  2  3\n 1  .  1  .\n1x3/1 | 1 mine left | playing | helped\n"
    assert (result.status, result.err) == (1, "line 4: row 5 is off the board: rows are 1-1.\n")


def test_version():
    assert run("--version").out == f"mines {VERSION}\n"


def test_json_fields():
    start, move, refusal = replies("--board 4x3:u802", "r 1 2", "# skipped", "", "r 9 9")
    assert {"rows": 3, "cols": 4, "mines": 2, "board": ["...."] * 3}.items() <= start.items()
    assert move == {
        "ok": True, "cmd": "reveal", "state": "playing", "flags": 0, "seen": 1,
        "changed": [[1, 2, "1"]],
    }  # fmt: skip
    assert refusal.keys() == {"ok", "error", "line", "message", "state"}
    assert refusal["line"] == 4


def test_a_long_list_of_changes_is_whole():
    changed = last("150 0", "r 1 1")["changed"]
    assert sorted(changed) == [[i, j, "0"] for i in range(1, 151) for j in range(1, 151)]


def test_new_games_repeat_with_a_seed_and_differ_from_one_another():
    script = ["r 1 1", "share", "new"] * 3
    boards = [[r["id"] for r in replies("--seed 1", *script) if "id" in r] for _ in range(2)]
    assert boards[0] == boards[1]
    assert len(set(boards[0])) == 3
    *_, started, _, shared = replies("", "new", "r 1 1", "share")
    assert last(f"--seed {started['seed']}", "r 1 1", "share") == shared


@pytest.mark.parametrize("first", ["opening", "any"])
def test_restart_keeps_the_layout(first):
    answers = replies(f"--first {first}", "r 1 1", "xray", "restart", "r 8 8", "xray")
    assert answers[3]["board"] == ["." * 8] * 8
    assert answers[2]["mine"] == answers[5]["mine"]


def test_the_c_game():
    arguments = "15 64 --win flag --first any --theme classic --seed 1"
    mine = last(arguments, "xray")["mine"]
    flags = [f"{i + 1} {j + 1} #" for i in range(15) for j in range(15) if mine[i][j]]
    script = [flags[0], *flags[:-1], "expect playing", flags[-1], "expect won"]
    result = run(arguments + " --quiet", "\n".join(script))
    assert result.status == 0
    assert result.out.split("\n")[1] == " 1" + "".join(f"  {'@#'[cell]}" for cell in mine[0])


def test_replies_arrive_line_by_line():
    with subprocess.Popen([*MINES, "--json"], **PIPES) as process:
        assert json.loads(process.stdout.readline())["cmd"] == "start"
        for flags in 1, 0:
            process.stdin.write(b"f 1 1\r\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["flags"] == flags
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_output_pipe_ends_quietly(options):
    with subprocess.Popen([*MINES, *options], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.communicate(b"show\n" * 100)[1] == b""
    assert process.returncode == 0


@unix
def test_ctrl_c():
    def allow_ctrl_c():  # a shell's background jobs inherit it as ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*MINES, "--json"], preexec_fn=allow_ctrl_c, **PIPES) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")


@unix
@pytest.mark.parametrize(("redirection", "status"), [("<&-", 0), (">&-", 0), (">/dev/full", 2)])
def test_unusable_streams(redirection, status):
    if "full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("no /dev/full")
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *MINES], input=b"", capture_output=True
    )
    assert done.returncode == status
    assert b"Traceback" not in done.stderr


def test_main_can_be_called_with_text_streams(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("f 1 1\n"))
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    assert mines.main(["--json"]) == 0
    assert '"flags": 1' in sys.stdout.getvalue()


@pytest.mark.parametrize("mark", ["\ufeff", ""])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_script_reads_the_same_from_a_pipe_and_a_file(codec, mark, tmp_path):
    data = f"{mark}r 3 4\r\n# caf\xe9\r\nf 1 4\r\n".encode(codec)
    (tmp_path / "script").write_bytes(data)
    piped, shown = run("--seed 7 --quiet", data), run(["--seed=7", f"--demo={tmp_path}/script"])
    assert piped == run("--seed 7 --quiet", "r 3 4\nf 1 4")
    assert piped.out in shown.out
