"""Our end of a worker, and the pool that holds all the workers of one run.

All foreign code runs in a `Worker`: a process with a private copy of one student's files.

    with WorkerPool(threads=2) as pool:
        worker = Worker(pool, job, submission)   # `job` is a function, which is called in there
        worker.send(order)                       # the job gets this from `link.next_order()`
        kind, value = worker.receive(limit)      # and answers with `link.report(kind, value)`

Leaving the pool's block ends every process and removes every copy, whatever has happened.
"""

import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Any, TypeVar

from ..storage.disk import reason
from ..storage.signals import signals_held_back
from ..terms import Refusal
from .inside import FORFEIT, Briefing, Job
from .keeper import process_ids, read_processes
from .mishaps import Forfeit, Mishap, located, too_much_memory, too_slow
from .private_copy import PrivateCopy
from .process import WorkerProcess
from .submission import Submission
from .watchdog import last_calls, timed_out

if sys.platform != "win32":
    import resource

Item = TypeVar("Item")
Done = TypeVar("Done")

FILES_EACH = 3  # we keep at most so many pipes or files open for each worker
SPARE_FILES = 48  # for the rest of the program, and for a process that is just being started
MOST_OPEN_FILES = 1024  # even where the system allows more
MEMORY_TICK = 0.1  # seconds between two looks at the workers' memory
SIGNAL_TICK = 0.2  # seconds for which Ctrl-C may go unheard


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))  # a container may have only some of the machine's
    return os.cpu_count() or 1


def most_processes() -> int:
    """How many can live at once, within the system's limit on open files: 256 on macOS."""
    files = MOST_OPEN_FILES
    if sys.platform != "win32":
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limit != resource.RLIM_INFINITY:
            files = min(files, limit)
    return max(1, (files - SPARE_FILES) // FILES_EACH)


class WorkerPool:
    """The processes and copies of one run, and the threads that wait for them."""

    def __init__(self, threads: int) -> None:
        self.thread_count = min(threads, most_processes())
        self._threads = ThreadPoolExecutor(self.thread_count)
        self._processes: set[WorkerProcess] = set()
        self._copies: set[PrivateCopy] = set()
        self._lock = Lock()
        self._is_over = Event()

    def __enter__(self) -> "WorkerPool":
        Thread(target=self._watch_memory, args=[process_ids()], daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        with signals_held_back():
            with self._lock:
                self._is_over.set()
                for process in self._processes:
                    process.kill()
            self._threads.shutdown(cancel_futures=True)
            for process in list(self._processes):
                self.end(process)
            for copy in list(self._copies):
                self.remove(copy)

    # ---- Threads

    def each(self, work: Callable[[Item], Done], items: Sequence[Item]) -> Iterator[Done]:
        """Work on several items at once. The results come in the order of the items."""
        futures = [self.submit(work, item) for item in items]
        return map(result_of, futures)

    def submit(self, work: Callable[[Item], Done], item: Item) -> Future[Done]:
        # A signal inside the thread pool's code could leave a lock shut, and hang the exit.
        with signals_held_back():
            return self._threads.submit(work, item)

    # ---- Copies and processes

    def copy_of(self, submission: Submission) -> PrivateCopy:
        with signals_held_back():  # or the folder could be made, but never listed for removal
            copy = PrivateCopy(submission)
            self._copies.add(copy)
        copy.fill()
        return copy

    def remove(self, copy: PrivateCopy) -> None:
        copy.remove()
        self._copies.discard(copy)

    def start(self, copy: PrivateCopy) -> WorkerProcess:
        with self._lock:
            if self._is_over.is_set():
                raise Refusal("cannot_run", "the run was stopped")
            process = WorkerProcess(copy)
            self._processes.add(process)
        return process

    def end(self, process: WorkerProcess) -> None:
        with self._lock:
            self._processes.discard(process)
        process.end()

    def living(self) -> int:
        return len(self._processes)

    def _watch_memory(self, strangers: set[int]) -> None:
        """`strangers` are the IDs of processes older than the pool, which cannot be workers."""
        while not self._is_over.wait(MEMORY_TICK):
            ids = process_ids()
            # A stranger that has ended is forgotten, since a worker may be given its ID.
            strangers = strangers.intersection(ids)
            running = read_processes(ids - strangers)
            with self._lock:
                for process in self._processes:
                    process.check_memory(running)


def result_of(future: Future[Done]) -> Done:
    """Wait for it in short spells. Ctrl-C is heard between them, where no lock is held."""
    while True:
        with signals_held_back():
            if wait([future], timeout=SIGNAL_TICK).done:
                return future.result()


class Worker:
    """If its process dies, the next order starts another, in the same copy."""

    def __init__(self, pool: WorkerPool, job: Job, submission: Submission) -> None:
        self._pool = pool
        self._job = job
        self._submission = submission
        self._copy: PrivateCopy | None = None
        self._process: WorkerProcess | None = None

    def is_running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        """Start a process, and tell it its job. `send` does this itself if there is none."""
        try:
            if self._copy is None:
                self._copy = self._pool.copy_of(self._submission)
            self._copy.current_folder.mkdir(parents=True, exist_ok=True)  # it may have deleted it
            self._process = self._pool.start(self._copy)
        except OSError as error:
            raise Refusal("cannot_run", f"cannot start a worker: {reason(error)}") from None
        copy = self._copy
        self.send(Briefing(self._job, str(copy.root), str(copy.work), str(copy.main_file)))

    def send(self, order: object) -> None:
        if not self.is_running():
            self.start()
        assert self._process
        with suppress(OSError):  # a dead worker shows when its answer is read
            self._process.orders.write(pickle.dumps(order))
            self._process.orders.flush()

    def receive(self, limit_to_report: float) -> tuple[str, Any]:
        """The next report, or a Forfeit if the worker has ended.

        This never times out: the job must enforce its own time limit. If that limit has ended the
        worker, `limit_to_report` gives the seconds for the message "took longer than 2 s".
        """
        assert self._process
        last_words = []
        for line in self._process.reports:
            text = line.decode("ascii", "replace")
            try:
                kind, value = json.loads(self._without_our_folder(text))
            except (ValueError, TypeError):
                last_words.append(text)
                continue
            if kind == FORFEIT:
                raise self._give_up(Mishap._make(value))
            return kind, value
        raise self._give_up(self._cause_of_death(last_words, limit_to_report))

    def close(self) -> None:
        """End the process and remove the copy. A further order would get new ones."""
        self._stop()
        if self._copy:
            self._pool.remove(self._copy)
            self._copy = None

    def _stop(self) -> None:
        if self._process:
            self._pool.end(self._process)
            self._process = None

    def _without_our_folder(self, report: str) -> str:
        """An error may quote a path in the copy. Its random name must not change a report."""
        assert self._copy
        return report.replace(self._copy.root.name, "mines-copy")

    def _cause_of_death(self, last_words: list[str], seconds: float) -> Mishap:
        assert self._copy
        mishap = Mishap("crash", "its process ended without warning")
        if timed_out(last_words):
            mishap = too_slow(seconds)
        return located(mishap, str(self._copy.main_file), last_calls(last_words))

    def _give_up(self, mishap: Mishap) -> Forfeit:
        """End the process, and return the Forfeit to raise. Memory may have been the real cause."""
        assert self._process
        timed_out_filling_memory = mishap.kind == "timeout" and self._process.was_filling_memory()
        if self._process.took_too_much or timed_out_filling_memory:
            mishap = too_much_memory()
        self._stop()
        return Forfeit(mishap)
