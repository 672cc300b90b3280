"""Choosing the format in which a board is written, or a file is read.

To write, the ending of the file's name picks one of WRITERS. To read, the content decides, and the
name is asked only to recognise a replay.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from ..grid import rows_of
from ..storage.disk import MAX_BYTES
from ..terms import Board
from ..view import DIGITS
from . import dot_board, dot_mine, mbf, own_screen, rawvf, saved_position, tatham
from .grids.drafts import has_number
from .grids.reader import read_layout_grid, read_position_grid
from .lines import Line, decode, head_lines, joined, plain
from .results import Ambiguous, FormatError, Found, LostGame, NoLayout, NoPosition, Position
from .told import NO_OPTIONS, GridOptions, told_by


def write_grid(board: Board) -> bytes:
    cells = board.layout.translate(bytes.maketrans(b"\0\1", b".*")).decode()
    return "\n".join([*rows_of(cells, board.cols), ""]).encode()


WRITERS: dict[str, Callable[[Board], bytes]] = {
    ".txt": write_grid,
    ".mbf": mbf.write_mbf,
    ".mine": dot_mine.write_dot_mine,
}

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")  # characters that no text file holds
SHOWS_MINES = "the file shows where the mines are, and not what a player sees"
SHOWS_NO_MINES = "the grid shows numbers and hidden cells, but no mines"
LONGEST_MISPLACED = 2**22  # characters. A longer text is not read twice just to word a refusal
BINARY_WITHIN = 1024  # bytes: enough of a file to tell whether it is text
LONGEST_NUMBER_AS_NAME = 16  # characters
MOST_WORDS_AS_NAME = 3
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


def read_board(data: bytes, name: str = "", options: GridOptions = NO_OPTIONS) -> Found:
    """The board or puzzle in a file; a FormatError that says where and why if there is none."""
    # MBF has no signature. But an MBF file's length must match its header, and it may not list a
    # mine twice, so text never passes for one.
    try:
        found = mbf.read_mbf(data)
    except FormatError as error:
        # Most files come this way, since they are text.
        if_binary = f"the file is neither text nor a sound MBF board: {error}"
        lines = _lines(data, name, if_binary)
        found = _board_in(lines, options)
    if isinstance(found.content, Board):
        if 0 not in found.content.layout:
            raise FormatError("every cell is a mine: a board needs at least one safe cell")
        _check_size(found.content.rows, found.content.cols, options)
    else:
        _check_size(found.content.view.rows, found.content.view.cols, options)
    return found


def read_position(data: bytes, name: str = "", options: GridOptions = NO_OPTIONS) -> Position:
    """The position in a file; a FormatError that says where and why if there is none."""
    try:
        lines = _lines(data, name, if_binary="the file is not text")
        position = _position_in(lines, options)
    except (NoPosition, LostGame, Ambiguous):
        raise  # these know what the file holds, so no better cause is looked for
    except FormatError:
        if not told_by(options).signs and _is_board(data):
            raise NoPosition(SHOWS_MINES) from None
        raise
    _check_size(position.view.rows, position.view.cols, options)
    return position


def _check_size(rows: int, cols: int, options: GridOptions) -> None:
    """Most formats give their own size, which `--size` cannot overrule."""
    told = told_by(options)
    if told.height and (told.height, told.width) != (rows, cols):
        raise FormatError(f"--size says {told.height}x{told.width}, but the board is {rows}x{cols}")


def looks_like_id(text: str) -> bool:
    """Whether this is a Tatham ID or hex MBF, typed where a file's name is expected."""
    text = plain(text)
    if tatham.is_id(text):
        return True
    if not mbf.is_hex([Line(1, text)]):
        return False
    # A short run of digits, such as a date, is more likely a name than a damaged board.
    is_short = len(text) <= LONGEST_NUMBER_AS_NAME and len(text.split()) <= MOST_WORDS_AS_NAME
    return not is_short or mbf.adds_up(text)


def _lines(data: bytes, name: str, if_binary: str) -> list[Line]:
    """The lines of a text. `if_binary` is the message for a binary file of no known kind."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is over {MAX_BYTES >> 20} MiB, far more than any board")
    for signatures, advice in OTHER_FILES.items():
        if data.startswith(signatures):
            raise FormatError(f"this is {advice}")
    start = data[:BINARY_WITHIN]
    is_binary = CONTROL.search(decode(start))
    replay = _replay_by_signature(data)
    # `decode` may have taken a replay's zero bytes for UTF-16, so they are looked for here too.
    if not replay and (is_binary or b"\0" in start):
        replay = _replay_by_name(name)
    if replay:
        raise FormatError(f"this is a replay in the binary {replay} format. {EXPORT_THE_BOARD}")
    if is_binary:
        raise FormatError(if_binary)
    return head_lines(data)


def _replay_by_signature(data: bytes) -> str:
    """The format of a binary replay, if its first bytes show one. Otherwise it is empty."""
    if data.startswith(b"*rmv"):
        return "RMV"
    if data.startswith(b"\x11") and b"Minesweeper Clone" in data[:256]:
        return "MVF"
    return ""


def _replay_by_name(name: str) -> str:
    """Some replays have no signature, and only the ending of the name gives their format."""
    ending = name.rpartition(".")[2].upper()
    return ending if "." in name and ending in REPLAYS else ""


def _board_in(lines: list[Line], options: GridOptions) -> Found:
    """The format that the lines are in reads them. A text grid has no mark, so it comes last."""
    has_named_signs = bool(told_by(options).signs)
    if lines[0].text.startswith(tatham.SAVE_MARK):
        return tatham.read_board_of_saved_game(lines)
    if rawvf.is_rawvf(lines):
        return rawvf.read_rawvf(lines)
    if tatham.id_lines(lines):
        return tatham.read_ids(lines)
    if dot_mine.is_dot_mine(lines) and not has_named_signs:
        return dot_mine.read_dot_mine(lines)
    if mbf.is_hex(lines) and not options:
        return mbf.read_hex(lines)
    if own_screen.is_object(lines):
        raise FormatError("this is a JSON object, not a board: save the array of its rows alone")
    layout = dot_board.section(lines, "[real]")
    if layout:
        return read_layout_grid(layout, options)
    if saved_position.is_saved_position(lines) or dot_board.section(lines, "[view]"):
        raise NoLayout(SHOWS_NO_MINES)
    try:
        return read_layout_grid(lines, options)
    except Ambiguous:
        raise
    except FormatError:
        if not has_named_signs and _is_position(lines, options):
            raise NoLayout(SHOWS_NO_MINES) from None
        raise


def _position_in(lines: list[Line], options: GridOptions) -> Position:
    named = told_by(options).signs
    if saved_position.is_saved_position(lines):
        return saved_position.read_saved_position(lines)
    if rawvf.is_rawvf(lines):
        raise NoPosition(SHOWS_MINES)
    if own_screen.is_object(lines):
        return own_screen.read_replies(lines)
    if own_screen.is_screen(lines):
        return own_screen.read_screen(lines, named)
    view = dot_board.section(lines, "[view]")
    if view:
        rows = view[1:]  # the first line is the size
        unnamed_signs = set(joined(rows)) - named.keys()
        if not unnamed_signs.isdisjoint(dot_board.AFTER_LOSS):
            raise LostGame("this .board file holds a lost game, so there is no move to find")
        return read_position_grid(view, options, dot_board.VIEW_SIGNS)
    if dot_board.section(lines, "[real]"):
        raise NoPosition("this .board file has only a [real] layout, and no [view] of a player")
    if dot_mine.is_dot_mine(lines) and not named:
        return dot_mine.read_view(lines)
    return read_position_grid(lines, options, known={})


# ---- A file that was given to the wrong command is sent to the right one


def _is_position(lines: list[Line], options: GridOptions) -> bool:
    """Whether a text that is no board shows numbers and hidden cells, and no mines."""
    if own_screen.is_screen(lines):
        return True
    text = joined(lines)
    if "*" in text or len(text) > LONGEST_MISPLACED:
        return False
    try:
        position = _position_in(lines, options)
    except Ambiguous:
        # It reads as a position in several ways. A 0 proves nothing here, as it may be any sign.
        return has_number(text)
    except FormatError:
        return False
    cells = position.view.cells
    has_open_cell = any(digit in cells for digit in DIGITS)
    return has_open_cell and "." in cells


def _is_board(data: bytes) -> bool:
    if len(data) <= LONGEST_MISPLACED:
        with suppress(FormatError):
            board = read_board(data).content
            return isinstance(board, Board) and 1 in board.layout
    return False
