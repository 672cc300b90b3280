"""Bytes to lines of text, however an editor, a shell or a spreadsheet saved them."""

import codecs
import re
from typing import NamedTuple

from engine.formats.results import FormatError

# UTF-32's marks come first, since one of them begins with one of UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The first is what Windows makes of a CRLF that is written to a file in text mode.
LINE_ENDS = "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"

# What word processors and input methods put in place of ASCII.
LOOKALIKES = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    0x00A0: " ",
    0x3000: " ",
    0x2026: "...",
    0x200B: "",
    0xFEFF: "",
    0xFE0F: "",  # this and the next turn a digit into an emoji
    0x20E3: "",
}

COLOUR = re.compile("\x1b\\[[0-9;]{0,40}m")  # in the log of a terminal

# The largest board takes under half of each. Only a replay's events or further boards lie
# beyond, so a file of any size costs no more than this much.
HEAD_BYTES = 16 * 2**20
HEAD_LINES = 20_000
GARBLED = "\ufffd"  # what `decode` gives for bytes that mean nothing
SAVE_AS_UTF8 = "save the file again with the encoding UTF-8"
UNREAD = "\0"  # stands for the rest. No format allows it, so no board can be cut short unseen


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str) -> FormatError:
        if self.text == UNREAD:
            cause = "the file is far longer than any board"
        elif GARBLED in self.text:
            cause = f"this line is not UTF-8: {SAVE_AS_UTF8}"
        return FormatError(f"line {self.number}: {cause}")


def decode(data: bytes) -> str:
    """The text, with every line end as a newline and U+FFFD for bytes that mean nothing."""
    text = data.decode(_encoding(data), errors="replace")
    for end in LINE_ENDS:
        text = text.replace(end, "\n")
    return text.removesuffix("\x1a")  # DOS's end-of-file mark, which `copy` still appends


def check_unicode(data: bytes) -> None:
    """Refuse a text that `decode` would garble. Old code pages cannot be told from each other."""
    try:
        data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        number = decode(data[: error.start]).count("\n") + 1
        raise FormatError(f"line {number} is not UTF-8: {SAVE_AS_UTF8}") from None


def head_lines(data: bytes) -> list[Line]:
    """The numbered lines of as much of a file as can hold its first board."""
    texts = COLOUR.sub("", decode(data[:HEAD_BYTES])).rstrip("\n").split("\n", HEAD_LINES)
    if len(data) > HEAD_BYTES or len(texts) > HEAD_LINES:
        texts[-1] = UNREAD
    return [Line(number, plain(text)) for number, text in enumerate(texts, 1)]


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(LOOKALIKES)


def filled(lines: list[Line]) -> list[Line]:
    """The lines that hold something, without the spaces around it."""
    return [Line(number, text) for number, raw in lines if (text := raw.strip())]


def quote(text: str) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    return repr(text[:20]) + "..." * (len(text) > 20)


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows: every other byte of ASCII text is zero.
    if re.match(rb"([^\0]\0){2}", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[^\0]){2}", data) else "utf-8-sig"
