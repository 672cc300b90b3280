"""The solver's advice: `hint`, `why` and `prob`."""

from typing import Any

from engine.console.command import Command, Group, Help
from engine.console.drawing.boards import pointing_figure
from engine.console.drawing.heat import heat_figure
from engine.console.input.arguments import (
    CELL,
    NOTHING,
    OPTIONAL_CELL,
)
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.session import BaseSession
from engine.grid import Grid
from engine.solver import advice as solver
from engine.solver.advice import Advice, odds_in_words
from engine.solver.odds.chances import Odds, analyse
from engine.terms import LOST, PLAYING, First
from engine.view import DIGITS, View
from engine.wording.phrases import listed

OVER = "The game is over. Type review to go over it, or undo to look at the last position."
SHORT = 10_000  # a fraction with a larger denominator tells a person nothing


def hint(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply([OVER], idle=True)
    view = session.view()
    advice, wrong = next_advice(session, view), solver.wrong_flags(view)
    said = [" ".join(advice.steps)]
    if wrong:
        names = listed([view.grid.name(cell) for cell in wrong], 4)
        verb = f"flags at {names} are" if len(wrong) > 1 else f"flag at {names} is"
        said.append(f"The {verb} provably wrong: why {view.grid.name(wrong[0])} shows it.")
    return pointing_reply(session, advice, said, wrong_flags=positions(view.grid, wrong))


def next_advice(session: BaseSession, view: View) -> Advice:
    return solver.hint(view, _first(session))


def why(session: BaseSession, cell: int) -> Reply:
    view = session.view()
    if session.state() is LOST:
        return Reply([OVER], idle=True)
    if view.cells[cell] in DIGITS:
        step = f"{view.grid.name(cell)} is already open, so it is safe."
        return _advise(session, Advice("safe", cell, 0.0, [], False, [step], True))
    return _advise(session, solver.why(view, cell, _first(session)))


def prob(session: BaseSession, cell: int | None) -> Reply:
    if session.state() is LOST:
        return Reply([OVER], idle=True)
    view = session.view()
    odds = analyse(view)
    chances = [None if glyph in DIGITS else odds.chance(at) for at, glyph in enumerate(view.cells)]
    grid = [chances[at : at + view.cols] for at in range(0, len(chances), view.cols)]
    focus = session.focus if cell is None else cell
    said = [_overall(view, odds, chances) if cell is None else _one_cell(view, odds, cell)]
    data: dict[str, Any] = {"probabilities": grid, "exact": odds.exact}
    if cell is not None:
        row, col = positions(view.grid, [cell])[0]
        data |= {"row": row, "col": col, "chance": chances[cell] or 0.0}
    if not odds.exact:
        said.append("This position is too large to count: all but 0% and 100 are estimates.")
    if _first(session):
        said.append("The first reveal is safe all the same: the mines are laid to avoid it.")
    return Reply(said, lambda: heat_figure(view, chances, focus, point=cell is not None), data=data)


def _overall(view: View, odds: Odds, chances: list[float | None]) -> str:
    lowest = min((chance for chance in chances if chance is not None), default=1.0)
    if lowest == 1:
        return "No safe cell is left to open."
    cells = [at for at, chance in enumerate(chances) if chance == lowest]
    names = listed([view.grid.name(cell) for cell in cells], 4)
    if lowest == 0:
        return f"Certainly safe: {names}."
    return f"Safest, at {odds_in_words(odds, cells[0])}: {names}."


def _one_cell(view: View, odds: Odds, cell: int) -> str:
    name, chance = view.grid.name(cell), odds.chance(cell)
    if view.cells[cell] in DIGITS:
        return f"{name} is already open."
    if chance in (0, 1):
        return f"{name} is certainly {'a mine: 100%' if chance else 'safe: 0%'}."
    fraction = odds.fraction(cell)
    short = f"{fraction}, or " if fraction and fraction.denominator < SHORT else ""
    rounded = f"{chance:.1%}"
    percent = {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(rounded, rounded)
    return f"The chance of a mine at {name} is {short}{'about ' * (not odds.exact)}{percent}."


def _first(session: BaseSession) -> str | None:
    return None if session.first_rule() is First.ANY else session.first_rule()


def _advise(session: BaseSession, advice: Advice) -> Reply:
    return pointing_reply(session, advice, [" ".join(advice.steps)])


def pointing_reply(session: BaseSession, advice: Advice, said: list[str], **data: Any) -> Reply:
    """A reply that highlights the advice's cell and clues."""
    grid = session.grid
    key = f"[ ] marks {grid.name(advice.cell)}" + (", and ( ) the clues." if advice.clues else ".")
    return Reply(
        said,
        lambda: pointing_figure(session.view(), advice.cell, advice.clues, key, session.style),
        data={"advice": advice_fields(grid, advice), **data},
    )


def advice_fields(grid: Grid, advice: Advice) -> dict[str, Any]:
    row, col = positions(grid, [advice.cell])[0]
    return {
        "verdict": advice.verdict,
        "row": row,
        "col": col,
        "chance": advice.chance,
        "clues": positions(grid, advice.clues),
        "uses_total": advice.uses_total,
        "steps": advice.steps,
        "exact": advice.exact,
    }


# fmt: off
COMMANDS = [
    Command("hint", NOTHING, hint, Group.BASICS,
            "a safe cell, and why", "hint",
            "Finds the safe cell that is easiest to see and proves it, or gives the best guess.",
            Help.SOME),
    Command("why", CELL, why, Group.ADVICE,
            "prove one cell", "why 3 4",
            "Proves that 3 4 is safe or a mine, or gives its odds where nothing proves either.",
            Help.SOME),
    Command("prob odds", OPTIONAL_CELL, prob, Group.ADVICE,
            "chances of a mine", "prob",
            "Draws each unopened cell's exact chance of being a mine. prob 3 4 gives one cell's.",
            Help.SOME),
]
# fmt: on
