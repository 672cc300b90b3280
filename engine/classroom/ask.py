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
    answer: str = ""  # the right one, which the author of a lesson gives to `ask value`
    tip: str = ""  # what that author says to a learner who gets it wrong


def read_request(typed: Typed, grid: Grid) -> AskRequest:
    if not typed.words:
        return AskRequest("")
    name = KIND.read(Typed(typed.name, typed.words[:1]), grid)
    rest = typed.words[1:]
    command = f"ask {name}"  # a refusal shows this in its example
    if name in OF_A_CELL:
        return AskRequest(name, cell=read_cell(Typed(command, rest), grid))
    if name in OF_A_WAVE:
        if len(rest) != 3:  # a row, a column and a wave
            raise bad_arguments(f"give a cell and a wave. Try {command} {grid.example_cell()} 2")
        cell = read_cell(Typed(command, rest[:2]), grid)
        wave = read_count(Typed(f"{command} {grid.name(cell)}", rest[2:]), grid)
        assert wave is not None, "a count is missing only if there are no words"
        return AskRequest(name, cell=cell, wave=wave)
    if name == "value":
        return _read_own_answer(typed.rest)
    # A question about a move takes only its name. Given the whole line, KIND refuses anything more.
    KIND.read(typed, grid)
    return AskRequest(name)


def _read_own_answer(text: str) -> AskRequest:
    """Read the answer and the tip from such a text as "value 4|four # Count them."."""
    # A full-width # starts a comment too, so the search is in a narrowed copy of the same length.
    comment_at = narrow(text).find("#")
    tip = ""
    if comment_at != -1:
        tip = text[comment_at + 1 :].strip()
        text = text[:comment_at]
    words = text.split(maxsplit=1)  # the word "value", and all that follows it
    answer = words[1].strip() if len(words) > 1 else ""
    if not all(spelling.strip() for spelling in answer.split("|")):
        raise bad_arguments("ask value needs the right answer. Try ask value 0x7F")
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
    """Repeat the question in hand. In a lesson, the words that led up to it come too."""
    if not isinstance(session.question, MoveQuestion | ValueQuestion):
        raise bad_arguments("there is no question to repeat. Try ask safe, or help ask")
    posed = session.question.pose(session)
    slide = slide_that_asks(session)
    if slide is None:
        posed.gave_nothing_away = True
        return posed
    return Reply(
        picture=posed.picture or slide.picture,
        tables=slide.tables,
        captions=slide.captions,
        data=posed.data,
        gave_nothing_away=True,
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
