"""A table of words as a rich table."""

from rich import box, table
from rich.text import Text

from engine.console.drawing.table import Table


def rich_table(words: Table) -> table.Table:
    """Where the screen is too narrow, cells wrap: nothing is ever cut off."""
    drawn = table.Table(
        box=box.SIMPLE_HEAD if words.headings else None,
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
