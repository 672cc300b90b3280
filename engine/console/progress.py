"""A line that shows a person that a slow command is still at work.

It is written by a thread of its own, so the work needs to know nothing of it, and pays nothing.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from threading import Event, Thread
from time import monotonic

from engine.console.hosts import is_terminal

QUIET_SECONDS = 1.0  # a command that is done by then shows nothing
TICK_SECONDS = 0.25


def _working() -> str:
    return "Working"


class Progress:
    """A handler that can say how far it has got sets `how_far`, which is asked now and then."""

    def __init__(self) -> None:
        self.how_far: Callable[[], str] = _working

    @contextmanager
    def shown(self, wanted: bool = True) -> Iterator[None]:
        """Goes round work that may be slow and prints nothing. Only a terminal sees the line."""
        self.how_far = _working
        if not (wanted and is_terminal(sys.stdout)):
            yield
            return
        done = Event()
        ticker = Thread(target=self._tick, args=[done], daemon=True)
        try:
            ticker.start()
            yield
        finally:
            done.set()
            if ticker.is_alive():
                ticker.join()

    def _tick(self, done: Event) -> None:
        start, width = monotonic(), 0
        while not done.wait(TICK_SECONDS if width else QUIET_SECONDS):
            line = f"{self.how_far()}... {monotonic() - start:.0f} s. Ctrl-C stops it."
            line = line[: get_terminal_size().columns - len("^C ")]  # a wrapped line is not wiped
            width = max(width, len(line))
            _write(f"\r{line:{width}}")
        if width:
            _write(f"\r{'':{width + len('^C')}}\r")


def _write(text: str) -> None:
    """With no escape codes, which the classic Windows console would print."""
    with suppress(OSError):  # the terminal has gone, which the reply will find out too
        sys.stdout.write(text)
        sys.stdout.flush()
