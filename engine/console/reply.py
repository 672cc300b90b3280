"""What a command answers. The terminal, the transcript and JSON all show the same reply."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.console.drawing.figure import Figure


class Refusal(Exception):
    """A line that cannot be carried out. `code` is for programs and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Reply:
    # Most replies leave these alone, so they are set here once and not in every `__init__`.
    cmd = ""  # the command's full name
    error = ""  # the code of a refusal
    ignored = ""  # the code of a move that the rules ignored
    line = 0  # the line of a demo script that this answers
    played = ""  # that line's command, to be shown as if typed
    caption: Sequence[str] = ()  # the script's comments that follow it
    table: Sequence[Sequence[str]] = ()  # rows of words, to be drawn in columns above the text

    def __init__(
        self,
        *text: str,
        figure: Callable[[], Figure] | None = None,
        changed: Sequence[int] | None = None,
        data: dict[str, Any] | None = None,
        whole: bool = False,
    ) -> None:
        self.text = text  # each sentence or group of sentences starts a new line
        self.figure = figure  # a function, so that JSON never pays for a picture
        self.changed = changed  # the cells that look different now
        self.data = data  # further fields for JSON
        self.whole = whole  # whether JSON carries the whole board

    def add(self, *text: str, **data: Any) -> "Reply":
        self.text += text
        self.data = {**(self.data or {}), **data}
        return self


def refused(refusal: Refusal) -> Reply:
    reply = Reply(str(refusal))
    reply.error = refusal.code
    return reply
