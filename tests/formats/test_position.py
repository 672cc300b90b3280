"""Positions as people paste them."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines.formats.results import (
    Ambiguous,
    Contradiction,
    Flawed,
    FormatError,
    NoLayout,
    NoPosition,
)
from mines.grid import Labels
from mines.view import View
from tests.formats.reading import EXAMPLE, found, position, readings_of, refusal, rows_in, rows_seen

ROWS = [".100", ".211", "...."]

WITHOUT_TOTAL = [
    *("\n".join(ROWS).replace(".", sign) for sign in ".?#xXHUE_-@\xb7\u25a0"),
    *("\n".join(map(" ".join, ROWS)).replace(".", sign) for sign in ".#-_"),
    *("\n".join(map(mark.join, ROWS)).replace(".", "") for mark in ",;"),
    "x1..\nx211\nxxxx\n",
    "?1  \n?211\n????\n",
    "?1\n?211\n????\n",
    "#1--\n#211\n####\n",
    "    x1..\n    x211\n    xxxx\n",
    "#1.. \n#211 \n#### \n",
    "######\n#.100#\n#.211#\n#....#\n######\n",
    ": . 1 0 0 :\n: . 2 1 1 :\n: . . . . :\n",
    "   c1 c2 c3 c4\nr1  .  1  0  0\nr2  .  2  1  1\nr3  .  .  .  .\n",
    "Row 1: . 1 0 0\nRow 2: . 2 1 1\nRow 3: . . . .\n",
    ". 1\n. 2 1 1\n. . . .\n",
    "*100\n*211\n****\n",
    "*1..\n*211\n****\n",
    "o100\no211\noooo\n",
    "    .100 \n    .211\n    ....\n\n",
    "3\n4\n.100\n.211\n....\n",
    "3 4\n 100\n 211\n \n",
    "Where next?\n\n```\n.100\n.211\n....\n```\nThanks!\n",
    "+----+\n| 100|\n| 211|\n|    |\n+----+\n",
    "+----+\n|-100|\n|-211|\n|----|\n+----+\n",
    "----\n.100\n.211\n....\n----\n",
    " _________\n| . 1 0 0 |\n| . 2 1 1 |\n| . . . . |\n ---------\n",
    "|-|1|0|0|\n---------\n|-|2|1|1|\n---------\n|-|-|-|-|\n",
    "  1 2 3 4\n1 . 1 0 0\n2 . 2 1 1\n3 . . . .\n",
    "1 2 3 4\n 1  . 1 0 0\n 2  . 2 1 1\n 3  . . . .\n",
    "  0123\n0 .100\n1 .211\n2 ....\n  0123\n",
    "    A B C D\n  +--------\n1 | # 1\n2 | # 2 1 1\n3 | # # # #\n",
    "   1  2  3  4\nA [ ][1][0][0]\nB [ ][2][1][1]\nC [ ][ ][ ][ ]\n",
    "|   | a | b | c | d |\n|---|---|---|---|---|\n|1|?|1|0|0|\n|2|?|2|1|1|\n|3|?|?|?|?|\n",
    ",0,1,2,3\n0,.,1,0,0\n1,.,2,1,1\n2,.,.,.,.\n",
    "1 2 3 4\n-------\n. 1 0 0\n. 2 1 1\n. . . .\n",
    "0: .100\n1: .211\n2: ....\n",
    "[ ][1][0][0]\n[ ][2][1][1]\n[ ][ ][ ][ ]\n",
    "\u2b1c1\ufe0f\u20e300\n\u2b1c211\n\u2b1c\u2b1c\u2b1c\u2b1c\n",
    '"board": [".100", ".211", "...."]',
    '[".100", ".211", "...."]',
    '[["E","1","B","B"],["E","2","1","1"],["E","E","E","E"]]',
    "board = [\n  [-1, 1, 0, 0],\n  [-1, 2, 1, 1],\n  [-1, -1, -1, -1],\n]\n",
    "[[None, 1, 0, 0], [None, 2, 1, 1], [None, None, None, None]]",
    "[[null, 1, 0, 0], [null, 2, 1, 1], [null, null, null, null]]",
    "[[nan  1.  0.  0.]\n [nan  2.  1.  1.]\n [nan nan nan nan]]",
    *("\n".join(quoting + row for row in ROWS) for quoting in ["> ", ">> ", "> > ", ">>>"]),
    "[[10  1  0  0]\n [10  2  1  1]\n [10 10 10 10]]",
    "['?', 1, 0, 0]\n['?', 2, 1, 1]\n['?', '?', '?', '?']\n",
    '[["M","1","B","B"],["E","2","1","1"],["E","E","M","E"]]',
    "Mines: 2\n.100\n.211\n....\n",
    ".100\n\n.211\n\n....\n",
    ". 1 0 0\n    . 2 1 1\n    . . . .\n",
    "   0  1  2  3\n0 |.|1| | |\n1 |.|2|1|1|\n2 |.|.|.|.|\n",
    ".100 .211 ....",
    ".,1,0,0 .,2,1,1 .,.,.,.",
    ". 1 0 0  . 2 1 1  . . . . ",
    "+----+ |.100| |.211| |....| +----+",
    "3x4 . 1 0 0 . 2 1 1 . . . .",
    *(
        ".100\n.211\n....".translate(str.maketrans("012", digits))
        for digits in ["⓪①②", "⓿❶❷", "٠١٢", "⁰¹²", "𝟎𝟏𝟐", "０１２"]
    ),
]
WITH_TOTAL = [
    "3x4/2\n.100\n.211\n....\n",
    "3 4 2\n.100\n.211\n....\n",
    "4x3x2\nH100\nH211\nHHHH\n",
    "4x3x2\nM100\nH211\nHH?H\n",
    "rows: 3\ncolumns: 4\nmines: 2\n\n[real]\n*...\n....\n..*.\n[view]\nU100\nU211\nUUUU\n",
    json.dumps({"mines": 2, "board": ROWS}),
    json.dumps({"mines": 2, "board": ROWS}, indent=2),
    '{"mines": 2, "board": ["..00", ".211", "...."]}\n{"changed": [[1, 2, "1"]]}\n',
]


@pytest.mark.parametrize("text", WITHOUT_TOTAL + WITH_TOTAL, ids=ascii)
def test_every_spelling_gives_the_same_position(text):
    assert position(text).view == View.from_rows(ROWS, 2 if text in WITH_TOTAL else None)


@pytest.mark.parametrize(
    "text, rows",
    [
        ("HFHHFH\n111111\n000000\n", [".F..F.", "111111", "000000"]),
        ("---\n121\n---\n", ["...", "121", "..."]),
        ("...\n121\n", ["...", "121"]),
        ("1 2 1\n. . .\n", ["121", "..."]),
        ("1 . .\n2 . .\n1 . .\n", ["1..", "2..", "1.."]),
        ("  ..2. \n  3...\n  ..1.\n", ["..2.", "3...", "..1."]),
        ("1 2 3 4\n1  . . . .\n2  1 1 2 .\n3      1 .\n", ["....", "112.", "001."]),
        ("*2.\n1..\n", ["F2.", "1.."]),
        ("3 7\n   2   \n       \n1     1\n", ["...2...", ".......", "1.....1"]),
        ("|    2 / /|\n|    3 / /|\n|    2 / /|\n", ["..200", "..300", "..200"]),
        ("#1@\n11@\n", ["F1.", "11."]),
        ("?10\n.10\n", ["?10", ".10"]),
        ("0.1\n...\n2.0\n", ["0.1", "...", "2.0"]),  # a pencil puzzle
        ("0F0\n000\n", ["0F0", "000"]),
        ("######\n#01  #\n#12  #\n#    #\n#    #\n######\n", ["01..", "12..", "....", "...."]),
        ("1 | - | -\n---------\n2 | - | -\n---------\n1 | - | 0\n", ["1..", "2..", "1.0"]),
        ("  1 2 3 4\n1 # # # #\n2 # # # #\n3 1 2 2 1\n4\n", ["....", "....", "1221", "0000"]),
        ("[- 1 0]\n[- 1 0]\n[1 1 0]\n", [".10", ".10", "110"]),
        ("XXXXX\n11FXX\n011XX\n001XX\n", [".....", "11F..", "011..", "001.."]),
    ],
)
def test_positions_that_resemble_something_else(text, rows):
    assert rows_seen(text) == rows


@pytest.mark.parametrize(
    "text, cause, readings",
    [
        (".1-", "signs", [[".10"], ["01."]]),
        (
            "1 . 1 0\n2 . 2 1\n3 . . .\n",
            "labels",
            [[".10", ".21", "..."], ["1.10", "2.21", "3..."]],
        ),
        (" 100\n 211\n    \n", "blanks", [["100", "211", "..."], ROWS]),
        ("Stuck\n\n11\n#1\n##\n", "blanks", [["11", ".1", ".."], ["00", "11", ".1", ".."]]),
        ("2 2\n. .\n. .\n", "a line", [["22", "..", ".."], ["..", ".."]]),
        ("|-|1|0|\n|-|-|-|\n|-|2|1|\n", "a line", [[".10", "...", ".21"], [".10", ".21"]]),
    ],
)
def test_where_readings_differ_each_is_offered(text, cause, readings):
    with pytest.raises(Ambiguous, match=cause):
        position(text)
    assert readings_of(text) == readings


@pytest.mark.parametrize(
    "text, option, rows",
    [
        ("0000\n0120\n0000\n", "--hidden 0", ["....", ".12.", "...."]),
        ("x1.\nx..", "--hidden .x", [".1.", "..."]),
        ("o100\n.211\n....\n", "--hidden .o", ROWS),
        ("4 3\n.100\n.211\n....\n", "--size 3x4", ROWS),
        ("2 4\n.100\n.211\n....\n", "--size 3x4", ROWS),
        (".100\n\n.211\n....\n", "--size 3x4", ROWS),
        (". 1 0 0 . 2 1 1 . . . .", "--size 3x4", ROWS),
        ("#1#1 here\n#100\n#211\n####\n", "--size 3x4", ROWS),
    ],
)
def test_the_first_remedy_leads_to_the_right_grid(text, option, rows):
    assert f"({option})" in refusal(text, position)
    assert readings_of(text)[0] == rows


def test_no_size_is_offered_for_blanks_that_could_lie_on_either_side():
    assert "Write a sign in every cell" in refusal("1 2\n2 3\n", position, size="4x4")


@pytest.mark.parametrize(
    "text, options, rows",
    [
        ("#1\n#1\n11\n", {"size": "4x3"}, [".10", ".10", "110", "000"]),
        ("Stuck\n11\n#1\n##\n", {"size": "4x2"}, ["00", "11", ".1", ".."]),
        (".100.211....", {"size": "3x4"}, ROWS),
        ("123\n...\n...\n", {"labels": "none"}, ["123", "...", "..."]),
        ("123\n...\n...\n", {"labels": "top"}, ["...", "..."]),
        ("F1xx\nF211\n#FFF", {"hidden": "F", "zero": "x", "flag": "#"}, [".100", ".211", "F..."]),
        ("-1 1\n-2 1", {"flag": "-1", "hidden": "-2", "size": "2x2"}, ["F1", ".1"]),
        ("*10\n.10", {"mine": "*"}, ["F10", ".10"]),
        ("9100\n9211\n9999", {"hidden": "9"}, ROWS),
    ],
)
def test_what_the_user_says_is_never_overruled(text, options, rows):
    assert rows_seen(text, **options) == rows


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("x1", {"hidden": "x", "flag": "x"}, "both --hidden and --flag"),
        (".100\n.211\n....", {"size": "3x5"}, "--size says 3x5, but the grid has 3 rows of 4"),
        ("4x3x2\nH100\nH211\nHHHH\n", {"size": "4x3"}, "--size says 4x3, but the board is 3x4"),
    ],
)
def test_options_that_cannot_be_met_are_refused(text, options, message):
    assert message in refusal(text, position, **options)


@pytest.mark.parametrize(
    "words, counter",
    [
        *((words, 2) for words in ["There are 2 bombs.", "2", "Mine count = 2", "Total: 2"]),
        *((words, 2) for words in ["Flags: 0  Mines: 2", "3x4 board, 2 mines", "💣 2  ⏱ 35"]),
        *((words, None) for words in ["Minesweeper 2", "the mines in the 8 cells round it"]),
    ],
)
def test_a_number_beside_the_grid_is_noted_and_never_used(words, counter):
    for lines in [words, *ROWS], [*ROWS, "", words]:
        pasted = position("\n".join(lines))
        assert pasted.view == View.from_rows(ROWS)
        assert (pasted.counter and pasted.counter.mines) == counter
        assert "is not a row" in pasted.note


@pytest.mark.parametrize(
    "text, note",
    [
        ("x1..\nx211\nxxxF\n", 'Read "x" as hidden, "." as an open 0 and "F" as a flag.'),
        ("| 100|\n| 211|\n|    |\n", "Read a blank as hidden. With the blanks, the board is 3x4."),
        ("4x3x2\nH100\nH211\nFHHH\n", 'Read "H" as hidden and "F" as a flag.'),
        ("A .10\nB .10\nC .10", 'Read "." as hidden. Labels were taken off at the left.'),
        ("Hello\nfriends\nPlease\n.10\n.10", 'Read "." as hidden. Lines 1, 2 and 3 are not rows.'),
    ],
)
def test_it_says_what_it_took_for_granted(text, note):
    assert position(text).note == note


@pytest.mark.parametrize(
    "text, rows, cols",
    [
        ("   7 8 9 10\n11 . 1 0  0\n12 . 2 1  1\n13 . . .  .\n", "11 12 13", "7 8 9 10"),
        ("3 . 1 0 0\n2 . 2 1 1\n1 . . . .\n  a b c d\n", "3 2 1", "a b c d"),
        ("A . 1 0 0\nB . 2 1 1\nC . . . .\n", "A B C", "1 2 3 4"),
        ("0 1 2 3\n-------\n. 1 0 0\n. 2 1 1\n. . . .\n", "1 2 3", "0 1 2 3"),
        ("  8 9 0 1\na . 1 0 0\nb . 2 1 1\nc . . . .\n", "a b c", "8 9 10 11"),
        ("      1 1\n  8 9 0 1\na . 1 0 0\nb . 2 1 1\nc . . . .\n", "a b c", "8 9 10 11"),
        ("r\\c 0 1 2 3\n  0 . 1 0 0\n  1 . 2 1 1\n  2 . . . .\n", "0 1 2", "0 1 2 3"),
        ("   1 2 3 4\n 1 . 1\n 2 . 2 1 1\n 3 . . . .\n3x4/2 | 2 mines left\n", "1 2 3", "1 2 3 4"),
    ],
)
def test_labels_are_kept_as_printed(text, rows, cols):
    pasted = position(text)
    assert pasted.view.to_rows() == ROWS
    assert pasted.labels == Labels(tuple(rows.split()), tuple(cols.split()))


@pytest.mark.parametrize("between", ["Your move: 1 4\nMines left: 2\n", "\n"])
def test_a_copied_game_is_read_by_its_last_board(between):
    pasted = position(
        f"Mines left: 9\n. . . .\n. 2 . .\n. . . .\n{between}. 1 0 0\n. 2 1 1\n. . . .\n"
    )
    assert pasted.view == View.from_rows(ROWS)
    assert "its last board" in pasted.note


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        (".100\n.21\n....\n", "line 2: this row has 3 cells, but line 1 has 4"),
        ("..2.\n3..\n..1.\n", "line 2: this row has 3 cells"),
        (".100\n. 11\n....\n", "line 2: a blank in column 2"),
        ("#o##\n#211\n####\n", 'line 1: "o"'),
        ("####\n#211\n#100 <- here\n", "line 3: .* may be a row"),
        ("#### row 1\n#1##\n####\n", "line 1: .* may be a row"),
        ("Board: # 1 0\n# 1 0\n# 1 0\n", "line 1: .* may be a row"),
        ("#100\n#211\n#💥##\n", "line 3: column 2 shows a mine, as a lost game does"),
        ("PQPP\n.211\n....\n", 'line 1: "Q"'),
        ("3 5\n.100\n.211\n....\n", "line 1: this says 3x5, but the grid has 3 rows of 4"),
        ("  1 2 3 4\n1 . 1 0 0\n2 . 2 1 1 1\n3 . . . .\n", "line 3: this row has 5 cells"),
        ("1.\n..\nAnd then:\n.2\n..\n", "line 4: a second board starts here"),
        ("1.\n..\n\n.2\n..\n", "line 4: this could be a second board"),
        ("[[1, 0], [13, 0]]", '"13" in column 1'),
        ("[[1, 0], [1, 0]", "brackets"),
        ("." * 1001, "1 to 1000 columns"),
        (".\n" * 1001, "1 to 1000 rows"),
        ('{"ok": true}', 'no "board"'),
        ('{"board": 7}', "no position"),
        ("{" + '"a":[' * 9999, "no position"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_broken_positions_are_refused(text, message):
    assert re.search(message, refusal(text, position))


def test_a_number_with_no_room_is_kept_and_the_signs_are_not_doubted():
    with pytest.raises(Contradiction) as caught:
        position("#1...\n#211.\n##1..\n##1..\n##1..\n")
    assert caught.value.position.view.to_rows() == [".1000", ".2110", "..100", "..100", "..100"]


def test_a_number_at_an_edge_may_have_its_mines_beyond_it():
    assert rows_seen("3.\n1.\n") == ["3.", "1."]


def test_rows_that_are_mostly_spoiled_are_not_kept():
    with pytest.raises(FormatError, match="not a cell") as caught:
        position("9.1\n.9.\n2.9\n")
    assert not isinstance(caught.value, Flawed)


BOARD = "# MINESWEEPER-BOARD v0.1\n# Render: emoji\nrows: 3\ncolumns: 4\nmines: 2\nby: me\n"
REAL = "[real]\n\U0001f4a3100\n1211\n01\U0001f4a31\n"
SEEN = "[view]\n\U0001f6a91\ufe0f\u20e300\n\u2753211\n\u2b1c\u2b1c\u2b1c\u2b1c\n"


def test_a_dot_board_file_holds_a_position_and_a_layout():
    assert position(BOARD + REAL + SEEN).view == View.from_rows(["F100", "?211", "...."], 2)
    assert rows_in(BOARD + REAL + SEEN) == EXAMPLE
    assert "only a [real] layout" in refusal(BOARD + REAL, position)
    assert "no mines" in refusal(BOARD + SEEN)


@pytest.mark.parametrize("sign", "X@#\U0001f4a5\u274c")
def test_a_lost_dot_board_game_is_refused(sign):
    assert "lost game" in refusal(f"{BOARD}{REAL}[view]\n{sign}100\nU211\nUUUU\n", position)


@pytest.mark.parametrize("extra", [",,,", "   ", ""])
def test_an_empty_row_above_a_sheet_changes_nothing(extra):
    assert rows_seen(f"{extra}\nx,1,,\nx,2,1,1\nx,x,x,x\n") == ROWS


@pytest.mark.parametrize("text", ["*...\n....\n", "x...\n....\n", "10\n00\n", "4x3:u802"])
def test_a_layout_is_no_position(text):
    with pytest.raises(NoPosition):
        position(text)


@pytest.mark.parametrize(
    "text",
    [
        "HFHHFH\n111111\n000000\n",
        "1 1\n 1 \n1 1\n",
        "11 \n1  \n11 \n",
        "00.\n000\n",
        "+---+\n|   |\n|111|\n|000|\n+---+\n",
        '[[" ","1","0"],[" ","1","0"]]',
        "#F##\n1111\n0000\n",
        "# F # #\n1 1 1 1\n0 0 0 0\n",
        "H F H\n1 1 1\n0 0 0\n",
        "----\n1111\n0000\n",
        *(text for text in WITHOUT_TOTAL if not re.search(r"\*|-1,|M.,|c1", text)),
    ],
    ids=ascii,
)
def test_a_position_is_no_layout(text):
    with pytest.raises(NoLayout):
        found(text)


@st.composite
def positions(draw):
    """The numbers of a random board, with some cells hidden."""
    height, width = draw(st.integers(3, 6)), draw(st.integers(4, 12))
    cells = [(i, j) for i in range(height) for j in range(width)]
    mines = draw(st.sets(st.sampled_from(cells), min_size=1, max_size=6))
    hidden = mines | draw(st.sets(st.sampled_from(cells), max_size=5))

    def glyph(i, j):
        near = sum(abs(i - r) < 2 and abs(j - c) < 2 for r, c in mines)
        return "." if (i, j) in hidden else str(near)

    return ["".join(glyph(i, j) for j in range(width)) for i in range(height)]


@given(
    positions(),
    st.sampled_from(".?#xHU_- "),
    st.sampled_from(["", " ", ",", " | "]),
    st.sampled_from(["plain", "boxed", "sized", "numbered"]),
)
def test_any_position_reads_back(rows, sign, separator, style):
    lines = [separator.join(row.replace(".", sign)) for row in rows]
    if style == "boxed":
        rule = f"+{'-' * len(lines[0])}+"
        lines = [rule, *(f"|{line}|" for line in lines), rule]
    if style == "sized":
        lines.insert(0, f"{len(rows)} x {len(rows[0])}")
    if style == "numbered":
        gap = separator or " "
        header = separator.join(str(col % 10) for col in range(len(rows[0])))
        lines = [f" {gap}{header}", *(f"{n}{gap}{line}" for n, line in enumerate(lines))]
    readings = readings_of("\n".join(lines))
    assert readings == [rows] or len(readings) != 1 or sign == " "
    if style in ("sized", "numbered") and sign != " ":
        assert rows in readings


def test_a_dash_and_a_zero_can_both_be_named():
    assert rows_seen("0-1\n--1\n", hidden="-0", size="2x3") == ["..1", "..1"]


def test_too_few_labels_are_named_as_the_cause():
    assert "too few labels" in refusal("A: #1\nB: ##\n", position)


def test_empty_lines_in_a_board_file_are_no_rows():
    text = "rows: 3\ncolumns: 4\n[view]\nF100\n\nU211\n\nUUUU\n"
    assert rows_seen(text) == ["F100", ".211", "...."]


def test_a_saved_position_with_too_few_labels_is_refused():
    title = "Position for mines solve (. is hidden, F is a flag)"
    text = f"{title}\nrows: A\ncolumns: 0 1\n1.\n..\n"
    assert "its labels are for 1x2, not 2x2" in refusal(text, position)


def test_labels_with_their_tens_above_them_may_start_at_any_column():
    rows = " 4 . 1 0 0\n 5 . 2 1 1\n 6 . . . .\n"
    pasted = position("   1 1 2 2\n   8 9 0 1\n" + rows)
    assert pasted.view.to_rows() == ROWS
    assert pasted.labels.cols == ("18", "19", "20", "21")
    assert "labels or cells" in refusal("2 2 2 2\n1 2 3 4\n. . . .\n. . . .\n", position)


def test_a_page_break_beside_a_counter_is_refused_in_words():
    assert refusal("10\n\f\n.100\n.211\n....\n", position)
