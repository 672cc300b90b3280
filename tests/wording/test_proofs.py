"""The words of proofs, read back by a sceptic."""

import re

import pytest

from mines.play.game import Game
from mines.solver.advice import hint, why
from mines.solver.odds import analyse
from mines.terms import PLAYING
from mines.wording.advice import advice_fields, tell
from tests.solver.proof_checker import check_proof, position, speckled, unopened
from tests.wording.reader import read_proof

LETTER = re.compile(r"\b[A-Z]\b")
CLUE_PLACE = re.compile(r"at \((\d+),(\d+)\)")  # as in "the 1 at (2,3)"
BARE_NUMBERS = re.compile(r"(?<![rf] )\b\d+ \d")  # such as "3 4", unless it is "r 3 4" or "f 3 4"

# The rows, the mines and a cell, and some words of the proof of that cell.
HARD = [
    ("1.3.1 2..2. ..4.1 2.3..", 6, 1, "and the 4 at (3,3) would allow only two there"),
    ("..3.. 2.... 1.3.. .24.. 12...", 12, 3, "no way of placing mines would fit the 3 at (1,3)"),
    (".1.......", 1, 3, "That uses up every mine"),
    ("..1. .3.. ....", 5, 11, "together would put at most four mines among"),
    (".2. ... ... 3.. .5. .3.", 8, 8, "together would put at least four mines among"),
    (".... .2.1 ...1 11..", 3, 2, "exactly two or four mines"),
    ("... ...", 0, 4, "The board has no mines and six unopened cells"),
]


def read(advice):
    fields = advice_fields(advice)
    read_proof(advice, fields["steps"], fields["letters"])


@pytest.fixture(scope="module")
def proofs():
    """The hard proofs, and every proof on 300 small boards, of which half have flags."""
    advices = [why(position(rows, mines), cell) for rows, mines, cell, _ in HARD]
    for seed in range(1000, 1300):
        view = speckled(seed, flags=0.9 if seed % 2 else 0)
        advices.append(hint(view))
        advices += [why(view, cell) for cell in unopened(view)]
    return [advice for advice in advices if advice is not None and advice.verdict != "guess"]


def test_every_sentence_on_small_boards(proofs):
    for advice in proofs:
        read(advice)


def test_without_letters_or_a_command_the_proof_holds_too(proofs):
    for advice in proofs[:500]:
        telling = tell(advice, with_command=False, letters=False)
        assert not telling.marks.letters
        assert telling.text.endswith((" safe.", " a mine."))
        read_proof(advice, [step.text for step in telling.steps], {})


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("so at least", "so at most"),
        ("need at least", "need at most"),
        ("put at least", "put at most"),
        ("put at most", "put at least"),
        ("allows only one", "allows only two"),
        ("needs two", "needs three"),
        ("one more mine", "one mine"),
        ("its last mine", "its mine"),
        ("are mines", "are safe"),
        ("would be safe", "is safe"),
        ("only one other cell", "only two other cells"),
        ("leaves one mine", "leaves two mines"),
        ("With A safe, t", "T"),
        ("A or B", "A or C"),
        ("touches both", "touches neither"),
        (": r ", ": f "),
    ],
)
def test_the_reader_is_not_fooled(proofs, right, wrong):
    advice = next(advice for advice in proofs if right in tell(advice).text)
    fields = advice_fields(advice)
    falsified = [step.replace(right, wrong) for step in fields["steps"]]
    with pytest.raises((AssertionError, KeyError)):
        read_proof(advice, falsified, fields["letters"])


@pytest.mark.parametrize(("rows", "mines", "cell", "words"), HARD)
def test_the_harder_kinds_of_proof(rows, mines, cell, words):
    assert words in tell(why(position(rows, mines), cell)).text


@pytest.mark.parametrize(("seed", "flagging"), [(2, False), (6, True)])
def test_hints_play_an_expert_game(seed, flagging):
    game = Game(16, 30, 99, seed)
    game.reveal(3, 3)
    while game.state() is PLAYING:
        view = game.view()
        advice = hint(view)
        odds = analyse(view)
        assert (advice.verdict == "safe") == bool(odds.safe)
        if advice.verdict == "safe":
            read(advice)
            assert set(advice.basis.flags) <= set(odds.mines)
            if not advice.uses_total:  # brute force over a whole Expert board would never end
                check_proof(advice)
        for cell in odds.mines:
            if flagging and view.cells[cell] != "F":
                game.mark(*view.grid.cell(cell))
        game.reveal(*view.grid.cell(advice.cell))
    assert game.seen() > 300


def test_the_tone():
    advice = hint(position("..... 11111", 2))
    assert tell(advice).text == (
        "1-1 pattern: the 1 at (2,1) has its mine in A or B. "
        "The 1 at (2,2) touches both, so C is safe: r 1 3"
    )
    assert advice_fields(advice)["letters"] == {"A": (1, 1), "B": (1, 2), "C": (1, 3)}


def test_two_bare_numbers_are_only_ever_a_command(proofs):
    for advice in proofs:
        assert not BARE_NUMBERS.search(tell(advice).text)


def test_each_step_marks_what_it_speaks_of(proofs):
    for advice in proofs[:500]:
        telling = tell(advice)
        assert set(LETTER.findall(telling.text)) == set(telling.marks.letters.values())
        for step in telling.steps:
            spoken_of = {(int(row), int(col)) for row, col in CLUE_PLACE.findall(step.text)}
            marked = {advice.view.grid.position(at) for at in step.marks.clues}
            assert spoken_of == marked
            assert set(LETTER.findall(step.text)) <= set(step.marks.letters.values())
        assert advice.cell in telling.steps[-1].marks.targets


def test_a_long_proof_is_told_in_full_and_keeps_a_letter_for_its_cell():
    advice = why(position("1." * 30, 15), 59)
    read(advice)
    telling = tell(advice)
    assert len(telling.steps) == 30
    assert telling.summary == "Z is safe: r 1 60"


def test_a_count_takes_a_great_many_plain_mines_in_one_step():
    advice = hint(position("1.1" * 10 + "1...", 11))
    read(advice)
    telling = tell(advice)
    stars = [cell for cell, letter in telling.marks.letters.items() if letter == "*"]
    assert len(telling.steps) == 2
    assert stars == list(range(1, 32, 3))


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "names"),
    [
        ("..... 11111", 2, 2, ["1-1 pattern"]),
        ("..... 1222.", 3, 2, ["1-2 pattern"]),
        ("... 121", 2, 1, ["1-2-1 pattern"]),
        (".1 .2 .1", 2, 2, ["1-2-1 pattern"]),
        ("... 121", 2, 2, ["Part of a 1-2-1 pattern"]),
        (".... 1221", 2, 0, ["Part of a 1-2-2-1 pattern"]),
        ("..... 122.. 01... 011..", 3, 2, ["1-1 pattern, not counting known mines"]),
        ("1.... 1.1.. .....", 3, 3, []),
        ("22.. ....", 2, 2, []),
    ],
)
def test_a_pattern_is_named_only_where_it_applies(rows, mines, cell, names):
    steps = tell(why(position(rows, mines), cell)).steps
    named = [step.text.split(": ")[0] for step in steps if "pattern" in step.text]
    assert named == names


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("rows", "name"), [("... 121", "1-2-1"), (".... 1221", "1-2-2-1")])
def test_a_pattern_has_its_name_whichever_way_it_faces(rows, name, turns):
    rows = rows.split()
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    view = position(" ".join(rows), 2)
    for cell in unopened(view):
        assert f"{name} pattern" in tell(why(view, cell)).text
