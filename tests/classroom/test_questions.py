"""`ask`: moves are judged by what the player sees, and values by the real game."""

import random

import pytest

from tests.classroom.teaching import at_a_terminal
from tests.reference import Reference
from tests.running import last, replies, run

CORNER = "setup ooooo ooooo oo*.* oo... oo*.."
FLAGGED = "setup oooF. oooF. ooo.. ooo*."


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ([CORNER, "ask safe", "r 3 4"], "right"),
        ([CORNER, "ask safe", "r 3 4 3 3"], "wrong"),
        ([CORNER, "ask safe", "f 3 3", "c 2 3"], "right"),
        ([CORNER, "ask mine", "f 3 3"], "right"),
        ([CORNER, "ask mine", "f 3 4 3 3"], "wrong"),
        ([CORNER, "ask mine", "f 3 4"], "wrong"),
        ([CORNER, "ask mine", "r 3 4"], "other"),
        ([CORNER, "ask safe", "skip"], "skipped"),
        (["setup o*o..*.", "ask safe", "r 1 7"], "lucky"),
        (["setup o*o..*.", "ask safe", "r 1 6"], "wrong"),
        (["setup o*o..*.", "ask mine", "f 1 6"], "lucky"),
        (["setup .o*o..*.", "ask best", "r 1 8"], "right"),
        (["setup .o*o..*.", "ask best", "r 1 3"], "wrong"),
        # Several moves, ranges and sweeps.
        ([CORNER, "ask safe", "f 3 3 c 2 3"], "right"),
        ([CORNER, "f 3 3", "ask chord", "s 2 3"], "right"),
        ([CORNER, "ask mine", "s 2 2"], "right"),
        ([CORNER, "ask mine", "f 3 3; r 3 4"], "right"),
        ([CORNER, "ask mine", "f 3 3 r 3 5"], "wrong"),
        ([CORNER, "ask mine", "f 3 1-3"], "right"),
        ([CORNER, "ask mine", "f 3 3-5"], "wrong"),
        ([CORNER, "ask safe", "r 1-3 4"], "right"),
        ([CORNER, "ask safe", "f 3 3 3 5", "r 3 1-5"], "right"),
        # The flood from (1,3) would reach (1,4), but the player could not know that.
        (["setup oo...*.", "ask safe", "r 1 3-4"], "lucky"),
        (["setup oo.*...", "ask safe", "r 1 3-4"], "wrong"),
        # Automatic flags are no claim of the player's.
        (["new --autoflag", CORNER, "ask mine", "r 3 4"], "other"),
        (["new --autoflag", CORNER, "ask mine", "f 3 3"], "right"),
        (["new --autoflag", CORNER, "ask safe", "r 3 4"], "right"),
    ],
)
def test_answers_are_judged_by_proof_and_only_right_ones_played(lines, answer):
    reply = last("", *lines)
    assert reply["answer"] == answer
    assert bool(reply["changed"]) == (answer in ("right", "skipped"))


@pytest.mark.parametrize("mark", ["f 3 3", "? 3 4", "f 5 3"])
def test_a_mark_to_think_with_is_played_and_not_judged(mark):
    marked, answered = replies("", CORNER, "ask safe", mark, "r 3 4")[-2:]
    assert marked["changed"]
    assert "answer" not in marked
    assert answered["answer"] == "right"


@pytest.mark.parametrize(
    ("lines", "typed", "wanted"),
    [
        (["ask mine"], "r 3 3", "f 3 3"),
        (["ask mine"], "3 3", "f 3 3"),
        (["ask safe"], "f 3 4", "r 3 4"),
        (["ask best"], "c 3 4", "r 3 4"),
        (["f 3 3", "ask chord"], "r 2 3", "c 2 3"),
    ],
)
def test_the_right_cell_with_the_wrong_verb_is_told_the_verb(lines, typed, wanted):
    told, right = replies("", CORNER, *lines, typed, wanted)[-2:]
    assert (told["answer"], told["changed"], right["answer"]) == ("other", [], "right")
    assert "right cell" in told["message"]
    assert told["message"].endswith(wanted)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["ask safe", "r 1 4 3 4"], "so (3,4) is safe."),
        (["ask chord", "c 4 5 2 3"], "The number at (2,3) "),
        (["setup .o*o..*.", "f 1 1", "ask best", "skip"], "No cell is safer than (1,5)"),
    ],
)
def test_the_reason_is_for_the_cell_that_was_played(lines, said):
    assert said in last("", FLAGGED, *lines)["message"]


@pytest.mark.parametrize("win", ["flag", "both"])
def test_a_mine_is_asked_for_when_every_flag_is_in_use(win):
    lines = ["setup *o.. oo..", "f 2 4", "ask mine", "f 1 1", "skip"]
    told, skipped = replies(f"--win {win}", *lines)[-2:]
    assert "every flag is in use" in told["message"]
    assert (skipped["answer"], skipped["changed"]) == ("skipped", [[1, 1, "F"], [2, 4, "."]])


@pytest.mark.parametrize("question", ["safe", "best"])
@pytest.mark.parametrize(
    ("first", "line", "sound"),
    [("opening", "r 3 3", True), ("opening", "r 3 3-4", True), ("opening", "r 3 3 8 8", False),
     ("safe", "r 8 8", True), ("safe", "r 3 3-4", False), ("opening", "skip", True)],
)  # fmt: skip
def test_the_first_reveal_is_known_to_be_safe(question, first, line, sound):
    lines = ["r 3 4", f"ask {question}", "undo", line]
    *_, asked, _, reply = replies(f"--seed 9 --first {first}", *lines)
    assert asked["ok"]
    assert (reply["answer"] in ("right", "skipped")) == sound
    assert ("first reveal" in reply["message"]) == sound


def test_skipping_always_answers_or_lets_go_under_any_rules():
    chance = random.Random(1)
    moves = [f"{verb} {row} {col}" for verb in "fff?rcs" for row in (1, 2, 3) for col in (1, 2, 4)]
    skips = 0
    for seed in range(80):
        rules = f"--win {chance.choice(['open', 'flag', 'both'])}" + " --autoflag" * (seed % 4 == 0)
        lines = ["r 3 1", *chance.sample(moves, 3)]
        lines += [f"ask {chance.choice(['safe', 'mine', 'chord', 'best'])}"]
        lines += [*chance.sample([*moves, *["undo"] * 9], 2), "skip"]
        reply = last(f"3 5 3 --seed {seed} {rules}", *lines)
        assert reply["ok"]
        assert bool(reply.get("changed")) == ("answer" in reply)
        skips += "answer" in reply
    assert skips > 15


@pytest.mark.parametrize(
    "lines",
    [["setup *. oo", "ask safe"], ["ask safe"], ["ask number 1 1"], [CORNER, "ask number 3 3"],
     [CORNER, "ask opens 1 1"], [CORNER, "ask depth 3 3"], [CORNER, "ask wave 3 4 2"]],
)  # fmt: skip
def test_a_question_needs_an_answer(lines):
    assert last("", *lines)["error"] == "no_answer"


@pytest.mark.parametrize(
    "rest", ["", "sure", "safe 1", "number", "wave 1 1", "queue 1 1 0", "value"]
)
def test_a_bad_question_is_refused(rest):
    assert last("", CORNER, f"ask {rest}")["error"] == "bad_arguments"


@pytest.mark.parametrize("seed", range(8))
def test_values_agree_with_the_plain_reference(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".*", [9, 1], k=6)) for _ in range(4)]
    reference = Reference(rows)
    i, j = cell = chance.choice([cell for cell in reference.cells if cell not in reference.mines])
    number = reference.number(cell)
    reference.play("r", cell)
    wanted = {
        "number": number,
        "opens": len(reference.opened),
        "byte": 0x80 + number + 16 * bool(number),
    }
    for name, value in wanted.items():
        lines = [
            f"setup {' '.join(rows)}",
            f"ask {name} {i + 1} {j + 1}",
            str(value + 1),
            str(value),
        ]
        assert [reply["answer"] for reply in replies("", *lines)[-2:]] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("question", "typed", "answer"),
    [
        *[
            ("value 0x7F", typed, "right")
            for typed in ["0x7f", "7F", "127", "0111 1111", "0b1111111"]
        ],
        *[("value 0xC0", typed, "wrong") for typed in ["f0", "c1", "0x7F", "12"]],
        ("value 0x92", "92", "right"),
        ("value 146", "92", "wrong"),
        ("value 3", "\uff13 # full width", "right"),
        ("value 3", "0x03", "right"),
        ("value -1", "-1", "right"),
        ("value False", "false", "right"),
        ("value False", "True", "wrong"),
        ("value flag|队列", "flag", "right"),
        ("value flag|队列", "队列", "right"),
        ("value 3", "r 1 1", "other"),
        ("value 3", "skip", "skipped"),
        ("depth 1 1", "5", "right"),
        ("wave 1 1 3", "2", "right"),
        ("queue 1 1 2", "1 2 2 1 2 2", "right"),
        ("queue 1 1 2", "(1,2), (2,1) and (2,2)", "right"),
        ("queue 1 1 2", "2 1 1 2 2 2", "other"),
        ("queue 1 1 2", "1 1 1 2", "wrong"),
        ("queue 1 1 2", "empty", "wrong"),
        ("queue 1 1 3", "Empty", "right"),
    ],
)
def test_typed_answers(question, typed, answer):
    reply = last("", "setup .... ...*", f"ask {question}", typed)
    assert (reply["answer"], reply["seen"]) == (answer, 0)
    assert ("value" in reply) == (answer in ("right", "skipped"))


@pytest.mark.parametrize(
    ("question", "typed"),
    [("value 3", "three"), ("value 3", "3 4"), ("value 3", "9" * 5000), ("queue 3 4 1", "1 2 3"),
     ("safe", "0x7F")],
)  # fmt: skip
def test_what_is_no_answer_is_refused_and_the_question_stands(question, typed):
    refused, shown, skipped = replies("", CORNER, f"ask {question}", typed, "show", "skip")[-3:]
    assert refused["error"] == "bad_arguments"
    assert "Try r" not in refused["message"]
    assert shown["cmd"] == "show"
    assert skipped["answer"] == "skipped"


def test_hints_lead_to_the_mine_that_is_asked_for():
    *_, nudge, hint = replies("", "setup *o.. oo..", "ask mine", "nudge", "hint")
    assert [hint["advice"][key] for key in ("verdict", "row", "col")] == ["mine", 1, 1]
    assert nudge["clues"] == hint["advice"]["clues"] == [[2, 1]]


def test_nothing_is_in_the_queue_before_the_first_wave():
    result = run("", "setup ...F..\nask wave 1 2 1\n2\n")
    assert "How many cells will wave 1 open?" in result.out
    assert "queue" not in result.out


def test_a_chord_that_guesses_is_not_called_safe():
    reply = last("", "setup *o .o", "f 2 1", "ask best", "c 1 2")
    assert reply["answer"] == "right"
    assert "No cell is safer than (1,1)" in reply["message"]


@pytest.mark.parametrize("line", ["r 1 1 2 1", "r 2 1 1 1", "r 1-2 1"])
def test_both_halves_of_a_coin_toss_are_not_the_best_move(line):
    reply = last("", "setup *o .o", "ask best", line)
    assert reply["answer"] == "other"
    assert reply["changed"] == []


@pytest.mark.parametrize("typed", [["ask value 5", "5"], ["ask best", "skip"]])
def test_a_typed_question_does_not_settle_that_of_the_script(typed):
    first, *_, answered, again = replies("practice --seed 1", *typed, "next")
    assert "answer" in answered
    assert "tally" not in answered
    assert again["board"] == first["board"]
    assert again["question"] == first["question"]


def test_enter_returns_to_the_question_of_practice_after_a_typed_one():
    screens = at_a_terminal(["practice", "--seed", "1"], "ask value 5", "5", "")
    assert screens[-1].prompt == screens[0].prompt
