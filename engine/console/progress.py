"""A line that shows a person that a slow command is still at work.

It is written by a thread of its own, so the work needs to know nothing of it, and pays nothing.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from threading import Event, Thread
from time import monotonic

from .hosts import is_terminal

QUIET_SECONDS = 1.0  # a command that is done by then shows nothing
TICK_SECONDS = 0.25
CTRL_C_ECHO = "^C"  # what the terminal adds to the line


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
        start = monotonic()
        if done.wait(QUIET_SECONDS):
            return
        widest = 0
        while not done.is_set():
            line = f"{self.how_far()}... {monotonic() - start:.0f} s. Ctrl-C stops it."
            room = get_terminal_size().columns - len(CTRL_C_ECHO) - 1
            line = line[:room]  # a line that wrapped could not be wiped
            widest = max(widest, len(line))
            _write("\r" + line.ljust(widest))
            done.wait(TICK_SECONDS)
        _write("\r" + " " * (widest + len(CTRL_C_ECHO)) + "\r")


def _write(text: str) -> None:
    """With no escape codes, which the classic Windows console would print."""
    with suppress(OSError):  # the terminal has gone, which the reply will find out too
        sys.stdout.write(text)
        sys.stdout.flush()
