"""The processes of one run, and the threads that wait for them. None outlives the run."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from threading import Lock, current_thread, main_thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Process = subprocess.Popen[bytes]

FILES_EACH = 3  # a process has at most so many pipes or files of ours
SPARE_FILES = 48  # for the rest of the program, and for a process that is just being started
MOST_FILES = 1024


class CannotRun(Exception):
    """A run that cannot be held at all. The message says why."""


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


class Crew:
    def __init__(self, jobs: int) -> None:
        self.jobs = min(jobs, most_processes())
        self.threads = ThreadPoolExecutor(self.jobs)
        self._living: set[Process] = set()
        self._lock, self._dismissed = Lock(), False

    def __enter__(self) -> "Crew":
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._dismissed = True
            for process in self._living:
                kill(process)
        self.threads.shutdown(cancel_futures=True)
        for process in list(self._living):
            self.end(process)

    def each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Work on several items at once. The results come in the order of the items."""
        return map(result_of, [self.submit(work, item) for item in items])

    def submit(self, work: Callable[[Item], Result], item: Item) -> Future[Result]:
        with ctrl_c_held_back():
            return self.threads.submit(work, item)

    def start(self, command: str | list[str], **options: Any) -> Process:
        """In a process group of its own, so that Ctrl-C reaches only us, and we tidy up."""
        with self._lock:
            if self._dismissed:
                raise CannotRun("the run was stopped")
            process = subprocess.Popen(
                command,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                **options,
            )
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


def result_of(future: Future[Result]) -> Result:
    while True:
        with ctrl_c_held_back():
            if wait([future], timeout=0.2).done:  # in short waits, so that Ctrl-C is soon heard
                return future.result()


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Ctrl-C inside the thread pool's code could leave one of its locks shut, and hang the exit."""
    usual = signal.default_int_handler
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not usual:
        yield
        return
    presses: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if presses:
            raise KeyboardInterrupt
