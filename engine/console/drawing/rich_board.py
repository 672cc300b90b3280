"""Figures as rich tables."""

from collections.abc import Sequence
from functools import cache

from rich.box import Box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from engine.console.drawing.layout import BETWEEN, Frame
from engine.console.drawing.palette import colours

BORDER = 2  # the columns that a box adds to a frame
ROUND = Box("╭──╮\n│  │\n│  │\n│  │\n│  │\n│  │\n│  │\n╰──╯\n")
SQUARE = Box("+--+\n|  |\n|  |\n|  |\n|  |\n|  |\n|  |\n+--+\n", ascii=True)
QUIET_ROLES = "0."


@cache
def cell_style(ink: str, background: str, bold: bool) -> Style:
    return Style(color=ink, bgcolor=background, bold=bold)


class Cells:
    """All of a frame's cells as one renderable: a column for each would be ten times slower."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        frame, panel = self.frame, self.frame.panel
        banding = max(panel.grid.rows, panel.grid.cols) > 10
        for line in frame.header():
            yield Segment(line + "\n")
        for row in frame.rows:
            for col, index, piece in zip(
                frame.cols, frame.indices(row), frame.pieces(row), strict=True
            ):
                role = panel.roles[index]
                ink, background = colours(role, panel.marks.get(index), row, col, banding)
                yield Segment(piece, cell_style(ink, background, role not in QUIET_ROLES))
            yield Segment.line()


def shelf_table(shelf: Sequence[Frame], console: Console, boxed: bool) -> Table:
    if len(shelf) == 1:
        return frame_table(shelf[0], console, boxed, alone=True)
    row = Table.grid(padding=(0, BETWEEN))
    row.add_row(*(frame_table(frame, console, boxed, alone=False) for frame in shelf))
    return row


def frame_table(frame: Frame, console: Console, boxed: bool, alone: bool) -> Table:
    """Row numbers and cells; on a wide board the numbers stand on both sides."""
    box = (SQUARE if console.options.ascii_only else ROUND) if boxed else None
    title = Text(frame.panel.title, "bold", overflow="crop") if frame.panel.title else None
    table = Table(box=box, show_header=False, padding=0, title=title, border_style="dim")
    margin = frame.label_width()
    numbers = [""] * len(frame.header()) + [f"{row + 1:>{margin}}" for row in frame.rows]
    edge = "" if boxed else " "  # where the box would be, so that the board does not jump
    left = Text("\n".join(edge + number for number in numbers), overflow="crop")
    table.add_column(width=margin + 2 * len(edge))
    table.add_column(width=frame.width())
    spare = console.width - frame.width() - 2 * (margin + 1) - BORDER
    if alone and len(frame.cols) > 10 and spare >= 0:
        table.add_column(width=margin + len(edge))
        table.add_row(left, Cells(frame), left)
    else:
        table.add_row(left, Cells(frame))
    return table
