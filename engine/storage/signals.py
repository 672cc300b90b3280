"""Holding Ctrl-C back while work is done that must not be cut short."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP", "SIGTERM")]


@contextmanager
def signals_held_back() -> Iterator[None]:
    """A signal that comes during this block takes effect once the block is over."""
    if current_thread() is not main_thread():  # no other thread is ever interrupted
        yield
        return
    heard: list[int] = []
    usual = {}
    for number in ENDINGS:
        handler = signal.getsignal(number)
        if callable(handler):
            usual[number] = handler
            signal.signal(number, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
