"""What the rows of a text grid mean: how they divide into cells, and which cells are mines."""

import re

from engine.formats.checks import (
    check_glyphs,
    check_numbers,
    check_sides,
    joined,
    marked,
)
from engine.formats.results import FormatError
from engine.formats.text import Line, counted, quote
from engine.terms import Board
from engine.view import DIGITS

MINES = "*xX"
GLYPHS = MINES + "." + DIGITS
LEGEND = "* is a mine and . is safe"
SEPARATORS = ",;\t"
PADDING = ' "' + SEPARATORS
TOUCHING = re.compile(r'[^ ,;\t"]{2}')


def blanks_are_cells(rows: list[Line]) -> bool:
    """A grid that has a glyph for an empty cell does not use spaces or empty fields for one."""
    return not any("." in row.text or "0" in row.text for row in rows)


def board_from(rows: list[Line]) -> Board:
    """The board that these lines spell."""
    check_sides(rows[-1], len(rows), 1)
    cells = _divide(rows)
    if not blanks_are_cells(rows):
        return _board(_trim(cells), GLYPHS)
    try:
        return _board(cells, GLYPHS + " ")
    except FormatError:
        # In a solved grid the digits prove whether spaces at the ends are cells or litter.
        if all(re.fullmatch(r"\s*\S+\s*", row.text) for row in cells) and _has_digits(cells):
            return _board(_trim(cells), GLYPHS)
        raise


def _divide(rows: list[Line]) -> list[Line]:
    """The rows with one character for each cell, a space for an empty one."""
    touching = any(TOUCHING.search(row.text) for row in rows)
    for separator in ",;" if touching else SEPARATORS:  # a tab beside `*..` only indents it
        if 2 * sum(separator in row.text for row in rows) > len(rows):
            return [_fields(row, separator) for row in rows]
    rows = [Line(number, text.replace('""', " ").replace('"', "")) for number, text in rows]
    spaced = not touching and any(len(row.text.split()) > 1 for row in rows)
    if spaced and joined(rows).strip(MINES + " "):  # in `* *` the space is the safe cell
        return [Line(number, "".join(text.split())) for number, text in rows]
    return rows


def _fields(row: Line, separator: str) -> Line:
    fields = [field.strip(' \t"') or " " for field in row.text.split(separator)]
    check_sides(row, 1, len(fields))
    for column, field in enumerate(fields, 1):
        if len(field) > 1:
            raise row.fault(f"{quote(field)} in column {column} is not one cell: {LEGEND}")
    return Line(row.number, "".join(fields))


def _trim(rows: list[Line]) -> list[Line]:
    """The rows without the blanks that pad them."""
    if len({len(row.text) for row in rows}) == 1:
        # Lined-up rows lose whole columns only: ` *.` over `*. ` is not a 2x2 board.
        left = min(len(row.text) - len(row.text.lstrip()) for row in rows)
        if any(row.text[left:].startswith(" ") for row in rows):
            return [Line(number, text[left:].rstrip()) for number, text in rows]
    return [Line(number, text.strip()) for number, text in rows]


def _board(rows: list[Line], glyphs: str) -> Board:
    first, width = rows[0], len(rows[0].text)
    check_sides(first, len(rows), width)
    for row in rows:
        check_glyphs(row, glyphs, LEGEND)
        if len(row.text) != width:
            cells = counted(len(row.text), "cell")
            blanks = " (spaces count as safe cells here)" * (" " in row.text + first.text)
            raise row.fault(f"this row has {cells}, but line {first.number} has {width}{blanks}")
    return Board(len(rows), width, _layout(rows))


def _layout(rows: list[Line]) -> bytes:
    cells = joined(rows)
    used = set(cells.lower())
    if used <= set("01 "):
        return marked(cells, "1")
    if {"*", "x"} <= used:
        row = next(row for row in rows if "x" in row.text.lower())
        raise row.fault("the grid has both x and *: write every mine the same way")
    layout = marked(cells, MINES)
    # With 0 as the only digit and no dots, a 0 says "safe" and is not a count.
    if _has_digits(rows) or {"0", "."} <= used:
        check_numbers(rows, layout, " 12345678" if " " in used else DIGITS)
    return layout


def _has_digits(rows: list[Line]) -> bool:
    return any(re.search("[1-8]", row.text) for row in rows)
