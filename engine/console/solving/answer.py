"""The answer to a position: the game's own `hint`, with all else that is certain."""

from collections.abc import Sequence
from typing import Any

from engine.console.handlers import advice, odds
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.solving.session import Solving
from engine.solver import advice as solver
from engine.solver.odds.chances import Odds
from engine.solver.player.endgame import win_chance
from engine.solver.player.guess import Guess
from engine.wording.english.advice import NO_TOTAL
from engine.wording.fields import advice_fields
from engine.wording.phrases import places_listed, plural

MOST_NAMED = 6  # the board shows the rest


def answer(session: Solving, before: Sequence[str] = ()) -> Reply:
    """For a screen: one board, on which colour shows what a lettered cell is proven to be."""
    move = solver.hint(session.view())
    hint, next_step = advice.hint_reply(session, session.view(), move), _next_step(move)
    figure = session.with_verdicts(hint.figure()) if hint.figure else session.board()
    session.focus = figure.focus
    said = [*before, *hint.text, *_certain(session), *_caveats(session, move), *next_step]
    brief = [hint.brief[0], *next_step, *before, *hint.brief[1:]] if hint.brief else ()
    return Reply(said, lambda: figure, brief=brief, more=hint.more)


def answer_in_parts(session: Solving, before: Sequence[str]) -> list[Reply]:
    """For a pipe, which has room and no colour: what is certain, and then the move."""
    move = solver.hint(session.view())
    hint = advice.hint_reply(session, session.view(), move)
    certain = Reply([*before, *_certain(session), ""], session.board)
    return [certain, hint, Reply(_caveats(session, move))]


def _next_step(move: solver.Advice | None) -> list[str]:
    if not move or move.verdict == "mine":
        return []
    cell = move.view.grid.name(move.cell)
    return [f"Open it in your game, then type the number that you find: {cell} = N"]


def _certain(session: Solving) -> list[str]:
    view, known = session.view(), session.known()
    unflagged = [at for at in known.mines if view.cells[at] != "F"]
    said = [
        f"{plural(len(cells), kind)}: {places_listed(view.grid, sorted(cells), MOST_NAMED)}."
        for kind, cells in (("Safe cell", known.safe), ("Sure mine", unflagged))
        if cells
    ]
    return [" ".join(said)] if said else []


def _caveats(session: Solving, move: solver.Advice | None) -> list[str]:
    view, said = session.view(), []
    if not session.known().exact:
        said.append("The position is too large to count, so more may be certain than is marked.")
    if view.mines is None and view.hidden():
        fix = "type mines N" if session.interactive else "add --mines N"
        # A hint that has nothing to show has said by itself what is missing.
        said.append(f"{NO_TOTAL}: {fix}." if move else f"To give it, {fix}.")
    return said


def answer_fields(session: Solving) -> dict[str, Any]:
    view, known = session.view(), session.known()
    move = solver.hint(view)
    return {
        "rows": view.rows,
        "cols": view.cols,
        "mines": view.mines,
        "board": view.to_rows(),
        "safe": positions(view.grid, sorted(known.safe)),
        "sure_mines": positions(view.grid, sorted(known.mines)),
        "wrong_flags": positions(view.grid, solver.wrong_flags(view)),
        "probabilities": odds.chance_rows(view, known) if isinstance(known, Odds) else None,
        "advice": move and advice_fields(move),
        "win_chance": _win_chance(session, move),
        "exact": known.exact,
    }


def _win_chance(session: Solving, move: solver.Advice | None) -> float | None:
    if move and isinstance(move.basis, Guess) and move.basis.win_chance is not None:
        return move.basis.win_chance  # choosing the guess has searched the end game already
    known = session.known()
    return win_chance(session.view(), known) if isinstance(known, Odds) else None
