"""A report of lines, tables and boards: drawn by rich at a terminal, and plain anywhere else."""

import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from engine.console.hosts import is_terminal
from engine.console.transcript import write_lines
from engine.screen.figure import Figure, Table
from engine.screen.plain import figure_lines, wrapped
from engine.text import visible


class PageLine(NamedTuple):
    """It is never wrapped, so a board keeps its shape and a command can be copied."""

    text: str
    style: str = ""


Page = list[PageLine | Table | Figure]


def sentences(text: str, indent: str = "") -> list[PageLine]:
    return [PageLine(line) for line in wrapped([indent + text], 79)]


def can_draw() -> bool:
    return is_terminal(sys.stdout) and find_spec("rich") is not None


def short_names(paths: Sequence[str]) -> list[str]:
    """A screen has little room for a folder that every row of a table shares."""
    if can_draw() and len({os.path.dirname(path) for path in paths}) == 1:
        return [os.path.basename(path) for path in paths]
    return list(paths)


def show(page: Sequence[PageLine | Table | Figure]) -> None:
    if can_draw():
        _draw(page)
    else:
        write_lines([line for part in page for line in _plain(part)])


def _plain(part: PageLine | Table | Figure) -> list[str]:
    if isinstance(part, PageLine):
        return [visible(part.text)]
    return part.lines() if isinstance(part, Table) else figure_lines(part)


def _draw(page: Sequence[PageLine | Table | Figure]) -> None:
    from rich.text import Text

    from engine.console.terminal import Terminal, make_console
    from engine.screen.rich_tables import rich_table

    console = make_console()
    for part in page:
        if isinstance(part, PageLine):
            console.print(Text(visible(part.text), part.style), soft_wrap=True)
        elif isinstance(part, Table):
            console.print(rich_table(part))
        else:
            Terminal(console).draw(part)
