import re

import pytest

from engine.console.classroom.presentation import Presentation
from engine.console.classroom.scripts import lessons
from mines import Minesweeper
from tests.reference import Reference
from tests.running import last, layout_of, replies, run

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."


def test_looking_inside_changes_nothing():
    looks = ["xray", "trace 3 4", "trace 3 4 depth", "bits 1 1", "show"]
    assert last("--seed 7", *looks, "r 8 1") == last("--seed 7", "r 8 1")


def test_xray_follows_the_moves_while_it_is_on():
    on, off = replies("", "setup *..", "xray on", "f 1 1", "xray off", "r 1 2")[3::2]
    assert (on["mine"], on["mask"]) == ([[1, 0, 0]], [[2, 0, 0]]) and "mine" not in off


@pytest.mark.parametrize("seed", range(10))
def test_trace_against_real_waves_and_real_recursion(seed):
    game = Minesweeper(7, 9, 6, seed)
    game.reveal(3, 3)
    reference = Reference(layout_of(game))
    order, depths = [], []

    def recurse(cell, depth):
        if cell not in order and cell != (0, 0):
            order.append(cell), depths.append(depth)
            for other in reference.around(cell) if reference.number(cell) == 0 else ():
                recurse(other, depth + 1)

    recurse((3, 3), 1)
    *_, waves, deep = replies(f"7 9 6 --seed {seed}", "f 1 1", "trace 4 4", "trace 4 4 depth")
    assert (deep["order"], deep["depths"]) == ([[i + 1, j + 1] for i, j in order], depths)
    wave, done = {(3, 3)}, {(0, 0)}
    for traced in waves["waves"]:
        assert {(row - 1, col - 1) for row, col in traced} == wave
        done |= wave
        wave = {c for z in wave if reference.number(z) == 0 for c in reference.around(z)} - done
    assert not wave


def test_trace_depth_survives_what_recursion_would_not():
    assert "overflow" in last("60 0", "trace 1 1 depth")["message"]


@pytest.mark.parametrize(
    ("cell", "byte", "revealed", "flagged"),
    [("1 1", 0xE0, 0x60, 0xE0), ("1 2", 0x12, 0x12, 0x52), ("1 3", 0xA0, 0x20, 0xE0),
     ("1 4", 0x91, 0x11, 0xD1), ("1 5", 0x80, 0x00, 0xC0)],
)  # fmt: skip
def test_bits(cell, byte, revealed, flagged):
    reply = last("", "setup Fo*..", f"bits {cell}")
    assert (reply["byte"], reply["revealed"], reply["flagged"]) == (byte, revealed, flagged)


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ([CORNER, "ask safe", "r 3 4"], "right"),
        ([CORNER, "ask safe", "r 3 4 3 3"], "wrong"),
        ([CORNER, "ask safe", "f 3 3", "c 2 3"], "right"),
        ([CORNER, "ask mine", "f 3 3"], "right"),
        ([CORNER, "ask mine", "f 3 4"], "wrong"),
        ([CORNER, "ask mine", "r 3 4"], "other"),
        ([CORNER, "ask safe", "skip"], "skipped"),
        (["setup o*o..*.", "ask safe", "r 1 7"], "lucky"),
        (["setup o*o..*.", "ask safe", "r 1 6"], "wrong"),
        (["setup o*o..*.", "ask mine", "f 1 6"], "lucky"),
        (["setup .o*o..*.", "ask best", "r 1 8"], "right"),
        (["setup .o*o..*.", "ask best", "r 1 3"], "wrong"),
    ],
)
def test_answers_are_judged_by_proof_and_only_right_ones_played(lines, answer):
    reply = last("", *lines)
    assert reply["answer"] == answer
    assert bool(reply["changed"]) == (answer in ("right", "skipped"))


def test_a_question_needs_an_answer():
    assert last("", "setup *. oo", "ask safe")["error"] == "no_answer"


@pytest.mark.parametrize("name", lessons())
def test_each_lesson_plays_through(name):
    """Once by skipping, and once more by typing the answers that skipping gave."""
    skipped = replies(f"lesson {name}")
    questions = lessons()[name].read_text().count("\nask ")
    answers = [reply for reply in skipped if reply.get("answer") == "skipped"]
    assert all(reply["ok"] and reply["state"] != "lost" for reply in skipped)
    assert len(answers) == questions > 0 and "That is the end" in skipped[-1]["caption"]
    typed = []
    for reply in answers:
        row, col, glyph = reply["changed"][0]
        chord = "".join(re.findall(r"The number at (\d+ \d+)", reply["message"]))
        typed.append(f"c {chord}" if chord else f"{'f' if glyph == 'F' else 'r'} {row} {col}")
    results = [reply["answer"] for reply in replies(f"lesson {name}", *typed) if "answer" in reply]
    assert results == ["right"] * questions


def test_the_lessons_are_listed():
    assert list(last("lesson")["lessons"]) == list(lessons()) and len(lessons()) == 8
    assert run("lesson 3") == run("lesson flood-fill")


def test_a_demo_takes_suggestions_and_steps_back(tmp_path):
    script = tmp_path / "demo.txt"
    script.write_text("# One\nr 3 4\n# Two\nf 1 4\nr 1 5\n# Three\n", "utf-16")
    start, one, lost, undone, two, back, *rest = replies(
        f"--seed 7 --demo {script}", "", "r 1 4", "undo", "", "back"
    )
    assert (start["caption"], one["played"], one["caption"]) == ("One", "r 3 4", "Two")
    assert (lost["state"], undone["state"], two["flags"]) == ("lost", "playing", 1)
    assert (back["flags"], back["seen"], back["caption"]) == (0, one["seen"], "Two")
    assert [reply["played"] for reply in rest] == ["f 1 4", "r 1 5"]


def test_a_faulty_script_names_its_line_and_ends(tmp_path):
    script = tmp_path / "demo.txt"
    script.write_text("# \x1b[2J\nback\nnext\n\nr 99 1\n")
    result = run(f"--demo {script}")
    assert result.status == 1 and result.err.startswith("script line 5: row 99")
    assert "# \\x1b[2J" in result.out


def test_the_prompt_does_not_give_a_position_away():
    assert "*" not in Presentation("SETUP *..").upcoming()


def test_xray_marks_only_the_entries_that_changed():
    drawn = run("", "setup *.*.\nxray on\nf 1 2\nr 1 1").out.split("> r 1 1")[1]
    assert re.findall(r"\[\S]", drawn) == ["[1]", "[X]"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["ask safe", "r 1 4 3 4"], "so 3 4 is safe."),
        (["ask chord", "c 4 5 2 3"], "The number at 2 3 "),
        (["setup .o*o..*.", "f 1 1", "ask best", "skip"], "No cell is safer than 1 5"),
        (["setup oo...*.", "ask safe", "r 1 3 1 4"], "Right."),
    ],
)
def test_the_reason_is_for_the_cell_that_was_played(lines, said):
    assert said in last("", "setup oooF. oooF. ooo.. ooo*.", *lines)["message"]


@pytest.mark.parametrize("detour", ["undo", "auto", "new", "restart"])
def test_a_question_that_was_played_away_comes_back(detour):
    answers = replies("lesson first-moves", "f 3 3", detour, "skip")
    again = next(reply for reply in answers if "position again" in reply.get("message", ""))
    assert (again["question"], again["board"][2]) == ("chord", "01F..")
    assert all(reply["ok"] for reply in answers) and "the end" in answers[-1]["caption"]


@pytest.mark.parametrize(
    ("name", "move"), [("flood-fill", "r 6 6"), ("bit-flags", "r 4 5"), ("patterns", "r 1 1")]
)
def test_a_wild_guess_in_a_lesson_is_no_proof(name, move):
    assert next(r["answer"] for r in replies(f"lesson {name}", move) if "answer" in r) == "lucky"


def test_a_right_but_unlucky_answer_says_so():
    assert "can still be unlucky" in replies("lesson odds", "r 1 7")[1]["message"]


def test_a_scripts_question_with_no_answer_is_refused(tmp_path):
    (tmp_path / "demo").write_text("r 1 1\nask mine\n# After\n")
    result = run(f"3 0 --demo {tmp_path / 'demo'}")
    assert (result.status, result.err[:23]) == (1, "script line 2: ask mine")
