"""`prob`: the chance of a mine in each unopened cell."""

from functools import partial
from typing import Any

from engine.console.command import Command, Group, Help
from engine.console.drawing.heat import heat_figure
from engine.console.input.arguments import OPTIONAL_CELL
from engine.console.reply import Reply
from engine.console.session import BaseSession
from engine.grid import rows_of
from engine.solver.odds.chances import Odds, analyse
from engine.terms import LOST, First
from engine.view import DIGITS, View
from engine.wording.english.advice import NO_TOTAL, odds_in_words
from engine.wording.phrases import percent, place, places_listed

OVER = "The game is over. Type review to go over it, or undo to look at the last position."
SHORT = 10_000  # a fraction with a larger denominator tells a person nothing


def prob(session: BaseSession, cell: int | None) -> Reply:
    if session.state() is LOST:
        return Reply([OVER], idle=True)
    view = session.view()
    if view.mines is None:
        return Reply([f"{NO_TOTAL}."], data={"probabilities": None})
    odds = analyse(view)
    rows = chance_rows(view, odds)
    chances = [chance for row in rows for chance in row]
    focus = session.focus if cell is None else cell
    said = [_overall(view, odds, chances) if cell is None else _one_cell(view, odds, cell)]
    data: dict[str, Any] = {"probabilities": rows, "exact": odds.exact}
    if cell is not None:
        row, col = view.grid.position(cell)
        data |= {"row": row, "col": col, "chance": chances[cell] or 0.0}
    if not odds.exact:
        said.append("This position is too large to count: all but 0% and 100 are estimates.")
    if session.first_rule() is not First.ANY:
        said.append("The first reveal is safe all the same: the mines are laid to avoid it.")
    figure = partial(heat_figure, view, chances, focus, cell is not None, session.style.classic)
    return Reply(said, figure, data=data)


def chance_rows(view: View, odds: Odds) -> list[list[float | None]]:
    """None stands for an open cell."""
    chances = [None if glyph in DIGITS else odds.chance(at) for at, glyph in enumerate(view.cells)]
    return rows_of(chances, view.cols)


def _overall(view: View, odds: Odds, chances: list[float | None]) -> str:
    lowest = min((chance for chance in chances if chance is not None), default=1.0)
    if lowest == 1:
        return "No safe cell is left to open."
    cells = [at for at, chance in enumerate(chances) if chance == lowest]
    names = places_listed(view.grid, cells, most=4)
    if lowest == 0:
        return f"Certainly safe: {names}."
    return f"Safest, at {odds_in_words(odds, cells[0])}: {names}."


def _one_cell(view: View, odds: Odds, cell: int) -> str:
    name, chance = place(view.grid, cell), odds.chance(cell)
    if view.cells[cell] in DIGITS:
        return f"{name} is already open."
    if chance in (0, 1):
        return f"{name} is certainly {'a mine: 100%' if chance else 'safe: 0%'}."
    fraction = odds.fraction(cell)
    short = f"{fraction}, or " if fraction and fraction.denominator < SHORT else ""
    estimate = "" if odds.exact else " (an estimate)"
    return f"The chance of a mine at {name} is {short}{percent(chance, 1)}{estimate}."


# fmt: off
COMMANDS = [
    Command("prob odds", OPTIONAL_CELL, prob, Group.ADVICE,
            "chances of a mine", "prob",
            "Draws each unopened cell's exact chance of being a mine. prob 3 4 gives one cell's.",
            Help.SOME),
]
# fmt: on
