"""`ask`: setting a question, for a move or for a value."""

from collections.abc import Callable
from typing import NamedTuple

from engine.classroom import value_questions
from engine.classroom.move_questions import TASKS, MoveQuestion
from engine.classroom.presenting import slide_that_asks
from engine.classroom.value_questions import Value, ValueQuestion
from engine.console.arguments import (
    Arguments,
    Typed,
    bad_arguments,
    example_cell,
    one_of,
    read_cell,
    read_count,
)
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply, Role, caption
from engine.console.session import Session
from engine.grid import Grid
from engine.text import narrow, visible

OF_A_CELL: dict[str, Callable[[Session, int], Value]] = {
    "number": value_questions.number,
    "opens": value_questions.opens,
    "depth": value_questions.depth,
    "byte": value_questions.byte,
}
OF_A_WAVE: dict[str, Callable[[Session, int, int], Value]] = {
    "wave": value_questions.wave,
    "queue": value_questions.queue,
}
KIND = one_of(*TASKS, *OF_A_CELL, *OF_A_WAVE, "value")


class AskRequest(NamedTuple):
    name: str  # empty, to hear the question in hand again
    cell: int = 0
    wave: int = 0
    answer: str = ""  # the author's own, with a tip for a learner who gets it wrong
    tip: str = ""


def read_request(typed: Typed, grid: Grid) -> AskRequest:
    if not typed.words:
        return AskRequest("")
    name = KIND.read(typed._replace(words=typed.words[:1]), grid)
    rest = Typed(f"ask {name}", typed.words[1:])
    if name in OF_A_CELL:
        return AskRequest(name, read_cell(rest, grid))
    if name in OF_A_WAVE:
        if len(rest.words) != 3:
            raise bad_arguments(f"give a cell and a wave. Try ask {name} {example_cell(grid)} 2")
        cell = read_cell(rest._replace(words=rest.words[:2]), grid)
        wave = read_count(Typed(f"{rest.name} {grid.name(cell)}", rest.words[2:]), grid)
        return AskRequest(name, cell, wave or 1)
    if name == "value":
        return _read_own_answer(typed.rest)
    return AskRequest(KIND.read(typed, grid))


def _read_own_answer(text: str) -> AskRequest:
    """From the words after `ask`, as they were typed."""
    end = narrow(f"{text}#").index("#")
    answer = "".join(text[:end].split(None, 1)[1:]).strip()
    if not all(spelling.strip() for spelling in answer.split("|")):
        raise bad_arguments("ask value needs the right answer. Try ask value 0x7F")
    return AskRequest("value", answer=visible(answer), tip=visible(text[end + 1 :].strip()))


def ask(session: Session, request: AskRequest) -> Reply:
    if not request.name:
        return _ask_again(session)
    question = session.question = _question(session, request)
    return question.pose(session)


def _question(session: Session, request: AskRequest) -> MoveQuestion | ValueQuestion:
    name, cell, wave, answer, tip = request
    if name in TASKS:
        return MoveQuestion(session, name)
    if name in OF_A_CELL:
        return ValueQuestion(name, OF_A_CELL[name](session, cell))
    if name in OF_A_WAVE:
        return ValueQuestion(name, OF_A_WAVE[name](session, cell, wave))
    return ValueQuestion(name, Value(answer, "Type your answer", tip))


def _ask_again(session: Session) -> Reply:
    """In a lesson, with the words that led up to it."""
    question = session.question
    if not isinstance(question, MoveQuestion | ValueQuestion):
        raise bad_arguments("there is no question to repeat. Try ask safe, or help ask")
    posed, slide = question.pose(session), slide_that_asks(session)
    if slide is None:
        return Reply(*posed.parts, data=posed.data, idle=True)
    figure = posed.picture or slide.picture
    return Reply(
        figure, *slide.tables, *caption(slide.words(Role.CAPTION)), data=posed.data, idle=True
    )


# fmt: off
COMMANDS = [
    Command("ask", Arguments("KIND", read_request, KIND.choices), ask, Group.CLASSROOM,
            "set a question", "ask best",
            "ask safe, ask mine, ask chord and ask best have the solver judge the next move, "
            "and only a right one is played. ask number 3 4, ask opens 3 4, ask depth 3 4 and "
            "ask byte 3 4 wait for a value, and so do ask wave 3 4 2 and ask queue 3 4 2, for "
            "wave 2. ask value 0x7F waits for an answer of your own. Alone, ask repeats the "
            "question.", Help.TELLS),
]
# fmt: on
