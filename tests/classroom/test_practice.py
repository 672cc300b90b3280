"""`mines practice` and `mines worksheet`."""

import re
from xml.etree import ElementTree

import pytest

from mines.classroom.worksheet import key_html
from mines.solver.advice import easiest_deduction
from mines.solver.puzzles import Puzzle
from mines.start.main import first_screen_for, open_session
from mines.start.options import read_options
from mines.view import View
from tests.classroom.test_puzzles import clues_of, easiest, proven_with_total
from tests.running import replies, run, say


def practise(kind, *tries):
    """Each try is "right", "guess" or a command. Returns the JSON fields of the last reply."""
    options = read_options(["practice", *kind.split(), "--seed", "3"])
    session = open_session(options, interactive=False)
    first_screen_for(session, options)
    for each in tries:
        if not session.question and each != "back":
            assert say(session, "next").data["kind"] == easiest(session.view())[0]
        view, verb = (
            session.view(),
            "f" if session.question and session.question.name == "mine" else "r",
        )
        known = proven_with_total(view, list(clues_of(view)))
        unsure = (at for at, glyph in enumerate(view.cells) if glyph == "." and at not in known)
        if each in ("right", "guess"):
            cell = easiest_deduction(view).cell if each == "right" else next(unsure)
            each = f"{verb} {view.grid.name(cell)}"
        reply = say(session, each)
    return reply.data["kind"], reply.data["tally"]["right"], reply.data["tally"]["asked"]


@pytest.mark.parametrize(
    ("lines", "costs"),
    [
        *((line, False) for line in ["hint 3", "xray off", "why 9 9", "bits", "auto 0", "ask"]),
        *((line, False) for line in ["expect playing", "review", "undo", "hints", "peek 1 1"]),
        *((line, True) for line in ["hint", "odds", "xray", "1 1 bits", "expect mine 1 1"]),
        ("hint; back", True),
        ("xray on; xray off", True),
    ],
)
def test_only_help_that_was_given_costs_the_mark(lines, costs):
    assert practise("", *lines.split("; "), "right") == ("single", int(not costs), 1)


def test_an_xray_that_is_left_on_costs_the_next_mark_too():
    assert practise("", "xray on", "right", "xray off", "right", "right") == ("single", 1, 3)


@pytest.mark.parametrize(
    ("kind", "tries", "outcome"),
    [
        ("", "right right", ("single", 2, 2)),
        ("", "right right right", ("pair", 3, 3)),
        ("", "right right guess right right", ("single", 3, 4)),
        ("", "right right skip right", ("single", 3, 4)),
        ("", "right right hint right", ("single", 2, 3)),
        ("", "right right nudge right", ("pair", 3, 3)),
        ("", "right back right back right", ("single", 1, 1)),
        ("Pair", "right " * 10, ("count", 10, 10)),
    ],
)
def test_three_clean_answers_in_a_row_move_up_a_kind(kind, tries, outcome):
    assert practise(kind, *tries.split()) == outcome


def test_piped_practice_repeats_with_a_seed_and_stops_with_its_input():
    played = replies("practice pair --seed 5", "skip", "skip")
    assert [reply.get("question") is not None for reply in played] == [True, False] * 2 + [True]
    assert played == replies("practice pair --seed 5", "skip", "skip")
    assert played[0]["board"] != replies("practice pair --seed 6")[0]["board"]


def test_an_unknown_kind_is_refused():
    result = run("practice pairs")
    assert result.status == 2
    assert "Did you mean pair?" in result.err


def boards_on(page):
    """The positions, read back from the pictures and the words above them."""
    for total, svg in re.findall(r"(\d+) mines in all\.</p>(<svg.*?</svg>)", page, re.S):
        cells = [text.text for text in ElementTree.fromstring(svg) if text.get("font-weight")]
        yield View(5, 6, int(total), "".join(cells))


def test_each_student_gets_a_different_page_and_the_key_is_true(tmp_path):
    arguments = ["worksheet", str(tmp_path / "w.html"), "--copies", "3", "--seed", "987654"]
    assert run(arguments).status == 0
    sheets, key = ((tmp_path / name).read_text("utf-8") for name in ("w.html", "w-key.html"))
    assert sheets.count("Name: ___") == sheets.count("<section") == key.count("<section") == 3
    assert "987654" not in sheets
    assert "seed" not in sheets
    assert "seed 987654" in key
    assert not re.search("src=|href=|url\\(|<script", sheets + key)
    boards = list(boards_on(sheets))
    kinds = ["single", "single", "pair", "pair", "suppose", "count"]
    assert len(set(boards)) == 18
    assert [easiest(view)[0] for view in boards] == kinds * 3
    tasks, accepted = re.findall(r"Find a (\w+)", sheets), re.findall(r"Accept (.*?)\.</b>", key)
    for view, task, cells in zip(boards, tasks, accepted, strict=True):
        known = proven_with_total(view, list(clues_of(view)))
        right = [view.grid.name(at) for at in sorted(known) if known[at] == (task == "mine")]
        assert re.findall(r"\d \d", cells.replace(",", " ")) == right
    assert run(arguments).status == 0
    assert (tmp_path / "w.html").read_text("utf-8") == sheets


def test_the_key_accepts_every_right_cell_however_many_there_are():
    view = View.from_rows(["......", "000000", "......", "......"], mines=1)
    layout = bytes(23) + b"\1"
    key = key_html([[Puzzle(view=view, layout=layout, answer=easiest_deduction(view))]], seed=1)
    accepted = re.findall(r"\((\d),(\d)\)", key.partition("Accept")[2])
    assert accepted == [(row, col) for row in "13" for col in "123456"]


def test_a_worksheet_of_one_kind(tmp_path):
    run(["worksheet", str(tmp_path / "w.html"), "--kind", "pair", "--count", "2", "--copies", "2"])
    boards = boards_on((tmp_path / "w.html").read_text("utf-8"))
    assert [easiest(view)[0] for view in boards] == ["pair"] * 4


@pytest.mark.parametrize("name", ["w.html", "w-key.html"])
def test_only_an_earlier_worksheet_is_replaced(name, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    run("--seed 7", f"export {folder / name}")
    picture = (folder / name).read_bytes()
    result = run(["worksheet", str(folder / "w.html")])
    assert result.status == 2
    assert "already exists" in result.err
    assert [path.read_bytes() for path in folder.iterdir()] == [picture]


@pytest.mark.parametrize(
    "words",
    ["w.pdf", "w.html --kind hard", "w.html --count 0", "w.html --count 21", "w.html --copies 0",
     "w.html --seed x", "nowhere/w.html --copies 1 --count 1"],
)  # fmt: skip
def test_a_bad_worksheet_is_refused(words, tmp_path):
    name, *options = words.split()
    result = run(["worksheet", str(tmp_path / name), *options])
    assert result.status == 2
    assert result.err.startswith("mines")
    assert not [*tmp_path.glob("w*")]


@pytest.mark.parametrize("count", [1, 7, 13, 20])
def test_a_page_has_a_place_for_each_of_its_puzzles(count, tmp_path):
    options = f"--kind single --copies 1 --seed 1 --count {count}"
    run(["worksheet", str(tmp_path / "w.html"), *options.split()])
    page = (tmp_path / "w.html").read_text("utf-8")
    down, across = map(int, re.findall(r"repeat\((\d+),", page))
    assert len(list(boards_on(page))) == count
    assert (down - 1) * across < count <= down * across
