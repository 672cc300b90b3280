"""The first stage: from a text to a table of signs with its labels, whatever the signs mean.

In the second, `textgrid.py` reads the table as a layout, and `position.py` as a position.
Nothing that might be a row is passed over, and any other line that is left out is reported.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import compress, takewhile
from typing import NamedTuple, TypeVar

from ..grid import ALL_EDGES, BOTTOM, LEFT, RIGHT, TOP, Labels
from ..view import DIGITS
from ..wording.phrases import counted, listed
from ..wording.text import quote
from . import decoration
from .decoration import PADDING, SEPARATORS, commonest, has_word, is_blank
from .labels import Labelled, without_labels
from .lines import NUMBER, UNREAD, Line, joined
from .results import Ambiguous, Contradiction, Flawed, FormatError
from .signs import as_written

SAY_THE_SIZE = "put a line ROWS COLS above the board"
NEARBY = 100  # how many lines of text on each side of a board could be stray rows of it
Meaning = TypeVar("Meaning")


class StatedSize(NamedTuple):
    line: Line
    rows: int
    cols: int
    mines: int | None = None
    start: Line | None = None  # a world file's second line, `X Y`


class SignTable(NamedTuple):
    rows: list[Line]  # a character for each cell, and a space for a blank one
    size: StatedSize | None
    others: list[Line]  # titles and remarks
    notes: list[str]
    fenced: bool  # whether separators or bars show where the blank cells are
    boxed: bool  # by bars, inside which no blank is a mere margin
    labelled: Labelled

    def cells(self) -> str:
        return joined(self.rows)

    def width(self) -> int:
        return commonest(len(row.text) for row in self.rows)

    def labels(self) -> Labels | None:
        _, rows, cols = self.labelled
        if len(rows) != len(self.rows) and len(cols) != self.width():
            return None
        return Labels(_or_numbers(rows, len(self.rows)), _or_numbers(cols, self.width()))

    def trimmed(self, edges: int = ALL_EDGES) -> "SignTable":
        """The table without the blanks at these edges, unless labels show that they are cells."""
        edges &= (0 if self.labelled.rows else TOP | BOTTOM) | (
            0 if self.labelled.cols else LEFT | RIGHT
        )
        solid = [at for at, row in enumerate(self.rows) if not is_blank(row)] or [0]
        rows = self.rows[solid[0] if edges & TOP else 0 : solid[-1] + 1 if edges & BOTTOM else None]
        texts = [self.rows[at].text for at in solid]
        left = min(len(text) - len(text.lstrip()) for text in texts) if edges & LEFT else 0
        right = max(len(text.rstrip()) for text in texts) if edges & RIGHT else None
        return self._replace(rows=[Line(number, text[left:right]) for number, text in rows])

    def padded(self) -> "SignTable":
        """Editors and chat programs take the blanks off the ends of lines: put them back."""
        width = max(self.size.cols if self.size else 0, *(len(row.text) for row in self.rows))
        rows = [Line(number, text.ljust(width)) for number, text in self.rows]
        return self if self.fenced else self._replace(rows=rows)

    def stripped(self) -> "SignTable":
        """The table without any blanks at the ends of its rows, unless they line the rows up."""
        table = self.trimmed()
        if self.fenced or not table.ragged_rows():
            return table
        return table._replace(rows=[Line(number, text.strip()) for number, text in table.rows])

    def ragged_rows(self) -> list[int]:
        width = self.width()
        return [at for at, row in enumerate(self.rows) if len(row.text) != width]

    def shape(self) -> tuple[int, int]:
        """The rows and columns, which must make a rectangle of the stated size."""
        height, width = len(self.rows), self.width()
        model = next(row for row in self.rows if len(row.text) == width)
        model.check_sides(height, width)
        for at in self.ragged_rows():
            row = self.rows[at]
            cells = counted(len(row.text), "cell")
            blanks = " (spaces count as cells here)" * (" " in row.text + model.text)
            raise row.fault(f"this row has {cells}, but line {model.number} has {width}{blanks}")
        if self.size and (self.size.rows, self.size.cols) != (height, width):
            said = f"{counted(self.size.rows, 'row')} of {counted(self.size.cols, 'cell')}"
            hint = " (rows come first)" * ((self.size.cols, self.size.rows) == (height, width))
            raise self.size.line.fault(f"this says {said}, but {height} of {width} follow{hint}")
        return height, width

    def stray(self, signs: str, advice: Callable[[str], str]) -> FormatError:
        """The error for the first cell that holds one of these signs."""
        row = next(row for row in self.rows if not set(signs).isdisjoint(row.text))
        at, sign = next((at, sign) for at, sign in enumerate(row.text) if sign in signs)
        return row.fault(
            f"{quote(as_written(sign))} in column {at + 1} is not a cell: {advice(sign)}"
        )

    def remarks(self) -> list[str]:
        """Stray blanks at an edge look just like cells, so the player hears what size was read."""
        size = f"With the blanks, the board is {len(self.rows)}x{self.width()}."
        return [size] * (" " in self.cells()) + left_out(self.others) + self.notes


def _or_numbers(labels: list[str], count: int) -> tuple[str, ...]:
    return tuple(labels if len(labels) == count else map(str, range(1, count + 1)))


def left_out(lines: list[Line]) -> list[str]:
    if len(lines) > 2:
        return [f"Lines {listed([str(line.number) for line in lines], 5)} are not rows."]
    return [f"Line {number}, {quote(text.strip(PADDING))}, is not a row." for number, text in lines]


class Alphabet(NamedTuple):
    """The signs by which rows are told from other lines."""

    signs: str
    empty: str  # the signs for an empty cell. A grid that has one does not use blanks for it
    legend: str  # what the signs mean, for a message

    def widened(self, lines: list[Line]) -> "Alphabet":
        """With the signs of every line that looks like a row, and is about as long as most are."""
        texts = [text for _, text in lines if text.strip() and not re.match(" *(//|```)", text)]
        texts = [text for text in texts if not decoration.RULE.fullmatch(text)]
        known = set(self.signs + PADDING)
        rows = [x for x in texts if (len(x) > 4 and len(set(x) - known) < 3) or not has_word(x)]
        sizes = [(len(row), len(_signs(Line(0, row)))) for row in rows]
        length, count = sorted(sizes or [(0, 0)])[len(sizes) // 2]  # those of a middling row
        alike = compress(rows, (x == length or abs(signs - count) < 2 for x, signs in sizes))
        found = set("".join(alike))
        return self._replace(signs=self.signs + "".join(found - {UNREAD, "\ufffd"}))

    def is_row(self, line: Line) -> bool:
        text = line.text.strip()
        boxed = len(text) > 2 and text[0] == text[-1] == "|"
        in_signs = not text.translate(dict.fromkeys(map(ord, self.signs + PADDING + "|9")))
        return bool(line.text) and (boxed or in_signs) and not self.is_comment(line)

    def is_solid(self, line: Line) -> bool:
        return self.is_row(line) and not is_blank(line)

    def is_comment(self, line: Line) -> bool:
        text = line.text.strip()
        is_words = text.startswith(("#", "//")) and bool(text.strip("#9" + self.signs + PADDING))
        return is_words or line.text == "#" or bool(re.match("```|//( |$)", text))

    def allows_blanks(self, rows: list[Line]) -> bool:
        return not any(sign in row.text for row in rows for sign in self.empty)

    def block(self, lines: list[Line], at: int) -> slice:
        """The unbroken run of rows that has this line in it."""
        rows: list[Line] = []
        for line in takewhile(self.is_row, lines[at:]):
            if _ends_rows(rows, line, self):
                break
            rows.append(line)
        if not self.allows_blanks(rows):
            return slice(at, at + len(list(takewhile(self.is_solid, rows))))
        above = takewhile(lambda line: line.text and is_blank(line), reversed(lines[:at]))
        return slice(at - len(list(above)), at + len(rows))

    def first_row(self, lines: list[Line]) -> int:
        """The index of the first line that is a row or a size."""
        for at, line in enumerate(lines):
            if self.is_solid(line) or size_in(line):
                return at
        for line in lines:
            if not (is_blank(line) or self.is_comment(line)):
                raise line.fault(f"{quote(line.text.strip())} starts no board: {self.legend}")
        if not all(map(is_blank, lines)):
            raise FormatError("the file holds only comments and ruled lines")
        if not joined(lines):
            raise FormatError("the file is empty")
        return next(at for at, line in enumerate(lines) if line.text)  # blanks alone

    def not_a_row(self, line: Line) -> FormatError:
        strange = line.text.lstrip(self.signs + PADDING + "|")[:1]
        where = f"{quote(strange)} in {quote(line.text.strip())}"
        advice = "If the line is a title, start it with #"
        return line.fault(f"{where} is not a cell: {self.legend}. {advice}")


def read_table(
    lines: list[Line], alphabet: Alphabet, reading: Callable[[SignTable], Meaning]
) -> Meaning:
    """What `reading` makes of the first table in these lines."""
    lines = decoration.plainly_drawn(decoration.unfolded(lines))
    labelled = without_labels(_with_total_in_words(lines))
    alphabet = alphabet.widened(labelled.lines)
    lines = decoration.without_rules(labelled.lines, alphabet.signs)
    top = alphabet.first_row(lines)

    def read(size: StatedSize | None, start: int) -> Meaning:
        span = _rows_under(size, lines, start, alphabet) if size else alphabet.block(lines, top)
        return reading(_table(lines, top, span, size, alphabet, labelled))

    size, below = _size_at(lines, top)
    if size is None:
        return read(None, top)
    # `1 1` or `2 2` may be a size, or the top row of a grid two cells wide. Try both.
    try:
        meaning = read(size, below)
    except FormatError as as_size:
        try:
            return read(None, top)
        except FormatError as as_row:
            is_row = isinstance(as_row, Contradiction | Ambiguous) and "x" not in size.line.text
            raise as_row if is_row and not isinstance(as_size, Flawed) else as_size from None
    rival = None
    with suppress(FormatError):
        rival = read(None, top)
    if rival is not None:
        plainer = (" " if "x" in size.line.text else "x").join(map(str, size_in(size.line)))
        fix = f"write a size as {plainer}, or {SAY_THE_SIZE}"
        raise size.line.fault(f"this could be the size or the first row: {fix}")
    return meaning


def _rows_under(size: StatedSize, lines: list[Line], start: int, alphabet: Alphabet) -> slice:
    """Since the size says how many rows there are, gaps between them do no harm."""
    size.line.check_sides(size.rows, size.cols)
    solid = [line for line in lines[start:] if alphabet.is_solid(line) and size_in(line) != END]
    blank_rows = alphabet.allows_blanks(solid[:1])
    rows: list[Line] = []
    end = start
    for at, line in enumerate(lines[start:], start):
        is_full = len(rows) >= size.rows
        if _ends_rows(rows, line, alphabet) or (is_full and size_in(line)):
            break
        if alphabet.is_row(line) and (blank_rows or not is_blank(line)):
            rows.append(line)
            end = at + 1
        elif is_full:
            break
    if not rows:
        raise size.line.fault("this gives a size, but no rows follow")
    return slice(start, end)


def _table(
    lines: list[Line],
    top: int,
    span: slice,
    size: StatedSize | None,
    alphabet: Alphabet,
    labelled: Labelled,
) -> SignTable:
    rows = [line for line in lines[span] if alphabet.is_row(line)]
    if not rows:
        raise alphabet.not_a_row(lines[top])
    if not alphabet.allows_blanks(rows):
        rows = [row for row in rows if not is_blank(row)]
    notes = []
    if 0 < span.start < top and _in_sheet(lines[span.start - 1]) and _in_sheet(rows[0]):
        gap = f"Line {rows.pop(0).number} was taken for a gap under the title."
        notes = [f"{gap} If it is a row, {SAY_THE_SIZE}."]
    if bool(labelled.rows) != bool(labelled.cols):  # on one edge alone, they might be cells
        notes.append(f"The first {'column' if labelled.rows else 'row'} was taken for labels.")
    marks = set(joined([row for row in rows if row.text.strip()])) & set('|"' + SEPARATORS)
    while marks - {"\t"} and not (rows[0].text.strip() and rows[-1].text.strip()):
        rows.pop(-1 if rows[0].text.strip() else 0)  # a line of spaces has no fields
    rows[-1].check_sides(len(rows), 1)
    others, several = _other_lines(lines, top, span, rows, alphabet, size is not None)
    cells = decoration.cells_of(rows, size.cols if size else 0)
    return SignTable(cells, size, others, notes + several, bool(marks), "|" in marks, labelled)


def _other_lines(
    lines: list[Line], top: int, span: slice, rows: list[Line], alphabet: Alphabet, sized: bool
) -> tuple[list[Line], list[str]]:
    """The lines of text round the rows, and a note if another board follows them."""
    titles = [line for line in lines[: min(top, span.start)] if not is_blank(line)][-NEARBY:]
    between = [line for line in lines[span] if not (is_blank(line) or alphabet.is_row(line))]
    below = [line for line in lines[span.stop :] if not is_blank(line)]
    words = list(takewhile(lambda line: not (size_in(line) or alphabet.is_solid(line)), below))
    others = [x for x in titles + between + words[:NEARBY] if not re.match("//$|```", x.text)]
    for line in others:
        if _could_be_row(line, rows, alphabet) and not (sized and line in titles):
            raise alphabet.not_a_row(line)
    if len(below) == len(words) or size_in(following := below[len(words)]) == END:
        return others, []
    if size_in(following) and following is below[-1]:
        raise following.fault("this is neither a row of the board nor the size of another")
    if not (sized or size_in(following) or (titles and words)):
        _check_is_another(rows, lines[span.stop :], following, alphabet)
    several = f"The file holds several boards; this is the first, up to line {rows[-1].number}."
    return others, [several]


def _in_sheet(line: Line) -> bool:
    """Whether the line ends in an empty field, as a spreadsheet pads its short rows."""
    return line.text.rstrip('"').endswith(tuple(SEPARATORS))


def _could_be_row(line: Line, rows: list[Line], alphabet: Alphabet) -> bool:
    """Whether this line may be a row, mistyped or with a remark after it, and so is no title."""
    known = {"*", ".", *rows[0].text, *rows[-1].text}
    signs, width = _signs(line) or "|", max(len(_signs(rows[0])), len(_signs(rows[-1])), 1)
    fields, model = (re.split("[,;\t]", x.text.replace('"', "")) for x in (line, rows[0]))
    is_cell = [len(field.strip()) == 1 for field in fields]
    has_cells = len(fields) == len(model) > 1 and (fields[-1].strip() in known or sum(is_cell) > 1)
    cells = known | set(DIGITS) if signs[0] == "#" in known else known
    starts_as_row = set(signs[:width]) <= cells and signs[width : width + 1] not in known
    if line.text == UNREAD or starts_as_row or (has_cells and not line.text.startswith("# ")):
        return True
    as_wide = abs(len(signs) - width) < 2
    mostly_cells = 2 * sum(map(signs.count, known)) >= len(signs)
    few_signs = len(set(signs) - known) < 3 <= len(signs) and signs.isascii()
    is_alike = (as_wide and (mostly_cells or few_signs)) or (mostly_cells and not has_word(signs))
    return is_alike and not alphabet.is_comment(line)


def _check_is_another(rows: list[Line], below: list[Line], first: Line, alphabet: Alphabet) -> None:
    """Rows that go on after a break may be a second board, or the rest of this one."""
    at = below.index(first)
    others = below[alphabet.block(below, at)]
    could_join = alphabet.allows_blanks(rows) or len(_signs(first)) == len(_signs(rows[-1]))
    twins = len(others) == len(rows) and any(not line.text.strip() for line in below[:at])
    lone_row = 1 in (len(rows), len(others))  # double spacing, or a row that strayed
    if lone_row or (could_join and not twins):
        cause = "this could be a second board or more of the first"
        raise first.fault(f"{cause}: close the gap, or {SAY_THE_SIZE}")


def _signs(line: Line) -> str:
    return line.text.translate(str.maketrans("", "", PADDING + "|"))


# ---- Lines of numbers that give the size or the total

BETWEEN = r'[ \t,;"x\xd7]{1,9}'
SIZE = re.compile(rf"({NUMBER}){BETWEEN}({NUMBER})(?:(?:{BETWEEN}|/)({NUMBER}))?")
WORLD_START = re.compile(" *[1-9][0-9]{0,3} +[1-9][0-9]{0,3} *")
LONE_NUMBER = re.compile("[1-9][0-9]{0,3}")
END = [0, 0]  # the size with which programming exercises end their input


def size_in(line: Line) -> list[int]:
    """The numbers of a line `ROWS COLS` or `ROWS COLS MINES`; none for any other line."""
    match = SIZE.fullmatch(line.text.strip(PADDING))
    numbers = [int(number) for number in match.groups() if number] if match else []
    return numbers if numbers == END or all(numbers[:2]) else []


def _size_at(lines: list[Line], at: int) -> tuple[StatedSize | None, int]:
    """The size that this line begins, if it might, and the index of the line after it."""
    first, second, third = [*lines[at : at + 3], Line(0, ""), Line(0, "")][:3]
    numbers = size_in(first)
    if numbers and numbers != END:
        size = StatedSize(first, numbers[0], numbers[1], numbers[2] if numbers[2:] else None)
        is_start = WORLD_START.fullmatch(second.text) and re.fullmatch("[01 ]+", third.text)
        if is_start and (size.cols != 2 or size_in(second) != [1, 1]):
            return size._replace(start=second), at + 2
        return size, at + 1
    sides = [line.text.strip(PADDING) for line in (first, second)]
    if all(map(LONE_NUMBER.fullmatch, sides)) and sides != ["1", "1"]:
        return StatedSize(first, int(sides[0]), int(sides[1])), at + 2
    return None, at


def _ends_rows(rows: list[Line], line: Line, alphabet: Alphabet) -> bool:
    """Whether this line is a size that cannot be one more row. In a position, `1 3` can."""
    could_end = size_in(line) if alphabet.empty else size_in(line) == END
    if not (rows and could_end) or re.search("[0-9]", rows[0].text + rows[-1].text):
        return False
    last = rows[-1].text
    if is_blank(rows[-1]):
        return "0" in line.text or "." in rows[0].text
    widths = {(len(text), sum(sign not in PADDING for sign in text)) for text in (last, line.text)}
    return len(widths) > 1 or (size_in(line) == END and "." in last)


def _with_total_in_words(lines: list[Line]) -> list[Line]:
    """A number alone above or below the rows is the total, if it is too short to be a row."""
    texts = [line for line in lines if line.text.strip() and not has_word(line.text)]
    for line, *rows in (texts, texts[::-1]) if len(texts) > 2 else ():
        number, lengths = line.text.strip(" "), [len(row.text) for row in rows]
        if not LONE_NUMBER.fullmatch(number) or LONE_NUMBER.fullmatch(rows[0].text.strip()):
            continue
        if [row.text.split()[0] for row in rows[:2]] == [str(int(number) - n) for n in (1, 2)]:
            continue  # the label of a blank row
        # Where rows have lost their last blanks, a short one may well be a 1 or a 12.
        is_even = 4 * lengths.count(commonest(lengths)) >= 3 * len(rows)
        is_short = len(line.text) + 1 < commonest(lengths)
        has_room = int(number) <= len(re.findall("[^0-8]", joined(rows)))
        if is_short and has_room and (is_even or re.search("^[4-8]|[09]", number)):
            return [Line(x.number, f"{number} mines") if x is line else x for x in lines]
    return lines
