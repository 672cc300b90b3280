"""`prob`: the chance of a mine in each unopened cell."""

from functools import partial
from heapq import nsmallest
from typing import Any

from ..console.arguments import OPTIONAL_CELL
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import BaseSession
from ..grid import rows_of
from ..play.history import Help
from ..screen.heat_map import heat_figure
from ..solver.odds import Odds, analyse
from ..terms import LOST, First
from ..view import DIGITS, View
from ..wording.advice import odds_in_words, why_no_odds
from ..wording.phrases import listed, percent, place, places_listed
from .advice import game_over_in_words

LONGEST_FRACTION = 10_000  # one with a larger denominator tells a person nothing
RUNNERS_UP = 3  # cells, which is as many as one line holds


def prob(session: BaseSession, cell: int | None) -> Reply:
    if session.state() is LOST:
        return Reply([game_over_in_words(session)])
    view = session.view()
    if view.mines is None:
        return Reply([f"{why_no_odds(view)}."], data={"probabilities": None})
    odds = analyse(view)
    chances = chances_of(view, odds)
    data: dict[str, Any] = {"probabilities": rows_of(chances, view.cols), "exact": odds.exact}
    if cell is None:
        said = [_safest_in_words(view, odds, chances)]
        if session.interactive:  # a script has every cell's exact chance already
            said += _next_safest_in_words(view, chances)
        picture = partial(heat_figure, view, chances, session.focus, session.style)
    else:
        said = [_cell_in_words(view, odds, cell)]
        picture = partial(heat_figure, view, chances, cell, session.style, marks_focus=True)
        data["row"], data["col"] = view.grid.position(cell)
        data["chance"] = 0.0 if chances[cell] is None else chances[cell]  # an open cell is safe
    if not odds.exact:
        said.append("This position is too large to count: all but 0% and 100 are estimates.")
    if view.first is not First.ANY:  # the first reveal is to come, and is protected
        said.append("The first reveal is safe all the same: the mines are laid to avoid it.")
    return Reply(said, picture, data=data)


def chances_of(view: View, odds: Odds) -> list[float | None]:
    """The chance of a mine in every cell. None stands for an open one."""
    return [None if glyph in DIGITS else odds.chance(at) for at, glyph in enumerate(view.cells)]


def _safest_in_words(view: View, odds: Odds, chances: list[float | None]) -> str:
    lowest = min((chance for chance in chances if chance is not None), default=1.0)
    if lowest == 1:
        return "No safe cell is left to open."
    cells = [cell for cell, chance in enumerate(chances) if chance == lowest]
    names = places_listed(view.grid, cells, most=4)
    if lowest == 0:
        return f"Certainly safe: {names}."
    return f"Safest, at {odds_in_words(odds, cells[0])} to be a mine: {names}."


def _next_safest_in_words(view: View, chances: list[float | None]) -> list[str]:
    """A sentence on the best guesses after the safest cells, if there are any."""
    unopened = {cell: chance for cell, chance in enumerate(chances) if chance is not None}
    lowest = min(unopened.values(), default=1.0)
    guesses = [cell for cell, chance in unopened.items() if lowest < chance < 1]
    if not guesses:
        return []
    best = nsmallest(RUNNERS_UP, guesses, key=lambda cell: unopened[cell])
    named = [f"{place(view.grid, cell)} at {percent(unopened[cell])}" for cell in best]
    named[0] += " to be a mine"
    return [f"Next safest: {listed(named)}."]


def _cell_in_words(view: View, odds: Odds, cell: int) -> str:
    name = place(view.grid, cell)
    if view.cells[cell] in DIGITS:
        return f"{name} is already open."
    chance = odds.chance(cell)
    if chance == 0:
        return f"{name} is certainly safe."
    if chance == 1:
        return f"{name} is certainly a mine."
    amount = percent(chance, decimals=1)
    fraction = odds.fraction(cell)
    if fraction and fraction.denominator < LONGEST_FRACTION:
        amount = f"{fraction}, or {amount}"
    if not odds.exact:
        amount += " (an estimate)"
    return f"The chance of a mine at {name} is {amount}."


COMMANDS = [
    Command(
        name="prob",
        other_names=["odds"],
        arguments=OPTIONAL_CELL,
        handler=prob,
        group=Group.ADVICE,
        summary="chances of a mine",
        example="prob",
        details="Draws each unopened cell's exact chance of being a mine. prob 3 4 gives one "
        "cell's.",
        helps=Help.TELLS,
    ),
]
