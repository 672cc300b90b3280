"""Marking a program in any language, by its input and output alone."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from subprocess import Popen
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from engine.marking import tasks
from engine.marking.boards import shrink
from engine.marking.pool import Worker, WorkerPool
from engine.marking.results import Check, Failure, Forfeit, Mishap, Result, Slip, unfit
from engine.marking.slips import Bug, slip_that_fits
from engine.marking.tasks import TaskPart, Trial
from engine.marking.worker import Link, Watchdog

# ---- Running it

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

    def worker(self, pool: WorkerPool) -> Worker:
        return Worker(pool, self._serve, self.name)

    def run(self, worker: Worker, lines: list[str]) -> Run:
        """A Forfeit if it cannot be started."""
        try:
            worker.send(lines)
            status, printed, complaint = worker.receive(self.seconds)[1]
        except Forfeit as why:
            if why.mishap.kind == "unreadable":
                raise
            return Run([], why.mishap, "")
        if status in NOT_RUN and complaint and not printed:
            raise Forfeit("unreadable", f"cannot run {self.name}: {complaint}")
        return Run(printed, _crash(status), complaint)

    def _serve(self, link: Link) -> None:
        """The worker's job. Whatever ends the worker ends the program too."""
        watchdog = Watchdog(link.channel, self.seconds)
        while True:
            lines = link.orders.get()
            watchdog.allow(self.seconds)
            ending = self._run_once(lines)
            watchdog.rest()
            link.report("ran", ending)

    def _run_once(self, lines: list[str]) -> tuple[int, list[str], str]:
        """Its exit status, its lines and its complaint. With files, no full pipe can block it."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write("\n".join([*lines, ""]).encode())
            stdin.seek(0)
            try:
                shell = sys.platform != "win32"
                process = Popen(
                    self.command, shell=shell, stdin=stdin, stdout=stdout, stderr=stderr
                )
            except OSError as error:
                raise Forfeit("unreadable", f"cannot run {self.name}: {error.strerror}") from None
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
                if any(os.fstat(file.fileno()).st_size > MOST_OUTPUT for file in (stdout, stderr)):
                    raise Forfeit("endless", "it goes on printing")
            complaint = _gist(_lines(stderr)) if process.returncode else ""
            return process.returncode, _lines(stdout), complaint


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


# ---- Marking it, part by part

TASKS = {"numbers": tasks.numbers_parts, "play": tasks.play_parts}
SHRINKING_TRIES = 60  # each is a run, and a Java program is slow to start


def mark_program(pool: WorkerPool, parts: Sequence[TaskPart], program: Program) -> Result:
    try:
        with closing(program.worker(pool)) as worker:
            checks = [PartCheck(worker, program, part).check() for part in parts]
        return Result(program.name, checks)
    except Forfeit as why:
        return unfit(program.name, [part.name for part in parts], why.mishap)


@cache
def right_output(trial: Trial) -> list[str]:
    return trial.output()


class PartCheck:
    """One program on one part of a task."""

    def __init__(self, worker: Worker, program: Program, part: TaskPart) -> None:
        self.worker, self.program, self.part = worker, program, part
        self.runs: dict[Trial, Run] = {}
        self.has_hung = False  # then it gets no further run, since each could cost seconds

    def check(self) -> Check:
        wrong = [trial for trial in self.part.trials if self.fails(trial)]
        if not wrong:
            return Check(self.part.name)
        example = shrink(wrong[0], lambda trial: trial.smaller(), self.fails, SHRINKING_TRIES)
        run = self.runs[example]
        mishap = run.mishap or (Mishap("exception", run.complaint) if run.complaint else None)
        call, expected = _text(example.input()), _text(right_output(example))
        got, slip = mishap or _text(run.lines), None if self.has_hung else self._slip(example)
        failure = Failure(example.boards[-1], call, "output", expected, got, slip=slip)
        return Check(self.part.name, failure)

    def fails(self, trial: Trial) -> bool:
        if trial not in self.runs:
            if self.has_hung:
                return False
            run = self.program.run(self.worker, trial.input())
            while len(trial.boards) == 1 and run.lines[-1:] == [""]:
                run.lines.pop()  # empty lines cost one mark: the one for several fields
            self.runs[trial] = run
            self.has_hung = run.mishap is not None and run.mishap.kind == "timeout"
        return bool(self.runs[trial].mishap) or self.runs[trial].lines != right_output(trial)

    def _slip(self, example: Trial) -> Slip | None:
        got, right = self.runs[example], right_output(example)
        if not got.mishap and list(filter(None, got.lines)) == list(filter(None, right)):
            return Slip.EMPTY_LINES
        return self._bug(example) or self._swapped(example) or self._left_over(example)

    def _bug(self, example: Trial) -> Slip | None:
        def explains(trial: Trial, bugs: Bug) -> bool:
            try:
                lines = trial.output_with(bugs)
            except IndexError:
                return False  # what a program does then depends on its language
            return lines == self.runs[trial].lines

        return slip_that_fits(
            self.part.slips,
            lambda bugs: all(explains(trial, bugs) for trial in [example, *self.runs]),
            lambda bugs: explains(example, bugs),
        )

    def _swapped(self, example: Trial) -> Slip | None:
        """It is right on every square board, and wrong on a tiny oblong and on a broad one."""
        sides = {trial: [(len(b), len(b[0])) for b in trial.boards] for trial in self.runs}
        squares = [trial for trial in sides if all(rows == cols for rows, cols in sides[trial])]
        broad = [trial for trial in sides if min(map(min, sides[trial])) > 2]
        if len(squares) < 2 or any(map(self.fails, squares)) or max(map(max, sides[example])) > 3:
            return None
        return Slip.SWAPPED if any(map(self.fails, broad)) else None

    def _left_over(self, example: Trial) -> Slip | None:
        """Each field is right when it comes alone, and what changes in company is its numbers."""
        got, right = self.runs[example].lines, right_output(example)
        if len(example.boards) == 1 or len(got) != len(right):
            return None
        spoiled = [line for line, theirs in zip(right, got, strict=True) if line != theirs]
        if not all(line and not line.startswith("Field") for line in spoiled):
            return None
        alone = (tasks.NumbersTrial((board,)) for board in example.boards)
        return None if any(map(self.fails, alone)) else Slip.LEFT_OVER


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
