"""Which moves answer a question rightly, by what the player sees.

The questions are "safe", "mine", "chord" and "best", as `ask` names them.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from math import isclose
from typing import NamedTuple

from ..console.session import Session
from ..moves import CHORD, REVEAL, Action, Order
from ..planes import places
from ..solver.advice import hint, why
from ..solver.odds import analyse, safest_cell
from ..terms import FLAG, PLAYING, First, Layout, Win
from ..view import DIGITS

ACTIONS = {"safe": REVEAL, "best": REVEAL, "mine": Action.SET_FLAG, "chord": CHORD}
UNMARKED = ".?"  # the glyphs of cells that a move can open or flag
MOST_COMPARED = 20  # in looking for the mine with the shortest proof


class Stakes(NamedTuple):
    """What a line of moves claims. Automatic flags and the cells of a flood are no part of it."""

    opened: dict[int, float]  # the riskiest cell of each move, with its chance of a mine
    guessed: set[int]  # every cell that it risks, and that could be either safe or a mine
    flagged: list[int]
    chorded: list[int]
    layout: Layout  # where the mines are after the line, which may be a first reveal


class RightMoves:
    """The game in a session, as a question sees it."""

    def __init__(self, session: Session) -> None:
        self.game = session.game
        self.view = session.view()
        self.odds = analyse(self.view)
        # The rules may protect a game's first reveal. Then any cell is safe, whatever its odds.
        # `ask` needs a game that has begun, but `undo` can take it back while the question waits.
        self.is_protected = self.view.first is not First.ANY

    def allowed_risk(self, question: str) -> float:
        """The chance of being wrong that a right answer has. Only "best" can be a guess."""
        if question == "best" and not self.is_protected:
            return self.odds.chance(safest_cell(self.view, self.odds))
        return 0.0

    def is_answer(self, question: str, cell: int) -> bool:
        """Whether the question's own move on this cell would be right."""
        if question == "chord":
            return self._chords_safely(cell)
        if self.view.cells[cell] not in UNMARKED:
            return False
        if question == "mine":
            return self.odds.chance(cell) == 1
        risk = 0.0 if self.is_protected else self.odds.chance(cell)
        return risk < 1 and isclose(risk, self.allowed_risk(question))

    def one_answer(self, question: str) -> list[Order]:
        """The moves of the answer that is easiest to see. Empty if there is none."""
        if self.game.state() is not PLAYING:
            return []
        for cell in self._easiest_first(question):
            if self.is_answer(question, cell):
                answer = Order(ACTIONS[question], [cell])
                if self.lacks_a_flag(question):
                    return [self._take_off_worst_flag(), answer]
                return [answer]
        return []

    def lacks_a_flag(self, question: str) -> bool:
        """Whether the answer needs a flag, and every flag is in use.

        If it takes flags to win the game, a player has only as many of them as there are mines.
        """
        game = self.game
        flags_are_limited = game.win is not Win.OPEN
        return question == "mine" and flags_are_limited and game.flag_count >= game.mine_count

    def _take_off_worst_flag(self) -> Order:
        flags = places(self.game.mask.flat(), FLAG)
        least_likely = min(flags, key=self.odds.chance)
        return Order(Action.CLEAR_MARK, [least_likely])

    def stakes(self, orders: Sequence[Order]) -> Stakes:
        """Try the line on a copy of the game. What it opens is judged as `review` would."""
        trial = copy(self.game)
        flagged = []
        chorded = []
        for step in trial.play(orders).steps:
            left_alone = {ignored.cell for ignored in step.ignored}
            for cell in step.move.cells:
                if cell in left_alone:
                    continue
                if step.move.action is CHORD:
                    chorded.append(cell)
                elif trial.mask_at(cell) == FLAG and self.game.mask_at(cell) != FLAG:
                    flagged.append(cell)
        opened = {}
        guessed: set[int] = set()
        for move in trial.judged_moves(start=len(self.game.history.steps)):
            if move.verdict is None:  # a move that was certain gets no verdict
                opened[move.cell] = 0.0
            else:
                opened[move.cell] = self.odds.chance(move.cell)
                guessed.update(move.verdict.guesses())
        return Stakes(opened, guessed, flagged, chorded, trial.mine.flat())

    def _easiest_first(self, question: str) -> Iterable[int]:
        """The cells that may be an answer."""
        view = self.view
        if question == "chord":
            return range(view.grid.size)
        if question == "mine":
            unflagged = [cell for cell in self.odds.mines if view.cells[cell] != "F"]
            # The fewer clues its proof needs, the easier a mine is to see.
            return sorted(unflagged[:MOST_COMPARED], key=lambda cell: len(why(view, cell).clues))
        if question == "best" and not self.is_protected:
            return [safest_cell(view, self.odds)]
        easiest = hint(view)
        if easiest is None:
            return []
        # The hint's own cell may be under a wrong flag, so others follow. Its neighbours are for
        # a protected first reveal, when the odds call no cell safe.
        return [easiest.cell, *self.odds.safe, *view.grid.around(easiest.cell)]

    def _chords_safely(self, cell: int) -> bool:
        view = self.view
        if view.cells[cell] not in DIGITS:
            return False
        if self.game.flags_around(*view.grid.cell(cell)) != int(view.cells[cell]):
            return False
        opened = [other for other in view.grid.around(cell) if view.cells[other] in UNMARKED]
        return len(opened) > 0 and all(self.odds.chance(other) == 0 for other in opened)
