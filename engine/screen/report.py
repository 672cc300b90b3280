"""A report, such as that of `mines check`: lines and tables, one after another.

Here it is written as plain text. At a terminal, console/terminal.py draws the same parts with rich.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from ..wording.text import visible
from .figure import Table
from .wrapping import WIDTH, width, wrapped

BETWEEN_COLUMNS = "  "
REPORT_WIDTH = WIDTH - 1  # the classic Windows console wraps a line that fills its last column


class ReportLine(NamedTuple):
    """A line that is never wrapped, so that a command in it can be copied."""

    text: str
    style: str = ""  # at a terminal, such as "bold"


Part = ReportLine | Table


def sentences(text: str, indent: str = "") -> list[ReportLine]:
    """A paragraph as lines that are the same on any screen."""
    return [ReportLine(line) for line in wrapped([indent + text], REPORT_WIDTH)]


def plain_lines(parts: Iterable[Part]) -> list[str]:
    """The report as plain text. An empty line parts two tables."""
    lines = []
    follows_table = False
    for part in parts:
        if isinstance(part, ReportLine):
            lines.append(visible(part.text))
        else:
            if follows_table:
                lines.append("")
            lines += _plain_table(part)
        follows_table = isinstance(part, Table)
    return lines


def _plain_table(table: Table) -> list[str]:
    """This does without rich, which a script would have to wait for on every run."""
    rows = table.visible_rows()
    if table.headings:
        rows.insert(0, [heading.replace("\n", " ") for heading in table.headings])
    columns = zip_longest(*rows, fillvalue="")
    widths = [max(width(cell) for cell in column) for column in columns]
    lines = []
    for row in rows:
        cells = []
        for col, cell in enumerate(row):
            spaces = " " * (widths[col] - width(cell))
            cells.append(spaces + cell if table.is_right_aligned(col) else cell + spaces)
        lines.append(BETWEEN_COLUMNS.join(cells).rstrip())
    return lines
