"""Stepping through a demo or a lesson."""

from copy import copy

from engine.console.classroom.script import Presentation, Slide
from engine.console.input.words import visible
from engine.console.reply import Refusal, Reply
from engine.console.respond import respond
from engine.console.session import Session

NO_SCRIPT = "No demo or lesson is running. Start one with mines lesson or mines --demo SCRIPT."
THE_END = "That is the end. You can play on, go back, or quit."
MOST_STEPS_BACK = 200


def begin(session: Session, reply: Reply) -> Reply:
    """The first screen: a script that opens by choosing its board starts on that board."""
    show = session.presentation
    assert show is not None
    reply.caption = show.take_caption()
    if show.next_name() in ("setup", "new", "load"):
        first = _run(session, *show.take())
        if first.error:
            raise Refusal(first.error, f"script line {first.line}: {first.text[0]}")
        reply.text = first.text
        reply.add(win=session.game.win, first=session.game.first)
    return carry_on(session, reply)


def forward(session: Session, _: None) -> Reply:
    show = session.presentation
    if session.question:
        from engine.console.classroom.questions import give_answer

        if answer := give_answer(session):
            return answer
        session.question = None
    if show is None:
        return Reply(NO_SCRIPT)
    if show.is_asking():  # other commands have played the question away
        return _show_again(session, show).add("Here is the question's position again.")
    if show.is_over():
        return Reply(THE_END)
    is_secret = show.next_name() == "setup"
    number, line = show.take()
    reply = _run(session, number, line)
    reply.played = "" if is_secret else visible(line)
    return carry_on(session, reply)


def back(session: Session, _: None) -> Reply:
    show = session.presentation
    if show is None:
        return Reply(NO_SCRIPT)
    if len(show.shown) > 1:
        show.shown.pop()
    return _show_again(session, show)


def _show_again(session: Session, show: Presentation) -> Reply:
    show.at, snapshot, earlier = show.shown[-1]
    session.restore(snapshot)
    reply = Reply(*earlier.text, figure=earlier.figure or session.board, whole=True)
    reply.table, reply.caption = earlier.table, earlier.caption
    return reply.add(question=session.question) if session.question else reply


def carry_on(session: Session, reply: Reply) -> Reply:
    """Add the captions that follow a step, and set the question that follows them."""
    show = session.presentation
    if show is None:
        return reply
    if not session.question:
        reply.caption = [*reply.caption, *show.take_caption()]
        if show.next_name() == "ask":
            _set_question(session, show, reply)
        elif show.is_over() and not session.finished:
            reply.caption = [*reply.caption, THE_END]
    show.shown.append(Slide(show.at, session.snapshot(), copy(reply)))
    del show.shown[:-MOST_STEPS_BACK]
    return reply


def _set_question(session: Session, show: Presentation, reply: Reply) -> None:
    asked = _run(session, *show.lines[show.at])
    if not asked.error:  # a faulty one is left to be the next step, and refused like any other
        show.take()
        reply.caption = [*reply.caption, *asked.text]
        reply.figure = reply.figure or asked.figure
        reply.add(question=session.question)


def _run(session: Session, number: int, line: str) -> Reply:
    # Hidden while its line runs, so that a script's own `next` or `back` cannot loop for ever.
    show, session.presentation = session.presentation, None
    try:
        reply = respond(session, line) or Reply()
    finally:
        session.presentation = show
    reply.line = number
    return reply
