"""Positions as people paste them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines.formats.detect import read_position
from mines.formats.results import Ambiguous, Contradiction, FormatError, NoLayout, NoPosition
from mines.view import View
from tests.formats.reading import found

ROWS = [".100", ".211", "...."]


def view_in(text, hidden=""):
    return read_position(text.encode(), signs={"hidden": hidden} if hidden else {}).view


WITHOUT_TOTAL = [
    *("\n".join(ROWS).replace(".", sign) for sign in ".?#xXHUE_-@\xb7\u25a0 "),
    *("\n".join(map(" ".join, ROWS)).replace(".", sign) for sign in ".#-_ "),
    *("\n".join(map(mark.join, ROWS)).replace(".", "") for mark in ",;\t"),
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
    "|-|1|0|0|\n|-|-|-|-|\n|-|2|1|1|\n|-|-|-|-|\n",
    " 1..\n 211\n    \n",
    ". 1\n. 2 1 1\n. . . .\n",
    "*100\n*211\n****\n",
    "*1..\n*211\n****\n",
    "o100\no211\noooo\n",
    "    .100 \n    .211\n    ....\n\n",
    "3\n4\n.100\n.211\n....\n",
    "3 4\n 100\n 211\n \n",
    "4 3\n.100\n.211\n....\n",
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
    "1 . 1 0 0\n2 . 2 1 1\n3 . . . .\n",
    "0: .100\n1: .211\n2: ....\n",
    "[ ][1][0][0]\n[ ][2][1][1]\n[ ][ ][ ][ ]\n",
    "\u2b1c1\ufe0f\u20e300\n\u2b1c211\n\u2b1c\u2b1c\u2b1c\u2b1c\n",
    '"board": [".100", ".211", "...."]',
    '[".100", ".211", "...."]',
    '[["E","1","B","B"],["E","2","1","1"],["E","E","E","E"]]',
    "board = [\n  [-1, 1, 0, 0],\n  [-1, 2, 1, 1],\n  [-1, -1, -1, -1],\n]\n",
    "[[None, 1, 0, 0], [None, 2, 1, 1], [None, None, None, None]]",
    "[[10  1  0  0]\n [10  2  1  1]\n [10 10 10 10]]",
    "['?', 1, 0, 0]\n['?', 2, 1, 1]\n['?', '?', '?', '?']\n",
]
WITH_TOTAL = [
    "3x4/2\n.100\n.211\n....\n",
    "3 4 2\n.100\n.211\n....\n",
    "4x3x2\nH100\nH211\nHHHH\n",
    "4x3x2\nM100\nH211\nHH?H\n",
    "Mines: 2\n.100\n.211\n....\n",
    ".100\n.211\n....\n2 mines left\n",
    "rows: 3\ncolumns: 4\nmines: 2\n\n[real]\n*...\n....\n..*.\n[view]\nU100\nU211\nUUUU\n",
    '[["M","1","B","B"],["E","2","1","1"],["E","E","M","E"]]',
    json.dumps({"mines": 2, "board": ROWS}),
    json.dumps({"mines": 2, "board": ROWS}, indent=2),
    '{"mines": 2, "board": ["..00", ".211", "...."]}\n{"changed": [[1, 2, "1"]]}\n',
]


@pytest.mark.parametrize("text", WITHOUT_TOTAL + WITH_TOTAL, ids=ascii)
def test_every_spelling_gives_the_same_position(text):
    assert view_in(text) == View.from_rows(ROWS, 2 if text in WITH_TOTAL else None)


@pytest.mark.parametrize(
    "text, rows",
    [
        ("HFHHFH\n111111\n000000\n", [".F..F.", "111111", "000000"]),
        ("---\n121\n", ["...", "121"]),
        ("---\n121\n---\n", ["...", "121", "..."]),
        ("# # #\n1 2 1\n", ["...", "121"]),
        ("1 2 1\n. . .\n", ["121", "..."]),
        (". . .\n1 2 1\n. . .\n", ["...", "121", "..."]),
        ("1 . .\n2 . .\n1 . .\n", ["1..", "2..", "1.."]),
        ("3 3 2\n. . .\n1 2 1\n0 0 0\n", ["...", "121", "000"]),
        ("  ..2. \n  3...\n  ..1.\n", ["..2.", "3...", "..1."]),
        ("?1.\n...\n", ["?1.", "..."]),
        ("1 2 3 4\n1  . . . .\n2  1 1 2 .\n3      1 .\n", ["....", "112.", "001."]),
        ("*2.\n1..\n", ["F2.", "1.."]),
        ("3 7\n   2   \n       \n1     1\n", ["...2...", ".......", "1.....1"]),
        ("3 2\n1 1\n   \n  1\n", ["11", "..", ".1"]),
        ("#####\n#111#\n#1.1#\n#111#\n#####\n", [".....", ".111.", ".101.", ".111.", "....."]),
        ("|    2 / /|\n|    3 / /|\n|    2 / /|\n", ["..200", "..300", "..200"]),
        ("#1@\n11@\n", ["F1.", "11."]),
        ("F1.\n11.\n\nF2.\n2..\n", ["F1.", "11."]),
    ],
)
def test_positions_that_resemble_something_else(text, rows):
    assert view_in(text).to_rows() == rows


@pytest.mark.parametrize("words", ["Mines left: 1", "Remaining mines: 1", "1 mine remaining"])
def test_mines_that_are_left_do_not_count_the_flags(words):
    view, note, *_ = read_position(f"F100\n.211\n....\n{words}\n".encode())
    assert view.mines == 2 and note.endswith("The total of 2 mines is from line 4.")


@pytest.mark.parametrize(
    "text, note",
    [
        ("x1..\nx211\nxxxF\n", 'Read "x" as hidden, "." as an open 0 and "F" as a flag.'),
        (" 100\n 211\n    \n", "Read a blank as hidden. With the blanks, the board is 3x4."),
        ("4x3x2\nH100\nH211\nFHHH\n", 'Read "H" as hidden and "F" as a flag.'),
    ],
)
def test_it_says_how_it_took_each_sign(text, note):
    assert read_position(text.encode()).note == note


@pytest.mark.parametrize(
    "text, hidden, rows",
    [
        (".1-", ".", [".10"]),
        (".1-", "-", ["01."]),
        (".1-", ".-", [".1."]),
        ("x1.\nx..", "x.", [".1.", "..."]),
        (".1 \n.  ", ".", [".10", ".00"]),
        (".1 \n.1.", " ", ["01.", "010"]),
    ],
)
def test_where_two_readings_fit_the_player_chooses(text, hidden, rows):
    with pytest.raises(Ambiguous, match="--hidden"):
        view_in(text)
    assert view_in(text, hidden).to_rows() == rows


@pytest.mark.parametrize("sign", "o9~F")
def test_any_sign_can_be_named_as_hidden(sign):
    assert view_in("\n".join(ROWS).replace(".", sign), sign).to_rows() == ROWS


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("o100\n.211\n....\n", "--hidden o"),
        (".100\n.21\n....\n", "line 2: this row has 3 cells"),
        ("..2.\n3..\n..1.\n", "line 2: this row has 3 cells"),
        (".100\n. 11\n....\n", 'line 2: " " in column 2'),
        (",1,0,0\n \n,2,1,1\n", "line 2: this row has 1 cell"),
        ("#o##\n#211\n####\n", 'line 1: "o"'),
        ("####\n#211\n#100 <- here\n", "line 3"),
        ("#DIV/0!,0,0,1,\n1,1,1,2,\n,,,,\n", "line 1"),
        ("#### row 1\n#1##\n####\n", "line 1"),
        ("   2   \n       \n1     1\n", "gaps between cells"),
        ("+-----+\n|1   1|\n|     |\n|1   1|\n+-----+\n", "gaps between cells"),
        ("3x4\n 100\n 211\n\n", "this says 3 rows"),
        ("o o o\n1 3 1\n. . .\n", "--hidden o"),
        ("PQPP\n.211\n....\n", 'line 1: "Q"'),
        ("3 5\n.100\n.211\n....\n", "line 1: this says 3 rows of 5"),
        ("2 2\n. .\n. .\n", "the size or the first row"),
        ("  1 2 3 4\n1 . 1 0 0\n2 . 2 1 1 1\n3 . . . .\n", "line 3: this row has 5 cells"),
        ("[[1, 0], [13, 0]]", '"13" in column 1'),
        ("[[1, 0], [1, 0]", "brackets"),
        ('{"ok": true}', 'no "board"'),
        ('{"board": 7}', "no position"),
        ("{" + '"a":[' * 9999, "no position"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_broken_positions_are_refused(text, message):
    with pytest.raises(FormatError, match=message):
        view_in(text)


def test_a_number_with_no_room_is_named():
    with pytest.raises(Contradiction, match="touches too few unopened cells"):
        view_in("3.\n1.\n")


@pytest.mark.parametrize("text", ["*...\n....\n", "x...\n....\n", "10\n00\n", "4x3:u802"])
def test_a_layout_is_no_position(text):
    with pytest.raises(NoPosition):
        view_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "HFHHFH\n111111\n000000\n",
        "1 1\n 1 \n1 1\n",
        "11 \n1  \n11 \n",
        "   \n111\n000\n",
        "00.\n000\n",
        "+---+\n|   |\n|111|\n|000|\n+---+\n",
        '[[" ","1","0"],[" ","1","0"]]',
        "#F##\n1111\n0000\n",
        "# F # #\n1 1 1 1\n0 0 0 0\n",
        "H F H\n1 1 1\n0 0 0\n",
        "----\n1111\n0000\n",
        *(text for text in WITHOUT_TOTAL if "*" not in text and "-1," not in text),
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
    assert view_in("\n".join(lines)).to_rows() == rows
