"""The lines round a grid: its size, titles, comments and further boards."""

import re
from itertools import takewhile
from typing import NamedTuple

from engine.formats.decoration import PADDING, SEPARATORS, has_word, is_blank
from engine.formats.reading import NUMBER, UNREAD, FormatError, Line, joined
from engine.text import quote

# ---- The lines above a grid that give its size

BETWEEN = r'[ \t,;"x\xd7]{1,9}'
SIZE = re.compile(rf"({NUMBER}){BETWEEN}({NUMBER})(?:(?:{BETWEEN}|/)({NUMBER}))?")
WORLD_START = re.compile(" *[1-9][0-9]{0,3} +[1-9][0-9]{0,3} *")
END = [0, 0]  # the size with which programming exercises end their input


class StatedSize(NamedTuple):
    line: Line
    rows: int
    cols: int
    mines: int | None = None
    start: Line | None = None  # a world file's second line, `X Y`


def size_in(line: Line) -> list[int]:
    """The numbers of a line `ROWS COLS` or `ROWS COLS MINES`; none for any other line."""
    match = SIZE.fullmatch(line.text.strip(PADDING))
    numbers = [int(number) for number in match.groups() if number] if match else []
    return numbers if numbers == END or all(numbers[:2]) else []


def size_at(lines: list[Line], at: int) -> tuple[StatedSize | None, int]:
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
    if all(re.fullmatch("[1-9][0-9]{0,3}", side) for side in sides) and sides != ["1", "1"]:
        return StatedSize(first, int(sides[0]), int(sides[1])), at + 2
    return None, at


def ends_rows(rows: list[Line], line: Line) -> bool:
    """Whether this line is a size that cannot be one more of these rows."""
    if not (rows and size_in(line)) or any(re.search("[0-9]", rows[at].text) for at in (-1, 0)):
        return False
    last = rows[-1].text
    if is_blank(rows[-1]):
        return "0" in line.text or "." in rows[0].text
    widths = {(len(text), sum(sign not in PADDING for sign in text)) for text in (last, line.text)}
    return len(widths) > 1 or (size_in(line) == END and "." in last)


# ---- Titles, comments and further boards
# Nothing that might be a row is passed over in silence.

SAY_THE_SIZE = "put a line ROWS COLS above the board"
NEARBY = 100  # how many lines of text on each side of a board could be stray rows of it
LETTER_SIGNS = "BEFHMUXx"  # letters that stand for cells in one program or another


class Alphabet(NamedTuple):
    """The signs that a reading expects, by which its rows are told from other lines."""

    signs: str
    empty: str  # the signs for an empty cell. A grid that has one does not use blanks for it
    legend: str  # what the signs mean, for a message

    def is_row(self, line: Line) -> bool:
        text = line.text.strip()
        boxed = len(text) > 2 and text[0] == text[-1] == "|" and not has_word(text)
        return bool(line.text) and (boxed or not line.text.strip(self.signs + PADDING + "|9"))

    def is_solid(self, line: Line) -> bool:
        return self.is_row(line) and not is_blank(line)

    def is_comment(self, line: Line) -> bool:
        text = line.text.strip()
        if text.startswith("#"):  # but `#..#` is a row with a strange sign
            return text == "#" or bool(text.strip("#9" + self.signs + PADDING))
        return text.startswith(("//", "```"))

    def allows_blanks(self, rows: list[Line]) -> bool:
        return not any(sign in row.text for row in rows for sign in self.empty)

    def block(self, lines: list[Line], at: int) -> slice:
        """The unbroken run of rows that has this line in it."""
        rows: list[Line] = []
        for line in takewhile(self.is_row, lines[at:]):
            if ends_rows(rows, line):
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
        texts = [line for line in lines if not (is_blank(line) or self.is_comment(line))]
        for line in texts[:NEARBY]:
            if not has_word(line.text):
                raise self.not_a_row(line)
        if texts:
            raise texts[0].fault(f"{quote(texts[0].text.strip())} starts no board: {self.legend}")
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


def remarks_on(
    above: list[Line], rows: list[Line], below: list[Line], alphabet: Alphabet, sized: bool = False
) -> list[str]:
    """What the player should know of the lines round these rows, none of which may be a row."""
    titles = [line for line in above if not is_blank(line)][-NEARBY:]
    texts = [line for line in below if not is_blank(line)]
    words = list(takewhile(lambda line: not (size_in(line) or alphabet.is_solid(line)), texts))
    passed_over = titles + words[:NEARBY]
    for line in passed_over:
        if _could_be_row(line, rows, alphabet):
            raise alphabet.not_a_row(line)
    as_wide = [line for line in passed_over if is_as_wide(line, rows[0])][:2]
    notes = [f"Line {number}, {quote(text.strip())}, is not a row." for number, text in as_wide]
    following = texts[len(words)] if len(words) < len(texts) else None
    if following is None or size_in(following) == END:
        return notes
    if size_in(following) and following is texts[-1]:
        raise following.fault("this is neither a row of the board nor the size of another")
    if not (sized or size_in(following) or (titles and words)):
        _check_is_another(rows, below, below.index(following), alphabet)
    several = f"The file holds several boards; this is the first, up to line {rows[-1].number}."
    return [*notes, several]


def _could_be_row(line: Line, rows: list[Line], alphabet: Alphabet) -> bool:
    """Whether this line may be a row, mistyped or in other signs, and so is no title."""
    if line.text == UNREAD or _has_fields_of(line, rows[0]):
        return True
    if is_as_wide(line, rows[0]) and not _is_prose(_signs(line)):
        return True
    if not alphabet.is_comment(line):
        return _resembles(line, rows)
    # Where `#` is a cell, a line that starts with one may be a row with a remark after it.
    start, width = _signs(line), len(_signs(rows[0]))
    has_row = (
        start.startswith("#") and len(start) > width and not start[:width].strip(alphabet.signs)
    )
    return has_row and "#" in joined(rows) and not has_word(start[:width])


def is_as_wide(line: Line, row: Line) -> bool:
    """Whether the line has a sign for each of the row's, laid out alike."""
    if len(_signs(line)) < 2 or line.text.lstrip().startswith(("//", "```")):
        return False
    shapes = {(len(_signs(x)), len(x.text.split()), len(x.text.strip())) for x in (line, row)}
    return len(shapes) == 1


def _has_fields_of(line: Line, row: Line) -> bool:
    """Whether the line is a spreadsheet's row with a word in a cell, such as `NaN,0,0,1`."""
    separator = next((mark for mark in SEPARATORS if mark in row.text), None)
    fields, model = ([f.strip(PADDING) for f in x.text.split(separator)] for x in (line, row))
    if line.text.startswith(("# ", "//")) or len(fields) != len(model) or len(fields) < 2:
        return False
    cells = sum(field in (*"*.01xX", *model) for field in fields if field)
    return (all(fields) or not all(model)) and 2 * cells >= len(fields) - fields.count("")


def _resembles(line: Line, rows: list[Line]) -> bool:
    known = {"*", ".", *rows[0].text, *rows[-1].text}
    signs, width = _signs(line), max(len(_signs(rows[0])), len(_signs(rows[-1])), 1)
    mostly_cells = 2 * sum(map(signs.count, known)) >= len(signs)
    near_width = abs(len(signs) - width) <= 1 or len(line.text) == len(rows[0].text)
    if not has_word(signs):
        return mostly_cells or near_width
    row_then_remark = set(signs[:width]) <= known and signs[width : width + 1] not in known
    in_other_signs = not signs.strip(LETTER_SIGNS + "012345678")
    return row_then_remark or (near_width and (mostly_cells or in_other_signs))


def _is_prose(text: str) -> bool:
    """Whether this is unmistakably a word, such as "Beginner" above a board of eight columns."""
    letters = {letter for letter in text.lower() if letter.isalpha()}
    few_signs = 2 * sum(map(text.count, LETTER_SIGNS)) <= len(text)
    return (len(letters) > 2 and few_signs) or not all(map(str.isascii, letters))


def _check_is_another(rows: list[Line], below: list[Line], at: int, alphabet: Alphabet) -> None:
    """Rows that go on after a break may be a second board, or the rest of this one."""
    others = below[alphabet.block(below, at)]
    could_join = alphabet.allows_blanks(rows) or len(_signs(below[at])) == len(_signs(rows[-1]))
    twins = len(others) == len(rows) and any(not line.text.strip() for line in below[:at])
    lone_row = 1 in (len(rows), len(others))  # double spacing, or a row that strayed
    if lone_row or (could_join and not twins):
        cause = "this could be a second board or more of the first"
        raise below[at].fault(f"{cause}: close the gap, or {SAY_THE_SIZE}")


def _signs(line: Line) -> str:
    return line.text.translate(str.maketrans("", "", PADDING + "|"))
