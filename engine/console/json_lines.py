"""The "print" of the loop for a program: a line of JSON for each line."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from json.encoder import encode_basestring_ascii as quoted

from engine.console.reply import Reply, Role, Words
from engine.console.session import Session
from engine.console.transcript import Output
from engine.history import Game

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
