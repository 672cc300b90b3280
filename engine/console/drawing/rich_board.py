"""Figures as rich tables."""

from collections.abc import Iterator
from functools import cache

from rich.box import Box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from engine.console.drawing.figure import BLANK, CLUE, Mark
from engine.console.drawing.frame import GROUPED, Frame
from engine.console.drawing.layout import BETWEEN, Shelf
from engine.console.drawing.palette import BASIC, colours

BORDER = 2  # the columns that a box adds to a frame
# The classic Windows console has no rounded corners.
BOX = Box("┌──┐\n│  │\n│  │\n│  │\n│  │\n│  │\n│  │\n└──┘\n")
ASCII_BOX = Box("+--+\n|  |\n|  |\n|  |\n|  |\n|  |\n|  |\n+--+\n", ascii=True)
BOLD = Style(bold=True)
QUIET_ROLES = BLANK, "0", "."
MANY = 10  # more rows or columns than this are hard to count along


def colour_count(console: Console) -> int:
    if console.no_color or console.color_system is None:
        return 0
    return 256 if console.color_system in ("256", "truecolor") else 16


@cache
def cell_style(role: str, mark: Mark | None, shaded: bool, count: int) -> Style:
    """How a cell looks on a terminal with this many colours."""
    bold = role not in QUIET_ROLES
    if not count:
        return Style(bold=bold, underline=mark is CLUE, reverse=bool(mark) and mark is not CLUE)
    ink, background = colours(role, mark, shaded)
    if count == 16:  # not bold, which such terminals show by changing the colour
        return Style(color=BASIC[ink], bgcolor=BASIC[background])
    return Style(color=ink, bgcolor=background, bold=bold)


class Cells:
    """All of a frame's cells as one renderable: a column for each would be ten times slower."""

    def __init__(self, frame: Frame, footer: bool) -> None:
        self.frame, self.footer = frame, footer

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        frame, count = self.frame, colour_count(console)
        *above, nearest = frame.ruler()
        ruler = [Segment(line + "\n", BOLD) for line in above] + [Segment(nearest + "\n")]
        yield from ruler
        for row in frame.rows:
            yield from Segment.simplify(self._row(row, count))
            yield Segment.line()
        yield from ruler[::-1] * self.footer

    def _row(self, row: int, count: int) -> Iterator[Segment]:
        """A large board is shaded in fives, to count by. Gaps do it better, where there are any."""
        frame, panel = self.frame, self.frame.panel
        is_large, has_gaps = max(panel.grid.rows, panel.grid.cols) > MANY, frame.spacing == GROUPED
        for col, index, piece in zip(
            frame.cols, frame.indices(row), frame.pieces(row), strict=True
        ):
            role, block = panel.roles[index], row // GROUPED + (0 if has_gaps else col // GROUPED)
            style = cell_style(role, panel.marks.get(index), is_large and block % 2 == 1, count)
            text = piece.replace("0", " ") if role == BLANK else piece
            if has_gaps and count and (col + 1) % GROUPED == 0 and col != frame.cols[-1]:
                yield Segment(text[:-1], style)
                yield Segment(" ", cell_style("gap", None, False, count))
            else:
                yield Segment(text, style)


def shelf_table(shelf: Shelf, console: Console, boxed: bool, footer: bool) -> Table:
    tables = [_frame_table(frame, console, boxed, footer, len(shelf) == 1) for frame in shelf]
    if len(tables) == 1:
        return tables[0]
    row = Table.grid(padding=(0, BETWEEN))
    row.add_row(*tables)
    return row


def _frame_table(frame: Frame, console: Console, boxed: bool, footer: bool, alone: bool) -> Table:
    """Row numbers and cells; on a wide board the numbers stand on both sides."""
    box = (ASCII_BOX if console.options.ascii_only else BOX) if boxed else None
    title = Text(frame.panel.title, "bold", overflow="crop") if frame.panel.title else None
    table = Table(box=box, show_header=False, padding=0, title=title, border_style="dim")
    margin = frame.label_width()
    numbers = [""] * len(frame.ruler()) + frame.labels()
    edge = "" if boxed else " "  # where the box would be, so that the board does not jump
    labels = Text("\n".join(edge + number for number in numbers), overflow="crop")
    table.add_column(width=margin + 2 * len(edge))
    table.add_column(width=frame.width())
    spare = console.width - frame.width() - 2 * (margin + 1) - BORDER
    if alone and len(frame.cols) > MANY and spare >= 0:
        table.add_column(width=margin + len(edge))
        table.add_row(labels, Cells(frame, footer), labels)
    else:
        table.add_row(labels, Cells(frame, footer))
    return table
