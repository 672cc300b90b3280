"""A position in hand, and what is certain in it. Unlike a game, it has no layout behind it."""

from typing import NamedTuple

from engine.console.command import CommandTable
from engine.console.drawing.boards import Style, board_figure, overlaid
from engine.console.drawing.figure import Figure
from engine.console.input.pasted import impossible
from engine.console.session import BaseSession
from engine.solver.advice import certainties
from engine.solver.odds.chances import Impossible, Odds
from engine.solver.odds.without_total import Proven
from engine.solver.proofs.conflict import conflict
from engine.view import View
from engine.wording.english.advice import conflict_in_words
from engine.wording.letters import ALPHABET
from engine.wording.phrases import counted


class Verdict(NamedTuple):
    """How a proven cell is drawn."""

    sign: str
    role: str  # in the palette
    meaning: str


SAFE, MINE, WRONG_FLAG = VERDICTS = (
    Verdict("o", "safe", "safe"),
    Verdict("*", "*", "mine"),
    Verdict("!", "!", "wrong flag"),
)


class Solved(NamedTuple):
    view: View
    known: Odds | Proven


class Solving(BaseSession):
    def __init__(self, view: View, commands: CommandTable, style: Style) -> None:
        super().__init__(commands, style)
        self.grid = view.grid
        self.can_reveal = not self.interactive  # offer no `r 3 4` to someone who would type it
        self.history: tuple[Solved, ...] = ()  # the position as read, then after each change
        self.go_on_to(view)

    def go_on_to(self, view: View) -> None:
        """Raises a Refusal that names the conflict if no layout fits this position."""
        try:
            self.history += (Solved(view, certainties(view)),)
        except Impossible:
            raise impossible(f"no layout fits {conflict_in_words(view, conflict(view))}") from None

    def view(self) -> View:
        return self.history[-1].view

    def known(self) -> Odds | Proven:
        return self.history[-1].known

    def board(self) -> Figure:
        return self.with_verdicts(board_figure(self.view(), {}, self.focus, [], self.style))

    def with_verdicts(self, figure: Figure) -> Figure:
        """This figure of the position with every proven cell marked, and a status line."""
        view, known = self.history[-1]
        verdicts = {at: WRONG_FLAG if view.cells[at] == "F" else SAFE for at in known.safe}
        verdicts |= {at: MINE for at in known.mines if view.cells[at] != "F"}
        (panel,) = figure.panels
        # The words of a proof need its letters, so a lettered cell gets only the colour.
        signs = {
            at: (panel.texts[at] if panel.texts[at] in ALPHABET else sign, role)
            for at, (sign, role, _) in verdicts.items()
        }
        panel = overlaid(panel, signs)
        key = [f"{sign} = {meaning}" for sign, _, meaning in VERDICTS if sign in panel.texts]
        return figure._replace(panels=[panel], notes=[" | ".join([*_size_and_count(view), *key])])


def _size_and_count(view: View) -> tuple[str, str]:
    if view.mines is None:
        return f"{view.rows}x{view.cols}", "no total"
    left = counted(view.mines - view.cells.count("F"), "mine")
    return f"{view.rows}x{view.cols}/{view.mines}", f"{left} left"
