"""Text: reading its bytes, quoting a user's so that it stays text, and fitting it to a screen."""

from collections.abc import Iterable
from unicodedata import category

MAX_DIGITS = 100
JOINERS = "\xad\u200c\u200d"  # unseen, but part of the spelling of Persian, Hindi and emoji

# A Chinese input method types these. Each maps to one character, so positions in a line hold.
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    0x3000: ord(" "),
    0x3001: ord(","),
    0x00A0: ord(" "),
    0xFEFF: ord(" "),  # a byte-order mark, where two files were joined
}


def encoding_of(start: bytes) -> str:
    """The UTF codec that these first bytes are in. Old code pages cannot be told apart."""
    from json import detect_encoding  # the first prompt does not wait for this

    return detect_encoding(start)


def narrow(text: str) -> str:
    """The text with its full-width characters turned into ordinary ones."""
    return text if text.isascii() else text.translate(FULL_WIDTH)


def visible(text: str) -> str:
    """The text with control characters and undecodable bytes spelled out, such as \\x1b."""
    return text if text.isprintable() else "".join(map(_spell, text))


def _spell(character: str) -> str:
    if character.isprintable() or character in JOINERS:
        return character
    if "\udc80" <= character <= "\udcff":  # how Python carries a byte that it could not decode
        return f"\\x{ord(character) - 0xDC00:02x}"
    return " " if character == "\t" or category(character) == "Zs" else ascii(character)[1:-1]


def brief(text: str, limit: int = 24) -> str:
    return visible(text if len(text) <= limit else text[: limit - 3] + "...")


def quote(text: str, limit: int = 24) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    return f'"{brief(text, limit)}"'


def is_number(word: str) -> bool:
    # `int` and `isdigit` alone are too generous: they take 1_0, +3 and superscripts.
    return word.isascii() and word.isdigit()


def whole_number(word: str) -> int:
    word = narrow(word)
    if not is_number(word):
        raise ValueError(f"{quote(word)} is not a whole number, 0 or more")
    if len(word) > MAX_DIGITS:
        raise ValueError(f"{quote(word)} is too long: a number has at most {MAX_DIGITS} digits")
    return int(word)


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for this import

    known = [name for name in known if len(name) > 1]
    longer = [name for name in known if len(word) > 1 and name.startswith(word)]
    swapped = [name for name in known if sorted(name) == sorted(word)]
    return next(iter(longer + swapped + get_close_matches(word[:40], known, 1)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    name = closest(word, known)
    return f" Did you mean {name}?" if name and name != word else ""
