"""A table of signs, read as a layout: which cells are mines."""

import re

from engine.formats.margins import Alphabet, size_in
from engine.formats.reading import (
    FormatError,
    Found,
    Line,
    NoLayout,
    check_count,
    check_glyphs,
    check_numbers,
    lines_of,
    marked,
)
from engine.formats.table import SignTable, how_read, read_table
from engine.terms import Board, Layout
from engine.view import DIGITS

MINES, DOTS = "*xX", ".\xb7"
LETTERS = "MEB"  # LeetCode's: a hidden mine, a hidden safe cell, an open 0
IS_A_POSITION = "the grid shows numbers and hidden cells, but no mines"
ALPHABET = Alphabet(MINES + DOTS + DIGITS, DOTS + "0", "* is a mine and . is safe")


def write_grid(board: Board) -> bytes:
    cells = board.layout.translate(bytes.maketrans(b"\0\1", b".*")).decode()
    return lines_of(cells, board.cols).encode()


def read_grid(lines: list[Line]) -> Found:
    return read_table(lines, ALPHABET, _as_layout)


def _as_layout(table: SignTable) -> Found:
    if not ALPHABET.allows_blanks(table.rows):
        return _found(_without_margin(table), ALPHABET.signs)
    try:
        return _found(table, ALPHABET.signs + " ")
    except FormatError:
        # In a solved grid the digits prove whether spaces at the ends are cells or litter.
        solid = all(re.fullmatch(r"\s*\S+\s*", row.text) for row in table.rows)
        if solid and re.search("[1-8]", table.cells()) and set(MINES) & set(table.cells()):
            return _found(table.trimmed(), ALPHABET.signs)
        raise


def _without_margin(table: SignTable) -> SignTable:
    """Beside rows of 0 and 1, empty cells may also be the hidden ones of a position."""
    trimmed = table.trimmed()
    shape, whole = ((len(t.rows), len(t.rows[0].text)) for t in (trimmed, table))
    if not table.fenced or shape == whole or set(trimmed.cells()) != set("01"):
        return trimmed
    if table.boxed:
        raise NoLayout(IS_A_POSITION)
    note = "The empty cells round it were left out. If they are hidden cells, use mines solve."
    return trimmed._replace(notes=[*trimmed.notes, note])


def _found(table: SignTable, signs: str) -> Found:
    cells = table.cells()
    in_letters = "M" in cells and not cells.strip(LETTERS + DIGITS)
    for row in table.rows:
        check_glyphs(row, signs + LETTERS * in_letters, ALPHABET.legend)
    rows, cols = table.shape()
    mines = "M" if in_letters else _sign_for_mines(table)
    board = Board(rows, cols, marked(cells, mines))
    # With 0 as the only digit and no dots, a 0 says "safe" and is not a count.
    counts = mines != "1" and bool(re.search("[1-8B]", cells) or {"0", "."} <= set(cells))
    if counts:
        zero = "B" if in_letters else " " if " " in cells else "0"
        check_numbers(table.rows, board.layout, zero + DIGITS[1:])
    if in_letters and counts:
        board = board._replace(mask=marked(cells, "B" + DIGITS))
    if table.size and table.size.mines is not None:
        check_count(table.size.line, table.size.mines, board.layout)
    if table.size and table.size.start:
        board = board._replace(start=_start(table.size.start, rows, cols, board.layout))
    return Found(board, "text grid", _note(table, mines, counts))


def _sign_for_mines(table: SignTable) -> str:
    used = set(table.cells().lower())
    if {"*", "x"} <= used:
        row = next(row for row in table.rows if "x" in row.text.lower())
        raise row.fault("the grid has both x and *: write every mine the same way")
    # Among blanks a 1 may as well be a number, unless a spreadsheet or a border holds the cells.
    if used <= set("01 ") and (table.fenced or not used >= set("1 ")):
        return "1"
    if used & set(DIGITS) and not used & set(MINES):
        raise NoLayout("the grid has numbers but no mines")
    return MINES


def _start(line: Line, rows: int, cols: int, layout: Layout) -> int:
    """A world file's starting cell, `X Y`, counted from 1 at the bottom left."""
    x, y = size_in(line)
    if x > cols or y > rows:
        raise line.fault(f"the starting cell {x} {y} is off the board (X comes first)")
    if layout[start := (rows - y) * cols + x - 1]:
        raise line.fault(f"the starting cell {x} {y} is a mine (Y counts from the bottom)")
    return start


def _note(table: SignTable, mines: str, counts: bool) -> str:
    used = sorted(set(table.cells()) - set(DIGITS * counts), key=lambda sign: sign not in mines)
    signs = how_read({sign: "a mine" if sign in mines else "safe" for sign in used})
    return " ".join([signs, *["Its numbers fit the mines."] * counts, *table.remarks()])
