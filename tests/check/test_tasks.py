"""Programs in other languages, judged by their input and output."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from mines import Minesweeper
from mines.check.programs import TASKS, Program
from mines.check.tasks import NumbersTrial, PlayTrial
from mines.wording.phrases import command_line
from mines.workers.pool import WorkerPool
from mines.workers.results import Slip
from tests.check.corpus import program
from tests.running import run

IN_PYTHON = """
import sys
words = iter(sys.stdin.read().split())
rows, cols = int(next(words)), int(next(words))
field = [next(words) for _ in range(rows)]
print("Field #1:", end=" \\r\\n")
for i, row in enumerate(field):
    lines = field[max(0, i - 1) : i + 2]
    near = lambda j: sum(line[max(0, j - 1) : j + 2].count("*") for line in lines)
    print("".join(sign if sign == "*" else str(near(j)) for j, sign in enumerate(row)))
"""


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
@pytest.mark.parametrize(
    "task, edits, wrong",
    [
        ("numbers", [], {}),
        ("numbers", [("memset(field, 0, sizeof field);", "")], {"several fields": Slip.LEFT_OVER}),
        ("numbers", [('if (count) puts("");', "")], {"several fields": Slip.EMPTY_LINES}),
        ("numbers", [("if (count) puts", "puts")], {"several fields": Slip.EMPTY_LINES}),
        ("numbers", [("++count", "count = 1")], {"several fields": None}),
        ("numbers", [("i <= rows; i++, ", "i <= rows && i < 100; i++, ")], {"large fields": None}),
        ("play", [], {}),
        ("play", [("char sign;", 'char sign; puts("");')], {"state": Slip.EMPTY_LINES}),
        (
            "play",
            [("!= '.') return", "!= '.' && seen[i][j] != 'F') return")],
            {"mark": "a flood through flags"},
        ),
        ("play", [("lost = 1;", "*(volatile int *) 0 = 1;")], {"state": None}),
        (
            "play",
            [("k++) reveal", "k++) if (k % 2) reveal")],
            {"reveal": "a flood in four directions"},
        ),
    ],
)
def test_a_program_in_c(tmp_path, task, edits, wrong):
    built = str(tmp_path / "my program")
    subprocess.run(
        ["gcc", "-xc", "-", "-o", built], input=program(task, *edits).encode(), check=True
    )
    status, out, _ = run(["check", "--task", task, "--run", "{}", built, "--json"])
    checks = json.loads(out)["files"][0]["checks"]
    likely = {check["method"]: check["likely"] for check in checks if not check["ok"]}
    assert likely == wrong
    assert status == bool(wrong)


def test_a_program_that_reads_one_field_only(tmp_path):
    (tmp_path / "one.py").write_text(IN_PYTHON)
    command = command_line([sys.executable, "-S", str(tmp_path / "one.py")])
    status, out, _ = run(["check", "--task", "numbers", "--run", command])
    assert status == 1 and out.count(" ok\n") == 2
    assert re.search(r"several fields +FAIL\n.*Field #2: +\(no line\)", out, re.DOTALL)


@pytest.mark.parametrize(
    "code, seconds, kind",
    [("import time; time.sleep(99)", 0.1, "timeout"), ("while 1: print('a' * 999)", 60, "endless")],
)
def test_a_program_that_will_not_end_is_stopped(code, seconds, kind):
    command = command_line([sys.executable, "-S", "-c", code])
    with WorkerPool(1) as pool:
        slow = Program("a", command, seconds)
        assert slow.run(slow.worker(pool), []).mishap.kind == kind
        assert not pool.living()


@pytest.mark.parametrize(
    "task, trial",
    [
        ("numbers", NumbersTrial((("*...", "....", "..*."), ("**.",)))),
        ("play", PlayTrial(("*...", "....", "...*"), ((0, 0, "#"), (2, 0, "0")))),
    ],
)
def test_the_example_in_a_task_is_right(task, trial):
    text = run(["starter", "--task", task]).out
    for title, lines in ("input", trial.input()), ("output", trial.output()):
        assert "\n".join([f"Example {title}:", "", *lines, "", ""]) in text


def test_the_right_numbers_are_our_engines():
    for trial in (trial for part in TASKS["numbers"]() for trial in part.trials):
        fields = []
        for board in trial.boards:
            game = Minesweeper.from_rows([*board, "." * len(board[0])])  # it needs a safe cell
            for i, row in enumerate(board):
                signs = (x if x == "*" else str(game.number(i, j)) for j, x in enumerate(row))
                fields.append("".join(signs))
        assert [line for line in trial.output() if line and "Field" not in line] == fields


def test_the_right_play_is_our_engines():
    for trial in (trial for part in TASKS["play"]() for trial in part.trials):
        game = Minesweeper.from_rows(trial.board)
        for i, j, sign in trial.moves:
            game.reveal(i, j) if sign == "0" else game.mark(i, j, {"#": 2, "@": 0}[sign])
        rows = [row.replace("*", ".") for row in game.view().to_rows()]
        assert trial.output() == [*rows, game.state().name.lower()]
