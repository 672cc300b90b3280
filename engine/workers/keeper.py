"""On Unix: a small process that stays above each worker, and ends whatever the worker has started.

    mines check  ->  keeper  ->  worker  ->  the student's own processes

The worker cannot be trusted to tidy up, since it may crash or hang. Its keeper runs none of the
student's code. It waits for the worker to end, and ends it sooner if it is sent SIGTERM or if
`mines` has gone. On Linux it also adopts every orphan below it, so not even a daemon gets away.
"""

import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from .landlock import switch_on

ADOPT_ORPHANS = 36  # Linux calls this option PR_SET_CHILD_SUBREAPER
ANY_CHILD = -1  # for `waitpid`, in place of a process ID
LOOK_EVERY = 0.25  # seconds, to see whether `mines` is still there

# Positions in /proc/PID/stat, counted from the field after the program's name
PARENT_FIELD = 1
PAGES_FIELD = 21


def split_off_keeper(owner: int) -> None:
    """Fork. Only the child returns, to be the worker. `owner` is the process ID of `mines`."""
    if sys.platform == "linux":
        switch_on(ADOPT_ORPHANS)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])  # until the keeper is ready for it
    worker = os.fork()  # the keeper gets the worker's ID here, and the worker gets 0
    # The worker leads a new group of processes, which can be ended as one. Both of them ask for
    # that, so the group exists whichever runs first. To `setpgid`, 0 means the caller itself.
    with suppress(OSError):
        os.setpgid(worker, worker)
    if worker == 0:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        return
    try:
        _wait_for(worker, owner)
        _end_the_rest(worker)
    finally:
        os._exit(0)


def _wait_for(worker: int, owner: int) -> None:
    """Wait until the worker has ended. Kill it on SIGTERM, or if `mines` has gone."""

    def on_signal(number: int, frame: object) -> None:
        mines_has_gone = os.getppid() != owner  # an orphan is given another parent
        if number == signal.SIGTERM or mines_has_gone:
            with suppress(OSError):
                os.kill(worker, signal.SIGKILL)

    signal.signal(signal.SIGTERM, on_signal)
    # Nothing tells us when `mines` goes. So a timer sends SIGALRM again and again, and we look.
    signal.signal(signal.SIGALRM, on_signal)
    signal.setitimer(signal.ITIMER_REAL, LOOK_EVERY, LOOK_EVERY)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    ended = None
    while ended != worker:  # an adopted orphan may end first
        ended, _ = os.wait()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGALRM])


def _end_the_rest(worker: int) -> None:
    """As each orphan is ended, its own children become ours. Go on until there are none."""
    with suppress(OSError):
        os.killpg(worker, signal.SIGKILL)
    with suppress(ChildProcessError):  # `waitpid` raises this once no child is left
        while True:
            # Collect a child that has ended, without waiting. This gives 0 if all are running.
            ended, _ = os.waitpid(ANY_CHILD, os.WNOHANG)
            if ended != 0:
                continue
            for process in read_processes(process_ids()):
                if process.parent == os.getpid():
                    os.kill(process.id, signal.SIGKILL)
            time.sleep(0.001)  # they take a moment to end


# ---- What Linux tells of the processes that are running. Other systems have no such list.


class RunningProcess(NamedTuple):
    id: int
    parent: int
    memory: int  # the bytes that it really occupies, and not those that it has only reserved


def process_ids() -> set[int]:
    if sys.platform == "linux":
        with suppress(OSError):
            return {int(name) for name in os.listdir("/proc") if name.isdigit()}
    return set()


def read_processes(ids: Iterable[int]) -> list[RunningProcess]:
    processes = []
    for id in ids:
        with suppress(OSError, IndexError), open(f"/proc/{id}/stat", "rb") as file:  # it may end
            after_name = file.read().rpartition(b")")[2]
            fields = after_name.split()
            memory = int(fields[PAGES_FIELD]) * os.sysconf("SC_PAGE_SIZE")
            processes.append(RunningProcess(id, int(fields[PARENT_FIELD]), memory))
    return processes


def memory_below(keeper: int, processes: list[RunningProcess]) -> int:
    """The bytes of all its children, their children and so on."""
    total = 0
    family = [keeper]
    for parent in family:  # the list grows as we go
        for process in processes:
            if process.parent == parent:
                family.append(process.id)
                total += process.memory
    return total
