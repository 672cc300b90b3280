"""The "eval" of the read-eval-print loop: a line goes in and a reply comes out."""

from engine.console.input.parse import parse
from engine.console.reply import Refusal, Reply, refused
from engine.console.session import Session


def respond(session: Session, line: str) -> Reply | None:
    """Carry out one line. There is no reply to an empty line or a comment."""
    # Ctrl-C ends a piped run, but at a terminal it only calls off the command.
    before = session.snapshot() if session.at_terminal else None
    try:
        request = parse(line, session.game.grid)
        if request is None:
            return None
        command, arguments = request
        reply = command.handler(session, arguments)
    except Refusal as refusal:
        return refused(refusal)
    except KeyboardInterrupt:
        if before is None:
            raise
        session.restore(before)
        return refused(Refusal("interrupted", "stopped. The game is as it was."))
    reply.cmd = reply.cmd or command.name
    if reply.figure:
        session.drawn = reply
    return reply
