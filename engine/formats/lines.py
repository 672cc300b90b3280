"""Bytes to numbered lines, however an editor, a shell or a spreadsheet saved them."""

import re
from typing import NamedTuple

from ..grid import shared_grid
from ..terms import MAX_SIDE, Layout
from ..wording.phrases import counted
from ..wording.text import FULL_WIDTH, encoding_of, quote
from .results import FormatError

# The first is what Windows makes of a CRLF that is written to a file in text mode.
LINE_ENDS = "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"

# What word processors and input methods put in place of ASCII.
LOOKALIKES = {code: chr(narrowed) for code, narrowed in FULL_WIDTH.items()} | {
    0x2026: "...",
    0x200B: "",
    0xFEFF: "",
    0xFE0F: "",  # this and the next turn a digit into an emoji
    0x20E3: "",
}

COLOUR = re.compile("\x1b\\[[0-9;]{0,40}m")  # in the log of a terminal

# The largest board takes under half of each. Only a replay's events or further boards lie
# beyond, so a file of any size costs no more than this much.
HEAD_BYTES = 16 * 2**20
HEAD_LINES = 20_000
GARBLED = "\ufffd"  # what `decode` gives for bytes that mean nothing
SAVE_AS_UTF8 = "save the file again with the encoding UTF-8"
UNREAD = "\0"  # stands for the rest. No format allows it, so no board can be cut short unseen


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str) -> FormatError:
        if self.text == UNREAD:
            cause = "the file is far longer than any board"
        elif GARBLED in self.text:
            cause = f"this line is not UTF-8: {SAVE_AS_UTF8}"
        return FormatError(f"line {self.number}: {cause}")

    def check_sides(self, rows: int, cols: int) -> None:
        for side, noun in (rows, "row"), (cols, "column"):
            if not 1 <= side <= MAX_SIDE:
                raise self.fault(f"a board has 1 to {MAX_SIDE} {noun}s, not {side}")

    def check_count(self, mines: int, layout: Layout) -> None:
        if mines != (found := layout.count(1)):
            raise self.fault(f"this says {counted(mines, 'mine')}, but the board has {found}")

    def check_rows(
        self, rows: list["Line"], height: int, width: int, glyphs: str, legend: str
    ) -> None:
        """The rows must have the shape that this line promises, with one of `glyphs` to a cell."""
        for row in rows[:height]:
            if len(row.text) != width:
                cells = counted(len(row.text), "cell")
                raise row.fault(f"this row has {cells}, but the board is said to be {width} wide")
        if len(rows) != height:
            raise self.fault(f"this says {counted(height, 'row')}, but the board has {len(rows)}")
        for row in rows:
            if strange := row.text.lstrip(glyphs):
                column = len(row.text) - len(strange) + 1
                raise row.fault(f"{quote(strange[0])} in column {column} is not a cell: {legend}")


def decode(data: bytes) -> str:
    """The text, with every line end as a newline and U+FFFD for bytes that mean nothing."""
    text = data.decode(encoding_of(data), errors="replace")
    for end in LINE_ENDS:
        text = text.replace(end, "\n")
    return text.removesuffix("\x1a")  # DOS's end-of-file mark, which `copy` still appends


def head_lines(data: bytes) -> list[Line]:
    """The numbered lines of as much of a file as can hold its first board."""
    texts = COLOUR.sub("", decode(data[:HEAD_BYTES])).rstrip("\n").split("\n", HEAD_LINES)
    if len(data) > HEAD_BYTES or len(texts) > HEAD_LINES:
        texts[-1] = UNREAD
    return [Line(number, plain(text)) for number, text in enumerate(texts, 1)]


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(LOOKALIKES)


def filled(lines: list[Line]) -> list[Line]:
    """The lines that hold something, without the spaces around it."""
    return [Line(number, text) for number, raw in lines if (text := raw.strip())]


# ---- A board, as lines with a character to a cell

NUMBER = "[0-9]{1,18}"  # a pattern for a size or a count; `int` chokes on thousands of digits


def check_numbers(rows: list[Line], layout: Layout, glyphs: str = "012345678") -> None:
    """Each digit among the rows must count the mines around it. `glyphs` spells 0 to 8."""
    width = len(rows[0].text)
    counts = shared_grid(len(rows), width).count_around(layout)
    for i, row in enumerate(rows):
        for j, glyph in enumerate(row.text):
            count = counts[i * width + j]
            if glyph != glyphs[count] and glyph in glyphs:
                shown = "is blank" if glyph == " " else f"shows {glyph}"
                raise row.fault(f"column {j + 1} {shown}, but touches {counted(count, 'mine')}")


def marked(cells: str, glyphs: str) -> bytes:
    """A byte for each cell: 1 where it is one of these glyphs, else 0."""
    return cells.translate({ord(glyph): glyph in glyphs for glyph in set(cells)}).encode()


def joined(rows: list[Line]) -> str:
    return "".join(row.text for row in rows)
