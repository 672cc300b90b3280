"""Holding what a student's method did against what ours does."""

from engine.marking.assignment.calls import Case, Outcome
from engine.marking.assignment.cases import answer
from engine.marking.assignment.laying import reset_failure
from engine.marking.assignment.student import Evidence
from engine.marking.results import Failure


def failure_of(case: Case, got: Outcome) -> Failure | None:
    if case.method == "reset":
        return reset_failure(case, got)
    right = answer(case)
    assert right
    if got[:4] == right[:4]:
        return None
    subjects = ["mask", "mine"] if right.value is None else ["value", "mask", "mine"]
    differing = (name for name in subjects if getattr(got, name) != getattr(right, name))
    subject = next(differing, subjects[0])
    found = got.mishap or getattr(got, subject)
    mask = case.matrices()[1]
    return Failure(case.board, case.call(), subject, getattr(right, subject), found, mask)


def failing(evidence: Evidence) -> list[Case]:
    return [case for case, got in evidence.items() if failure_of(case, got)]
