"""Taking in a whole board or position from standard input, piped or pasted."""

import sys
from collections.abc import Callable
from contextlib import suppress

from ..formats.results import FormatError
from ..storage.disk import MAX_BYTES
from .hosts import has_person, is_terminal
from .lines import ask, enter_within
from .streams import Borrowed

PASTE_PAUSE = 0.1  # seconds; the lines of one paste come far quicker

Reader = Callable[[bytes], object]  # raises a FormatError for a text that it cannot read


def whole_input(what: str, read: Reader, interactive: bool) -> bytes:
    """`what` is asked for if a person is there. `read` is the reader that the text is meant for."""
    if interactive or has_person() or is_terminal(sys.stdin):
        return _pasted(what, read)
    if isinstance(sys.stdin, Borrowed):
        return bytes(sys.stdin.buffer.read(MAX_BYTES + 1))
    # A program has put a stream of its own there. Only its text is the user's.
    return sys.stdin.read(MAX_BYTES + 1).encode("utf-8", "replace")


def _pasted(what: str, read: Reader) -> bytes:
    """The lines up to an empty one, unless that is only a gap, as under a title."""
    print(f"Paste the {what}.\nThen press Enter on an empty line.", file=sys.stderr)
    text = b""
    with suppress(EOFError):
        while True:
            line = ask("")
            if not line and _is_over(text, read):
                break
            text += line.encode("utf-8", "replace") + b"\n"
    return text


def _is_over(text: bytes, read: Reader) -> bool:
    try:
        read(text)
    except FormatError:
        return bool(text.strip()) and not enter_within(PASTE_PAUSE)
    return True
