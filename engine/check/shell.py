"""Inside a worker: running the teacher's commands on a student's program.

The program's three streams are files. No full pipe can then block it, and it can be stopped for
printing without end. Whatever ends the worker ends the program too.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from ..workers.inside import Link
from ..workers.mishaps import Forfeit, Mishap, too_slow

MOST_OUTPUT = 2**20
TICK = 0.05  # seconds between two looks at the clock and at the output
NOT_FOUND = 127
NOT_RUN = 126, NOT_FOUND  # the shell's exit statuses for a command that it could not start
RAN = "ran"  # the worker's one kind of report. Its value is an Exit.


class ShellOrder(NamedTuple):
    command: str
    input: list[str]
    seconds: float


class Exit(NamedTuple):
    """How a command ended. Its lines are without the spaces and line ends that nobody can see."""

    status: int
    output: list[str]
    errors: list[str]  # only if the status is not 0


def run_commands(link: Link) -> None:
    """The worker's job."""
    while True:
        link.report(RAN, _run(link.next_order()))


def _run(order: ShellOrder) -> Exit:
    command = _for_cmd(order.command) if sys.platform == "win32" else order.command
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write("".join(f"{line}\n" for line in order.input).encode())
        stdin.seek(0)
        deadline = monotonic() + order.seconds
        process = subprocess.Popen(command, shell=True, stdin=stdin, stdout=stdout, stderr=stderr)
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(TICK)
            if any(os.fstat(file.fileno()).st_size > MOST_OUTPUT for file in (stdout, stderr)):
                raise Forfeit(Mishap("endless", "it goes on printing"))
            if process.returncode is None and monotonic() > deadline:
                raise Forfeit(too_slow(order.seconds))
        status = process.returncode
        errors = _lines(stderr) if status else []
        if status and sys.platform == "win32" and _is_unknown(command, errors):
            status = NOT_FOUND
        return Exit(status, _lines(stdout), errors)


def _lines(file: IO[bytes]) -> list[str]:
    file.seek(0)
    text = file.read(MOST_OUTPUT).decode("utf-8", "surrogateescape")
    if not text:
        return []
    return [line.rstrip(" \t\r") for line in text.removesuffix("\n").split("\n")]


# ---- Windows' shell

# The program of each command, as in: "my tools/cc" a.c && ./prog
PROGRAM = re.compile(
    r"""(?: ^ | [&|] ) [ ]* (?: "(?P<quoted>[^"]*)" | (?P<bare>\S+) )""", re.VERBOSE
)


def _for_cmd(command: str) -> str:
    """It knows no single quotes, and would take the slash in ./prog for an option."""
    if '"' not in command:
        command = command.replace("'", '"')
    return PROGRAM.sub(lambda program: program[0].replace("/", "\\"), command)


def _is_unknown(command: str, errors: list[str]) -> bool:
    """It has no exit status of its own for a program that it cannot find."""
    first = PROGRAM.match(command)
    if first is None:
        return False
    program = first["quoted"] or first["bare"] or ""
    return not shutil.which(program) and any(program in line for line in errors)
