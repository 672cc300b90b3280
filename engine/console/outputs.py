"""The "print" of the loop where there is no screen: a reply as plain text, or as JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ..grid import is_much_of
from ..play.game import Game
from ..screen.layout import figure_lines
from ..screen.report import Part, plain_lines
from ..screen.wrapping import WIDTH, wrapped
from ..terms import MAX_SIDE
from ..wording.text import visible
from .reply import Clearing, Reply
from .session import BaseSession, Session

TALL_WINDOW = 50  # empty lines that push everything out of sight


class Output:
    """Where replies go. This one is plain text, for a person in a notebook or an editor.

    The others are `Transcript` and `Json` below, and `Terminal`, which draws with rich.
    """

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        """Show the reply to the line with this number."""
        lines = []
        if reply.clearing is Clearing.WIPE:
            lines += [""] * TALL_WINDOW
        if reply.echo:
            lines += wrapped([f"> {reply.echo}"])
        if reply.picture:
            lines += figure_lines(reply.picture())
        lines += plain_lines(reply.tables)
        lines += wrapped([*reply.paragraphs(), *reply.captions])
        write_lines(lines)

    def report(self, parts: Iterable[Part]) -> None:
        write_lines(plain_lines(parts))

    def finish(self) -> None:
        """Show whatever is left to say at the end of the run."""


class Transcript(Output):
    """For a script: each line is echoed before its reply, and errors go to standard error."""

    def __init__(self, session: BaseSession, quiet: bool = False) -> None:
        self.session = session
        self.quiet = quiet
        self.last_picture: list[str] = []

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        if reply.error:
            print(visible(reply.complaint(number)), file=sys.stderr)
        if self.quiet:
            return
        lines = []
        if not reply.error:
            if line:
                lines += ["", f"> {reply.echo or visible(line.strip())}"]
            lines += self._picture(reply)
            lines += plain_lines(reply.tables)
            lines += wrapped(reply.text)
        for caption in wrapped(reply.captions, WIDTH - len("# ")):
            lines.append(f"# {caption}".rstrip())
        write_lines(lines)

    def _picture(self, reply: Reply) -> list[str]:
        if reply.picture is None:
            return []
        lines = figure_lines(reply.picture())
        if self.session.is_lesson() and lines == self.last_picture:
            return []  # a handout needs it only once
        self.last_picture = lines
        return lines

    def finish(self) -> None:
        if self.quiet:
            write_lines(figure_lines(self.session.board()))


class Json(Output):
    """For a program: a line of JSON for each line."""

    def __init__(self, session: Session, with_board: bool = False) -> None:
        self.session = session
        self.with_board = with_board

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        # A handler may give a long list as an iterator, so that only JSON pays for making it.
        write_lines([json.dumps(self._fields(reply, number), default=list)])

    def _fields(self, reply: Reply, number: int) -> dict[str, Any]:
        game = self.session.game
        state = game.state().name.lower()
        fields: dict[str, Any]
        if reply.error:
            at_fault = reply.script_line or number
            fields = {"ok": False, "error": reply.error, "line": at_fault, "state": state}
        else:
            fields = {
                "ok": True,
                "cmd": reply.cmd,
                "state": state,
                "flags": game.flag_count,
                "seen": game.open_count,
            }
        if reply.changed is not None:
            fields["changed"] = _with_glyphs(game, reply.changed)
        fields.update(reply.data)
        if self.session.xray and (reply.changed or "board" in fields):
            fields.update(self.session.matrix_fields())
        if self.with_board:
            fields["board"] = game.view().to_rows()
        if reply.echo:
            fields["played"] = reply.echo
        if reply.text:
            fields["message"] = " ".join(reply.text)
        if reply.captions:
            fields["caption"] = "\n".join(reply.captions)
        return fields


# `i + 1` would make a new number for every cell. Sharing these saves 50 MB in a million-cell flood.
FROM_ONE = list(range(1, MAX_SIDE + 1))


def _with_glyphs(game: Game, cells: Sequence[int]) -> list[tuple[int, int, str]]:
    """Each cell's row and column, counted from 1, and what it shows."""
    # For many cells, it is quicker to make the whole view than to ask for each glyph.
    whole_board = game.view().cells if is_much_of(game.grid, cells) else None
    entries = []
    for cell in cells:
        i, j = divmod(cell, game.cols)
        glyph = whole_board[cell] if whole_board else game.glyph(i, j)
        entries.append((FROM_ONE[i], FROM_ONE[j], glyph))
    return entries


def write_lines(lines: Sequence[str]) -> None:
    sys.stdout.write("\n".join([*lines, ""]))
    sys.stdout.flush()
