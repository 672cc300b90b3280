"""Signs, which are what stands in the cells of a grid, and how their meanings are told.

A sign is kept as one character, so that a row is a plain string, even if it is written as "-1".
"""

from ..wording.phrases import listed
from ..wording.text import quote

# This game's glyph for each sign. {"#": ".", "-": "0"} says that # is hidden and - an open 0.
Legend = dict[str, str]

BLANK = " "
MEANINGS = {".": "hidden", "0": "an open 0", "F": "a flag", "*": "a mine", "?": "a question mark"}

# Unicode leaves its codes from here on for private use. Each stands for two ASCII characters here.
PAIRS = 0xF0000
ASCII_CODES = 128


def as_sign(pair: str) -> str:
    """One character for a cell that is written with two ASCII characters, such as "-1"."""
    return chr(PAIRS + ASCII_CODES * ord(pair[0]) + ord(pair[1]))


def as_written(sign: str) -> str:
    if ord(sign) < PAIRS:
        return sign
    first, second = divmod(ord(sign) - PAIRS, ASCII_CODES)
    return chr(first) + chr(second)


def name_of(sign: str) -> str:
    if sign == BLANK:
        return "a blank"
    return quote(as_written(sign))


def how_read(legend: Legend, meanings: dict[str, str] = MEANINGS) -> str:
    """The sentence that tells the player what each sign was taken for."""
    if not legend:
        return ""
    groups: dict[str, list[str]] = {}
    for sign, glyph in legend.items():
        groups.setdefault(meanings[glyph], []).append(name_of(sign))
    parts = [f"{listed(signs, last='or')} as {meaning}" for meaning, signs in groups.items()]
    return f"Read {listed(parts)}."
