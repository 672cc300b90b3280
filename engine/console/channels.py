"""Who is at the other end: a person or a program. Chooses the input and output to suit."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec

from engine.console.hosts import colours_switched_on, has_person, is_terminal
from engine.console.interpreter import Interpreter
from engine.console.reply import Part, Reply
from engine.console.session import BaseSession, Session
from engine.console.transcript import Json, Output, Transcript
from engine.terms import Refusal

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
    if options.json:
        return nullcontext(Json(session, options.with_board))
    return nullcontext(Transcript(session, options.quiet))


@contextmanager
def output_for_person(session: BaseSession | None = None) -> Iterator[Output]:
    """It is drawn by rich at a terminal, and plain anywhere else."""
    if not can_draw():
        yield Output()
        return
    from engine.console.terminal import Window

    with colours_switched_on():  # before rich looks at what the console can do
        yield Window(session)


def show_report(parts: Iterable[Part]) -> None:
    with output_for_person() as output:
        output.show(Reply(*parts))


def can_draw() -> bool:
    return is_terminal(sys.stdout) and find_spec("rich") is not None
