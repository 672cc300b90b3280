"""The "print" of the read-eval-print loop, for programs: a transcript, or JSON."""

import json
import sys
from collections.abc import Sequence
from typing import Any, Protocol

from engine.console.drawing.text import figure_lines, table_lines, wrapped
from engine.console.input.words import visible
from engine.console.reply import Reply
from engine.console.session import Session
from engine.game import Minesweeper

STATES = ("playing", "lost", "won")
BATCH = 10_000


class Output(Protocol):
    def show(self, reply: Reply, number: int, line: str) -> None:
        """Show the reply to the line with this number."""

    def finish(self) -> None:
        """Show whatever is left to say at the end of the run."""


def write_lines(lines: Sequence[str]) -> None:
    sys.stdout.write(as_ascii("\n".join([*lines, ""])))
    sys.stdout.flush()


def as_ascii(text: str) -> str:
    """So that every system writes the same bytes."""
    return text.encode("ascii", "backslashreplace").decode()


class Transcript:
    def __init__(self, session: Session, quiet: bool) -> None:
        self.session, self.quiet = session, quiet

    def show(self, reply: Reply, number: int, line: str) -> None:
        lines = []
        if reply.error:
            place = f"script line {reply.line}" if reply.line else f"line {number}"
            print(as_ascii(f"{place}: {reply.text[0]}"), file=sys.stderr)
        elif not self.quiet:
            lines += ["", f"> {reply.played or visible(line.strip())}"] if line else []
            lines += figure_lines(reply.figure()) if reply.figure else []
            lines += table_lines(reply.table) + wrapped(reply.text)
        if not self.quiet:
            write_lines(lines + [f"# {text}" for text in wrapped(reply.caption, 78)])

    def finish(self) -> None:
        if self.quiet:
            write_lines(figure_lines(self.session.board()))


class Json:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.write, self.flush = sys.stdout.write, sys.stdout.flush

    def show(self, reply: Reply, number: int, line: str) -> None:
        # The fields that every move has are formatted here, which is several times quicker
        # than `json.dumps`. They hold only numbers and our own words, so need no escaping.
        game = self.session.game
        state = STATES[game.state()]
        if reply.error:
            text = f'{{"ok": false, "error": "{reply.error}", "line": {reply.line or number}'
            text += f', "state": "{state}"'
        else:
            text = (
                f'{{"ok": true, "cmd": "{reply.cmd}", "state": "{state}", '
                f'"flags": {game.flags()}, "seen": {game.seen()}'
            )
        if reply.changed is not None and not reply.whole:
            text += f', "changed": [{_changes(game, reply.changed)}]'
        if reply.ignored:
            text += ', "ignored": "' + reply.ignored + '"'
        if reply.text:
            text += f', "message": {json.dumps(" ".join(reply.text))}'
        if self.session.xray and (reply.changed or reply.whole):
            reply.add(**self.session.matrix_fields())
        if reply.whole or reply.data or reply.caption or reply.played:
            text += f", {json.dumps(_further_fields(game, reply))[1:-1]}"
        self.write(f"{text}}}\n")
        self.flush()

    def finish(self) -> None:
        """Every line already has its reply."""


def _changes(game: Minesweeper, cells: Sequence[int]) -> str:
    if len(cells) > BATCH:  # a million small strings at once would take far more memory
        starts = range(0, len(cells), BATCH)
        return ", ".join([_changes(game, cells[at : at + BATCH]) for at in starts])
    cols, glyph = game.cols, game.glyph
    return ", ".join([f'[{at // cols + 1}, {at % cols + 1}, "{glyph(at)}"]' for at in cells])


def _further_fields(game: Minesweeper, reply: Reply) -> dict[str, Any]:
    fields = dict(reply.data or {})
    if reply.whole:
        fields |= game.size()._asdict()
        fields |= {"seed": None if game.given else game.seed, "board": game.view().to_rows()}
    if reply.played:
        fields["played"] = reply.played
    if reply.caption:
        fields["caption"] = "\n".join(reply.caption)
    return fields
