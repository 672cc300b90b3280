"""How wide a text is on a screen, and where its lines may break.

No library serves here. textwrap takes a Chinese character for one column, so a Chinese caption
would run off the screen. rich breaks a line inside `r 3 4` or an ID, which could then not be
copied, and it indents only a caption's first line. A script would also wait for it to load.
"""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from ..wording.text import visible

WIDTH = 80  # of a transcript
TAB_SIZE = 4

# Unicode's names for kinds of character.
TAKES_NO_ROOM = ("Mn", "Me", "Cf")  # added accents, enclosing marks, and invisible joiners
TAKES_TWO_COLUMNS = ("W", "F")  # wide, and full-width

IDEOGRAPHS = r"\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, which are written without spaces
THEIR_PUNCTUATION = r"\u3001\u3002\uff01-\uff1f"

# A word is what no line break may divide, with the spaces before it.
WORD = rf"""
    [ ]*
    (?:
        [{IDEOGRAPHS}] [{THEIR_PUNCTUATION}]*   # one ideograph, with any punctuation after it
    |
        (?:
            [^ {IDEOGRAPHS}]                    # or a run of other characters, which may include
        |   (?<=\b[rfcs]) [ ] (?=\d)            # the first space of "r 3 4"
        |   (?<=\d) [ ] (?=\d)                  # and any between numbers, as in "r 3 4 3 5",
        |   (?<=\d) [ ] (?=in[ ]\d)             # the first space of "1 in 4"
        |   (?<=\d[ ]in) [ ] (?=\d)             # and its second
        )+
    )
"""


def width(text: str) -> int:
    """The columns that it takes: two for a Chinese character, and none for an added accent."""
    # rich could measure it, but a run with --json, which may write a feedback file or export a
    # picture, never waits for rich to load.
    if text.isascii():
        return len(text)
    columns = 0
    for character in text:
        if category(character) in TAKES_NO_ROOM:
            continue
        columns += 2 if east_asian_width(character) in TAKES_TWO_COLUMNS else 1
    return columns


def pad(text: str, columns: int) -> str:
    """The text, with spaces after it to fill this many columns."""
    return text + " " * (columns - width(text))


def wrapped(paragraphs: Sequence[str], room: int = WIDTH) -> list[str]:
    """Lines of at most this many columns, with any control character made visible.

    A word that is longer than that stays whole, so that an ID can be copied.
    """
    lines = []
    for paragraph in paragraphs:
        lines += _wrap(visible(paragraph.expandtabs(TAB_SIZE)), room)
    return lines


def _wrap(paragraph: str, room: int) -> list[str]:
    """An indented paragraph, such as a line of code, keeps its indent on every line."""
    if width(paragraph) <= room:
        return [paragraph]
    depth = len(paragraph) - len(paragraph.lstrip())
    indent = " " * min(depth, room // 2)
    lines = []
    line = ""
    for word in re.findall(WORD, paragraph, re.VERBOSE):
        if line and width(line + word) > room:
            lines.append(line)
            line = indent + word.lstrip()
        else:
            line += word
    lines.append(line)
    return lines
