"""The answer to a position: the game's own `hint`, with all else that is certain."""

from collections.abc import Sequence
from typing import Any

from engine.console.handlers import advice, odds
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.solving.session import Solving
from engine.solver.odds.chances import Odds
from engine.solver.player.endgame import win_chance
from engine.wording.phrases import places_listed

MOST_NAMED = 6  # the board shows the rest


def answer(session: Solving, before: Sequence[str] = (), after: Sequence[str] = ()) -> Reply:
    hint = advice.hint(session, None)
    figure = session.with_verdicts(hint.figure()) if hint.figure else session.board()
    session.focus = figure.focus
    rest = [*_certain(session), *_caveats(session), *after]
    brief = [*hint.brief, *before, *after] if hint.brief else ()
    return Reply([*before, *hint.text, *rest], lambda: figure, brief=brief, more=hint.more)


def _certain(session: Solving) -> list[str]:
    view, known = session.view(), session.known()
    kinds = {"Safe": known.safe, "Mines": [at for at in known.mines if view.cells[at] != "F"]}
    said = [
        f"{kind}: {places_listed(view.grid, sorted(cells), MOST_NAMED)}."
        for kind, cells in kinds.items()
        if cells
    ]
    return [" ".join(said)] if said else []


def _caveats(session: Solving) -> list[str]:
    said = []
    if session.view().mines is None:
        fix = "type mines N" if session.interactive else "add --mines N"
        said.append(f"This is all that the numbers alone prove. Odds need the total: {fix}.")
    if not session.known().exact:
        said = ["The position is too large to count, so more may be certain than is marked."]
    return said


def answer_fields(session: Solving) -> dict[str, Any]:
    view, known = session.view(), session.known()
    hint, prob = advice.hint(session, None).data or {}, odds.prob(session, None).data or {}
    return {
        "rows": view.rows,
        "cols": view.cols,
        "mines": view.mines,
        "board": view.to_rows(),
        "safe": positions(view.grid, sorted(known.safe)),
        "sure_mines": positions(view.grid, sorted(known.mines)),
        "wrong_flags": hint["wrong_flags"],
        "probabilities": prob["probabilities"],
        "advice": hint["advice"],
        "win_chance": win_chance(view, known) if isinstance(known, Odds) else None,
        "exact": known.exact,
    }
