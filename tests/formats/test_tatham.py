from hashlib import sha1

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines.formats.masking import obscure, unobscure
from mines.formats.results import FormatError
from mines.formats.tatham import write_id
from tests.formats.reading import EXAMPLE, board_of, found, refusal, rows_in

SAVE = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\n"
    "GAME    :5:Mines\nCPARAMS :5:4x3n2\nDESC    :8:3,0,mfa3\nMOVE    :4:O3,0\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "4x3:u802",
        "4x3:802",
        "4x3:mfa3",
        " 4X3:MFA3 \r\n",
        "4x3n2:3,0,mfa3",
        "4x3: 3, 0, mfa3",
        '"4x3:mfa3"',
        "４x３：mfa3",
        "Game ID: 4x3:mfa3",
        "For Monday\n\n4x3:mf\na3\nHave fun\n",
        "https://example.org/mines.html#4x3%3A3%2C0%2Cmfa3",
        SAVE,
    ],
)
def test_spellings_of_an_id(text):
    assert rows_in(text) == EXAMPLE


def test_the_start_is_x_then_y():
    board = board_of(EXAMPLE, start=1 * 4 + 3)
    assert write_id(board) == "4x3:3,1,mfa3"
    assert found("4x3:3,1,mfa3").content == board


def test_a_board_with_no_start_is_written_without_one():
    assert write_id(board_of(EXAMPLE)) == "4x3:mfa3"


def test_of_several_ids_the_first_is_read():
    assert rows_in("4x3:u802\n1x1:u0\n") == EXAMPLE
    assert "2 game IDs" in found("4x3:u802\n1x1:u0\n").note


@pytest.mark.parametrize(
    "text, message",
    [
        ("9x9n10#123", "Game > Specific"),
        ("9x9#123", "Game > Specific"),
        ("9n10X3Y4#123", "Game > Specific"),
        ("9x9n10", "Game > Specific"),
        ("9x9:r10,u,abcdef", "Game > Specific"),
        ("4x3:u80", "3 hex digits, not 2"),
        ("4x3:u8020", "3 hex digits, not 4"),
        ("4x3:u8g2", '"g" in the layout'),
        ("4x3:u8_2", '"_" in the layout'),
        ("3x1:u1", "beyond the board"),
        ("4x3:0,0,u802", "is a mine"),
        ("4x3:1,3,u802", "off the board"),
        ("4x3n5:u802", "says 5 mines"),
        ("2x2:uf", "safe cell"),
        ("0x3:u", "columns, not 0"),
        ("1x1001:u0", "rows, not 1001"),
        ("9" * 5000 + "x1:u0", "not a game ID"),
        (SAVE.replace("Mines", "Loopy"), 'line 2: this is a saved game of "Loopy"'),
        (SAVE.replace("DESC", "AUX"), "no DESC line"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_broken_ids_are_refused(text, message):
    assert message in refusal(text)


def plain_masking(layout):
    """The masking, step by step as it is defined, on a string of bits."""
    bits = "".join(str(cell) for cell in layout)
    packed = bytes(in_groups(bits, 8))
    middle = len(packed) // 2
    front = scrambled(packed[:middle], packed[middle:])
    back = scrambled(packed[middle:], front)
    masked_bits = "".join(f"{byte:08b}" for byte in front + back)
    return "".join(f"{digit:x}" for digit in in_groups(masked_bits[: len(layout)], 4))


def in_groups(bits, size):
    """The number that each group of bits spells. The last is filled up with zeros."""
    return [int(bits[at : at + size].ljust(size, "0"), 2) for at in range(0, len(bits), size)]


def scrambled(half, other_half):
    noise = b"".join(sha1(other_half + str(n).encode()).digest() for n in range(20))
    return bytes(byte ^ noise[at] for at, byte in enumerate(half))


@given(st.lists(st.integers(0, 1), min_size=1, max_size=40), st.sampled_from([1, 97]))
def test_masking_follows_the_definition_and_comes_off_again(cells, repeats):
    layout = bytes(cells) * repeats
    assert obscure(layout) == plain_masking(layout)
    assert unobscure(obscure(layout), len(layout)) == layout


@pytest.mark.parametrize("digits", ["", "fa", "fa30", "+a3", " a3", "f٣3"])
def test_unobscure_takes_only_the_right_digits(digits):
    with pytest.raises(FormatError):
        unobscure(digits, 12)


@pytest.mark.parametrize("text", ["4:u8020", "4:8020", "4n2:u8020", "Try this\n4:u8020\n"])
def test_a_square_board_gives_one_side(text):
    assert rows_in(text) == [*EXAMPLE, "...."]


def test_the_settings_may_name_the_first_cell():
    assert found("4x3n2X3Y0:u802").content == board_of(EXAMPLE, start=3)


def test_the_first_cell_of_the_description_overrules_that_of_the_settings():
    assert found("4x3n2X3Y0:1,1,u802").content == board_of(EXAMPLE, start=5)
