"""Figures and paragraphs as lines of plain text."""

import re
from collections.abc import Sequence

from engine.screen.figure import BRACKETS, Figure
from engine.screen.layout import BETWEEN, Frame, Room, arrange
from engine.text import visible, width

WIDTH = 80
GLUED = r"(?<=\d) (?=\d|in \d)|(?<=\b[rfcs]) (?=\d)|(?<=\d in) (?=\d)"
# Chinese and Japanese have no spaces: a line may end after any character, with its punctuation.
IDEOGRAPH = r"\u3040-\u30ff\u3400-\u9fff"
WORD = rf" *(?:[{IDEOGRAPH}][\u3001\u3002\uff01-\uff1f]*|[^ {IDEOGRAPH}]+)"


def figure_lines(figure: Figure) -> list[str]:
    lines = []
    for shelf in arrange(figure, Room(WIDTH, None, border=1)):
        for parts in zip(*map(_frame_lines, shelf), strict=True):
            lines.append((" " * (BETWEEN + 1)).join(parts).rstrip())
    return [*lines, *figure.words(BRACKETS)]


def _frame_lines(frame: Frame) -> list[str]:
    margin = frame.label_width()
    title = [f" {frame.panel.title}".ljust(frame.width())] if frame.panel.title else []
    above = [" " * (margin + 1) + line for line in title + frame.header()]
    return above + list(map("{} {}".format, frame.labels(), frame.lines()))


def wrapped(paragraphs: Sequence[str], room: int = WIDTH) -> list[str]:
    """Lines of at most this many columns, with any control character made visible."""
    return [line for text in paragraphs for line in _wrap(visible(text.expandtabs(4)), room)]


def first_page(paragraphs: Sequence[str], room: int, height: int) -> tuple[list[str], list[str]]:
    """The lines that fit, and what is left. A paragraph is cut only if no page could hold it."""
    page: list[str] = []
    for at, paragraph in enumerate(paragraphs):
        lines, free = wrapped([paragraph], room), height - len(page)
        if len(lines) > free:
            cut = free if len(lines) > height else 0
            return page + lines[:cut], [*lines[cut:], *paragraphs[at + 1 :]]
        page += lines
    return page, []


def _wrap(paragraph: str, room: int) -> list[str]:
    """An indented paragraph, such as a line of code, keeps its indentation on every line."""
    if width(paragraph) <= room:
        return [paragraph]
    indent = paragraph[: len(paragraph) - len(paragraph.lstrip())][: room // 2]
    lines, line = [], ""
    for word in _words(paragraph):
        if line and width(line + word) > room:
            lines.append(line)
            line, word = indent, word.lstrip()
        line += word
    return [*lines, line]


def _words(paragraph: str) -> list[str]:
    """What no line break may divide, each with the spaces before it.

    A long word stays whole, so that an ID can be copied. So do "r 3 4" and "1 in 4": while the
    words are found, NUL holds the place of their spaces.
    """
    words = re.findall(WORD, re.sub(GLUED, "\0", paragraph))
    return [word.replace("\0", " ") for word in words]
