"""The "print" of the read-eval-print loop where there is no screen: plain text."""

import sys
from collections.abc import Sequence
from typing import Protocol

from engine.console.reply import Reply, Response
from engine.console.session import BaseSession
from engine.screen.plain import WIDTH, figure_lines, wrapped
from engine.text import visible

TALL_WINDOW = 50  # lines


class Output(Protocol):
    def show(self, response: Response, number: int, line: str) -> None:
        """Show the reply to the line with this number."""

    def finish(self) -> None:
        """Show whatever is left to say at the end of the run."""


def write_lines(lines: Sequence[str]) -> None:
    sys.stdout.write("\n".join([*lines, ""]))
    sys.stdout.flush()


def _board_and_tables(reply: Reply) -> list[str]:
    lines = figure_lines(reply.figure()) if reply.figure else []
    for at, table in enumerate(reply.tables):
        lines += [""] * bool(at) + table.lines()
    return lines


class Transcript:
    """For a script: each line is echoed before its reply, and errors go to standard error."""

    def __init__(self, session: BaseSession, quiet: bool) -> None:
        self.session, self.quiet = session, quiet

    def show(self, response: Response, number: int, line: str) -> None:
        reply, lines = response.reply, []
        if reply.error:
            place = f"script line {reply.line}" if reply.line else f"line {number}"
            print(f"{place}: {visible(reply.text[0])}", file=sys.stderr)
        elif not self.quiet:
            lines += ["", f"> {reply.played or visible(line.strip())}"] if line else []
            lines += _board_and_tables(reply) + wrapped(reply.text)
        if not self.quiet:
            write_lines(
                lines + [f"# {text}".rstrip() for text in wrapped(reply.caption, WIDTH - 2)]
            )

    def finish(self) -> None:
        if self.quiet:
            write_lines(figure_lines(self.session.board()))


class Dialogue:
    """For a person in a notebook or an editor's Run window. One stream keeps all in its order."""

    def show(self, response: Response, number: int, line: str) -> None:
        reply = response.reply
        lines = [""] * TALL_WINDOW if reply.hides_board else []
        lines += [f"> {reply.played}"] if reply.played else []
        lines += _board_and_tables(reply) + wrapped([*response.words(), *reply.caption])
        write_lines(lines)

    def finish(self) -> None:
        """The last board is still in sight."""
