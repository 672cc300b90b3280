"""From a text to a table of signs, whatever they turn out to mean.

`textgrid.py` reads the table as a layout, and `position.py` as a position.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from engine.formats.decoration import (
    SEPARATORS,
    cells_of,
    is_blank,
    with_plain_bars,
    without_numbering,
    without_rules,
)
from engine.formats.margins import (
    END,
    SAY_THE_SIZE,
    Alphabet,
    StatedSize,
    ends_rows,
    is_as_wide,
    remarks_on,
    size_at,
    size_in,
)
from engine.formats.reading import Contradiction, FormatError, Line, check_sides, joined
from engine.terms import MAX_SIDE
from engine.text import quote
from engine.wording.phrases import counted, listed

LONGEST_LINE = 10 * MAX_SIDE  # with room for quotes and spaces round each cell
Meaning = TypeVar("Meaning")


class SignTable(NamedTuple):
    rows: list[Line]  # a character for each cell, and a space for a blank one
    size: StatedSize | None  # as the text states it
    notes: list[str]  # about what else the text holds
    fenced: bool  # whether separators or bars show where the blank cells are
    boxed: bool  # by bars, inside which no blank is a mere margin

    def cells(self) -> str:
        return joined(self.rows)

    def trimmed(self) -> "SignTable":
        """The table without the blanks round it."""
        rows = self.rows
        solid = [at for at, row in enumerate(rows) if not is_blank(row)] or [0]
        rows = rows[solid[0] : solid[-1] + 1]
        # Rows that line up lose whole columns only: ` *.` over `*. ` is not a 2x2 board.
        left = min(len(row.text) - len(row.text.lstrip()) for row in rows)
        stripped = [Line(number, text.strip()) for number, text in rows]
        if len({len(row.text) for row in rows}) == 1 or len({len(r.text) for r in stripped}) > 1:
            stripped = [Line(number, text[left:].rstrip()) for number, text in rows]
        return self._replace(rows=stripped)

    def remarks(self) -> list[str]:
        """Stray blanks at an edge look just like cells, so the player hears what size was read."""
        size = f"With the blanks, the board is {len(self.rows)}x{len(self.rows[0].text)}."
        return [size] * (" " in self.cells()) + self.notes

    def shape(self) -> tuple[int, int]:
        """The rows and columns, which must make a rectangle of the stated size."""
        first, height, width = self.rows[0], len(self.rows), len(self.rows[0].text)
        check_sides(first, height, width)
        for row in self.rows:
            if len(row.text) != width:
                cells = counted(len(row.text), "cell")
                blanks = " (spaces count as cells here)" * (" " in row.text + first.text)
                raise row.fault(
                    f"this row has {cells}, but line {first.number} has {width}{blanks}"
                )
        if self.size and (self.size.rows, self.size.cols) != (height, width):
            said = f"{counted(self.size.rows, 'row')} of {counted(self.size.cols, 'cell')}"
            hint = " (rows come first)" * ((self.size.cols, self.size.rows) == (height, width))
            raise self.size.line.fault(f"this says {said}, but {height} of {width} follow{hint}")
        return height, width


def name_of(sign: str) -> str:
    return "a blank" if sign == " " else quote(sign)


def how_read(meanings: dict[str, str]) -> str:
    """The sentence that tells the player what each sign was taken for."""
    groups: dict[str, list[str]] = {}
    for sign, meaning in meanings.items():
        groups.setdefault(meaning, []).append(name_of(sign))
    parts = [f"{listed(signs, last='or')} as {meaning}" for meaning, signs in groups.items()]
    return f"Read {listed(parts)}." if parts else ""


def read_table(
    lines: list[Line], alphabet: Alphabet, reading: Callable[[SignTable], Meaning]
) -> Meaning:
    """What `reading` makes of the first table in these lines."""
    for line in lines:
        if len(line.text) > LONGEST_LINE:
            raise line.fault(f"this line is too long: a board has at most {MAX_SIDE} columns")
    lines = without_rules(without_numbering(with_plain_bars(lines)), alphabet.signs)
    top = alphabet.first_row(lines)
    size, below = size_at(lines, top)
    if size is None:
        return reading(_table_at(lines, top, alphabet))
    # `1 1` or `2 2` may be a size, or the top row of a grid two cells wide. Try both.
    try:
        meaning = reading(_table_under(size, lines[:top], lines[below:], alphabet))
    except FormatError as as_size:
        try:
            return reading(_table_at(lines, top, alphabet))
        except FormatError as as_row:
            is_row = isinstance(as_row, Contradiction) and "x" not in size.line.text
            raise as_row if is_row else as_size from None
    rival = None
    with suppress(FormatError):
        rival = reading(_table_at(lines, top, alphabet))
    if rival is not None:
        plainer = (" " if "x" in size.line.text else "x").join(map(str, size_in(size.line)))
        fix = f"write a size as {plainer}, or {SAY_THE_SIZE}"
        raise size.line.fault(f"this could be the size or the first row: {fix}")
    return meaning


def _table_under(
    size: StatedSize, above: list[Line], lines: list[Line], alphabet: Alphabet
) -> SignTable:
    """The rows under a size. Since it says how many, gaps between them do no harm."""
    check_sides(size.line, size.rows, size.cols)
    solid = [line for line in lines if alphabet.is_solid(line) and size_in(line) != END]
    blank_rows = alphabet.allows_blanks(solid[:1])
    rows: list[Line] = []
    end = 0
    for at, line in enumerate(lines):
        is_full = len(rows) >= size.rows
        if ends_rows(rows, line) or (is_full and size_in(line)):
            break
        if alphabet.is_row(line) and (blank_rows or not is_blank(line)):
            rows.append(line)
            end = at + 1
        elif is_full:
            break
        elif not (is_blank(line) or alphabet.is_comment(line)):
            raise alphabet.not_a_row(line)
    if not rows:
        raise size.line.fault("this gives a size, but no rows follow")
    if not alphabet.allows_blanks(rows):
        rows = [row for row in rows if not is_blank(row)]
    # Only if the size could itself be a row could the line above it be one.
    above = [
        line for line in above[-1:] if is_as_wide(size.line, rows[0]) and is_as_wide(line, rows[0])
    ]
    return _table(rows, size, remarks_on(above, rows, lines[end:], alphabet, sized=True))


def _table_at(lines: list[Line], top: int, alphabet: Alphabet) -> SignTable:
    """The rows round this line, where no size is given."""
    if not alphabet.is_row(lines[top]):
        raise alphabet.not_a_row(lines[top])
    block = alphabet.block(lines, top)
    above, rows, below = lines[: block.start], lines[block], lines[block.stop :]
    notes = []
    if above and block.start < top and _in_sheet(above[-1]) and _in_sheet(rows[0]):
        gap = f"Line {rows.pop(0).number} was taken for a gap under the title."
        notes = [f"{gap} If it is a row, {SAY_THE_SIZE}."]
    return _table(rows, None, notes + remarks_on(above, rows, below, alphabet))


def _in_sheet(line: Line) -> bool:
    """Whether the line ends in an empty field, as a spreadsheet pads its short rows."""
    return line.text.rstrip('"').endswith(tuple(SEPARATORS))


def _table(rows: list[Line], size: StatedSize | None, notes: list[str]) -> SignTable:
    check_sides(rows[-1], len(rows), 1)
    fenced = any(re.search(f'[|"{SEPARATORS}]', row.text) for row in rows)
    return SignTable(
        cells_of(rows, size.cols if size else 0), size, notes, fenced, "|" in joined(rows)
    )
