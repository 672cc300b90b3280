"""`ask`: setting a question, which waits for a move or for a value."""

from typing import NamedTuple

from ..console.arguments import Arguments, one_of, read_cell, read_count
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..play.history import Help
from ..terms import Refusal
from ..wording.text import narrow, visible
from . import values
from .move_questions import TASKS, MoveQuestion
from .right_moves import RightMoves
from .slides import slide_that_asks
from .value_questions import ValueQuestion
from .values import Value

OF_A_CELL = {
    "number": values.number,
    "opens": values.opens,
    "depth": values.depth,
    "byte": values.byte,
}
OF_A_WAVE = {"wave": values.wave, "queue": values.queue}
KIND = one_of(*TASKS, *OF_A_CELL, *OF_A_WAVE, "value")


class AskRequest(NamedTuple):
    name: str  # empty, to hear the question in hand again
    cell: int = 0
    wave: int = 0
    answer: str = ""  # the author's own
    tip: str = ""  # for a learner who gets that wrong


def read_request(typed: Typed, grid: Grid) -> AskRequest:
    if not typed.words:
        return AskRequest("")
    name = KIND.read(Typed(typed.name, typed.words[:1]), grid)
    rest = typed.words[1:]
    if name in OF_A_CELL:
        return AskRequest(name, cell=read_cell(Typed(f"ask {name}", rest), grid))
    if name in OF_A_WAVE:
        if len(rest) != 3:
            raise bad_arguments(f"give a cell and a wave. Try ask {name} {grid.example_cell()} 2")
        cell = read_cell(Typed(f"ask {name}", rest[:2]), grid)
        wave = read_count(Typed(f"ask {name} {grid.name(cell)}", rest[2:]), grid)
        return AskRequest(name, cell=cell, wave=wave or 1)
    if name == "value":
        return _read_own_answer(typed.rest)
    return AskRequest(KIND.read(typed, grid))  # which refuses any further words


def _read_own_answer(text: str) -> AskRequest:
    """From such a text as "value 4|four # Count them.", just as it was typed."""
    comment_at = narrow(f"{text}#").index("#")
    words = text[:comment_at].split(maxsplit=1)
    answer = words[1].strip() if len(words) > 1 else ""
    if not all(spelling.strip() for spelling in answer.split("|")):
        raise bad_arguments("ask value needs the right answer. Try ask value 0x7F")
    tip = text[comment_at + 1 :].strip()
    return AskRequest("value", answer=visible(answer), tip=visible(tip))


def ask(session: Session, request: AskRequest) -> Reply:
    if not request.name:
        return _ask_again(session)
    question = _question(session, request)
    session.question = question
    return question.pose(session)


def _question(session: Session, request: AskRequest) -> MoveQuestion | ValueQuestion:
    name = request.name
    if name in TASKS:
        if not (session.game.dealt and RightMoves(session).one_answer(name)):
            raise Refusal("no_answer", f"ask {name} has no right answer in this position.")
        return MoveQuestion(name)
    if name in OF_A_CELL:
        return ValueQuestion(name, OF_A_CELL[name](session, request.cell))
    if name in OF_A_WAVE:
        return ValueQuestion(name, OF_A_WAVE[name](session, request.cell, request.wave))
    return ValueQuestion(name, Value(request.answer, "Type your answer", request.tip))


def _ask_again(session: Session) -> Reply:
    """In a lesson, with the words that led up to it."""
    if not isinstance(session.question, MoveQuestion | ValueQuestion):
        raise bad_arguments("there is no question to repeat. Try ask safe, or help ask")
    posed = session.question.pose(session)
    slide = slide_that_asks(session)
    if slide is None:
        posed.idle = True
        return posed
    return Reply(
        picture=posed.picture or slide.picture,
        tables=slide.tables,
        captions=slide.captions,
        data=posed.data,
        idle=True,
    )


COMMANDS = [
    Command(
        name="ask",
        arguments=Arguments("KIND", read_request, choices=KIND.choices),
        handler=ask,
        group=Group.CLASSROOM,
        summary="set a question",
        example="ask best",
        details="ask safe, ask mine, ask chord and ask best have the solver judge the next move, "
        "and only a right one is played. ask number 3 4, ask opens 3 4, ask depth 3 4 and "
        "ask byte 3 4 wait for a value, and so do ask wave 3 4 2 and ask queue 3 4 2, for "
        "wave 2. ask value 0x7F waits for an answer of your own. Alone, ask repeats the "
        "question.",
        helps=Help.TELLS,
        in_puzzle=False,
    ),
]
