"""A table of signs, read as a layout: which cells are mines."""

import re
from functools import partial

from ..grid import rows_of, shared_grid
from ..terms import Board, Layout
from ..view import DIGITS
from .lines import Line, check_numbers, marked
from .results import FormatError, Found, NoLayout
from .signs import Reading, as_sign, as_written, how_read, offers, which_one
from .table import Alphabet, SignTable, read_table, size_in

MINES, DOTS = "*xX9M\U0001f4a3\U0001f4a5" + as_sign("-1"), ".\xb7"
NEVER_MINES = DOTS + DIGITS + " _-EFH\U0001f6a9"
IS_A_POSITION = "the grid shows numbers and hidden cells, but no mines"
LEGEND = "* is a mine and . is safe"
MEANINGS = {"*": "a mine", ".": "safe"}


def write_grid(board: Board) -> bytes:
    cells = board.layout.translate(bytes.maketrans(b"\0\1", b".*")).decode()
    return "\n".join([*rows_of(cells, board.cols), ""]).encode()


def read_grid(lines: list[Line], named: Reading) -> Found:
    signs = "*xX" + DOTS + DIGITS + "".join(map(as_written, named))
    return read_table(lines, Alphabet(signs, DOTS + "0", LEGEND), partial(_as_layout, named=named))


def _as_layout(table: SignTable, named: Reading) -> Found:
    if set(table.cells()) & set(DOTS + "0") and " " not in named:
        return _found(_without_margin(table), named)
    try:
        return _found(table, named)
    except FormatError:
        # Digits, or a sign for the safe cells, prove that spaces at the ends are litter.
        signs = set(table.stripped().cells())
        if " " not in signs and len(signs) > 1:
            return _found(table.stripped(), named)
        raise


def _without_margin(table: SignTable) -> SignTable:
    """Beside rows of 0 and 1, empty cells may also be the hidden ones of a position."""
    inside = table.stripped()
    if not table.fenced or inside.rows == table.rows or set(inside.cells()) != set("01"):
        return inside
    if table.boxed:
        raise NoLayout(IS_A_POSITION)
    note = "The empty cells round it were left out. If they are hidden cells, use mines solve."
    return inside._replace(notes=[*inside.notes, note])


def _found(table: SignTable, named: Reading) -> Found:
    cells = table.cells()
    mines = _signs_for_mines(table, named)
    others = [sign for sign in dict.fromkeys(cells) if sign not in mines + DIGITS]
    in_letters = "M" in mines and set(others) <= set("EB")  # LeetCode's: hidden, and an open 0
    # With 0 as the only digit and no dots, a 0 says "safe" and is not a count.
    digits = set(cells) & set(DIGITS + "B" * in_letters) - set(mines)
    counts = bool(digits - {"0"} or (digits and "." in cells))
    unnamed = [sign for sign in others if sign not in named and not in_letters]
    if strays := _strays(cells, unnamed, has_safe=len(others) > len(unnamed) or "0" in digits):
        raise table.stray(strays, _advice_on)
    rows, cols = table.shape()
    board = Board(rows, cols, marked(cells, mines))
    if counts:
        zeros = [x for x in others if named.get(x, "." if x in DOTS + "E" else "0") == "0"]
        check_numbers(table.rows, board.layout, "".join(zeros[:1] or "0") + DIGITS[1:])
    if in_letters and counts and others:
        board = board._replace(mask=marked(cells, "B" + DIGITS))
    if table.size and table.size.mines is not None:
        table.size.line.check_count(table.size.mines, board.layout)
    if table.size and table.size.start:
        board = board._replace(start=_start(table.size.start, rows, cols, board.layout))
    shown = sorted(set(cells) - (digits if counts else set()), key=lambda x: (x not in mines, x))
    signs = how_read({sign: "*" if sign in mines else "." for sign in shown}, MEANINGS)
    note = " ".join([signs, *["Its numbers fit the mines."] * counts, *table.remarks()])
    return Found(board, "text grid", note)


def _signs_for_mines(table: SignTable, named: Reading) -> str:
    """The signs that are named as mines, or else the usual one, or else the only one that fits."""
    cells = table.cells()
    if chosen := [sign for sign, glyph in named.items() if glyph in "*F" and sign in cells]:
        return "".join(chosen)
    used = [sign for sign in dict.fromkeys(cells) if sign not in named]
    usual = "".join(sign for sign in used if sign in MINES)
    if "*" in usual and "x" in usual.lower():
        row = next(row for row in table.rows if "x" in row.text.lower())
        raise row.fault("the grid has both x and *: write every mine the same way")
    if usual and (usual.strip("9M") or not _is_lone(cells, usual)):
        return usual.strip("9M") or usual
    # Among blanks a 1 may as well be a number, unless a spreadsheet or a border holds the cells.
    if set(used) <= set("01 ") and (table.fenced or not set(used) >= set("1 ")):
        return "1"
    signs = [sign for sign in used if sign not in NEVER_MINES and not _is_lone(cells, sign)]
    if re.search("[1-8]", cells):
        signs = [sign for sign in signs if _fits_numbers(table, sign)]
    if len(signs) > 1:
        raise which_one("more than one sign could be the mine", [{sign: "*"} for sign in signs])
    if not signs and set(used) & set(DIGITS):
        raise NoLayout("the grid has numbers but no mines")
    return "".join(signs)


def _is_lone(cells: str, sign: str) -> bool:
    """Whether a sign stands once where no number vouches for it, and so may be a slip."""
    return cells.count(sign) == 1 and not re.search("[1-8E]", cells)


def _fits_numbers(table: SignTable, sign: str) -> bool:
    """Whether the sign is on the mines. One that no number touches is likelier a hidden cell."""
    cells, grid = table.cells(), shared_grid(*table.shape())
    near = grid.count_around(marked(cells, DIGITS))
    counts = grid.count_around(marked(cells, sign))
    return all(
        near[at] > 0 if cell == sign else counts[at] == max(DIGITS.find(cell), 0)
        for at, cell in enumerate(cells)
    )


def _strays(cells: str, signs: list[str], has_safe: bool) -> str:
    """Beside mines and numbers, a grid has only one sign for its safe cells."""
    if has_safe or set(signs) & set(DOTS):
        return "".join(sign for sign in signs if sign not in DOTS)
    by_count = sorted(signs, key=cells.count)
    return "".join(x for x in signs if x != by_count[-1] or (x != " " and _is_lone(cells, x)))


def _advice_on(sign: str) -> str:
    return f"{LEGEND}. If it is a sign, add {offers([{sign: '*'}, {sign: '.'}])}"


def _start(line: Line, rows: int, cols: int, layout: Layout) -> int:
    """A world file's starting cell, `X Y`, counted from 1 at the bottom left."""
    x, y = size_in(line)
    if x > cols or y > rows:
        raise line.fault(f"the starting cell {x} {y} is off the board (X comes first)")
    if layout[start := (rows - y) * cols + x - 1]:
        raise line.fault(f"the starting cell {x} {y} is a mine (Y counts from the bottom)")
    return start
