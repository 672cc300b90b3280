"""`ask`: questions for a learner, judged by the solver so that a lucky guess is no proof."""

from collections.abc import Iterator
from copy import copy
from math import isclose

from engine.console.handlers.advice import pointing_reply
from engine.console.handlers.moves import play, play_on
from engine.console.handlers.presenting import carry_on
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.game import Minesweeper
from engine.hindsight import staked
from engine.history import CHORD, REVEAL, Action, Move
from engine.solver.advice import hint, odds_in_words, why
from engine.solver.judge import safest
from engine.solver.odds import Odds, analyse
from engine.terms import FLAG, PLAYING
from engine.view import DIGITS, View

MOST_COMPARED = 20  # in looking for the answer with the shortest proof
QUESTIONS = {
    "safe": "Open a cell that you can prove is safe: r ROW COL",
    "mine": "Flag a cell that you can prove is a mine: f ROW COL",
    "chord": "Chord on a number whose mines are all flagged: c ROW COL",
    "best": "Open a cell with the lowest chance of a mine: r ROW COL",
}


def ask(session: Session, question: str) -> Reply:
    if next(_answers(session.game, question), None) is None:
        raise Refusal("no_answer", f"ask {question} has no right answer in this position.")
    session.question, session.assisted = question, True
    return Reply(f"{QUESTIONS[question]} (or skip)", figure=session.board).add(question=question)


def give_answer(session: Session) -> Reply:
    """Answer for a learner who gave up."""
    move = next(_answers(session.game, session.question or ""), None)
    if move is None:  # the position has been changed since the question was set
        session.question = None
        return carry_on(session, Reply(figure=session.board))
    reason = _reason(session.game.view(), move, session.question or "")
    return _accept(session, move, "skipped", f"One answer: {reason}")


def judge_answer(session: Session, move: Move) -> Reply | None:
    """None if the move is no answer: one that the rules ignore, or a mark to think with."""
    game, question, trial = session.game, session.question or "", copy(session.game)
    step = play_on(trial, move)
    opens = move.action in (REVEAL, CHORD)
    flagged = [cell for cell in step.cells if trial.mask.cells[cell] == FLAG]
    if not step.cells or not (opens or (question == "mine" and flagged)):
        return None
    view = game.view()
    odds = analyse(view)
    # How likely the move is to go wrong on each cell, and the least that will do.
    risks = {cell: odds.chance(cell) for cell in staked(game, step)}
    if not opens:
        risks = {cell: 1 - odds.chance(cell) for cell in flagged}
    cell = max(risks, key=lambda cell: risks[cell])
    allowed = odds.chance(safest(view, odds)) if question == "best" else 0.0
    if not isclose(risks[cell], allowed):
        return _reject(session, view, odds, cell, opens)
    if (question == "mine" and opens) or (question == "chord" and move.action is not CHORD):
        text = f"That is safe, but not what was asked. {QUESTIONS[question]}"
        return Reply(text, figure=session.board, changed=()).add(answer="other")
    return _accept(session, move, "right", f"Right. {_reason(view, move, question)}")


def _answers(game: Minesweeper, question: str) -> Iterator[Move]:
    if game.state() is not PLAYING or not game.dealt:
        return
    view = game.view()
    odds, cells = analyse(view), view.cells
    if question == "mine":
        unflagged = [at for at in odds.mines if cells[at] != "F"][:MOST_COMPARED]
        easiest_first = sorted(unflagged, key=lambda at: len(why(view, at).clues))
        yield from (Move(Action.SET_FLAG, [at]) for at in easiest_first)
    elif question == "chord":
        yield from (Move(CHORD, [at]) for at in range(len(cells)) if _chords_safely(view, odds, at))
    elif question == "safe" and odds.safe:
        yield from (Move(REVEAL, [at]) for at in [hint(view).cell, *odds.safe] if cells[at] != "F")
    elif question == "best" and odds.chance(safest(view, odds)) < 1:
        yield Move(REVEAL, [safest(view, odds)])


def _chords_safely(view: View, odds: Odds, cell: int) -> bool:
    if view.cells[cell] not in DIGITS:
        return False
    around = view.grid.around(cell)
    opened = [other for other in around if view.cells[other] in ".?"]
    flags = sum(view.cells[other] == "F" for other in around)
    return bool(opened) and flags == int(view.cells[cell]) and not any(map(odds.chance, opened))


def _reason(view: View, move: Move, question: str) -> str:
    cell = move.cells[0]
    name = view.grid.name(cell)
    if move.action is CHORD:
        return f"The number at {name} has all its mines flagged, so the rest is safe: c {name}"
    cell = next(at for at in move.cells if view.cells[at] not in DIGITS)
    odds = analyse(view)
    if question == "best" and odds.chance(cell):
        return f"No cell is safer than {view.grid.name(cell)}, at {odds_in_words(odds, cell)}."
    return " ".join(why(view, cell).steps)


def _accept(session: Session, move: Move, result: str, text: str) -> Reply:
    session.question = None
    reply = play(session, move)
    # In a lesson the point is the reason, not the score of a game that happens to end.
    reply.text = (text,) if session.presentation else (text, *reply.text)
    return carry_on(session, reply.add(answer=result))


def _reject(session: Session, view: View, odds: Odds, cell: int, opens: bool) -> Reply:
    advice, name = why(view, cell), view.grid.name(cell)
    chance = f"its chance of a mine is {odds_in_words(odds, cell)}"
    result = "wrong"
    if advice.verdict != "guess":
        text = f"No. {' '.join(advice.steps)}"
    elif session.question == "best":
        text = f"Not the best: {chance}, and another cell's is lower."
    elif bool(session.game.mine.cells[cell]) != opens:
        result, text = (
            "lucky",
            f"A lucky guess, but no proof: {name} could be either, and {chance}.",
        )
    else:
        text = f"No: that is a guess, and a wrong one. {name} could be either, and {chance}."
    reply = pointing_reply(session, advice, text, "The move was not played. Try again, or skip.")
    reply.changed = ()
    return reply.add(answer=result)
