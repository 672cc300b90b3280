"""A file's bytes as numbered lines, however an editor, a shell or a spreadsheet saved them.

Every reader of a text format starts from these lines, so that a refusal can name the one at fault.
"""

import re
from typing import NamedTuple

from ..grid import Grid, shared_grid
from ..terms import MAX_SIDE, Layout
from ..view import DIGITS, NUMBER_SHOWN
from ..wording.phrases import counted, listed
from ..wording.text import FULL_WIDTH, encoding_of, quote
from .results import FormatError

LINE_ENDS = [
    "\r\r\n",  # what Windows makes of "\r\n" when a program writes that in text mode
    "\r\n",
    "\r",
    "\x85",  # Unicode's "next line"
    "\u2028",  # its line separator
    "\u2029",  # its paragraph separator
]
DOS_END_OF_FILE = "\x1a"  # the Windows command `copy` still appends it
COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,40}[mK]")  # such as ESC[1;31m, in a terminal's log

# Word processors and input methods put these in place of ASCII, or slip them in unseen.
LOOKALIKES = {code: chr(narrowed) for code, narrowed in FULL_WIDTH.items()} | {
    0x2026: "...",  # an ellipsis
    0x200B: "",  # a space of no width
    0xFEFF: "",  # a byte-order mark
    0xFE0F: "",  # this and the next turn a digit into an emoji
    0x20E3: "",
}
# A pattern that finds any of them. Searching is far quicker than translating.
ANY_LOOKALIKE = "[" + "".join(map(chr, LOOKALIKES)) + "]"

GARBLED = "\ufffd"  # what `decode` gives for bytes that mean nothing
SAVE_AS_UTF8 = "save the file again with the encoding UTF-8"

# Only the head of a file is read, so a huge file takes no longer than a large one. The largest
# board needs under half of each limit, and all that can lie beyond is more boards or a replay.
HEAD_BYTES = 16 * 2**20
HEAD_LINES = 20_000
# A last line with this text stands for the part that was not read. No format allows the character,
# so a board that runs on into that part is refused, and is never taken for a shorter board.
UNREAD = "\0"

# The pattern of a size or a count. It has a limit because `int` fails on thousands of digits.
MOST_DIGITS = 18
NUMBER = f"[0-9]{{1,{MOST_DIGITS}}}"


class Line(NamedTuple):
    number: int  # counted from 1, as an editor does
    text: str

    def fault(self, cause: str) -> FormatError:
        """The error to raise when this line is wrong. If it could not be read, that is why."""
        if self.text == UNREAD:
            cause = "the file is far longer than any board"
        elif GARBLED in self.text:
            cause = f"this line is not UTF-8: {SAVE_AS_UTF8}"
        return FormatError(f"line {self.number}: {cause}")

    def check_sides(self, rows: int, cols: int) -> None:
        """This line gives a size, which must be one that a board can have."""
        self.check_height(rows)
        self.check_width(cols)

    def check_height(self, rows: int) -> None:
        if not 1 <= rows <= MAX_SIDE:
            raise self.fault(f"a board has 1 to {MAX_SIDE} rows, not {rows}")

    def check_width(self, cols: int) -> None:
        if not 1 <= cols <= MAX_SIDE:
            raise self.fault(f"a board has 1 to {MAX_SIDE} columns, not {cols}")

    def check_count(self, mines: int, layout: Layout) -> None:
        """This line gives a number of mines, which the layout must have."""
        found = layout.count(1)
        if found != mines:
            raise self.fault(f"this says {counted(mines, 'mine')}, but the board has {found}")

    def check_shape(self, rows: list["Line"], height: int, width: int) -> None:
        """This line gives a height and a width, which the rows must have."""
        for row in rows[:height]:
            if len(row.text) != width:
                cells = counted(len(row.text), "cell")
                raise row.fault(f"this row has {cells}, but the board is said to be {width} wide")
        if len(rows) != height:
            raise self.fault(f"this says {counted(height, 'row')}, but the board has {len(rows)}")


# ---- From bytes to lines


def head_lines(data: bytes) -> list[Line]:
    """The numbered lines of as much of a file as can hold its first board."""
    head = decode(data[:HEAD_BYTES])
    head = COLOUR_CODE.sub("", head).rstrip("\n")
    texts = head.split("\n", maxsplit=HEAD_LINES)
    if len(data) > HEAD_BYTES or len(texts) > HEAD_LINES:
        texts[-1] = UNREAD
    return [Line(number, plain(text)) for number, text in enumerate(texts, 1)]


def decode(data: bytes) -> str:
    """The text, with a newline for every line end, and GARBLED for bytes that mean nothing."""
    text = data.decode(encoding_of(data), errors="replace")
    for end in LINE_ENDS:
        text = text.replace(end, "\n")
    return text.removesuffix(DOS_END_OF_FILE)


def plain(text: str) -> str:
    """The text with ASCII in place of its lookalikes."""
    if text.isascii() or not re.search(ANY_LOOKALIKE, text):
        return text
    return text.translate(LOOKALIKES)


def filled(lines: list[Line]) -> list[Line]:
    """The lines that hold something, without the spaces around it."""
    kept = []
    for line in lines:
        text = line.text.strip()
        if text:
            kept.append(Line(line.number, text))
    return kept


# ---- The rows of a board, as lines with one character, or sign, for each cell


def joined(rows: list[Line]) -> str:
    """All the cells, row after row."""
    return "".join(row.text for row in rows)


def marked(cells: str, signs: str) -> bytes:
    """A byte for each cell, 1 where it is one of these signs: "*.*" and "*" give 1, 0, 1."""
    byte_for = {ord(sign): int(sign in signs) for sign in set(cells)}
    return cells.translate(byte_for).encode()


def check_signs(rows: list[Line], signs: str, usual_signs: str) -> None:
    """Every cell must be one of these signs. `usual_signs` tells the player what they mean."""
    for row in rows:
        rest = row.text.lstrip(signs)
        if rest:
            column = len(row.text) - len(rest) + 1
            raise row.fault(f"{quote(rest[0])} in column {column} is not a cell: {usual_signs}")


def check_numbers(rows: list[Line], layout: Layout) -> None:
    """Each number among the rows must count the mines around it."""
    grid = shared_grid(len(rows), len(rows[0].text))
    wrong = miscounted(grid, joined(rows), layout)
    if wrong:
        i, j = grid.cell(wrong[0])
        mines = counted(grid.count_around(layout)[wrong[0]], "mine")
        raise rows[i].fault(f"column {j + 1} shows {rows[i].text[j]}, but touches {mines}")


def miscounted(grid: Grid, cells: str, layout: Layout) -> list[int]:
    """The numbers among these cells, which are all in ASCII, that do not count their mines."""
    planes = grid.planes
    shown = planes.pack(cells.encode().translate(NUMBER_SHOWN))
    mines = planes.pack(grid.count_around(layout))
    differing = planes.exceeding(shown, mines) | planes.exceeding(mines, shown)
    return planes.indices(differing & planes.pack(marked(cells, DIGITS)))


def left_out(lines: list[Line]) -> list[str]:
    """The sentences that tell the player of lines that were not read."""
    if len(lines) > 2:
        numbers = listed([str(line.number) for line in lines], most=5)
        return [f"Lines {numbers} are not rows."]
    return [f"Line {line.number}, {quote(line.text.strip())}, is not a row." for line in lines]
