"""A class's work as it is downloaded: one row for each student, and a report for each."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from mines.check import class_files
from tests.check.corpus import program
from tests.running import ROOT, run

# These are quick to mark. The first gets one mark, and the second none.
MARKS = "class Minesweeper:\n    def mark(self, i, j): self.mask[i][j] = 2 - self.mask[i][j]\n"
STARTER = (
    "class Minesweeper:\n    def mark(self, i, j): raise NotImplementedError('is still to do')"
)
IMPORTS = f"import helpers\n{MARKS}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def zipped(files, name="class.zip"):
    with ZipFile(name, "w", ZIP_DEFLATED) as archive:
        for inner, text in files.items():
            archive.writestr(inner, text)
    return Path(name).read_bytes()


def marks(*words):
    rows = json.loads(run(["check", *words, "--json"]).out)["files"]
    return [(row["student"], row["error"] or row["passed"]) for row in rows]


def test_moodle():
    ada, other = (f"Ada King_{n}_assignsubmission_" for n in (11, 12))
    inner = zipped({"game/final.py": IMPORTS, "game/helpers.py": "", "game/a.py": STARTER}, "a.zip")
    zipped(
        {
            f"week 3/{ada}file_/minesweeper.py.txt": MARKS,
            f"week 3/{ada}onlinetext_/onlinetext.html": "",
            f"week 3/{other}file_/essay.pdf": "",
            "week 3/Bo_13_assignsubmission_file_work.zip": inner,
            "week 3/Cy_14_assignsubmission_file_/work.zip": "damaged",
            "week 3/Di_15_assignsubmission_file_/": "",
            "__MACOSX/week 3/._a.py": "",
        }
    )
    assert marks("class.zip") == [
        ("Ada King", 1),
        ("Ada King", "there is no Python file or notebook, only essay.pdf"),
        ("Bo", 1),
        ("Cy", "the zip cannot be unpacked: File is not a zip file"),
        ("Di", "it is empty"),
    ]
    run("check class.zip --feedback out")
    assert len(os.listdir("out")) == 5 and "essay.pdf" in Path("out/Ada King (2).txt").read_text()


def test_canvas():
    files = {
        "kingada_LATE_11_501_minesweeper-1.py": IMPORTS,
        "kingada_LATE_11_502_helpers-1.py": "",
    }
    write({f"c/{name}": text for name, text in (files | {"bo_12_503_mine.py": IMPORTS}).items()})
    missing = "ModuleNotFoundError: No module named 'helpers' (line 1)"
    assert marks("c") == [("bo", missing), ("kingada", 1)]


def test_a_folder_for_each_student_or_for_only_one():
    write({"c/ada/src/game.py": MARKS, "c/ada/minesweeper.py": STARTER, "c/ada/.git/HEAD": ""})
    assert marks("c") == [("ada", 1)]
    write({"c/bo/minesweeper.py": MARKS, "c/README.md": ""})
    assert marks("c") == [("ada", 1), ("bo", 1)]
    assert marks("c/*/minesweeper.py") == [("ada", 0), ("bo", 1)]
    assert marks("c/ada", "c/bo") == [("ada", 1), ("bo", 1)]


def test_plain_files_a_helper_and_a_notebook():
    cells = [["%matplotlib inline\n", "if True:\n", "    !ls"], ["%%bash\n", "ls -l /"], [MARKS]]
    cells.append(["mines check minesweeper.py"])  # meant for a shell
    notebook = {"cells": [{"cell_type": "code", "source": lines} for lines in cells]}
    notebook["cells"].append({"cell_type": "markdown", "source": "My game"})
    write({"c/ada.py": IMPORTS, "c/ada.pdf": "", "c/helpers.py": "", "c/cy.ipynb": "{"})
    write({"c/bo.ipynb": json.dumps(notebook)})
    assert marks("c") == [("ada", 1), ("bo", 1), ("cy", "it is not a Jupyter notebook")]
    out = run("check c --feedback reports").out
    assert "1 could not be run" in out and "--feedback" not in out


def test_a_zip_stays_in_its_temporary_folder_and_within_its_limits(monkeypatch):
    os.mkdir("temp")
    monkeypatch.setattr("tempfile.tempdir", os.path.abspath("temp"))
    zipped({"../../../ada.py": MARKS, "bo.py": " " * 2**21})
    assert marks("class.zip")[0] == ("ada", 1)
    for limit, words in ("MOST_MIB", "over 1 MiB"), ("MOST_FILES", "over 1 files"):
        monkeypatch.setattr(class_files, limit, 1)
        status, out, err = run("check class.zip")
        assert (status, out) == (2, "") and words in err
    assert sorted(path.name for path in Path().rglob("*")) == ["class.zip", "temp"]


def test_feedback_and_marks_keep_a_teachers_comments():
    write({"c/=ada.py": MARKS, "c/bo.py": "def ("})
    command = "check c --feedback c/out --csv c/marks.csv"
    assert run(command).status == run(command).status == 1
    rows = list(csv.reader(Path("c/marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[-1] for row in rows] == ["student", "'=ada", "bo"] and rows[0][-2] == "problem"
    letter = Path("c/out/bo.txt").read_text()
    assert "SyntaxError" in letter and "ada" not in letter
    write({"c/out/bo.txt": letter + "See me.\n"})
    assert run(command).status == 2
    assert run(f"{command} --force").status == 1


def test_the_recipe_for_pytest():
    page = (ROOT / "docs/assignment.md").read_text("utf-8")
    write({"test_minesweeper.py": re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]})
    write({"minesweeper.py": MARKS})
    path = os.pathsep.join([str(ROOT), *filter(None, sys.path)])
    env = os.environ | {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True, env=env)
    assert "4 failed, 1 passed" in done.stdout and "test_method[reveal]" in done.stdout


# ---- Other languages

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="its commands are for sh")


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_each_student_is_built_once_in_a_folder_of_their_own():
    right = '#include "given.h"\n#include "own.h"\n' + program("numbers")
    write(
        {"c/ada/my game.c": right, "c/ada/own.h": "", "c/bo/a.c": "int main( {", "c/cy/a.pdf": ""}
    )
    write({"include/given.h": "", "out/prog": "stale"})
    build = "gcc -Iinclude {} -o out/prog"
    ada, bo, cy = marks("c", "--task=numbers", "--build", build, "--run", "./out/prog")
    assert ada == ("ada", 3) and cy == ("cy", "there is no program, only a.pdf")
    assert re.match(r"the build failed: \S*a.c:1:\d+: error", bo[1])
    assert Path("out/prog").read_text() == "stale"


@needs_sh
@pytest.mark.parametrize("command", ["cat '{}'", 'cat "{}"', "cat {}", "sh -c 'cat {}'"])
def test_a_name_stays_a_name(command):
    write({"a;touch RAN;$(touch RAN) '.c": "its text"})
    command += "; ls | grep -x RAN; true"
    out = run(["check", "--task=numbers", "--run", command, "*.c", "--json"]).out
    assert json.loads(out)["files"][0]["checks"][0]["got"] == "its text\n"


@needs_sh
def test_paths_from_the_teachers_folder_work_and_nothing_there_is_written(monkeypatch):
    write({"tools/show.sh": 'cat data/start "$1"', "here/data/start": "1", "here/c/a.txt": "2"})
    write({"here/copy": "mine"})
    monkeypatch.chdir("here")
    command = "cp ./{} copy && sh ../tools/show.sh copy"
    out = run(["check", "--task=numbers", "--run", command, "c/a.txt", "--json"]).out
    assert json.loads(out)["files"][0]["checks"][0]["got"] == "12\n"
    assert Path("copy").read_text() == "mine"


@needs_sh
def test_a_command_may_take_each_students_folder():
    write({"c/ada/out": "1", "c/bo b/out": "2"})
    out = run(["check", "--task=numbers", "--run", "cat {}/out", "c/*", "--json"]).out
    assert [row["checks"][0]["got"] for row in json.loads(out)["files"]] == ["1\n", "2\n"]
