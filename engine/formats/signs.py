"""Readings of a grid's signs, and how they are told to the player.

A sign is what stands in a cell. It is kept as one character, so that a row is a plain string.
"""

import re
from collections.abc import Mapping

from ..wording.phrases import command_line, listed
from ..wording.text import quote, visible
from .lines import plain
from .results import Ambiguous

Reading = dict[str, str]  # for each sign, the glyph that this game has for it
NamedSigns = Mapping[str, str]  # by the user, each under its option: {"hidden": "#?"}

NONE_NAMED: NamedSigns = {}
OPTIONS = {".": "--hidden", "0": "--zero", "F": "--flag", "*": "--mine"}
MEANINGS = {".": "hidden", "0": "an open 0", "F": "a flag", "*": "a mine", "?": "a question mark"}
PAIRS = 0xF0000  # from here on Unicode has no characters, so these can stand for signs such as -1


def as_sign(text: str) -> str:
    """One character for a cell that is written with two. Any other text stays as it is."""
    is_pair = len(text) == 2 and text.isascii()
    return chr(PAIRS + 128 * ord(text[0]) + ord(text[1])) if is_pair else text


def as_written(sign: str) -> str:
    return "".join(map(chr, divmod(ord(sign) - PAIRS, 128))) if ord(sign) >= PAIRS else sign


def named_reading(named: NamedSigns) -> Reading:
    reading: Reading = {}
    for glyph, option in OPTIONS.items():
        signs = plain(named.get(option.removeprefix("--"), ""))
        for sign in map(as_sign, re.findall(r"-[0-9]|[0-9]{2}|\[\]|.", signs)):
            if reading.setdefault(sign, glyph) != glyph:
                both = f"{OPTIONS[reading[sign]]} and {OPTIONS[glyph]}"
                raise Ambiguous(f"{name_of(sign)} is named by both {both}")
    return reading


def name_of(sign: str) -> str:
    return "a blank" if sign == " " else quote(as_written(sign))


def how_read(reading: Reading, meanings: dict[str, str] = MEANINGS) -> str:
    """The sentence that tells the player what each sign was taken for."""
    groups: dict[str, list[str]] = {}
    for sign, glyph in reading.items():
        groups.setdefault(meanings[glyph], []).append(name_of(sign))
    parts = [f"{listed(signs, last='or')} as {meaning}" for meaning, signs in groups.items()]
    return f"Read {listed(parts)}." if parts else ""


def offers(readings: list[Reading]) -> str:
    """The options that choose each reading. Without brackets, a full stop would pass for a sign."""
    choices = []
    for reading in readings[:6]:
        pairs = [(OPTIONS.get(glyph, "--hidden"), as_written(x)) for x, glyph in reading.items()]
        choices.append(f"({command_line(word for pair in pairs for word in pair)})")
    return visible(" or ".join(choices))


def which_one(cause: str, readings: list[Reading]) -> Ambiguous:
    return Ambiguous(f"{cause}. Say which is meant by adding {offers(readings)}")
