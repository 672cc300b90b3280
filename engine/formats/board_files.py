"""The files that speed players' programs and other solvers write: MBF, RAWVF, .mine and .board."""

import re
import struct
from itertools import takewhile

from ..grid import rows_of, shared_grid
from ..planes import places
from ..terms import FLAG, HIDDEN, MINE, OPEN, Board
from ..view import DIGITS, View
from ..wording.phrases import counted
from ..wording.text import quote
from .lines import NUMBER, Line, check_numbers, filled, joined, marked
from .results import FormatError, Found, PartialBoard, Position
from .signs import how_read
from .table import left_out

# ---- MBF: width, height, the number of mines in two bytes, then x and y of each mine

HEADER = struct.Struct(">BBH")
MAX_SIDE = 255
LONGEST_HEX = 2**20  # characters: a full board, spelled "0x00, " to the byte, takes less
HEX_LINE = re.compile(r"[0-9a-f\s,]+")
HEX_PREFIX = re.compile(r"\b0x(?=[0-9a-f]{2}\b)")


def read_mbf(data: bytes) -> Found:
    if len(data) < HEADER.size:
        raise FormatError(f"an MBF board has at least {HEADER.size} bytes, not {len(data)}")
    cols, rows, mines = HEADER.unpack_from(data)
    if not rows or not cols:
        raise FormatError(f"an MBF board cannot be {cols} wide and {rows} high")
    if len(data) != _length(mines):
        takes = f"{counted(mines, 'mine')} has {_length(mines)} bytes"
        raise FormatError(f"an MBF board with {takes}, not {len(data)}")
    layout = bytearray(rows * cols)
    for number, (x, y) in enumerate(struct.iter_unpack("BB", data[HEADER.size :]), 1):
        where = f"MBF mine {number}, at x={x} y={y},"
        if x >= cols or y >= rows:
            raise FormatError(f"{where} is off a board {cols} wide and {rows} high")
        if layout[y * cols + x]:
            raise FormatError(f"{where} is listed twice")
        layout[y * cols + x] = 1
    return Found(Board(rows, cols, bytes(layout)), "MBF")


def write_mbf(board: Board) -> bytes:
    if max(board.rows, board.cols) > MAX_SIDE:
        size = f"{board.rows}x{board.cols}"
        raise FormatError(f"MBF holds sides up to {MAX_SIDE}, not {size}: use .txt or .mine")
    mines = [bytes([at % board.cols, at // board.cols]) for at in places(board.layout, 1)]
    return HEADER.pack(board.cols, board.rows, len(mines)) + b"".join(mines)


def _length(mines: int) -> int:
    return HEADER.size + 2 * mines


# ---- The same bytes, pasted as hex


def is_hex(lines: list[Line]) -> bool:
    """Whether these lines are hex bytes. A grid of 0 and 1 is made of hex digits too."""
    rows = _hex_rows(lines)
    words = " ".join(row.text for row in rows).split()
    digits = "".join(words)
    if len(digits) < 2 * HEADER.size:
        return False
    if len(words) > len(rows) and all(len(word) == 2 for word in words):
        return True
    if not digits.strip("01"):
        return False
    if adds_up(digits) and len(words[0]) > 1:
        return len(rows) == 1 or bool("".join(row.text for row in rows[1:]).strip("01 "))
    return len(filled(lines)) == 1 and len(words[0]) > 1  # damaged, but nothing else either


def adds_up(digits: str) -> bool:
    """Whether these hex digits are as many as the mine count among them calls for."""
    count = re.fullmatch("[0-9a-fA-F]{4}", digits[4:8])
    return count is not None and len(digits) == 2 * _length(int(count[0], 16))


def read_hex(lines: list[Line]) -> Found:
    rows = _hex_rows(lines)
    digits = "".join("".join(row.text.split()) for row in rows)
    if len(digits) % 2:
        raise rows[-1].fault(f"hex MBF has two digits to a byte, but these are {len(digits)}")
    try:
        return read_mbf(bytes.fromhex(digits))._replace(kind="hex MBF")
    except FormatError as error:
        raise rows[0].fault(str(error)) from None


def _hex_rows(lines: list[Line]) -> list[Line]:
    """The lines of hex digits; none if the text around them holds a grid's mines or dots."""
    if sum(len(line.text) for line in lines) > LONGEST_HEX:
        return []
    rows = []
    for number, text in filled(lines):
        bare = HEX_PREFIX.sub("", text.lower()) if " " in text or "," in text else text.lower()
        if HEX_LINE.fullmatch(bare):
            rows.append(Line(number, bare.replace(",", " ")))
        elif not re.search(r"[^\W\d_x]", bare):
            return []
    return rows


# ---- RAWVF, a replay as text: `Key: value` lines, `Board:` and its rows, then the events

SETTING = re.compile(r"(\w{1,20}) *:(.*)")


def is_rawvf(lines: list[Line]) -> bool:
    keys = {_key(line) for line in filled(lines)}
    return "rawvf_version" in keys or len(keys & {"width", "height", "board", "events"}) >= 3


def read_rawvf(lines: list[Line]) -> Found:
    lines = list(takewhile(lambda line: _key(line) != "events", filled(lines)))
    width, height, mines = (_number(lines, key) for key in ("Width", "Height", "Mines"))
    rows, cols = int(height.text), int(width.text)
    width.check_sides(1, cols)
    height.check_sides(rows, 1)
    below = lines[lines.index(_setting(lines, "Board")) + 1 :]
    # The events may follow with no line of their own, but each has a space in it.
    grid = list(takewhile(lambda line: not _key(line) and " " not in line.text, below))
    height.check_rows(grid, rows, cols, "*0.", "* is a mine and 0 is safe")
    layout = marked(joined(grid), "*")
    mines.check_count(int(mines.text), layout)
    return Found(Board(rows, cols, layout), "RAWVF replay")


def _key(line: Line) -> str:
    match = SETTING.match(line.text)
    return match[1].lower() if match else ""


def _setting(lines: list[Line], key: str) -> Line:
    settings = [line for line in lines if _key(line) == key.lower()]
    if not settings:
        raise FormatError(f'this RAWVF replay has no "{key}:" line')
    if len(settings) > 1:
        raise settings[1].fault(f'"{key}:" was already given on line {settings[0].number}')
    return settings[0]


def _number(lines: list[Line], key: str) -> Line:
    line = _setting(lines, key)
    value = line.text.partition(":")[2].strip()
    if not re.fullmatch(NUMBER, value):
        raise line.fault(f"{key} must be a whole number, not {quote(value)}")
    return Line(line.number, value)


# ---- JSMinesweeper's `.mine` position: `WIDTHxHEIGHTxMINES`, then a game in progress, row by row

KIND = ".mine position"
SIZE_LINE = re.compile(rf"({NUMBER}) ?x ?({NUMBER}) ?x ?({NUMBER})", re.IGNORECASE)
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


def read_dot_mine(lines: list[Line]) -> Found:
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
    more = any(SIZE_LINE.fullmatch(line.text) for line in below[height:])
    view = View(height, width, mines, joined(rows).translate(ON_SCREEN))
    others = left_out(filled(lines[: header.number - 1]) + below[height:])
    note = "This is the first of the file's positions." if more else " ".join(others)
    return header, rows, view, note


def _from_header(lines: list[Line]) -> list[Line]:
    lines = filled(lines)
    return next((lines[at:] for at, line in enumerate(lines) if SIZE_LINE.fullmatch(line.text)), [])


def _board(rows: list[Line], layout: bytes) -> Board:
    check_numbers(rows, layout)
    mask = joined(rows).translate(MASKS).encode()
    return Board(len(rows), len(rows[0].text), layout, mask if any(mask) else b"")


def write_dot_mine(board: Board) -> bytes:
    numbers = shared_grid(board.rows, board.cols).numbers(board.layout)
    cells = "".join(map(_glyph, numbers, board.mask or bytes(len(numbers))))
    header = f"{board.cols}x{board.rows}x{board.layout.count(1)}"
    return "\n".join([header, *rows_of(cells, board.cols), ""]).encode()


def _glyph(number: int, mask: int) -> str:
    """The format has no wrong flag, question mark or exploded mine: those cells are hidden."""
    if number == MINE:
        return "F" if mask == FLAG else "M"
    return DIGITS[number] if mask == OPEN else "H"


# ---- ms-toollib's `.board`: `key: value` lines, then a `[real]` layout or a `[view]` position

SIZE_SETTING = re.compile(rf"(rows|columns|mines)\s*:\s*({NUMBER})")
VIEW_SIGNS = {"U": ".", "\u2b1c": ".", "F": "F", "\U0001f6a9": "F", "?": "?", "\u2753": "?"}
AFTER_LOSS = "X@#\U0001f4a5\U0001f4a3\u274c"  # the mine that was hit, another, and a wrong flag


def section(lines: list[Line], name: str) -> list[Line]:
    """The rows of this section, under a line that gives their size; none if it is not there."""
    lines = filled(lines)
    texts = [line.text.lower() for line in lines]
    if name not in texts:
        return []
    at = texts.index(name)
    said = {match[1]: match[2] for text in texts[:at] if (match := SIZE_SETTING.fullmatch(text))}
    if not {"rows", "columns"} <= said.keys():
        raise lines[at].fault('a .board file gives "rows:" and "columns:" above its sections')
    size = " x ".join(said[key] for key in ("rows", "columns", "mines") if key in said)
    below = list(takewhile(lambda line: not line.text.startswith("["), lines[at + 1 :]))
    last = below[0].number + int(said["rows"]) if below else 0  # one row too many is still seen
    return [Line(lines[at].number, size), *(line for line in below if line.number <= last)]
