"""The manual's examples run, and its tables keep up with the code."""

import doctest
import re

import pytest

from mines.moves import Ignored
from mines.solve.prompt import SOLVE_COMMANDS
from mines.start.table import GAME_COMMANDS
from tests.running import ROOT, last, run

PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    found = re.findall(f"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)
    assert found
    return pytest.mark.parametrize("block", sorted(found), ids=range(len(found)))


@blocks("session")
def test_sessions(block):
    """The lines after ">" go in, and what stands between them comes out, in that order."""
    command, _, shown = block.removeprefix("$ mines").partition("\n")
    result = run(command, "\n".join(re.findall("^> (.*)", shown, re.M)))
    pieces = [re.escape(piece) for piece in re.split("^> .*\n", shown, flags=re.M) if piece]
    assert pieces
    assert re.search(".*".join(pieces) + r"\Z", result.out + result.err, re.S)


@blocks("pycon")
def test_python_sessions(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@blocks("mines")
def test_lesson_plans(block):
    command, _, script = block.partition("\n")
    assert run(command.removeprefix("mines"), script)[::2] == (0, "")


@blocks("lesson")
def test_a_teachers_own_lesson(block, tmp_path):
    (tmp_path / "own.txt").write_text(block)
    result = run(["lesson", str(tmp_path / "own.txt")], "r 1 3")
    assert result.status == 0
    assert "Right." in result.out
    assert "> prob" in result.out


@blocks("save")
def test_the_example_save(block, tmp_path):
    (tmp_path / "save").write_text(block)
    assert last(["--board", str(tmp_path / "save")], "redo")["changed"] == [[1, 5, "3"]]


def test_the_picture_is_what_export_makes(tmp_path):
    run("--seed 5", f"r 3 4\nhint\nexport {tmp_path / 'hint.svg'}")
    assert (tmp_path / "hint.svg").read_text() == (ROOT / "docs/hint.svg").read_text()


def entries(column=0):
    """The code in one column of the manual's tables. A word in a sentence is no entry."""
    rows = [line.split("|")[1:] for line in MANUAL.splitlines() if line.startswith("|")]
    return [code for row in rows for code in re.findall("`(.+?)`", "".join(row[column:][:1]))]


@pytest.mark.parametrize("table", [GAME_COMMANDS, SOLVE_COMMANDS], ids=["game", "solve"])
def test_every_command_has_an_entry(table):
    """In a table whose first column is what to type: the tables of JSON's fields do not count."""
    rows = re.findall(r"^\| (?:Type|Option or command) \|.*\n((?:\|.*\n)+)", MANUAL, re.M)
    firsts = " ".join(row.split("|")[1] for row in "".join(rows).splitlines())
    names = {re.search("[^0-9 ]+|$", code)[0] for code in re.findall("`(.+?)`", firsts)}
    assert table.by_name.keys() - names == set()


@pytest.mark.parametrize("command", ["", "solve", "check", "starter", "simulate", "worksheet"])
def test_every_option_is_documented(command):
    options = set(re.findall(r"(?<![\w-])--[a-z-]+", run(f"{command} --help").out))
    code = " ".join(re.findall("`+([^`]+)`+", MANUAL) if command else entries())
    assert len(options) > 1
    assert options - set(re.findall(r"--[a-z-]+", code)) == set()


def test_every_code_has_an_entry():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("engine/**/*.py"))
    codes = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) - {
        "interrupted",
        "cannot_run",
    }
    assert codes - set(entries()) == set()
    assert {why.value for why in Ignored} - set(entries(column=2)) == set()


def test_links_and_paths_lead_somewhere():
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), link
        for path in re.findall(r"`((?:engine|tests)/[\w./]*)`", text):
            assert (ROOT / path).exists(), path


def test_links_lead_to_headings():
    for page, text in PAGES.items():
        for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text):
            target = (page.parent / link if link else page).read_text("utf-8")
            headings = re.findall("^#+ (.*)", target.lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], anchor


def test_the_way_of_a_line_is_where_mines_py_says():
    steps = re.findall(r"`(\w+)` in (engine/\S+\.py)", (ROOT / "mines.py").read_text("utf-8"))
    assert len(steps) == 6
    for name, path in steps:
        assert f"def {name}(" in (ROOT / path).read_text("utf-8")
