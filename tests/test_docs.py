"""The manual's examples run, and its tables keep up with the code."""

import doctest
import os
import re
import shlex
import subprocess

import pytest

from engine.console.commands import GAME_COMMANDS
from engine.console.options import make_parser
from engine.moves import Ignored
from tests.running import MINES, ROOT, last, run

PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    found = re.findall(f"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)
    assert found
    return pytest.mark.parametrize("block", sorted(found), ids=range(len(found)))


@pytest.mark.skipif(os.name != "posix", reason="needs a Unix shell")
@blocks("console")
def test_shell_sessions(block):
    command, _, expected = block.removeprefix("$ ").partition("\n")
    script = f'mines() {{ {shlex.join(MINES)} "$@"; }}; exec 2>&1; {command}'
    assert subprocess.run(["sh", "-c", script], capture_output=True, text=True).stdout == expected


@blocks("pycon")
def test_python_sessions(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@blocks("mines")
def test_lesson_plans(block):
    command, _, script = block.partition("\n")
    assert run(command.removeprefix("mines"), script)[::2] == (0, "")


@blocks("lesson")
def test_a_teachers_own_lesson(block, tmp_path):
    (tmp_path / "own.txt").write_text(block)
    result = run(["lesson", str(tmp_path / "own.txt")], "r 1 3")
    assert result.status == 0 and "Right." in result.out and "> prob" in result.out


@blocks("save")
def test_the_example_save(block, tmp_path):
    (tmp_path / "save").write_text(block)
    assert last(["--board", str(tmp_path / "save")], "redo")["changed"] == [[1, 5, "3"]]


def test_the_picture_is_what_export_makes(tmp_path):
    run("--seed 7", f"r 3 4\nf 1 4\nhint\nexport {tmp_path / 'hint.svg'}")
    assert (tmp_path / "hint.svg").read_text() == (ROOT / "docs/hint.svg").read_text()


def test_every_command_option_and_code_is_documented():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("engine/console/**/*.py"))
    codes = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) - {"interrupted", "no_rich"}  # terminal
    options = set(re.findall(r"--[a-z-]+", make_parser().format_help()))
    for word in {*GAME_COMMANDS.by_name, *codes, *options, *(why.value for why in Ignored)}:
        assert re.search(f"[` ]{re.escape(word)}[` ]", MANUAL), word


def test_links_and_paths_lead_somewhere():
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), link
        for path in re.findall(r"`((?:engine|tests)/[\w./]*)`", text):
            assert (ROOT / path).exists(), path
