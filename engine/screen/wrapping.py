"""Fitting text to a screen."""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from ..wording.text import visible

# ---- Width on a screen: a Chinese character takes two columns, and an added accent none


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def pad(text: str, columns: int) -> str:
    """The text, with spaces after it to fill this many columns."""
    return text + " " * (columns - width(text))


# ---- Breaking paragraphs into lines

WIDTH = 80
GLUED = r"(?<=\d) (?=\d|in \d)|(?<=\b[rfcs]) (?=\d)|(?<=\d in) (?=\d)"
# Chinese and Japanese have no spaces: a line may end after any character, with its punctuation.
IDEOGRAPH = r"\u3040-\u30ff\u3400-\u9fff"
WORD = rf" *(?:[{IDEOGRAPH}][\u3001\u3002\uff01-\uff1f]*|[^ {IDEOGRAPH}]+)"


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
