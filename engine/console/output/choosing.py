"""Who is at the other end: a person or a program. Chooses the input and output to suit."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress

from engine.console.input.piped import read_lines
from engine.console.input.prompt import PROMPT, ask, typed_lines
from engine.console.output.json_lines import Json
from engine.console.output.transcript import Output, Transcript
from engine.console.reply import Refusal
from engine.console.session import BaseSession, Session

GET_RICH = """the rich library is not installed, and playing at a terminal needs it. Get it with
    python3 -m pip install rich
or, where pip refuses to install outside a virtual environment, run this in the mines folder:
    python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/mines"""


def prepare_streams() -> None:
    """No closed stream, odd byte or narrow encoding may end in a traceback."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="surrogateescape" if mode == "r" else "backslashreplace")
                if mode == "w" and not stream.isatty():
                    stream.reconfigure(newline="\n")  # the same bytes on Windows too


def give_up_output(error: OSError) -> bool:
    """Stop writing. Returns whether the reader has simply gone, which is nothing to report."""
    # Python flushes once more as it exits; that must find somewhere to go.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gone = isinstance(error, ConnectionError) or (os.name == "nt" and error.errno == errno.EINVAL)
    if not gone:
        with suppress(OSError):
            print(f"mines: input or output failed: {error.strerror}", file=sys.stderr)
    return gone


def is_interactive(options: Namespace) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not (options.json or options.quiet)


def check_for_rich(options: Namespace, interactive: bool) -> None:
    """A terminal needs rich. A transcript does not, but the user should hear of the lack."""
    try:
        if not options.json:
            import rich  # noqa: F401
    except ImportError:
        if interactive:
            raise Refusal("no_rich", GET_RICH) from None
        print(f"mines: {GET_RICH}", file=sys.stderr)


def output_for(session: Session, options: Namespace) -> Output:
    if not session.interactive:
        return Json(session) if options.json else Transcript(session, options.quiet)
    from engine.console.output.terminal import Terminal, make_console

    return Terminal(make_console())


def lines_for(session: Session) -> Iterable[tuple[int, str]]:
    if session.presentation is None:
        return prompted_lines(session) if session.interactive else piped_lines()
    from engine.console.classroom.pacing import next_line, paced

    if session.interactive:
        return typed_lines(session.commands, lambda: next_line(session))
    is_unseen = sys.stdin.isatty() and not sys.stdout.isatty()  # nobody knows when to press Enter
    return paced([] if is_unseen else piped_lines(), session)


def prompted_lines(session: BaseSession) -> Iterable[tuple[int, str]]:
    return typed_lines(session.commands, lambda: ask(PROMPT).strip() or session.on_enter())


def piped_lines() -> Iterable[tuple[int, str]]:
    return enumerate(read_lines(_read_input), 1)


def _read_input(most: int) -> bytes:
    stream = getattr(sys.stdin, "buffer", None)
    if isinstance(stream, io.BufferedIOBase):
        return stream.read1(most)
    return sys.stdin.readline(most).encode()  # a program has put text of its own there
