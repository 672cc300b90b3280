"""Marking one file: each method in turn, with the smallest example of what is wrong with it."""

from contextlib import closing

from engine.marking.assignment.calls import METHODS, Case
from engine.marking.assignment.cases import answer, cases_for, smaller
from engine.marking.assignment.compare import failing, failure_of
from engine.marking.assignment.diagnosis import diagnose
from engine.marking.assignment.laying import unfair_dice
from engine.marking.assignment.student import Evidence, Student
from engine.marking.boards import shrink
from engine.marking.results import Check, Failure, Result, unfit
from engine.marking.workers.crew import Crew
from engine.marking.workers.submission import Forfeit, Mishap, Submission

SHRINKING_TRIES = 300


def examine(crew: Crew, submission: Submission) -> Result:
    if submission.unreadable:
        return unfit(submission.name, METHODS, Mishap("unreadable", submission.unreadable))
    try:
        student = Student(crew, submission)
    except Forfeit as why:
        return unfit(submission.name, METHODS, why.mishap)
    with closing(student):
        # `state` is tried before the moves, since they may call it.
        order = "reset", "number", "state", "reveal", "mark"
        checks = {method: _check(student, method) for method in order}
        remarks = student.remarks
        if checks["reset"].ok and (unfair := unfair_dice(student)):
            if isinstance(unfair, Failure):
                checks["reset"] = Check("reset", unfair)
            else:
                remarks = [*remarks, unfair]
    return Result(submission.name, [checks[method] for method in METHODS], remarks=remarks)


def _check(student: Student, method: str) -> Check:
    evidence = student.attempt(cases_for(method))
    if not (wrong := failing(evidence)):
        return Check(method)
    student.failed.add(method)
    example = wrong[0]
    if (mishap := evidence[example].mishap) and mishap.kind == "to do":
        return Check(method, to_do=True)
    is_fatal = method in student.fatal  # every further look could cost seconds
    if example.board and not is_fatal:
        example = _smallest(student, evidence, example)
    failure = failure_of(example, evidence[example])
    assert failure
    if not (failure.slip or is_fatal):
        failure = failure._replace(slip=diagnose(student, evidence, example))
    return Check(method, failure)


def _smallest(student: Student, evidence: Evidence, example: Case) -> Case:
    def fails(case: Case) -> bool:
        if case not in evidence and answer(case) and case.method not in student.fatal:
            evidence.update(student.attempt([case]))
        return case in evidence and failure_of(case, evidence[case]) is not None

    return shrink(example, smaller, fails, SHRINKING_TRIES)
