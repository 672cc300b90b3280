"""`mines starter` and `mines check` as their users meet them."""

import csv
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mines.check.examples import example_lines
from mines.check.results import Failure
from tests.check.corpus import program
from tests.check.corpus.slips import SLIPS
from tests.check.running import ONE_MARK
from tests.running import run


def test_the_starter_is_all_to_do_and_replaces_no_file(folder):
    assert run("starter").out.endswith("  mines check minesweeper.py\n")
    status, out, _ = run("check minesweeper.py")
    assert (status, out.count("to do")) == (1, 5)
    (folder / "minesweeper.py").write_text("my work")
    status, _, err = run("starter")
    assert (status, (folder / "minesweeper.py").read_text()) == (2, "my work")
    assert "exists" in err


def test_the_starter_filled_in_is_a_whole_game_that_passes(folder):
    run("starter game.py")
    start, methods = (folder / "game.py").read_text(), program("recursive").split("Minesweeper:")[1]
    (folder / "game.py").write_text(start.replace("\n\ndef show", f"{methods}\n\ndef show"))
    assert run("check game.py").status == 0
    moves = ["f 1 1", "r 0 9", "?", "f 1 1", *(f"r {n // 8 + 1} {n % 8 + 1}" for n in range(64))]
    game = [sys.executable, "-I", "game.py"]
    out = subprocess.run(game, input="\n".join(moves), capture_output=True, text=True).stdout
    assert " 1 F . . ." in out
    assert out.count("Type r 3 4") == 2
    assert out.endswith(("You won!\n", "You hit a mine.\n"))


def test_a_student_sees_the_board_the_call_and_the_differences(folder):
    (folder / "a.py").write_text(program("recursive", SLIPS["reveal"][0][1:]))
    expected = """
reveal  FAIL
    mine         mask
     0  0  1      HIDDEN  HIDDEN  HIDDEN
     0  0  0      HIDDEN  HIDDEN  HIDDEN
     1  0  0      HIDDEN  HIDDEN  HIDDEN
    reveal(0, 0) leaves in mask:
    expected                    got
     OPEN    OPEN    HIDDEN      OPEN    OPEN    HIDDEN
     OPEN   [OPEN]   HIDDEN      OPEN   [HIDDEN] HIDDEN
     HIDDEN  HIDDEN  HIDDEN      HIDDEN  HIDDEN  HIDDEN
    Likely: a flood in four directions.
"""
    assert expected in run("check a.py").out


def test_a_student_sees_their_own_line_and_it_stays_text(folder):
    (folder / "a.py").write_text(
        ONE_MARK.replace("\n    def", "\n    def state(_): 1/0 # \x1b[2J\n    def")
    )
    assert "    line 2:  def state(_): 1/0 # \\x1b[2J\n" in run("check a.py").out


def test_a_class_gets_one_table_and_a_spreadsheet_from_any_thread(folder):
    files = {
        "=1+1.py": "import os\nos._exit(0)",
        "engine.py": ONE_MARK,
        "\u738b \u4e94.py": "def (",
    }
    for name, source in files.items():
        (folder / name).write_text(source)
    handler = signal.getsignal(signal.SIGINT)
    with ThreadPoolExecutor() as thread:
        status, out, _ = thread.submit(run, "check *.py gone.py --csv marks.csv").result()
    assert status == 1
    assert signal.getsignal(signal.SIGINT) is handler
    assert out.splitlines()[2].split()[:7] == ["engine.py", "to", "do", "to", "do", "to", "do"]
    assert out.endswith('  mines check "=1+1.py"\n')
    assert "\n\u738b \u4e94.py   -" in out
    rows = list(csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1.py", *list(files)[1:], "gone.py"]
    assert [row["passed"] for row in rows] == ["", "1", "", ""]


def test_json(folder):
    (folder / "b.py").write_text(program("recursive", SLIPS["number"][3][1:]))
    (folder / "a.py").write_text("class Minesweeper: pass")
    wrong, unwritten = json.loads(run("check b.py a.py --json").out)["files"]
    assert (wrong["name"], wrong["passed"], wrong["total"]) == ("b.py", 4, 5)
    assert (wrong["id"], wrong["late"], wrong["needs_look"]) == (None, None, False)
    assert wrong["checks"][1] == {
        "method": "number",
        "ok": False,
        "board": ["."],
        "mask": [[0]],
        "call": "number(0, 0)",
        "expected": 0,
        "got": "IndexError: list index out of range (line 20)",
        "line": 20,
        "likely": "an index past the end",
        "moves": ["reset(1, 1, 0)"],
        "note": None,
    }
    assert {(check["ok"], check["likely"]) for check in unwritten["checks"]} == {(False, "to do")}


@pytest.mark.parametrize(
    "line, message",
    [
        ("check", "name the file"),
        ("check gone*.py", "cannot read the file gone*.py"),
        ("check --task numbers", "go together"),
        ("check a.py --build make", "--build goes with --task"),
        ("check a.py --time-limit 2", "--time-limit goes with --task"),
        ("check --task numbers --run {} gone.c", "cannot read gone.c"),
        ("check --task numbers --run ./x a.py", "go together"),
        ("check --task numbers --run no-such-program", "cannot run no-such-program"),
        ("starter --task chess", "numbers"),
        ("starter nowhere/a.py", "cannot write"),
    ],
)
def test_bad_arguments(folder, line, message):
    (folder / "a.py").write_text("my work")
    status, out, err = run(line)
    assert (status, out, (folder / "a.py").read_text()) == (2, "", "my work")
    assert message in err


def test_a_task_can_be_written_to_a_file(folder):
    assert run("starter --task play task.txt").out == "Wrote the task to task.txt.\n"
    assert (folder / "task.txt").read_text("utf-8") == run("starter --task play").out


def test_a_student_sees_a_wrong_number_an_exception_and_a_remark(folder):
    methods = "    def number(self, i, j): return 77\n    def mark(self, i, j): [].pop()\n"
    (folder / "a.py").write_text(f"1/0\nclass Minesweeper:\n{methods}")
    out = run("check a.py").out
    assert "    number(0, 0) returns:\n    expected  0\n    got       77\n" in out
    assert "    expected\n     FLAG\n    got IndexError: pop from empty list (line 4)\n" in out
    assert "\nRemark: a statement was passed over: ZeroDivisionError" in out
    assert "\n    line 1:  1/0\n" in out


def test_the_calls_that_led_to_a_failure_are_all_listed_in_80_columns():
    moves = ["reset(9, 9, 0)", *(f"mark({n}, {n})" for n in range(9))]
    failure = Failure(None, "number(0, 0)", "value", expected=0, got=1, moves=moves)
    lines = example_lines(failure)
    assert " ".join(" ".join(lines).split()).startswith(f"after {'; '.join(moves)} number(0, 0)")
    assert max(map(len, lines)) <= 80 - len("    ")
