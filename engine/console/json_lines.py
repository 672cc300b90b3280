"""The "print" of the read-eval-print loop, for a program: a line of JSON for each line."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from engine.console.reply import Reply, Response
from engine.console.session import Session
from engine.history import Game, history_of
from engine.terms import Origin
from engine.whole_board import grid_of, size_of

STATES = ("playing", "lost", "won")
BATCH = 10_000


class Json:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.write, self.flush = sys.stdout.write, sys.stdout.flush

    def show(self, response: Response, number: int, line: str) -> None:
        # The fields that every move has are formatted here, which is several times quicker
        # than `json.dumps`. They hold only numbers and our own words, so need no escaping.
        session, reply = self.session, response.reply
        game = session.game
        state = STATES[game.state()]
        if reply.error:
            text = f'{{"ok": false, "error": "{reply.error}", "line": {reply.line or number}'
            text += f', "state": "{state}"'
        else:
            text = (
                f'{{"ok": true, "cmd": "{response.cmd}", "state": "{state}", '
                f'"flags": {game.flag_count}, "seen": {game.open_count}'
            )
        if reply.changed is not None and not reply.whole:
            text += f', "changed": [{_changes(game, reply.changed) if reply.changed else ""}]'
        if reply.ignored:
            text += f', "ignored": {quoted(reply.ignored)}'
        if reply.text:
            text += f', "message": {quoted(" ".join(reply.text))}'
        is_more = reply.whole or reply.data or reply.caption or reply.played or session.xray
        if is_more and (fields := _further_fields(session, reply)):
            text += "".join(f', "{name}": {_as_json(value)}' for name, value in fields.items())
        self.write(f"{text}}}\n")
        self.flush()

    def finish(self) -> None:
        """Every line already has its reply."""


def _changes(game: Game, cells: Sequence[int]) -> str:
    cols = game.cols

    def glyph(cell: int) -> str:
        return game.glyph(cell // cols, cell % cols)

    if len(cells) == 1:
        return f'[{cells[0] // cols + 1}, {cells[0] % cols + 1}, "{glyph(cells[0])}"]'
    if len(cells) < 20 + grid_of(game).size // 100:
        return ", ".join([f'[{at // cols + 1}, {at % cols + 1}, "{glyph(at)}"]' for at in cells])
    shown = game.view().cells  # for so many, it is quicker to work out the whole board
    # A million small strings at once would take far more memory than these batches.
    batches = (cells[start : start + BATCH] for start in range(0, len(cells), BATCH))
    return ", ".join(
        ", ".join([f'[{at // cols + 1}, {at % cols + 1}, "{shown[at]}"]' for at in batch])
        for batch in batches
    )


def _as_json(value: object) -> str:
    """An iterator becomes a list a few items at a time, so that it is never held whole."""
    if not isinstance(value, Iterator):
        return json.dumps(value)
    batches = iter(lambda: list(islice(value, 50)), [])
    return f"[{', '.join(json.dumps(batch)[1:-1] for batch in batches)}]"


def _further_fields(session: Session, reply: Reply) -> dict[str, Any]:
    game, fields = session.game, dict(reply.data or {})
    if session.xray and (reply.changed or reply.whole):
        fields |= session.matrix_fields()
    if reply.whole:
        fields |= size_of(game)._asdict()
        fields |= {
            "seed": game.seed if history_of(game).origin is Origin.DEALT else None,
            "board": game.view().to_rows(),
        }
    if reply.played:
        fields["played"] = reply.played
    if reply.caption:
        fields["caption"] = "\n".join(reply.caption)
    return fields
