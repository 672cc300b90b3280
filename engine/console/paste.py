"""Taking in a whole board or position from standard input, piped or pasted."""

import sys
from contextlib import suppress

from ..screen.wrapping import wrapped
from ..storage.disk import MAX_BYTES
from .hosts import has_person, is_terminal
from .lines import ask, enter_within
from .streams import Borrowed

PASTE_PAUSE = 0.1  # seconds; the lines of one paste come far quicker


def whole_input(what: str, interactive: bool) -> bytes:
    """All that is piped in. A person is asked instead to paste `what`, such as the "board"."""
    if interactive or has_person() or is_terminal(sys.stdin):
        return _pasted(what).encode("utf-8", "replace")
    if isinstance(sys.stdin, Borrowed):
        return bytes(sys.stdin.buffer.read(MAX_BYTES + 1))
    # A program has put a stream of its own there. Only its text is the user's.
    return sys.stdin.read(MAX_BYTES + 1).encode("utf-8", "replace")


def _pasted(what: str) -> str:
    """The lines up to an empty one. If more follows at once, that line was part of the paste."""
    for line in wrapped([f"Paste the {what}. Then press Enter on an empty line."]):
        print(line, file=sys.stderr)
    lines: list[str] = []
    with suppress(EOFError):
        while True:
            line = ask("")
            if not line and any(lines) and not _is_more_coming():
                break
            lines.append(line)
    return "".join(line + "\n" for line in lines)


def _is_more_coming() -> bool:
    return enter_within(PASTE_PAUSE) or _has_unfinished_line()


def _has_unfinished_line() -> bool:
    """A paste may end without a line end, and a Unix terminal holds such a line back.

    It lets go of the line while it is set to hand over each key at once.
    """
    if sys.platform == "win32" or not is_terminal(sys.stdin):
        return False
    import termios  # Windows has neither of these two
    import tty

    settings = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    try:
        return enter_within(0)
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)
