"""The parent's end of a worker. When a worker dies, its game is lost and another takes over."""

import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any

from engine.marking.bot import LOAD_SECONDS, too_slow
from engine.marking.contest import ArenaError, Contest, Entrant
from engine.marking.tally import Fault, Tally
from engine.marking.workers.watchdog import line_in, timed_out

# A fresh interpreter on every system, with this one's import path and not the current folder.
START = "import sys; sys.path[:] = sys.argv[1:]; from engine.marking.worker import main; main()"
HOME = str(Path(__file__).parents[2])
# A set of strings has the same order in every worker, and a bot can print any character.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}


class Remote:
    def __init__(self, contest: Contest, entrant: Entrant) -> None:
        self.contest, self.entrant = contest, entrant
        self._process: subprocess.Popen[bytes] | None = None
        self._last_words: list[str] = []
        self._lock, self._dismissed = Lock(), False  # `dismiss` comes from another thread

    def try_out(self) -> None:
        """Raise an ArenaError unless the entrant can be loaded."""
        self._start(trial=True)

    def play(self, games: range) -> Tally:
        tally = Tally()
        while tally.games < len(games):
            if self._process is None:
                self._start(trial=False)
            for game in self._play_until_death(games[tally.games :]):
                tally = tally.then(game)
        return tally

    def dismiss(self) -> None:
        """Stop the worker in mid-game, and start no other."""
        with self._lock:
            self._dismissed = True
            if self._process:
                _kill(self._process)

    def close(self) -> None:
        """Let the worker go. The next game would start another."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            _kill(process)
            with suppress(OSError), process:  # leaving the block closes its pipes and reaps it
                pass

    def _start(self, trial: bool) -> None:
        with self._lock:
            if self._dismissed:
                raise ArenaError("the run was stopped")
            self._process = _spawn()
        self._send((self.contest, self.entrant, trial))
        kind, value = self._receive()
        if kind != "ready":
            self.close()
            limit = max(LOAD_SECONDS, self.contest.move_seconds)
            message, line = value if kind == "unfit" else self._cause_of_death(value, limit)[1:]
            place = f", line {line}" if line else ""
            raise ArenaError(f"cannot load {self.entrant.name}{place}: {message}")

    def _play_until_death(self, games: range) -> Iterator[Tally]:
        self._send(games)
        for number in games:
            started, opening = perf_counter(), None
            kind, value = self._receive()
            if kind == "opened":
                opening = value
                kind, value = self._receive()
            if kind != "played":
                seconds = perf_counter() - started
                self.close()
                yield self._forfeit(number, value, opening, seconds)
                return
            tally = Tally(*value)
            yield tally._replace(first_fault=Fault(*value[-1])) if tally.faults else tally

    def _forfeit(
        self, number: int, error: str | None, opening: int | None, seconds: float
    ) -> Tally:
        limit = self.contest.move_seconds
        fault = Fault(number, *self._cause_of_death(error, limit), opening)
        slowest = limit if fault.kind == "timeout" else 0.0
        return Tally(games=1, seconds=seconds, slowest_move=slowest, faults=1, first_fault=fault)

    def _cause_of_death(self, error: str | None, limit: float) -> tuple[str, str, int | None]:
        line = line_in(self.entrant.name, self._last_words)
        if timed_out(self._last_words):
            return "timeout", too_slow(limit), line
        return "crash", error or "its process ended without warning", line

    def _send(self, order: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # a dead worker shows when its answer is read
            self._process.stdin.write(pickle.dumps(order))
            self._process.stdin.flush()

    def _receive(self) -> tuple[str, Any]:
        """The next report, or ("died", None)."""
        assert self._process and self._process.stdout
        self._last_words = []
        for line in self._process.stdout:
            with suppress(ValueError, TypeError):
                kind, value = json.loads(line)
                return kind, value
            self._last_words.append(line.decode("ascii", "replace"))
        return "died", None


def _spawn() -> "subprocess.Popen[bytes]":
    """In a process group of its own, so that Ctrl-C reaches only the parent, which tidies up."""
    try:
        return subprocess.Popen(
            [sys.executable, "-c", START, *filter(None, sys.path), HOME],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise ArenaError(f"cannot start a worker: {error.strerror}. Try fewer --jobs") from None


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # with whatever a bot started
