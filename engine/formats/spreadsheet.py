"""CSV: our own tables, in which users' text stays text, and changing cells of a user's own file."""

import csv
import io
import re
from codecs import BOM_UTF16_BE
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..wording.text import encoding_of, visible

STARTS_A_FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """A line of headings, which are the keys of the first row, and then a line for each row."""
    text = io.StringIO()
    # With all text in quotes, a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(rows[0].keys())
    for row in rows:
        writer.writerow(_cell(value) for value in row.values())
    return text.getvalue().encode("utf-8-sig")  # its first bytes tell Excel that it is UTF-8


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if not isinstance(value, str):
        return value
    text = visible(value)
    if text.lstrip().startswith(STARTS_A_FORMULA):
        return "'" + text
    return text


# ---- Changing some cells of a user's file. The module `csv` would write all the others anew.

SEPARATORS = ",", ";", "\t"
BYTE_ORDER_MARK = "\ufeff"


class SheetCell(NamedTuple):
    text: str  # without its quotes, and without spaces round it
    start: int  # where it stands in the text of the file
    end: int


class SheetFile(NamedTuple):
    text: str
    encoding: str
    separator: str
    rows: list[list[SheetCell]]

    def with_cells(self, changes: Mapping[SheetCell, str]) -> bytes:
        """The file with these numbers in those cells. Every other byte stays as it was."""
        pieces = []
        done = 0
        for cell in sorted(changes, key=lambda cell: cell.start):
            number = changes[cell]
            if self.separator in number:
                number = f'"{number}"'
            pieces += [self.text[done : cell.start], number]
            done = cell.end
        pieces.append(self.text[done:])
        return "".join(pieces).encode(self.encoding, "surrogateescape")


def read_sheet(data: bytes, separator: str) -> SheetFile:
    """Bytes of an old code page are kept as they are. A ValueError if it is no text at all."""
    # The codecs utf-8-sig and utf-16 would drop the byte-order mark, and write one of their own.
    # Their plain forms keep it as a character, so that it goes back just as it came.
    encoding = encoding_of(data)
    if encoding == "utf-8-sig":
        encoding = "utf-8"
    elif encoding == "utf-16":
        encoding = "utf-16-be" if data.startswith(BOM_UTF16_BE) else "utf-16-le"
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeError:
        raise ValueError("it is not a text file") from None

    # A cell is in quotes, with "" for each quote inside it, or else runs up to the separator.
    pattern = re.compile(
        rf"""
        (?P<cell> [ ]* "(?P<quoted> [^"]* (?: "" [^"]* )* )" [ ]* | [^{separator}\r\n]* )
        (?P<after> [{separator}] | \r\n | \r | \n | \Z )
        """,
        re.VERBOSE,
    )
    rows: list[list[SheetCell]] = [[]]
    start = 1 if text.startswith(BYTE_ORDER_MARK) else 0
    for match in pattern.finditer(text, start):
        if match["quoted"] is None:
            words = match["cell"]
        else:
            words = match["quoted"].replace('""', '"')
        rows[-1].append(SheetCell(words.strip(), match.start("cell"), match.end("cell")))
        if not match["after"]:
            break
        if match["after"] != separator:
            rows.append([])
    return SheetFile(text, encoding, separator, rows)
