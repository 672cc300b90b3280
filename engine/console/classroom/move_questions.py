"""Questions that ask for a move. The solver judges them, so that a lucky guess is no proof."""

import re
from collections.abc import Sequence
from functools import partial
from math import isclose

from engine.batch import Batch, Order
from engine.console.classroom.presenting import carry_on, note_try
from engine.console.classroom.right_moves import Position, Stakes
from engine.console.command import Help
from engine.console.handlers.advice import advice_reply, marked_figure
from engine.console.handlers.moves import after_steps
from engine.console.input.cells import bad_arguments
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.moves import Action
from engine.solver.advice import Advice, Kind, why
from engine.terms import LOST, PLAYING
from engine.wording.english.advice import odds_in_words
from engine.wording.fields import advice_fields
from engine.wording.phrases import place
from engine.wording.telling import tell

TASKS = {
    "safe": "Open a cell that you can prove is safe: r ROW COL",
    "mine": "Flag a cell that you can prove is a mine: f ROW COL",
    "chord": "Chord on a number whose mines are all flagged: c ROW COL",
    "best": "Open a cell with the lowest chance of a mine: r ROW COL",
}
VERBS = {"safe": "open it: r", "best": "open it: r", "mine": "flag it: f", "chord": "chord it: c"}
JUST_NOTES = (Action.TOGGLE_QUESTION, Action.SET_QUESTION, Action.CYCLE_MARK, Action.CLEAR_MARK)
GIVE_IT_AWAY = ("hint", "why", "prob", "odds", "auto", "xray", "bits", "trace", "expect")
A_BYTE = re.compile(r"0[xb][0-9a-f]+", re.IGNORECASE)
AGAIN = "The move was not played. Try again, or skip."
UNLUCKY = "It was a mine all the same: the best choice can still be unlucky."


class MoveQuestion:
    def __init__(self, session: Session, name: str) -> None:
        if not (session.game.dealt and _position(session).one_answer(name)):
            raise Refusal("no_answer", f"ask {name} has no right answer in this position.")
        self.name = name

    def pose(self, session: Session) -> Reply:
        return Reply([f"{TASKS[self.name]} (or skip)"], session.board, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        word = "".join(line.lower().split()[:1])
        if A_BYTE.fullmatch(word):
            raise bad_arguments(f"this question asks for a move, not a value. {TASKS[self.name]}")
        if "".join(re.findall("[a-z]+", line.lower())[:1]) in GIVE_IT_AWAY:  # also in "3 4 why"
            note_try(session, "helped")
        return None

    def give_answer(self, session: Session) -> Reply | None:
        """Answer for a learner who gave up; None if the position no longer has an answer."""
        position = _position(session)
        if orders := position.one_answer(self.name):
            session.note_help(Help.PLAYS)
            return self._accept(session, position, orders, "skipped", "One answer:")
        return None

    def cell_to_prove(self, session: Session) -> int | None:
        orders = _position(session).one_answer(self.name) if self.name == "mine" else []
        return orders[-1].cells[0] if orders else None

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply | None:
        """None if the line is no answer: moves that the rules ignore, or marks to think with."""
        if session.state() is not PLAYING:
            return None
        position = _position(session)
        stakes = position.stakes(orders)
        # How likely the line is to be wrong about each cell.
        risks = dict(stakes.opened)
        if self.name == "mine":
            risks |= {cell: 1 - position.odds.chance(cell) for cell in stakes.flagged}
        worst = max(risks, key=lambda cell: risks[cell], default=None)
        is_sound = worst is not None and isclose(risks[worst], position.allowed_risk(self.name))
        asked_for = {"mine": stakes.flagged, "chord": stakes.chorded}.get(self.name, [*risks])
        if is_sound and asked_for:
            return self._accept(session, position, orders, "right", "Right.")
        if near_miss := self._near_miss(position, orders):
            return _not_quite(session, near_miss)
        if is_sound:
            return _not_quite(session, f"That is safe, but not what was asked. {TASKS[self.name]}")
        return None if worst is None else self._reject(session, position, stakes, worst)

    def _near_miss(self, position: Position, orders: Sequence[Order]) -> str:
        """What to say if the line names just a right cell, and yet did not answer."""
        (action, (cell, *others), _), grid = orders[0], position.view.grid
        if others or orders[1:] or action in JUST_NOTES or not position.is_answer(self.name, cell):
            return ""
        right = f"{place(grid, cell)} is a right cell"
        if position.flag_to_free(self.name):
            return f"{right}, but every flag is in use. Take one off, and then flag it."
        return f"{right} with the wrong command. You need to {VERBS[self.name]} {grid.name(cell)}"

    def _accept(
        self, session: Session, position: Position, orders: Sequence[Order], result: str, word: str
    ) -> Reply:
        show, stakes = session.presentation, position.stakes(orders)
        steps = Batch(session.game, orders).steps
        session.question, tally = None, note_try(session, result)
        advice = self._advice(position, stakes)
        # A harder proof is told on the board that it was about, unless the new one is needed now.
        is_hard = advice is not None and advice.kind not in (None, Kind.SINGLE)
        letters = is_hard and show is not None and not show.asks_next()
        text = f"{word} {_reason(position, stakes, advice, letters)}"
        reply = after_steps(session, steps, [text], {"answer": result})
        if show is None:
            return reply
        figure = reply.figure
        if advice and letters:
            figure = partial(marked_figure, session, position.view, tell(advice).marks)
        # In a lesson the point is the reason, not the score of a game that happens to end.
        said = [text, UNLUCKY] if session.state() is LOST else [text]
        return carry_on(session, Reply(said, figure, reply.changed, reply.data, caption=tally))

    def _advice(self, position: Position, stakes: Stakes) -> Advice | None:
        """On the first cell of a right answer. A chord speaks for itself."""
        if stakes.chorded and self.name != "mine":
            return None
        cells = stakes.flagged if self.name == "mine" else [*stakes.opened]
        return why(position.view, cells[0], position.first)

    def _reject(self, session: Session, position: Position, stakes: Stakes, cell: int) -> Reply:
        view, advice = position.view, why(position.view, cell)
        if advice.verdict != "guess":
            note_try(session, "wrong")
            fields = {"answer": "wrong", "changed": []}
            return advice_reply(session, advice, "No.", AGAIN, command=False, **fields)
        name, result = place(view.grid, cell), "wrong"
        chance = f"its chance of a mine is {odds_in_words(position.odds, cell)}"
        if self.name == "best":
            text = f"{name} is not the best: {chance}, and another cell's is lower."
        elif stakes.layout[cell] == (cell in stakes.flagged):
            text = f"A lucky guess, but no proof: {name} could be either, and {chance}."
            result = "lucky"
        else:
            text = f"No, that is a guess: {name} could be either, and {chance}."
        note_try(session, result)
        figure = partial(marked_figure, session, view, tell(advice, letters=False).marks)
        return Reply([text, AGAIN], figure, (), {"advice": advice_fields(advice), "answer": result})


def _position(session: Session) -> Position:
    return Position(session.game, session.first_rule())


def _not_quite(session: Session, text: str) -> Reply:
    return Reply([text], session.board, (), {"answer": "other"})


def _reason(position: Position, stakes: Stakes, advice: Advice | None, letters: bool) -> str:
    grid = position.view.grid
    if advice is None:
        number = place(grid, stakes.chorded[0])
        return f"The number at {number} has all its mines flagged, so the rest is safe."
    if advice.verdict == "guess":
        odds = odds_in_words(position.odds, advice.cell)
        return f"No cell is safer than {place(grid, advice.cell)}, at {odds}."
    return tell(advice, command=False, letters=letters).text
