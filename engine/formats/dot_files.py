"""The `.mine` and `.board` files of other solvers."""

import re
from itertools import takewhile

from engine.formats.lines import NUMBER, Line, check_numbers, filled, joined, marked
from engine.formats.results import FormatError, Found, PartialBoard, Position
from engine.formats.signs import how_read
from engine.formats.table import left_out
from engine.grid import places, rows_of, shared_grid
from engine.terms import FLAG, HIDDEN, MINE, OPEN, Board
from engine.view import DIGITS, View
from engine.whole_board import number_cells
from engine.wording.phrases import counted

# ---- JSMinesweeper's `.mine` position: `WIDTHxHEIGHTxMINES`, then a game in progress, row by row

KIND = ".mine position"
HEADER = re.compile(rf"({NUMBER}) ?x ?({NUMBER}) ?x ?({NUMBER})", re.IGNORECASE)
GRID_ROW = re.compile("[0-8xX*. ]+")
MINES = "M?"
GLYPHS = DIGITS + "HF" + MINES
LEGEND = "0-8 are open, H is hidden, F a flag, and M or ? a hidden mine"
MASKS = str.maketrans(
    dict.fromkeys(DIGITS, chr(OPEN)) | dict.fromkeys("HM?", chr(HIDDEN)) | {"F": chr(FLAG)}
)
ON_SCREEN = str.maketrans("HM?", "...")


def is_dot_mine(lines: list[Line]) -> bool:
    """A text grid may have such a header too, and `1x2x1` is a row of a solved one."""
    if len(position := _from_header(lines)) < 2:
        return False
    header, top = position[:2]
    if re.search("[HFM?]", top.text.upper()):
        return True
    in_grid = any(GRID_ROW.fullmatch(line.text) for line in filled(lines[: header.number - 1]))
    as_wide = len(top.text) == len(header.text) != int(re.findall(NUMBER, header.text)[0])
    return not (in_grid or as_wide or re.search("[*.]", top.text))


def read_board(lines: list[Line]) -> Found:
    """A board if the file locates every mine, and otherwise a puzzle."""
    header, rows, view, note = _read(lines)
    cells, mines = joined(rows), view.total()
    hidden_mines, marks = marked(cells, MINES), marked(cells, MINES + "F")
    if hidden_mines.count(1) > mines:
        said = counted(mines, "mine")
        raise header.fault(f"this says {said}, but {hidden_mines.count(1)} are marked")
    if marks.count(1) == mines:
        try:
            return Found(_board(rows, marks), KIND, note)
        except FormatError:
            if "F" not in cells:  # or else a flag may be wrong, and not the number
                raise
    if mines > min(len(view.hidden()), len(cells) - 1):
        raise header.fault(f"there is no room for {counted(mines, 'mine')} and a safe cell")
    return Found(PartialBoard(view, frozenset(places(hidden_mines, 1))), KIND, note)


def read_view(lines: list[Line]) -> Position:
    """What the player saw, which is not the hidden mines that the file may locate."""
    _, rows, view, note = _read(lines)
    used = [sign for sign in "HM?F" if sign in joined(rows)]
    how = how_read({sign: "F" if sign == "F" else "." for sign in used})
    return Position(view, f"{how} {note}".strip())


def _read(lines: list[Line]) -> tuple[Line, list[Line], View, str]:
    header, *below = _from_header(lines)
    width, height, mines = map(int, re.findall(NUMBER, header.text))
    header.check_sides(height, width)
    rows = [Line(number, text.upper()) for number, text in below[:height]]
    rows += takewhile(lambda line: not line.text.upper().strip(GLYPHS), below[height:])
    header.check_rows(rows, height, width, GLYPHS, LEGEND)
    more = any(HEADER.fullmatch(line.text) for line in below[height:])
    view = View(height, width, mines, joined(rows).translate(ON_SCREEN))
    others = left_out(filled(lines[: header.number - 1]) + below[height:])
    note = "This is the first of the file's positions." if more else " ".join(others)
    return header, rows, view, note


def _from_header(lines: list[Line]) -> list[Line]:
    lines = filled(lines)
    return next((lines[at:] for at, line in enumerate(lines) if HEADER.fullmatch(line.text)), [])


def _board(rows: list[Line], layout: bytes) -> Board:
    check_numbers(rows, layout)
    mask = joined(rows).translate(MASKS).encode()
    return Board(len(rows), len(rows[0].text), layout, mask if any(mask) else b"")


def write_board(board: Board) -> bytes:
    numbers = number_cells(shared_grid(board.rows, board.cols), board.layout)
    cells = "".join(map(_glyph, numbers, board.mask or bytes(len(numbers))))
    header = f"{board.cols}x{board.rows}x{board.layout.count(1)}"
    return "\n".join([header, *rows_of(cells, board.cols), ""]).encode()


def _glyph(number: int, mask: int) -> str:
    """The format has no wrong flag, question mark or exploded mine: those cells are hidden."""
    if number == MINE:
        return "F" if mask == FLAG else "M"
    return DIGITS[number] if mask == OPEN else "H"


# ---- ms-toollib's `.board`: `key: value` lines, then a `[real]` layout or a `[view]` position

SETTING = re.compile(rf"(rows|columns|mines)\s*:\s*({NUMBER})")
VIEW_SIGNS = {"U": ".", "\u2b1c": ".", "F": "F", "\U0001f6a9": "F", "?": "?", "\u2753": "?"}
AFTER_LOSS = "X@#\U0001f4a5\U0001f4a3\u274c"  # the mine that was hit, another, and a wrong flag


def section(lines: list[Line], name: str) -> list[Line]:
    """The rows of this section, under a line that gives their size; none if it is not there."""
    lines = filled(lines)
    texts = [line.text.lower() for line in lines]
    if name not in texts:
        return []
    at = texts.index(name)
    said = {match[1]: match[2] for text in texts[:at] if (match := SETTING.fullmatch(text))}
    if not {"rows", "columns"} <= said.keys():
        raise lines[at].fault('a .board file gives "rows:" and "columns:" above its sections')
    size = " x ".join(said[key] for key in ("rows", "columns", "mines") if key in said)
    below = list(takewhile(lambda line: not line.text.startswith("["), lines[at + 1 :]))
    last = below[0].number + int(said["rows"]) if below else 0  # one row too many is still seen
    return [Line(lines[at].number, size), *(line for line in below if line.number <= last)]
