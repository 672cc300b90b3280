"""Programs in other languages, judged by their input and output."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mines.check.calls import as_mines
from mines.check.examples import example_lines
from mines.check.named_files import files_named_in
from mines.check.plain_rules import Right
from mines.check.programs import Recipe, mark_program
from mines.check.results import Failure
from mines.check.slips import Slip
from mines.check.tasks import TASKS, NumbersTrial, TaskPart, play_trial
from mines.wording.phrases import command_line
from mines.workers.pool import WorkerPool
from tests.check.corpus import program
from tests.check.running import PYTHON, marks, rows
from tests.running import run
from tests.workers.running import bot, write

needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="its commands are for sh")

ONE_FIELD = [TaskPart("one field", [NumbersTrial(((".",),))], "number", pays_for_form=True)]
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


def on_one_field(source, name, recipe):
    with WorkerPool(1) as pool:
        return mark_program(pool, ONE_FIELD, recipe, bot(source, name))


@pytest.fixture
def one_trial(monkeypatch):
    """For tests of how a program is run, which need not wait for a whole task."""
    monkeypatch.setitem(TASKS, "numbers", lambda: ONE_FIELD)


def printed(*words):
    return [row["checks"][0]["got"] for row in rows("--task=numbers", *words)]


@needs_gcc
@pytest.mark.parametrize(
    "task, edits, wrong",
    [
        ("numbers", [], {}),
        ("numbers", [("memset(field, 0, sizeof field);", "")], {"several fields": Slip.LEFT_OVER}),
        ("numbers", [('if (count) puts("");', "")], {"several fields": Slip.EMPTY_LINES}),
        ("numbers", [("if (count) puts", "puts")], {"several fields": Slip.EMPTY_LINES}),
        ("numbers", [("Field", "field")], {"several fields": Slip.LETTER_CASE}),
        ("numbers", [("++count", "count = 1")], {"several fields": None}),
        ("numbers", [("i <= rows; i++, ", "i <= rows && i < 100; i++, ")], {"large fields": None}),
        ("play", [], {}),
        ("play", [("char sign;", 'char sign; puts("");')], {"state": Slip.EMPTY_LINES}),
        ("play", [('"playing"', '"Playing"')], {"state": Slip.LETTER_CASE}),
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
def test_a_program_in_c(task, edits, wrong):
    source = program(task, *edits).encode()
    subprocess.run(["gcc", "-xc", "-", "-o", "my program"], input=source, check=True)
    (row,) = rows("--task", task, "--run", "{}", "my program")
    assert {check["method"]: check["likely"] for check in row["checks"] if not check["ok"]} == wrong


def test_a_student_tries_their_own_program_with_the_files_of_their_folder():
    write({"one.py": "import src.fields", "src/fields.py": IN_PYTHON})
    out = run(["check", "--task", "numbers", "--run", f"{PYTHON} one.py"]).out
    assert out.count(" ok\n") == 2, out
    assert re.search(r"several fields +FAIL\n.*Field #2: +\(no line\)", out, re.DOTALL)


@pytest.mark.parametrize(
    "code, seconds, kind",
    [("import time; time.sleep(99)", 0.1, "timeout"), ("while 1: print('a' * 999)", 60, "endless")],
)
def test_a_program_that_will_not_end_is_stopped(code, seconds, kind):
    result = on_one_field(code, "a.py", Recipe(f"{PYTHON} {{}}", seconds=seconds))
    assert result.checks[0].failure.got.kind == kind


def test_a_class_is_told_the_whole_command_for_checking_one_program(one_trial):
    write({"a.py": "print(1)", "b.py": "print(2)"})
    options = ["--task", "numbers", "--run", f"{PYTHON} {{}}", "--build", "cd ."]
    options += ["--time-limit", "30"]
    out = run(["check", *options, "a.py", "b.py"]).out
    assert out.count("wrong output") == 2
    assert f"  {command_line(['mines', 'check', *options, 'a.py'])}\n" in out


def test_a_build_that_fails_in_silence_gives_its_status():
    result = on_one_field("", "a.c", Recipe("./a.out", "exit 3"))
    assert result.unfit.message == "the build failed: it ended with status 3"


def test_a_long_output_is_shown_from_just_before_its_first_difference():
    expected = "".join(f"row {n}\n" for n in range(1, 100))
    got = expected.replace("row 50", "row ??")
    shown = "\n".join(example_lines(Failure(None, "1 1\n", "output", expected, got)))
    assert "(from line 48)" in shown
    assert re.search(r"row 50 +row \?\?\n +\^\^ +\^\^\n", shown)
    assert shown.endswith("(and more)")


def test_stray_empty_lines_do_not_hide_the_line_that_is_wrong():
    lines = example_lines(Failure(None, "1 1\n", "output", "one\ntwo\n", "\none\n\ntwx\n"))
    assert "".join(lines).count("^") == 2
    assert lines[-1] == "(Empty lines are left out here.)"


def test_a_script_with_a_typo_needs_a_look_and_is_quoted(one_trial):
    write({"a.py": "x = 1\nif x\n    pass"})
    out = run(["check", "--task=numbers", "--run", f"{PYTHON} {{}}", "a.py"]).out
    assert out.splitlines()[1:] == ["    line 2:  if x", "a.py: no mark yet. It needs a look."]


@needs_gcc
def test_a_program_built_with_address_sanitizer_passes_though_it_leaks():
    source = (
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { malloc(9); puts("Field #1:\\n0"); }'
    )
    result = on_one_field(source, "a.c", Recipe("./a.out", "gcc -fsanitize=address {}"))
    if result.unfit and "asan" in result.unfit.message:
        pytest.skip("this compiler has no AddressSanitizer")
    assert result.passed() == 1


@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
def test_java_passes_with_the_heap_of_a_large_machine_and_a_temporary_file():
    source = """class A { public static void main(String[] a) throws Exception {
        java.io.File.createTempFile("log", ".txt");
        System.out.println("Field #1:\\n0"); } }"""
    result = on_one_field(source, "A.java", Recipe("java -XX:MaxRAM=512g {}", seconds=60))
    assert result.passed() == 1


# ---- Each student's own copy


@needs_gcc
def test_each_student_is_built_in_a_copy_of_their_own(one_trial):
    right = '#include "given.h"\n#include "own.h"\n' + program("numbers")
    write(
        {"c/ada/my game.c": right, "c/ada/own.h": "", "c/bo/a.c": "int main( {", "c/cy/a.pdf": ""}
    )
    write({"include/given.h": "", "out/prog": "stale"})
    build = "gcc -Iinclude {} -o out/prog"
    ada, bo, cy = marks("c", "--task=numbers", "--build", build, "--run", "./out/prog")
    assert ada == ("ada", 1)
    assert re.match(r"the build failed: \S*a.c:1:\d+: error.*\(line 1\)", bo[1])
    assert cy == ("cy", "there is no program, only a.pdf")
    assert Path("out/prog").read_text() == "stale"


@needs_sh
@pytest.mark.parametrize("command", ["cat '{}'", 'cat "{}"', "cat {}", "sh -c 'cat {}'"])
def test_a_name_stays_a_name(one_trial, command):
    write({"a;touch RAN;$(touch RAN) '.c": "its text"})
    assert printed("--run", f"{command}; ls | grep -x RAN; true", "*.c") == ["its text\n"]


def test_paths_from_the_teachers_folder_work_and_nothing_there_is_written(one_trial, monkeypatch):
    show = "import sys; print(open(sys.argv[1]).read(), open(sys.argv[2]).read()); open('log', 'w')"
    write({"my tools/show.py": show, "here/data/start": "1", "here/c/a.c": "2", "here/log": "mine"})
    monkeypatch.chdir("here")
    command = f'{PYTHON} "../my tools/show.py" data/start {{}} log'
    assert printed("--run", command, "c/a.c") == ["1 2\n"]
    assert Path("log").read_text() == "mine"


@pytest.mark.parametrize(
    "command, expected",
    [
        ("gcc -I. {} *.c", {"given.h"}),
        ("gcc {} lib/*.c", {"lib/a.c"}),
        ("cat c/bo.c c", {"c/notes.txt"}),
        ("gcc {} --sysroot=lib -o lib/new", {"lib/a.c"}),
    ],
)
def test_neither_a_hand_in_nor_a_model_answer_is_copied_for_a_command(folder, command, expected):
    main = "int main() {}"
    write({"given.h": "", "model.c": main, "lib/a.c": "", "c/bo.c": main, "c/notes.txt": ""})
    named = files_named_in(command, classmates=[folder / "c/bo.c"])
    assert {place for place, path in named.items() if path.is_file()} == expected


@needs_sh
def test_a_command_may_take_each_students_folder(one_trial):
    write({"c/ada/out": "1", "c/bo b/out": "2"})
    assert printed("--run", "cat {}/out", "c/*") == ["1\n", "2\n"]


# ---- The tasks themselves


@pytest.mark.parametrize(
    "task, trial",
    [
        ("numbers", NumbersTrial((("*...", "....", "..*."), ("**.",)))),
        ("play", play_trial("*.../..../...*", "1 1 #, 3 1 0")),
    ],
)
def test_the_example_in_a_task_is_right(task, trial):
    text = run(["starter", "--task", task]).out
    for title, lines in ("input", trial.input()), ("output", trial.output()):
        assert "\n".join([f"Example {title}:", "", *lines, "", ""]) in text


@pytest.mark.parametrize("task", TASKS)
def test_the_plain_rules_print_what_our_game_does(task):
    def plain_game(board):
        return Right(as_mines(board), [[0] * len(row) for row in board])

    for part in TASKS[task]():
        for trial in part.trials:
            assert trial.output(plain_game) == trial.output()
