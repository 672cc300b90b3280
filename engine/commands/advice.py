"""The solver's advice: `hint`, `nudge`, `why` and `prob`, and `more` to step through a proof."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.console.arguments import CELL, NOTHING, OPTIONAL_CELL
from engine.console.command import Command, Group, Help, always
from engine.console.reply import Reply, summary
from engine.console.session import BaseSession
from engine.grid import rows_of
from engine.screen import boards
from engine.screen.boards import heat_figure
from engine.screen.figure import Figure, Key
from engine.solver import advice as solver
from engine.solver.advice import Advice, Obvious
from engine.solver.odds import Odds, analyse
from engine.solver.proof import Proof
from engine.terms import LOST, PLAYING, First
from engine.view import DIGITS, View
from engine.wording import advice as wording
from engine.wording.advice import ToldStep, advice_fields, tell
from engine.wording.phrases import percent, place, places_listed, positions
from engine.wording.proof import Marks


def hint(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply(OVER, idle=True)
    view = session.view()
    return hint_reply(session, view, _next_advice(session, view))


def hint_reply(session: BaseSession, view: View, advice: Advice | None) -> Reply:
    wrong = solver.wrong_flags(view)
    warning, flags = wording.wrong_flags_in_words(view, wrong), positions(view.grid, wrong)
    if advice is None:
        return Reply(wording.no_advice(view), data={"advice": None, "wrong_flags": flags})
    return advice_reply(session, advice, after=warning, wrong_flags=flags)


def nudge(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply(OVER, idle=True)
    view = session.view()
    advice = _next_advice(session, view)
    if advice is None:
        return Reply(wording.no_advice(view), data={"kind": None, "clues": []})
    clues = advice.basis.where_to_look() if isinstance(advice.basis, Proof) else []
    said = [wording.nudge_in_words(advice, clues)]
    if solver.wrong_flags(view):
        said.append("Take care: at least one of your flags is provably wrong.")
    data = {"kind": advice.kind and advice.kind.value, "clues": positions(view.grid, clues)}
    if not clues:
        return Reply(*said, data=data)
    marks = Marks(clues[0], [], clues, {})
    return Reply(partial(advice_figure, session, view, marks), *said, data=data)


def _next_advice(session: BaseSession, view: View) -> Advice | None:
    cell = session.cell_to_prove()
    return solver.hint(view, session.first_rule()) if cell is None else solver.why(view, cell)


def why(session: BaseSession, cell: int) -> Reply:
    if session.state() is LOST:
        return Reply(OVER, idle=True)
    advice = solver.why(session.view(), cell, session.first_rule())
    reply = advice_reply(session, advice)
    reply.idle = advice.basis is Obvious.OPEN
    return reply


def more(session: BaseSession, _: None) -> Reply:
    if not session.more:
        return Reply("There is no more to show.")
    page, *rest = session.more
    return Reply(*page.parts, data=page.data, more=rest)


def advice_reply(
    session: BaseSession,
    advice: Advice,
    before: str = "",
    after: str = "",
    command: bool = True,
    **fields: Any,
) -> Reply:
    """The advice in words, on its own board with its marks, and with a page for each step."""
    command = command and (session.can_reveal() or advice.verdict == "mine")
    view, telling = advice.view, tell(advice, command)
    steps = telling.steps if advice.kind and len(telling.steps) > 1 else []
    offer = f"The proof has {len(steps)} steps: type more to go through them."
    afterwards = [after] if after else []
    return Reply(
        partial(advice_figure, session, view, telling.marks),
        f"{before} {telling.text}".lstrip(),
        *afterwards,
        *summary([f"{before} {telling.summary}".lstrip(), offer, *afterwards] if steps else ()),
        data={"advice": advice_fields(advice), **fields},
        more=[_page(session, view, steps, number) for number in range(1, len(steps) + 1)],
    )


def _page(session: BaseSession, view: View, steps: Sequence[ToldStep], number: int) -> Reply:
    text, marks = steps[number - 1]
    note = f"Step {number} of {len(steps)}."
    if number < len(steps) and session.interactive:
        note += " Press Enter for the next."
    data = {
        "step": number,
        "clues": positions(view.grid, marks.clues),
        "letters": wording.letter_fields(view.grid, marks),
    }
    return Reply(partial(advice_figure, session, view, marks, [note]), text, data=data)


def advice_figure(
    session: BaseSession, view: View, marks: Marks, notes: Sequence[str] = ()
) -> Figure:
    """Without notes, the line under the board says what its marks stand for."""
    key = Key(places_listed(view.grid, marks.targets), "the clues" if marks.clues else "")
    return boards.marked_figure(
        view, session.style, Key() if notes else key, notes=notes, **marks._asdict()
    )


# ---- `prob`: the chance of a mine in each unopened cell

OVER = "The game is over. Type review to go over it, or undo to look at the last position."
SHORT = 10_000  # a fraction with a larger denominator tells a person nothing


def prob(session: BaseSession, cell: int | None) -> Reply:
    if session.state() is LOST:
        return Reply(OVER, idle=True)
    view = session.view()
    if view.mines is None:
        return Reply(f"{wording.why_no_odds(view)}.", data={"probabilities": None})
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
    figure = partial(heat_figure, view, chances, focus, cell is not None, session.style)
    return Reply(figure, *said, data=data)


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
    return f"Safest, at {wording.odds_in_words(odds, cells[0])}: {names}."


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


COMMANDS = [
    Command("hint", NOTHING, hint, Group.BASICS,
            "a safe cell, and why", "hint",
            "Finds the safe cell that is easiest to see and proves it, or gives the best guess.",
            Help.TELLS),
    Command("nudge", NOTHING, nudge, Group.ADVICE,
            "where to look", "nudge",
            "Shows where a safe cell can be found and what kind of reasoning it takes, but not "
            "which cell it is.", Help.SOME),
    Command("why", CELL, why, Group.ADVICE,
            "prove one cell", "why 3 4",
            "Proves that (3,4) is safe or a mine, or gives its odds where nothing proves either.",
            Help.TELLS),
    Command("more", NOTHING, more, Group.ADVICE,
            "the next step", "more",
            "Goes through the last proof a step at a time, with the board marked for each. It "
            "also shows the rest of any reply that was too long for the screen.", fair=always),
    Command("prob odds", OPTIONAL_CELL, prob, Group.ADVICE,
            "chances of a mine", "prob",
            "Draws each unopened cell's exact chance of being a mine. prob 3 4 gives one cell's.",
            Help.TELLS),
]  # fmt: skip
