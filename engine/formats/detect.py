"""Telling the formats apart. A file's name is never asked: only its content can be trusted."""

import re
from collections.abc import Callable

from engine.formats import mbf, position, rawvf, tatham, textgrid
from engine.formats.checks import playable
from engine.formats.results import FormatError, Found
from engine.formats.text import Line, decode, head_lines, plain
from engine.terms import Board

MAX_BYTES = 64 * 2**20

WRITERS: dict[str, Callable[[Board], bytes]] = {
    ".txt": textgrid.write_grid,
    ".mbf": mbf.write_mbf,
    ".mine": position.write_position,
}

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
JSON = re.compile(r'\s*[\[{]\s*["\[{]')
# Files that people mistake for boards, by their first bytes.
OTHER_FILES = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "a spreadsheet, document or archive: save the grid as CSV",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture or a PDF: type its rows as text",
    (b"{\\rtf",): "rich text: save it as plain text",
}


def read_board(data: bytes) -> Found:
    """The board or puzzle in a file; a FormatError that says where and why if there is none."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is over {MAX_BYTES >> 20} MiB, far more than any board")
    found = _read(data)
    if isinstance(found.content, Board):
        playable(found.content)
    return found


def looks_like_id(text: str) -> bool:
    """Whether this is a board itself, typed where a file's name is expected."""
    text = plain(text)
    if tatham.is_id(text):
        return True
    # A short run of digits, such as a date, is more likely a name than a damaged board.
    lines = [Line(1, text)]
    return mbf.is_hex(lines) and (len(text) > 16 or len(text.split()) > 3 or mbf.adds_up(text))


def _read(data: bytes) -> Found:
    # MBF has no signature, but text never passes for it: its length is in its header, and no
    # two of its byte pairs are alike.
    try:
        return mbf.read_mbf(data)
    except FormatError as error:
        _check_is_text(data, error)
    return _read_text(head_lines(data))


def _check_is_text(data: bytes, not_mbf: FormatError) -> None:
    for signatures, advice in OTHER_FILES.items():
        if data.startswith(signatures):
            raise FormatError(f"this is {advice}")
    opening = decode(data[:1024])
    if CONTROL.search(opening):
        raise FormatError(f"the file is neither text nor a sound MBF board: {not_mbf}")
    if JSON.match(opening):
        raise FormatError("this is JSON, not a board: save the rows alone, one to a line")


def _read_text(lines: list[Line]) -> Found:
    if lines[0].text.startswith(tatham.SAVE_MARK):
        return tatham.read_save(lines)
    if rawvf.is_rawvf(lines):
        return rawvf.read_rawvf(lines)
    if tatham.id_lines(lines):
        return tatham.read_ids(lines)
    if position.is_position(lines):
        return position.read_position(lines)
    if mbf.is_hex(lines):
        return mbf.read_hex(lines)
    return textgrid.read_grid(lines)
