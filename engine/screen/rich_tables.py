"""The board as a rich table. Start reading at `board_table`.

The table has one column for the row numbers, and one for all of the cells. With a column for each
cell, a board of 30 columns would not fit on a screen, and would take ten times as long to draw.
"""

from functools import cache

from rich.box import SIMPLE_HEAD, Box
from rich.console import Console, JustifyMethod
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.table import Table
from rich.text import Text

from ..looks.palette import (
    BASIC_NAMES,
    BLANK,
    CLUE,
    COVERED,
    LAST,
    SHADED,
    TARGET,
    WHITE,
    Mark,
    colours,
)
from .figure import Table as WordTable
from .frame import MANY, Frame

# Boxes with no lines inside them. Their corners are square, for the classic Windows console.
# rich wants eight lines for a box: its top, six kinds of row and divider, and its bottom.
BOX = Box("┌──┐\n│  │\n│  │\n│  │\n│  │\n│  │\n│  │\n└──┘\n")
ASCII_BOX = Box("+--+\n|  |\n|  |\n|  |\n|  |\n|  |\n|  |\n+--+\n", ascii=True)
BLOCK = 5  # the side of a shaded block, in cells
# With colours, every role is bold but the quiet ones. Without, only the loud ones are bold.
QUIET_ROLES = (BLANK, "0", ".")
LOUD_ROLES = ("F", "X", "*", "!", "letter", "safe")


def board_table(frame: Frame, console: Console, boxed: bool, footer: bool, alone: bool) -> Table:
    """The row numbers beside the cells, under the column numbers.

    A `footer` repeats the column numbers below. A frame is `alone` if no other stands beside it.
    """
    table = Table(box=None, show_header=False, padding=0, border_style="dim")
    if frame.panel.title:
        table.title = Text(frame.panel.title, "bold", overflow="crop")
    if boxed:
        table.box = ASCII_BOX if console.options.ascii_only else BOX
        edge = ""
    else:
        edge = " "  # in place of the box, so that the board does not jump when the box comes back

    header = [[Segment(line)] for line in frame.column_numbers()]
    lines = header + _coloured_rows(frame, colour_count(console))
    if footer:
        lines += header
    cells = SegmentLines(lines, new_lines=True)

    labels = [""] * len(header) + frame.row_labels()
    numbers = Text("\n".join(edge + label for label in labels), overflow="crop")
    numbers_width = len(edge) + frame.label_width()

    # Without a box, one `edge` stands before the numbers, and a second separates them from the
    # cells. With a box, its border and its blank inner divider take those two places.
    table.add_column(width=numbers_width + len(edge))
    table.add_column(width=frame.cells_width())
    # A wide board has its row numbers on the right as well, if they fit.
    has_room_on_the_right = alone and frame.width() + frame.label_width() < console.width
    if len(frame.cols) > MANY and has_room_on_the_right:
        table.add_column(width=numbers_width)
        table.add_row(numbers, cells, numbers)
    else:
        table.add_row(numbers, cells)
    return table


def _coloured_rows(frame: Frame, colours_on_screen: int) -> list[list[Segment]]:
    """Each row as segments, which is rich's name for pieces of text that each have one style."""
    panel = frame.panel
    is_large = max(panel.grid.rows, panel.grid.cols) > MANY
    lines = []
    for row, texts in zip(frame.rows, frame.written_rows(), strict=True):
        segments = []
        for col, cell, text in zip(frame.cols, frame.cells_in(row), texts, strict=True):
            role = panel.roles[cell]
            if role == BLANK:
                text = text.replace("0", " ")
            # A large board is shaded like a chessboard, in blocks of five by five, to count by.
            shaded = is_large and (row // BLOCK + col // BLOCK) % 2 == 1
            style = cell_style(role, panel.marks.get(cell), shaded, colours_on_screen)
            segments.append(Segment(text, style))
        lines.append(list(Segment.simplify(segments)))  # this joins neighbours of one style
    return lines


def colour_count(console: Console) -> int:
    """How many colours the cells can use: none, 16 or 256."""
    if console.no_color or console.color_system is None:
        return 0
    if console.color_system in ("256", "truecolor"):
        return 256
    return 16


@cache
def cell_style(role: str, mark: Mark | None, shaded: bool, count: int) -> Style:
    """How a cell looks on a terminal with `count` colours, as given by `colour_count`."""
    if count == 0:
        return _style_without_colour(role, mark, shaded)
    ink, background = colours(role, mark, shaded)
    if count == 16:  # nothing is bold, since such a terminal shows that by changing the colour
        if background == SHADED[COVERED]:  # the Linux console shows this dark grey as black
            ink = WHITE
        return Style(color=BASIC_NAMES[ink], bgcolor=BASIC_NAMES[background])
    return Style(color=ink, bgcolor=background, bold=role not in QUIET_ROLES)


def _style_without_colour(role: str, mark: Mark | None, shaded: bool) -> Style:
    if role == BLANK and mark is LAST:  # a flood of underlined blanks would look like ruled paper
        mark = None
    is_dot = role == "."  # the dots show the blocks, by being faint in one and heavy in the next
    return Style(
        bold=role in LOUD_ROLES or (is_dot and shaded),
        dim=is_dot and not shaded,
        underline=mark in (CLUE, LAST),
        reverse=mark is TARGET or role == "X",
    )


def word_table(words: WordTable) -> Table:
    """A table of words. Where the screen is too narrow its cells wrap: nothing is ever cut off."""
    table = Table(show_edge=False, pad_edge=False, border_style="dim")
    if words.headings:
        table.box = SIMPLE_HEAD
        gap = 1  # the box adds a second space
    else:
        table.box = None
        table.show_header = False
        gap = 2
    table.padding = (0, gap, 0, 0)  # above, to the right, below and to the left

    for col in range(words.column_count()):
        heading = words.headings[col] if col < len(words.headings) else ""
        side: JustifyMethod = "right" if words.is_right_aligned(col) else "left"
        table.add_column(Text(heading), justify=side, overflow="fold")
    for row in words.visible_rows():
        cells = [Text(cell, words.styles.get(cell, "")) for cell in row]
        table.add_row(*cells)
    return table
