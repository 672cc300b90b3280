"""The text grid: finding a board's rows among a file's titles, sizes and other boards.

Nothing that might be a row is passed over in silence. `cells.py` reads the rows themselves.
"""

import re
from contextlib import suppress
from itertools import takewhile

from engine.formats.cells import GLYPHS, LEGEND, PADDING, SEPARATORS, blanks_are_cells, board_from
from engine.formats.checks import NUMBER, check_count, check_sides, lines_of
from engine.formats.results import FormatError, Found
from engine.formats.text import UNREAD, Line, counted, quote
from engine.limits import MAX_SIDE
from engine.terms import Board

KIND = "text grid"
ROW = re.compile(f"[{re.escape(GLYPHS + PADDING)}9]+")
BETWEEN = r'[ \t,;"x\xd7]{1,9}'
SIZE = re.compile(rf"({NUMBER}){BETWEEN}({NUMBER})(?:{BETWEEN}({NUMBER}))?")
# Two different letters side by side, or one from a script in which that is a word.
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]|[\u3040-\ud7a3\ufffd]", re.IGNORECASE)
COMMENT = re.compile(rf"\s*(?://|```|#(?![#{re.escape(GLYPHS + PADDING)}]+$))")
LONGEST_LINE = 10 * MAX_SIDE  # with room for quotes and spaces round each cell
NEARBY = 100  # how many lines of text on each side of a board could be stray rows of it
END = [0, 0]  # the size with which programming exercises end their input
SAY_THE_SIZE = "put a line ROWS COLS above the board"


def write_grid(board: Board) -> bytes:
    cells = board.layout.translate(bytes.maketrans(b"\0\1", b".*")).decode()
    return lines_of(cells, board.cols).encode()


def read_grid(lines: list[Line]) -> Found:
    for line in lines:
        if len(line.text) > LONGEST_LINE:
            raise line.fault(f"this line is too long: a board has at most {MAX_SIDE} columns")
    at = next((at for at, line in enumerate(lines) if _is_solid(line) or _size(line)), None)
    if at is None:
        return _all_blank(lines)
    if _size(lines[at]) in ([], END):
        return _without_header(lines, at)
    # `1 1` or `2 2` may be a header, or the top row of a grid two cells wide. Try both.
    try:
        found = _with_header(lines, at)
    except FormatError:
        with suppress(FormatError):
            return _without_header(lines, at)
        raise
    try:
        _without_header(lines, at)
    except FormatError:
        return found
    raise lines[at].fault(f"this could be the size or the first row: {SAY_THE_SIZE}")


def _all_blank(lines: list[Line]) -> Found:
    """Spaces or empty fields alone are a board with no mines; anything else here is no board."""
    texts = [line for line in lines if not _is_blank(line)]
    rows = [line for line in lines if line.text]
    if not rows:
        raise FormatError("the file is empty")
    if not texts:
        return Found(board_from(rows), KIND, "The file holds only blanks, read as safe cells.")
    for line in texts[:NEARBY]:
        if not _is_title(line) and re.search("[*.01]", line.text):
            raise _not_a_row(line)
    raise texts[0].fault(
        f"{quote(texts[0].text.strip())} starts no board that is known: expected rows of * and ., "
        "a Tatham game ID, MBF, RAWVF or a .mine position"
    )


# ---- With a line that gives the size


def _with_header(lines: list[Line], at: int) -> Found:
    header = lines[at]
    height, width, *mines = _size(header)
    check_sides(header, height, width)
    rows = _rows_below(lines[at + 1 :], height)
    rest = lines[rows[-1].number if rows else at + 1 :]
    for line in rest[:1]:
        if len(rows) < height and not (_is_blank(line) or _is_title(line) or _size(line)):
            raise _not_a_row(line)
    if not rows:
        raise header.fault("this gives a size, but no rows follow")
    board = board_from(rows)
    if (board.rows, board.cols) != (height, width):
        said = f"{counted(height, 'row')} of {counted(width, 'cell')}"
        hint = " (rows come first)" * ((board.cols, board.rows) == (height, width))
        raise header.fault(f"this says {said}, but {board.rows} of {board.cols} follow{hint}")
    for count in mines:
        check_count(header, count, board.layout)
    return Found(board, KIND, _first_of_several(_next_board(rest, rows)))


def _rows_below(lines: list[Line], height: int) -> list[Line]:
    """The rows under a header. Since it says how many, gaps between them do no harm."""
    if not blanks_are_cells([line for line in lines if _is_solid(line) and _size(line) != END][:1]):
        lines = [Line(line.number, "") if _is_blank(line) else line for line in lines]
    rows: list[Line] = []
    for line in lines:
        if _ends(rows, line) or (_size(line) and len(rows) >= height):
            break
        if _is_row(line):
            rows.append(line)
        elif len(rows) >= height or (line.text and not COMMENT.match(line.text)):
            break
    return rows if blanks_are_cells(rows) else _solid(rows)


# ---- With no such line


def _without_header(lines: list[Line], at: int) -> Found:
    rows = _block(lines, at)
    if not rows:
        raise _not_a_row(lines[at])
    above, below = lines[: rows[0].number - 1], lines[rows[-1].number :]
    titles = [line for line in above if not _is_blank(line)]
    for line in titles[-NEARBY:]:
        _check_is_no_row(line, rows)
    following = _next_board(below, rows)
    board = board_from(rows)
    if titles and titles[-1].text[-1] in ",;\t" and _is_blank(rows[0]):
        raise rows[0].fault(f"this could be safe cells or a gap under the title: {SAY_THE_SIZE}")
    if following and not _size(following):
        _check_is_another(lines, rows, following, titled=bool(titles))
    return Found(board, KIND, _first_of_several(following) or _blank_edges(rows, board))


def _blank_edges(rows: list[Line], board: Board) -> str:
    """Stray blanks at an edge look just like safe cells, so the player is told what was read."""
    blank_column = all(row.text.rstrip('"')[-1:] in PADDING for row in rows)
    if blanks_are_cells(rows) and (blank_column or _is_blank(rows[0]) or _is_blank(rows[-1])):
        return f"With blanks read as safe cells, the board is {board.rows}x{board.cols}."
    return ""


def _block(lines: list[Line], at: int) -> list[Line]:
    """The unbroken run of rows that has this line in it."""
    rows: list[Line] = []
    for line in takewhile(_is_row, lines[at:]):
        if _ends(rows, line):
            break
        rows.append(line)
    if not blanks_are_cells(rows):
        return list(takewhile(_is_solid, rows))
    above = takewhile(lambda line: line.text and _is_blank(line), reversed(lines[:at]))
    return [*above][::-1] + rows


def _check_is_another(lines: list[Line], rows: list[Line], following: Line, titled: bool) -> None:
    """Rows that go on after a break may be a second board, or the rest of this one."""
    gap = lines[rows[-1].number : following.number - 1]
    others = _block(lines, following.number - 1)
    if titled and not all(map(_is_blank, gap)):  # each board has a title of its own
        return
    could_join = blanks_are_cells(rows) or len(_cells(following)) == len(_cells(rows[-1]))
    twins = len(others) == len(rows) and any(not line.text.strip() for line in gap)
    lone_row = 1 in (len(rows), len(others))  # double spacing, or a row that strayed
    if lone_row or (could_join and not twins):
        cause = "this could be a second board or more of the first"
        raise following.fault(f"{cause}: close the gap, or {SAY_THE_SIZE}")


# ---- What lies around a board


def _next_board(below: list[Line], rows: list[Line]) -> Line | None:
    """The line on which another board starts, if there is one."""
    below = [line for line in below if not _is_blank(line)]
    for line in below[:NEARBY]:
        if _size(line) == END:
            return None
        if _size(line) and line is below[-1]:
            raise line.fault("this is neither a row of the board nor the size of another")
        if _size(line) or _is_solid(line):
            return line
        _check_is_no_row(line, rows)
    return None


def _check_is_no_row(line: Line, rows: list[Line]) -> None:
    """A title may be passed over, but a mistyped row may not."""
    if line.text.startswith("# ") and _is_title(line):
        return
    if line.text == UNREAD or _has_fields_of(line, rows[0]) or _resembles(line, rows):
        raise _not_a_row(line)


def _has_fields_of(line: Line, row: Line) -> bool:
    """Whether the line is a spreadsheet's row with a word in a cell: `NaN,0,0,1`."""
    separator = next((mark for mark in SEPARATORS if mark in row.text), None)
    fields = [field.strip(PADDING) for field in line.text.split(separator)]
    cells = sum(map(fields.count, GLYPHS))
    as_many = len(fields) == len(row.text.split(separator)) > 1
    return as_many and 2 * cells >= len(fields) - fields.count("")


def _resembles(line: Line, rows: list[Line]) -> bool:
    if COMMENT.match(line.text):
        return False
    cells, width = _cells(line), max(len(_cells(rows[0])), len(_cells(rows[-1])), 1)
    glyphs = {"*", ".", *rows[0].text, *rows[-1].text}
    mostly_cells = 2 * sum(map(cells.count, glyphs)) >= len(cells)
    near_width = abs(len(cells) - width) <= 1 or len(line.text) == len(rows[0].text)
    if not WORD.search(cells):
        return mostly_cells or near_width
    row_then_remark = set(cells[:width]) <= glyphs and cells[width : width + 1] not in glyphs
    return row_then_remark or (mostly_cells and near_width)


def _not_a_row(line: Line) -> FormatError:
    strange = line.text.lstrip(GLYPHS + PADDING)[:1]
    where = f"{quote(strange)} in {quote(line.text.strip())}"
    return line.fault(f"{where} is not a cell: {LEGEND}. If the line is a title, start it with #")


def _first_of_several(following: Line | None) -> str:
    if following is None:
        return ""
    return f"The file holds several boards; this is the first, up to line {following.number - 1}."


# ---- Kinds of line


def _size(line: Line) -> list[int]:
    """The numbers of a line `ROWS COLS` or `ROWS COLS MINES`; none for any other line."""
    match = SIZE.fullmatch(line.text.strip(PADDING))
    numbers = [int(number) for number in match.groups() if number] if match else []
    return numbers if numbers == END or all(numbers[:2]) else []


def _ends(rows: list[Line], line: Line) -> bool:
    """Whether this line is a size that cannot be one more of these rows."""
    if not (rows and _size(line)) or any(re.search("[0-9]", rows[at].text) for at in (-1, 0)):
        return False
    last = rows[-1]
    if _is_blank(last):  # zeros in a solved grid, unless it is drawn with dots or ends here
        return not blanks_are_cells([rows[0], line])
    lined_up = len(last.text) == len(line.text) and len(_cells(last)) == len(_cells(line))
    return "." in last.text or not lined_up


def _is_row(line: Line) -> bool:
    return ROW.fullmatch(line.text) is not None


def _is_blank(line: Line) -> bool:
    return not line.text.strip(PADDING)


def _is_solid(line: Line) -> bool:
    return _is_row(line) and not _is_blank(line)


def _is_title(line: Line) -> bool:
    return bool(COMMENT.match(line.text) or WORD.search(line.text))


def _solid(rows: list[Line]) -> list[Line]:
    return [row for row in rows if not _is_blank(row)]


def _cells(line: Line) -> str:
    return line.text.translate(str.maketrans("", "", PADDING))
