"""Our own screen or transcript, copied: numbered rows above a status line."""

import re

from engine.formats.decoration import numbered_rows, with_plain_bars
from engine.formats.reading import NUMBER, UNREAD, FormatError, Line, Position, filled
from engine.grid import Labels
from engine.terms import LEVELS, Size
from engine.view import DIGITS, View

STATUS = re.compile(
    rf"\s*(?:(?P<level>{'|'.join(LEVELS)})|(?P<rows>{NUMBER})x(?P<cols>{NUMBER})"
    rf"(?:/(?P<mines>{NUMBER}))?) \| (?P<state>-?{NUMBER} mines? left|no total|won|lost)"
)
LOST = "this game is lost. Undo its last move, and copy that board"
# The classic theme draws a flag as `#`, and `mines solve` a wrong one as `!`. Any other sign
# stands on a hidden cell, as a hint's letters do.
GLYPHS = {" ": "0", "#": "F", "!": "F"} | {glyph: glyph for glyph in DIGITS + "F?"}


def is_screen(lines: list[Line]) -> bool:
    return any(STATUS.match(line.text) for line in lines)


def read_screen(lines: list[Line]) -> Position:
    """The last board, which is how the game stands."""
    if lines[-1].text == UNREAD:
        raise FormatError("this transcript is very long: copy only its last board")
    lines = with_plain_bars(lines)
    statuses = [(at, match) for at, line in enumerate(lines) if (match := STATUS.match(line.text))]
    end, status = statuses[-1]
    if status["state"] == "lost":
        raise lines[end].fault(LOST)
    start = statuses[-2][0] + 1 if len(statuses) > 1 else 0
    boards = (numbered_rows(lines[:end], at) for at in reversed(range(start, end)))
    rows = [row.text[1::2] for row in next(filter(None, boards), [])]
    height, width, mines = _size(status)
    if len(rows) != height or len(rows[0]) != width:
        fix = f"copy all of its {height}x{width} cells, with the row and column numbers"
        raise lines[end].fault(f"the board above this line is not whole: {fix}")
    cells = "".join(GLYPHS.get(sign, ".") for row in rows for sign in row)
    which = "The last board" if len(statuses) > 1 else "The board"
    note = f'{which} was read as this game draws it, with "." hidden and "F" a flag.'
    return Position(View(height, width, mines, cells), note)


def _size(status: re.Match[str]) -> Size | tuple[int, int, int | None]:
    if status["level"]:
        return LEVELS[status["level"]]
    mines = int(status["mines"]) if status["mines"] else None
    return int(status["rows"]), int(status["cols"]), mines


# ---- What `save` writes in `mines solve`: a title, `key: value` lines, and the rows

TITLE = "Position for mines solve (. is hidden, F is a flag)"


def is_written(lines: list[Line]) -> bool:
    return any(line.text.strip() == TITLE for line in lines)


def read_written(lines: list[Line]) -> Position:
    texts = [text for _, text in filled(lines) if text != TITLE and not text.startswith("#")]
    said = dict(text.split(": ", 1) for text in texts if ": " in text)
    mines = int(said["mines"]) if "mines" in said else None
    view = View.from_rows([text for text in texts if ": " not in text])
    labels = None
    if "rows" in said:
        labels = Labels(tuple(said["rows"].split()), tuple(said["columns"].split()))
    return Position(View(view.rows, view.cols, mines, view.cells), "", labels)
