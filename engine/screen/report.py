"""A report, such as that of `mines check`: lines and tables, one after another."""

from collections.abc import Iterable
from typing import NamedTuple

from ..wording.text import visible
from .figure import Table
from .wrapping import WIDTH, wrapped


class ReportLine(NamedTuple):
    """It is never wrapped, so that a command in it can be copied."""

    text: str
    style: str = ""  # at a terminal, such as "bold"


Part = ReportLine | Table


def sentences(text: str, indent: str = "") -> list[ReportLine]:
    """A paragraph as lines that are the same on any screen."""
    return [ReportLine(line) for line in wrapped([indent + text], WIDTH - 1)]


def plain_lines(parts: Iterable[Part]) -> list[str]:
    """The report as plain text. An empty line parts two tables."""
    lines = []
    follows_table = False
    for part in parts:
        if isinstance(part, ReportLine):
            lines.append(visible(part.text))
        elif follows_table:
            lines += ["", *part.lines()]
        else:
            lines += part.lines()
        follows_table = isinstance(part, Table)
    return lines
