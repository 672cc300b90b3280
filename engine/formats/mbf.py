"""MBF, the binary board format of Minesweeper Arbiter and JSMinesweeper.

    04      03      00 02   00 00   02 02           * . . .
    width   height  mines   x  y    x  y            . . . .
                                                    . . * .

x is the column and y the row, both counted from 0. People also paste the bytes as hex, as above.
"""

import re
import struct

from ..planes import places
from ..terms import Board
from ..wording.phrases import counted
from .lines import Line, filled, joined
from .results import FormatError, Found

HEADER = struct.Struct(">BBH")  # a byte, a byte, and two bytes with the high one first
ONE_MINE = struct.Struct("BB")
LONGEST_SIDE = 255  # the most that a byte holds


def read_mbf(data: bytes) -> Found:
    if len(data) < HEADER.size:
        raise FormatError(f"an MBF board has at least {HEADER.size} bytes, not {len(data)}")
    cols, rows, mines = HEADER.unpack_from(data)
    if rows == 0 or cols == 0:
        raise FormatError(f"an MBF board cannot be {cols} wide and {rows} high")
    length = _length_with(mines)
    if len(data) != length:
        board = f"an MBF board with {counted(mines, 'mine')}"
        raise FormatError(f"{board} has {length} bytes, not {len(data)}")

    layout = bytearray(rows * cols)
    for number, (x, y) in enumerate(ONE_MINE.iter_unpack(data[HEADER.size :]), 1):
        this_mine = f"MBF mine {number}, at x={x} y={y},"
        if x >= cols or y >= rows:
            raise FormatError(f"{this_mine} is off a board {cols} wide and {rows} high")
        cell = y * cols + x
        if layout[cell] == 1:
            raise FormatError(f"{this_mine} is listed twice")
        layout[cell] = 1
    return Found(Board(rows, cols, bytes(layout)), "MBF")


def write_mbf(board: Board) -> bytes:
    if board.rows > LONGEST_SIDE or board.cols > LONGEST_SIDE:
        size = f"{board.rows}x{board.cols}"
        raise FormatError(f"MBF holds sides up to {LONGEST_SIDE}, not {size}: use .txt or .mine")
    parts = [HEADER.pack(board.cols, board.rows, board.layout.count(1))]
    for cell in places(board.layout, 1):
        y, x = divmod(cell, board.cols)
        parts.append(ONE_MINE.pack(x, y))
    return b"".join(parts)


def _length_with(mines: int) -> int:
    """How many bytes a board with so many mines takes."""
    return HEADER.size + mines * ONE_MINE.size


# ---- The same bytes, pasted as hex

DIGITS_PER_BYTE = 2
LONGEST_HEX = 2**20  # characters. A full board takes fewer, even with "0x00, " for each byte.
HEX_LINE = re.compile(r"[0-9a-f\s,]+")
HEX_PREFIX = re.compile(r"\b0x(?=[0-9a-f]{2}\b)")  # the 0x of a byte such as 0x04
# A word has two letters together, of any alphabet. One alone may be a row's label, and x a mine.
WORD = re.compile(r"[^\W\d_x]{2}")


def is_hex(lines: list[Line]) -> bool:
    """Whether these lines are hex bytes. The catch is that a text grid may be all digits too."""
    rows = _hex_rows(lines)
    words = _words_in(rows)
    digits = "".join(words)
    if len(digits) < HEADER.size * DIGITS_PER_BYTE:
        return False
    has_spaces = len(words) > len(rows)
    if has_spaces and all(len(word) == DIGITS_PER_BYTE for word in words):
        return True  # the bytes stand apart, as in "04 03 00 02"
    if _is_zeros_and_ones(digits) or len(words[0]) == 1:
        return False  # it starts as a grid does, with "1000" or "3 4"
    if len(filled(lines)) == 1:
        return True  # it may be damaged, but one line of digits can be nothing else
    is_grid_under_its_size = len(rows) > 1 and _is_zeros_and_ones(joined(rows[1:]))
    return adds_up(digits) and not is_grid_under_its_size


def adds_up(digits: str) -> bool:
    """Whether there are just as many hex digits as the number of mines among them calls for."""
    mines = digits[4:8]  # the width and the height take two digits each
    if not re.fullmatch("[0-9a-fA-F]{4}", mines):
        return False
    return len(digits) == _length_with(int(mines, 16)) * DIGITS_PER_BYTE


def read_hex(lines: list[Line]) -> Found:
    rows = _hex_rows(lines)
    digits = "".join(_words_in(rows))
    if len(digits) % DIGITS_PER_BYTE != 0:
        raise rows[-1].fault(f"hex MBF has two digits to a byte, but these are {len(digits)}")
    try:
        found = read_mbf(bytes.fromhex(digits))
    except FormatError as error:
        raise rows[0].fault(str(error)) from None
    return Found(found.content, "hex MBF")


def _hex_rows(lines: list[Line]) -> list[Line]:
    """The lines of hex, with only their digits and spaces. A line of words is passed over.

    Any other line, such as "*..x", shows that the text is a grid, and then there are none.
    """
    if sum(len(line.text) for line in lines) > LONGEST_HEX:
        return []
    rows = []
    for line in filled(lines):
        text = line.text.lower()
        if " " in text or "," in text:  # alone, "0x10" is a row of a solved grid
            text = HEX_PREFIX.sub("", text)
        if HEX_LINE.fullmatch(text):
            rows.append(Line(line.number, text.replace(",", " ")))
        elif WORD.search(text):
            continue
        else:
            return []
    return rows


def _words_in(rows: list[Line]) -> list[str]:
    return [word for row in rows for word in row.text.split()]


def _is_zeros_and_ones(text: str) -> bool:
    return set(text) <= {"0", "1", " "}
