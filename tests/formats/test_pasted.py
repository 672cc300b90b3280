"""What people really paste is read rightly or refused, and never misread."""

import json
import random
import re
import shlex
from argparse import ArgumentParser
from pathlib import Path

import pytest

from mines.console.options import add_signs, named_signs
from mines.formats.detect import read_board, read_position
from mines.formats.lines import head_lines
from mines.formats.own_screen import is_written, write_position
from mines.formats.results import (
    Ambiguous,
    Contradiction,
    Flawed,
    FormatError,
    NoLayout,
    NoPosition,
    Position,
)
from mines.grid import BOTTOM, LEFT, RIGHT, TOP, Labels
from mines.view import View
from tests.formats.dressing import STYLES, dressed, layout_of, played, some_labels, some_signs
from tests.formats.printers import PRINTERS, REFUSED
from tests.formats.reading import EXAMPLE, picture, rows_in

PASTED = Path(__file__).parent / "pasted"
EXPECTED = json.loads((PASTED / "expected.json").read_text("utf-8"))
ROWS = [".100", ".211", "...."]


def position(text, **signs):
    return read_position(text.encode(), signs=signs)


def signs_in(words):
    parser = ArgumentParser()
    add_signs(parser)
    return named_signs(parser.parse_args(words))


def readings_of(text, is_layout=False, words=()):
    """The reading, or else those that the options in the refusal give."""
    try:
        if is_layout:
            return [picture(read_board(text.encode(), signs=signs_in(words)).content)]
        return [read_position(text.encode(), signs=signs_in(words)).view.to_rows()]
    except FormatError as error:
        offered = [] if words else re.findall(r"\((--.*?)\)", str(error))
        return [rows for x in offered for rows in readings_of(text, is_layout, shlex.split(x))]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "reading" in EXPECTED[name]])
def test_forms_that_public_programs_print(name):
    case, text = EXPECTED[name], (PASTED / name).read_text("utf-8")
    readings = readings_of(text, case["args"][0] == "--board", case["args"][2:])
    assert case["reading"] in readings and (len(readings) == 1 or case["may_ask"])
    assert "mines" not in case or position(text).view.mines == case["mines"]


def test_a_number_of_two_digits_is_the_cause():
    with pytest.raises(FormatError, match='line 2: "10" in column 3 is not a cell'):
        position((PASTED / "zero-is-hidden.txt").read_text("utf-8"))


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_position_is_never_misread(seed):
    dice, read = random.Random(seed), 0
    for _ in range(100):
        game, style = played(dice), dice.choice(STYLES)
        rows, labels = game.view().to_rows(), None
        if style not in ("touching", "array") and dice.random() < 0.6:
            labels = some_labels(dice, game.rows, game.cols)
        text = dressed(rows, some_signs(dice, style), style, labels, dice.choice(["", "", "0"]))
        if style in ("spaced", "wide") and all(x.startswith("   ") for x in text.splitlines()):
            continue  # blank cells all down the left edge cannot be told from an indent
        try:
            found = position(text)
        except Ambiguous:
            assert rows in readings_of(text), text
            continue
        assert (found.view.to_rows(), found.labels) == (rows, labels), text
        read += 1
    assert read > 85


SIGN_PAIRS = ".0", "-0", "# ", "X.", " 0", "?0", "\u25a0\u25a1"  # hidden, and an open 0


@pytest.mark.parametrize("printer", PRINTERS, ids=lambda printer: printer.__name__)
def test_boards_as_homemade_games_print_them(printer):
    dice, read = random.Random(0), 0
    for hidden, zero in SIGN_PAIRS * 2:
        rows = played(dice).view().to_rows()
        text = printer([[{".": hidden, "0": zero}.get(x, x) for x in row] for row in rows])
        if hidden == "#" and "hashes" in printer.__name__:
            continue  # such a frame is no different from hidden cells
        readings = readings_of(text)
        assert rows in readings or not readings, text
        read += readings == [rows]
    assert read >= 10 or printer in REFUSED


@pytest.mark.parametrize(
    "text, rows",
    [
        # Each row has one blank, so the rows are as long as each other without them.
        ("# 1   1 #\n# 2   1 #\n# 1   2 #\n", [".101.", ".201.", ".102."]),
        ("  2 F\nF 2  \n", [".2F", "F2."]),
        ("0 | 1 |\n1 | 2 |\n  |   |\n", ["01.", "12.", "..."]),
        ("0 | 1 | . |\n1 | 2 | . |\n. | . | . |\n", ["01.", "12.", "..."]),
        ("######\n#01  #\n#12  #\n#    #\n#    #\n######\n", ["01..", "12..", "....", "...."]),
        ("1 | - | -\n-----------\n2 | - | -\n-----------\n1 | - | -\n", ["1..", "2..", "1.."]),
        ("  1 2 3 4\n1 # # # #\n2 # # # #\n3 1 2 2 1\n4\n", ["....", "....", "1221", "0000"]),
        (". 1 0 0\n    . 2 1 1\n    . . . .\n", ROWS),  # the copy lost the first indent
        ("-1 -1  1\n-1  2  1\n 1  1\n", ["..1", ".21", "110"]),
        ("   0  1  2  3\n0 |.|1| | |\n1 |.|2|1|1|\n2 |.|.|.|.|\n", ROWS),
        ("|0|1| | |\n---------\n|0|1| | |\n---------\n|1|1| | |\n---------\n| | |1|0|\n",
         ["01..", "01..", "11..", "..10"]),
        ("[- 1 0]\n[- 1 0]\n[1 1 0]\n", [".10", ".10", "110"]),
        ("| (index) | 0 | 1 | 2 |\n|    0    | . | 1 | 0 |\n|    1    | . | 1 | 0 |\n"
         "|    2    | . | 1 | 0 |\n", [".10", ".10", ".10"]),
        ("*****\n*****\n****#\n**#31\n**#2 \n", [".....", ".....", "....F", "..F31", "..F20"]),
        ("XXXXX\nXXXXX\nXXXXX\n11FXX\n011XX\n001XX\n001XX\n",
         [".....", ".....", ".....", "11F..", "011..", "001..", "001.."]),
    ],
)  # fmt: skip
def test_pastes_that_look_like_something_else(text, rows):
    assert position(text).view.to_rows() == rows


def test_a_copied_game_is_read_by_its_last_board_and_other_boards_by_the_first():
    before, after, other = ". . . .\n" * 3, dressed(ROWS, {}, "spaced"), "1 . . .\n" * 3
    found = position(f"Mines left: 9\n{before}Your move: 1 4\nMines left: 2\n{after}")
    assert found.view == View.from_rows(ROWS, 2) and "its last board" in found.note
    found = position(f"{after}\n{other}")
    assert found.view.to_rows() == ROWS and "this is the first" in found.note


def test_what_was_assumed_is_told():
    assert "give the total as 3" in position("Mines: 2\nF100\n.211\n....").note
    assert "give the total" not in position("Mines left: 1\nF100\n.211\n....").note
    assert "Lines 1, 2 and 3 are not rows" in position("Hello\neverybody\nHelp me\n.10\n.10").note
    assert "first column was taken for labels" in position("A .10\nB .10\nC .10").note


def test_two_numbers_among_blanks_are_cells_and_no_size():
    text = "    F    \n1 3      \n_ 1      \n_ 1 1 3  \n_ _ _ 1 1\n_ _ _ _ _\n"
    assert position(text).view.to_rows() == ["..F..", "13...", "01...", "0113.", "00011", "00000"]


def test_a_dressed_layout_is_read_or_the_options_are_offered():
    dice = random.Random(0)
    for _ in range(100):
        rows = layout_of(played(dice))
        signs = {"*": dice.choice("*x#@M9B\U0001f4a3"), ".": dice.choice(".0_?O\u2b1c")}
        text = dressed(rows, signs, dice.choice(STYLES))
        assert rows in readings_of(text, is_layout=True), text


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_one_slip_in_typed_rows_keeps_the_position(gap):
    dice = random.Random(1)
    for _ in range(60):
        rows = played(dice).view().to_rows()
        at = dice.randrange(len(rows))
        col = dice.randrange(len(rows[at]))
        slip = dice.choice(["", rows[at][col] * 2, "l", "9", "q"])
        typed = [*rows[:at], rows[at][:col] + slip + rows[at][col + 1 :], *rows[at + 1 :]]
        with pytest.raises(Flawed) as caught:
            position("\n".join(map(gap.join, typed)))
        kept = caught.value.position.view.to_rows()
        assert caught.value.position.ragged == {at} and f"line {at + 1}:" in str(caught.value)
        assert kept[:at] + kept[at + 1 :] == rows[:at] + rows[at + 1 :]


@pytest.mark.parametrize(
    "text, rows, cols",
    [
        ("   7 8 9 10\n11 . 1 0  0\n12 . 2 1  1\n13 . . .  .\n", "11 12 13", "7 8 9 10"),
        ("3 . 1 0 0\n2 . 2 1 1\n1 . . . .\n  a b c d\n", "3 2 1", "a b c d"),
        ("A . 1 0 0\nB . 2 1 1\nC . . . .\n", "A B C", "1 2 3 4"),
        ("0 1 2 3\n-------\n. 1 0 0\n. 2 1 1\n. . . .\n", "1 2 3", "0 1 2 3"),
        ("  8 9 0 1\na . 1 0 0\nb . 2 1 1\nc . . . .\n", "a b c", "8 9 10 11"),
        ("r\\c 0 1 2 3\n  0 . 1 0 0\n  1 . 2 1 1\n  2 . . . .\n", "0 1 2", "0 1 2 3"),
        ("   1 2 3 4\n 1 . 1\n 2 . 2 1 1\n 3 . . . .\n3x4/2 | 2 mines left\n", "1 2 3", "1 2 3 4"),
    ],
)
def test_labels_are_kept_as_printed(text, rows, cols):
    view, _, labels, *_ = position(text)
    assert (view.to_rows(), labels) == (ROWS, Labels(tuple(rows.split()), tuple(cols.split())))


@pytest.mark.parametrize(
    "words, total",
    [
        *((words, 2) for words in ["There are 2 bombs.", "2", "Mine count = 2", "Total: 2"]),
        *((words, 2) for words in ["Flags: 0  Mines: 2", "3x4 board, 2 mines, 0 flags"]),
        *((words, None) for words in ["2 mines flagged", "Minesweeper 2", "time 9 mines 2"]),
    ],
)
def test_a_line_gives_the_total_or_is_reported(words, total):
    for lines in [words, *ROWS], [*ROWS, "", words]:
        view, note, *_ = position("\n".join(lines))
        assert view == View.from_rows(ROWS, total)
        assert ("is not a row" in note) == (total is None)


def test_a_slip_in_one_number_is_reported_and_the_signs_are_not_doubted():
    with pytest.raises(Contradiction) as caught:
        position("#1..1\n#21..\n##1..\n##1..\n##1..\n")
    assert caught.value.position.view.to_rows() == [".1001", ".2100", "..100", "..100", "..100"]


def test_a_zero_may_be_the_sign_for_hidden():
    assert readings_of("0000\n0120\n0000\n") == [["....", ".12.", "...."]]


def test_a_named_sign_is_never_overruled():
    assert position("F1xx\nF211\n#FFF", hidden="F", zero="x", flag="#").view.cells == ".100.211F..."
    assert position("-1 1\n-2 1", flag="-1", hidden="-2").view.cells == "F1.1"
    assert position("*1\n.1", mine="*").view.cells == "F1.1"
    assert picture(read_board(b"*.\n.*", signs={"mine": "."}).content) == [".*", "*."]
    with pytest.raises(FormatError, match="both --hidden and --flag"):
        position("x1", hidden="x", flag="x")


def test_a_corner_does_not_change_the_reading_in_silence():
    text = b"-1.\n11.\n"  # between walls, the 1 in the corner needs the dash to be hidden
    assert "(--zero - --hidden .) fits too" in read_position(text).note
    with pytest.raises(Ambiguous):
        read_position(text, open_edges=TOP | BOTTOM | LEFT | RIGHT)


def test_a_number_at_an_open_edge_has_room():
    with pytest.raises(Contradiction) as caught:
        position("3.\n1.\n")
    assert caught.value.position.view == read_position(b"3.\n1.\n", open_edges=TOP).view


BOARD = "# MINESWEEPER-BOARD v0.1\n# Render: emoji\nrows: 3\ncolumns: 4\nmines: 2\nby: me\n"
REAL = "[real]\n\U0001f4a3100\n1211\n01\U0001f4a31\n"


def test_dot_board_files():
    seen = "[view]\n\U0001f6a91\ufe0f\u20e300\n\u2753211\n\u2b1c\u2b1c\u2b1c\u2b1c\n"
    assert position(BOARD + REAL + seen).view == View.from_rows(["F100", "?211", "...."], 2)
    assert rows_in(BOARD + REAL + seen) == EXAMPLE
    with pytest.raises(NoPosition, match=r"only a \[real\] layout"):
        position(BOARD + REAL)
    with pytest.raises(NoLayout):
        rows_in(BOARD + seen)
    for sign in "X@#\U0001f4a5\u274c":
        with pytest.raises(FormatError, match="lost game"):
            position(f"{BOARD}{REAL}[view]\n{sign}100\nU211\nUUUU\n")


@pytest.mark.parametrize("hidden, zero", [(".", "0"), ("x", ""), ("", "0")])
@pytest.mark.parametrize("extra", [",,,", "   ", ""])
def test_an_empty_row_above_a_sheet_changes_nothing(hidden, zero, extra):
    sheet = dressed(ROWS, {".": hidden, "0": zero}, "csv")
    assert position(f"{extra}\n{sheet}").view.to_rows() == ROWS


def test_a_line_of_spaces_inside_a_sheet_is_named_as_the_cause():
    with pytest.raises(Flawed, match="line 2: this row has 1 cell, but line 1 has 4"):
        position("#,1,0,0\n   \n#,2,1,1\n#,#,#,#\n")


def test_a_blank_last_column_is_kept_or_reported():
    assert position("0,1,\n0,1,\n").view.to_rows() == ["01.", "01."]
    assert "1 empty column" in position(".,1,0,0,\n.,2,1,1,\n.,.,.,.,\n").note


@pytest.mark.parametrize(
    "text",
    [
        ".100 .211 ....",
        ".,1,0,0 .,2,1,1 .,.,.,.",
        ". 1 0 0  . 2 1 1  . . . . ",
        "+----+ |.100| |.211| |....| +----+",
        "3x4 . 1 0 0 . 2 1 1 . . . .",
    ],
)
def test_a_paste_that_became_one_line(text):
    assert position(text).view.to_rows() == ROWS


@pytest.mark.parametrize("text", [". 1 0 0 . 2 1 1 . . . .", "a b c d 1 . 1 0 0 2 . 2 1 1"])
def test_one_line_whose_rows_cannot_be_told_apart(text):
    with pytest.raises(FormatError, match="a space between rows"):
        position(text)


@pytest.mark.parametrize("rows", [["."], ["8"], ["11", "F?"], ["..", ".."], ROWS])
@pytest.mark.parametrize("mines", [None, 0])
def test_a_written_position_reads_back(rows, mines):
    view = View.from_rows(rows, mines)
    for labels in None, Labels(tuple("cba"[: view.rows]), tuple("0123"[: view.cols])):
        for open_edges in range(16):
            written = Position(view, "", labels, open_edges)
            data = write_position(written) + b"# a comment\n"
            assert read_position(data) == written and is_written(head_lines(data))
    assert not is_written(head_lines("\n".join(rows).encode()))
