"""A board or a position, piped or pasted in whole, and what to say if it is no good."""

import sys
from collections.abc import Callable

from engine.console.files import shown
from engine.console.hosts import has_person, is_terminal
from engine.console.input.prompt import ask, enter_within
from engine.console.input.words import brief
from engine.console.output.choosing import read_input
from engine.console.reply import Refusal
from engine.formats.detect import MAX_BYTES
from engine.formats.results import FormatError

PASTE_PAUSE = 0.1  # seconds; the lines of one paste come far quicker


def whole_input(what: str, read: Callable[[bytes], object], interactive: bool) -> bytes:
    """`read` is the reader that the text is meant for."""
    if interactive or has_person() or is_terminal(sys.stdin):
        return _pasted(what, read)
    data = bytearray()
    while len(data) <= MAX_BYTES and (piece := read_input(2**16)):
        data += piece
    return bytes(data)


def _pasted(what: str, read: Callable[[bytes], object]) -> bytes:
    """The lines up to an empty one, unless that is only a gap, as under a title."""
    print(f"Paste the {what}, then press Enter on an empty line.", file=sys.stderr)
    text = b""
    try:
        while (line := ask("")) or not _is_over(text, read):
            text += line.encode("utf-8", "replace") + b"\n"
    except EOFError:
        pass
    return text


def _is_over(text: bytes, read: Callable[[bytes], object]) -> bool:
    try:
        read(text)
    except FormatError:
        return bool(text.strip()) and not enter_within(PASTE_PAUSE)
    return True


def unreadable(verb: str, name: str, error: FormatError, fix: str = "") -> Refusal:
    source = "the input" if name == "-" else shown(name)
    return Refusal("bad_file", f"cannot {verb} {source}: {brief(str(error), 400)}. {fix}".rstrip())


def impossible(cause: str) -> Refusal:
    return Refusal("impossible", f"the position is impossible: {cause}.")
