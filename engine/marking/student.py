"""A student's class as the marker meets it, and what is wrong with its answers."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from engine.marking.boards import Lists, as_board
from engine.marking.cases import CALL_SECONDS, CallRequest, CallResult, Case, Way, answer
from engine.marking.pool import Worker, WorkerPool
from engine.marking.results import LOAD_SECONDS, Failure, Forfeit, Mishap, Slip, Submission
from engine.marking.student_class import answer_calls
from engine.wording.phrases import counted

Evidence = dict[Case, CallResult]


class Student:
    def __init__(self, pool: WorkerPool, submission: Submission) -> None:
        """A Forfeit if the file cannot be loaded."""
        self.failed: set[str] = set()  # the methods that the others are not to rely on
        self.fatal: set[str] = set()  # those that have ended a worker
        self._worker = Worker(pool, partial(answer_calls, submission), submission.name)
        self._worker.send(None)
        self.remarks = [Mishap(*remark) for remark in self._worker.receive(LOAD_SECONDS)[1]]

    def attempt(self, cases: Sequence[Case], way: Way = Way.PLACED) -> Evidence:
        """The outcomes of one method's cases, as far as the first that does not end."""
        method, outcomes = cases[0].method, []
        others = frozenset(self.failed - {method})
        try:
            self._worker.send(CallRequest(cases, way, others, "reset" in self.fatal))
            while (fields := self._worker.receive(CALL_SECONDS)[1]) is not None:
                outcome = CallResult(*fields)
                outcomes.append(outcome._replace(mishap=outcome.mishap and Mishap(*outcome.mishap)))
        except Forfeit as why:
            self.fatal.add(method)
            outcomes.append(CallResult(mishap=why.mishap))
        return dict(zip(cases, outcomes, strict=False))

    def close(self) -> None:
        self._worker.close()


# ---- Judging `reset`, which has no one right answer: any matrices will do that keep its promises

# In this many games, fair dice leave a cell without a mine once in fifty million runs.
SAMPLE = [Case("reset", (3, 3, 2), seed=seed) for seed in range(80)]


def reset_failure(case: Case, got: CallResult) -> Failure | None:
    """The first promise that this outcome breaks."""
    rows, cols, count = case.args
    board = as_board(got.mine) if isinstance(got.mine, list) and got.mine else None
    shape = _shape([[0] * cols] * rows)

    def failure(subject: str, wanted: object, found: object, slip: Slip | None = None) -> Failure:
        return Failure(board, case.call(), subject, wanted, found, slip=slip)

    if got.mishap:
        return failure("matrices", f"{shape}, with {counted(count, 'mine')}", got.mishap)
    for name, matrix in ("mine", got.mine), ("mask", got.mask):
        if _shape(matrix) != shape:
            is_swapped = _shape(matrix) == _shape([[0] * rows] * cols)
            return failure(name, shape, _shape(matrix), Slip.SWAPPED if is_swapped else None)
    assert isinstance(got.mine, list)
    if got.shared:
        found = f"{got.shared[0]} and {got.shared[1]} are one and the same list"
        return failure("matrices", "each row a list of its own", found, Slip.SHARED_ROWS)
    values = [value for row in got.mine for value in row]
    if strange := set(values) - {0, 1}:
        return failure("mine", "only 0 and 1", f"a cell that holds {min(strange)}")
    if sum(values) != count:
        slip = Slip.FEWER_MINES if sum(values) < count else None
        return failure("mine", counted(count, "mine"), counted(sum(values), "mine"), slip)
    hidden = [[0] * cols for _ in range(rows)]
    return failure("mask", hidden, got.mask) if got.mask != hidden else None


def unfair_dice(student: Student) -> Failure | Mishap | None:
    """A Failure if some cell never gets a mine; only a remark if the board never changes at all."""
    evidence = student.attempt(SAMPLE)
    if any(reset_failure(case, got) for case, got in evidence.items()):
        return None
    boards = {as_board(got.mine) for got in evidence.values() if isinstance(got.mine, list)}
    if len(boards) == 1:
        return Mishap("fixed", "reset lays the same mines every time")
    cells = product(range(3), repeat=2)
    if not (bare := [(i, j) for i, j in cells if all(board[i][j] == "." for board in boards)]):
        return None
    found = f"none in mine[{bare[0][0]}][{bare[0][1]}] in {len(SAMPLE)} games"
    slip = None if (1, 1) in bare else Slip.EDGE_MISSED
    return Failure(min(boards), SAMPLE[0].call(), "mine", "mines in any cell", found, slip=slip)


def _shape(matrix: Lists | str) -> str:
    if isinstance(matrix, str):
        return matrix
    lengths = sorted({len(row) for row in matrix}) or [0]
    return f"{counted(len(matrix), 'row')} of {' or '.join(map(str, lengths))}"


# ---- Holding what a student's method did against what ours does


def failure_of(case: Case, got: CallResult) -> Failure | None:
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
