"""Stepping through a demo, a lesson or practice: `next` and `back`.

A slide is the reply to one line of the script, with the captions and any question that follow it.
"""

from collections.abc import Sequence

from ..console.arguments import NOTHING
from ..console.command import Command, Group
from ..console.reply import Clearing, Reply
from ..console.session import Session
from ..play.history import Help
from ..repl import respond
from ..terms import Refusal
from ..wording.text import visible
from .script import OPENINGS, SECRET, Script, Slide, script_of

NO_SCRIPT = "No demo or lesson is running. Type lesson for the list."
MOST_STEPS_BACK = 200


def first_slide(session: Session, script: Script, said: Sequence[str]) -> Reply:
    """Start the script. One that opens by choosing its board starts on that board."""
    session.presentation = script
    title = script.take_captions()
    if script.next_name() in OPENINGS:
        opening = _run_next_line(session, script)
        if opening.error:
            raise Refusal(opening.error, opening.complaint())
        script.at += 1
        said = opening.text
    step = Reply(said, session.board, notes=script.warnings(), captions=title)
    step.data = session.start_fields()
    return as_slide(session, step)


def forward(session: Session, _: None) -> Reply:
    script = script_of(session)
    if session.question:
        answer = session.question.give_answer(session)
        if answer:
            return answer
        session.question = None
        if script is None:
            return Reply(["The question has no answer in this position, so it is dropped."])
    if script is None:
        return Reply([NO_SCRIPT])
    if script.is_asking():  # other commands have played the question away
        again = _show_again(session, script)
        again.text = [*again.text, "Here is the question's position again."]
        return again
    if script.is_over():
        return Reply([script.the_end])
    line = script.lines[script.at]
    if script.question_waits:
        return as_slide(session, Reply(picture=session.board))
    step = _run_next_line(session, script)
    script.at += 1  # only now, so that a step which Ctrl-C calls off is still the next
    if line.name not in SECRET:
        step.echo = visible(line.text)
    return as_slide(session, step)


def back(session: Session, _: None) -> Reply:
    script = script_of(session)
    if script is None:
        return Reply([NO_SCRIPT])
    if len(script.shown) > 1:
        script.shown.pop()
    return _show_again(session, script)


def _show_again(session: Session, script: Script) -> Reply:
    slide = script.shown[-1]
    script.at = slide.at
    script.question_waits = slide.question_waits
    session.restore(slide.snapshot)
    data = session.game_fields()
    if session.question:
        data["question"] = session.question.name
    return Reply(
        text=slide.reply.text,
        picture=slide.reply.picture or session.board,
        tables=slide.reply.tables,
        captions=slide.reply.captions,
        more=slide.reply.more,
        clearing=slide.reply.clearing,
        data=data,
    )


def as_slide(session: Session, slide: Reply) -> Reply:
    """Add to a step's reply what follows it in the script, and remember it for `back`."""
    script = script_of(session)
    if script is None:
        return slide
    if script.is_lesson:
        slide.clearing = Clearing.NEW_SCREEN
    script.question_waits = _question_must_wait(session, script, slide)
    if session.question is None and not script.question_waits:
        slide.captions = [*slide.captions, *script.take_captions()]
        if script.next_name() == "ask":
            _add_question(session, script, slide)
        elif script.is_over() and not session.finished:
            slide.captions = [*slide.captions, script.the_end]
    slide.data.update(script.fields())
    script.shown.append(
        Slide(script.at, session.snapshot(), slide, session.question, script.question_waits)
    )
    del script.shown[:-MOST_STEPS_BACK]
    if session.xray:  # so the new slide shows the mines
        session.note_help(Help.TELLS)
    return slide


def _question_must_wait(session: Session, script: Script, slide: Reply) -> bool:
    """The next question would put its own board in place of one that is worth a slide."""
    if not session.sees_slides or not script.asks_next():
        return False
    is_verdict = "answer" in slide.data
    is_x_rayed_move = session.xray and bool(slide.changed)
    return is_verdict or is_x_rayed_move


def _add_question(session: Session, script: Script, slide: Reply) -> None:
    asked = _run_next_line(session, script)
    if asked.error:  # a faulty one is left to be the next step, and refused like any other
        return
    script.at += 1
    slide.captions = [*slide.captions, *asked.text]
    slide.data.update(asked.data)
    # A question about the plain board goes under the picture that the script has just drawn.
    keeps_picture = slide.cmd and slide.picture and asked.picture == session.board
    if asked.picture and not keeps_picture:
        slide.picture = asked.picture


def _run_next_line(session: Session, script: Script) -> Reply:
    line = script.lines[script.at]
    # The script is hidden meanwhile, so that a `next` or `back` in it cannot loop for ever.
    session.presentation = None
    try:
        reply = respond(session, line.text) or Reply()
    finally:
        session.presentation = script
    reply.script_line = line.number
    return reply


# ---- For the questions


def slide_that_asks(session: Session) -> Reply | None:
    """The slide that set the question in hand; None if it was typed instead."""
    script = script_of(session)
    if script and script.shown[-1].question is session.question:
        return script.shown[-1].reply
    return None


def note_try(session: Session, result: str) -> list[str]:
    """Tell the lesson how a try at its question went. Practice may have a word to say."""
    script = script_of(session)
    if script and script.is_asking():
        return script.note_try(result)
    return []


COMMANDS = [
    Command(
        name="next",
        other_names=["skip"],
        arguments=NOTHING,
        handler=forward,
        group=Group.CLASSROOM,
        summary="go on in a lesson",
        example="next",
        details="Plays the next step of a demo or lesson, as Enter does, or answers its question.",
    ),
    Command(
        name="back",
        arguments=NOTHING,
        handler=back,
        group=Group.CLASSROOM,
        summary="step back in one",
        example="back",
        details="Returns to the previous step of a demo or lesson.",
    ),
]
