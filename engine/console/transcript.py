"""The "print" of the loop where there is no screen: a reply as plain text, or as JSON."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from json.encoder import encode_basestring_ascii as quoted

from engine.console.reply import Part, Reply, Role, Words, complaint, for_a_person, without
from engine.console.session import BaseSession, Session
from engine.history import Game
from engine.screen.figure import Table
from engine.screen.layout import figure_lines
from engine.text import WIDTH, visible, wrapped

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


# ---- For a program: a line of JSON for each line

STATES = ("playing", "lost", "won")
# The field that each kind of words goes into, and what joins several of them.
WORDS = {Role.MESSAGE: ("message", " "), Role.ECHO: ("played", ""), Role.CAPTION: ("caption", "\n")}

BATCH = 50  # items of a long list that are held at once


class Json(Output):
    def __init__(self, session: Session, with_board: bool = False) -> None:
        self.session, self.with_board = session, with_board

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        # The text is put together here, since one `json.dumps` of it all makes a piped move take
        # a third longer. What is not quoted holds only numbers and our own words.
        game, fields = self.session.game, dict(reply.data)
        state = STATES[game.state()]
        if "error" in fields:
            text = f'"ok": false, "error": "{fields.pop("error")}", '
            text += f'"line": {fields.pop("line", number)}, "state": "{state}"'
        else:
            text = (
                f'"ok": true, "cmd": "{reply.cmd}", "state": "{state}", '
                f'"flags": {game.flag_count}, "seen": {game.open_count}'
            )
        if self.session.xray and (fields.get("changed") or "board" in fields):
            fields |= self.session.matrix_fields()
        if self.with_board:
            fields["board"] = game.view().to_rows()
        if (changed := fields.pop("changed", None)) is not None:
            text += f', "changed": [{_changes(game, changed) if changed else ""}]'
        for part in reply.parts:
            if isinstance(part, Words) and part.role in WORDS:
                name, joint = WORDS[part.role]
                fields[name] = f"{fields[name]}{joint}{part.text}" if name in fields else part.text
        for name, value in fields.items():
            text += f', "{name}": {quoted(value) if isinstance(value, str) else _as_json(value)}'
        sys.stdout.write(f"{{{text}}}\n")
        sys.stdout.flush()


def _changes(game: Game, cells: Sequence[int]) -> str:
    cols, text = game.cols, ""
    if len(cells) > 20 + game.rows * cols // 100:
        shown = game.view().cells  # for so many, it is quicker to work out the whole board
        return _as_json((at // cols + 1, at % cols + 1, shown[at]) for at in cells)[1:-1]
    for cell in cells:
        i, j = divmod(cell, cols)
        text += f', [{i + 1}, {j + 1}, "{game.glyph(i, j)}"]'
    return text[2:]


def _as_json(value: object) -> str:
    """An iterator becomes a list a few items at a time, so that it is never held whole."""
    if not isinstance(value, Iterator):
        return json.dumps(value)
    batches = iter(lambda: list(islice(value, BATCH)), [])
    return f"[{', '.join(json.dumps(batch)[1:-1] for batch in batches)}]"
