"""Holding Ctrl-C back while work is done that must not be cut short."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

# Ctrl-C, a closed window and `kill`. They are looked up by name, since Windows has no SIGHUP.
STOP_NAMES = ("SIGINT", "SIGHUP", "SIGTERM")
STOP_SIGNALS = [number for number in signal.Signals if number.name in STOP_NAMES]


@contextmanager
def signals_held_back() -> Iterator[None]:
    """A signal that comes during this block takes effect once the block is over."""
    if current_thread() is not main_thread():  # no other thread is ever interrupted
        yield
        return
    heard: list[int] = []

    def note_for_later(number: int, _frame: object) -> None:
        heard.append(number)

    usual_handlers = {}
    for number in STOP_SIGNALS:
        handler = signal.getsignal(number)
        # A signal that is ignored, or left to the system, has no function, and is left as it is.
        if callable(handler):
            usual_handlers[number] = handler
            signal.signal(number, note_for_later)
    try:
        yield
    finally:
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
