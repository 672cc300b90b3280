"""A student's class as the marker meets it, and what is wrong with its answers."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations, product

from ..wording.phrases import counted
from ..workers.pool import Worker, WorkerPool
from ..workers.results import LOAD_SECONDS, Failure, Forfeit, Mishap, Slip, Submission
from .boards import Lists, as_board
from .cases import CALL_SECONDS, CallRequest, CallResult, Case, Way, answer, cases_for
from .student_class import answer_calls

Evidence = dict[Case, CallResult]


class Student:
    def __init__(self, pool: WorkerPool, submission: Submission) -> None:
        """A Forfeit if the file cannot be loaded."""
        self.source = submission.source
        self.failed: set[str] = set()  # the methods that the others are not to rely on
        self.fatal: set[str] = set()  # those that have ended a worker
        self._suspects: set[str] = set()  # moves that may have, on the way to another's case
        self._worker = Worker(pool, partial(answer_calls, submission), submission.name)
        self._worker.send(None)
        self.remarks = [Mishap(*remark) for remark in self._worker.receive(LOAD_SECONDS)[1]]

    def examine(self, method: str) -> Evidence:
        """Every case that it can be played to, and then the rest, if placing those is fair.

        A wrong `reset` or move must not keep another method from being tried. But a class that
        stores what it works out cannot know of a position that is only written into its matrices.
        """
        played = self.attempt(cases_for(method))
        rest = [case for case in cases_for(method) if case not in played]
        if not rest or method in self.fatal or any(got.is_last() for got in played.values()):
            return played
        right = [case for case, got in played.items() if not failure_of(case, got)]
        if right and failing(self.attempt(right, Way.OVER_EMPTY)):
            self.fatal.discard(method)
            return played
        return played | self.attempt(rest, Way.PLACED)

    def attempt(self, cases: Sequence[Case], way: Way = Way.PLAYED) -> Evidence:
        """The outcomes of one method's cases, as far as the first that does not end."""
        method, outcomes = cases[0].method, []
        others, avoided = self.failed - {method}, (self.fatal | self._suspects) - {method}
        try:
            self._worker.send(CallRequest(cases, way, frozenset(others), frozenset(avoided)))
            while (fields := self._worker.receive(CALL_SECONDS)[1]) is not None:
                got = CallResult(*fields) if fields else None
                outcomes.append(got and got._replace(mishap=got.mishap and Mishap(*got.mishap)))
        except Forfeit as why:
            case = cases[min(len(outcomes), len(cases) - 1)]
            moves = case.moves() if way is Way.PLAYED else []
            if suspects := {name for name, _ in moves} - avoided - {method}:
                self._suspects |= suspects
                return self.attempt(cases, way)
            self.fatal.add(method)
            dealt = [f"reset{case.deal()}"] if way is Way.PLAYED else []
            calls = dealt + [f"{name}{cell}" for name, cell in moves]
            outcomes.append(CallResult(mishap=why.mishap, moves=calls))
        return {case: got for case, got in zip(cases, outcomes, strict=False) if got}

    def afresh(self, cases: Sequence[Case], way: Way) -> Evidence:
        """The same in a new process, where nothing can be left from the cases before."""
        self.close()
        return self.attempt(cases, way)

    def close(self) -> None:
        self._worker.close()


# ---- Judging `reset`, which has no one right answer: any matrices will do that keep its promises

# In this many games, fair dice leave a cell without a mine once in fifty million runs.
SAMPLE = [Case("reset", (3, 3, 2), seed=seed) for seed in range(80)]
LARGE_SAMPLE = [Case("reset", (8, 8, 10), seed=seed) for seed in range(50)]


def reset_failure(case: Case, got: CallResult) -> Failure | None:
    """The first promise that this outcome breaks."""
    rows, cols, count = case.args
    board = as_board(got.mine) if isinstance(got.mine, list) and got.mine else None
    shape = _shape([[0] * cols] * rows)

    def failure(subject: str, wanted: object, found: object, slip: str | None = None) -> Failure:
        return Failure(board, case.call(), subject, wanted, found, slip=slip)

    if got.mishap:
        return failure("matrices", f"{shape}, with {counted(count, 'mine')}", got.mishap)
    for name, matrix in ("mine", got.mine), ("mask", got.mask):
        if _shape(matrix) != shape:
            slips = {_shape([[0] * rows] * cols): Slip.SWAPPED}
            slips |= {_shape([[0] * cols] * 2 * rows): Slip.ROWS_ADDED} if case.again else {}
            return failure(name, shape, _shape(matrix), slips.get(_shape(matrix)))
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
        return _uneven(student.attempt(LARGE_SAMPLE))
    found = f"none in mine[{bare[0][0]}][{bare[0][1]}] in {len(SAMPLE)} games"
    slip = None if (1, 1) in bare else Slip.EDGE_MISSED
    return Failure(min(boards), SAMPLE[0].call(), "mine", "mines in any cell", found, slip=slip)


def _uneven(evidence: Evidence) -> Mishap | None:
    """A remark if some rows or columns are favoured, or if a game's mines keep to a few of them."""
    if failing(evidence):
        return None
    cells = list(product(range(8), repeat=2))
    games = [[(i, j) for i, j in cells if got.mine[i][j]] for got in evidence.values()]
    for axis, noun in enumerate(["row", "column"]):
        lines = [[cell[axis] for cell in game] for game in games]
        totals = Counter(line for game in lines for line in game)
        pairs = sum(one == other for game in lines for one, other in combinations(game, 2))
        # A fair game has 10/8 mines a line, and 5 pairs in one line. Luck cannot halve it.
        shares = [totals[line] / (10 / 8) for line in range(8)] + [pairs / 5]
        if not all(0.45 < share / len(games) < 2 for share in shares):
            return Mishap("uneven", f"the mines are far from evenly spread among the {noun}s")
    return None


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
    expected, mask = getattr(right, subject), case.matrices()[1]
    return Failure(case.board, case.call(), subject, expected, found, mask, moves=got.moves)


def failing(evidence: Evidence) -> list[Case]:
    return [case for case, got in evidence.items() if failure_of(case, got)]
