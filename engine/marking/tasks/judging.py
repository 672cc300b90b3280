"""Marking one program on a task, part by part."""

from collections.abc import Sequence
from functools import cache

from engine.marking.boards import shrink
from engine.marking.habits import Habit, slip_that_fits
from engine.marking.results import Check, Failure, Result, Slip, unfit
from engine.marking.tasks import numbers, play
from engine.marking.tasks.program import Program, Run
from engine.marking.tasks.trial import Part, Trial
from engine.marking.workers.crew import Crew
from engine.marking.workers.submission import Forfeit, Mishap

TASKS = {"numbers": numbers.parts, "play": play.parts}
SHRINKING_TRIES = 60  # each is a run, and a Java program is slow to start


def judge(crew: Crew, parts: Sequence[Part], program: Program) -> Result:
    try:
        return Result(program.name, [Hearing(crew, program, part).check() for part in parts])
    except Forfeit as why:
        return unfit(program.name, [part.name for part in parts], why.mishap)


@cache
def right_output(trial: Trial) -> list[str]:
    return trial.output()


class Hearing:
    """One program on one part of a task."""

    def __init__(self, crew: Crew, program: Program, part: Part) -> None:
        self.crew, self.program, self.part = crew, program, part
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
            run = self.program.run(self.crew, trial.input())
            while len(trial.boards) == 1 and run.lines[-1:] == [""]:
                run.lines.pop()  # empty lines cost one mark: the one for several fields
            self.runs[trial] = run
            self.has_hung = run.mishap is not None and run.mishap.kind == "timeout"
        return bool(self.runs[trial].mishap) or self.runs[trial].lines != right_output(trial)

    def _slip(self, example: Trial) -> Slip | None:
        got, right = self.runs[example], right_output(example)
        if not got.mishap and list(filter(None, got.lines)) == list(filter(None, right)):
            return Slip.EMPTY_LINES
        return self._habit(example) or self._swapped(example) or self._left_over(example)

    def _habit(self, example: Trial) -> Slip | None:
        def explains(trial: Trial, habits: Habit) -> bool:
            try:
                lines = trial.output_with(habits)
            except IndexError:
                return False  # what a program does then depends on its language
            return lines == self.runs[trial].lines

        return slip_that_fits(
            self.part.slips,
            lambda habits: all(explains(trial, habits) for trial in [example, *self.runs]),
            lambda habits: explains(example, habits),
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
        alone = (numbers.Fields((board,)) for board in example.boards)
        return None if any(map(self.fails, alone)) else Slip.LEFT_OVER


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
