"""A student's class, as the examiner meets it. When its worker dies, another takes over."""

from collections.abc import Sequence
from functools import partial

from engine.marking.assignment.calls import CALL_SECONDS, Case, Order, Outcome, Way
from engine.marking.assignment.sitting import sit
from engine.marking.workers.crew import Crew
from engine.marking.workers.remote import Remote
from engine.marking.workers.submission import LOAD_SECONDS, Forfeit, Mishap, Submission

Evidence = dict[Case, Outcome]


class Student:
    def __init__(self, crew: Crew, submission: Submission) -> None:
        """A Forfeit if the file cannot be loaded."""
        self._crew, self._submission = crew, submission
        self.failed: set[str] = set()  # the methods that the others are not to rely on
        self.fatal: set[str] = set()  # those that have ended a worker
        self._remote: Remote | None = self._start()

    def attempt(self, cases: Sequence[Case], way: Way = Way.PLACED) -> Evidence:
        """The outcomes of one method's cases, as far as the first that does not end."""
        method, outcomes = cases[0].method, []
        try:
            remote = self._remote = self._remote or self._start()
            remote.send(Order(cases, way, frozenset(self.failed - {method}), "reset" in self.fatal))
            while (fields := remote.receive(CALL_SECONDS)[1]) is not None:
                outcome = Outcome(*fields)
                outcomes.append(outcome._replace(mishap=outcome.mishap and Mishap(*outcome.mishap)))
        except Forfeit as why:
            self._remote = None
            self.fatal.add(method)
            outcomes.append(Outcome(mishap=why.mishap))
        return dict(zip(cases, outcomes, strict=False))

    def close(self) -> None:
        if self._remote:
            self._remote.close()

    def _start(self) -> Remote:
        remote = Remote(self._crew, partial(sit, self._submission), self._submission.name)
        self.remarks = [Mishap(*remark) for remark in remote.receive(LOAD_SECONDS)[1]]
        return remote
