"""Text from a user: reading it, quoting it so that it stays text, and guessing at a typing slip."""

from collections.abc import Iterable
from unicodedata import category

# ---- Reading

MAX_DIGITS = 100

# A Chinese input method types wide twins of the ASCII characters from ! to ~. Unicode keeps the
# twins in the same order, a fixed distance further on.
WIDE_DISTANCE = ord("\N{FULLWIDTH EXCLAMATION MARK}") - ord("!")
WIDE_TWINS = {code + WIDE_DISTANCE: code for code in range(ord("!"), ord("~") + 1)}
# A table for `str.translate`, from full-width characters and odd spaces to ordinary ones.
# Each character maps to just one, so positions in a line hold.
FULL_WIDTH = {
    **WIDE_TWINS,
    ord("\N{IDEOGRAPHIC SPACE}"): ord(" "),
    ord("\N{IDEOGRAPHIC COMMA}"): ord(","),
    ord("\N{NO-BREAK SPACE}"): ord(" "),
    ord("\N{BYTE ORDER MARK}"): ord(" "),  # it is left where two files were joined
}


def encoding_of(start: bytes) -> str:
    """The UTF codec that these first bytes are in. Old code pages cannot be told apart."""
    # The json module's way to tell UTF-8, UTF-16 and UTF-32 apart works for other text too. It is
    # imported here so that the first prompt does not wait for it.
    from json import detect_encoding

    return detect_encoding(start)


def narrow(text: str) -> str:
    """The text with its full-width characters turned into ordinary ones."""
    if text.isascii():
        return text
    return text.translate(FULL_WIDTH)


def is_number(word: str) -> bool:
    # `int` and `isdigit` alone are too generous: they take 1_0, +3 and superscripts.
    return word.isascii() and word.isdigit()


def whole_number(word: str) -> int:
    """The number that a user typed. A ValueError says in words for that user what is wrong."""
    word = narrow(word)
    if not is_number(word):
        raise ValueError(f"{quote(word)} is not a whole number, 0 or more")
    if len(word) > MAX_DIGITS:
        raise ValueError(f"{quote(word)} is too long: a number has at most {MAX_DIGITS} digits")
    return int(word)


# ---- Quoting

# These cannot be seen, but they are part of the spelling of Persian, Hindi and emoji.
JOINERS = "\N{SOFT HYPHEN}\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Python carries a byte that it could not decode, from 0x80 to 0xFF, as this code plus the byte.
UNDECODED = 0xDC00
SPACES = "Zs"  # Unicode's category for spaces of every width
ELLIPSIS = "..."


def visible(text: str) -> str:
    """The text with control characters and undecodable bytes spelled out, such as \\x1b."""
    if text.isprintable():
        return text
    return "".join(_visible_character(character) for character in text)


def _visible_character(character: str) -> str:
    if character.isprintable() or character in JOINERS:
        return character
    if character == "\t" or category(character) == SPACES:
        return " "
    byte = ord(character) - UNDECODED
    if 0x80 <= byte <= 0xFF:
        return f"\\x{byte:02x}"
    return ascii(character).strip("'")  # as Python would write it, without the quotes


def brief(text: str, limit: int = 24) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    if len(text) > limit:
        text = text[: limit - len(ELLIPSIS)] + ELLIPSIS
    return visible(text)


def quote(text: str, limit: int = 24) -> str:
    """The same, in double quotes."""
    return f'"{brief(text, limit)}"'


# ---- Guessing at a mistyped word

SIMILAR = 0.6  # the least `likeness` that is worth a suggestion
MOST_COMPARED = 40  # characters of a word, since a huge one would be slow to compare


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known name that was most likely meant. Names of one letter are never offered."""
    names = [name for name in known if len(name) > 1]
    for name in names:
        if len(word) > 1 and name.startswith(word):  # it was cut short
            return name
    for name in names:
        if sorted(name) == sorted(word):  # its letters were swapped
            return name
    similar = [name for name in names if likeness(word, name) >= SIMILAR]
    return max(similar, key=lambda name: likeness(word, name), default=None)


def likeness(word: str, other: str) -> float:
    """From 0 for words with no letter in common, to 1 for the same word."""
    from difflib import SequenceMatcher  # only a mistake pays for this import

    return SequenceMatcher(a=other, b=word[:MOST_COMPARED]).ratio()


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, with a space before it. It is empty if no name is close."""
    name = closest(word, known)
    if name is None or name == word:
        return ""
    return f" Did you mean {name}?"
