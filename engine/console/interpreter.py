"""The "evaluate" of the loop: a line goes in and a reply comes out."""

from collections.abc import Callable

from engine.console.parse import parse
from engine.console.reply import Reply, notes, refused
from engine.console.session import BaseSession, Snapshot
from engine.terms import Refusal

OK, REFUSED, BAD_START = 0, 1, 2  # exit statuses


def respond(session: BaseSession, line: str) -> Reply | None:
    """Carry out one line. There is no reply to an empty line or a comment."""
    try:
        if reply := session.answer_to(line):
            name = "answer"
        elif request := parse(line, session.grid, session.commands, session.interactive):
            command, arguments = request
            if session.paused:
                session.go_on()
            name, reply = command.name, command.handler(session, arguments)
            if command.helps and not reply.idle:
                session.note_help(command.helps)
        else:
            return None
    except Refusal as refusal:
        return refused(refusal)
    session.more = reply.more
    if reply.picture:
        session.drawn = reply
    reply.cmd = reply.cmd or name
    return reply


class Interpreter:
    """Responds to line after line, and keeps the exit status."""

    def __init__(
        self,
        session: BaseSession,
        strict: bool = False,
        autosave: Callable[[], list[str]] | None = None,
    ) -> None:
        self.session, self.strict, self.autosave = session, strict, autosave
        self.status = OK
        self._before: Snapshot | None = None  # the session, before a person's latest line
        self._reply: Reply | None = None  # to that line, once it has been carried out

    def evaluate(self, line: str) -> Reply | None:
        if self.session.interactive:
            return self._evaluate_for_person(line)
        reply = respond(self.session, line)
        if reply and reply.error:  # only a script's mistake fails the run
            self.status = REFUSED
            self.session.finished |= self.strict
        return reply

    def _evaluate_for_person(self, line: str) -> Reply | None:
        self._before = self._reply = None  # should Ctrl-C come now, both are out of date
        with self.session.progress.shown():
            self._before = self.session.snapshot()
            reply = self._reply = respond(self.session, line)
            return self._autosaved(reply) if reply and not reply.error else reply

    def call_off(self) -> Reply:
        """Ctrl-C ends a piped run, but for a person it only calls off the command under way."""
        if not self.session.interactive:
            raise KeyboardInterrupt
        if self._reply and not self._reply.error:
            return self._autosaved(Reply(self.session.board, "That was already carried out."))
        if self._before:
            self.session.restore(self._before)
        return refused(Refusal("interrupted", "stopped. The game is as it was."))

    def _autosaved(self, reply: Reply) -> Reply:
        return reply.with_parts(*reply.parts, *notes(self.autosave() if self.autosave else ()))
