"""Who is at the other end: a person or a program. Chooses the input and output to suit."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from engine.console.hosts import Borrowed, has_person, in_notebook, is_git_bash, is_terminal
from engine.console.interpreter import Interpreter
from engine.console.lines import PROMPT, ask, read_lines, typed_lines
from engine.console.reply import Refusal
from engine.console.session import BaseSession, Session
from engine.console.transcript import Dialogue, Output, Transcript

# The loop in mines.py, which is handed down to whatever has lines for it.
Loop = Callable[[Iterable[tuple[int, str]], Interpreter, Output], int]

PYTHON, SCRIPTS = ("py", ".venv\\Scripts\\") if os.name == "nt" else ("python3", ".venv/bin/")
GET_RICH = f"""the rich library is not installed, and playing at a terminal needs it. Get it with
    {PYTHON} -m pip install rich
or, where pip refuses to install outside a virtual environment, run these in the mines folder:
    {PYTHON} -m venv .venv
    {SCRIPTS}pip install .
    {SCRIPTS}mines"""


def is_interactive(options: Namespace) -> bool:
    """Whether to talk to a person: with prompts, paced lessons, an autosave and records."""
    if options.json or getattr(options, "quiet", False):
        return False
    return bool(options.interactive) or has_person()


def check_for_rich(options: Namespace, interactive: bool) -> None:
    """A terminal needs rich. Plain text does not, but the user should hear of the lack."""
    try:
        if not options.json:
            import rich  # noqa: F401
    except ImportError:
        if interactive and is_terminal(sys.stdout):
            raise Refusal("no_rich", GET_RICH) from None
        print(f"mines: {GET_RICH}", file=sys.stderr)


def output_for(session: Session, options: Namespace) -> AbstractContextManager[Output]:
    if session.interactive:
        return output_for_person(session)
    if not options.json:
        return nullcontext(Transcript(session, options.quiet))
    from engine.console.json_lines import Json

    return nullcontext(Json(session))


@contextmanager
def output_for_person(session: BaseSession) -> Iterator[Output]:
    if not is_terminal(sys.stdout):
        yield Dialogue()
        return
    from engine.console.terminal import Window

    window = Window(session)
    try:
        yield window
    finally:  # also after Ctrl-C, the console gets its own settings back
        window.finish()


def lines_for(session: Session) -> Iterable[tuple[int, str]]:
    if session.presentation is None:
        return prompted_lines(session) if session.interactive else piped_lines()
    from engine.classroom.presenting import next_line, paced

    if session.interactive:
        return typed_lines(session.commands, lambda: next_line(session))
    # With its output going to a file, nobody at the keyboard knows when to press Enter.
    is_unseen = (sys.stdin.isatty() or is_git_bash(sys.stdin)) and not has_person()
    return paced([] if is_unseen else piped_lines(), session)


def prompted_lines(session: BaseSession) -> Iterable[tuple[int, str]]:
    return typed_lines(session.commands, lambda: ask(PROMPT).strip() or session.on_enter())


def piped_lines() -> Iterable[tuple[int, str]]:
    return enumerate(read_lines(read_input), 1)


def read_input(most: int) -> bytes:
    """What has arrived on standard input, up to about that many bytes; nothing at its end."""
    if in_notebook():
        with suppress(EOFError):
            return f"{ask('')}\n".encode("utf-8", "replace")
        return b""
    if isinstance(sys.stdin, Borrowed) and isinstance(sys.stdin.buffer, io.BufferedIOBase):
        return sys.stdin.buffer.read1(most)
    # An editor or a program has put a stream of its own there. Only its text is the user's.
    return sys.stdin.readline(most).encode("utf-8", "replace")
