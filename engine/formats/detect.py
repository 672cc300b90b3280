"""Telling the formats apart by their content. A file's name is asked only to word a refusal."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from ..storage.disk import MAX_BYTES
from ..terms import Board
from ..view import DIGITS
from . import dot_board, dot_mine, mbf, own_screen, rawvf, tatham, textgrid
from .lines import Line, decode, head_lines, joined, plain
from .position import read_signs
from .results import (
    Ambiguous,
    FormatError,
    Found,
    LostGame,
    NoLayout,
    NoPosition,
    Position,
)
from .signs import NONE_NAMED, NamedSigns, Reading, named_reading

WRITERS: dict[str, Callable[[Board], bytes]] = {
    ".txt": textgrid.write_grid,
    ".mbf": mbf.write_mbf,
    ".mine": dot_mine.write_dot_mine,
}

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
SHOWS_MINES = "the file shows where the mines are, and not what a player sees"
REPLAYS = "AVF", "EVF", "MVF", "RMV"
EXPORT_THE_BOARD = (
    "Open it in the program that recorded it and save the board as MBF, "
    "or convert the replay to RAWVF, and load that"
)
# Files that people mistake for boards, by their first bytes.
OTHER_FILES = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "a spreadsheet, document or archive: save the grid as CSV",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture or a PDF: type its rows as text",
    (b"{\\rtf",): "rich text: save it as plain text",
}


def read_board(data: bytes, name: str = "", signs: NamedSigns = NONE_NAMED) -> Found:
    """The board or puzzle in a file; a FormatError that says where and why if there is none."""
    # MBF has no signature, but text never passes for it: its length is in its header, and no
    # two of its byte pairs are alike.
    try:
        found = mbf.read_mbf(data)
    except FormatError as error:
        lines = _lines(data, name, f"the file is neither text nor a sound MBF board: {error}")
        found = _board_unless_position(lines, named_reading(signs))
    if isinstance(found.content, Board) and 0 not in found.content.layout:
        raise FormatError("every cell is a mine: a board needs at least one safe cell")
    return found


def read_position(
    data: bytes, name: str = "", signs: NamedSigns = NONE_NAMED, open_edges: int = 0
) -> Position:
    """The position in a file. The board goes on, unknown, beyond its `open_edges`."""
    try:
        lines = _lines(data, name, "the file is not text")
        return _position_in(lines, named_reading(signs), open_edges)
    except FormatError as error:
        if not isinstance(error, NoPosition | LostGame) and not signs and _is_board(data):
            raise NoPosition(SHOWS_MINES) from None
        raise


def looks_like_id(text: str) -> bool:
    """Whether this is a board itself, typed where a file's name is expected."""
    text = plain(text)
    if tatham.is_id(text):
        return True
    # A short run of digits, such as a date, is more likely a name than a damaged board.
    lines = [Line(1, text)]
    return mbf.is_hex(lines) and (len(text) > 16 or len(text.split()) > 3 or mbf.adds_up(text))


def _lines(data: bytes, name: str, not_text: str) -> list[Line]:
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is over {MAX_BYTES >> 20} MiB, far more than any board")
    for signatures, advice in OTHER_FILES.items():
        if data.startswith(signatures):
            raise FormatError(f"this is {advice}")
    is_binary = CONTROL.search(decode(data[:1024]))
    if replay := _replay(data, name if is_binary or b"\0" in data[:1024] else ""):
        raise FormatError(f"this is a replay in the binary {replay} format. {EXPORT_THE_BOARD}")
    if is_binary:
        raise FormatError(not_text)
    return head_lines(data)


def _replay(data: bytes, name: str) -> str:
    """The format of a binary replay. Some have no signature, and only the name tells."""
    if data.startswith(b"*rmv"):
        return "RMV"
    if data.startswith(b"\x11") and b"Minesweeper Clone" in data[:256]:
        return "MVF"
    ending = name.rpartition(".")[2].upper()
    return ending if "." in name and ending in REPLAYS else ""


def _board_unless_position(lines: list[Line], named: Reading) -> Found:
    try:
        found = _board_in(lines, named)
    except FormatError:
        is_grid = not (named or dot_mine.is_dot_mine(lines) or tatham.id_lines(lines))
        if not (is_grid and _looks_like_position(lines)):
            raise
    else:
        if named or not (_has_blank_row(lines) and _looks_like_position(lines)):
            return found
    raise NoLayout(textgrid.IS_A_POSITION)


def _has_blank_row(lines: list[Line]) -> bool:
    """Whether a row of 0 and 1 lies beside as many blanks, which may be hidden cells."""
    if re.search("[xX]", joined(lines)):
        return False  # a solved grid, whose numbers have been checked
    pairs = (sorted([upper.text, lower.text]) for upper, lower in pairwise(lines))
    return any(blank == " " * len(row) and re.fullmatch("0*1[01]*", row) for blank, row in pairs)


def _board_in(lines: list[Line], named: Reading) -> Found:
    if lines[0].text.startswith(tatham.SAVE_MARK):
        return tatham.read_board_of_saved_game(lines)
    if rawvf.is_rawvf(lines):
        return rawvf.read_rawvf(lines)
    if tatham.id_lines(lines):
        return tatham.read_ids(lines)
    if dot_mine.is_dot_mine(lines) and not named:
        return dot_mine.read_dot_mine(lines)
    if mbf.is_hex(lines) and not named:
        return mbf.read_hex(lines)
    if own_screen.is_object(lines):
        raise FormatError("this is a JSON object, not a board: save the array of its rows alone")
    layout = dot_board.section(lines, "[real]")
    if own_screen.is_written(lines) or (not layout and dot_board.section(lines, "[view]")):
        raise NoLayout(textgrid.IS_A_POSITION)
    return textgrid.read_grid(layout or lines, named)


def _position_in(lines: list[Line], named: Reading, open_edges: int) -> Position:
    if own_screen.is_written(lines):
        return own_screen.read_written(lines)
    if rawvf.is_rawvf(lines):
        raise NoPosition(SHOWS_MINES)
    if own_screen.is_object(lines):
        return own_screen.read_replies(lines)
    if own_screen.is_screen(lines):
        return own_screen.read_screen(lines, named)
    if view := dot_board.section(lines, "[view]"):
        if set(joined(view[1:])) & set(dot_board.AFTER_LOSS) - named.keys():
            raise LostGame("this .board file holds a lost game, so there is no move to find")
        return read_signs(view, dot_board.VIEW_SIGNS | named, open_edges)
    if dot_board.section(lines, "[real]"):
        raise NoPosition("this .board file has only a [real] layout, and no [view] of a player")
    if dot_mine.is_dot_mine(lines) and not named:
        return dot_mine.read_view(lines)
    return read_signs(lines, named, open_edges)


def _looks_like_position(lines: list[Line]) -> bool:
    """Whether a text that is no board shows numbers and hidden cells, and no mines."""
    if re.search("[*M]", joined(lines)) and not own_screen.is_screen(lines):
        return False
    try:
        cells = _position_in(lines, {}, 0).view.cells
    except FormatError as error:
        return isinstance(error, Ambiguous)
    return "." in cells and (own_screen.is_screen(lines) or any(digit in cells for digit in DIGITS))


def _is_board(data: bytes) -> bool:
    with suppress(FormatError):
        board = read_board(data).content
        return isinstance(board, Board) and 1 in board.layout
    return False
