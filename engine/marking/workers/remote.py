"""Our end of a worker: a fresh Python, which is sent a job and then orders, and reports back."""

import json
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, STDOUT
from typing import Any

from engine.marking.workers.crew import CannotRun, Crew
from engine.marking.workers.folder import HOME
from engine.marking.workers.submission import Forfeit, Mishap, too_slow
from engine.marking.workers.watchdog import line_in, timed_out
from engine.marking.workers.worker import Link

# It finds `engine` in our own folder, and the rest on our import path, never in the current folder.
START = (
    "import sys; sys.path[:] = sys.argv[1:2]; import engine; sys.path[:] = sys.argv[2:]; "
    "from engine.marking.workers.worker import main; main()"
)

# A set of strings has the same order in every worker, and a student can print any character.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}


class Remote:
    def __init__(self, crew: Crew, job: Callable[[Link], None], path: str) -> None:
        """The job is pickled, and called in the worker. `path` is the student's file."""
        self._crew, self._path, self.is_closed = crew, path, False
        command = [sys.executable, "-c", START, HOME, *filter(None, sys.path), HOME]
        try:
            self._process = crew.start(
                command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, env=os.environ | ENVIRONMENT
            )
        except OSError as error:
            raise CannotRun(f"cannot start a worker: {error.strerror}") from None
        self.send(job)

    def send(self, order: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # a dead worker shows when its answer is read
            self._process.stdin.write(pickle.dumps(order))
            self._process.stdin.flush()

    def receive(self, limit: float) -> tuple[str, Any]:
        """The next report, or a Forfeit if the worker has ended. `limit` is what it was allowed."""
        assert self._process.stdout
        last_words, mishap = [], None
        for line in self._process.stdout:
            try:
                kind, value = json.loads(line)
            except (ValueError, TypeError):
                last_words.append(line.decode("ascii", "replace"))
                continue
            if kind != "forfeit":
                return kind, value
            mishap = Mishap(*value)
            break
        self.close()
        raise Forfeit(*mishap or self._cause_of_death(last_words, limit))

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._crew.end(self._process)

    def _cause_of_death(self, last_words: list[str], limit: float) -> Mishap:
        line = line_in(self._path, last_words)
        if timed_out(last_words):
            return too_slow(limit, line)
        return Mishap("crash", "its process ended without warning", line)
