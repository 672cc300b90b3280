"""Lines from a pipe, one at a time as they arrive, in whatever encoding they were saved."""

import codecs
from collections.abc import Callable, Iterator

MAX_LINE = 64 * 1024
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

Read = Callable[[int], bytes]  # returns what has arrived, up to that many bytes; b"" at the end


def read_lines(read: Read) -> Iterator[str]:
    """Each line without its ending. One that is too long is cut short, but stays too long."""
    unfinished, after_return = "", False
    for text in _decode(read):
        # A carriage return ends its line at once, since waiting to see whether a line feed
        # follows would stall a program that is waiting for the reply.
        skip, after_return = after_return and text[0] == "\n", text[-1] == "\r"
        text = text[skip:].replace("\r\n", "\n").replace("\r", "\n")
        *lines, unfinished = (unfinished + text).split("\n")
        yield from lines
        unfinished = unfinished[: MAX_LINE + 1]
    if unfinished:
        yield unfinished


def too_long(line: str) -> bool:
    return 4 * len(line) > MAX_LINE and len(line.encode("utf-8", "replace")) > MAX_LINE


def _decode(read: Read) -> Iterator[str]:
    data = read(MAX_LINE)
    if data in (b"\xff", b"\xfe"):  # perhaps half of a byte-order mark
        data += read(MAX_LINE)
    if data.startswith(UTF_16_MARKS):
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
    else:
        decoder = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    while data:
        if text := decoder.decode(data):
            yield text
        data = read(MAX_LINE)
    if text := decoder.decode(b"", final=True):
        yield text
