import pytest

from mines.formats.mbf import write_mbf
from mines.formats.results import FormatError
from tests.formats.reading import EXAMPLE, board_of, refusal, rows_in

HEX = "04 03 00 02 00 00 02 02"


@pytest.mark.parametrize(
    "source",
    [
        bytes.fromhex(HEX),
        bytes.fromhex("04 03 00 02 02 02 00 00"),
        HEX,
        HEX.replace(" ", ""),
        HEX.replace(" ", "\r\n"),
        HEX.encode("utf-16"),
        "0403 0002\n0000 0202\n",
        "04 03\n00 02\n00 00\n02 02\n",
        "0x04, 0x03, 0x00, 0x02, 0x00, 0x00, 0x02, 0x02",
        f"My board\n\n  {HEX}  \n",
    ],
)
def test_spellings(source):
    assert rows_in(source) == EXAMPLE


@pytest.mark.parametrize("text", ["0A 01 00 01 09 00", "0a0100010900"])
def test_hex_may_be_in_either_case(text):
    assert rows_in(text) == [".........*"]


def test_spaced_bytes_of_only_0_and_1_are_no_text_grid():
    assert rows_in("01 01 00 00") == ["."]


def test_a_header_that_looks_like_a_byte_order_mark():
    rows = ["*" + "." * 254] * 254
    data = write_mbf(board_of(rows))
    assert data.startswith(b"\xff\xfe")
    assert rows_in(data) == rows


@pytest.mark.parametrize("spell", [str, bytes.fromhex])
@pytest.mark.parametrize(
    "digits, message",
    [
        ("04 03 00 02 00 00 02", "2 mines has 8 bytes, not 7"),
        ("04 03 00 01 00 00 02 02", "1 mine has 6 bytes, not 8"),
        ("04 03 00 01 00 03", "mine 1, at x=0 y=3, is off"),
        ("04 03 00 02 01 01 01 01", "mine 2, at x=1 y=1, is listed twice"),
        ("00 03 00 00", "0 wide"),
        ("01 01 00 01 00 00", "safe cell"),
    ],
)
def test_broken_boards_are_refused(spell, digits, message):
    assert message in refusal(spell(digits))


def test_half_a_byte_is_refused():
    assert "two digits to a byte" in refusal(HEX[:-1])


def test_writing():
    assert write_mbf(board_of(EXAMPLE)) == bytes.fromhex(HEX)


def test_a_side_that_does_not_fit_in_a_byte_is_not_written():
    with pytest.raises(FormatError, match="up to 255"):
        write_mbf(board_of(["." * 256]))


def test_a_header_of_two_digit_labels_is_no_hex():
    text = "  01 02 03 04\nA  *  .  .  .\nB  .  .  .  .\nC  .  .  *  .\n"
    assert rows_in(text) == ["*...", "....", "..*."]
