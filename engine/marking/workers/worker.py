"""A worker process, from the inside.

A job and then its orders arrive pickled on standard input. Reports leave on standard output as
lines of JSON, `[kind, value]`, so that they can be told from the plain text that Python writes
there when the process dies.
"""

import json
import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from engine.marking.workers.submission import Forfeit


class Link:
    """The worker's two pipes, moved to where a student's `print` and `input` cannot reach them."""

    def __init__(self) -> None:
        self._inbox, self.channel = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        self.orders: SimpleQueue[Any] = SimpleQueue()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in 0, 1, 2:
            os.dup2(nowhere, standard)
        if sys.platform != "win32":
            # A forked copy that kept the channel open would hide this process's death.
            os.register_at_fork(after_in_child=partial(os.dup2, nowhere, self.channel.fileno()))
        Thread(target=self._take_orders, daemon=True).start()

    def report(self, kind: str, value: object = None) -> None:
        self.channel.write(json.dumps([kind, value]).encode() + b"\n")
        self.channel.flush()

    def _take_orders(self) -> None:
        """The pipe closes when the parent ends, however it ends. That ends this process too."""
        try:
            while True:
                self.orders.put(pickle.load(self._inbox))
        finally:
            _leave()


def main() -> None:
    link = Link()
    try:
        job = link.orders.get()
        job(link)
    except Forfeit as why:
        link.report("forfeit", why.mishap)
    except BaseException as error:
        link.report("forfeit", ["crash", f"{type(error).__name__}: {error}"])
    finally:
        _leave()


def _leave() -> None:
    """Go at once, along with any thread or process that a student started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
