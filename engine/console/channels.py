"""Who is at the other end: a person or a program. Chooses the output to suit."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..screen.report import Part
from .hosts import colours_switched_on, has_person, is_terminal
from .outputs import Output
from .session import BaseSession


def is_interactive(options: Namespace) -> bool:
    """Whether to talk to a person: with prompts, paced lessons, an autosave and records."""
    is_quiet = getattr(options, "quiet", False)  # `mines solve` has no such option
    if options.json or is_quiet:
        return False
    return bool(options.interactive) or has_person()


def can_draw() -> bool:
    return is_terminal(sys.stdout)


@contextmanager
def output_for_person(session: BaseSession | None = None) -> Iterator[Output]:
    """It is drawn by rich at a terminal, and plain anywhere else."""
    if not can_draw():
        yield Output()
        return
    # This is imported late because it loads rich, which would slow the start of every script.
    from .terminal import Terminal

    with colours_switched_on():  # before rich looks at what the console can do
        yield Terminal(session)


def show_report(parts: Iterable[Part]) -> None:
    with output_for_person() as output:
        output.report(parts)
