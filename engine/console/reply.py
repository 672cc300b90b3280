"""What a command answers: parts for a person to see, and fields for a program.

There are three kinds of part: words, a table and a picture. terminal.py draws them with rich, and
transcript.py as plain text. As JSON, it gives the fields and the words that a program can use.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from engine.screen.figure import Figure, Table
from engine.terms import Refusal
from engine.text import WIDTH, wrapped


class Role(IntEnum):
    """What some words are there for."""

    MESSAGE = auto()  # what the command has to say
    SUMMARY = auto()  # stands in for the messages, on a screen that has no room for them
    NOTE = auto()  # a warning, or news of the autosave and the records
    CAPTION = auto()  # a comment of a demo or lesson
    ECHO = auto()  # a line of a demo or lesson, shown as if it had been typed
    LINE = auto()  # of a report. It is never wrapped, so that a command in it can be copied
    WIPE = auto()  # no words at all: whatever was shown before goes out of sight
    NEW_SCREEN = auto()  # none either: a terminal starts afresh, and can still be scrolled back


class Words(NamedTuple):
    text: str
    role: Role = Role.MESSAGE
    style: str = ""  # at a terminal, such as "bold"


Picture = Callable[[], Figure]  # a function, so that JSON never pays for drawing
Part = Words | Table | Picture
WIPE, NEW_SCREEN = Words("", Role.WIPE), Words("", Role.NEW_SCREEN)


class Reply:
    """The parts are shown in their order. A string among them is a message, and None is nothing."""

    __slots__ = ("parts", "data", "more", "idle", "cmd")

    def __init__(
        self,
        *parts: Part | str | None,
        data: Mapping[str, Any] | None = None,
        more: Sequence["Reply"] = (),
        idle: bool = False,
        cmd: str = "",
    ) -> None:
        self.parts: list[Part] = []
        for part in parts:
            if part is not None:
                self.parts.append(Words(part) if isinstance(part, str) else part)
        self.data = data or {}  # the fields for JSON. Under "changed" it holds cells as indices
        self.more = more  # the pages that `more` turns to
        self.idle = idle  # nothing was shown or taken back, so it does not count as help
        self.cmd = cmd  # the command's full name, which the interpreter fills in

    def with_parts(self, *parts: Part | str | None) -> "Reply":
        return Reply(*parts, data=self.data, more=self.more, idle=self.idle, cmd=self.cmd)

    def words(self, role: Role) -> list[str]:
        return [part.text for part in self.parts if isinstance(part, Words) and part.role is role]

    @property
    def text(self) -> list[str]:
        return self.words(Role.MESSAGE)

    @property
    def tables(self) -> list[Table]:
        return [part for part in self.parts if isinstance(part, Table)]

    @property
    def picture(self) -> Picture | None:
        for part in self.parts:
            if callable(part):
                return part
        return None

    @property
    def error(self) -> str:
        """The code of a refusal."""
        code: str = self.data.get("error", "")
        return code


def refused(refusal: Refusal) -> Reply:
    return Reply(Words(str(refusal), style="bold"), data={"error": refusal.code})


def complaint(reply: Reply, typed_line: int = 0) -> str:
    """A refusal's message, after the number of the line at fault if that is not in sight."""
    if "line" in reply.data:
        return f"script line {reply.data['line']}: {reply.text[0]}"
    return f"line {typed_line}: {reply.text[0]}" if typed_line else reply.text[0]


def for_a_person(reply: Reply) -> list[Part]:
    """The parts, with a refusal's message as its `complaint`."""
    if not reply.error:
        return reply.parts
    message = Words(reply.text[0], style="bold")
    return [message._replace(text=complaint(reply)) if p == message else p for p in reply.parts]


def without(parts: Iterable[Part], *roles: Role) -> list[Part]:
    return [part for part in parts if not (isinstance(part, Words) and part.role in roles)]


# ---- Making parts


def summary(lines: Iterable[str]) -> list[Words]:
    return [Words(line, Role.SUMMARY) for line in lines]


def notes(lines: Iterable[str]) -> list[Words]:
    return [Words(line, Role.NOTE) for line in lines]


def caption(lines: Iterable[str]) -> list[Words]:
    return [Words(line, Role.CAPTION, "bold") for line in lines]


def report_line(text: str, style: str = "") -> Words:
    return Words(text, Role.LINE, style)


def sentences(text: str, indent: str = "") -> list[Words]:
    """Lines of a report, which are the same on any screen."""
    return [report_line(line) for line in wrapped([indent + text], WIDTH - 1)]
