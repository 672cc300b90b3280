"""Marking one file: each method in turn, with the smallest example of what is wrong with it."""

import ast
import re
from contextlib import closing

from ..workers.pool import WorkerPool
from ..workers.results import Check, Failure, Forfeit, Mishap, Result, Slip, Submission, unfit
from .boards import as_mines, cells_of, layouts, shrink
from .cases import METHODS, CallResult, Case, Way, answer, cases_for, smaller
from .slips import Right, Rules, slip_that_fits
from .student import Evidence, Student, failing, failure_of, unfair_dice

SHRINKING_TRIES = 300
AFTER_ONE = "This needs an earlier game: one on the same board, in the same run of the program."
AFTER_MANY = "This was seen only after other games in the same run of the program."
PLACED = "Your own reset and moves did not lead here, so the checker wrote this into mine and mask."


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
        if checks["reset"].ok and (unfair := unfair_dice(student)):
            if isinstance(unfair, Mishap):
                student.remarks.append(unfair)
            else:
                student.close()  # an example must show in a fresh process too
                if isinstance(unfair := unfair_dice(student), Failure):
                    checks["reset"] = Check("reset", unfair)
    return Result(submission.name, [checks[name] for name in METHODS], remarks=student.remarks)


def _check(student: Student, method: str) -> Check:
    evidence = student.examine(method)
    if not (wrong := failing(evidence)):
        return Check(method)
    student.failed.add(method)
    example = wrong[0]
    if (mishap := evidence[example].mishap) and mishap.kind == "to do":
        return Check(method, to_do=True)
    if example.board and method not in student.fatal:  # then every look could cost seconds
        example = _smallest(student, evidence, example)
    elif method == "reset" and _keeps_numbers(evidence):
        example = next((case for case in wrong if _has_numbers(evidence[case])), example)
    if not (failure := _replayed(student, evidence, example)):
        student.remarks.append(Mishap("unsteady", f"{method} went wrong, but not when tried again"))
    return Check(method, failure)


def _replayed(student: Student, evidence: Evidence, example: Case) -> Failure | None:
    """Only what happens in a fresh process is shown: alone if it can be, or after earlier games."""
    way, alone = _way(example, evidence[example]), example._replace(again=False)
    tries = {"": [alone], AFTER_ONE: [alone._replace(again=True)], AFTER_MANY: list(evidence)}
    for note, cases in tries.items():
        for case, got in student.afresh(cases, way).items():
            if failure := failure_of(case, got):
                evidence[case], slip = got, None
                if case.method == "reset":
                    slip = _slip_in_reset(student, evidence, failure)
                elif case.method not in student.fatal and note != AFTER_MANY:
                    slip = _left_over(student, case) if note else diagnose(student, evidence, case)
                notes = [note, PLACED if way is Way.PLACED else ""]
                return failure._replace(slip=slip, note=" ".join(filter(None, notes)))
    return None


def _way(case: Case, got: CallResult) -> Way:
    return Way.PLACED if case.board and not got.moves else Way.PLAYED


def _smallest(student: Student, evidence: Evidence, example: Case) -> Case:
    way = _way(example, evidence[example])

    def fails(case: Case) -> bool:
        if case not in evidence and answer(case) and case.method not in student.fatal:
            evidence.update(student.attempt([case], way))
        got = evidence.get(case)
        return bool(got and _way(case, got) is way and failure_of(case, got))

    return shrink(example, smaller, fails, SHRINKING_TRIES)


# ---- Naming the slip. A wrong name is worse than none, so each needs its evidence.

A_NUMBER = Case("reveal", (0, 0), (".*.",), ("000",))  # no flood starts here
OBLONGS = [Case("reset", (4, 7, 20), seed=seed) for seed in range(20)]


def diagnose(student: Student, evidence: Evidence, example: Case) -> str | None:
    """`evidence` holds all that the method has answered, and `example` is the case on show."""
    if any(not got.mishap and got.mine != case.matrices()[0] for case, got in evidence.items()):
        return None  # it writes into `mine`, and no classic slip explains what follows from that
    return (
        _endless_flood(student, example, evidence[example])
        or _wrong_kind_of_answer(evidence, example.method)
        or _wrong_method(evidence, example, student.source)
    )


def _endless_flood(student: Student, example: Case, got: CallResult) -> str | None:
    """It never ends on a 0, though it does end on a number."""
    if example.method != "reveal" or not got.mishap or got.mishap.kind != "endless":
        return None
    floods = Right(*example.matrices()).number(*example.args) == 0
    on_a_number = student.attempt([A_NUMBER], _way(example, got)).get(A_NUMBER)
    return Slip.ENDLESS_FLOOD if floods and on_a_number and not on_a_number.mishap else None


def _wrong_kind_of_answer(evidence: Evidence, method: str) -> str | None:
    """It knows every answer, but prints it, or gives a word for it."""
    pairs = [(right.value, got) for case, got in evidence.items() if (right := answer(case))]
    if all(got.value == "None" and str(n) in re.findall(r"\d+", got.printed) for n, got in pairs):
        return Slip.PRINTED
    words = {(n, got.value) for n, got in pairs}
    is_one_each = len(words) == len(dict(words)) == len({word for _, word in words})
    are_words = all(word == n or str(word).startswith("'") for n, word in words)
    return Slip.STRINGS if method == "state" and is_one_each and are_words else None


def _wrong_method(evidence: Evidence, example: Case, source: bytes) -> str | None:
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    text = "\n".join(ast.unparse(node) for node in functions if node.name == example.method)
    cases = [example, *failing(evidence), *evidence]  # the most telling first
    return slip_that_fits(
        example.method,
        text,
        lambda rules: all(_predict(case, rules) == _gist(evidence[case]) for case in cases),
        lambda rules: _predict(example, rules) != _predict(example, Right),
    )


def _predict(case: Case, rules: Rules) -> object:
    game = rules(*case.matrices())
    try:
        return getattr(game, case.method)(*case.args), game.mask
    except IndexError:
        return "IndexError"


def _gist(got: CallResult) -> object:
    return got.mishap.message.partition(":")[0] if got.mishap else (got.value, got.mask)


def _left_over(student: Student, example: Case) -> str:
    """It is the default argument if emptying that cures every case."""
    cured = student.afresh([example, *cases_for(example.method)], Way.FORGETFUL)
    is_cured = example.method == "reveal" and example in cured and not failing(cured)
    return Slip.DEFAULT_ARGUMENT if is_cured else Slip.EARLIER_GAME


def _slip_in_reset(student: Student, evidence: Evidence, failure: Failure) -> str | None:
    if _keeps_numbers(evidence):
        return Slip.NUMBERS_IN_MINE
    if "reset" in student.fatal or failure.slip not in (None, Slip.FEWER_MINES):
        return failure.slip
    if failing(student.attempt(OBLONGS)) and not failing(student.attempt(OBLONGS, Way.SHORT_DRAWS)):
        return Slip.UPPER_END
    if failure.slip:
        return failure.slip
    # Swapped draws fall off both wide and tall boards, and never off a square one.
    sizes = [case.size() for case in failing(evidence) if _gist(evidence[case]) == "IndexError"]
    shapes = {(rows > cols) - (rows < cols) for rows, cols in sizes}
    if shapes == {-1, 1}:
        return Slip.SWAPPED
    unfair = unfair_dice(student)
    return unfair.slip if isinstance(unfair, Failure) else None


def _keeps_numbers(evidence: Evidence) -> bool:
    small = (_holds_numbers(case, got) for case, got in evidence.items() if max(case.size()) <= 3)
    return any(map(_has_numbers, evidence.values())) and all(small)


def _holds_numbers(case: Case, got: CallResult) -> bool:
    """Whether `mine` is some board's numbers, or each of them plus 1, with one value for a mine."""
    rows, cols, count = case.args
    if isinstance(got.mine, str) or list(map(len, got.mine)) != [cols] * rows:
        return False
    for board in layouts([(rows, cols)], [count]):
        number, cells = Right(as_mines(board), []).number, cells_of(board)
        on_mines = {got.mine[i][j] for i, j in cells if board[i][j] == "*"}
        excess = {got.mine[i][j] - number(i, j) for i, j in cells if board[i][j] == "."}
        if len(on_mines) <= 1 and excess in ({0}, {1}):
            return True
    return False


def _has_numbers(got: CallResult) -> bool:
    return isinstance(got.mine, list) and any(n not in (0, 1) for row in got.mine for n in row)
