"""What people draw round a grid's cells: borders, ruled lines, separators and spacing."""

import math
import re

from engine.formats.checks import check_sides, joined
from engine.formats.results import Ambiguous
from engine.formats.text import GARBLED, Line, quote

SEPARATORS = ",;\t"
PADDING = ' "' + SEPARATORS
BOX = str.maketrans(
    dict.fromkeys(range(9472, 9600), "+")
    | dict.fromkeys(map(ord, "\u2014\u2500\u2501\u2550"), "=")
    | dict.fromkeys(map(ord, "\u2502\u2503\u2551"), "|")
)
RULE = re.compile(r"(?=.*[-=_]|\s*\+\+)[-=_+|: \t]+")
BRACKETED = re.compile(r" *(?:\[.\] *){2,}")
TOUCHING = re.compile(r'[^ ,;\t"]{2}')
TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]", re.IGNORECASE)


def is_blank(line: Line) -> bool:
    return not line.text.strip(PADDING)


def has_word(text: str) -> bool:
    """Two different letters side by side, or one from a script in which that is a word."""
    if TWO_LETTERS.search(text) or GARBLED in text:
        return True
    return not text.isascii() and any("\u3040" <= sign <= "\ud7a3" for sign in text)


def with_plain_bars(lines: list[Line]) -> list[Line]:
    """The lines with boxes drawn in ASCII, and cells such as `[ ][1]` between bars."""
    return [_with_bars(line) for line in lines]


def _with_bars(line: Line) -> Line:
    if BRACKETED.fullmatch(line.text):
        return barred(line.number, re.findall(r"\[(.)\]", line.text))
    return line if line.text.isascii() else Line(line.number, line.text.translate(BOX))


def barred(number: int, cells: list[str]) -> Line:
    """A row whose cells are known for certain, spelled so that nothing can mistake them."""
    return Line(number, f"|{'|'.join(cell or ' ' for cell in cells)}|")


def without_rules(lines: list[Line], signs: str) -> list[Line]:
    """Drop the lines between ruled cells. Any other line may divide boards: it is a comment."""
    drawn = {at for at, line in enumerate(lines) if RULE.fullmatch(line.text)}
    others = [line.text for at, line in enumerate(lines) if at not in drawn]
    rows = [text for text in others if text.strip() and not text.strip(signs + PADDING + "|")]
    drawn -= _hidden_cells({at: lines[at].text for at in drawn}, rows)
    kept = []
    for at, line in enumerate(lines):
        beside = [lines[to].text for to in (at - 1, at + 1) if 0 <= to < len(lines)]
        if at not in drawn:
            kept.append(line)
        elif len(beside) < 2 or not all("|" in text for text in beside):
            kept.append(Line(line.number, f"// {line.text}"))
    return kept


def _hidden_cells(dashes: dict[int, str], rows: list[str]) -> set[int]:
    """Which of these lines of dashes are rows of cells, for `-` and `_` can also be signs."""
    dashes = {at: text for at, text in dashes.items() if not re.search("[+=:]", text)}
    used = set("".join(rows))
    if used & set("-_"):
        bars = {row.count("|") for row in rows}
        whole = {at: text for at, text in dashes.items() if used.issuperset(text.strip())}
        return {
            at
            for at, text in whole.items()
            if text.count("|") in bars and not (text.count("|") > 2 and "--" in text)
        }
    shapes = set(map(_shape, rows))
    as_wide = {at for at, text in dashes.items() if _shape(text) in shapes}
    # One line as wide as the rows is a row. Two are a border, if the rows need no dash.
    return set() if len(as_wide) > 1 and used - set("012345678F|" + PADDING) else as_wide


def _shape(text: str) -> tuple[int, int, int]:
    return len(text.strip()), len(text.split()), text.count("|")


def cells_of(rows: list[Line], width: int = 0) -> list[Line]:
    """The rows with one character for each cell, and a space for an empty one.

    `width` is the number of columns, if the text states it.
    """
    for side in r"^\s*\|", r"\|\s*$":
        if all("|" in row.text and re.search(side, row.text) for row in rows):
            rows = [Line(number, re.sub(side, "", text)) for number, text in rows]
    if any("|" in row.text for row in rows):
        return [_fields(row, "|") for row in rows]
    touching = any(TOUCHING.search(row.text) for row in rows)
    for separator in ",;" if touching else SEPARATORS:  # a tab beside `*..` only indents it
        if 2 * sum(separator in row.text for row in rows) > len(rows):
            return [_fields(row, separator) for row in rows]
    rows = [Line(number, text.replace('""', " ").replace('"', "")) for number, text in rows]
    apart = not touching and any(len(row.text.split()) > 1 for row in rows)
    # In `* *` the space is the safe cell.
    return _closed_up(rows, width) if apart and joined(rows).strip("*xX ") else rows


def _fields(row: Line, separator: str) -> Line:
    fields = [whole(field.strip(' \t"')) or " " for field in row.text.split(separator)]
    check_sides(row, 1, len(fields))
    for column, field in enumerate(fields, 1):
        if len(field) > 1:
            raise row.fault(f"{quote(field)} in column {column} is not one cell")
    return Line(row.number, "".join(fields))


def whole(field: str) -> str:
    """Spreadsheets and numpy write 1 as `1.0` or `1.`."""
    return field[0] if field[1:] in (".", ".0") and field[0].isdigit() else field


def _closed_up(rows: list[Line], width: int) -> list[Line]:
    """Cells that stand apart. If some may be blank, the columns show where they are."""
    closed = [Line(number, "".join(text.split())) for number, text in rows]
    complete = len({len(row.text) for row in closed}) == 1
    if (complete and not joined(closed).isdigit()) or "\t" in joined(rows):
        return closed
    columns = {column for row in rows for column, sign in enumerate(row.text) if sign != " "}
    first = min(columns)
    step = math.gcd(*(column - first for column in columns))
    # A few numbers among hidden blanks may line up by chance. A 0 never touches a hidden cell.
    is_sparse = joined(closed).isdigit() and "0" not in joined(closed) and not complete
    if step > 1 and is_sparse and (step > 2 or len(columns) < 5):
        if not width:
            cause = "the blanks could be hidden cells, or gaps between cells"
            raise Ambiguous(f"{cause}: write . for each hidden cell, or ROWS COLS above the board")
        step = next((gap for gap in (1, 2) if max(columns) // gap < width), step)
    if step > 1:
        return [Line(number, text[first % step :: step]) for number, text in rows]
    return closed if complete or len({len(row.text) for row in rows}) > 1 else rows
