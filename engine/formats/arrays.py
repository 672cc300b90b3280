"""Grids as programs print them: JSON and Python arrays, and our own JSON replies."""

import json
import re
from typing import Any

from engine.formats.decoration import barred, whole
from engine.formats.own_screen import LOST
from engine.formats.reading import FormatError, Line, Position, filled
from engine.text import quote
from engine.view import View

NESTED = r"""[\[{(]\s*(?:[\[{("']|$)"""
ONE_ROW = r"\[\s*(?:-?\w|(?i:true|false))\s*(?:,| (?=\S[ \]]))"
NAME = r"""\s*(?:\w+\s*=|"\w+"\s*:)"""
OPENING = re.compile(rf"(?:{NAME})?\s*(?:{NESTED}|{ONE_ROW})")
PIECE = re.compile(r"""[\[\]{}()]|"[^"\n]*"|'[^'\n]*'|[^\s,;\[\]{}()]+""")
# -1 is a mine in a solved grid and hidden in a position, as `*` is. 10 and 11 are ms-toollib's.
VALUES = {"true": "1", "false": "0", "none": "", "null": "", "-1": "*", "10": ".", "11": "F"}


def array_rows(lines: list[Line]) -> list[Line] | None:
    """The lines with an array among them spelled as rows of cells; None if they hold none."""
    at = next((at for at, line in enumerate(lines) if OPENING.match(line.text)), None)
    if at is None:
        return None
    first = Line(lines[at].number, re.sub(f"^{NAME}", "", lines[at].text))
    rows: list[Line] = []
    items: list[str] = []
    depth = 0
    for line in [first, *lines[at + 1 :]]:
        if not depth and line is not first and not OPENING.match(line.text):
            return lines[:at] + rows + lines[line.number - 1 :]
        for piece in PIECE.findall(line.text):
            if piece in "[{(":
                depth += 1
            elif piece in "]})":
                depth -= 1
                rows += [barred(line.number, items)] if items else []
                items = []
            elif piece[0] in "\"'" and depth == 1 and len(piece) > 3:  # a whole row in a string
                rows.append(barred(line.number, list(piece[1:-1])))
            else:
                items.append(_sign(line, piece))
    if depth:
        raise lines[-1].fault("the array's brackets do not match: it may be cut off")
    return lines[:at] + rows


def _sign(line: Line, item: str) -> str:
    text = item.strip("\"'")
    sign = VALUES.get(text.lower(), whole(text))
    if len(sign) > 1:
        raise line.fault(f"{quote(text)} in the array is not one cell")
    return sign


# ---- Objects


def is_object(lines: list[Line]) -> bool:
    return bool(re.match(r'\{\s*"', " ".join(line.text for line in filled(lines)[:2])))


def read_replies(lines: list[Line]) -> Position:
    """The last board in the output of `mines --json`, with the moves that followed it."""
    board: list[list[str]] = []
    mines = None
    try:
        for reply in _objects("\n".join(line.text for line in lines).strip()):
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


def _objects(text: str) -> list[Any]:
    if text.count("\n{") == 0:
        return [json.loads(text)]
    return [json.loads(line) for line in text.split("\n") if line.strip()]
