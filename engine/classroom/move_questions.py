"""Questions that ask for a move. The solver judges them, so that a lucky guess is no proof."""

import re
from collections.abc import Sequence
from functools import partial
from math import isclose

from ..commands.advice import advice_figure, advice_reply
from ..commands.outcome import after_steps
from ..console.cells import bad_arguments
from ..console.reply import Reply
from ..console.session import Session
from ..moves import Action, Order, Shortcut
from ..play.history import Help
from ..solver.advice import Advice, why
from ..solver.proof import ProofKind
from ..terms import LOST, PLAYING
from ..view import View
from ..wording.advice import advice_fields, odds_in_words, tell
from ..wording.phrases import place
from .right_moves import RightMoves, Stakes
from .script import script_of
from .slides import as_slide, note_try

TASKS = {
    "safe": "Open a cell that you can prove is safe: r ROW COL",
    "mine": "Flag a cell that you can prove is a mine: f ROW COL",
    "chord": "Chord on a number whose mines are all flagged: c ROW COL",
    "best": "Open a cell with the lowest chance of a mine: r ROW COL",
}
VERBS = {"safe": "open it: r", "best": "open it: r", "mine": "flag it: f", "chord": "chord it: c"}
JUST_NOTES = (Action.TOGGLE_QUESTION, Action.SET_QUESTION, Action.CYCLE_MARK, Action.CLEAR_MARK)
SWEEPS = (Shortcut.SWEEP, Shortcut.SWEEP_ALL)
A_BYTE = re.compile(r"\s*0[xb][0-9a-f]+(\s|$)", re.IGNORECASE)
AGAIN = "The move was not played. Try again, or skip."
UNLUCKY = "It was a mine all the same: the best choice can still be unlucky."


class MoveQuestion:
    wants = "move"

    def __init__(self, name: str) -> None:
        self.name = name

    def pose(self, session: Session) -> Reply:
        return Reply([f"{TASKS[self.name]} (or skip)"], session.board, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        if A_BYTE.match(line):
            raise bad_arguments(f"this question asks for a move, not a value. {TASKS[self.name]}")
        return None

    def give_answer(self, session: Session) -> Reply | None:
        position = RightMoves(session)
        orders = position.one_answer(self.name)
        if not orders:
            return None
        session.note_help(Help.PLAYS)
        return self._accept(session, position, orders, "skipped", "One answer:")

    def cell_to_prove(self, session: Session) -> int | None:
        if self.name != "mine":
            return None
        orders = RightMoves(session).one_answer(self.name)
        return orders[-1].cells[0] if orders else None

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply | None:
        """None if the line is no answer: moves that the rules ignore, or marks to think with."""
        if session.state() is not PLAYING:
            return None
        if any(order.is_range and order.action in SWEEPS for order in orders):
            return _not_quite(session, f"A sweep would do the finding for you. {TASKS[self.name]}")
        position = RightMoves(session)
        stakes = position.stakes(orders)
        risks = dict(stakes.opened)  # how likely the line is to be wrong about each cell
        if self.name == "mine":
            for cell in stakes.flagged:
                risks[cell] = 1 - position.odds.chance(cell)
        worst = max(risks, key=lambda cell: risks[cell], default=None)
        is_sound = worst is not None and isclose(risks[worst], position.allowed_risk(self.name))
        if is_sound and self._does_what_was_asked(stakes):
            return self._accept(session, position, orders, "right", "Right.")
        near_miss = self._near_miss(position, orders)
        if near_miss:
            return _not_quite(session, near_miss)
        if is_sound:
            return _not_quite(session, f"That is safe, but not what was asked. {TASKS[self.name]}")
        if worst is None:
            return None
        return self._reject(session, position, stakes, worst)

    def _does_what_was_asked(self, stakes: Stakes) -> bool:
        if self.name == "mine":
            return bool(stakes.flagged)
        if self.name == "chord":
            return bool(stakes.chorded)
        return bool(stakes.opened)

    def _near_miss(self, position: RightMoves, orders: Sequence[Order]) -> str:
        """What to say if the line names just a right cell, and yet did not answer."""
        order = orders[0]
        cell = order.cells[0]
        if len(orders) > 1 or len(order.cells) > 1 or order.action in JUST_NOTES:
            return ""
        if not position.is_answer(self.name, cell):
            return ""
        grid = position.view.grid
        right = f"{place(grid, cell)} is a right cell"
        if position.flag_to_free(self.name):
            return f"{right}, but every flag is in use. Take one off, and then flag it."
        return f"{right} with the wrong command. You need to {VERBS[self.name]} {grid.name(cell)}"

    def _accept(
        self,
        session: Session,
        position: RightMoves,
        orders: Sequence[Order],
        result: str,
        word: str,
    ) -> Reply:
        """Play a right answer, and give its reason after this word."""
        stakes = position.stakes(orders)
        turn = session.game.play(orders)
        session.question = None
        tally = note_try(session, result)
        advice = self._advice(position, stakes)
        script = script_of(session)
        # A harder proof is told on the board that it was about, unless the new one is needed now.
        is_hard = advice is not None and advice.kind not in (None, ProofKind.SINGLE)
        on_old_board = (
            is_hard and script is not None and (session.sees_slides or not script.asks_next())
        )
        text = f"{word} {_reason(position, stakes, advice, letters=on_old_board)}"
        reply = after_steps(session, turn.steps, [text])
        reply.data["answer"] = result
        if script is None:
            return reply
        if advice and on_old_board:
            reply.picture = partial(advice_figure, session, position.view, tell(advice).marks)
        # In a lesson the point is the reason, not the score of a game that happens to end.
        reply.text = [text, UNLUCKY] if session.state() is LOST else [text]
        reply.captions = tally
        return as_slide(session, reply)

    def _advice(self, position: RightMoves, stakes: Stakes) -> Advice | None:
        """On the first cell of a right answer. A chord speaks for itself."""
        if self.name == "mine":
            return why(position.view, stakes.flagged[0])
        if stakes.chorded:
            return None
        return why(position.view, list(stakes.opened)[0])

    def _reject(self, session: Session, position: RightMoves, stakes: Stakes, cell: int) -> Reply:
        view = position.view
        # Only a line's first cell is ever protected, and that one would not have been rejected.
        advice = why(View(view.rows, view.cols, view.mines, view.cells), cell)
        if advice.verdict == "guess":
            result, text = self._verdict_on_guess(position, stakes, cell)
            marks = tell(advice, letters=False).marks
            picture = partial(advice_figure, session, position.view, marks)
            reply = Reply([text], picture, data={"advice": advice_fields(advice)})
        else:  # the opposite can be proved
            result = "wrong"
            reply = advice_reply(session, advice, lead="No.", with_command=False)
        note_try(session, result)
        reply.text = [*reply.text, AGAIN]
        reply.changed = ()
        reply.data["answer"] = result
        return reply

    def _verdict_on_guess(self, position: RightMoves, stakes: Stakes, cell: int) -> tuple[str, str]:
        """The result for JSON, and the words."""
        name = place(position.view.grid, cell)
        chance = f"its chance of a mine is {odds_in_words(position.odds, cell)}"
        if self.name == "best":
            return "wrong", f"{name} is not the best: {chance}, and another cell's is lower."
        is_mine = stakes.layout[cell] == 1
        was_flagged = cell in stakes.flagged
        if is_mine == was_flagged:
            return "lucky", f"A lucky guess, but no proof: {name} could be either, and {chance}."
        return "wrong", f"No, that is a guess: {name} could be either, and {chance}."


def _not_quite(session: Session, text: str) -> Reply:
    return Reply([text], session.board, changed=(), data={"answer": "other"})


def _reason(position: RightMoves, stakes: Stakes, advice: Advice | None, letters: bool) -> str:
    grid = position.view.grid
    if advice is None:
        number = place(grid, stakes.chorded[0])
        return f"The number at {number} has all its mines flagged, so the rest is safe."
    if advice.verdict == "guess":
        odds = odds_in_words(position.odds, advice.cell)
        return (
            f"No cell is safer than {place(grid, advice.cell)}, whose chance of a mine is {odds}."
        )
    return tell(advice, command=False, letters=letters).text
