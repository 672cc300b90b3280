"""What a command answers: things for a person to see, and fields for a program.

A handler returns a reply and never prints. terminal.py draws it with rich, and outputs.py writes it
as plain text or as JSON.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from ..screen.figure import Figure, Table
from ..terms import Refusal

Picture = Callable[[], Figure]  # a function, so that JSON never pays for drawing


class Clearing(Enum):
    """What becomes of all that was shown before a reply."""

    NONE = "it stays"
    NEW_SCREEN = "a terminal starts afresh, and can still be scrolled back"
    WIPE = "it goes out of sight"


class Reply:
    """A person sees the echo, the picture, the tables, the text, the notes and the captions."""

    def __init__(
        self,
        text: Sequence[str] = (),
        picture: Picture | None = None,
        *,
        tables: Sequence[Table] = (),
        notes: Sequence[str] = (),
        captions: Sequence[str] = (),
        more: Sequence["Reply"] = (),
        clearing: Clearing = Clearing.NONE,
        data: dict[str, Any] | None = None,
        changed: Sequence[int] | None = None,
        cmd: str = "",
        error: str = "",
        gave_nothing_away: bool = False,
    ) -> None:
        self.text = text  # paragraphs. In JSON they are the `message`
        self.picture = picture
        self.tables = tables
        self.notes = notes  # warnings, and news of the autosave and the records
        self.more = more  # the pages that `more` turns to
        self.clearing = clearing
        self.gave_nothing_away = gave_nothing_away  # then the command is not counted as help

        # For JSON
        self.data = data or {}  # the fields of this command
        self.changed = changed  # the cells that look different after a move
        self.cmd = cmd  # the command's full name, which the loop fills in
        self.error = error  # the code of a refusal

        # For a step of a demo or lesson
        self.captions = captions  # its comments
        self.echo = ""  # its line, to be shown as if it had been typed
        self.script_line: int | None = None  # the number of that line

    def complaint(self, piped_line: int | None = None) -> str:
        """A refusal's message. If the line came from a script or a pipe, its number comes first."""
        if self.script_line is not None:
            return f"script line {self.script_line}: {self.text[0]}"
        if piped_line:
            return f"line {piped_line}: {self.text[0]}"
        return self.text[0]

    def shown_text(self) -> list[str]:
        """The text, as a person sees it."""
        if self.error:
            return [self.complaint(), *self.text[1:]]
        return list(self.text)

    def paragraphs(self) -> list[str]:
        """The text and the notes, as a person sees them."""
        return [*self.shown_text(), *self.notes]


def refused(refusal: Refusal) -> Reply:
    return Reply([str(refusal)], error=refusal.code)
