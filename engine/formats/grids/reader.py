"""The way in: from the lines of a text to a position or a layout, or to a refusal.

The one reading that survives is turned into the game's own terms. Its note tells the player all
that was taken for granted:

    Read "#" as hidden and a blank as an open 0. With the blanks, the board is 6x6.
    Line 1, "Mines: 5", is not a row.
"""

import re
from collections.abc import Callable
from math import ceil

from ...grid import Labels, numbered
from ...terms import Board
from ...view import DIGITS, View
from ...wording.phrases import listed
from ..lines import Line, joined, left_out, marked
from ..results import Contradiction, Flawed, FormatError, Found, MineCounter, Position, Unclear
from ..signs import BLANK, Legend, how_read
from ..told import NO_OPTIONS, GridOptions, merged, names_of, told_by
from .agreement import fits_stated_size, needs_a_size
from .choosing import Attempt, first_layout, last_position
from .drafts import Reading, SizeLine, has_number
from .layouts import layout_of
from .positions import NO_ROOM, PositionKind
from .refusals import MENDED, Nearest, check_left_out, nearest, why_none, why_several

# A longer text is not read again to find a remedy.
LONGEST_RETRIED = 30_000  # characters
MOST_LINES_RETRIED = 1000


def _agreed(read_with: Callable[[GridOptions], Attempt], lines: list[Line]) -> Attempt:
    """The attempt at these lines, if it has just one reading. Otherwise raise the refusal.

    `read_with` reads the lines under the user's options, and any further ones that it is given.
    """

    def retry(more: GridOptions) -> list[Reading]:
        """The readings that these further options would give. A refusal tries out its offers."""
        if len(lines) > MOST_LINES_RETRIED or len(joined(lines)) > LONGEST_RETRIED:
            return []
        try:
            again = read_with(more)
        except FormatError:
            return []
        if len(again.readings) == 1 and not again.kind.has_layout(again.readings[0]):
            return []  # an option that leads to an impossible position is no remedy
        return again.readings

    attempt = read_with(NO_OPTIONS)  # none but the user's own
    if len(attempt.readings) > 1:
        raise why_several(attempt.readings, retry)
    if len(attempt.readings) == 1:
        check_left_out(attempt.passage, attempt.readings[0])
        return attempt
    near = nearest(attempt)
    error = why_none(near, attempt, retry)
    if isinstance(attempt.kind, PositionKind) and _is_sure_but_for_slips(near, attempt.kind):
        raise _as_mendable(error, near)
    raise error


def _notes(attempt: Attempt, lines: list[Line]) -> list[str]:
    reading = attempt.readings[0]
    block = reading.cut.block
    notes = []
    if BLANK in reading.legend:
        height, width = reading.size()
        notes.append(f"With the blanks, the board is {height}x{width}.")
    if block.labelled and not (block.header and block.row_labels):
        notes.append(f"Labels were taken off at the {listed(names_of(block.labelled))}.")
    numbers = {line.number for line in attempt.left_out()}
    return notes + left_out([line for line in lines if line.number in numbers])


# ---- Positions


def read_position_grid(lines: list[Line], options: GridOptions, known: Legend) -> Position:
    """`known` has the meanings that the file's format gives to its signs."""

    def read_with(more: GridOptions) -> Attempt:
        told = told_by(merged(options, more))
        return last_position(lines, told._replace(signs=known | told.signs))

    attempt = _agreed(read_with, lines)
    position = _position_of(attempt.readings[0])
    notes = [position.note, *_notes(attempt, lines)]
    if attempt.has_other_boards:
        notes.append("The game is shown several times, and this is its last board.")
    counter = _counter_among(attempt.left_out(), flags=position.view.cells.count("F"))
    return position._replace(note=" ".join(notes).strip(), counter=counter)


def _position_of(reading: Reading) -> Position:
    block = reading.cut.block
    height, width = reading.size()
    view = View(height, width, block.total(), reading.glyphs())

    labels = None
    col_labels = block.col_labels() if block.width == width else ()
    if block.row_labels or col_labels:
        numbers = numbered(height, width)
        labels = Labels(block.row_labels or numbers.rows, col_labels or numbers.cols)

    shown = [sign for sign in reading.legend if sign != MENDED]
    shown.sort(key=reading.signs().find)  # in the order in which they first appear
    return Position(view, how_read({sign: reading.legend[sign] for sign in shown}), labels)


def _is_sure_but_for_slips(near: Nearest, kind: PositionKind) -> bool:
    """A mended position gets sure answers, so nothing but its slips may have been guessed."""
    reading = near.reading
    patched = reading.cut._replace(rows=reading.rows)
    if near.are_labels_in_doubt or needs_a_size(patched) or not fits_stated_size(patched):
        return False
    return kind.are_blanks_bounded(reading) and kind.are_zeros_sure(reading)


def _as_mendable(error: FormatError, near: Nearest) -> FormatError:
    """The error with the position attached, if a player could mend it. Otherwise the same error.

    A player can mend a few rows with slips in them, or an impossible number.
    """
    remedies = error.remedies if isinstance(error, Unclear) else []
    spoiled = near.spoiled_rows()
    if spoiled:
        half_of_the_rows = ceil(len(near.reading.rows) / 2)
        if len(spoiled) > half_of_the_rows:
            return error
        if any("labels" in options for options in remedies):
            return error  # what looks like slips may be labels, which an option takes off
        flawed = Flawed(str(error), remedies)
        flawed.position = _position_of(near.reading)._replace(guessed=near.guessed_cells())
        return flawed

    has_impossible_number = near.fault is not None and near.fault.cause == NO_ROOM
    if has_impossible_number and not remedies:
        contradiction = Contradiction(str(error))
        contradiction.position = _position_of(near.reading)
        return contradiction
    return error


MINE_COUNTER = re.compile(
    r"""
      (?: mines? | bombs? | total | 💣 ) (?: [ _] (?: left | remaining | count ) )? [ :=,;\t]*
      (?P<after> [0-9]{1,6} ) (?! [ ]? [0-9x] )                         # Mines left: 6
    | (?<! [0-9x] ) (?P<before> [0-9]{1,6} ) [ ] (?: mine | bomb )      # 6 mines
    | ^ [ ]* (?P<alone> [0-9]{1,6} ) [ ,;\t]* $                         # 6
    """,
    re.VERBOSE | re.IGNORECASE,
)


def _counter_among(lines: list[Line], flags: int) -> MineCounter | None:
    for line in reversed(lines):  # in a copy of a game, the last one is the latest
        counter = MINE_COUNTER.search(line.text)
        if counter:
            mines = int(counter["after"] or counter["before"] or counter["alone"])
            return MineCounter(line.number, mines, flags)
    return None


# ---- Layouts

LAYOUT_MEANINGS = {"*": "a mine", ".": "safe", "0": "safe"}


def read_layout_grid(lines: list[Line], options: GridOptions) -> Found:
    def read_with(more: GridOptions) -> Attempt:
        return first_layout(lines, told_by(merged(options, more)))

    attempt = _agreed(read_with, lines)
    reading = attempt.readings[0]
    legend = reading.legend
    mines_first = sorted(legend, key=lambda sign: legend[sign] != "*")
    notes = [how_read({sign: legend[sign] for sign in mines_first}, LAYOUT_MEANINGS)]
    if has_number(reading.glyphs()):
        notes.append("Its numbers fit the mines.")
    notes += _notes(attempt, lines)
    if attempt.has_other_boards:
        last = reading.cut.block.lines[-1].number
        notes.append(f"The file holds several boards; this is the first, up to line {last}.")
    return Found(_board_of(reading), "text grid", " ".join(notes).strip(), attempt.has_other_boards)


def _board_of(reading: Reading) -> Board:
    height, width = reading.size()
    board = Board(height, width, layout_of(reading))
    # In LeetCode's exercise, which has the signs M, E and B, the numbers are cells that are open.
    is_leetcode = "M" in reading.legend and ("E" in reading.legend or "B" in reading.legend)
    if is_leetcode:
        open_cells = marked(reading.glyphs(), DIGITS)
        if any(open_cells):  # a board that starts all hidden has no mask
            board = board._replace(mask=open_cells)
    start = reading.cut.block.start
    if start:
        board = board._replace(start=_starting_cell(start, board))
    return board


def _starting_cell(start: SizeLine, board: Board) -> int:
    """A world file names it as `X Y`, counted from 1 at the bottom left."""
    x, y = start.rows, start.cols  # the line was read as a size, which has two numbers too
    if x > board.cols or y > board.rows:
        raise start.line.fault(f"the starting cell {x} {y} is off the board (X comes first)")
    cell = (board.rows - y) * board.cols + x - 1
    if board.layout[cell] == 1:
        raise start.line.fault(f"the starting cell {x} {y} is a mine (Y counts from the bottom)")
    return cell
