"""The files of speed players: MBF boards and RAWVF replays."""

import re
import struct
from itertools import takewhile

from engine.formats.lines import NUMBER, Line, filled, joined, marked
from engine.formats.results import FormatError, Found
from engine.grid import places
from engine.terms import Board
from engine.text import quote
from engine.wording.phrases import counted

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
        raise FormatError(f"this RAWVF replay has no {quote(key + ':')} line")
    if len(settings) > 1:
        raise settings[1].fault(
            f"{quote(key + ':')} was already given on line {settings[0].number}"
        )
    return settings[0]


def _number(lines: list[Line], key: str) -> Line:
    line = _setting(lines, key)
    value = line.text.partition(":")[2].strip()
    if not re.fullmatch(NUMBER, value):
        raise line.fault(f"{key} must be a whole number, not {quote(value)}")
    return Line(line.number, value)
