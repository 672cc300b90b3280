"""In a worker: loading a student's class, and calling its methods."""

import ast
import io
import sys
import time
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib.util import decode_source
from types import ModuleType
from typing import Any, NoReturn

from ..terms import HIDDEN, OPEN, PLAYING
from ..workers.results import LOAD_SECONDS, Forfeit, Mishap, Submission, described, raised
from ..workers.worker import Link, Watchdog, move_in
from .boards import Lists, Rows, cells_of
from .cases import CALL_SECONDS, CallRequest, CallResult, Case, Way
from .slips import Right
from .steering import Steering, plans_for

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


def encoding_remarks(source: bytes) -> list[Mishap]:
    """Parsing passes over bad bytes in a comment, but `python FILE` does not."""
    try:
        decode_source(source)
    except (SyntaxError, UnicodeError):
        return [Mishap("encoding", "Python itself refuses this file: save it as UTF-8")]
    return []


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
SMALL_NUMBERS = {n: n for n in range(-999, 1000)}  # True, 1.0 and an IntEnum find theirs too
SMALL_BOARD = 12  # cells. Up to this size, luck soon lays a board that steering does not.
LUCKY_TRIES = 200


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
            link.report("outcome", outcome or [])
            if outcome and outcome.is_last():
                break
        link.report("done")


class LoadedClass:
    def __init__(self, submission: Submission) -> None:
        tree, self.limit, self.steering = parse(submission), StepLimit(submission.name), Steering()
        self.empty = empty_functions(tree)
        self.student_class, remarks = run_file(tree, self.limit)
        self.remarks = remarks + encoding_remarks(submission.source)
        self.moves: list[str] = []  # that led to the position in hand
        self.endless: set[str] = set()  # moves that are too slow to lead to any more positions
        self.last_plan = 0  # the one that worked, and so is tried first
        self.never_laid: set[Rows] = set()

    def attempt(self, case: Case, order: CallRequest) -> CallResult | None:
        """None if the student's own methods do not lead to the position."""
        if not self._is_written(case.method):
            return CallResult(mishap=Mishap("to do", ""))
        self.moves = []
        try:
            outcome = self._call(case, order) if case.board else self._reset(case, order)
        except BaseException as error:
            mishap = self.limit.mishap(error)
            if isinstance(error, NotImplementedError):
                mishap = mishap._replace(kind="to do")
            elif isinstance(error, RecursionError):
                mishap = mishap._replace(kind="endless")
            outcome = CallResult(mishap=mishap)
        return outcome and outcome._replace(moves=self.moves)

    def _is_written(self, name: str) -> bool:
        method = getattr(self.student_class, name, None)
        if (code := getattr(method, "__code__", None)) and code.co_filename == self.limit.path:
            return code.co_firstlineno not in self.empty
        return method is not None

    def _reset(self, case: Case, order: CallRequest) -> CallResult:
        rows, cols = case.size()
        too_long = (rows + 1, cols + 1, rows * cols + 1) if order.way is Way.SHORT_DRAWS else ()
        self.steering.start(case.seed, shortened=too_long)
        self._allow(case)
        game = self.student_class()
        if case.again:
            game.reset(*case.args)
            with suppress(Exception):
                game.mask[0][0] = OPEN
        game.reset(*case.args)
        return CallResult(None, *_matrices(game), self.limit.stopped, _shared_rows(game))

    def _call(self, case: Case, order: CallRequest) -> CallResult | None:
        game = None
        for is_earlier in [True] * case.again + [False]:
            if order.way is Way.FORGETFUL:
                _empty_defaults(self.student_class)
            reach = self._played if order.way in (Way.PLAYED, Way.FORGETFUL) else self._placed
            if (game := reach(case, order, None if "reset" in order.failed else game)) is None:
                return None
            self._allow(case)
            with redirect_stdout(io.StringIO()) as printed:
                value = getattr(game, case.method)(*case.args)
            if is_earlier and self.moves:
                self.moves.append(case.call())
                self._lose(game, case, order)
        value = _whole(value) if case.method in ("number", "state") else None
        stopped = self.limit.stopped  # the student's code may have swallowed the exception
        return CallResult(value, *_matrices(game), stopped, printed=printed.getvalue()[-200:])

    def _played(self, case: Case, order: CallRequest, old_game: Any) -> Any:
        if (game := self._dealt(case, order, old_game)) is None:
            return None
        if "number" in order.failed:
            _mend_stored_numbers(game, self.student_class, case)
        self.moves.append(f"reset{case.deal()}")
        self._allow(case)
        for name, (i, j) in (moves := case.moves()):
            if name in (order.avoided | self.endless) - {case.method}:
                return None
            try:
                is_repeated = case.twice and STAND_INS["state"](game) == PLAYING
                if game.mask[i][j] == HIDDEN or is_repeated:
                    self.moves.append(f"{name}({i}, {j})")
                    getattr(game, name)(i, j)
            except BaseException as error:
                if self.limit.stopped or isinstance(error, RecursionError):
                    self.endless.add(name)
                return None
        return game if not moves or _holds(game, *case.matrices()) else None

    def _lose(self, game: Any, case: Case, order: CallRequest) -> None:
        """An earlier game ends on a mine, since a loss is what code most often remembers."""
        mines = [(i, j) for i, j in cells_of(case.board) if case.board[i][j] == "*"]
        with suppress(BaseException):
            if mines and "reveal" not in order.avoided and STAND_INS["state"](game) == PLAYING:
                self.moves.append(f"reveal{mines[0]}")
                game.reveal(*mines[0])

    def _dealt(self, case: Case, order: CallRequest, old_game: Any) -> Any:
        """A game whose own `reset` has laid the board: by one of the plans, or else by luck."""
        if case.board in self.never_laid or "reset" in order.avoided:
            return None
        plans, (rows, cols) = plans_for(case.board), case.size()
        wanted = case.matrices()[0], [[HIDDEN] * cols] * rows
        luck = LUCKY_TRIES // (10 if "reset" in order.failed else 1) * (rows * cols <= SMALL_BOARD)
        for plan in self.last_plan, *range(len(plans) + luck):
            game = self._new_game(case, order) if old_game is None else old_game
            self.steering.start(plan, plans[plan] if plan < len(plans) else ())
            if self._resets(game, case.deal(), order) and _holds(game, *wanted):
                self.last_plan = plan
                return None if "reset" in order.failed and _shared_rows(game) else game
            if self.limit.stopped:
                break
        self.never_laid.add(case.board)
        return None

    def _placed(self, case: Case, order: CallRequest, old_game: Any) -> Any:
        """Their own `reset` is called first, for the sake of attributes such as `self.rows`."""
        game = self._new_game(case, order) if old_game is None else old_game
        self.steering.start(case.seed)
        if "reset" not in order.avoided:
            deal = (*case.size(), 0) if order.way is Way.OVER_EMPTY else case.deal()
            self._resets(game, deal, order)
        for name, matrix in zip(("mine", "mask"), case.matrices(), strict=True):
            _place(game, name, matrix, may_reuse="reset" not in order.failed)
        return game

    def _new_game(self, case: Case, order: CallRequest) -> Any:
        kind = _with_stand_ins(self.student_class, order.failed)
        if "reset" not in order.failed:
            self._allow(case)
            return kind()
        game = object.__new__(kind)
        self.limit.allow(3000)
        if "reset" not in order.avoided:
            with suppress(BaseException):
                game.__init__()
        return game

    def _resets(self, game: Any, deal: tuple[int, int, int], order: CallRequest) -> bool:
        """Whether `reset` runs to its end. A wrong one gets few steps: it is met in every case."""
        self.limit.allow(1000 + 50 * deal[0] * deal[1] if "reset" in order.failed else LOAD_STEPS)
        with suppress(BaseException):
            game.reset(*deal)
            return True
        return False

    def _allow(self, case: Case) -> None:
        """Enough for the slowest way that is right: sweeping the board until nothing changes."""
        rows, cols = case.size()
        self.limit.allow(100_000 + 300 * (rows * cols) ** 2)


def _mend_stored_numbers(game: Any, student_class: Any, case: Case) -> None:
    """A flood may read the table that a wrong `number` reads. So that is put right as well."""
    safe = [(i, j) for i, j in cells_of(case.board) if case.board[i][j] == "."]
    with suppress(BaseException):  # `number` may be missing, and most names are no table
        for name in set(student_class.number.__code__.co_names) - {"mine", "mask"}:
            with suppress(Exception):
                table = getattr(game, name)
                if all(table[i][j] == student_class.number(game, i, j) for i, j in safe):
                    for i, j in safe:
                        table[i][j] = game.number(i, j)


def _empty_defaults(student_class: type) -> None:
    for function in *vars(student_class).values(), *vars(sys.modules["__student__"]).values():
        for default in getattr(function, "__defaults__", None) or ():
            if isinstance(default, list | set | dict):
                default.clear()


# A wrong `number` or `state` is replaced, so that it costs no other method its mark.
STAND_INS: dict[str, Any] = {
    "number": lambda game, i, j: Right(game.mine, game.mask).number(i, j),
    "state": lambda game: Right(game.mine, game.mask).state(),
}


@cache
def _with_stand_ins(student_class: type, failed: frozenset[str]) -> Any:
    lent = {name: STAND_INS[name] for name in failed & STAND_INS.keys()}
    return type(student_class.__name__, (student_class,), lent) if lent else student_class


def _place(game: Any, name: str, matrix: Lists, may_reuse: bool) -> None:
    """Keep their own lists, which may have other names too, and their own kind of 0 and 1."""
    if may_reuse:
        with suppress(TypeError, ValueError):  # tuples cannot be written to
            kind = type(getattr(game, name)[0][0])
            for their_row, row in zip(getattr(game, name), matrix, strict=True):
                their_row[:] = [kind(n) if kind(n) == n else n for n in row]
            return
    setattr(game, name, matrix)


def _whole(value: Any) -> int | str:
    with suppress(Exception):
        if value == int(value) and abs(value) < 10**9:
            return int(value)
    return described(value)


def _holds(game: Any, mine: Lists, mask: Lists) -> bool:
    with suppress(Exception):  # plain lists are compared at once, which saves a fifth of the time
        if game.mine == mine and game.mask == mask:
            return True
    return _matrices(game) == (mine, mask)


def _matrices(game: Any) -> tuple[Lists | str, Lists | str]:
    return _matrix(game, "mine"), _matrix(game, "mask")


def _matrix(game: Any, name: str) -> Lists | str:
    if not hasattr(game, name):
        return f"no self.{name}"
    theirs = getattr(game, name)
    with suppress(Exception):
        if max(len(theirs), *map(len, theirs), 0) <= LARGEST_SIDE:
            return [[SMALL_NUMBERS[value] for value in row] for row in theirs]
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
