"""Game IDs and saved games of Simon Tatham's Mines: `WIDTHxHEIGHT:x,y,mHEX`.

The hex holds a bit for each cell. After `m` it is masked, so that a glance gives nothing away.
"""

import re
from urllib.parse import unquote

from ..terms import Board, Layout
from ..wording.phrases import counted
from ..wording.text import quote
from .lines import NUMBER, Line, filled
from .results import FormatError, Found

# A square board gives one side only, and the settings may end with a first cell: `9n10X3Y4`.
SHAPE = (
    rf"(?P<width>{NUMBER})(?:x(?P<height>{NUMBER}))?(?:n(?P<mines>{NUMBER}))?a?"
    rf"(?:x(?P<first_x>{NUMBER})y(?P<first_y>{NUMBER}))?a?"
)
GAME_ID = re.compile(
    rf"{SHAPE}:(?:(?P<x>{NUMBER}),(?P<y>{NUMBER}),)?(?P<masking>[mu]?)(?P<digits>.*)"
)
NO_LAYOUT = re.compile(rf"{SHAPE}(?:#.*|:r.*)?")
# Enough of an ID to tell it from a title or a file's name, even if the rest is damaged.
# One side alone is too little, since `12:30` is a time and `1:1000` a numbered row.
SETTINGS = "(?:n[0-9]+)?a?(?:x[0-9]+y[0-9]+)?a?"
OPENING = re.compile(
    rf"[0-9]+x[0-9]+{SETTINGS}(?::|#[^.]*$)|[0-9]+(?:x[0-9]+)?(?=n){SETTINGS}(?:$|:|#[^.]*$)"
    rf"|[0-9]+{SETTINGS}:(?:r[0-9]+,|(?:[0-9]+,[0-9]+,)?[mu][0-9a-f]+$)"
)
SQUARE_WITHOUT_LETTER = re.compile(r"[0-9]+:(?:[0-9]+,[0-9]+,)?[0-9a-f]{3,}")
LABEL = re.compile(r"https?://[^#\s]*#|(?:game )?id: *")
HEX = re.compile("[0-9a-f]*")
LONGEST_ID = 300_000  # 1000x1000 takes 250,000 digits

SAVE_MARK = "SAVEFILE:"
TO_BITS = bytes.maketrans(b"\0\1", b"01")
FROM_BITS = bytes.maketrans(b"01", b"\0\1")


# ---- Reading


def is_id(text: str) -> bool:
    return bool(OPENING.match(_bare(text)) or SQUARE_WITHOUT_LETTER.fullmatch(_bare(text)))


def id_lines(lines: list[Line]) -> list[Line]:
    """The lines that hold an ID. Among other lines, one like "9x9: week 3" is a title."""
    lines = filled(lines)
    if len(lines) == 1:
        return [line for line in lines if is_id(line.text)]
    ids = [line for line in lines if OPENING.match(_bare(line.text))]
    return [line for line in ids if " " not in _bare(line.text) and not line.text.endswith(":")]


def read_ids(lines: list[Line]) -> Found:
    first, *others = id_lines(lines)
    text = _bare(first.text).replace(" ", "")
    board = _board(first, text, filled(lines[first.number :]))
    note = f"The file holds {len(others) + 1} game IDs; this is the first." if others else ""
    return Found(board, "Tatham game ID", note)


def read_save(lines: list[Line]) -> Found:
    """The board of a saved game, whose lines are `KEY:LENGTH:VALUE`."""
    if (game := _field(lines, "GAME")).text != "Mines":
        raise game.fault(f"this is a saved game of {quote(game.text)}, not of Mines")
    shape, description = _field(lines, "CPARAMS"), _field(lines, "DESC")
    board = _board(description, f"{shape.text}:{description.text}".lower(), [])
    return Found(board, "Tatham saved game", "Only its board is read, not its moves.")


def _field(lines: list[Line], key: str) -> Line:
    for line in lines:
        if match := re.fullmatch(rf"{key} *:{NUMBER}:(.*)", line.text):
            return Line(line.number, match[1].strip())
    raise FormatError(f"this saved game of Tatham's has no {key} line")


def _bare(text: str) -> str:
    """An ID without the quotes, the label or the web address that it was pasted with."""
    text = text[: 2 * LONGEST_ID].strip().strip("\"'`<>").lower()
    label = LABEL.match(text)
    return unquote(text[label.end() :]) if label else text


def _board(line: Line, text: str, below: list[Line]) -> Board:
    if NO_LAYOUT.fullmatch(text):
        raise line.fault(
            "this ID holds the generator's settings, not the mines. In Tatham's Mines, "
            "open a cell, then copy the full ID from Game > Specific"
        )
    if not (match := GAME_ID.fullmatch(text)):
        raise line.fault(f"{quote(text)} is not a game ID, which looks like 4x3:1,1,mfa3")
    rows, cols = int(match["height"] or match["width"]), int(match["width"])
    line.check_sides(rows, cols)
    digits = _unwrap(match["digits"], below, _digits_for(rows * cols))
    try:
        layout = (unobscure if match["masking"] == "m" else _from_hex)(digits, rows * cols)
    except FormatError as error:
        raise line.fault(str(error)) from None
    if match["mines"]:
        line.check_count(int(match["mines"]), layout)
    board = Board(rows, cols, layout)
    x, y = match.group("x", "y") if match["x"] else match.group("first_x", "first_y")
    return _started(line, board, int(x), int(y)) if x else board


def _unwrap(digits: str, below: list[Line], wanted: int) -> str:
    """Join up an ID that a mail program broke into lines."""
    for line in below:
        if len(digits) >= wanted or not HEX.fullmatch(line.text.lower()):
            break
        digits += line.text
    return digits


def _started(line: Line, board: Board, x: int, y: int) -> Board:
    if x >= board.cols or y >= board.rows:
        raise line.fault(f"the starting cell {x},{y} is off the board (x,y count from 0)")
    if board.layout[y * board.cols + x]:
        raise line.fault(f"the starting cell {x},{y} is a mine: the ID may be mistyped")
    return board._replace(start=y * board.cols + x)


# ---- Writing


def write_id(board: Board) -> str:
    start = "" if board.start is None else "{1},{0},".format(*divmod(board.start, board.cols))
    return f"{board.cols}x{board.rows}:{start}m{obscure(board.layout)}"


# ---- Masking. Each half of the bytes is scrambled with a hash of the other half.


def obscure(layout: Layout) -> str:
    """The layout as masked hex digits."""
    size = len(layout)
    front, back = _halves(layout)
    front = _scramble(front, back)
    back = _clear_padding(_scramble(back, front), size)
    return (front + back).hex()[: _digits_for(size)]


def unobscure(hex_digits: str, size: int) -> Layout:
    """The layout of `size` cells that `obscure` hid; a FormatError if these digits hold none."""
    front, back = _halves(_from_hex(hex_digits, size))
    back = _clear_padding(_scramble(back, front), size)
    front = _scramble(front, back)
    return _bits((front + back).hex())[:size]


def _scramble(half: bytes, other: bytes) -> bytes:
    """XOR with SHA1(other + "0"), SHA1(other + "1") and so on. Doing it again undoes it."""
    from hashlib import sha1  # slow to load, and no other format needs it

    stem, key = sha1(other, usedforsecurity=False), bytearray()
    while len(key) < len(half):
        block = stem.copy()  # hashing `other` afresh for each block would take quadratic time
        block.update(b"%d" % (len(key) // stem.digest_size))
        key += block.digest()
    return bytes(byte ^ secret for byte, secret in zip(half, key, strict=False))


def _halves(layout: Layout) -> tuple[bytes, bytes]:
    bits = layout.translate(TO_BITS) + b"0" * (-len(layout) % 8)
    packed = int(bits, 2).to_bytes(len(bits) // 8, "big")
    return packed[: len(packed) // 2], packed[len(packed) // 2 :]


def _clear_padding(back: bytes, size: int) -> bytes:
    padding = -size % 8
    return back[:-1] + bytes([back[-1] >> padding << padding])


def _from_hex(digits: str, size: int) -> Layout:
    if strange := digits.lstrip("0123456789abcdefABCDEF"):
        raise FormatError(f"{quote(strange[0])} in the layout is not a hex digit")
    if len(digits) != _digits_for(size):
        needed = counted(_digits_for(size), "hex digit")
        raise FormatError(f"a layout of {counted(size, 'cell')} has {needed}, not {len(digits)}")
    bits = _bits(digits)
    if 1 in bits[size:]:
        raise FormatError("the layout's last digit is wrong: it marks a cell beyond the board")
    return bits[:size]


def _bits(digits: str) -> bytes:
    return f"{int(digits, 16):0{4 * len(digits)}b}".encode().translate(FROM_BITS)


def _digits_for(size: int) -> int:
    return (size + 3) // 4
