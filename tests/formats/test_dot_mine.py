import pytest

from mines.formats.dot_mine import write_dot_mine
from mines.formats.results import PartialBoard
from mines.terms import FLAG, HIDDEN, OPEN, QUESTION
from mines.view import View
from tests.formats.reading import EXAMPLE, board_of, found, refusal

POSITION = "4x3x2\nF10H\nH2HH\nHHMH\n"
MASK = bytes([FLAG, OPEN, OPEN, HIDDEN, HIDDEN, OPEN, *[HIDDEN] * 6])


@pytest.mark.parametrize(
    "text",
    [
        POSITION,
        POSITION.replace("M", "?"),
        POSITION.lower(),
        "Round two\n\n" + POSITION.replace("\n", " \r\n") + "Made on Monday\n",
    ],
)
def test_a_position_that_locates_its_mines_is_a_board(text):
    assert found(text).content == board_of(EXAMPLE, mask=MASK)


def test_a_position_that_locates_only_some_mines_is_a_puzzle():
    view = View.from_rows(["F10.", ".2..", "...."], mines=3)
    puzzle = found(POSITION.replace("x2", "x3")).content
    assert puzzle == PartialBoard(view, known_mines=frozenset({10}))


def test_a_flag_that_the_numbers_deny_is_not_taken_for_a_mine():
    view = View.from_rows([".100", ".211", "F..F"], mines=2)
    assert found("4x3x2\nH100\nH211\nFHHF\n").content == PartialBoard(view, known_mines=frozenset())


@pytest.mark.parametrize(
    "text, message",
    [
        ("3x1x1\nMHM\n", "line 1: this says 1 mine, but 2 are marked"),
        (
            POSITION.replace("H2", "H1").replace("F", "M"),
            "line 3: column 2 shows 1, but touches 2 mines",
        ),
        (POSITION.replace("4x3", "3x4"), "line 2: this row has 4 cells"),
        (POSITION.replace("4x3", "4x4"), "line 1: this says 4 rows"),
        (POSITION + "HHHH\n", "line 1: this says 3 rows, but the board has 4"),
        (POSITION.replace("HHMH", "HHMZ"), 'line 4: "Z" in column 4'),
        ("2x1x2\nHH\n", "no room"),
        ("1x1x1\nM\n", "safe cell"),
        ("1001x1x1\nH\n", "1 to 1000 columns"),
    ],
)
def test_broken_positions_are_refused(text, message):
    assert message in refusal(text)


def test_writing_keeps_the_position():
    assert write_dot_mine(board_of(EXAMPLE, mask=MASK)).decode() == POSITION


def test_wrong_flags_question_marks_and_a_hit_mine_are_written_hidden():
    board = board_of(["*.*."], mask=bytes([OPEN, FLAG, QUESTION, QUESTION]))
    assert write_dot_mine(board) == b"4x1x2\nMHMH\n"
