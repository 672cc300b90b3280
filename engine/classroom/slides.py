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
    """Start the script. `said` is the news of the game in hand, for the first screen."""
    session.presentation = script
    title = script.take_captions()
    if script.next_name() in OPENINGS:  # the script starts on a board of its own
        opening = _run_next_line(session, script)
        if opening.error:
            raise Refusal(opening.error, opening.complaint())
        script.at += 1
        said = opening.text  # the earlier news was of a game that is now gone
    reply = Reply(said, session.board, notes=script.warnings(), captions=title)
    reply.data = session.start_fields()
    return as_slide(session, reply)


def forward(session: Session, _: None) -> Reply:
    """The handler of `next`. It answers the question in hand, or else plays the next step."""
    script = script_of(session)
    if session.question:
        answer = session.question.give_answer(session)
        if answer:
            return answer
        # The position has changed since the question was set, and no answer is left.
        session.question = None
        if script is None:
            return Reply(["The question has no answer in this position, so it is dropped."])
    if script is None:
        return Reply([NO_SCRIPT])
    return _next_step(session, script)


def _next_step(session: Session, script: Script) -> Reply:
    if script.is_asking():  # the slide's question was never answered, but lost to other commands
        again = _show_again(session, script)
        again.text = [*again.text, "Here is the question's position again."]
        return again
    if script.is_over():
        return Reply([script.the_end])
    if script.question_put_off:  # `as_slide` adds the question to this plain board
        return as_slide(session, Reply(picture=session.board))
    line = script.lines[script.at]
    reply = _run_next_line(session, script)
    script.at += 1  # only now, so that a step which Ctrl-C calls off is still the next
    if line.name not in SECRET:
        reply.echo = visible(line.text)
    return as_slide(session, reply)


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
    script.question_put_off = slide.question_put_off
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


def as_slide(session: Session, reply: Reply) -> Reply:
    """Add to a step's reply what follows it in the script, and remember it for `back`."""
    script = script_of(session)
    if script is None:
        return reply
    if script.is_lesson:
        reply.clearing = Clearing.NEW_SCREEN
    script.question_put_off = _must_put_off_question(session, script, reply)
    if session.question is None and not script.question_put_off:
        reply.captions = [*reply.captions, *script.take_captions()]
        if script.next_name() == "ask":
            _add_question(session, script, reply)
        elif script.is_over() and not session.finished:
            reply.captions = [*reply.captions, script.the_end]
    reply.data.update(script.fields())

    slide = Slide(
        at=script.at,
        snapshot=session.snapshot(),
        reply=reply,
        question=session.question,
        question_put_off=script.question_put_off,
    )
    script.shown.append(slide)
    if len(script.shown) > MOST_STEPS_BACK:
        del script.shown[0]
    if session.xray:  # the new slide shows the mines, which counts as help
        session.note_help(Help.TELLS)
    return reply


def _must_put_off_question(session: Session, script: Script, reply: Reply) -> bool:
    """Whether this reply should be seen before the next question replaces its board."""
    if not session.sees_slides or not script.asks_next():
        return False
    is_verdict = "answer" in reply.data
    is_x_rayed_move = session.xray and bool(reply.changed)
    return is_verdict or is_x_rayed_move


def _add_question(session: Session, script: Script, reply: Reply) -> None:
    asked = _run_next_line(session, script)
    if asked.error:  # a faulty one is left to be the next step, and refused like any other
        return
    script.at += 1
    reply.captions = [*reply.captions, *asked.text]
    reply.data.update(asked.data)
    if asked.picture is None:
        return
    # If a command of the script has just drawn something, such as the odds, the plain board must
    # not replace it. The verdict on an answer has no `cmd` yet, so its picture may be replaced.
    command_drew = reply.cmd != "" and reply.picture is not None
    if command_drew and asked.picture == session.board:
        return
    reply.picture = asked.picture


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


def script_that_asks(session: Session) -> Script | None:
    """The script that set the question in hand; None if it was typed instead."""
    script = script_of(session)
    if script and script.shown[-1].question is session.question:
        return script
    return None


def slide_that_asks(session: Session) -> Reply | None:
    """The slide that set the question in hand; None if it was typed instead."""
    script = script_that_asks(session)
    return script.shown[-1].reply if script else None


def note_try(session: Session, result: str) -> list[str]:
    """Tell the lesson how a try at its question went. Practice may have a word to say."""
    script = script_that_asks(session)
    if script:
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
