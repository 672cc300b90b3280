"""A report of lines and tables: drawn by rich at a terminal, and as plain text anywhere else."""

import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from engine.console.drawing.text import wrapped
from engine.console.input.words import visible
from engine.console.output.transcript import write_lines
from engine.wording.width import pad, width

if TYPE_CHECKING:
    import rich.table


class Line(NamedTuple):
    """It is never wrapped, so a board keeps its shape and a command can be copied."""

    text: str
    style: str = ""


class Column(NamedTuple):
    heading: str
    stacked: str = ""  # the heading on two lines, where a terminal needs the room
    is_figure: bool = False


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    styles: Mapping[str, str] = {}  # for cells that say just this


Page = list[Line | Table]


def sentences(text: str, indent: str = "", style: str = "") -> list[Line]:
    lines = wrapped([visible(text)], 79 - len(indent))
    return [Line(indent + line, style) for line in lines]


def can_draw() -> bool:
    return sys.stdout.isatty() and find_spec("rich") is not None


def show(page: Page) -> None:
    if can_draw():
        _draw(page)
    else:
        write_lines([line for part in page for line in _plain(part)])


def _plain(part: Line | Table) -> list[str]:
    if isinstance(part, Line):
        return [visible(part.text)]
    rows = [[column.heading for column in part.columns], *(map(visible, row) for row in part.rows)]
    columns = []
    for column, cells in zip(part.columns, zip(*rows, strict=True), strict=True):
        room = max(map(width, cells))
        columns.append(
            [cell.rjust(room) if column.is_figure else pad(cell, room) for cell in cells]
        )
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def _draw(page: Page) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    for part in page:
        if isinstance(part, Line):
            console.print(Text(visible(part.text), part.style), soft_wrap=True)
        else:
            console.print(_rich_table(part))


def _rich_table(table: Table) -> "rich.table.Table":
    import rich.box
    import rich.table
    from rich.text import Text

    drawn = rich.table.Table(
        box=rich.box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True
    )
    for column in table.columns:
        heading = column.stacked or column.heading
        drawn.add_column(heading, justify="right" if column.is_figure else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*(Text(visible(cell), table.styles.get(cell, "")) for cell in row))
    return drawn
