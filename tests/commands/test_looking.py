"""What `show`, `peek` and the status line say of a game, against the plain reference."""

import random
import re
from copy import deepcopy

import pytest

from mines import Minesweeper
from tests.reference import Reference
from tests.running import last, run, say, session_of
from tests.test_reference import random_rows

GLYPH_CALLED = {
    "Hidden": ".",
    "Flagged": "F",
    "Question-marked": "?",
    "The mine that was hit": "X",
    "A mine": "*",
    "Wrongly flagged": "!",
}


@pytest.fixture(scope="module")
def games():
    """Sessions with marks all over the board, each with its reference. Every third is lost."""
    chance = random.Random(1)
    games = []
    for number in range(30):
        rows = random_rows(chance)
        reference = Reference(rows)
        session = session_of(Minesweeper.from_rows(rows))
        safe = [cell for cell in reference.cells if cell not in reference.mines]
        moves = [(chance.choice("ff?"), chance.choice(reference.cells)) for _ in range(8)]
        moves += [("r", chance.choice(safe)) for _ in range(4)]
        if number % 3 == 0 and reference.mines:
            moves.append(("r", min(reference.mines)))
        for action, (i, j) in moves:
            reference.play(action, (i, j))
            say(session, f"{action} {i + 1} {j + 1}")
        games.append((session, reference))
    return games


@pytest.fixture(scope="module")
def peeks(games):
    """The reference, the cell and the reply, for every cell of each game that is not won."""
    peeks = []
    for session, reference in games:
        if reference.state() != "won":
            for i, j in reference.cells:
                peeks.append((reference, (i, j), say(session, f"peek {i + 1} {j + 1}")))
    return peeks


def test_show_gives_the_whole_board_in_play_and_after_the_end(games):
    for session, reference in games:
        assert say(session, "show").data["board"] == reference.board()


@pytest.mark.parametrize("mark", ["f", "?"])
def test_a_loss_shows_the_mines_under_marks(mark):
    assert last("", "setup *.*", f"{mark} 1 3", "r 1 1", "show")["board"] == ["X.*"]


def test_peek_offers_a_chord_just_when_it_would_open_something(peeks):
    for reference, (i, j), reply in peeks:
        chorded = deepcopy(reference) if (i, j) in reference.opened else reference
        chorded.play("c", (i, j))
        is_offered = f"c {i + 1} {j + 1} would open" in reply.text[0]
        assert is_offered == (chorded.opened != reference.opened), reference.board()


@pytest.mark.parametrize(
    ("marks", "is_offered"),
    [("? 1 1", False), ("f 1 1", True), ("f 1 1; ? 1 2", True), ("f 1 1 1 2", False)],
)
def test_peek_offers_a_chord_only_with_just_enough_flags(marks, is_offered):
    said = last("", "setup *.. .o.", marks, "peek 2 2")["message"]
    assert ("c 2 2 would open" in said) == is_offered


def test_peek_counts_the_flags_and_the_other_unopened_cells_round_a_number(peeks):
    for reference, cell, reply in peeks:
        if reference.glyph(cell).isdigit() and reference.state() == "playing":
            unopened = set(reference.around(cell)) - reference.opened
            flags = unopened & reference.flags()
            counts = re.search(r"touches (\d) flags? and (\d) other", reply.text[0]).groups()
            assert counts == (str(len(flags)), str(len(unopened - flags)))


def test_peek_describes_every_neighbour_in_words(peeks):
    for reference, cell, reply in peeks:
        described = {}
        for meaning, places in re.findall(r"(\w[\w -]*): ([^.]*)\.", reply.text[1]):
            for row, col, number in re.findall(r"\((\d),(\d)\)(?: shows (\d))?", places):
                described[int(row) - 1, int(col) - 1] = number or GLYPH_CALLED[meaning]
        assert described == {other: reference.glyph(other) for other in reference.around(cell)}


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["? 1 1-3"], 10),
        (["f 1 1", "? 1 2"], 9),
        (["f 1 1", "? 1 1"], 10),
        (["? 1 1", "f 1 1"], 9),
        (["m 1 1", "m 1 1"], 10),
        (["f 1 1", "? 1 1", "undo"], 9),
        (["f 1 1", "undo", "redo"], 9),
        (["? 1 1", "r 3 4"], 10),
    ],
)
def test_only_flags_come_off_the_mines_left(lines, left):
    assert f"| {left} mines left |" in run("--seed 7 --quiet", "\n".join(lines)).out
