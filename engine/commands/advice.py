"""The solver's advice: `hint`, `nudge` and `why`, and `more` to step through a proof."""

from collections.abc import Sequence
from copy import copy
from functools import partial

from ..console.arguments import CELL, NOTHING
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import BaseSession
from ..play.history import Help
from ..screen.boards import marked_figure
from ..screen.figure import Figure, Key
from ..solver import advice as solver
from ..solver.advice import Advice, Obvious
from ..solver.proof import Proof
from ..terms import LOST, PLAYING
from ..view import View
from ..wording import advice as wording
from ..wording.advice import ToldStep, advice_fields, tell
from ..wording.phrases import places_listed, positions
from ..wording.proof import Marks

LONGEST_PROOF = 300  # characters. A person gets a longer one a step at a time, under its board


def hint(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply([game_over_in_words(session)])
    view = session.view()
    return hint_reply(session, view, _next_advice(session, view))


def hint_reply(session: BaseSession, view: View, advice: Advice | None) -> Reply:
    wrong_flags = solver.wrong_flags(view)
    if advice is None:
        reply = Reply([wording.no_advice(view)], data={"advice": None})
    else:
        reply = advice_reply(session, advice)
        if wrong_flags:
            reply.text = [*reply.text, wording.wrong_flags_in_words(view, wrong_flags)]
    reply.data["wrong_flags"] = positions(view.grid, wrong_flags)
    return reply


def nudge(session: BaseSession, _: None) -> Reply:
    if session.state() is not PLAYING:
        return Reply([game_over_in_words(session)])
    view = session.view()
    advice = _next_advice(session, view)
    if advice is None:
        return Reply([wording.no_advice(view)], data={"kind": None, "clues": []})
    clues = advice.basis.where_to_look() if isinstance(advice.basis, Proof) else []
    said = [wording.nudge_in_words(advice, clues)]
    if solver.wrong_flags(view):
        said.append("Take care: at least one of your flags is provably wrong.")
    reply = Reply(said)
    reply.data["kind"] = advice.kind.value if advice.kind else None
    reply.data["clues"] = positions(view.grid, clues)
    if clues:
        marks = Marks(focus=clues[0], targets=[], clues=clues, letters={})
        reply.picture = partial(advice_figure, session, view, marks)
    return reply


def _next_advice(session: BaseSession, view: View) -> Advice | None:
    cell = session.cell_to_prove()
    if cell is not None:
        return solver.why(view, cell)
    return solver.hint(view)


def why(session: BaseSession, cell: int) -> Reply:
    if session.state() is LOST:
        return Reply([game_over_in_words(session)])
    advice = solver.why(session.view(), cell)
    reply = advice_reply(session, advice)
    reply.gave_nothing_away = advice.basis is Obvious.OPEN
    return reply


def more(session: BaseSession, _: None) -> Reply:
    if not session.more:
        return Reply(["There is no more to show."])
    page = copy(session.more[0])
    page.more = session.more[1:]
    return page


def game_over_in_words(session: BaseSession) -> str:
    """What is said in place of advice, once the game has ended."""
    if session.is_puzzle():  # it has no undo
        return "The puzzle is over. Type puzzle for another."
    return "The game is over. Type review to go over it, or undo to look at the last position."


# ---- Advice as a reply


def advice_reply(
    session: BaseSession, advice: Advice, lead: str = "", with_command: bool = True
) -> Reply:
    """The advice in words, on its own board with its marks, and with a page for each step.

    `lead` comes before the words. They end with what to type, if that is wanted.
    """
    # A lesson's question may refuse a reveal, but a flag is always allowed.
    may_suggest_command = session.may_advise_a_reveal() or advice.verdict == "mine"
    telling = tell(advice, with_command=with_command and may_suggest_command)
    is_proof = advice.kind is not None  # only a proof has a kind of reasoning
    pages = []
    if is_proof and len(telling.steps) > 1:  # a single step needs no page of its own
        for number in range(1, len(telling.steps) + 1):
            pages.append(_page(session, advice.view, telling.steps, number))
    text = telling.text
    offer = []
    if session.interactive and pages and len(text) > LONGEST_PROOF:
        text = telling.summary
        offer = [f"The proof has {len(pages)} steps: press Enter to go through them."]
    return Reply(
        text=[f"{lead} {text}".lstrip(), *offer],
        picture=partial(advice_figure, session, advice.view, telling.marks),
        data={"advice": advice_fields(advice)},
        more=pages,
    )


def _page(session: BaseSession, view: View, steps: Sequence[ToldStep], number: int) -> Reply:
    step = steps[number - 1]
    note = f"Step {number} of {len(steps)}."
    if number < len(steps) and session.interactive:
        note += " Press Enter for the next."
    data = {
        "step": number,
        "clues": positions(view.grid, step.marks.clues),
        "letters": wording.letter_fields(view.grid, step.marks),
    }
    return Reply([step.text], partial(advice_figure, session, view, step.marks, note), data=data)


def advice_figure(session: BaseSession, view: View, marks: Marks, note: str = "") -> Figure:
    """The board with these marks. Under it stands the note if there is one, or else their key."""
    key = Key(places_listed(view.grid, marks.targets), "the clues" if marks.clues else "")
    return marked_figure(
        view,
        session.style,
        key=Key() if note else key,
        targets=marks.targets,
        clues=marks.clues,
        letters=marks.letters,
        focus=marks.focus,
        notes=[note] if note else [],
    )


MORE = Command(
    name="more",
    arguments=NOTHING,
    handler=more,
    group=Group.ADVICE,
    summary="the next step",
    example="more",
    details="Goes through the last proof a step at a time, with the board marked for each. It "
    "also shows the rest of any reply that was too long for the screen.",
    fair=True,
)
COMMANDS = [
    Command(
        name="hint",
        arguments=NOTHING,
        handler=hint,
        group=Group.BASICS,
        summary="a safe cell, and why",
        example="hint",
        details="Finds the safe cell that is easiest to see and proves it, or gives the best "
        "guess.",
        helps=Help.TELLS,
    ),
    Command(
        name="nudge",
        arguments=NOTHING,
        handler=nudge,
        group=Group.ADVICE,
        summary="where to look",
        example="nudge",
        details="Shows where a safe cell can be found and what kind of reasoning it takes, but "
        "not which cell it is.",
        helps=Help.SOME,
    ),
    Command(
        name="why",
        arguments=CELL,
        handler=why,
        group=Group.ADVICE,
        summary="prove one cell",
        example="why 3 4",
        details="Proves that (3,4) is safe or a mine, or gives its odds where nothing proves "
        "either.",
        helps=Help.TELLS,
    ),
    MORE,
]
