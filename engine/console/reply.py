"""What a command answers. The terminal, the transcript and JSON all show the same reply."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.screen.figure import Figure, Table

# Each item starts a new line. A bare string is no `Words`: it would be read a letter at a time.
Words = list[str] | tuple[str, ...]


class Refusal(Exception):
    """A line that cannot be carried out. `code` is for programs and the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Reply(NamedTuple):
    text: Words = ()
    figure: Callable[[], Figure] | None = None  # a function, so that JSON never pays for a picture
    changed: Sequence[int] | None = None  # the cells that look different now
    data: Mapping[str, Any] | None = None  # further fields for JSON
    ignored: str = ""  # the code of a move that the rules ignored
    error: str = ""  # the code of a refusal
    whole: bool = False  # whether JSON carries the whole board
    tables: Sequence[Table] = ()  # drawn above the text
    brief: Words = ()  # for a screen that has no room for `text`
    more: Sequence["Reply"] = ()  # the pages that `more` would turn to
    idle: bool = False  # nothing was shown or taken back, so it does not count as help
    hides_board: bool = False  # a terminal is wiped first
    cmd: str = ""  # replaces the command's name, as when `next` plays a line of a script
    # For a step of a demo or lesson:
    line: int = 0  # its line in the script
    played: str = ""  # that line, to be shown as if typed
    caption: Words = ()  # the script's comments that follow it


class Response(NamedTuple):
    """A reply, with what the program has to say around it."""

    cmd: str  # the command's full name
    reply: Reply
    notes: Words = ()  # warnings, and news of the autosave and the records

    def words(self) -> list[str]:
        """What a person is told."""
        if self.reply.error and self.reply.line:
            return [f"script line {self.reply.line}: {self.reply.text[0]}"]
        return [*self.reply.text, *self.notes]


def refused(refusal: Refusal) -> Response:
    return Response("", Reply([str(refusal)], error=refusal.code))
