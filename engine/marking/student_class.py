"""In a worker: loading a student's class, and calling its methods."""

import ast
import io
import random
import sys
import time
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any, NoReturn

from engine.marking.boards import Lists
from engine.marking.cases import CALL_SECONDS, CallRequest, CallResult, Case, Way
from engine.marking.results import LOAD_SECONDS, Forfeit, Mishap, Submission, described, raised
from engine.marking.slips import STAND_INS
from engine.marking.worker import Link, Watchdog, move_in
from engine.terms import FLAG, OPEN

# ---- Running a student's file so that nothing in it can keep control.
# Before the file is compiled, every loop and function is given a call to `StepLimit.step`, which
# raises once the steps are used up. That takes a moment and repeats on every machine, as a time
# limit would not. And since the very next step raises again, `while True: try ... except:` cannot
# swallow it.

STEP = "__step__"
LOAD_STEPS = 300_000  # for each statement at the top level


class Stopped(BaseException):
    """Not an Exception, so that few handlers catch it."""


class StepLimit(io.TextIOBase):
    """It is standard input too, since waiting for a player is one more way to keep control."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.allow(0)
        sys.stdin = self
        vars(time)["sleep"] = self._sleep

    def allow(self, steps: int) -> None:
        self._left = steps
        self.stopped: Mishap | None = None

    def step(self) -> bool:
        self._left -= 1
        if self._left < 0:
            self._stop("endless", "it never ends")
        return True

    def mishap(self, error: BaseException) -> Mishap:
        return self.stopped or raised(error, self.path)

    def read(self, size: int | None = -1) -> NoReturn:
        self._stop("input", "it waits for input")

    readline = read

    def reconfigure(self, **options: object) -> None:
        """Nothing is ever read, so no setting matters."""

    def close(self) -> None:
        """`exit()` closes standard input, which must go on working."""

    def _sleep(self, seconds: float) -> None:
        """A pause in an animation is left out."""
        if seconds > CALL_SECONDS:
            self._stop("endless", f"it sleeps for {seconds:g} s")

    def _stop(self, kind: str, message: str) -> NoReturn:
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        self._left = 0
        self.stopped = self.stopped or Mishap(kind, message, frame and frame.f_lineno)
        raise Stopped


def parse(submission: Submission) -> ast.Module:
    try:
        return ast.parse(submission.source, submission.name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Forfeit(*raised(error, submission.name)) from None


def empty_functions(tree: ast.Module) -> set[int]:
    """The first lines of those that hold nothing but a docstring, `pass` or `...`."""

    def is_idle(statement: ast.stmt) -> bool:
        is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return is_constant or isinstance(statement, ast.Pass)

    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return {function.lineno for function in functions if all(map(is_idle, function.body))}


def run_file(tree: ast.Module, limit: StepLimit) -> tuple[Any, list[Mishap]]:
    """The file's Minesweeper class, and the first thing that went wrong after it was defined.

    The statements are run one at a time, so that a game at the top level can be left unplayed.
    """
    module = sys.modules["__student__"] = ModuleType("__student__")  # dataclasses look it up
    names, mishaps, wants_player = vars(module), [], False
    names.update({"__file__": limit.path, STEP: limit.step})
    for code in _compiled(tree, limit.path):
        limit.allow(LOAD_STEPS)
        try:
            exec(code, names)
        except BaseException as error:
            mishap = limit.mishap(error)
            wants_player |= mishap.kind == "input"  # later statements may then lack its answer
            if "Minesweeper" not in names and not wants_player:
                raise Forfeit(*mishap) from None
            if not wants_player and not isinstance(error, SystemExit | NotImplementedError):
                mishaps.append(mishap)
    if not isinstance(names.get("Minesweeper"), type):
        raise Forfeit("exception", "there is no class Minesweeper")
    return names["Minesweeper"], mishaps[:1]


def _compiled(tree: ast.Module, path: str) -> list[Any]:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_step(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step(node.iter))
    futures = [line for line in tree.body if getattr(line, "module", "") == "__future__"]
    parts = [ast.Module([*futures, statement], []) for statement in tree.body]
    try:
        return [compile(part, path, "exec", dont_inherit=True) for part in parts]
    except (SyntaxError, RecursionError) as error:  # such as a `return` outside a function
        raise Forfeit(*raised(error, path)) from None


def _step(place: ast.AST) -> ast.expr:
    name = ast.copy_location(ast.Name(STEP, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)


# ---- Making a call, and noting what came of it

LARGEST_SIDE = 200  # of a matrix that is worth sending back


def answer_calls(submission: Submission, link: Link) -> None:
    """The worker's job. It gives up on an order at a call that does not end."""
    watchdog = Watchdog(link.channel, CALL_SECONDS)
    move_in(submission.name)
    watchdog.allow(LOAD_SECONDS)
    loaded = LoadedClass(submission)
    while True:
        watchdog.rest()
        order: CallRequest | None = link.orders.get()
        if order is None:  # the marker asks only how the loading went
            link.report("ready", loaded.remarks)
            continue
        for case in order.cases:
            watchdog.allow(CALL_SECONDS)
            outcome = loaded.attempt(case, order)
            link.report("outcome", outcome)
            if outcome.mishap and outcome.mishap.kind in ("endless", "to do"):
                break
        link.report("done")


class LoadedClass:
    def __init__(self, submission: Submission) -> None:
        tree, self.limit = parse(submission), StepLimit(submission.name)
        self.empty = empty_functions(tree)
        self.student_class, self.remarks = run_file(tree, self.limit)

    def attempt(self, case: Case, order: CallRequest) -> CallResult:
        if not self._is_written(case.method):
            return CallResult(mishap=Mishap("to do", ""))
        random.seed(case.seed)
        Watched.indices.clear()
        try:
            outcome = self._call(case, order)
        except BaseException as error:
            mishap = self.limit.mishap(error)
            if isinstance(error, NotImplementedError):
                mishap = mishap._replace(kind="to do")
            elif isinstance(error, RecursionError):
                mishap = mishap._replace(kind="endless")
            outcome = CallResult(mishap=mishap)
            if isinstance(error, IndexError) and Watched.indices and Watched.indices[-1] >= 0:
                return outcome  # whatever happened before, it fell off the other end
        return outcome._replace(wrapped=min(Watched.indices, default=0) < 0)

    def _is_written(self, name: str) -> bool:
        method = getattr(self.student_class, name, None)
        if (code := getattr(method, "__code__", None)) and code.co_filename == self.limit.path:
            return code.co_firstlineno not in self.empty
        return method is not None

    def _call(self, case: Case, order: CallRequest) -> CallResult:
        game = self._new_game(case, order)
        self._allow(case)
        before: list[Lists | str] = []
        if order.way is Way.PLAYED:
            _play_up_to(game, case)
            before = [_matrix(game, "mine"), _matrix(game, "mask")]
        elif case.board:
            _place(game, case, order)
        value = getattr(game, case.method)(*case.args)
        return CallResult(
            _whole(value) if case.method in ("number", "state") else None,
            _matrix(game, "mine"),
            _matrix(game, "mask"),
            self.limit.stopped,  # the student's code may have swallowed the exception
            _shared_rows(game) if case.method == "reset" else (),
            before=before,
        )

    def _new_game(self, case: Case, order: CallRequest) -> Any:
        """Their own `reset` is called first, for the sake of attributes such as `self.rows`."""
        size = *case.size(), "".join(case.board).count("*")
        kind = _with_stand_ins(self.student_class, order.failed)
        if "reset" in order.failed:
            game = object.__new__(kind)
            for name, args in () if order.without_reset else [("__init__", ()), ("reset", size)]:
                self.limit.allow(3000)  # one that never ends is met again in every case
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
        self.limit.allow(100_000 + 300 * (rows * cols) ** 2)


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


def _place(game: Any, case: Case, order: CallRequest) -> None:
    for name, matrix in zip(("mine", "mask"), case.matrices(), strict=True):
        if order.way is Way.WATCHED:
            setattr(game, name, Watched(map(Watched, matrix)))
        elif "reset" in order.failed or not _write_into(getattr(game, name), matrix):
            setattr(game, name, matrix)


def _write_into(theirs: Any, matrix: Lists) -> bool:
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


def _matrix(game: Any, name: str) -> Lists | str:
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
