"""The board as a rich table, fitted to the screen. Start reading at `board_table`."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rich.box import SIMPLE_HEAD, Box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from ..looks.palette import BASIC, BLANK, CLUE, LAST, TARGET, Mark, colours
from .figure import BRACKETS, Figure, Signs
from .figure import Table as WordTable
from .layout import BETWEEN, GROUPED, Frame, Room, Shelf, arrange
from .wrapping import WIDTH, wrapped

BORDER = 2  # the columns that a box adds to a frame
# The classic Windows console has no rounded corners.
BOX = Box("┌──┐\n│  │\n│  │\n│  │\n│  │\n│  │\n│  │\n└──┘\n")
ASCII_BOX = Box("+--+\n|  |\n|  |\n|  |\n|  |\n|  |\n|  |\n+--+\n", ascii=True)
UNDERLINED = Style(underline=True)
QUIET_ROLES = BLANK, "0", "."
LOUD_ROLES = "F", "X", "*", "!", "letter"
MANY = 10  # more rows or columns than this are hard to count along


def colour_count(console: Console) -> int:
    if console.no_color or console.color_system is None:
        return 0
    return 256 if console.color_system in ("256", "truecolor") else 16


@cache
def cell_style(role: str, mark: Mark | None, shaded: bool, count: int) -> Style:
    """How a cell looks on a terminal with this many colours."""
    if not count:
        # The boldest cells are those that must not be taken for numbers.
        is_reversed = mark is TARGET or role == "X"
        return Style(
            bold=role in LOUD_ROLES,
            underline=mark in (CLUE, LAST),
            reverse=is_reversed,
            dim=role == ".",
        )
    ink, background = colours(role, mark, shaded)
    if count == 16:  # not bold, which such terminals show by changing the colour
        return Style(color=BASIC[ink], bgcolor=BASIC[background])
    return Style(color=ink, bgcolor=background, bold=role not in QUIET_ROLES)


class Cells:
    """All of a frame's cells as one renderable: a column for each would be ten times slower."""

    def __init__(self, frame: Frame, footer: bool) -> None:
        self.frame, self.footer = frame, footer

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        frame, count = self.frame, colour_count(console)
        ruler = [Segment(line + "\n") for line in frame.ruler()]
        yield from ruler
        for row in frame.rows:
            yield from Segment.simplify(self._row(row, count))
            yield Segment.line()
        yield from ruler[::-1] * self.footer

    def _row(self, row: int, count: int) -> Iterator[Segment]:
        """A large board is shaded in blocks of five by five, to count by."""
        frame, panel = self.frame, self.frame.panel
        is_large = max(panel.grid.rows, panel.grid.cols) > MANY
        for col, index, piece in zip(
            frame.cols, frame.indices(row), frame.pieces(row), strict=True
        ):
            role, is_shaded = panel.roles[index], (row // GROUPED + col // GROUPED) % 2 == 1
            style = cell_style(role, panel.marks.get(index), is_large and is_shaded, count)
            if col % 2 and len(panel.texts[index]) > panel.width:  # no space parts it from the next
                style += UNDERLINED
            yield Segment(piece.replace("0", " ") if role == BLANK else piece, style)


def shelf_table(shelf: Shelf, console: Console, boxed: bool, footer: bool) -> Table:
    tables = [board_table(frame, console, boxed, footer, len(shelf) == 1) for frame in shelf]
    if len(tables) == 1:
        return tables[0]
    row = Table.grid(padding=(0, BETWEEN))
    row.add_row(*tables)
    return row


def board_table(frame: Frame, console: Console, boxed: bool, footer: bool, alone: bool) -> Table:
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


# ---- A figure on a screen: with all its trimmings if there is room, and else with what matters

BOX_LINES = 2
BY_COLOUR = Signs("Purple", "Blue")
WITHOUT_COLOUR = Signs("Reverse video", "Underlining")


class FittedFigure(NamedTuple):
    shelves: list[Shelf]
    notes: list[Text]
    boxed: bool = False
    footer: bool = False  # the column numbers stand under the board too

    def height(self) -> int:
        """Of the last shelf and what follows it: earlier ones may scroll away."""
        footer = len(self.shelves[-1][0].ruler()) * self.footer
        return self.bare_height() + BOX_LINES * self.boxed + footer

    def bare_height(self) -> int:
        return self.shelves[-1][0].height() + len(self.notes)

    def draw(self, console: Console) -> None:
        for shelf in self.shelves:
            console.print(shelf_table(shelf, console, self.boxed, self.footer))
        for note in self.notes:
            console.print(note, soft_wrap=True)


def fitted(figure: Figure, console: Console, height: int) -> FittedFigure:
    """The box is the first thing to go, then the footer, and then rows far from the focus."""
    picture = _bare(figure, console, height)
    frame = picture.shelves[-1][0]
    if figure.narrower and console.color_system and len(frame.cols) < frame.panel.grid.cols:
        return fitted(figure.narrower(), console, height)
    for _ in range(2):  # notes take their lines from the rows, and may then have more to say
        if picture.height() > height:
            picture = _bare(figure, console, height - len(picture.notes))
    frame = picture.shelves[-1][0]
    footer = min(len(frame.rows), len(frame.cols)) > MANY
    trimmed = picture._replace(boxed=True, footer=footer), picture._replace(footer=footer)
    return next((choice for choice in trimmed if choice.height() <= height), picture)


def _bare(figure: Figure, console: Console, height: int) -> FittedFigure:
    shelves = arrange(figure, Room(console.width, height, BORDER, console.color_system is None))
    frame, count = shelves[-1][0], colour_count(console)
    signs = BY_COLOUR if count else WITHOUT_COLOUR
    if any(frame.has_brackets() for shelf in shelves for frame in shelf):
        signs = BRACKETS
    said = figure.words(signs)
    if frame.extent():
        extent = frame.extent(totals=console.width >= WIDTH)
        said.insert(0, f"Showing {extent}. To move: {figure.mover} ROW COL")
    notes = [Text(line) for line in wrapped(said, console.width)]
    if any(figure.key):  # each sign is drawn as what it stands for
        for sign, mark in zip(signs, (TARGET, CLUE), strict=True):
            notes[-1].highlight_words(
                [sign], cell_style("o", mark, False, count), case_sensitive=False
            )
    return FittedFigure(shelves, notes)


# ---- A table of words as a rich table


def rich_table(words: WordTable) -> Table:
    """Where the screen is too narrow, cells wrap: nothing is ever cut off."""
    drawn = Table(
        box=SIMPLE_HEAD if words.headings else None,
        show_header=bool(words.headings),
        show_edge=False,
        pad_edge=False,
        padding=(0, 1 if words.headings else 2, 0, 0),  # a box adds a space of its own
        border_style="dim",
    )
    for column in words.columns():
        drawn.add_column(
            Text(column.heading),
            justify="right" if column.to_the_right else "left",
            overflow="fold",
        )
    for row in zip(*(column.cells for column in words.columns()), strict=True):
        drawn.add_row(*(Text(cell, words.styles.get(cell, "")) for cell in row))
    return drawn
