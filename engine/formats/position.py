"""JSMinesweeper's `.mine` position: `WIDTHxHEIGHTxMINES`, then a game in progress, row by row."""

import re
from itertools import takewhile

from engine.formats.checks import (
    NUMBER,
    check_glyphs,
    check_numbers,
    check_rows,
    check_sides,
    joined,
    lines_of,
    marked,
)
from engine.formats.results import Found, Puzzle
from engine.formats.text import Line, counted, filled
from engine.grid import grid_of, places
from engine.terms import FLAG, HIDDEN, MINE, OPEN, Board
from engine.view import DIGITS, View
from engine.whole_board import number_cells

HEADER = re.compile(rf"({NUMBER}) ?x ?({NUMBER}) ?x ?({NUMBER})", re.IGNORECASE)
GRID_ROW = re.compile("[0-8xX*. ]+")
MINES = "FM?"
GLYPHS = DIGITS + "H" + MINES
LEGEND = "0-8 are open, H is hidden, F a flagged mine, and M or ? a hidden mine"
MASKS = str.maketrans(
    dict.fromkeys(DIGITS, chr(OPEN)) | dict.fromkeys("HM?", chr(HIDDEN)) | {"F": chr(FLAG)}
)
ON_SCREEN = str.maketrans("HM?", "...")


def is_position(lines: list[Line]) -> bool:
    """A text grid may have such a header too, and `1x2x1` is a row of a solved one."""
    if len(position := _from_header(lines)) < 2:
        return False
    header, top = position[:2]
    if re.search("[HFM?]", top.text.upper()):
        return True
    in_grid = any(GRID_ROW.fullmatch(line.text) for line in filled(lines[: header.number - 1]))
    as_wide = len(top.text) == len(header.text) != int(re.findall(NUMBER, header.text)[0])
    return not (in_grid or as_wide or re.search("[*.]", top.text))


def read_position(lines: list[Line]) -> Found:
    header, *below = _from_header(lines)
    width, height, mines = map(int, re.findall(NUMBER, header.text))
    check_sides(header, height, width)
    rows = [Line(number, text.upper()) for number, text in below[:height]]
    rows += takewhile(lambda line: not line.text.upper().strip(GLYPHS), below[height:])
    check_rows(header, rows, height, width)
    for row in rows:
        check_glyphs(row, GLYPHS, LEGEND)
    located = marked(joined(rows), MINES)
    if located.count(1) > mines:
        raise header.fault(f"this says {counted(mines, 'mine')}, but {located.count(1)} are marked")
    content = _board(rows, located) if located.count(1) == mines else _puzzle(header, rows, mines)
    more = any(HEADER.fullmatch(line.text) for line in below[height:])
    return Found(content, ".mine position", "This is the first of the file's positions." * more)


def _from_header(lines: list[Line]) -> list[Line]:
    lines = filled(lines)
    return next((lines[at:] for at, line in enumerate(lines) if HEADER.fullmatch(line.text)), [])


def _board(rows: list[Line], layout: bytes) -> Board:
    check_numbers(rows, layout)
    mask = joined(rows).translate(MASKS).encode()
    return Board(len(rows), len(rows[0].text), layout, mask if any(mask) else b"")


def _puzzle(header: Line, rows: list[Line], mines: int) -> Puzzle:
    cells, height, width = joined(rows), len(rows), len(rows[0].text)
    located, unopened = marked(cells, MINES), marked(cells, MINES + "H")
    if mines > min(unopened.count(1), len(cells) - 1):
        raise header.fault(f"there is no room for {counted(mines, 'mine')} and a safe cell")
    fewest, most = map(grid_of(height, width).count_around, (located, unopened))
    for at in places(unopened, 0):
        if not fewest[at] <= int(cells[at]) <= most[at]:
            cause = f"column {at % width + 1} shows {cells[at]}, which its neighbours rule out"
            raise rows[at // width].fault(cause)
    view = View(height, width, mines, cells.translate(ON_SCREEN))
    return Puzzle(view, frozenset(places(located, 1)))


def write_position(board: Board) -> bytes:
    numbers = number_cells(grid_of(board.rows, board.cols), board.layout)
    cells = "".join(map(_glyph, numbers, board.mask or bytes(len(numbers))))
    header = f"{board.cols}x{board.rows}x{board.layout.count(1)}\n"
    return (header + lines_of(cells, board.cols)).encode()


def _glyph(number: int, mask: int) -> str:
    """The format has no wrong flag, question mark or exploded mine: those cells are hidden."""
    if number == MINE:
        return "F" if mask == FLAG else "M"
    return DIGITS[number] if mask == OPEN else "H"
