"""The answer of `mines solve`: the game's own `hint`, with all else that is certain."""

from collections.abc import Sequence
from typing import Any

from ..commands.advice import hint_reply
from ..commands.odds import chances_of
from ..console.reply import Reply
from ..formats.results import Position
from ..grid import rows_of
from ..solver.advice import Advice, hint, wrong_flags
from ..solver.endgame import win_chance
from ..solver.odds import Odds, Proven
from ..solver.player import Guess
from ..wording.advice import advice_fields, why_no_odds
from ..wording.phrases import counted, place, places_listed, plural, positions
from .session import SolveSession, proven_with

MOST_NAMED = 6  # cells in a sentence. The board shows the rest
LONGEST_EXAMPLE = 40  # cells of a row that is spelled out as an example


def answer_for_a_person(session: SolveSession, note: str = "") -> Reply:
    """One board, on which colour shows what a lettered cell is proven to be.

    Under a large board only the first lines are in sight, so the total and the move come first.
    """
    if session.now.known is None:
        return Reply(_without_empty([_how_to_mend(session), note]), session.board)
    move = hint(session.view())
    reply = hint_reply(session, session.view(), move)
    figure = session.with_verdicts(reply.picture()) if reply.picture else session.board()
    session.focus = figure.focus

    proof = reply.text[0]
    after_the_proof = reply.text[1:]  # such as a warning of wrong flags
    paragraphs = [
        _joined([_taken_as_whole(session), _next_step(move), proof]),
        *after_the_proof,
        _what_walls_add(session, _if_whole(session)),
        note,
        _certain(session),
        *_caveats(session, move),
    ]
    return Reply(_without_empty(paragraphs), lambda: figure, more=reply.more)


def answer_for_a_pipe(session: SolveSession, note: str) -> list[Reply]:
    """There is room and no colour, so what is certain and the move each get a board."""
    move = hint(session.view())
    walls = _what_walls_add(session, _if_whole(session))
    return [
        Reply(_without_empty([_taken_as_whole(session)])),
        Reply([*_without_empty([note, _certain(session), walls]), ""], session.board),
        hint_reply(session, session.view(), move),
        Reply(_caveats(session, move)),
    ]


def answer_as_json(session: SolveSession, note: str) -> dict[str, Any]:
    pasted = session.now.pasted
    view = session.view()
    known = session.known()
    move = hint(view)
    fields = {
        "rows": pasted.view.rows,
        "cols": pasted.view.cols,
        "mines": view.mines,
        "whole": pasted.is_whole(),
        "board": pasted.view.to_rows(),
        "labels": pasted.labels._asdict() if pasted.labels else None,
        **_proven_fields(session, known),
        "wrong_flags": positions(view.grid, wrong_flags(view)),
        "if_whole": None,
        "probabilities": None,
        "advice": advice_fields(move) if move else None,
        "win_chance": None,
        "exact": known.exact,
    }
    if isinstance(known, Odds):
        fields["probabilities"] = rows_of(chances_of(view, known), view.cols)
        fields["win_chance"] = _win_chance(session, known, move)
    if_whole = _if_whole(session)
    if if_whole is not None:
        fields["if_whole"] = _proven_fields(session, if_whole)
    walls = _what_walls_add(session, if_whole)
    offer = possible_total(pasted, "add --mines")
    fields["message"] = _joined([_taken_as_whole(session), note, walls, offer])
    return fields


def _proven_fields(session: SolveSession, known: Odds | Proven) -> dict[str, Any]:
    return {
        "safe": positions(session.grid, sorted(known.safe)),
        "sure_mines": positions(session.grid, sorted(known.mines)),
    }


def _win_chance(session: SolveSession, odds: Odds, move: Advice | None) -> float | None:
    if move and isinstance(move.basis, Guess) and move.basis.win_chance is not None:
        return move.basis.win_chance  # choosing the guess has searched the end game already
    return win_chance(session.view(), odds)


def _if_whole(session: SolveSession) -> Proven | None:
    """What `--whole` would prove, if nobody has said whether it is and a layout would fit."""
    if not session.now.pasted.is_extent_unknown():
        return None
    return proven_with(session.now.pasted, open_edges=0)


# ---- The sentences. Each is empty where there is nothing to say.


def _without_empty(sentences: Sequence[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence]


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(_without_empty(sentences))


def _taken_as_whole(session: SolveSession) -> str:
    view = session.view()
    if view.mines is None:
        return ""
    return f"Taken as a whole {view.rows}x{view.cols} board with {counted(view.mines, 'mine')}."


def _next_step(move: Advice | None) -> str:
    if move is None or move.verdict == "mine":
        return ""
    grid = move.view.grid
    verb = "Open" if move.verdict == "safe" else "Guess"
    return f"{verb} {place(grid, move.cell)}, then type {grid.name(move.cell)} = N."


def _certain(session: SolveSession) -> str:
    view = session.view()
    known = session.known()
    unflagged = [cell for cell in known.mines if view.cells[cell] != "F"]
    sentences = []
    for kind, cells in (("Safe cell", known.safe), ("Sure mine", unflagged)):
        if cells:
            places = places_listed(view.grid, sorted(cells), MOST_NAMED)
            sentences.append(f"{plural(len(cells), kind)}: {places}.")
    return _joined(sentences)


def _what_walls_add(session: SolveSession, if_whole: Proven | None) -> str:
    if not session.now.pasted.is_extent_unknown():
        return ""
    if if_whole is None:
        return "No layout fits this as a whole board, so it is only a part, or has a slip in it."
    known = session.known()
    safe = sorted(set(if_whole.safe) - set(known.safe))
    mines = sorted(set(if_whole.mines) - set(known.mines))
    unflagged = [cell for cell in mines if session.view().cells[cell] != "F"]

    claims = []
    if safe:
        claim = "is safe" if len(safe) == 1 else "are safe"
        if known.safe:
            claim += " too"
        claims.append(f"{places_listed(session.grid, safe, MOST_NAMED)} {claim}")
    if unflagged:
        claim = "is a mine" if len(unflagged) == 1 else "are mines"
        claims.append(f"{places_listed(session.grid, unflagged, MOST_NAMED)} {claim}")
    if not claims:
        return ""
    fix = "type whole" if session.interactive else "add --whole"
    return f"If this is the whole board, {', and '.join(claims)}: {fix}."


def possible_total(pasted: Position, how_to_give: str) -> str:
    """The offer of a number that stood beside the paste. `how_to_give` is such as "type mines"."""
    counter = pasted.counter
    if counter is None or pasted.view.mines is not None or pasted.is_said_to_be_a_part():
        return ""
    offer = f"Line {counter.line} may give the total: {how_to_give} {counter.mines}"
    if counter.flags:
        offer += f", or {counter.mines + counter.flags} if it counts down"
    return offer + "."


def _caveats(session: SolveSession, move: Advice | None) -> list[str]:
    """What keeps the answer from saying more, and what the player can do about it."""
    pasted = session.now.pasted
    view = session.view()
    caveats = []
    if not session.known().exact:
        caveats.append("The position is too large to count, so more may be certain than is marked.")
    if pasted.is_said_to_be_a_part():
        if pasted.view.mines is not None:
            caveats.append("The total was not used, since this is only part of the board.")
    elif view.mines is None and pasted.view.hidden():
        how_to_give = "type mines" if session.interactive else "add --mines"
        if move:
            caveats.append(f"{why_no_odds(view)}: {how_to_give} N.")
        else:  # the hint has just said that the total is missing
            caveats.append(f"To give the total, {how_to_give} N.")
        caveats.append(possible_total(pasted, how_to_give))
    return _without_empty(caveats)


def _how_to_mend(session: SolveSession) -> str:
    now = session.now
    grid = session.grid
    # The examples use a cell that is at fault. If only the total is, the top left cell will do.
    if now.marked:
        cell = now.marked[0]
    else:
        cell = grid.index(grid.own_rows[0], grid.own_cols[0])
    sentences = [f"The position is kept, but {now.trouble}.", session.if_only_a_part()]
    if now.view.mines is not None and not now.pasted.guessed:
        sentences.append("Type mines N to change the total.")

    # An entry takes no question mark, so the examples show one as a hidden cell.
    glyph = now.view.cells[cell].replace("?", ".")
    fix = f"Mend a cell, as in {grid.name(cell)} = {glyph}, or a whole row"
    # The solver's grid may have a row above the paste, so the two count their rows differently.
    grid_row, _ = grid.cell(cell)
    pasted_row = grid_row - grid.own_rows.start
    row_label = grid.labels.rows[grid_row]
    row = now.pasted.view.to_rows()[pasted_row].replace("?", ".")
    if len(row) <= LONGEST_EXAMPLE:
        fix += f", as in {row_label} = {row}"
    else:
        fix += ": ROW = CELLS"
    return _joined([*sentences, fix])
