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
from ..terms import LOST, PLAYING, First
from ..view import View
from ..wording.advice import advice_fields, odds_in_words, tell
from ..wording.phrases import place
from .right_moves import RightMoves, Stakes
from .script import Script
from .slides import as_slide, note_try, script_that_asks
from .tries import LUCKY, OTHER, RIGHT, SKIPPED, WRONG

TASKS = {
    "safe": "Open a cell that you can prove is safe: r ROW COL",
    "mine": "Flag a cell that you can prove is a mine: f ROW COL",
    "chord": "Chord on a number whose mines are all flagged: c ROW COL",
    "best": "Open a cell with the lowest chance of a mine: r ROW COL",
}
HOW_TO_ANSWER = {  # each is followed by a cell, as in "You need to flag it: f 3 4"
    "safe": "open it: r",
    "best": "open it: r",
    "mine": "flag it: f",
    "chord": "chord it: c",
}
JUST_NOTES = (Action.TOGGLE_QUESTION, Action.SET_QUESTION, Action.CYCLE_MARK, Action.CLEAR_MARK)
SWEEPS = (Shortcut.SWEEP, Shortcut.SWEEP_ALL)
A_BYTE = re.compile(r"\s*0[xb][0-9a-f]+(\s|$)", re.IGNORECASE)
AGAIN = "The move was not played. Try again, or skip."
UNLUCKY = "It was a mine all the same: the best choice can still be unlucky."


class MoveQuestion:
    """While it waits, the session lets it `hear` each line first, and then `judge` any moves."""

    wants = "move"

    def __init__(self, name: str) -> None:
        self.name = name

    def pose(self, session: Session) -> Reply:
        return Reply([f"{TASKS[self.name]} (or skip)"], session.board, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        """Every line is left to be read as a command, except a value such as 0x7F."""
        if A_BYTE.match(line):
            raise bad_arguments(f"this question asks for a move, not a value. {TASKS[self.name]}")
        return None

    def give_answer(self, session: Session) -> Reply | None:
        """Play an answer for a learner who skips. None if the position no longer has one."""
        right_moves = RightMoves(session)
        orders = right_moves.one_answer(self.name)
        if not orders:
            return None
        session.note_help(Help.PLAYS)
        return self._accept(session, right_moves, orders, SKIPPED, "One answer:")

    def cell_to_prove(self, session: Session) -> int | None:
        """The mine that `hint` should lead to. For other questions, None lets `hint` choose."""
        if self.name != "mine":
            return None
        orders = RightMoves(session).one_answer(self.name)
        if not orders:
            return None
        flagging = orders[-1]  # an order before it would only free a flag
        return flagging.cells[0]

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply | None:
        """None if the line is no answer: moves that the rules ignore, or marks to think with."""
        if session.state() is not PLAYING:
            return None
        if any(order.is_range and order.action in SWEEPS for order in orders):
            return _not_quite(session, f"A sweep would do the finding for you. {TASKS[self.name]}")
        right_moves = RightMoves(session)
        stakes = right_moves.stakes(orders)
        risks = dict(stakes.opened)  # how likely the line is to be wrong about each cell
        if self.name == "mine":  # no other question takes a flag as a claim
            for cell in stakes.flagged:
                risks[cell] = 1 - right_moves.odds.chance(cell)

        # A line is only as good as its riskiest cell.
        riskiest = max(risks, key=lambda cell: risks[cell], default=None)
        is_sound = False
        if riskiest is not None:
            is_sound = isclose(risks[riskiest], right_moves.allowed_risk(self.name))
        if is_sound and len(stakes.guessed) > 1:  # the risks of several guesses add up
            return _not_quite(session, f"Guess only one cell at a time. {TASKS[self.name]}")
        if is_sound and self._does_what_was_asked(stakes):
            return self._accept(session, right_moves, orders, RIGHT, "Right.")

        near_miss = self._near_miss(right_moves, orders)
        if near_miss:
            return _not_quite(session, near_miss)
        if riskiest is None:  # the line claims nothing, so it is played as usual
            return None
        if is_sound:
            return _not_quite(session, f"That is safe, but not what was asked. {TASKS[self.name]}")
        return self._reject(session, right_moves, stakes, riskiest)

    def _does_what_was_asked(self, stakes: Stakes) -> bool:
        if self.name == "mine":
            return bool(stakes.flagged)
        if self.name == "chord":
            return bool(stakes.chorded)
        return bool(stakes.opened)

    def _near_miss(self, right_moves: RightMoves, orders: Sequence[Order]) -> str:
        """What to say if the line names one cell, a right one, and yet did not answer. Else ""."""
        if len(orders) > 1:
            return ""
        order = orders[0]
        if len(order.cells) > 1 or order.action in JUST_NOTES:
            return ""
        cell = order.cells[0]
        if not right_moves.is_answer(self.name, cell):
            return ""
        grid = right_moves.view.grid
        praise = f"{place(grid, cell)} is a right cell"
        if right_moves.lacks_a_flag(self.name):
            return f"{praise}, but every flag is in use. Take one off, and then flag it."
        how = HOW_TO_ANSWER[self.name]
        return f"{praise} with the wrong command. You need to {how} {grid.name(cell)}"

    def _accept(
        self,
        session: Session,
        right_moves: RightMoves,
        orders: Sequence[Order],
        result: str,
        lead: str,
    ) -> Reply:
        """Play a right answer, and give its reason after the `lead`, such as "Right."."""
        stakes = right_moves.stakes(orders)
        turn = session.game.play(orders)
        script = script_that_asks(session)
        tally = note_try(session, result)
        session.question = None
        advice = self._advice(right_moves, stakes)
        on_old_board = _is_told_on_old_board(session, script, advice)
        text = f"{lead} {_reason(right_moves, stakes, advice, letters=on_old_board)}"
        reply = after_steps(session, turn.steps, [text])
        reply.data["answer"] = result
        if script is None:
            return reply
        if advice and on_old_board:
            reply.picture = partial(advice_figure, session, right_moves.view, tell(advice).marks)
        # If the move ended the game, `after_steps` added the score. A lesson wants only the reason.
        reply.text = [text]
        if session.state() is LOST:
            reply.text = [text, UNLUCKY]
        reply.captions = tally
        return as_slide(session, reply)

    def _advice(self, right_moves: RightMoves, stakes: Stakes) -> Advice | None:
        """Why the first cell of a right answer is right. A safe chord needs no proof: None."""
        if self.name == "mine":
            return why(right_moves.view, stakes.flagged[0])
        if stakes.chorded and not stakes.guessed:
            return None
        return why(right_moves.view, list(stakes.opened)[0])

    def _reject(
        self, session: Session, right_moves: RightMoves, stakes: Stakes, cell: int
    ) -> Reply:
        """Say what is wrong with this cell, and play nothing."""
        # Before a game's first reveal, `why` calls every cell safe, since the rules protect that
        # reveal. A rejected cell must have come later on its line, and so has no such protection.
        view = right_moves.view
        unprotected = View(view.rows, view.cols, view.mines, view.cells, first=First.ANY)
        advice = why(unprotected, cell)
        if advice.verdict == "guess":
            result, text = self._verdict_on_guess(right_moves, stakes, cell)
            marks = tell(advice, letters=False).marks
            picture = partial(advice_figure, session, right_moves.view, marks)
            reply = Reply([text], picture, data={"advice": advice_fields(advice)})
        else:  # the opposite can be proved
            result = WRONG
            reply = advice_reply(session, advice, lead="No.", with_command=False)
        note_try(session, result)
        reply.text = [*reply.text, AGAIN]
        reply.changed = ()
        reply.data["answer"] = result
        return reply

    def _verdict_on_guess(
        self, right_moves: RightMoves, stakes: Stakes, cell: int
    ) -> tuple[str, str]:
        """The result for JSON, and the words."""
        name = place(right_moves.view.grid, cell)
        chance = f"its chance of a mine is {odds_in_words(right_moves.odds, cell)}"
        if self.name == "best":
            return WRONG, f"{name} is not the best: {chance}, and another cell's is lower."
        is_mine = stakes.layout[cell] == 1
        if cell in stakes.flagged:
            is_lucky = is_mine
        else:  # the line opened it
            is_lucky = not is_mine
        if is_lucky:
            return LUCKY, f"A lucky guess, but no proof: {name} could be either, and {chance}."
        return WRONG, f"No, that is a guess: {name} could be either, and {chance}."


def _is_told_on_old_board(session: Session, script: Script | None, advice: Advice | None) -> bool:
    """Whether to draw the board from before the answer, with the proof marked on it."""
    if script is None or advice is None:
        return False
    if advice.kind in (None, ProofKind.SINGLE):  # a guess, or a proof that needs no picture
        return False
    # Where nobody looks at each slide, the next question joins this reply and needs the new board.
    return session.sees_slides or not script.asks_next()


def _not_quite(session: Session, text: str) -> Reply:
    return Reply([text], session.board, changed=(), data={"answer": OTHER})


def _reason(right_moves: RightMoves, stakes: Stakes, advice: Advice | None, letters: bool) -> str:
    grid = right_moves.view.grid
    if advice is None:
        number = place(grid, stakes.chorded[0])
        return f"The number at {number} has all its mines flagged, so the rest is safe."
    if advice.verdict == "guess":
        odds = odds_in_words(right_moves.odds, advice.cell)
        return (
            f"No cell is safer than {place(grid, advice.cell)}, whose chance of a mine is {odds}."
        )
    return tell(advice, with_command=False, letters=letters).text
