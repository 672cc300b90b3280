"""Read, evaluate, print: the loop that every game runs."""

from collections.abc import Iterable

from .console.outputs import Output
from .console.parse import parse
from .console.reply import Reply, refused
from .console.session import BaseSession
from .console.suggestions import with_suggestion
from .terms import Refusal

# Exit statuses
OK = 0
REFUSED = 1  # a script held a line that could not be carried out

STOPPED = Refusal("interrupted", "stopped. The game is as it was.")


def play(session: BaseSession, lines: Iterable[tuple[int, str]], output: Output) -> int:
    """Answer line after line until the player quits, and return the exit status.

    The session holds the game. The lines come from the keyboard or a pipe, with their numbers.
    """
    status = OK
    for number, line in lines:  # read
        reply = evaluate(session, line)
        if reply is not None:  # an empty line gets no reply
            output.show(reply, number, line)  # print
            if reply.error and not session.interactive:
                status = REFUSED
        if session.finished or (session.strict and status == REFUSED):
            break
    output.finish()
    return status


def evaluate(session: BaseSession, line: str) -> Reply | None:
    """The reply to one line, whether a person typed it or a script sent it."""
    if session.interactive:
        return respond_to_person(session, line)
    return respond(session, line)


def respond(session: BaseSession, line: str) -> Reply | None:
    """Carry out one line. A line that is refused leaves the board as it was."""
    try:
        reply = session.answer_to(line)  # a lesson may be waiting for an answer, such as "3"
        if reply is None:
            reply = run_command(session, line)
    except Refusal as refusal:
        session.note_refusal()
        return refused(refusal)
    if reply is not None:
        session.remember(reply)
    return reply


def run_command(session: BaseSession, line: str) -> Reply | None:
    """Given "r 3 4", this finds the command `reveal` and calls its handler, which is `move`."""
    try:
        request = parse(line, session)
    except Refusal as refusal:
        raise with_suggestion(refusal, line, session) from None
    if request is None:  # the line held no command
        return None
    command = request.command
    session.end_pause()  # if the game was paused, any command starts its clock again
    reply = command.handler(session, request.arguments)
    # A command such as `hint` counts as help, unless this time it had nothing to give away.
    if command.helps and not reply.gave_nothing_away and session.has_secrets():
        session.note_help(command.helps)
    if request.remark:  # the line was read in a way that may be a surprise, so say that first
        reply.text = [request.remark, *reply.text]
    if not reply.cmd:  # JSON names the command that each reply answers
        reply.cmd = command.name
    return reply


def respond_to_person(session: BaseSession, line: str) -> Reply | None:
    """A person can call a slow command off with Ctrl-C, and their game is kept on disk."""
    before = session.snapshot()
    with session.progress.shown():
        try:
            reply = respond(session, line)
        except KeyboardInterrupt:
            session.restore(before)
            reply = refused(STOPPED)
        except BaseException:  # the window was closed, so keep the game as it was before the line
            session.restore(before)
            raise
        if reply is not None:
            news = session.keep()  # it writes the game to disk, and may have something to tell
            reply.notes = [*reply.notes, *news]
    return reply
