"""Questions that ask for a move. The solver judges them, so that a lucky guess is no proof."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from math import isclose
from typing import NamedTuple

from engine.batch import Batch, Order
from engine.classroom.presenting import carry_on, note_try
from engine.commands.advice import advice_figure, advice_reply
from engine.commands.moves import after_steps
from engine.console.arguments import bad_arguments
from engine.console.command import Help
from engine.console.reply import Reply, caption
from engine.console.session import Session
from engine.grid import places
from engine.history import Game, history_of
from engine.moves import CHORD, REVEAL, Action
from engine.solver.advice import Advice, hint, why
from engine.solver.odds import analyse, safest_cell
from engine.solver.proof import ProofKind
from engine.solver.review import judged_moves
from engine.terms import FLAG, LOST, PLAYING, First, Layout, Refusal, Win
from engine.whole_board import flat
from engine.wording.advice import advice_fields, odds_in_words, tell
from engine.wording.phrases import place

# ---- Which moves are right, by what the player sees

ACTIONS = {"safe": REVEAL, "best": REVEAL, "mine": Action.SET_FLAG, "chord": CHORD}
UNMARKED = ".?"  # the glyphs of cells that a move can open or flag
MOST_COMPARED = 20  # in looking for the mine with the shortest proof


class Stakes(NamedTuple):
    """What a line of moves claims. Automatic flags and the cells of a flood are no part of it."""

    opened: dict[int, float]  # the riskiest cell of each move, with its chance of a mine
    flagged: list[int]
    chorded: list[int]
    layout: Layout  # which a first reveal would only now have dealt


class RightMoves:
    """A game as a question sees it. `first` is what protects the next reveal."""

    def __init__(self, game: Game, first: First) -> None:
        self.game, self.first, self.view = game, first, game.view()
        self.odds = analyse(self.view)

    def allowed_risk(self, question: str) -> float:
        if question != "best" or self.first is not First.ANY:
            return 0.0
        return self.odds.chance(safest_cell(self.view, self.odds))

    def is_answer(self, question: str, cell: int) -> bool:
        """Whether the question's own move on this cell would be right."""
        if question == "chord":
            return self._chords_safely(cell)
        if self.view.cells[cell] not in UNMARKED:
            return False
        if question == "mine":
            return self.odds.chance(cell) == 1
        risk = self.odds.chance(cell) if self.first is First.ANY else 0.0
        return risk < 1 and isclose(risk, self.allowed_risk(question))

    def one_answer(self, question: str) -> list[Order]:
        """The moves of the answer that is easiest to see. Empty if there is none."""
        if self.game.state() is PLAYING:
            for cell in self._easiest_first(question):
                if self.is_answer(question, cell):
                    return [*self.flag_to_free(question), Order(ACTIONS[question], [cell])]
        return []

    def flag_to_free(self, question: str) -> list[Order]:
        """Where flags win there is only one for each mine, so a doubtful one may have to go."""
        game = self.game
        if question != "mine" or game.win is Win.OPEN or game.flag_count < game.mine_count:
            return []
        return [
            Order(Action.CLEAR_MARK, [min(places(flat(game.mask), FLAG), key=self.odds.chance)])
        ]

    def stakes(self, orders: Sequence[Order]) -> Stakes:
        """Tried on a copy. What the line opens is judged just as `review` would judge it."""
        trial, flagged, chorded = copy(self.game), [], []
        for step in Batch(trial, orders).steps:
            ignored = dict(step.ignored)
            cells = [cell for cell in step.move.cells if cell not in ignored]
            if step.move.action is CHORD:
                chorded += cells
            unflagged = [cell for cell in cells if self.view.cells[cell] != "F"]
            flagged += [c for c in unflagged if trial.glyph(*self.view.grid.cell(c)) == "F"]
        opened = {
            move.cell: self.odds.chance(move.cell) if move.verdict else 0.0
            for move in judged_moves(trial, len(history_of(self.game).steps))
        }
        return Stakes(opened, flagged, chorded, flat(trial.mine))

    def _easiest_first(self, question: str) -> Iterable[int]:
        view, odds = self.view, self.odds
        if question == "chord":
            return range(view.grid.size)
        if question == "mine":
            unflagged = [cell for cell in odds.mines if view.cells[cell] != "F"][:MOST_COMPARED]
            return sorted(unflagged, key=lambda cell: len(why(view, cell).clues))
        if question == "best" and self.first is First.ANY:
            return [safest_cell(view, odds)]
        easiest = hint(view, self.first)
        return [easiest.cell, *odds.safe, *view.grid.around(easiest.cell)] if easiest else []

    def _chords_safely(self, cell: int) -> bool:
        view = self.view
        if not view.cells[cell].isdigit():
            return False
        opened = [other for other in view.grid.around(cell) if view.cells[other] in UNMARKED]
        if not opened or any(map(self.odds.chance, opened)):
            return False
        return self.game.flags_around(*view.grid.cell(cell)) == int(view.cells[cell])


# ---- The question

TASKS = {
    "safe": "Open a cell that you can prove is safe: r ROW COL",
    "mine": "Flag a cell that you can prove is a mine: f ROW COL",
    "chord": "Chord on a number whose mines are all flagged: c ROW COL",
    "best": "Open a cell with the lowest chance of a mine: r ROW COL",
}
VERBS = {"safe": "open it: r", "best": "open it: r", "mine": "flag it: f", "chord": "chord it: c"}
JUST_NOTES = (Action.TOGGLE_QUESTION, Action.SET_QUESTION, Action.CYCLE_MARK, Action.CLEAR_MARK)
A_BYTE = re.compile(r"0[xb][0-9a-f]+", re.IGNORECASE)
AGAIN = "The move was not played. Try again, or skip."
UNLUCKY = "It was a mine all the same: the best choice can still be unlucky."


class MoveQuestion:
    wants = "move"

    def __init__(self, session: Session, name: str) -> None:
        if not (session.game.dealt and _position(session).one_answer(name)):
            raise Refusal("no_answer", f"ask {name} has no right answer in this position.")
        self.name = name

    def pose(self, session: Session) -> Reply:
        return Reply(session.board, f"{TASKS[self.name]} (or skip)", data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        word = "".join(line.lower().split()[:1])
        if A_BYTE.fullmatch(word):
            raise bad_arguments(f"this question asks for a move, not a value. {TASKS[self.name]}")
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

    def _near_miss(self, position: RightMoves, orders: Sequence[Order]) -> str:
        """What to say if the line names just a right cell, and yet did not answer."""
        (action, (cell, *others), _), grid = orders[0], position.view.grid
        if others or orders[1:] or action in JUST_NOTES or not position.is_answer(self.name, cell):
            return ""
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
        show, stakes = session.presentation, position.stakes(orders)
        steps = Batch(session.game, orders).steps
        session.question, tally = None, note_try(session, result)
        advice = self._advice(position, stakes)
        # A harder proof is told on the board that it was about, unless the new one is needed now.
        is_hard = advice is not None and advice.kind not in (None, ProofKind.SINGLE)
        letters = is_hard and show is not None and not show.asks_next()
        text = f"{word} {_reason(position, stakes, advice, letters)}"
        reply = after_steps(session, steps, [text], {"answer": result})
        if show is None:
            return reply
        figure = reply.picture
        if advice and letters:
            figure = partial(advice_figure, session, position.view, tell(advice).marks)
        # In a lesson the point is the reason, not the score of a game that happens to end.
        said = [text, UNLUCKY] if session.state() is LOST else [text]
        return carry_on(session, Reply(figure, *said, *caption(tally), data=reply.data))

    def _advice(self, position: RightMoves, stakes: Stakes) -> Advice | None:
        """On the first cell of a right answer. A chord speaks for itself."""
        if stakes.chorded and self.name != "mine":
            return None
        cells = stakes.flagged if self.name == "mine" else [*stakes.opened]
        return why(position.view, cells[0], position.first)

    def _reject(self, session: Session, position: RightMoves, stakes: Stakes, cell: int) -> Reply:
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
        figure = partial(advice_figure, session, view, tell(advice, letters=False).marks)
        return Reply(
            figure,
            text,
            AGAIN,
            data={"changed": (), "advice": advice_fields(advice), "answer": result},
        )


def _position(session: Session) -> RightMoves:
    return RightMoves(session.game, session.first_rule())


def _not_quite(session: Session, text: str) -> Reply:
    return Reply(session.board, text, data={"changed": (), "answer": "other"})


def _reason(position: RightMoves, stakes: Stakes, advice: Advice | None, letters: bool) -> str:
    grid = position.view.grid
    if advice is None:
        number = place(grid, stakes.chorded[0])
        return f"The number at {number} has all its mines flagged, so the rest is safe."
    if advice.verdict == "guess":
        odds = odds_in_words(position.odds, advice.cell)
        return f"No cell is safer than {place(grid, advice.cell)}, at {odds}."
    return tell(advice, command=False, letters=letters).text
