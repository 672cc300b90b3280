"""The processes of one run, and the threads that wait for them. None outlives the run."""

import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from subprocess import PIPE, STDOUT
from threading import Lock
from typing import Any, TypeVar

from ..storage.signals import signals_held_back
from ..terms import Refusal
from .results import PACKAGE, Forfeit, Mishap, located, too_slow
from .worker import Link, last_places, timed_out

Item = TypeVar("Item")
Done = TypeVar("Done")
Process = subprocess.Popen[bytes]

FILES_EACH = 3  # a process has at most so many pipes or files of ours
SPARE_FILES = 48  # for the rest of the program, and for a process that is just being started
MOST_FILES = 1024


# It loads our own folder as `mines`, and finds the rest on our path, never in the current folder.
START = """
import sys
sys.path[:] = sys.argv[2:]
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("mines", sys.argv[1])
sys.modules["mines"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["mines"])
from mines.workers.worker import main
main()
"""

# A set of strings has the same order in every worker, and a student can print any character.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def most_processes() -> int:
    """How many can live at once, within the system's limit on open files: 256 on macOS."""
    files = MOST_FILES
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        files = limit if 0 <= limit < files else files
    return max(1, (files - SPARE_FILES) // FILES_EACH)


class WorkerPool:
    def __init__(self, jobs: int) -> None:
        self.jobs = min(jobs, most_processes())
        self.threads = ThreadPoolExecutor(self.jobs)
        self._living: set[Process] = set()
        self._lock, self._dismissed = Lock(), False

    def __enter__(self) -> "WorkerPool":
        return self

    def __exit__(self, *error: object) -> None:
        with signals_held_back(), self._lock:
            self._dismissed = True
            for process in self._living:
                kill(process)
        self.threads.shutdown(cancel_futures=True)
        for process in list(self._living):
            self.end(process)

    def each(self, work: Callable[[Item], Done], items: Sequence[Item]) -> Iterator[Done]:
        """Work on several items at once. The results come in the order of the items."""
        return map(result_of, [self.submit(work, item) for item in items])

    def submit(self, work: Callable[[Item], Done], item: Item) -> Future[Done]:
        # A signal inside the thread pool's code could leave a lock shut, and hang the exit.
        with signals_held_back():
            return self.threads.submit(work, item)

    def start(self) -> Process:
        """In a process group of its own, so that Ctrl-C reaches only us, and we tidy up."""
        with self._lock:
            if self._dismissed:
                raise Refusal("cannot_run", "the run was stopped")
            try:
                process = subprocess.Popen(
                    [sys.executable, "-c", START, PACKAGE / "__init__.py", *filter(None, sys.path)],
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=STDOUT,
                    env=os.environ | ENVIRONMENT,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except OSError as error:
                raise Refusal("cannot_run", f"cannot start a worker: {error.strerror}") from None
            self._living.add(process)
        return process

    def living(self) -> int:
        return len(self._living)

    def end(self, process: Process) -> None:
        with self._lock:
            self._living.discard(process)
        kill(process)
        with suppress(OSError), process:  # leaving the block closes its pipes and reaps it
            pass


def kill(process: Process) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # with whatever it has started


def result_of(future: Future[Done]) -> Done:
    while True:
        with signals_held_back():
            if wait([future], timeout=0.2).done:  # in short waits, so that Ctrl-C is soon heard
                return future.result()


# ---- Our end of a worker


class Worker:
    """All foreign code runs in one of these. If it dies, the next order starts it afresh.

    The job is pickled, and called in the worker. It keeps to its limits with a `Watchdog`.
    """

    def __init__(self, pool: WorkerPool, job: Callable[[Link], None], path: str) -> None:
        """`path` is the student's file."""
        self._pool, self._job, self._path = pool, job, path
        self._process: Process | None = None

    def is_running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        self._process = self._pool.start()
        self.send(self._job)

    def send(self, order: object) -> None:
        if not self.is_running():
            self.start()
        assert self._process and self._process.stdin
        with suppress(OSError):  # a dead worker shows when its answer is read
            self._process.stdin.write(pickle.dumps(order))
            self._process.stdin.flush()

    def receive(self, limit: float) -> tuple[str, Any]:
        """The next report, or a Forfeit if the worker has ended. `limit` is what it was allowed."""
        assert self._process and self._process.stdout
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
        if self._process:
            process, self._process = self._process, None
            self._pool.end(process)

    def _cause_of_death(self, last_words: list[str], limit: float) -> Mishap:
        mishap = Mishap("crash", "its process ended without warning")
        if timed_out(last_words):
            mishap = too_slow(limit, None)
        return located(mishap, self._path, last_places(last_words))
