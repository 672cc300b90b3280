"""What goes into the private copy of a loose file."""

import pytest

from mines.workers import submission
from tests.workers.running import FIRST_HIDDEN, bot_at, write

OURS = "from mines import probabilities\n" + FIRST_HIDDEN


def copied(source, beside):
    write({"bot.py": source, **beside})
    return {file.place for file in bot_at("bot.py").files} - {"bot.py"}


@pytest.mark.parametrize(
    "source, name",
    [
        ("import random, brain", "brain.py"),
        ("from brain import pick", "brain.py"),
        ("import brain as b", "brain.py"),
        ("importlib.import_module('brain')", "brain.py"),
        ("exec(open('brain.py').read())", "brain.py"),
        ("open('best.txt')", "best.txt"),
        ("open(f'level{n}.txt')", "level12.txt"),
        ("open('High Scores.csv')", "High Scores.csv"),
        ("open('.scores')", ".scores"),
        ("new Board()", "Board.java"),
    ],
)
def test_what_it_names_is_copied_and_nothing_else(source, name):
    others = {"other.py": "", "essay.pdf": "", "photos/a.txt": ""}
    assert copied(source, {name: "", **others}) == {name}


def test_so_are_folders_and_what_its_helpers_name():
    beside = {"engine/rule.py": "open('tables/a')", "tables/a": "", "engine/.git/HEAD": ""}
    assert copied("import engine.rule", beside) == {
        "engine",
        "engine/rule.py",
        "tables",
        "tables/a",
    }


@pytest.mark.parametrize("name", ["bob.py", "bob.txt", "bob/bot.py"])
def test_a_classmates_hand_in_is_not_copied_for_being_named(name):
    assert copied(f"open('{name}')", {name: FIRST_HIDDEN}) == set()


def test_at_home_it_may_import_a_file_that_looks_like_a_hand_in():
    assert copied("from brain import choose", {"brain.py": FIRST_HIDDEN}) == {"brain.py"}


@pytest.mark.parametrize(
    "source, theirs",
    [
        (OURS, OURS),
        (OURS, "input()"),
        (OURS, "from mines import probabilities\ndef chose(view): pass"),
        (OURS, "def probabilities(view): pass\n" + FIRST_HIDDEN),
        ("from mines import *\n" + FIRST_HIDDEN, OURS),
        ("import mines\nmines.probabilities", "class Minesweeper: pass"),
    ],
)
def test_a_classmates_mines_py_does_not_hide_ours(source, theirs):
    assert copied(source, {"mines.py": theirs}) == set()


@pytest.mark.parametrize(
    "source, own",
    [
        ("from mines import pick", "def pick(): pass"),
        ("from mines import (\n    pick,\n)", "from brain import pick"),
        ("import mines\nmines.EDGE", "EDGE = 1"),
        ("from mines import *\npick()", "def pick(): pass"),
    ],
)
def test_a_students_own_mines_py_is_copied(source, own):
    assert copied(source, {"mines.py": own}) == {"mines.py"}


def test_a_classmates_random_py_does_not_hide_pythons():
    assert copied("import random\nrandom.choice", {"random.py": "def ("}) == set()


def test_large_data_is_left_out(monkeypatch):
    monkeypatch.setattr(submission, "LARGEST_FILE", 100)
    beside = {"data/large": "x" * 101, "data/small": "x"}
    assert copied("open('data/' + name)", beside) == {"data", "data/small"}


def test_a_file_that_joins_later_never_replaces_one_that_is_there(folder):
    write({"bot.py": "import brain", "brain.py": "own", "other.py": "joined"})
    joined = bot_at("bot.py").with_files(dict.fromkeys(["brain.py", "new.py"], folder / "other.py"))
    texts = {file.place: file.original.read_text() for file in joined.files}
    assert texts == {"bot.py": "import brain", "brain.py": "own", "new.py": "joined"}
