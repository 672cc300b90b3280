"""In a worker: putting a student's class into a position, making a call, and noting what came."""

import random
from contextlib import suppress
from functools import cache
from typing import Any

from engine.marking.assignment import leash
from engine.marking.assignment.calls import CALL_SECONDS, Case, Order, Outcome, Way
from engine.marking.boards import Matrix
from engine.marking.habits import STAND_INS
from engine.marking.workers.folder import move_in
from engine.marking.workers.submission import LOAD_SECONDS, Mishap, Submission, described
from engine.marking.workers.watchdog import Watchdog
from engine.marking.workers.worker import Link
from engine.terms import FLAG, OPEN

LARGEST_SIDE = 200  # of a matrix that is worth sending back


def sit(submission: Submission, link: Link) -> None:
    """The worker's job. It gives up on an order at a call that does not end."""
    watchdog = Watchdog(link.channel, CALL_SECONDS)
    move_in(submission.name)
    watchdog.allow(LOAD_SECONDS)
    sitting = Sitting(submission)
    link.report("ready", sitting.remarks)
    while True:
        watchdog.rest()
        order: Order = link.orders.get()
        for case in order.cases:
            watchdog.allow(CALL_SECONDS)
            outcome = sitting.attempt(case, order)
            link.report("outcome", outcome)
            if outcome.mishap and outcome.mishap.kind in ("endless", "to do"):
                break
        link.report("done")


class Sitting:
    def __init__(self, submission: Submission) -> None:
        tree, self.leash = leash.parse(submission), leash.Leash(submission.name)
        self.empty = leash.empty_functions(tree)
        self.student_class, self.remarks = leash.run_file(tree, self.leash)

    def attempt(self, case: Case, order: Order) -> Outcome:
        if not self._is_written(case.method):
            return Outcome(mishap=Mishap("to do", ""))
        random.seed(case.seed)
        Watched.indices.clear()
        try:
            outcome = self._call(case, order)
        except BaseException as error:
            mishap = self.leash.mishap(error)
            if isinstance(error, NotImplementedError):
                mishap = mishap._replace(kind="to do")
            elif isinstance(error, RecursionError):
                mishap = mishap._replace(kind="endless")
            outcome = Outcome(mishap=mishap)
            if isinstance(error, IndexError) and Watched.indices and Watched.indices[-1] >= 0:
                return outcome  # whatever happened before, it fell off the other end
        return outcome._replace(wrapped=min(Watched.indices, default=0) < 0)

    def _is_written(self, name: str) -> bool:
        method = getattr(self.student_class, name, None)
        if (code := getattr(method, "__code__", None)) and code.co_filename == self.leash.path:
            return code.co_firstlineno not in self.empty
        return method is not None

    def _call(self, case: Case, order: Order) -> Outcome:
        game = self._new_game(case, order)
        self._allow(case)
        before: list[Matrix | str] = []
        if order.way is Way.PLAYED:
            _play_up_to(game, case)
            before = [_matrix(game, "mine"), _matrix(game, "mask")]
        elif case.board:
            _place(game, case, order)
        value = getattr(game, case.method)(*case.args)
        return Outcome(
            _whole(value) if case.method in ("number", "state") else None,
            _matrix(game, "mine"),
            _matrix(game, "mask"),
            self.leash.pulled,  # the student's code may have swallowed the exception
            _shared_rows(game) if case.method == "reset" else (),
            before=before,
        )

    def _new_game(self, case: Case, order: Order) -> Any:
        """Their own `reset` is called first, for the sake of attributes such as `self.rows`."""
        size = *case.size(), "".join(case.board).count("*")
        kind = _with_stand_ins(self.student_class, order.failed)
        if "reset" in order.failed:
            game = object.__new__(kind)
            for name, args in () if order.without_reset else [("__init__", ()), ("reset", size)]:
                self.leash.allow(3000)  # one that never ends is met again in every case
                with suppress(BaseException):
                    getattr(game, name)(*args)
            return game
        self._allow(case)
        game = kind()
        if case.board:
            game.reset(*size)
        elif case.again:
            game.reset(*case.args)
            with suppress(Exception):
                game.mask[0][0] = OPEN
        return game

    def _allow(self, case: Case) -> None:
        """Enough for the slowest way that is right: sweeping the board until nothing changes."""
        rows, cols = case.size()
        self.leash.allow(100_000 + 300 * (rows * cols) ** 2)


@cache
def _with_stand_ins(student_class: type, failed: frozenset[str]) -> Any:
    lent = {name: STAND_INS[name] for name in failed & STAND_INS.keys()}
    return type(student_class.__name__, (student_class,), lent) if lent else student_class


class Watched(list[Any]):
    """A list that notes the indices it is given."""

    indices: list[int] = []

    def __getitem__(self, at: Any) -> Any:
        self.indices.append(at.start or 0 if isinstance(at, slice) else at)
        return super().__getitem__(at)

    def __setitem__(self, at: Any, value: Any) -> None:
        self.__getitem__(at)  # only to note the index
        super().__setitem__(at, value)


def _place(game: Any, case: Case, order: Order) -> None:
    for name, matrix in zip(("mine", "mask"), case.matrices(), strict=True):
        if order.way is Way.WATCHED:
            setattr(game, name, Watched(map(Watched, matrix)))
        elif "reset" in order.failed or not _write_into(getattr(game, name), matrix):
            setattr(game, name, matrix)


def _write_into(theirs: Any, matrix: Matrix) -> bool:
    """Keep their own lists, which may have other names too, and their own kind of 0 and 1."""
    with suppress(TypeError, ValueError):  # tuples cannot be written to
        kind = type(theirs[0][0])
        for their_row, row in zip(theirs, matrix, strict=True):
            their_row[:] = row if kind is int else [kind(n) if kind(n) == n else n for n in row]
        return True
    return False


def _play_up_to(game: Any, case: Case) -> None:
    if case.method == "number":
        return  # no move changes a number, and a faulty one would only get in the way
    for i, j in case.cells(FLAG):
        game.mark(i, j)
    for i, j in case.cells(OPEN):
        game.reveal(i, j)


def _whole(value: Any) -> int | str:
    with suppress(Exception):
        if value == int(value) and abs(value) < 10**9:
            return int(value)
    return described(value)


def _matrix(game: Any, name: str) -> Matrix | str:
    if not hasattr(game, name):
        return f"no self.{name}"
    theirs = getattr(game, name)
    with suppress(Exception):
        if max(len(theirs), *map(len, theirs), 0) <= LARGEST_SIDE:
            matrix = [list(map(int, row)) for row in theirs]
            if matrix == list(map(list, theirs)) and max(map(abs, sum(matrix, [0]))) < 10**9:
                return matrix
    return described(theirs)


def _shared_rows(game: Any) -> list[str]:
    seen: dict[int, str] = {}
    with suppress(Exception):
        matrices = {name: getattr(game, name) for name in ("mine", "mask")}
        rows = [(f"{name}[{i}]", row) for name in matrices for i, row in enumerate(matrices[name])]
        for label, row in rows:
            if isinstance(row, list) and seen.setdefault(id(row), label) != label:
                return [seen[id(row)], label]
    return []
