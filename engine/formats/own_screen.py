"""This game's own output, copied: a screen, a transcript, or replies in JSON.

        1  2  3  4      Every column has a fixed place, so an open 0 may be blank.
     1  . [1]           Brackets only point a cell out.
     2  .  2  1  1
     3  .  A  F  .      A hint's letter stands on a hidden cell.
    3x4/2 | 1 mine left | seed 5

The status line gives the size and the total in its first part. Of several boards the last is read.
"""

import json
import re
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ..grid import Labels, numbered
from ..terms import LEVELS
from ..view import DIGITS, View
from .grids.drafts import RULE
from .grids.labels import headers_in, is_counting
from .grids.tidy import PLAIN_CHARACTERS
from .lines import NUMBER, UNREAD, Line, filled
from .results import FormatError, Position
from .signs import Legend

STATUS = re.compile(
    rf"""
    \s* (?: [a-z]+ [ ] )*                                       # puzzle
    (?: (?P<level> {"|".join(LEVELS)} )                         # hard
      | (?P<rows>{NUMBER}) x (?P<cols>{NUMBER}) (?: / (?P<mines>{NUMBER}) )? )    # 12x12/30
    [ ] \| (?P<rest> .* )
    """,
    re.VERBOSE,
)
STATE = re.compile(r"-?[0-9]+ mines? left|[0-9]+ flags? too many|no total|playing|won|lost")
HINT_KEY = re.compile(r"\s*(\[ \]|Purple|Reverse video) marks \(")  # stands under a hint's board
LOST = "this game is lost. Undo its last move, and copy that board"

# The classic theme draws a flag as #, and `mines solve` a wrong one as !. Any other sign stands
# on a hidden cell.
GLYPHS = {" ": "0", "#": "F", "!": "F"} | {glyph: glyph for glyph in DIGITS + "F?"}
DECORATION = str.maketrans(dict.fromkeys("|+[](){}<>" + RULE, " "))
# The game's cells stand 2 or 3 characters apart, so a gap of 4 or more hides a column of blanks.
SMALLEST_PITCH = 2
LABEL_TO_CELL = 3  # characters from a row's label to its first cell, where there is no box
FIRST_BAR_WITHIN = 60  # characters from the start of a status line
# The first key of a JSON object is looked for in so many lines, and so far into each.
LINES_SEARCHED = 20
CHARACTERS_SEARCHED = 20


class Word(NamedTuple):
    text: str
    place: int  # of its last character

    def starts_its_line(self) -> bool:
        return self.place == len(self.text) - 1


class Stated(NamedTuple):
    """What a status line says of its board."""

    rows: int
    cols: int
    mines: int | None


def is_screen(lines: list[Line]) -> bool:
    return any(_status_in(line) or HINT_KEY.match(line.text) for line in lines)


def _status_in(line: Line) -> re.Match[str] | None:
    if " |" not in line.text[:FIRST_BAR_WITHIN]:  # a quick test first
        return None
    status = STATUS.match(line.text)
    if status and any(STATE.match(part.strip()) for part in status["rest"].split("|")):
        return status
    return None


def read_screen(lines: list[Line], named: Legend) -> Position:
    """The board above the last status line. If there is none, a hint's board will do."""
    if lines[-1].text == UNREAD:
        raise FormatError("this transcript is very long: copy only its last board")
    # A board ends at its status line, and the last one starts after the status line before that.
    ends = [index for index, line in enumerate(lines) if _status_in(line)]
    if not ends:
        ends = [index for index, line in enumerate(lines) if HINT_KEY.match(line.text)]
    start = ends[-2] + 1 if len(ends) > 1 else 0
    line_below = lines[ends[-1]]
    status = _status_in(line_below)
    if status and "lost" in [part.strip() for part in status["rest"].split("|")]:
        raise line_below.fault(LOST)

    position = _last_board(lines[start : ends[-1]], GLYPHS | named)
    stated = _stated_by(status, line_below) if status else None
    if position is None or (stated and not _has_size(position.view, stated)):
        cells = f"{stated.rows}x{stated.cols} cells" if stated else "cells"
        fix = f"copy all of its {cells}, with the row and column numbers"
        raise line_below.fault(f"the board above this line is not whole: {fix}")
    if stated and stated.mines is not None:
        position = position.with_total(stated.mines)
    which = "The last board" if len(ends) > 1 else "The board"
    note = f'{which} was read as this game draws it, with "." hidden and "F" a flag.'
    return position._replace(note=note)


def _stated_by(status: re.Match[str], line: Line) -> Stated:
    if status["level"]:
        level = LEVELS[status["level"]]
        return Stated(level.rows, level.cols, level.mines)
    rows, cols = int(status["rows"]), int(status["cols"])
    line.check_sides(rows, cols)
    mines = int(status["mines"]) if status["mines"] else None
    return Stated(rows, cols, mines)


def _has_size(view: View, stated: Stated) -> bool:
    return view.rows == stated.rows and view.cols == stated.cols


def _last_board(lines: list[Line], glyphs: Legend) -> Position | None:
    """The board among these lines, which is found by its row labels.

    Those all end in one place, so the lines are grouped by where their first words end. A group is
    a board if those words run in order, and the line above it could be column labels.
    """
    texts = [line.text.translate(PLAIN_CHARACTERS).translate(DECORATION) for line in lines]
    word_lists = [_words_in(text) for text in texts if text.replace("-", "").strip()]
    groups = [list(group) for _, group in groupby(word_lists, key=lambda words: words[0].place)]
    boards = []
    for above, rows in pairwise(groups):
        row_labels = tuple(words[0].text for words in rows)
        header = above[-1]
        if is_counting(row_labels) and all(word.text.isalnum() for word in header):
            cells = _cells_under(header, rows)
            if cells:
                boards.append(_position(cells, row_labels, header, glyphs))
    # A line of units under its tens looks like a board of one row. So the board with the most rows
    # is taken, and of several such the last.
    return max(reversed(boards), key=lambda board: board.view.rows, default=None)


def _words_in(text: str) -> list[Word]:
    return [Word(word[0], word.end() - 1) for word in re.finditer(r"\S+", text)]


def _cells_under(header: list[Word], rows: list[list[Word]]) -> list[str]:
    """The signs of each row. There are none if these lines are no board."""
    label_place = rows[0][0].place
    places = [word.place for word in header]
    if header[0].starts_its_line():  # a copy loses the indent of its first line, so it is put back
        first_cell_place = label_place + LABEL_TO_CELL
        lost_indent = first_cell_place - places[0]
        places = [place + lost_indent for place in places]
    if places[0] <= label_place:
        return []

    end_of_cells = places[-1] + SMALLEST_PITCH  # the header may leave out the last column's number
    signs_by_place = []
    for label, *words in rows:
        if words and words[-1].text == label.text and words[-1].place > end_of_cells:
            words.pop()  # a wide board repeats the label on the right
        if any(len(word.text) > 1 for word in words):
            return []
        signs_by_place.append({word.place: word.text for word in words})

    columns = _with_blank_columns(sorted(set(places).union(*signs_by_place)))
    return ["".join(signs.get(place, " ") for place in columns) for signs in signs_by_place]


def _with_blank_columns(places: list[int]) -> list[int]:
    """A header may leave numbers out, and then a column of blanks shows only as a wide gap."""
    blank_places = []
    for left, right in pairwise(places):
        if right - left >= 2 * SMALLEST_PITCH:
            blank_places.append(left + SMALLEST_PITCH)
    return sorted(places + blank_places)


def _position(
    rows: list[str], row_labels: tuple[str, ...], header: list[Word], glyphs: Legend
) -> Position:
    height, width = len(rows), len(rows[0])
    cells = "".join(glyphs.get(sign, ".") for sign in "".join(rows))
    # The columns count from 1, unless the header has a label for every one of them.
    col_labels = numbered(height, width).cols
    for found in headers_in(" ".join(word.text for word in header)):
        if len(found.labels) == width:
            col_labels = found.labels
    cells = cells.replace("*", "F")  # a sign that the user named as a mine is shown as a flag
    view = View(height, width, None, cells)
    return Position(view, labels=Labels(row_labels, col_labels))


# ---- Replies in JSON


def is_object(lines: list[Line]) -> bool:
    """Whether the text starts as a JSON object does. Its first key may be on the second line."""
    first_two = filled(lines[:LINES_SEARCHED])[:2]
    start = " ".join(line.text[:CHARACTERS_SEARCHED] for line in first_two)
    return re.match(r'\{\s*"', start) is not None


def read_replies(lines: list[Line]) -> Position:
    """The last board in the output of `mines --json`, with the moves that followed it."""
    text = "\n".join(line.text for line in lines).strip()
    try:
        position = _replayed([json.loads(reply) for reply in re.split(r"\n(?=\{)", text)])
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise FormatError(f"this JSON holds no position: {error}") from None
    if "X" in position.view.cells:  # the mine that was hit
        raise FormatError(LOST)
    return position


def _replayed(replies: list[dict[str, Any]]) -> Position:
    board: list[list[str]] = []
    mines = None
    is_whole = False  # `mines solve --json` says so even where it has no total
    for reply in replies:
        if "board" in reply:
            board = [[str(cell) for cell in row] for row in reply["board"]]
            mines = reply.get("mines", mines)
            is_whole = reply.get("whole") is True
        if board:
            for row, col, glyph in reply.get("changed", []):
                board[row - 1][col - 1] = glyph
    if not board:
        raise ValueError('it has no "board"')
    view = View.from_rows(["".join(row) for row in board], mines)
    note = 'The JSON was read with "." hidden and "F" a flag.'
    return Position(view, note, open_edges=0 if is_whole else None)
