"""Which moves answer a question, and what a line of moves stakes. All by what the player sees."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import isclose
from typing import NamedTuple

from engine.batch import Batch, Order
from engine.full_game import Game
from engine.grid import places
from engine.looking_back import judged_moves
from engine.moves import CHORD, REVEAL, Action
from engine.solver.advice import hint, why
from engine.solver.odds.chances import analyse, safest_cell
from engine.terms import FLAG, PLAYING, First, Layout, Win

ACTIONS = {"safe": REVEAL, "best": REVEAL, "mine": Action.SET_FLAG, "chord": CHORD}
UNMARKED = ".?"  # the glyphs of cells that a move can open or flag
MOST_COMPARED = 20  # in looking for the mine with the shortest proof


class Stakes(NamedTuple):
    """What a line of moves claims. Automatic flags and the cells of a flood are no part of it."""

    opened: dict[int, float]  # the riskiest cell of each move, with its chance of a mine
    flagged: list[int]
    chorded: list[int]
    layout: Layout  # which a first reveal would only now have dealt


class Position:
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
        return [Order(Action.CLEAR_MARK, [min(places(game.masks(), FLAG), key=self.odds.chance)])]

    def stakes(self, orders: Sequence[Order]) -> Stakes:
        """Tried on a copy. What the line opens is judged just as `review` would judge it."""
        trial, flagged, chorded = copy(self.game), [], []
        for step in Batch(trial, orders).steps:
            ignored = dict(step.ignored)
            cells = [cell for cell in step.move.cells if cell not in ignored]
            if step.move.action is CHORD:
                chorded += cells
            flagged += [c for c in cells if trial.glyph(c) == "F" != self.view.cells[c]]
        opened = {
            move.cell: self.odds.chance(move.cell) if move.verdict else 0.0
            for move in judged_moves(trial, len(self.game.steps))
        }
        return Stakes(opened, flagged, chorded, trial.layout())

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
