"""Figures and tables as plain text."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from engine.console.drawing.figure import Figure
from engine.console.drawing.layout import BETWEEN, Frame, Room, arrange

WIDTH = 80
GLUED = r"(?<=\d) (?=\d|in \d)|(?<=\b[rfc]) (?=\d)|(?<=\d in) (?=\d)"


def figure_lines(figure: Figure) -> list[str]:
    lines = []
    for shelf in arrange(figure, Room(WIDTH, None, border=1)):
        for parts in zip(*map(_frame_lines, shelf), strict=True):
            lines.append((" " * (BETWEEN + 1)).join(parts).rstrip())
    return [*lines, *figure.notes]


def _frame_lines(frame: Frame) -> list[str]:
    margin = frame.label_width()
    title = [f" {frame.panel.title}".ljust(frame.width())] if frame.panel.title else []
    above = [" " * (margin + 1) + line for line in title + frame.header()]
    rows = zip(frame.rows, frame.lines(), strict=True)
    return above + [f"{row + 1:>{margin}} {line}" for row, line in rows]


def table_lines(table: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue="")]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def wrapped(paragraphs: Sequence[str], width: int = WIDTH) -> list[str]:
    """Lines of at most this width. A long word stays whole, so that an ID can be copied."""
    if all(len(paragraph) <= width for paragraph in paragraphs):
        return list(paragraphs)
    import textwrap  # most runs never need it

    lines = []
    for paragraph in paragraphs:
        # "r 3 4" and "1 in 4" each stay on one line: NUL holds the place of their spaces.
        glued = re.sub(GLUED, "\0", paragraph)
        lines += textwrap.wrap(glued, width, break_long_words=False, break_on_hyphens=False) or [""]
    return [line.replace("\0", " ") for line in lines]
