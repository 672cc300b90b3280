"""A class is marked as each of its students would be alone, and nobody's files are harmed."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.check.running import NO_COLON, ONE_MARK, STARTER, marks, rows
from tests.running import ROOT, run
from tests.workers.running import write

WRITES = """
import os, tempfile
for place in ".", "~", tempfile.gettempdir(), os.path.dirname(__file__):
    for name in "best.txt", "log.txt":
        with open(os.path.join(os.path.expanduser(place), name), "w") as file:
            file.write("not a number")
"""
READS = """
import os, tempfile
for place in ".", "~", tempfile.gettempdir():
    path = os.path.join(os.path.expanduser(place), "best.txt")
    FLAG = int(open(path).read()) if os.path.exists(path) else FLAG
"""


def test_a_mark_is_the_same_alone_and_in_any_class(folder, monkeypatch):
    write({"teacher/log.txt": "mine", "c/best.txt": "2", "c/helpers.py": "FLAG = 2"})
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder / "teacher"))
    needs_flag = ONE_MARK.replace("2 -", "FLAG -")
    write(
        {
            "c/ada.py": WRITES + ONE_MARK,
            "c/bo.py": READS + needs_flag,
            "c/cy.py": f"import random\nfrom helpers import FLAG\nrandom.choice\n{needs_flag}",
            "c/random.py": f"import random\nrandom.choice\n{ONE_MARK}",
        }
    )
    monkeypatch.chdir("teacher")
    together = rows("../c")
    assert [(row["passed"], row["remarks"]) for row in together] == [(1, [])] * 4
    assert [rows(row["name"])[0] for row in together[1:3]] == together[1:3]
    assert os.listdir() == ["log.txt"]
    assert Path("log.txt").read_text() == "mine"
    assert Path("../c/best.txt").read_text() == "2"


@pytest.mark.parametrize(
    "files",
    [
        {"mines.py": ONE_MARK},
        {"a.py": "from mines import Minesweeper", "mines.py": ONE_MARK},
        {"a.py": "from engine import Minesweeper", "engine.py": ONE_MARK},
        {"a.py": "from engine.game import *", "engine/game.py": ONE_MARK},
        {"game/a.py": f"from .rules import X\n{ONE_MARK}", "game/rules.py": "X = 1"},
        {"a.py": f"from mines.rules import X\n{ONE_MARK}", "mines/rules.py": "X = 1"},
        {"a.py": f"from queue import Mine\n{ONE_MARK}", "queue.py": "class Mine: pass"},
    ],
)
def test_a_students_own_module_is_theirs_whatever_its_name(files):
    write(files)
    (row,) = rows(next(iter(files)))
    assert row["passed"] == 1
    assert row["remarks"] == []


def test_the_class_may_be_inside_a_package():
    game = f"from .rules import A\nfrom engine.rules import B\nopen('data.txt')\n{ONE_MARK}"
    files = {"engine/game.py": game, "engine/rules.py": "A = B = 1", "engine/data.txt": ""}
    write({f"c/A_1_assignsubmission_file/{name}": text for name, text in files.items()})
    (row,) = rows("c")
    assert row["passed"] == 1
    assert row["remarks"] == []


def test_a_package_is_not_a_second_student():
    files = {
        "main.py": "from game.board import *",
        "game/__init__.py": "",
        "game/board.py": ONE_MARK,
    }
    write({f"c/ada/{name}": text for name, text in files.items()})
    write({"c/bo.py": STARTER})
    assert [row["passed"] for row in rows("c/ada")] == [1]
    assert [row["passed"] for row in rows("c")] == [1, 0]


def test_of_several_files_the_best_counts_and_the_others_are_named():
    write({"c/ada/a.py": STARTER, "c/ada/b.py": ONE_MARK, "c/ada/old/c.py": NO_COLON})
    write({"c/bo/minesweeper.py": STARTER, "c/bo/work.py": NO_COLON})
    ada, bo = rows("c")
    assert Path(ada["name"]) == Path("c/ada/b.py")
    assert ada["remarks"][0].endswith("a.py (0 of 5) and old/c.py (it could not be run)")
    assert bo["needs_look"] is True


def test_the_table_says_who_had_several_files():
    write({"c/ada/a.py": NO_COLON, "c/ada/b.py": NO_COLON, "c/bo/": ""})
    assert "Several files, of which the best counts: ada\n" in run("check c").out


def test_work_that_needs_a_look_is_not_shown_as_a_0():
    write({"c/ada_LATE_11_1_a.py": NO_COLON, "c/=bo_12_2_a.py": STARTER})
    out = run("check c --csv marks.csv").out
    assert re.search(r"\nada +- +- +- +- +- +look +SyntaxError", out)
    bo, ada = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    fields = "student", "id", "late", "needs_look", "passed", "reset"
    assert [ada[field] for field in fields] == ["ada", "11", "True", "True", "", ""]
    assert [bo[field] for field in fields] == ["'=bo", "12", "False", "False", "0", "to do"]
    assert list(ada)[-2:] == ["problem", "student"]


def test_the_table_names_a_first_problem_that_is_no_classic_slip():
    number = "class Minesweeper:\n    def number(self, i, j): return "
    write({"c/ada.py": number + "77", "c/bo.py": number + "1/0", "c/cy.py": f"1/0\n{ONE_MARK}"})
    _, ada, bo, cy, *_ = run("check c").out.splitlines()
    assert ada.endswith("number(0, 0) is wrong")
    assert bo.endswith("ZeroDivisionError: division by zero (line 2)")
    assert cy.endswith("(a remark)")


def test_a_class_report_ends_with_its_commonest_slips():
    swapped = ONE_MARK.replace("self, i, j", "self, j, i")
    flags_open = (
        "class Minesweeper:\n    def mark(self, i, j): self.mask[i][j] = 2 * (self.mask[i][j] < 2)"
    )
    write({"c/ada.py": flags_open, "c/bo.py": swapped, "c/cy.py": swapped})
    assert run("check c").out.splitlines()[-3:] == [
        "The commonest slips:",
        "   2  rows and columns swapped",
        "   1  a flag put on an open cell",
    ]


def test_an_earlier_runs_output_is_no_student_and_a_teachers_comment_is_kept():
    write({"c/Ada.pdf": "", "c/ada .pdf": "", "c/bo.py": "def ("})
    command = "check c --feedback c/out --csv c/marks.csv"
    assert run(command).status == 1
    assert sorted(os.listdir("c/out")) == ["Ada.txt", "ada (2).txt", "bo.txt"]
    assert run("check c --feedback c/reports.zip").status == 1
    assert [name for name, _ in marks("c")] == ["Ada", "ada ", "bo"]
    assert run(command).status == 1

    write({"c/out/bo.txt": "See me.\n" + Path("c/out/bo.txt").read_text()})
    assert run(command).status == 2
    assert run(f"{command} --force").status == 1


def test_the_recipe_for_pytest_works_beside_a_students_own_mines_py():
    page = (ROOT / "docs/assignment.md").read_text("utf-8")
    write({"test_minesweeper.py": re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]})
    write({"minesweeper.py": "from mines import FLAG\n" + ONE_MARK.replace("2", "FLAG")})
    write({"mines.py": "FLAG = 2"})
    path = os.pathsep.join([str(ROOT), *filter(None, sys.path)])
    env = os.environ | {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "--tb=no"]
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert "4 failed, 1 passed" in done.stdout
    assert "test_method[reveal]" in done.stdout
