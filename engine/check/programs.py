"""Marking a program in any language, by its input and output alone.

Empty lines and letter case are the "form" of the output. Each part of the task is first judged with
the form ignored, and then one part pays for a wrong form anywhere. So it costs only one mark.
"""

import os
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from ..formats.lines import decode
from ..workers.mishaps import Forfeit, Mishap
from ..workers.pool import Worker, WorkerPool
from ..workers.submission import Submission
from .boards import shrink
from .calls import Rows, all_hidden, as_mines
from .causes import cause_in, crash_of
from .plain_rules import Right
from .results import CANNOT_START, Check, Failure, Result, unfit
from .shell import NOT_RUN, Exit, ShellOrder, run_commands
from .slips import Slip, slip_that_fits
from .tasks import NumbersTrial, TaskPart, Trial

RUN_SECONDS = 5.0
BUILD_SECONDS = 60.0
SHRINKING_TRIES = 60  # each is a run, and a Java program is slow to start


class Recipe(NamedTuple):
    """The teacher's commands, in which {} stands for the student's file."""

    run: str
    build: str = ""
    seconds: float = RUN_SECONDS


class Run(NamedTuple):
    lines: list[str]
    mishap: Mishap | None = None  # if it crashed or was stopped, which fails the trial
    complaint: Mishap | None = None  # what it gave as the cause, if it ended with a failure


def mark_program(
    pool: WorkerPool, parts: Sequence[TaskPart], recipe: Recipe, submission: Submission
) -> Result:
    names = [part.name for part in parts]
    code = decode(submission.source)
    if submission.unreadable:
        why = Mishap(CANNOT_START, f"cannot read {submission.name}: {submission.unreadable}")
        return unfit(submission.name, names, why)
    try:
        with closing(Worker(pool, run_commands, submission)) as worker:
            program = Program(worker, recipe, submission)
            program.build()
            program.check_that_it_runs(parts)
            checks = [_check(program, part) for part in parts]
            for at, part in enumerate(parts):
                if part.pays_for_form and checks[at].ok:
                    checks[at] = _check_form(program, part)
    except Forfeit as forfeit:
        return unfit(submission.name, names, forfeit.mishap, code)
    return Result(submission.name, checks, code=code)


# ---- Running it


class Program:
    """One student's, in its private copy. It remembers every run."""

    def __init__(self, worker: Worker, recipe: Recipe, submission: Submission) -> None:
        self.worker = worker
        self.recipe = recipe
        self.name = submission.name
        self.file = PurePosixPath(submission.place).name
        self.runs: dict[Trial, Run] = {}

    def build(self) -> None:
        """A Forfeit if that fails."""
        if not self.recipe.build:
            return
        try:
            ended = self._shell(self.recipe.build, [], BUILD_SECONDS)
        except Forfeit as forfeit:
            raise Forfeit(Mishap("build", f"the build failed: {forfeit.mishap.message}")) from None
        if ended.status == 0:
            return
        cause = cause_in(ended.errors, self.file) or cause_in(ended.output, self.file)
        if cause is None:
            cause = Mishap("build", f"it ended with status {ended.status}")
        kind = CANNOT_START if ended.status in NOT_RUN else "build"
        raise Forfeit(Mishap(kind, f"the build failed: {cause.message}", cause.line))

    def check_that_it_runs(self, parts: Sequence[TaskPart]) -> None:
        """A Forfeit if it always fails before it prints anything, as a script with a typo does."""
        for part in parts:
            for trial in part.trials:
                run = self.run(trial)
                has_failed_at_once = run.complaint is not None and not run.lines
                if not has_failed_at_once:
                    return
        complaint = self.run(parts[0].trials[0]).complaint
        assert complaint
        raise Forfeit(complaint)

    def run(self, trial: Trial) -> Run:
        """A Forfeit if it cannot be started."""
        if trial not in self.runs:
            self.runs[trial] = self._run(trial)
        return self.runs[trial]

    def _run(self, trial: Trial) -> Run:
        try:
            ended = self._shell(self.recipe.run, trial.input(), self.recipe.seconds)
        except Forfeit as forfeit:
            return Run([], forfeit.mishap)
        complaint = cause_in(ended.errors, self.file)
        if ended.status in NOT_RUN and complaint and not ended.output:
            raise Forfeit(Mishap(CANNOT_START, f"cannot run {self.name}: {complaint.message}"))
        lines = ended.output
        if len(trial.boards) == 1:  # only a trial with several fields judges empty lines at the end
            while lines and lines[-1] == "":
                lines.pop()
        crash = crash_of(ended.status)
        if crash:
            return Run(lines, mishap=crash)
        return Run(lines, complaint=complaint)

    def _shell(self, command: str, lines: list[str], seconds: float) -> Exit:
        own = os.path.join(".", self.file) if self.file else "."
        self.worker.send(ShellOrder(command.replace("{}", own), lines, seconds))
        _, ended = self.worker.receive(seconds)
        return Exit._make(ended)


# ---- Judging what it prints


@lru_cache(maxsize=1000)
def _right_output(trial: Trial) -> list[str]:
    return trial.output()


def _loosely(lines: list[str]) -> list[str]:
    """With the form ignored: no empty lines, and no capitals."""
    return [line.lower() for line in lines if line]


def _is_wrong(program: Program, trial: Trial) -> bool:
    run = program.run(trial)
    return run.mishap is not None or _loosely(run.lines) != _loosely(_right_output(trial))


def _has_wrong_form(program: Program, trial: Trial) -> bool:
    return not _is_wrong(program, trial) and program.run(trial).lines != _right_output(trial)


def _is_costly(run: Run) -> bool:
    """After such a run the part gets no other, since each could cost seconds."""
    return run.mishap is not None and run.mishap.kind in ("timeout", "memory")


def _check(program: Program, part: TaskPart) -> Check:
    tried: list[Trial] = []

    def fails(trial: Trial) -> bool:
        """It also notes in `tried` each trial that it runs."""
        if any(_is_costly(program.run(earlier)) for earlier in tried):
            return False  # the trial is not run, and counts as passing
        tried.append(trial)
        return _is_wrong(program, trial)

    wrong = [trial for trial in part.trials if fails(trial)]
    if not wrong:
        return Check(part.name)
    example = shrink(wrong[0], lambda trial: trial.smaller(), fails, SHRINKING_TRIES)
    slip = None
    if not any(program.run(trial).mishap for trial in tried):
        slip = _slip_in_rules(program, part, [example, *tried]) or _left_over(program, example)
    return Check(part.name, _failure(program, example, slip))


def _check_form(program: Program, part: TaskPart) -> Check:
    """Any run so far may show it, though the part's own come first."""
    fails = partial(_has_wrong_form, program)
    wrong = [trial for trial in [*part.trials, *program.runs] if fails(trial)]
    if not wrong:
        return Check(part.name)
    example = shrink(wrong[0], lambda trial: trial.smaller(), fails, SHRINKING_TRIES)
    filled = [line for line in program.run(example).lines if line]
    if filled == [line for line in _right_output(example) if line]:
        return Check(part.name, _failure(program, example, Slip.EMPTY_LINES))
    return Check(part.name, _failure(program, example, Slip.LETTER_CASE))


def _failure(program: Program, example: Trial, slip: str | None) -> Failure:
    run = program.run(example)
    return Failure(
        board=example.boards[-1],
        call=_text(example.input()),
        subject="output",
        expected=_text(_right_output(example)),
        got=run.mishap or run.complaint or _text(run.lines),
        slip=slip,
    )


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


# ---- Naming the slip


def _slip_in_rules(program: Program, part: TaskPart, trials: list[Trial]) -> str | None:
    """The slip whose wrong rules print what the program did, in all of these trials."""

    def explains(rules: type[Right]) -> bool:
        def make_game(board: Rows) -> Right:
            return rules(as_mines(board), all_hidden(board))

        try:
            for trial in trials:
                if _loosely(trial.output(make_game)) != _loosely(program.run(trial).lines):
                    return False
        except (IndexError, RecursionError):
            return False  # what a program does then depends on its language
        return True

    return slip_that_fits(part.method, text="", explains=explains)  # its source is not searched


def _left_over(program: Program, example: Trial) -> str | None:
    """The slip of a program that gets each field right alone, but not its numbers after another."""
    got = _loosely(program.run(example).lines)
    right = _loosely(_right_output(example))
    if len(example.boards) == 1 or len(got) != len(right):
        return None
    spoiled = [line for line, theirs in zip(right, got, strict=True) if line != theirs]
    if any(line.startswith("field") for line in spoiled):
        return None  # a wrong heading, such as "Field #1:" twice, is some other slip
    each_alone = [NumbersTrial((board,)) for board in example.boards]
    if any(_is_wrong(program, trial) for trial in each_alone):
        return None
    return Slip.LEFT_OVER
