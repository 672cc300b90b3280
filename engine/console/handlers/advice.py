"""The solver's advice: `hint`, `nudge` and `why`, and `more` to step through a proof."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.console.command import Command, Group, Help
from engine.console.drawing import boards
from engine.console.drawing.figure import Figure, Key
from engine.console.handlers import odds
from engine.console.handlers.odds import OVER
from engine.console.input.arguments import CELL, NOTHING
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.session import BaseSession
from engine.solver import advice as solver
from engine.solver.advice import Advice
from engine.solver.proofs.proof import Proof
from engine.terms import LOST, PLAYING
from engine.view import View
from engine.wording.english.advice import no_advice, nudge_in_words, wrong_flags_in_words
from engine.wording.fields import advice_fields, letter_fields
from engine.wording.letters import Marks
from engine.wording.phrases import places_listed
from engine.wording.telling import Step, tell


def hint(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply([OVER], idle=True)
    view = session.view()
    return hint_reply(session, view, _next_advice(session, view))


def hint_reply(session: BaseSession, view: View, advice: Advice | None) -> Reply:
    wrong = solver.wrong_flags(view)
    warning, flags = wrong_flags_in_words(view, wrong), positions(view.grid, wrong)
    if advice is None:
        return Reply([no_advice(view)], data={"advice": None, "wrong_flags": flags})
    return advice_reply(session, advice, after=warning, wrong_flags=flags)


def nudge(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply([OVER], idle=True)
    view = session.view()
    advice = _next_advice(session, view)
    if advice is None:
        return Reply([no_advice(view)], data={"kind": None, "clues": []})
    clues = advice.basis.where_to_look() if isinstance(advice.basis, Proof) else []
    said = [nudge_in_words(advice, clues)]
    if solver.wrong_flags(view):
        said.append("Take care: at least one of your flags is provably wrong.")
    data = {"kind": advice.kind and advice.kind.value, "clues": positions(view.grid, clues)}
    if not clues:
        return Reply(said, data=data)
    marks = Marks(clues[0], [], clues, {})
    return Reply(said, partial(marked_figure, session, view, marks), data=data)


def _next_advice(session: BaseSession, view: View) -> Advice | None:
    cell = session.cell_to_prove()
    return solver.hint(view, session.first_rule()) if cell is None else solver.why(view, cell)


def why(session: BaseSession, cell: int) -> Reply:
    if session.state() is LOST:
        return Reply([OVER], idle=True)
    return advice_reply(session, solver.why(session.view(), cell, session.first_rule()))


def more(session: BaseSession, _: None) -> Reply:
    if not session.more:
        return Reply(["There is no more to show."])
    return session.more[0]._replace(more=session.more[1:])


def advice_reply(
    session: BaseSession,
    advice: Advice,
    before: str = "",
    after: str = "",
    command: bool = True,
    **fields: Any,
) -> Reply:
    """The advice in words, on its own board with its marks, and with a page for each step."""
    command = command and (session.can_reveal or advice.verdict == "mine")
    view, telling = advice.view, tell(advice, command)
    steps = telling.steps if advice.kind and len(telling.steps) > 1 else []
    offer = f"The proof has {len(steps)} steps: type more to go through them."
    afterwards = [after] if after else []
    return Reply(
        [f"{before} {telling.text}".lstrip(), *afterwards],
        partial(marked_figure, session, view, telling.marks),
        data={"advice": advice_fields(advice), **fields},
        brief=[f"{before} {telling.summary}".lstrip(), offer, *afterwards] if steps else (),
        more=[_page(session, view, steps, number) for number in range(1, len(steps) + 1)],
    )


def _page(session: BaseSession, view: View, steps: Sequence[Step], number: int) -> Reply:
    text, marks = steps[number - 1]
    note = f"Step {number} of {len(steps)}."
    if number < len(steps) and session.interactive:
        note += " Press Enter for the next."
    data = {
        "step": number,
        "clues": positions(view.grid, marks.clues),
        "letters": letter_fields(view.grid, marks),
    }
    return Reply([text], partial(marked_figure, session, view, marks, [note]), data=data)


def marked_figure(
    session: BaseSession, view: View, marks: Marks, notes: Sequence[str] = ()
) -> Figure:
    """Without notes, the line under the board says what its marks stand for."""
    key = Key(places_listed(view.grid, marks.targets), "the clues" if marks.clues else "")
    return boards.marked_figure(
        view, session.style, Key() if notes else key, notes=notes, **marks._asdict()
    )


# fmt: off
COMMANDS = [
    Command("hint", NOTHING, hint, Group.BASICS,
            "a safe cell, and why", "hint",
            "Finds the safe cell that is easiest to see and proves it, or gives the best guess.",
            Help.SOME),
    Command("nudge", NOTHING, nudge, Group.ADVICE,
            "where to look", "nudge",
            "Shows where a safe cell can be found and what kind of reasoning it takes, but not "
            "which cell it is.", Help.SOME),
    Command("why", CELL, why, Group.ADVICE,
            "prove one cell", "why 3 4",
            "Proves that (3,4) is safe or a mine, or gives its odds where nothing proves either.",
            Help.SOME),
    Command("more", NOTHING, more, Group.ADVICE,
            "the next step", "more",
            "Goes through the last proof a step at a time, with the board marked for each. It "
            "also shows the rest of any reply that was too long for the screen."),
    *odds.COMMANDS,
]
# fmt: on
