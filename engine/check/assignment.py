"""Marking one file: each method in turn, with the smallest example of what is wrong with it.

A method's own cases come first, and then whole games. A method that fails is noted, so that the
others need not rely on it: a slip should cost one mark. Each example is made as small as it can be,
and is shown only if it fails again in a fresh process.
"""

from contextlib import closing

from ..workers.mishaps import Forfeit, Mishap
from ..workers.pool import WorkerPool
from ..workers.submission import Submission
from .boards import shrink
from .calls import METHODS, Call, Case, Evidence, Sighting, Way, as_mines, departures
from .cases import after_a_game_like_it, cases_for, expected_at, mask_before, smaller, whole_games
from .notebooks import python_code
from .resets import check_reset
from .results import Check, Failure, Result, unfit
from .slips import Slip, slip_in_method
from .student import Student

SHRINKING_TRIES = 300
MOST_PASSED_OVER = 3  # statements that get a remark

ALONE = ""  # a failure that needs nothing else needs no note
AFTER_ONE = "This needs an earlier game, in the same run of the program."
AFTER_MANY = "This was seen only after other games in the same run of the program."
PLACED = "Your own reset and moves did not lead here, so the checker wrote this into mine and mask."


def mark_file(pool: WorkerPool, submission: Submission) -> Result:
    code = ""
    try:
        code, remarks = python_code(submission)
        with closing(Student(pool, submission, code)) as student:
            checks = _check_all(student)
    except Forfeit as forfeit:
        return unfit(submission.name, METHODS, forfeit.mishap, code)

    reset_failure = checks["reset"].failure
    in_reset = reset_failure.mishap() if reset_failure else None
    if in_reset and in_reset.kind == "library":  # it needs numpy, say, so no game can even begin
        return unfit(submission.name, METHODS, in_reset, code)
    for mishap in student.passed_over[:MOST_PASSED_OVER]:
        remarks.append(mishap._replace(message=f"a statement was passed over: {mishap.message}"))
    remarks += list(dict.fromkeys(student.remarks))  # each only once, in the same order
    in_order = [checks[method] for method in METHODS]
    return Result(submission.name, in_order, remarks=remarks, code=code)


def _check_all(student: Student) -> dict[str, Check]:
    checks = {"reset": check_reset(student)}
    if not checks["reset"].ok:
        student.failed.add("reset")
    # `number` and `state` are tried first, since the student's moves may call them.
    for method in "number", "state", "reveal", "mark":
        evidence = student.examine(cases_for(method))
        checks[method] = _judge(student, method, evidence)
        if method == "number" and "number" in student.failed and "reset" in student.failed:
            _check_reset_again(student, checks)

    # Each round of whole games fails one more method, which the next round then does without.
    while True:
        evidence = student.examine(whole_games(frozenset(student.failed)))
        blamed = [case.calls[seen.at].method for case, seen in departures(evidence).items()]
        if not blamed:
            return checks
        method = blamed[0]
        checks[method] = _judge(student, method, _about(method, evidence))


def _check_reset_again(student: Student, checks: dict[str, Check]) -> None:
    """`reset` may have failed only by calling a wrong `number`, which ours has now replaced."""
    if "reset" not in student.avoided and check_reset(student).ok:
        checks["reset"] = Check("reset")
        student.failed.remove("reset")


def _about(method: str, evidence: Evidence) -> Evidence:
    """The evidence on this method: all but the cases in which another one went wrong first."""
    return {
        case: seen
        for case, seen in evidence.items()
        if seen is None or case.calls[seen.at].method == method
    }


def _judge(student: Student, method: str, evidence: Evidence) -> Check:
    """The method's mark. If it went wrong, that is also noted in `student.failed`."""
    wrong = departures(evidence)
    if not wrong:
        return Check(method)
    case, seen = next(iter(wrong.items()))
    if seen.is_to_do():
        check = Check(method, to_do=True)
    else:
        example = case._replace(calls=case.calls[: seen.at + 1])
        way = Way.PLACED if seen.was_placed else Way.PLAYED
        # An example that ends the process is not made smaller, since each try could cost seconds.
        if not seen.ended_the_process() and not example.earlier:
            example = _smallest(student, example, way, evidence)
        failure = _in_a_fresh_process(student, example, way, evidence)
        if failure is None:
            # It keeps its mark, but the other methods still do without it.
            words = f"{method} went wrong, but not when tried again"
            student.remarks.append(Mishap("unsteady", words))
        check = Check(method, failure)
    student.failed.add(method)
    if any(seen.is_hopeless() for seen in wrong.values()):
        student.avoided.add(method)
    return check


def _smallest(student: Student, example: Case, way: Way, evidence: Evidence) -> Case:
    """The smallest case whose last call still fails. Each try is added to the evidence."""
    method = example.calls[-1].method
    has_died = False

    def fails(case: Case) -> bool:
        nonlocal has_died
        if has_died:
            return False
        found = _about(method, student.attempt([case], way))
        evidence.update(found)
        seen = found.get(case)
        has_died = seen is not None and seen.ended_the_process()
        return seen is not None and seen.at == len(case.calls) - 1

    return shrink(example, smaller, fails, SHRINKING_TRIES)


def _in_a_fresh_process(
    student: Student, example: Case, way: Way, evidence: Evidence
) -> Failure | None:
    """Make it fail again: alone, or else after one game, or else after all the other cases."""
    method = example.calls[-1].method
    alone = example._replace(earlier=None)
    # Each try has a note for the report, which says what it took to see the failure.
    tries = [
        ([alone], ALONE),
        ([after_a_game_like_it(alone)], AFTER_ONE),
        (list(evidence), AFTER_MANY),
    ]
    for cases, note in tries:
        student.close()  # the next attempt starts a fresh process
        wrong = departures(_about(method, student.attempt(cases, way)))
        if not wrong:
            continue
        case, seen = next(iter(wrong.items()))
        slip = None
        if note == ALONE:
            slip = slip_in_method(case, seen, evidence, student.code)
        elif note == AFTER_ONE:
            slip = Slip.EARLIER_GAME
        if seen.was_placed:
            note = f"{note} {PLACED}".strip()
        return _failure(case, seen)._replace(slip=slip, note=note)
    return None


def _failure(case: Case, seen: Sighting) -> Failure:
    """The first thing that differs: the value that is returned, the mask or the mines."""
    right = expected_at(case, seen.at)
    expected = {"value": right.value, "mask": right.mask, "mine": as_mines(case.board)}
    got = {"value": seen.value, "mask": seen.mask, "mine": seen.mine}
    subjects = ["value", "mask", "mine"]
    if right.value is None:  # a move may return anything
        subjects.remove("value")
    differing = [subject for subject in subjects if got[subject] != expected[subject]]
    # Nothing differs if the call did its work, but then had to be stopped.
    subject = differing[0] if differing else subjects[0]
    return Failure(
        board=case.board,
        call=str(case.calls[seen.at]),
        subject=subject,
        expected=expected[subject],
        got=seen.mishap or got[subject],
        mask=mask_before(case, seen.at),
        moves=[str(call) for call in _calls_before(case, seen)],
    )


def _calls_before(case: Case, seen: Sighting) -> list[Call]:
    """Those that led to the position. There are none if it was placed for one call alone."""
    if seen.was_placed and not case.judges_every_call:
        return []
    calls = [Call("reset", case.size()), *case.calls[: seen.at]]
    if case.earlier:
        return [Call("reset", case.earlier.size()), *case.earlier.calls, *calls]
    return calls
