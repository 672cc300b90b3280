"""When a demo or lesson takes its next step: at a person's Enter, or by itself in a pipe."""

import time
from collections.abc import Iterable, Iterator

from engine.console.classroom.move_questions import TASKS
from engine.console.input.prompt import PROMPT, ask, enter_within
from engine.console.session import Session


def next_line(session: Session) -> str:
    show, on_enter = session.presentation, session.on_enter()
    if session.question:
        wanted = "move" if session.question.name in TASKS else "answer"
        return ask(f"your {wanted}> ").strip() or on_enter or "ask"
    if show is None or show.is_over():
        return ask(PROMPT).strip() or on_enter
    if show.delay is not None:
        if not enter_within(show.delay):
            return on_enter or "next"
        if line := ask("").strip():
            return line
        print("Paused.")
    upcoming = on_enter or show.upcoming()
    line = ask(f"[Enter: {upcoming}] ").strip()
    # A learner may type the command that the prompt shows, and it must not then be played twice.
    return line if line not in ("", upcoming) else on_enter or "next"


def paced(lines: Iterable[tuple[int, str]], session: Session) -> Iterator[tuple[int, str]]:
    """Piped lines, with a `next` wherever a person would press Enter.

    A demo takes an empty line for Enter. A lesson runs on to each question by itself. Once the
    input ends, both play to their end, and practice stops.
    """
    show, number = session.presentation, 0
    assert show is not None

    def run_on() -> Iterator[tuple[int, str]]:
        while show.is_lesson and not (show.is_over() or session.question):
            yield number, "next"

    yield from run_on()
    for number, line in lines:
        is_enter = not (line.strip() or show.is_over() or session.question)
        yield number, "next" if is_enter else line
        yield from run_on()
    while not show.is_endless and (session.question or not show.is_over()):
        time.sleep(show.delay or 0)
        yield number, "next"
