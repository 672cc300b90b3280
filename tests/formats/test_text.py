import pytest

from mines.classroom.script import Script
from mines.classroom.shelf import script_text
from mines.formats.lines import decode
from mines.wording.text import quote


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends(encoding, mark, end):
    assert decode(f"{mark}r 1 1{end}{end}# é{end}".encode(encoding)) == "r 1 1\n\n# é\n"


def test_utf_32_is_not_taken_for_utf_16():
    assert decode("*.\n".encode("utf-32")) == "*.\n"


def test_bytes_that_mean_nothing_spare_the_lines_around_them():
    assert decode(b"Caf\xe9\n*.\n\x1a") == "Caf\ufffd\n*.\n"


@pytest.mark.parametrize("text, old", [("# \u626b\u96f7", "gbk"), ("# Caf\xe9 noir", "cp1252")])
def test_an_old_code_page_is_told_from_unicode(text, old, tmp_path):
    def warnings(encoding):
        (tmp_path / "script").write_bytes(f"r 1 1\r\n{text}".encode(encoding))
        return Script(script_text(str(tmp_path / "script"))).warnings()

    assert not any(map(warnings, ["utf-8", "utf-8-sig", "utf-16"]))
    assert "line 2 is not UTF-8" in warnings(old)[0]


def test_quotations_are_short_and_harmless():
    assert quote("\x1b[2J") == r'"\x1b[2J"'
    assert quote("a" * 999) == f'"{"a" * 21}..."'
