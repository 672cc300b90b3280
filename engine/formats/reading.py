"""What every reader shares: its results, the lines of a file, and the checks on a board."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.grid import Labels, PastedGrid, shared_grid
from engine.terms import MAX_SIDE, Board, Layout
from engine.text import FULL_WIDTH, encoding_of, quote, visible
from engine.view import View
from engine.wording.phrases import command_line, counted, listed

# ---- What reading a file can give


class FormatError(ValueError):
    """A file that cannot be read, or a board that cannot be written. The message says why."""


class Ambiguous(FormatError):
    """A position whose signs can be taken in two ways."""


class Flawed(FormatError):
    """A position with a slip in it, which the player can mend."""

    def __init__(self, cause: str, position: "Position") -> None:
        super().__init__(cause)
        self.position = position  # as nearly as it could be read


class Contradiction(Flawed):
    """A position that can be read, but in which a number is plainly impossible."""


class LostGame(FormatError):
    """A position in which a mine has been hit, so that there is no move to find."""


class NoLayout(FormatError):
    """A position where a board was wanted: it does not say where the mines are."""


class NoPosition(FormatError):
    """A board where a position was wanted: it shows the mines, and not what a player sees."""


class PartialBoard(NamedTuple):
    """A position to be played, though it does not say where all of its mines are."""

    view: View
    known_mines: frozenset[int]  # the indices of those that it does locate


class Found(NamedTuple):
    """A board to play."""

    content: Board | PartialBoard
    kind: str  # the format's name, for a message: "text grid"
    note: str = ""  # what the player should be told: "The file holds 3 boards; ..."


class Position(NamedTuple):
    """What a player sees, to be solved."""

    view: View
    note: str = ""  # how it was read: "Read H as hidden and F as a flag."
    labels: Labels | None = None  # if the text has labels for its rows, its columns or both
    open_edges: int = 0  # those beyond which the board goes on
    ragged: frozenset[int] = frozenset()  # rows that could only be guessed at, counted from 0

    def with_total(self, mines: int) -> "Position":
        return self._replace(view=View(self.view.rows, self.view.cols, mines, self.view.cells))

    def for_the_solver(self) -> View:
        """Under its own labels, and with hidden cells beyond its open edges."""
        grid = PastedGrid(self.labels or self.view.grid.labels, self.open_edges)
        cells = ["."] * grid.size
        for cell, shown in zip(grid.own_cells(), self.view.cells, strict=True):
            cells[cell] = shown
        mines = None if self.open_edges else self.view.mines
        view = View(grid.rows, grid.cols, mines, "".join(cells))
        view.grid = grid
        return view


# ---- Bytes to lines of text, however an editor, a shell or a spreadsheet saved them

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


# ---- What every format asks of a board before it is believed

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


# ---- Readings of a grid's signs, and how they are told to the player.
# A sign is what stands in a cell. It is kept as one character, so that a row is a plain string.

Reading = dict[str, str]  # for each sign, the glyph that this game has for it
NamedSigns = Mapping[str, str]  # by the user, each under its option: {"hidden": "#?"}

NONE_NAMED: NamedSigns = {}
OPTIONS = {".": "--hidden", "0": "--zero", "F": "--flag", "*": "--mine"}
MEANINGS = {".": "hidden", "0": "an open 0", "F": "a flag", "*": "a mine", "?": "a question mark"}
PAIRS = 0xF0000  # from here on Unicode has no characters, so these can stand for signs such as -1


def as_sign(text: str) -> str:
    """One character for a cell that is written with two. Any other text stays as it is."""
    is_pair = len(text) == 2 and text.isascii()
    return chr(PAIRS + 128 * ord(text[0]) + ord(text[1])) if is_pair else text


def as_written(sign: str) -> str:
    return "".join(map(chr, divmod(ord(sign) - PAIRS, 128))) if ord(sign) >= PAIRS else sign


def named_reading(named: NamedSigns) -> Reading:
    reading: Reading = {}
    for glyph, option in OPTIONS.items():
        signs = plain(named.get(option.removeprefix("--"), ""))
        for sign in map(as_sign, re.findall("-[0-9]|[0-9]{2}|.", signs)):
            if reading.setdefault(sign, glyph) != glyph:
                both = f"{OPTIONS[reading[sign]]} and {OPTIONS[glyph]}"
                raise Ambiguous(f"{name_of(sign)} is named by both {both}")
    return reading


def name_of(sign: str) -> str:
    return "a blank" if sign == " " else quote(as_written(sign))


def how_read(reading: Reading, meanings: dict[str, str] = MEANINGS) -> str:
    """The sentence that tells the player what each sign was taken for."""
    groups: dict[str, list[str]] = {}
    for sign, glyph in reading.items():
        groups.setdefault(meanings[glyph], []).append(name_of(sign))
    parts = [f"{listed(signs, last='or')} as {meaning}" for meaning, signs in groups.items()]
    return f"Read {listed(parts)}." if parts else ""


def offers(readings: list[Reading]) -> str:
    """The options that choose each reading. Without brackets, a full stop would pass for a sign."""
    choices = []
    for reading in readings[:6]:
        pairs = [(OPTIONS.get(glyph, "--hidden"), as_written(x)) for x, glyph in reading.items()]
        choices.append(f"({command_line(word for pair in pairs for word in pair)})")
    return visible(" or ".join(choices))


def which_one(cause: str, readings: list[Reading]) -> Ambiguous:
    return Ambiguous(f"{cause}. Say which is meant by adding {offers(readings)}")
