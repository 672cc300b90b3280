"""Text: reading its bytes, quoting a user's so that it stays text, and fitting it to a screen."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width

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
