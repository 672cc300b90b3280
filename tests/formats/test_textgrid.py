import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.reading import EXAMPLE, found, readings_of, refusal, rows_in

SPELLINGS = [
    "*...\n....\n..*.",
    "3 4\n*...\n....\n..*.\n0 0\n",
    "3 4 2\n*...\n....\n..*.\n",
    "3x4\n*...\n....\n..*.\n",
    "3x4x2\n*...\n....\n..*.\n",
    "*...\n....\n..*.\n0 0\n",
    "*100\n1211\n01*1\n",
    "*1..\n1211\n.1*1\n",
    "*1  \n1211\n 1*1\n",
    "*   \n    \n  * \n",
    "3 4\n*   \n    \n  * \n0 0\n",
    "1000\n0000\n0010\n",
    "3 4\n1000\n0000\n0010\n0 0",
    "1 0 0 0\n0 0 0 0\n0 0 1 0\n",
    "*000\n0000\n00*0\n",
    "x...\n....\n..X.\n",
    "* . . .\n. . . .\n. . * .\n",
    "*  .  .  . \n.  .  .  .\n.  .  *  .\n",
    "*,,,\n,,,\n,,*,\n",
    "x;;;\n;;;\n;;x;\n",
    "*\t\t\t\n\t\t\t\n\t\t*\t\n",
    "1,,,\n,,,\n,,1,\n",
    "*,1,,\n1,2,1,1\n,1,*,1\n",
    "3,4,,\n*,,,\n,,,\n,,*,\n",
    'sep=;\n"*";"";"";""\n"";"";"";""\n"";"";"*";""\n',
    "Week 3,,,,\n,,,,\n*,.,.,.,\n.,.,.,.,\n.,.,*,.,\n,,,,\n",
    "*, ., ., .\n., ., ., .\n., ., *, .\n",
    "\n\n  \n*...  \n....\t\n..*. \n \n\n",
    "  *...\n  ....\n  ..*.\n",
    "\t*...\n\t....\n\t..*.\n",
    "My first board\n==============\n\n*...\n....\n..*.\nGood luck!\n",
    "Field #1:\n*100\n1211\n01*1\n",
    "Test\n*...\n....\n..*.\n",
    "Ex. 1 of the week\n*...\n....\n..*.\n",
    "*** My board ***\n*...\n....\n..*.\n",
    "9x9: is too large\n*...\n....\n..*.\n",
    "# 4x3:u000\n*...\n....\n..*.\n",
    "扫雷\n*...\n....\n..*.\n",
    "```\n*...\n....\n..*.\n```\n",
    "Title\n3 4\n\n# rows\n*...\n\n....\n\n..*.\n",
    "＊．．．\n…．\n..*.\u00a0\n",
    "3\n4\n*...\n....\n..*.\n",
    "3 4\n4 3\n1 0 0 0 \n0 0 0 0 \n0 0 1 0 \n",
    "*\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7\n\xb7\xb7*\xb7\n",
    "+----+\n|*   |\n|    |\n|  * |\n+----+\n",
    "3 4\n+----+\n|*...|\n|....|\n|..*.|\n+----+\n",
    "----\n*...\n....\n..*.\n----\n",
    "\u250c\u2500\u2510\n\u2502 *... \u2502\n\u2502 .... \u2502\n\u2502 ..*. \u2502\n",
    "---------\n|X| | | |\n---------\n| | | | |\n---------\n| | |X| |\n---------\n",
    "* | . | . | .\n--+---+---+--\n. | . | . | .\n--+---+---+--\n. | . | * | .\n",
    "  1 2 3 4\n1 * . . .\n2 . . . .\n3 . . * .\n",
    ",0,1,2,3\n0,1,0,0,0\n1,0,0,0,0\n2,0,0,1,0\n",
    "A,B,C,D\n*,,,\n,,,\n,,*,\n",
    "Week 3,,,\nMines,2,,\n*,,,\n,,,\n,,*,\n",
    "*...\n\n....\n\n..*.\n",
    "3 4\n*\n\n  *\n",
    "* 1    \n1 2 1 1\n  1 * 1\n",
    "[[1, 0, 0, 0],\n [0, 0, 0, 0],\n [0, 0, 1, 0]]\n",
    "[[1. 0. 0. 0.]\n [0. 0. 0. 0.]\n [0. 0. 1. 0.]]\n",
    "1.0,0.0,0.0,0.0\n0.0,0.0,0.0,0.0\n0.0,0.0,1.0,0.0\n",
    "[[1 0 0 0]\n [0 0 0 0]\n [0 0 1 0]]\n",
    "grid = [[True, False, False, False], [0, 0, 0, 0], [false, false, true, false]]",
    '["*...", "....", "..*."]',
    '[["M","E","E","E"],["E","E","E","E"],["E","E","M","E"]]',
    "[[-1, 1, 0, 0], [1, 2, 1, 1], [0, 1, -1, 1]]",
    "rows: 3\ncolumns: 4\nmines: 2\n[real]\n*100\n1211\n01*1\n[view]\nU100\nU211\nUUUU\n",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_board(text):
    assert rows_in(text) == EXAMPLE
    assert "several" not in found(text).note


@pytest.mark.parametrize(
    "text, rows",
    [
        (".", ["."]),
        ("0\n", ["."]),
        ("* *\n", ["*.*"]),
        ("   \n * \n   \n", ["...", ".*.", "..."]),
        (",,\n,*,\n,,\n", ["...", ".*.", "..."]),
        (" \n*\n \n", [".", "*", "."]),
        ("*   *\n", ["*...*"]),
        ("     \n 111 \n 1*1 \n 111 \n", [".....", ".....", "..*..", "....."]),
        ("1x1\n", [".*."]),
        ("1x2x1\n11211\n", [".*.*.", "....."]),
        ("1 1\n.\n0 0\n", ["."]),
        ("1 1\n0 1\n0 0\n", ["**", ".*", ".."]),
        ("1 1\n* 1\n", ["..", "*."]),
        ("1 2\n* .\n", ["*."]),
        ("2 2\n0 1\n0 0\n0 0\n", [".*", ".."]),
        ("1010\n0000\n", ["*.*.", "...."]),
        ("10\n10\n00\n00\n", ["*.", "*.", "..", ".."]),
        ("10 10\n" + "0000000001\n" * 10, [".........*"] * 10),
    ],
)
def test_small_boards_that_resemble_something_else(text, rows):
    assert rows_in(text) == rows


@pytest.mark.parametrize(
    "rest", ["2 2\n*.\n..\n0 0\n", "\n2 2\n*.\n..\n", "\n*.\n..\n", "\n....\n.*..\n....\n"]
)
@pytest.mark.parametrize("header", ["", "3 4\n"])
def test_of_several_boards_the_first_is_read_with_a_note(header, rest):
    text = header + "*...\n....\n..*.\n" + rest
    assert rows_in(text) == EXAMPLE
    assert "several boards" in found(text).note


@pytest.mark.parametrize("text, size", [("*  \n * \n", "2x3"), (",*\n*,\n,\n", "3x2")])
def test_a_blank_edge_is_part_of_the_board_and_pointed_out(text, size):
    assert f"the board is {size}" in found(text).note


@pytest.mark.parametrize(
    "text, note",
    [
        ("*.\n..\n", 'Read "*" as a mine and "." as safe.'),
        ("01\n00\n", 'Read "1" as a mine and "0" as safe.'),
        ("x1\n11\n", 'Read "x" as a mine. Its numbers fit the mines.'),
        ("Test\n*...\n", 'Line 1, "Test", is not a row.'),
    ],
)
def test_every_load_says_how_it_was_read(text, note):
    assert note in found(text).note


@pytest.mark.parametrize(
    "text, readings",
    [
        ("#@\n@@\n#@\n", [["*.", "..", "*."], [".*", "**", ".*"]]),
        ("Week 3,,\n,,\n,*,\n", [[".*."], ["...", ".*."]]),
        ("|   |\n| * |\n", [[".", "*"], ["...", ".*."]]),
        ("*   *\n  * *\n", [["*...*", "..*.*"], ["*.*", ".**"]]),
    ],
)
def test_where_readings_differ_each_is_offered(text, readings):
    assert sorted(readings_of(text, rows_in)) == sorted(readings)


def test_a_size_puts_back_the_blanks_that_an_editor_took():
    assert "--size" in refusal("Week 3\n*\n\n  *\n")
    assert rows_in("Week 3\n*\n\n  *\n", size="3x4") == EXAMPLE


def test_a_named_mine_is_never_overruled():
    assert rows_in("*.\n.*", mine=".") == [".*", "*."]


def test_the_first_of_very_many_boards_is_read():
    assert rows_in("3 4\n*...\n....\n..*.\n" * 50_000) == EXAMPLE


def test_a_world_file_counts_its_start_from_the_bottom_left():
    assert found("3 4\n4 3\n1 0 0 0\n0 0 0 0\n0 0 1 0\n").content.start == 3
    assert found("2 2\n2 1\n1 0\n0 0\n").content.start == 3


def test_leetcode_s_open_cells_start_open():
    board = found('[["M","1","B"],["E","1","B"]]').content
    assert (board.layout, board.mask) == (bytes([1, 0, 0, 0, 0, 0]), bytes([0, 1, 1, 0, 1, 1]))


def test_titles_divide_boards():
    text = "Field #1:\n*100\n1211\n01*1\nField #2:\n0000\n"
    assert rows_in(text) == EXAMPLE
    assert "several boards" in found(text).note


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("\n\n", "empty"),
        ("Dear class,\n \nhello\n", 'line 1: "Dear class," starts no board'),
        ("**\n**\n", "safe cell"),
        ("*...\n...\n..*.\n", "line 2: this row has 3 cells, but line 1 has 4"),
        ("*..\n....\n..*.\n", "line 1: this row has 3 cells, but line 2 has 4"),
        ("[\n[0,1],\n[0,0],\n[0,1,0]\n]", "line 4: this row has 3 cells, but line 2 has 2"),
        ("[[0,1], [0,0],\n\n[0,1,0]]", "line 3: this row has 3 cells, but line 1 has 2"),
        ('[\n"*.",\n"..",\n"..*"\n]', "line 4: this row has 3 cells, but line 2 has 2"),
        ("*   \n \n  * \n", "blanks may be cells"),
        ("*..o\n....\n..*.\n", 'line 1: "o"'),
        ("*ab.\n....\n..*.\n", 'line 1: "*ab." may be a row'),
        ("#...\n...#\n..*.\n", 'line 1: "#"'),
        ("o.o.\n..o.\n..*.\n", 'line 1: "o"'),
        ("*...\n....\n..*o\n", 'line 3: "o"'),
        ("*...\n..o.\n..*.\n", 'line 2: "o"'),
        ("*... top row\n....\n..*.\n", 'line 1: "*... top row" may be a row'),
        ("about 1,0,0\n0,0,1\n", "line 1:"),
        ("NaN,0,0\n0,0,1\n", 'line 1: "NaN,0,0" may be a row'),
        ("0,0,1\n#DIV/0!,0,0\n", 'line 2: "#DIV/0!,0,0" may be a row'),
        ("*,,\n,,\nmine,,*\n", 'line 3: "mine,,*" may be a row'),
        (",,*\n,,n/a\n", "line 2: column 3 holds more than one sign"),
        ("*...\n. ..\n..*.\n", "line 2: a blank in column 2"),
        ("*...\n.,..\n..*.\n", 'line 2: "," in column 2'),
        ("*,.,.\n.,,.\n", "line 2"),
        ("*,..,\n,,\n", 'line 1: ".." in column 2'),
        ("*100\n1111\n01*1\n", 'line 2: column 2 shows "1", but touches 2 mines'),
        ("*1  \n1 11\n 1*1\n", "line 2: column 2 shows a blank"),
        ("1...\n....\n", "no mines"),
        ("1000\n0020\n0010\n", "no mines"),
        ("Q W W Q\n. . . .\n. . * .\n", "at the top is neither cells nor labels"),
        ("*...\n....\n..*.\nHFH\n", "at the bottom is neither cells nor labels"),
        ("*...\n....\n-----\n..*.\n....\n", "line 4: this could be a second board"),
        ("3 4\n5 1\n1 0 0 0\n0 0 0 0\n0 0 1 0\n", "line 2: the starting cell 5 1 is off"),
        ("3 4\n3 1\n1 0 0 0\n0 0 0 0\n0 0 1 0\n", "line 2: the starting cell 3 1 is a mine"),
        ("[[1, 0], [0]]", "this row has 1 cell"),
        (b"*\xb7\n\xb7\xb7\n", "not UTF-8"),
        ("*..x\n....\n", 'line 1: "x" in column 4'),
        ("0 0 1\n0 1 0\n0 0\n", "line 3: this row has 2 cells"),
        ("4 3\n*...\n....\n..*.\n", "rows come first"),
        ("3 4\n*...\n....\n0 0\n", "line 1: this says 3x4, but the grid has 2 rows of 4 cells"),
        ("2 4\n*...\n....\n..*.\n", "line 1: this says 2x4"),
        ("3 4\n*...\n..o.\n..*.\n", 'line 3: "o"'),
        ("3 4 5\n*...\n....\n..*.\n", "line 1 says 5 mines, but the board has 2"),
        ("3 4\n", "no mines"),
        ("1001 4\n*...\n", "1 to 1000 rows, not 1001"),
        ("." * 1001, "1 to 1000 columns"),
        (".\n" * 1001, "1 to 1000 rows"),
        ("2 2\n* *\n2 2\n", "(--size 3x2) or (--size 2x2)"),
        ("*...\n....\n# and\n..*.\n....\n", "line 4: this could be a second board"),
        ("P1\n# mines\n4 3\n1 0 0 0\n0 0 0 0\n0 0 1 0\n", "line 3: this could be a second board"),
        ("*...\n\n....\n..*.\n", "line 3: this could be a second board"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_broken_or_ambiguous_grids_are_refused(text, message):
    assert message in refusal(text)


def grids(least=1):
    def rows_of(width):
        row = st.text("*..", min_size=width, max_size=width)
        return st.lists(row, min_size=least, max_size=5)

    return st.integers(least, 6).flatmap(rows_of).filter(lambda rows: "." in "".join(rows))


@given(
    grids(),
    st.sampled_from(["*.", "x.", "10", "* ", "*0"]),
    st.sampled_from(["", ",", ";", "\t"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_grid_with_a_header_reads_back(rows, glyphs, separator, end, encoding):
    spelled = [separator.join(row.translate(str.maketrans("*.", glyphs))) for row in rows]
    lines = ["A title", f"{len(rows)} {len(rows[0])}", *spelled, "0 0"]
    assert rows_in(end.join(lines).encode(encoding)) == rows


@given(grids(least=3), st.integers(0, 99), st.sampled_from("o#-_Fé?9"))
def test_one_mistyped_cell_is_never_passed_over(rows, place, typo):
    i, j = divmod(place % (len(rows) * len(rows[0])), len(rows[0]))
    rows[i] = rows[i][:j] + typo + rows[i][j + 1 :]
    assert f"line {i + 1}:" in refusal("\n".join(rows))
