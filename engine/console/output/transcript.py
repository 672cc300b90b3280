"""The "print" of the read-eval-print loop, for a script: a plain transcript."""

import sys
from collections.abc import Sequence
from typing import Protocol

from engine.console.drawing.text import figure_lines, wrapped
from engine.console.input.words import visible
from engine.console.reply import Response
from engine.console.session import BaseSession


class Output(Protocol):
    def show(self, response: Response, number: int, line: str) -> None:
        """Show the reply to the line with this number."""

    def finish(self) -> None:
        """Show whatever is left to say at the end of the run."""


def write_lines(lines: Sequence[str]) -> None:
    sys.stdout.write("\n".join([*lines, ""]))
    sys.stdout.flush()


class Transcript:
    def __init__(self, session: BaseSession, quiet: bool) -> None:
        self.session, self.quiet = session, quiet

    def show(self, response: Response, number: int, line: str) -> None:
        reply, lines = response.reply, []
        if reply.error:
            place = f"script line {reply.line}" if reply.line else f"line {number}"
            print(f"{place}: {visible(reply.text[0])}", file=sys.stderr)
        elif not self.quiet:
            lines += ["", f"> {reply.played or visible(line.strip())}"] if line else []
            lines += figure_lines(reply.figure()) if reply.figure else []
            lines += [row for table in reply.all_tables() for row in table.lines()] + wrapped(
                reply.text
            )
        if not self.quiet:
            write_lines(lines + [f"# {text}" for text in wrapped(reply.caption, 78)])

    def finish(self) -> None:
        if self.quiet:
            write_lines(figure_lines(self.session.board()))
