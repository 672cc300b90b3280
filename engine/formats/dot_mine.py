"""JSMinesweeper's `.mine` file, which holds a game in progress.

    4x3x2       the header: WIDTHxHEIGHTxMINES
    F10H        a digit is an open cell, and F a flag, right or wrong
    H2HH        H is a hidden cell
    HHMH        M or ? is a hidden mine

Many such files do not say where all of their mines are. They are puzzles.
"""

import re
from typing import NamedTuple

from ..grid import rows_of, shared_grid
from ..planes import places
from ..terms import FLAG, HIDDEN, MINE, OPEN, Board, Layout, Size
from ..view import DIGITS, View
from ..wording.phrases import counted
from .lines import NUMBER, Line, check_numbers, check_signs, filled, joined, left_out, marked
from .results import FormatError, Found, PartialBoard, Position
from .signs import how_read

KIND = ".mine position"
HEADER = re.compile(
    rf"(?P<width>{NUMBER}) ?x ?(?P<height>{NUMBER}) ?x ?(?P<mines>{NUMBER})", re.IGNORECASE
)

HIDDEN_MINES = "M?"
ON_SCREEN = {"H": ".", "M": ".", "?": ".", "F": "F"}  # what a player sees of each unopened cell
MASKS = {"H": HIDDEN, "M": HIDDEN, "?": HIDDEN, "F": FLAG} | dict.fromkeys(DIGITS, OPEN)
SIGNS = "".join(MASKS)
USUAL_SIGNS = "0-8 are open, H is hidden, F a flag, and M or ? a hidden mine"

TEXT_GRID_ROW = re.compile("[0-8xX*. ]+")


class MineFile(NamedTuple):
    """The first position in a file. Its rows have the right shape, and hold only SIGNS."""

    header: Line
    rows: list[Line]  # in upper case
    view: View
    note: str  # tells the player which lines were not read
    is_one_of_several: bool


# ---- Telling it from a text grid


def is_dot_mine(lines: list[Line]) -> bool:
    """A header is not enough: a text grid may have one, and `1x2x1` is a row of a solved grid."""
    lines = filled(lines)
    found = _find_header(lines)
    if found is None:
        return False
    index, size = found
    if index == len(lines) - 1:
        return False  # no row follows
    header = lines[index].text
    top_row = lines[index + 1].text
    if any(sign in ON_SCREEN for sign in top_row.upper()):
        return True  # it has this format's sign for an unopened cell
    if "*" in top_row or "." in top_row:
        return False  # it has the signs of a text grid

    # The top row settles nothing. The "header" may be a row of a solved grid, with x for a mine.
    if any(TEXT_GRID_ROW.fullmatch(line.text) for line in lines[:index]):
        return False  # other rows stand above it
    if len(top_row) == size.cols:
        return True  # the row is as long as the header says
    # In a solved grid, the next row would be as long as the "header" itself.
    return len(top_row) != len(header)


def _find_header(lines: list[Line]) -> tuple[int, Size] | None:
    """The index of the first header among these lines, and the size that it gives."""
    for index, line in enumerate(lines):
        header = HEADER.fullmatch(line.text)
        if header:
            return index, Size(int(header["height"]), int(header["width"]), int(header["mines"]))
    return None


# ---- Reading


def read_dot_mine(lines: list[Line]) -> Found:
    """A board if the file locates every mine, and otherwise a puzzle."""
    file = _read_file(lines)
    cells = joined(file.rows)
    mines = file.view.total()
    known_mines = frozenset(places(marked(cells, HIDDEN_MINES), 1))
    if len(known_mines) > mines:
        said = counted(mines, "mine")
        raise file.header.fault(f"this says {said}, but {len(known_mines)} are marked")

    layout = _whole_layout(file)
    if layout is not None:
        mask = bytes(MASKS[sign] for sign in cells)
        board = Board(file.view.rows, file.view.cols, layout, mask if any(mask) else b"")
        return Found(board, KIND, file.note, file.is_one_of_several)

    if mines > len(file.view.hidden()) or mines >= len(cells):
        raise file.header.fault(f"there is no room for {counted(mines, 'mine')} and a safe cell")
    return Found(PartialBoard(file.view, known_mines), KIND, file.note, file.is_one_of_several)


def _whole_layout(file: MineFile) -> Layout | None:
    """The layout, if the flags and the hidden mines make up all of it and fit the numbers."""
    cells = joined(file.rows)
    layout = marked(cells, HIDDEN_MINES + "F")
    if layout.count(1) != file.view.total():
        return None
    try:
        check_numbers(file.rows, layout)
    except FormatError:
        if "F" in cells:
            return None  # a flag may be wrong, and the number right
        raise
    return layout


def read_view(lines: list[Line]) -> Position:
    """What the player saw. The hidden mines that the file may locate are not looked at."""
    file = _read_file(lines)
    cells = joined(file.rows)
    legend = {sign: glyph for sign, glyph in ON_SCREEN.items() if sign in cells}
    note = how_read(legend) + " " + file.note
    return Position(file.view, note.strip())


def _read_file(lines: list[Line]) -> MineFile:
    lines = filled(lines)
    found = _find_header(lines)
    assert found, "is_dot_mine has seen a header"
    index, size = found
    header = lines[index]
    header.check_sides(size.rows, size.cols)

    rows = _rows_among(lines[index + 1 :], size.rows)
    header.check_shape(rows, size.rows, size.cols)
    check_signs(rows, SIGNS, USUAL_SIGNS)
    seen = joined(rows).translate(str.maketrans(ON_SCREEN))
    view = View(size.rows, size.cols, size.mines, seen)

    above = lines[:index]
    below = lines[index + 1 + size.rows :]
    is_one_of_several = _find_header(below) is not None
    if is_one_of_several:
        note = "This is the first of the file's positions."
    else:
        note = " ".join(left_out(above + below))
    return MineFile(header, rows, view, note, is_one_of_several)


def _rows_among(lines: list[Line], height: int) -> list[Line]:
    """The first `height` lines, and any more that look like rows, so that too many are noticed."""
    rows: list[Line] = []
    for line in lines:
        text = line.text.upper()
        looks_like_a_row = set(text) <= set(SIGNS)
        if len(rows) >= height and not looks_like_a_row:
            break
        rows.append(Line(line.number, text))
    return rows


# ---- Writing


def write_dot_mine(board: Board) -> bytes:
    grid = shared_grid(board.rows, board.cols)
    numbers = grid.numbers(board.layout)
    masks = board.mask or bytes([HIDDEN]) * grid.size
    cells = "".join(map(_sign, numbers, masks))
    header = f"{board.cols}x{board.rows}x{board.layout.count(1)}"
    text = "\n".join([header, *rows_of(cells, board.cols)]) + "\n"
    return text.encode()


def _sign(number: int, mask: int) -> str:
    """A wrong flag, a question mark and an exploded mine are all written as hidden cells."""
    if number == MINE:
        return "F" if mask == FLAG else "M"
    return DIGITS[number] if mask == OPEN else "H"
