"""Our own output, copied: a screen or transcript, JSON replies, and a saved position."""

import json
import re

from ..grid import ALL_EDGES, BOTTOM, LEFT, RIGHT, TOP, Labels
from ..terms import LEVELS, Size
from ..view import DIGITS, UNOPENED, View, join_rows
from ..wording.phrases import listed
from ..wording.text import quote, whole_number
from .decoration import BOX
from .labels import grid_under
from .lines import NUMBER, UNREAD, Line, filled
from .results import FormatError, Position
from .signs import Reading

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


def read_screen(lines: list[Line], named: Reading) -> Position:
    """The last board, which is how the game stands."""
    if lines[-1].text == UNREAD:
        raise FormatError("this transcript is very long: copy only its last board")
    lines = [Line(number, text.translate(BOX)) for number, text in lines]
    statuses = [(at, match) for at, line in enumerate(lines) if (match := STATUS.match(line.text))]
    end, status = statuses[-1]
    if status["state"] == "lost":
        raise lines[end].fault(LOST)
    start = statuses[-2][0] + 1 if len(statuses) > 1 else 0
    boards = (grid_under(lines[:end], at) for at in reversed(range(start, end)))
    board, row_labels, col_labels = next((found for found in boards if found.lines), ([], [], []))
    rows = [row.text.replace("|", "") for row in board]
    height, width, mines = _size(status)
    if [len(row) for row in rows] != [width] * min(height, len(rows) + 1):
        fix = f"copy all of its {height}x{width} cells, with the row and column numbers"
        raise lines[end].fault(f"the board above this line is not whole: {fix}")
    glyphs = GLYPHS | {sign: glyph.replace("*", "F") for sign, glyph in named.items()}
    cells = "".join(glyphs.get(sign, ".") for row in rows for sign in row)
    which = "The last board" if len(statuses) > 1 else "The board"
    note = f'{which} was read as this game draws it, with "." hidden and "F" a flag.'
    labels = Labels(tuple(row_labels), tuple(col_labels))
    return Position(View(height, width, mines, cells), note, labels)


def _size(status: re.Match[str]) -> Size | tuple[int, int, int | None]:
    if status["level"]:
        return LEVELS[status["level"]]
    mines = int(status["mines"]) if status["mines"] else None
    return int(status["rows"]), int(status["cols"]), mines


# ---- JSON replies


def is_object(lines: list[Line]) -> bool:
    return bool(re.match(r'\{\s*"', " ".join(line.text for line in filled(lines)[:2])))


def read_replies(lines: list[Line]) -> Position:
    """The last board in the output of `mines --json`, with the moves that followed it."""
    text = "\n".join(line.text for line in lines).strip()
    board: list[list[str]] = []
    mines = None
    try:
        for reply in map(json.loads, re.split(r"\n(?=\{)", text)):
            if "board" in reply:
                board = [[str(cell) for cell in row] for row in reply["board"]]
                mines = reply.get("mines", mines)
            for row, col, glyph in reply.get("changed", []) if board else []:
                board[row - 1][col - 1] = glyph
        if not board:
            raise ValueError('it has no "board"')
        view = View.from_rows(["".join(row) for row in board], mines)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise FormatError(f"this JSON holds no position: {error}") from None
    if "X" in view.cells:
        raise FormatError(LOST)
    return Position(view, 'The JSON was read with "." hidden and "F" a flag.')


# ---- What `save` writes in `mines solve`: a title, `key: value` lines, and the rows

TITLE = "Position for mines solve (. is hidden, F is a flag)"
WALLS = {"top": TOP, "bottom": BOTTOM, "left": LEFT, "right": RIGHT}


def open_edges_beside(walls: str) -> int:
    """The edges that are left when these, such as "top,left", are walls."""
    names = walls.lower().replace(",", " ").split()
    if strange := [name for name in names if name not in WALLS]:
        raise ValueError(f"{quote(strange[0])} is no wall: give any of {listed(list(WALLS))}")
    return ALL_EDGES - sum(WALLS[name] for name in set(names))


def is_written(lines: list[Line]) -> bool:
    return any(line.text.strip() == TITLE for line in lines)


def read_written(lines: list[Line]) -> Position:
    texts = [text for _, text in filled(lines) if text != TITLE and not text.startswith("# ")]
    said = dict(text.split(":", 1) for text in texts if ":" in text)
    labels = Labels(tuple(said.get("rows", "").split()), tuple(said.get("columns", "").split()))
    try:
        rows, cols, cells = join_rows([x for x in texts if ":" not in x], DIGITS + UNOPENED)
        mines = whole_number(said["mines"].strip()) if "mines" in said else None
        edges = open_edges_beside(said["walls"]) if "walls" in said else 0
    except ValueError as error:
        raise FormatError(f"this saved position is damaged (rows count from 0): {error}") from None
    is_labelled = (len(labels.rows), len(labels.cols)) == (rows, cols)
    return Position(View(rows, cols, mines, cells), "", labels if is_labelled else None, edges)


def write_position(position: Position) -> bytes:
    view, _, labels, open_edges, _ = position
    lines = [TITLE, *[f"mines: {view.mines}"] * (view.mines is not None)]
    if labels:
        lines += [f"rows: {' '.join(labels.rows)}", f"columns: {' '.join(labels.cols)}"]
    if open_edges:  # it is part of a board, which may have no wall in sight
        walls = [name for name, edge in WALLS.items() if not open_edges & edge]
        lines.append(" ".join(["walls:", *walls]))
    return "\n".join([*lines, *view.to_rows(), ""]).encode()
