"""Stepping through a demo, a lesson or practice."""

from argparse import Namespace

from engine.console.classroom.practice import Practice, kind_named
from engine.console.classroom.presentation import SECRET, Presentation, Slide
from engine.console.classroom.scripts import lesson_titles, read_lesson, read_script
from engine.console.command import Command, Group
from engine.console.drawing.table import Table
from engine.console.input.arguments import NOTHING
from engine.console.input.words import visible
from engine.console.reply import Refusal, Reply, Response, Words
from engine.console.respond import respond
from engine.console.session import Session

NO_SCRIPT = "No demo or lesson is running. Start one with mines lesson or mines --demo SCRIPT."
THE_END = "That is the end. You can play on, go back, or quit."
MOST_STEPS_BACK = 200


def first_screen(session: Session, options: Namespace, notes: list[str]) -> Response:
    """A script that opens by choosing its board starts on that board."""
    if options.lesson == "":
        session.finished = True
        return Response("lesson", _lesson_list())
    show, warnings = _presentation(options)
    session.presentation = show
    caption = show.take_caption()
    if show.next_name() in ("setup", "new", "load"):
        first = _run(session, *show.take())
        if first.error:
            raise Refusal(first.error, f"script line {first.line}: {first.text[0]}")
        notes = list(first.text)
    reply = Reply(notes, session.board, data=session.rule_fields(), whole=True, caption=caption)
    return Response("start", carry_on(session, reply), warnings)


def _presentation(options: Namespace) -> tuple[Presentation, Words]:
    if options.practice is not None:
        return Practice(kind_named(options.practice or "single"), options.seed), ()
    text, warnings = read_lesson(options.lesson) if options.lesson else read_script(options.demo)
    return Presentation(text, options.delay, is_lesson=bool(options.lesson)), warnings


def _lesson_list() -> Reply:
    titles = lesson_titles()
    table = Table([(str(n), *lesson) for n, lesson in enumerate(titles.items(), 1)])
    said = ["Start one with mines lesson NAME, or its number. mines practice sets puzzles."]
    return Reply(said, data={"lessons": titles}, tables=[table])


def forward(session: Session, _: None) -> Reply:
    show = session.presentation
    if session.question:
        if answer := session.question.give_answer(session):
            return answer
        session.question = None
        if show is None:
            return Reply(["The question has no answer in this position, so it is dropped."])
    if show is None:
        return Reply([NO_SCRIPT])
    if show.is_asking():  # other commands have played the question away
        return _show_again(session, show, "Here is the question's position again.")
    if show.is_over():
        return Reply([THE_END])
    is_secret = show.next_name() in SECRET
    number, line = show.lines[show.at]
    step = _run(session, number, line, "" if is_secret else visible(line))
    show.take()  # only now, so that a step which Ctrl-C calls off is still the next
    return carry_on(session, step)


def back(session: Session, _: None) -> Reply:
    show = session.presentation
    if show is None:
        return Reply([NO_SCRIPT])
    if len(show.shown) > 1:
        show.shown.pop()
    return _show_again(session, show)


def _show_again(session: Session, show: Presentation, *remark: str) -> Reply:
    show.at, snapshot, earlier = show.shown[-1]
    session.restore(snapshot)
    return Reply(
        [*earlier.text, *remark],
        earlier.figure or session.board,
        data={"question": session.question.name} if session.question else None,
        whole=True,
        tables=earlier.tables,
        more=earlier.more,
        caption=earlier.caption,
    )


def slide_that_asks(session: Session) -> Reply | None:
    """The slide that set the question in hand; None if it was typed instead."""
    show = session.presentation
    is_scripted = show and show.shown[-1].snapshot["question"] is session.question
    return show.shown[-1].reply if show and is_scripted else None


def note_try(session: Session, result: str) -> list[str]:
    """Tell the lesson how a try at its question went. Practice may have a word to say."""
    show = session.presentation
    return show.note(result) if show and show.is_asking() else []


def carry_on(session: Session, step: Reply) -> Reply:
    """The slide for a step: its reply, the captions that follow it, and their question."""
    show = session.presentation
    if show is None:
        return step
    caption, asked = list(step.caption), Reply()
    if not session.question:
        caption += show.take_caption()
        if show.next_name() == "ask":
            asked = _set_question(session, show)
        elif show.is_over() and not session.finished:
            caption.append(THE_END)
    # A question about the plain board goes under the picture that the script has just drawn.
    keeps_picture = step.cmd and step.figure and asked.figure == session.board
    slide = step._replace(
        caption=[*caption, *asked.text],
        figure=step.figure if keeps_picture else asked.figure or step.figure,
        data={**(step.data or {}), **(asked.data or {}), **show.fields()},
    )
    show.shown.append(Slide(show.at, session.snapshot(), slide))
    del show.shown[:-MOST_STEPS_BACK]
    return slide


def _set_question(session: Session, show: Presentation) -> Reply:
    asked = _run(session, *show.lines[show.at])
    if asked.error:  # a faulty one is left to be the next step, and refused like any other
        return Reply()
    show.take()
    return asked


def _run(session: Session, number: int, line: str, played: str = "") -> Reply:
    # Hidden while its line runs, so that a script's own `next` or `back` cannot loop for ever.
    show, session.presentation = session.presentation, None
    try:
        name, reply, _ = respond(session, line) or Response("", Reply())
    finally:
        session.presentation = show
    return reply._replace(cmd=name, line=number, played=played)


# fmt: off
COMMANDS = [
    Command("next skip", NOTHING, forward, Group.CLASSROOM,
            "go on in a lesson", "next",
            "Plays the next step of a demo or lesson, as Enter does, or answers its question."),
    Command("back", NOTHING, back, Group.CLASSROOM,
            "step back in one", "back",
            "Returns to the previous step of a demo or lesson."),
]
# fmt: on
