"""Demos and teachers' own lessons: stepping, captions, faults and encodings."""

import pytest

from mines.classroom.script import Script
from tests.classroom.teaching import at_a_terminal
from tests.running import replies, run

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."


@pytest.fixture
def script(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "own.txt").write_bytes(text.encode(encoding))
        return str(tmp_path / "own.txt")

    return write


def test_a_demo_takes_suggestions_and_steps_back(script):
    demo = script("# One\nr 3 4\n# Two\nf 1 4\nr 1 5\n# Three\n", "utf-16")
    start, one, lost, undone, two, back, *rest = replies(
        ["--seed", "7", "--demo", demo], "", "r 1 4", "undo", "", "back"
    )
    assert (start["caption"], one["played"], one["caption"]) == ("One", "r 3 4", "Two")
    assert (lost["state"], undone["state"], two["flags"]) == ("lost", "playing", 1)
    assert (back["flags"], back["seen"], back["caption"]) == (0, one["seen"], "Two")
    assert [reply["played"] for reply in rest] == ["f 1 4", "r 1 5"]


def test_a_faulty_script_names_each_line_and_ends(script):
    result = run(["--demo", script("# \x1b[2J\nback\nnext\n\nr 99 1\nask value\nask\n")])
    places = [line.partition(":")[0] for line in result.err.splitlines()]
    assert (result.status, places) == (1, ["script line 5", "script line 6", "script line 7"])
    assert "# \\x1b[2J" in result.out


def test_a_scripts_question_with_no_answer_is_refused(script):
    result = run(["3", "0", "--demo", script("r 1 1\nask mine\n# After\n")])
    assert (result.status, result.err[:23]) == (1, "script line 2: ask mine")


@pytest.mark.parametrize("line", ["SETUP *..", "ask value 42"])
def test_the_prompt_gives_nothing_away(line):
    assert Script(line)._upcoming() == "go on"


@pytest.mark.parametrize("detour", ["undo", "auto", "new", "restart"])
def test_a_question_that_was_played_away_comes_back(detour, script):
    lesson = script(f"{CORNER}\nask mine\nask chord\n")
    answers = replies(["lesson", lesson], "f 3 3", detour, "skip")
    again = next(reply for reply in answers if "position again" in reply.get("message", ""))
    assert (again["question"], again["board"][2]) == ("chord", "01F..")
    assert all(reply["ok"] for reply in answers)
    assert "the end" in answers[-1]["caption"]


CAPTIONS = [
    "先看第一行。",
    "    if x:  # deux espaces, déjà",
    "",
    "\u0645\u06cc\u200c\u0631\u0648\u0645",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_captions_keep_their_text_and_their_indentation(encoding, script):
    lesson = script("".join(f"# {line}\r\n" for line in CAPTIONS) + "#\ttab\nshow\n", encoding)
    assert replies(["lesson", lesson])[0]["caption"].split("\n") == [*CAPTIONS, "   tab"]
    assert {f"# {line}" for line in CAPTIONS if line} <= {*run(["lesson", lesson]).out.split("\n")}
    assert {*CAPTIONS} <= {*at_a_terminal(["lesson", lesson])[0].lines}


@pytest.mark.parametrize(("caption", "encoding"), [("先看第一行", "gbk"), ("déjà vu", "cp1252")])
def test_an_old_encoding_still_plays_but_is_never_garbled_in_silence(caption, encoding, script):
    lesson = ["lesson", script(f"setup *.\n# {caption}\nr 1 2\n", encoding)]
    result = run(lesson)
    assert result.status == 0
    assert "You won" in result.out
    for said in result.err, " ".join(at_a_terminal(lesson)[0].lines):
        assert "line 2" in said
        assert "save" in said
        assert "UTF-8" in said


def test_enter_turns_the_pages_of_a_step_before_it_goes_on(script):
    screens = at_a_terminal(["1", "3", "0", "--demo", script("trace 1 1\nf 1 1\n")], *[""] * 5)
    prompts = [screen.prompt for screen in screens]
    assert prompts == ["[Enter: trace 1 1] ", *["[Enter: more] "] * 3, "[Enter: f 1 1] ", "mines> "]


def test_typing_the_command_in_the_prompt_is_the_same_as_enter(script):
    demo = ["--seed", "7", "--demo", script("f 1 1\n# Flagged\nf 1 2\n")]
    assert at_a_terminal(demo, "f 1 1") == at_a_terminal(demo, "")


def test_enter_and_a_wrong_answer_keep_the_question_in_sight(script):
    lesson = script("setup *..\n# What is\n#     6 * 7\nask value 42 # Multiply.\n")
    asked, again, wrong, right = at_a_terminal(["lesson", lesson], "", "13", "42")
    assert all("    6 * 7" in screen.lines for screen in (asked, again, wrong))
    assert "No, not 13. Multiply." in wrong.lines
    assert "Right." in right.lines
    assert (wrong.prompt, right.prompt) == ("(1 of 2) your answer> ", "(2 of 2) mines> ")
    assert not any("42" in line for line in asked.lines + again.lines + wrong.lines)


def test_a_script_whose_first_board_is_faulty_does_not_start(script):
    result = run(["lesson", script("setup *x\n# A caption\n")])
    assert result.status == 2
    assert "script line 1: setup takes rows" in result.err
