"""The "print" of the loop where there is no screen: a reply as plain text."""

import sys
from collections.abc import Sequence
from itertools import pairwise

from engine.console.reply import Part, Reply, Role, Words, complaint, for_a_person, without
from engine.console.session import BaseSession
from engine.screen.figure import Table
from engine.screen.plain import WIDTH, figure_lines, wrapped
from engine.text import visible

TALL_WINDOW = 50  # lines


class Output:
    """Where replies go. This one suits a report, or a person in a notebook or an editor.

    The others are `Transcript`, `Json`, and `Terminal`, which draws with rich.
    """

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        """Show the reply to the line with this number."""
        write_lines(plain_lines(for_a_person(reply)))

    def finish(self) -> None:
        """Show whatever is left to say at the end of the run."""


class Transcript(Output):
    """For a script: each line is echoed before its reply, and errors go to standard error."""

    def __init__(self, session: BaseSession, quiet: bool = False) -> None:
        self.session, self.quiet = session, quiet
        self.drawn: list[str] = []  # the last picture of a lesson

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        if reply.error:
            print(visible(complaint(reply, number)), file=sys.stderr)
        if self.quiet:
            return
        lines = []
        if not reply.error:
            played = reply.words(Role.ECHO) or [visible(line.strip())]
            lines += ["", f"> {played[0]}"] if line else []
            parts = without(reply.parts, Role.ECHO, Role.NOTE, Role.CAPTION, Role.WIPE)
            if self.session.is_lesson() and (picture := reply.picture):
                earlier, self.drawn = self.drawn, figure_lines(picture())
                if earlier == self.drawn:  # a handout needs it only once
                    parts.remove(picture)
            lines += plain_lines(parts)
        comments = wrapped(reply.words(Role.CAPTION), WIDTH - 2)
        write_lines(lines + [f"# {text}".rstrip() for text in comments])

    def finish(self) -> None:
        if self.quiet:
            write_lines(figure_lines(self.session.board()))


def plain_lines(parts: Sequence[Part]) -> list[str]:
    lines: list[str] = []
    for earlier, part in pairwise([None, *without(parts, Role.SUMMARY, Role.NEW_SCREEN)]):
        if isinstance(part, Words):
            lines += word_lines(part, WIDTH)
        elif isinstance(part, Table):
            lines += [""] * isinstance(earlier, Table) + part.lines()
        elif part:
            lines += figure_lines(part())
    return lines


def word_lines(words: Words, width: int) -> list[str]:
    if words.role is Role.WIPE:
        return [""] * TALL_WINDOW
    if words.role is Role.LINE:
        return [visible(words.text)]
    return wrapped([f"> {words.text}" if words.role is Role.ECHO else words.text], width)


def write_lines(lines: Sequence[str]) -> None:
    sys.stdout.write("\n".join([*lines, ""]))
    sys.stdout.flush()
