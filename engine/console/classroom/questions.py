"""`ask`: questions for a learner, judged by the solver so that a lucky guess is no proof."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import isclose

from engine.batch import Order
from engine.console.classroom.presenting import carry_on
from engine.console.command import Command, Group, Help
from engine.console.handlers.advice import advice_reply, marked_figure
from engine.console.handlers.moves import after_steps, play_on
from engine.console.input.arguments import (
    one_of,
)
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.full_game import Game
from engine.moves import CHORD, REVEAL, Action, Move, Step
from engine.solver.advice import hint, why
from engine.solver.judge import safest
from engine.solver.odds.chances import Odds, analyse
from engine.terms import FLAG, LOST, PLAYING
from engine.view import View
from engine.wording.english.advice import odds_in_words
from engine.wording.fields import advice_fields
from engine.wording.telling import tell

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
    session.question = MoveQuestion(question)
    show, data = session.presentation, {"question": question}
    if show and show.is_asking() == question:  # asked again, so with the words that led up to it
        return Reply(figure=session.board, data=data, caption=show.shown[-1].reply.caption)
    return Reply([f"{QUESTIONS[question]} (or skip)"], session.board, data=data)


class MoveQuestion:
    def __init__(self, name: str) -> None:
        self.name = name

    def hear(self, session: Session, line: str) -> Reply | None:
        return None

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply | None:
        return _judge(session, self.name, orders)

    def give_answer(self, session: Session) -> Reply | None:
        """Answer for a learner who gave up; None if the position no longer has an answer."""
        game = session.game
        move = next(_answers(game, self.name), None)
        if move is None:
            return None
        reason = _reason(game.view(), copy(game).play(move))
        return _accept(
            session, [Order(move.action, move.cells)], "skipped", f"One answer: {reason}"
        )


def _judge(session: Session, question: str, orders: Sequence[Order]) -> Reply | None:
    """None if the move is no answer: one that the rules ignore, or a mark to think with."""
    game, trial = session.game, copy(session.game)
    steps = play_on(trial, orders).steps
    picks, masks = [cell for step in steps for cell in step.picks], trial.masks()
    opens, flagged = bool(picks), [at for step in steps for at in step.cells if masks[at] == FLAG]
    if not (opens or (question == "mine" and flagged)):
        return None
    step = next(step for step in steps if step.picks or not opens)
    view = game.view()
    odds = analyse(view)
    # How likely the move is to go wrong on each cell, and the least that will do.
    risks = {cell: odds.chance(cell) for cell in picks}
    if not opens:
        risks = {cell: 1 - odds.chance(cell) for cell in flagged}
    cell = max(risks, key=lambda cell: risks[cell])
    allowed = odds.chance(safest(view, odds)) if question == "best" else 0.0
    if not isclose(risks[cell], allowed):
        return _reject(session, view, odds, cell, opens)
    if (question == "mine" and opens) or (question == "chord" and step.move.action is not CHORD):
        text = f"That is safe, but not what was asked. {QUESTIONS[question]}"
        return Reply([text], session.board, (), {"answer": "other"})
    return _accept(session, orders, "right", f"Right. {_reason(view, step)}")


def _answers(game: Game, question: str) -> Iterator[Move]:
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
    elif question == "safe" and odds.safe and (easiest := hint(view)):
        yield from (Move(REVEAL, [at]) for at in [easiest.cell, *odds.safe] if cells[at] != "F")
    elif question == "best":
        best = safest(view, odds)
        if odds.chance(best) < 1 and cells[best] != "F":
            yield Move(REVEAL, [best])


def _chords_safely(view: View, odds: Odds, cell: int) -> bool:
    opened = [other for other in view.grid.around(cell) if view.cells[other] in ".?"]
    is_ready = bool(opened) and _is_number_beside(view, cell, opened[0])
    return is_ready and not any(map(odds.chance, opened))


def _reason(view: View, step: Step) -> str:
    """Why a right answer is right, told for the first cell that it changed."""
    cell, name = step.cells[0], view.grid.name
    if step.move.action is CHORD:
        centre = next(at for at in step.move.cells if _is_number_beside(view, at, cell))
        return f"The number at {name(centre)} has all its mines flagged, so the rest is safe."
    advice = why(view, cell)
    if advice.verdict == "guess":
        return f"No cell is safer than {name(cell)}, at {odds_in_words(analyse(view), cell)}."
    return tell(advice, command=False, letters=False).text


def _is_number_beside(view: View, centre: int, cell: int) -> bool:
    around = view.grid.around(centre)
    flags = sum(view.cells[other] == "F" for other in around)
    return cell in around and view.cells[centre] == str(flags)


def _accept(session: Session, orders: Sequence[Order], result: str, text: str) -> Reply:
    session.question = None
    reply = after_steps(session, play_on(session.game, orders).steps, [text], {"answer": result})
    if not session.presentation:
        return reply
    # In a lesson the point is the reason, not the score of a game that happens to end.
    unlucky = ["It was a mine all the same: the best choice can still be unlucky."]
    said = [text, *unlucky] if session.game.state() is LOST else [text]
    return carry_on(session, Reply(said, reply.figure, reply.changed, reply.data))


def _reject(session: Session, view: View, odds: Odds, cell: int, opens: bool) -> Reply:
    advice, name = why(view, cell), view.grid.name(cell)
    chance = f"its chance of a mine is {odds_in_words(odds, cell)}"
    result, is_mine = "wrong", session.game.layout()[cell]
    would_work = not is_mine if opens else is_mine
    again = "The move was not played. Try again, or skip."
    if advice.verdict != "guess":
        return advice_reply(session, advice, "No.", again, False, answer=result)._replace(
            changed=()
        )
    if session.question and session.question.name == "best":
        text = f"Not the best: {chance}, and another cell's is lower."
    elif would_work:
        result, text = (
            "lucky",
            f"A lucky guess, but no proof: {name} could be either, and {chance}.",
        )
    else:
        text = f"No: that is a guess, and a wrong one. {name} could be either, and {chance}."
    figure = marked_figure(session, view, tell(advice, letters=False).marks)
    data = {"advice": advice_fields(advice), "answer": result}
    return Reply([text, again], lambda: figure, changed=(), data=data)


# fmt: off
COMMANDS = [
    Command("ask", one_of("safe", "mine", "chord", "best"), ask, Group.CLASSROOM,
            "set a question", "ask best",
            "Has the solver judge the next move, which should open a safe cell, flag a mine, "
            "chord, or take the best odds. Only a right answer is played.", Help.SOME),
]
# fmt: on
