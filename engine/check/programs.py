"""Marking a program in any language, by its input and output alone."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryFile, mkdtemp
from typing import IO, NamedTuple

from ..workers.pool import Worker, WorkerPool
from ..workers.results import Check, Failure, Forfeit, Mishap, Result, Slip, unfit
from ..workers.worker import Link, Watchdog
from . import tasks
from .boards import shrink
from .slips import Rules, slip_that_fits
from .tasks import TaskPart, Trial

# ---- Running it

MOST_OUTPUT = 2**20
NOT_RUN = 126, 127  # the shell's exit statuses for a command that it could not start
WINDOWS_CRASH = 0xC0000000  # and above
BUILD_SECONDS = 60.0
# The line that says why, among all that a compiler or a program prints. The first to fit wins.
CAUSES = [
    r"^.*(undefined reference|multiple definition).*",  # the linker
    r"^\S.*: (fatal )?error\b.*",  # gcc, clang and javac
    r"^error\b.*(\n +--> .*)?",  # rustc
    r"^thread .* panicked .*(\n.*)?",
    r"^Exception in thread .*(\n\s+at (java|jdk).*)*(\n\s+at .*)?",
    r"^(?![\s\S]*^Traceback)[\w.]*(Error|Exception)\b.*",  # node, and the last one of Python's
]


class Run(NamedTuple):
    lines: list[str]  # without the spaces and line ends that nobody can see
    mishap: Mishap | None
    complaint: str  # what it gave as the cause, if it ended with a failure


class Program(NamedTuple):
    name: str
    command: str
    seconds: float
    build: str = ""  # the command that is run once, before the others
    folder: Path | None = None  # where both are run, if not in the current folder

    def worker(self, pool: WorkerPool) -> Worker:
        return Worker(pool, self._serve, self.name)

    def compile(self, worker: Worker) -> None:
        """A Forfeit if that fails."""
        try:
            worker.send((self.build, [], BUILD_SECONDS))
            status, printed, complaint = worker.receive(BUILD_SECONDS)[1]
        except Forfeit as why:
            status, complaint = 1, why.mishap.message
        if status:
            cause = complaint or _cause(printed) or f"it ended with status {status}"
            kind = "unreadable" if status in NOT_RUN else "build"
            raise Forfeit(kind, f"the build failed: {cause}")

    def run(self, worker: Worker, lines: list[str]) -> Run:
        """A Forfeit if it cannot be started."""
        try:
            worker.send((self.command, lines, self.seconds))
            status, printed, complaint = worker.receive(self.seconds)[1]
        except Forfeit as why:
            return Run([], why.mishap, "")
        if status in NOT_RUN and complaint and not printed:
            raise Forfeit("unreadable", f"cannot run {self.name}: {complaint}")
        return Run(printed, _crash(status), complaint)

    def _serve(self, link: Link) -> None:
        """The worker's job. Whatever ends the worker ends the program too."""
        watchdog = Watchdog(link.channel, self.seconds)
        os.chdir(self.folder or ".")
        while True:
            command, lines, seconds = link.orders.get()
            watchdog.allow(seconds)
            ending = self._run_once(command, lines)
            watchdog.rest()
            link.report("ran", ending)

    def _run_once(self, command: str, lines: list[str]) -> tuple[int, list[str], str]:
        """Its exit status, its lines and its complaint. With files, no full pipe can block it."""
        command = _for_cmd(command) if sys.platform == "win32" else command
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write("\n".join([*lines, ""]).encode())
            stdin.seek(0)
            process = Popen(command, shell=True, stdin=stdin, stdout=stdout, stderr=stderr)
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
                if any(os.fstat(file.fileno()).st_size > MOST_OUTPUT for file in (stdout, stderr)):
                    raise Forfeit("endless", "it goes on printing")
            status = process.returncode
            if status and sys.platform == "win32" and _is_unknown(command, _lines(stderr)):
                status = NOT_RUN[-1]
            return status, _lines(stdout), _cause(_lines(stderr)) if status else ""


def _for_cmd(command: str) -> str:
    """Windows' shell knows no single quotes, and would take the slash in ./prog for an option."""
    if '"' not in command:
        command = command.replace("'", '"')
    return re.sub(r'(^|[&|]) *("[^"]*"|\S+)', lambda first: first[0].replace("/", "\\"), command)


def _is_unknown(command: str, complaint: list[str]) -> bool:
    """That shell has no exit status of its own for a program that it cannot find."""
    first = re.findall(r'(?<=^")[^"]+|[^"\s]+', command.strip())[0]
    return not shutil.which(first) and any(first in line for line in complaint)


def _lines(file: IO[bytes]) -> list[str]:
    file.seek(0)
    text = file.read(MOST_OUTPUT).decode("utf-8", "surrogateescape").removesuffix("\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _cause(lines: list[str]) -> str:
    for pattern in CAUSES:
        if found := re.search(pattern, "\n".join(line[:400] for line in lines[:400]), re.MULTILINE):
            return " ".join(re.sub(r"\n\s+at (java|jdk).*", "", found[0]).split())[:200]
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


# ---- A folder of its own for each student's commands, so that two students never share an a.out.
# It looks like the teacher's current folder, and so a path from there still works. Most things in
# it are links. But what a command mentions is a copy, since the command may be about to write it.

LARGEST_COPY = 16 * 2**20
HARMFUL = re.compile(r"[^\w.+-]")  # in a name, to some shell, inside some kind of quotes


def folder_of_their_own(
    temp: Path, commands: str, given: str, others: Collection[Path], may_stay: bool
) -> tuple[Path, str]:
    """The folder, and the path of the student's file from there.

    If it `may_stay`, it keeps the path that it was given by, provided that is harmless. Otherwise
    it goes to the top, under a harmless name: no quoting is safe in a command like `sh -c 'cc {}'`.
    """
    file, names = Path(given).absolute(), Path(given).parts[bool(Path(given).anchor) :]
    if may_stay and not any(map(HARMFUL.search, names)):
        return _like_the_teachers(temp, f"{commands} {given}", lambda _: True), given

    def is_teachers(path: Path) -> bool:
        is_rival = path.suffix == file.suffix != "" or (file.parent / path.name).exists()
        return _is_mentioned(path, commands) or not (is_rival and path.parent == Path.cwd())

    folder, name = _like_the_teachers(temp, commands, is_teachers), HARMFUL.sub("_", file.name)
    _mirror(file.parent, folder, f"{commands} {file.stem}", lambda path: path not in others)
    while os.path.isdir(folder / name):
        name = f"_{name}"
    (folder / name).unlink(missing_ok=True)
    (shutil.copytree if file.is_dir() else shutil.copy)(file, folder / name)
    return folder, name


def _like_the_teachers(temp: Path, commands: str, is_wanted: Callable[[Path], bool]) -> Path:
    """Make it in `temp`, as deep as the commands reach upwards with `..`, and return it."""
    here = Path.cwd()
    top = [here, *here.parents][min(len(re.findall(r"\.\.[/\\]", commands)), len(here.parents))]
    own, way_down = Path(mkdtemp(dir=temp)), here.relative_to(top)
    names = " ".join([commands, *way_down.parts])
    _mirror(top, own, names, lambda path: path != temp and is_wanted(path))
    (own / way_down).mkdir(parents=True, exist_ok=True)
    return own / way_down


def _mirror(source: Path, target: Path, commands: str, is_wanted: Callable[[Path], bool]) -> None:
    target.mkdir(exist_ok=True)
    for path in filter(is_wanted, source.iterdir()):
        twin, is_copied = target / path.name, _is_mentioned(path, commands)
        is_small = os.path.isfile(path) and path.stat().st_size < LARGEST_COPY
        is_linked = path.is_symlink() or twin.is_symlink()
        with suppress(OSError):  # if a command needs it after all, the command will say so
            if is_copied and path.is_dir() and not is_linked:
                _mirror(path, twin, commands, is_wanted)
            elif os.path.lexists(twin):
                continue
            elif is_small and ((is_copied and not is_linked) or sys.platform == "win32"):
                shutil.copy(path, twin)
            elif sys.platform != "win32":  # there, only an administrator may make links
                twin.symlink_to(path)


def _is_mentioned(path: Path, commands: str) -> bool:
    """`java Main` mentions Main.class, and `-Iinclude` mentions include."""
    stem = re.escape(path.stem)
    return re.search(rf"(?:^|\W|-[A-Za-z]){stem}(?!\w)", commands) is not None


# ---- Marking it, part by part

TASKS = {"numbers": tasks.numbers_parts, "play": tasks.play_parts}
SHRINKING_TRIES = 60  # each is a run, and a Java program is slow to start


def mark_program(pool: WorkerPool, parts: Sequence[TaskPart], program: Program) -> Result:
    try:
        with closing(program.worker(pool)) as worker:
            if program.build:
                program.compile(worker)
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
        self.is_exact = False  # whether empty lines count

    def check(self) -> Check:
        wrong = [trial for trial in self.part.trials if self.fails(trial)]
        if not wrong and self.part.name in tasks.EXACT_PARTS:  # so a stray one costs one mark
            self.is_exact = True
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
                run.lines.pop()  # nobody can see these
            self.runs[trial] = run
            self.has_hung = run.mishap is not None and run.mishap.kind == "timeout"
        got, right = self.runs[trial].lines, right_output(trial)
        differs = got != right if self.is_exact else _filled(got) != _filled(right)
        return bool(self.runs[trial].mishap) or differs

    def _slip(self, example: Trial) -> str | None:
        if self.is_exact:
            return Slip.EMPTY_LINES
        return self._wrong_method(example) or self._left_over(example)

    def _wrong_method(self, example: Trial) -> str | None:
        def explains(trial: Trial, rules: Rules) -> bool:
            try:
                return _filled(trial.output(rules)) == _filled(self.runs[trial].lines)
            except (IndexError, RecursionError):
                return False  # what a program does then depends on its language

        return slip_that_fits(
            self.part.method,
            "",
            lambda rules: all(explains(trial, rules) for trial in [example, *self.runs]),
            lambda rules: explains(example, rules),
        )

    def _left_over(self, example: Trial) -> str | None:
        """Each field is right when it comes alone, and what changes in company is its numbers."""
        got, right = _filled(self.runs[example].lines), _filled(right_output(example))
        if len(example.boards) == 1 or len(got) != len(right):
            return None
        spoiled = [line for line, theirs in zip(right, got, strict=True) if line != theirs]
        if not all(not line.startswith("Field") for line in spoiled):
            return None
        alone = (tasks.NumbersTrial((board,)) for board in example.boards)
        return None if any(map(self.fails, alone)) else Slip.LEFT_OVER


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line]


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
