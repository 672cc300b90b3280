"""Marking one file: each method in turn, with the smallest example of what is wrong with it."""

from contextlib import closing

from engine.marking.boards import Lists, as_board, shrink
from engine.marking.cases import (
    METHODS,
    CallResult,
    Case,
    Way,
    answer,
    as_digits,
    cases_for,
    smaller,
)
from engine.marking.pool import WorkerPool
from engine.marking.results import Check, Failure, Forfeit, Mishap, Result, Slip, Submission, unfit
from engine.marking.slips import (
    IN_COUNTING,
    IN_FLOODING,
    IN_SCANNING,
    Bug,
    BuggyRules,
    slip_that_fits,
)
from engine.marking.student import Evidence, Student, failing, failure_of, unfair_dice
from engine.terms import FLAG, HIDDEN

SHRINKING_TRIES = 300


def mark_file(pool: WorkerPool, submission: Submission) -> Result:
    if submission.unreadable:
        return unfit(submission.name, METHODS, Mishap("unreadable", submission.unreadable))
    try:
        student = Student(pool, submission)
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


# ---- Naming the slip. A wrong name is worse than none, so each needs its evidence.

SUSPECTS = {"number": IN_COUNTING, "reveal": IN_FLOODING, "state": IN_SCANNING}
A_NUMBER = Case("reveal", (0, 0), (".*.",), ("000",))  # no flood starts here
STRIPS = [Case("reveal", (0, 0), ("...",), ("000",)), Case("reveal", (0, 0), (*"...",), (*"000",))]


def diagnose(student: Student, evidence: Evidence, example: Case) -> Slip | None:
    """`evidence` holds all that the method has answered, and `example` is the case on show."""
    if example.method == "reset":
        return _swapped(student, example) or _edge_never_mined(student)
    if any(not got.mishap and got.mine != case.matrices()[0] for case, got in evidence.items()):
        return None  # it writes into `mine`, and no classic slip explains what follows from that
    return (
        _endless_flood(student, example, evidence[example])
        or _bug(evidence, example)
        or _swapped(student, example)
        or _wrapping(student, evidence, example)
        or _hidden_state(student, example.method)
    )


def _edge_never_mined(student: Student) -> Slip | None:
    unfair = unfair_dice(student)
    return unfair.slip if isinstance(unfair, Failure) else None


def _endless_flood(student: Student, example: Case, got: CallResult) -> Slip | None:
    """It never ends on a 0, though it does end on a number."""
    if example.method != "reveal" or not got.mishap or got.mishap.kind != "endless":
        return None
    floods = BuggyRules(*example.matrices()).number(*example.args) == 0
    ends_on_a_number = not student.attempt([A_NUMBER])[A_NUMBER].mishap
    return Slip.ENDLESS_FLOOD if floods and ends_on_a_number else None


def _bug(evidence: Evidence, example: Case) -> Slip | None:
    if example.method not in SUSPECTS:
        return None
    cases = [example, *failing(evidence), *evidence]  # the most telling first
    return slip_that_fits(
        SUSPECTS[example.method],
        lambda bugs: all(_predict(case, bugs) == _gist(evidence[case]) for case in cases),
        lambda bugs: _predict(example, bugs) != _predict(example, Bug.NONE),
    )


def _predict(case: Case, bugs: Bug = Bug.NONE) -> object:
    rules = BuggyRules(*case.matrices(), bugs)
    try:
        return getattr(rules, case.method)(*case.args), rules.mask
    except IndexError:
        return "IndexError"


def _gist(got: CallResult) -> object:
    return got.mishap.message.partition(":")[0] if got.mishap else (got.value, got.mask)


def _swapped(student: Student, example: Case) -> Slip | None:
    """On every square board it is right, or would be with i and j the other way round."""
    cases = cases_for(example.method)
    squares = student.attempt([case for case in cases if len(set(case.size())) == 1])
    if not failing(squares):
        oblongs = [case for case in cases if case not in squares and min(case.size()) > 1]
        return Slip.SWAPPED if failing(student.attempt(oblongs)) else None
    if example.method in ("number", "reveal", "mark"):
        for turned in _other_cell, _other_board, lambda case: _other_cell(_other_board(case)):
            if all(_predict(turned(case)) == _gist(got) for case, got in squares.items()):
                return Slip.SWAPPED
    return (
        Slip.SWAPPED if example.method == "reveal" and _floods_swapped(student, squares) else None
    )


def _floods_swapped(student: Student, squares: Evidence) -> bool:
    """Its flood is right where a swap cannot show, yet fails on an empty row and column."""
    mirrored = {case: got for case, got in squares.items() if _is_own_mirror(case)}
    return not failing(mirrored) and len(failing(student.attempt(STRIPS))) == len(STRIPS)


def _is_own_mirror(case: Case) -> bool:
    turned_mask = tuple(map("".join, zip(*case.mask, strict=True)))
    return _other_cell(_other_board(case))._replace(mask=turned_mask) == case


def _other_cell(case: Case) -> Case:
    return case._replace(args=case.args[::-1])


def _other_board(case: Case) -> Case:
    return case._replace(board=tuple(map("".join, zip(*case.board, strict=True))))


def _wrapping(student: Student, evidence: Evidence, example: Case) -> Slip | None:
    """Every wrong answer came with a negative index, and some right one came without."""
    watched = student.attempt(list(evidence), Way.WATCHED)
    wrong = failing(watched)
    if example not in wrong or all(got.wrapped for got in watched.values()):
        return None
    return Slip.WRAP if all(watched[case].wrapped for case in wrong) else None


def _is_position(case: Case, mine: Lists, mask: Lists) -> bool:
    shapes = {tuple(map(len, matrix)) for matrix in (case.board, mine, mask)}
    return len(shapes) == 1 and all(HIDDEN <= cover <= FLAG for row in mask for cover in row)


def _hidden_state(student: Student, method: str) -> Slip | None:
    """It is right in its own games, yet wrong when the very same matrices are handed to it."""
    if "reset" in student.failed:
        return None
    played: Evidence = {}
    for case, got in student.attempt(cases_for(method), Way.PLAYED).items():
        mine, mask = got.before or ("", "")
        if isinstance(mine, str) or isinstance(mask, str) or not _is_position(case, mine, mask):
            return None
        reached = case._replace(board=as_board(mine), mask=as_digits(mask), seed=case.seed + 1)
        if answer(reached):
            played[reached] = got
    if not played or failing(played):
        return None
    return Slip.HIDDEN_STATE if failing(student.attempt(list(played))) else None
