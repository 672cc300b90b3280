"""A student's class as the marker meets it: through a worker, which may die at any call."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..workers.mishaps import Forfeit, Mishap
from ..workers.pool import Worker, WorkerPool
from ..workers.submission import Submission
from ..workers.watchdog import LOAD_SECONDS
from . import calls
from .calls import Case, Errand, Evidence, Reset, Sighting, Way, departures
from .cases import expected_of
from .student_class import answer_calls

MOST_FATAL_STATEMENTS = 2  # Each of these ends the process, and may cost seconds.


class Student:
    """Its methods raise a Forfeit if the file cannot be loaded."""

    def __init__(self, pool: WorkerPool, submission: Submission, code: str) -> None:
        self.code = code
        self.failed: set[str] = set()  # the methods that the others are not to rely on
        self.avoided: set[str] = set()  # those that hang, crash or are still to do
        self.lays_late = False  # whether it lays its mines only at the first reveal
        self.passed_over: list[Mishap] = []  # the top-level statements that raised or were fatal
        self.remarks: list[Mishap] = []
        self._placing_was_unfair = False  # for any method so far: see `examine`
        self._fatal_statements: dict[int, Mishap] = {}  # by the statement's number
        self._worker = Worker(pool, partial(answer_calls, code), submission)

    def close(self) -> None:
        """The next errand goes to a fresh process, in a fresh copy of the student's files."""
        self._worker.close()

    # ---- Asking

    def try_resets(self, resets: Sequence[Reset]) -> dict[Reset, Sighting]:
        """What each reset does, up to the first one that is hopeless."""
        errand = self._load_and_begin_errand()._replace(resets=resets)
        sightings: list[Sighting] = []
        try:
            for _, seen in self._reports(errand):
                sightings.append(Sighting.from_json(seen))
        except Forfeit as death:
            sightings.append(Sighting(mishap=death.mishap))
        return dict(zip(resets, sightings, strict=False))

    def examine(self, cases: Sequence[Case]) -> Evidence:
        """Every case that it can be played to, and then the rest, if placing those is fair.

        A wrong `reset` or move must not keep another method from being tried. But a class that
        stores what it works out cannot know of a position that is only written into its matrices.
        """
        evidence = self.attempt(cases, Way.PLAYED)
        rest = [case for case in cases if case not in evidence]
        if not rest or any(seen.is_hopeless() for seen in departures(evidence).values()):
            return evidence
        # A whole game calls many methods, so it is not placed if that was unfair to any method.
        if self._placing_was_unfair and all(case.judges_every_call for case in rest):
            return evidence
        # This is asked anew for each method, since only some may use what the class stores.
        if not self._is_placing_fair(evidence):
            self._placing_was_unfair = True
            return evidence
        return evidence | self.attempt(rest, Way.PLACED)

    def _is_placing_fair(self, played: Evidence) -> bool:
        """Whether the cases that it got right when played stay right when they are placed."""
        agreed = [case for case, seen in played.items() if seen is None]
        # OVER_EMPTY asks for no mines. A class that lays its mines late would then never lay any
        # over ours, and would pass too easily. So such a class is tested with PLACED.
        way = Way.PLACED if self.lays_late else Way.OVER_EMPTY
        return not departures(self.attempt(agreed, way))

    def attempt(self, cases: Sequence[Case], way: Way) -> Evidence:
        """What comes of the cases that are reached, up to the first hopeless judged call."""
        evidence: Evidence = {}
        left = [case for case in cases if self._may_try(case, way)]
        # The worker stops early at a hopeless call. If that call only led to a case's position,
        # the remaining cases are sent again, without those that need the same method.
        while left:
            answers = self._try_cases(left, way)
            for case, (kind, seen) in zip(left, answers, strict=False):
                if kind == calls.AGREES:
                    evidence[case] = None
                    continue
                if seen is None:  # its board could not be laid
                    continue
                is_judged = seen.at >= case.first_judged()
                if is_judged:
                    evidence[case] = seen._replace(was_placed=way is not Way.PLAYED)
                    if seen.is_hopeless():
                        return evidence
                elif seen.is_hopeless():
                    self.avoided.add(case.calls[seen.at].method)
            unanswered = left[len(answers) :]
            left = [case for case in unanswered if self._may_try(case, way)]
        return evidence

    def _may_try(self, case: Case, way: Way) -> bool:
        """Whether its position can be reached without calling a method that is avoided."""
        on_the_way = list(case.earlier.calls) if case.earlier else []
        if way is Way.PLAYED:
            on_the_way += case.calls[: case.first_judged()]
        return not any(call.method in self.avoided for call in on_the_way)

    def _try_cases(self, cases: Sequence[Case], way: Way) -> list[tuple[str, Sighting | None]]:
        """Each case's kind of report, and what was seen, until the worker gives up or dies."""
        expected = [expected_of(case) or [] for case in cases]
        errand = self._load_and_begin_errand()._replace(cases=cases, expected=expected, way=way)
        answers: list[tuple[str, Sighting | None]] = []
        try:
            for kind, seen in self._reports(errand):
                answers.append((kind, Sighting.from_json(seen) if seen else None))
        except Forfeit as death:
            # It died in the first case that has no answer. If all have one, the last is blamed.
            fatal = min(len(answers), len(cases) - 1)
            del answers[fatal:]
            alone = errand._replace(cases=[cases[fatal]], expected=[expected[fatal]])
            at = self._fatal_call(alone)
            answers.append((calls.SEEN, Sighting(at, mishap=death.mishap)))
        return answers

    def _fatal_call(self, errand: Errand) -> int:
        """The process has died in this case. It is played again, call by call, to see where."""
        last = len(errand.cases[0].calls) - 1
        if last == 0:  # there is only one call to blame
            return last
        reached = last
        self._load()
        try:
            for kind, value in self._reports(errand._replace(is_traced=True)):
                if kind == calls.RUNNING:
                    reached = value
        except Forfeit:
            return reached
        return last  # it has not died this time, so the last call is blamed

    # ---- The worker

    def _load_and_begin_errand(self) -> Errand:
        """An errand that asks nothing yet. If no process is running, the file is loaded first."""
        if not self._worker.is_running():
            self._load()
        may_reset = "reset" not in self.avoided
        return Errand(failed=frozenset(self.failed), may_reset=may_reset, lays_late=self.lays_late)

    def _reports(self, errand: Errand) -> Iterator[tuple[str, Any]]:
        self._worker.send(errand)
        while True:
            kind, value = self._worker.receive(calls.CALL_SECONDS)
            if kind == calls.DONE:
                self.remarks += [Mishap._make(remark) for remark in value]
                return
            yield kind, value

    def _load(self) -> None:
        """Start a process, and have it run the student's file.

        If a statement ends the process, as a window's loop does, we start again without it.
        """
        while True:
            statements_to_skip = list(self._fatal_statements)
            self._worker.send(statements_to_skip)
            statement = None  # the number of the one that is running
            try:
                kind, value = self._worker.receive(LOAD_SECONDS)
                while kind == calls.RUNNING:
                    statement = value
                    kind, value = self._worker.receive(LOAD_SECONDS)
            except Forfeit as forfeit:
                has_died = forfeit.mishap.kind in calls.FATAL_KINDS
                may_skip_more = len(self._fatal_statements) < MOST_FATAL_STATEMENTS
                if statement is None or not has_died or not may_skip_more:
                    mishaps = [*self._fatal_statements.values(), forfeit.mishap]
                    raise Forfeit(mishaps[0]) from None  # the first may have caused the others
                self._fatal_statements[statement] = forfeit.mishap
                continue
            self.passed_over = [*self._fatal_statements.values(), *map(Mishap._make, value)]
            return
