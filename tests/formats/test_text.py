import pytest

from engine.formats.text import decode, quote


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends(encoding, mark, end):
    assert decode(f"{mark}r 1 1{end}{end}# é{end}".encode(encoding)) == "r 1 1\n\n# é\n"


def test_utf_32_is_not_taken_for_utf_16():
    assert decode("*.\n".encode("utf-32")) == "*.\n"


def test_bytes_that_mean_nothing_spare_the_lines_around_them():
    assert decode(b"Caf\xe9\n*.\n\x1a") == "Caf\ufffd\n*.\n"


def test_quotations_are_short_and_harmless():
    assert quote("\x1b[2J") == r"'\x1b[2J'"
    assert quote("a" * 999) == f"'{'a' * 20}'..."
