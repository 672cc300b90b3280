"""A worker's process, with all that it starts: starting it, measuring its memory and ending it.

Memory is limited by looking at what is really used, many times a second. The limits that systems
offer count what is only reserved, and a right program may reserve terabytes: AddressSanitizer does.
On macOS there is no /proc to look at, so memory has no limit there.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

from . import windows_job
from .inside import OUR_NAME
from .keeper import RunningProcess, memory_below
from .private_copy import PrivateCopy

MOST_MEMORY = 2 * 2**30
# Memory takes time to fill. A program with this much, and still growing, is greedy and not slow.
MUCH_MEMORY = MOST_MEMORY // 4
STILL_GROWING_SECONDS = 1.0
ENDING_SECONDS = 5.0  # how long a process gets to end, once it has been killed

PACKAGE = Path(__file__).parents[1]  # our own folder
# The program with which a worker starts. Its arguments are PACKAGE, and the one for `main`.
START = f"""
import sys
# Nothing may be imported from the current folder, "", which is the student's.
sys.path[:] = [folder for folder in sys.path if folder != ""]
from types import ModuleType
# An empty module becomes our package. So __init__.py, which loads the solver, is not run.
package = ModuleType("{OUR_NAME}")
package.__path__ = [sys.argv[1]]
sys.modules["{OUR_NAME}"] = package
from {OUR_NAME}.workers.inside import main
main(pid_or_job_name=sys.argv[2])
"""


class WorkerProcess:
    """Making one starts it."""

    def __init__(self, copy: PrivateCopy) -> None:
        self.took_too_much = False
        self._peak_memory = 0
        self._last_grew = 0.0
        # The worker must not outlive us. On Windows it joins a group of processes that ends with
        # us, which is called a Windows job. On Unix its keeper watches our process ID.
        if sys.platform == "win32":
            pid_or_job_name = f"mines-{os.urandom(8).hex()}"
            self._windows_job = windows_job.create_job(pid_or_job_name)
        else:
            pid_or_job_name = str(os.getpid())
        self._popen = subprocess.Popen(
            [sys.executable, "-c", START, str(PACKAGE), pid_or_job_name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=copy.current_folder,
            env=copy.environment(),
            # With these two, Ctrl-C reaches only us, and we tidy up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._popen.stdin and self._popen.stdout
        self.orders = self._popen.stdin
        self.reports = self._popen.stdout

    def check_memory(self, running: list[RunningProcess]) -> None:
        """Kill it if it has taken too much."""
        if sys.platform == "win32":
            memory = windows_job.memory_of(self._windows_job)
        else:
            memory = memory_below(self._popen.pid, running)
        if memory > self._peak_memory:
            self._peak_memory = memory
            self._last_grew = monotonic()
        if memory > MOST_MEMORY:
            self.took_too_much = True
            self.kill()

    def was_filling_memory(self) -> bool:
        has_just_grown = monotonic() - self._last_grew < STILL_GROWING_SECONDS
        return self._peak_memory > MUCH_MEMORY and has_just_grown

    def kill(self) -> None:
        """Any thread may call this. The one that reads the reports then comes to their end."""
        if sys.platform == "win32":
            windows_job.end_job(self._windows_job)
        with suppress(OSError):
            self._popen.terminate()  # on Unix this tells the keeper to see to it

    def end(self) -> None:
        """Kill it, and wait until all of it has gone."""
        self.kill()
        deadline = monotonic() + ENDING_SECONDS
        if sys.platform == "win32":
            while windows_job.members_of(self._windows_job) and monotonic() < deadline:
                sleep(0.01)  # Windows cannot remove a folder that a process is still in
            windows_job.close_job(self._windows_job)
        try:
            self._popen.wait(ENDING_SECONDS)
        except subprocess.TimeoutExpired:
            self._popen.kill()
        self.reports.close()
        with suppress(OSError):  # closing sends any order that is left, and nobody is reading
            self.orders.close()
        self._popen.wait()
