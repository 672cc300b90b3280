"""The "print" of the loop for a program: a line of JSON for each line."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from engine.console.reply import Reply, Role, Words
from engine.console.session import Session
from engine.console.transcript import Output
from engine.history import Game

STATES = ("playing", "lost", "won")
# The field that each kind of words goes into, and what joins several of them.
WORDS = {Role.MESSAGE: ("message", " "), Role.ECHO: ("played", ""), Role.CAPTION: ("caption", "\n")}

BATCH = 50  # items of a long list that are held at once


class Json(Output):
    def __init__(self, session: Session) -> None:
        self.session = session

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        sys.stdout.write(f"{_as_json(self._fields(reply, number))}\n")
        sys.stdout.flush()

    def _fields(self, reply: Reply, number: int) -> dict[str, Any]:
        game, data = self.session.game, reply.data
        state = STATES[game.state()]
        if "error" in data:
            fields = {"ok": False, "error": data["error"], "line": number, "state": state}
        else:
            fields = {"ok": True, "cmd": reply.cmd, "state": state}
            fields["flags"], fields["seen"] = game.flag_count, game.open_count
        fields.update(data)
        if data.get("changed"):
            fields["changed"] = _changes(game, data["changed"])
        if self.session.xray and (data.get("changed") or "board" in data):
            fields.update(self.session.matrix_fields())
        for part in reply.parts:
            if isinstance(part, Words) and part.role in WORDS:
                name, joint = WORDS[part.role]
                fields[name] = f"{fields[name]}{joint}{part.text}" if name in fields else part.text
        return fields


def _changes(game: Game, cells: Sequence[int]) -> Iterable[tuple[int, int, str]]:
    cols = game.cols
    if len(cells) < 20 + game.rows * cols // 100:
        return [(at // cols + 1, at % cols + 1, game.glyph(at // cols, at % cols)) for at in cells]
    shown = game.view().cells  # for so many, it is quicker to work out the whole board
    return ((at // cols + 1, at % cols + 1, shown[at]) for at in cells)


def _as_json(fields: dict[str, Any]) -> str:
    try:
        return json.dumps(fields)
    except TypeError:  # a list of perhaps a million items is given as an iterator
        return "{" + ", ".join(f'"{name}": {_value(each)}' for name, each in fields.items()) + "}"


def _value(value: object) -> str:
    """An iterator becomes a list a few items at a time, so that it is never held whole."""
    if not isinstance(value, Iterator):
        return json.dumps(value)
    batches = iter(lambda: list(islice(value, BATCH)), [])
    return f"[{', '.join(json.dumps(batch)[1:-1] for batch in batches)}]"
