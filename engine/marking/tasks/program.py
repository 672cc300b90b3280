"""Running a command on some input, with limits on its time and on what it prints."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from engine.marking.workers.crew import Crew, Process
from engine.marking.workers.submission import Forfeit, Mishap, too_slow

MOST_OUTPUT = 2**20
NOT_RUN = 126, 127  # the shell's exit statuses for a command that it could not start
WINDOWS_CRASH = 0xC0000000  # and above


class Run(NamedTuple):
    lines: list[str]  # without the spaces and line ends that nobody can see
    mishap: Mishap | None
    complaint: str  # its last words on standard error, if it ended with a failure


class Program(NamedTuple):
    name: str
    command: str
    seconds: float

    def run(self, crew: Crew, lines: list[str]) -> Run:
        """A Forfeit if it cannot be started. With files for streams, no full pipe can block it."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write("\n".join([*lines, ""]).encode())
            stdin.seek(0)
            try:
                streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
                process = crew.start(self.command, shell=sys.platform != "win32", **streams)
            except OSError as error:
                raise Forfeit("unreadable", f"cannot run {self.name}: {error.strerror}") from None
            mishap = self._wait(process, [stdout, stderr])
            crew.end(process)
            printed, complaint = _lines(stdout), _gist(_lines(stderr)) if process.returncode else ""
        if process.returncode in NOT_RUN and complaint and not printed:
            raise Forfeit("unreadable", f"cannot run {self.name}: {complaint}")
        return Run(printed, mishap or _crash(process.returncode), complaint)

    def _wait(self, process: Process, files: list[IO[bytes]]) -> Mishap | None:
        deadline = monotonic() + self.seconds
        while process.returncode is None:
            if monotonic() > deadline:
                return too_slow(self.seconds, None)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
            if any(os.fstat(file.fileno()).st_size > MOST_OUTPUT for file in files):
                return Mishap("endless", "it goes on printing")
        return None


def command_for(pattern: str, path: str) -> str:
    """The pattern with the file in place of `{}`, where no name can pass for an option."""
    path = os.path.join(".", path)
    quoted = subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
    return pattern.replace("{}", quoted)


def _lines(file: IO[bytes]) -> list[str]:
    file.seek(0)
    text = file.read(MOST_OUTPUT).decode("utf-8", "surrogateescape").removesuffix("\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _gist(lines: list[str]) -> str:
    """Python names its error below the indented trace, and Java above it."""
    return next((line[:200] for line in reversed(lines) if line[:1].strip()), "")


def _crash(status: int) -> Mishap | None:
    """Other exit statuses count for nothing: a `void main` leaves any."""
    if status >= WINDOWS_CRASH:
        return Mishap("crash", f"it crashed with the code {status:#x}")
    if sys.platform != "win32":
        for cause in signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL:
            if status in (-cause, 128 + cause):
                return Mishap("crash", f"it crashed: {signal.strsignal(cause)}")
    return None
