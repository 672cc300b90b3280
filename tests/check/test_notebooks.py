"""A notebook is marked as Jupyter would run it."""

import pytest

from mines.check.notebooks import python_code
from mines.workers.submission import Submission
from tests.check.running import NO_COLON, ONE_MARK, examined, notebook


def code_of(*cells):
    return python_code(Submission("a.ipynb", notebook(*cells).encode(), place="a.ipynb"))


@pytest.mark.parametrize("cell", ["j = (k\n     %cols)", 'HELP = """\n! is a wrong flag"""'])
def test_a_cell_that_is_python_is_not_touched(cell):
    assert code_of(cell) == (cell, [])


@pytest.mark.parametrize(
    "cell, code",
    [
        ("%matplotlib inline\nx = 1", "pass\nx = 1"),
        ("if True:\n    !ls", "if True:\n    pass"),
        ("files = !ls", "pass"),
        ("import random\nrandom.sample?", "import random\npass"),
        ("pip install colorama", "pass"),
        ("  import random", "import random"),
        ("%%time\nx = 1", "\nx = 1"),
        ("\n\n%%time\nx = 1", "\n\n\nx = 1"),
        ("%%time", ""),
        ("%%bash\nls -l /", "\n"),
        ("%time f()\nj = (k\n  %cols)", "pass\nj = (k\n  %cols)"),
    ],
)
def test_only_what_python_stumbles_over_is_taken_out(cell, code):
    assert code_of(cell) == (code, [])


def test_a_cell_that_is_no_python_is_passed_over_and_keeps_its_lines():
    code, (remark,) = code_of("x = 1\n", "y = 2\nmines check a.py", "z = 3")
    assert code.split("\n").index("z = 3") == 3
    assert remark.in_words() == "a cell was passed over: invalid syntax (line 3)"


def test_a_notebook_may_write_its_helper_and_its_class():
    cells = "%%writefile helpers.py\nFLAG = 2", "from helpers import FLAG"
    work = "%%writefile game.py\n" + ONE_MARK.replace("2", "FLAG")
    result = examined(notebook(*cells, work), "a.ipynb")
    assert result.passed() == 1
    assert result.remarks == []


@pytest.mark.parametrize(
    "cells, look", [((NO_COLON, ONE_MARK), False), ((ONE_MARK, NO_COLON), True)]
)
def test_the_last_version_of_the_class_counts(cells, look):
    assert examined(notebook(*cells), "a.ipynb").needs_look() is look


def test_a_file_that_is_no_notebook_needs_a_look():
    assert examined("{", "a.ipynb").unfit.message == "it is not a Jupyter notebook"


@pytest.mark.parametrize(
    "magic, text",
    [
        ("%%writefile notes.txt", "two\n"),
        ("%%file 'notes.txt'", "two\n"),
        ("%%writefile -a notes.txt", "one\ntwo\n"),
    ],
)
def test_a_cell_replaces_a_file_or_adds_to_it_as_in_jupyter(folder, magic, text):
    code, _ = code_of("%%writefile notes.txt\none", f"{magic}\ntwo")
    exec(code, {})
    assert (folder / "notes.txt").read_text() == text
