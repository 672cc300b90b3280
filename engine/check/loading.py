"""Inside a worker: running a student's file, so that nothing in it can keep control.

The statements at the top level are run one at a time. One that fails is passed over, as a cell is
in Jupyter, and a game that starts there is left unplayed.

Before the file is compiled, every loop and function is given a call to `StepLimit.step`, which
raises once the steps are used up. That takes a moment and repeats on every machine, as a time
limit would not. And since the very next step raises again, `while True: try ... except:` cannot
swallow it.
"""

import ast
import importlib
import io
import sys
import time
from collections.abc import Callable, Collection
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ..workers.mishaps import Forfeit, Mishap, raised
from .calls import CALL_SECONDS

MODULE_NAME = "__student__"
THE_CLASS = "Minesweeper"
STEP = "__step__"
LOAD_STEPS = 300_000  # for each statement at the top level
DEEPEST_CALLS = 3000  # a right flood over 16x16 may take several calls for each cell
# An `input()` at the top level asks for a size or a name, and this will do for either.
ANSWER_WHILE_LOADING = "8\n"
ENTER = "\n"


class Stopped(BaseException):
    """Not an Exception, so that few handlers catch it."""


class StepLimit(io.TextIOBase):
    """It counts the steps of the student's code, and raises Stopped when they are used up.

    Waiting is one more way to keep control, so it also stands in for `sys.stdin` and `time.sleep`.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.is_loading = True
        self.pause: Mishap | None = None  # the first time that a method waited for Enter
        self.stopped: Mishap | None = None  # why it has raised, since the last `allow`
        self.has_read = False  # whether the code has asked for input, since the last `allow`
        self._left = 0

    def install(self) -> None:
        sys.stdin = self
        vars(time)["sleep"] = self._sleep  # a type checker refuses `time.sleep = ...`

    def allow(self, steps: int) -> None:
        self._left = steps
        self.stopped = None
        self.has_read = False

    def step(self) -> bool:
        """It returns True so that it can be the `if` of a comprehension."""
        self._left -= 1
        if self._left < 0:
            self._stop("it waits for input" if self.has_read else "it never ends")
        return True

    def readline(self, size: int | None = -1) -> Any:
        """A statement at the top level gets one answer. A method gets Enter whenever it asks."""
        if self.is_loading and self.has_read:
            self._stop("it waits for input")
        self.has_read = True
        self.step()
        if self.is_loading:
            return ANSWER_WHILE_LOADING
        if self.pause is None:
            words = "a method waits for input, so the checker pressed Enter"
            self.pause = Mishap("pause", words, self._line())
        return ENTER

    read = readline

    def reconfigure(self, **options: object) -> None:
        """Nothing is really read, so no setting matters."""

    def close(self) -> None:
        """`exit()` closes standard input, which must go on working."""

    def _sleep(self, seconds: float) -> None:
        """A pause in an animation is left out."""
        if seconds > CALL_SECONDS:
            self._stop(f"it sleeps for {seconds:g} s")

    def _stop(self, why: str) -> NoReturn:
        self._left = 0
        if self.stopped is None:
            self.stopped = Mishap("endless", why, self._line())
        raise Stopped

    def _line(self) -> int | None:
        """The one that is running in the student's file."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        return frame.f_lineno if frame else None


class StudentFile:
    """Call `run` once. `student_class` and `remarks` are then ready."""

    def __init__(self, code: str, limit: StepLimit) -> None:
        self.code = code
        self.limit = limit
        self.path = limit.path
        self.student_class: Any = None
        self.remarks: list[Mishap] = []
        self._empty_functions: set[int] = set()  # by their first lines
        self._missing: dict[str, Mishap] = {}  # the names that a failed import should have given
        self._has_played = False  # whether a statement has tried to start a game

    def run(self, skipped: Collection[int], announce: Callable[[int], None]) -> None:
        """A Forfeit if that gives no class. Each statement is announced by its number."""
        statements = self._statements()
        module = ModuleType(MODULE_NAME)
        module.__file__ = self.path
        module.__package__ = Path(self.path).parent.name  # for `from .board import Board`
        vars(module)[STEP] = self.limit.step
        sys.modules[MODULE_NAME] = module  # a dataclass in the file looks it up there

        mishap_in_class = None  # what went wrong in the last `class Minesweeper`, if anything did
        for number, statement in enumerate(statements):
            if number in skipped:
                continue
            announce(number)
            mishap = self._run_one(statement, vars(module))
            own_part = statement.body[-1]  # it follows any `from __future__` lines
            if getattr(own_part, "name", "") == THE_CLASS:
                mishap_in_class = mishap
        self.limit.is_loading = False
        sys.setrecursionlimit(DEEPEST_CALLS)  # whatever the file has set it to

        self.student_class = vars(module).get(THE_CLASS)
        if mishap_in_class:
            raise Forfeit(mishap_in_class)
        if not isinstance(self.student_class, type):
            words = f"there is no class {THE_CLASS}"
            if self.remarks:
                first = self.remarks[0]
                raise Forfeit(first._replace(message=f"{words}, after {first.message}"))
            raise Forfeit(Mishap("exception", words))

    def is_written(self, name: str) -> bool:
        """Whether the class has this method, with more in it than a docstring or `pass`."""
        method = getattr(self.student_class, name, None)
        code = getattr(method, "__code__", None)
        if code and code.co_filename == self.path:
            return code.co_firstlineno not in self._empty_functions
        return method is not None

    def mishap(self, error: BaseException) -> Mishap:
        """What this exception from the student's code comes to."""
        if self.limit.stopped:
            return self.limit.stopped
        mishap = raised(error, self.path)
        if isinstance(error, NotImplementedError):
            return mishap._replace(kind="to do")
        if isinstance(error, RecursionError):
            return mishap._replace(kind="endless")
        if isinstance(error, ModuleNotFoundError):
            return mishap._replace(kind="library")
        if isinstance(error, NameError) and error.name in self._missing:
            why = self._missing[error.name].message
            return Mishap("library", f"it needs {error.name}: {why}", mishap.line)
        return mishap

    def _statements(self) -> list[ast.Module]:
        """Each as a module of its own, after any `from __future__` lines."""
        try:
            tree = ast.parse(self.code, self.path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise Forfeit(raised(error, self.path)) from None
        self._empty_functions = _empty_functions(tree)
        _add_steps(tree)
        futures = [line for line in tree.body if getattr(line, "module", "") == "__future__"]
        parts = [part for statement in tree.body for part in _one_import_each(statement)]
        return [ast.Module([*futures, part], []) for part in parts]

    def _run_one(self, statement: ast.Module, names: dict[str, Any]) -> Mishap | None:
        """Run a statement, and return what went wrong in it. A real flaw also gets a remark."""
        self.limit.allow(LOAD_STEPS)
        importlib.invalidate_caches()  # an earlier statement may have written a module
        try:
            exec(compile(statement, self.path, "exec", dont_inherit=True), names)
        except BaseException as error:
            mishap = self.mishap(error)
            if mishap.kind == "library":
                for name in _imported_by(statement):
                    self._missing[name] = mishap
            # A game at the top level fails for want of a player, or of a method that is still
            # to do. That is no flaw. Nor is it one if a later line misses a name from that game.
            is_a_game = self.limit.has_read or isinstance(error, SystemExit | NotImplementedError)
            needs_that_game = self._has_played and isinstance(error, NameError)
            if is_a_game:
                self._has_played = True
            elif not needs_that_game:
                self.remarks.append(mishap)
            return mishap
        return None


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """`import colorama, random` must give `random` even where there is no colorama."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]


def _imported_by(statement: ast.Module) -> list[str]:
    aliases = [node for node in ast.walk(statement.body[-1]) if isinstance(node, ast.alias)]
    return [alias.asname or alias.name.partition(".")[0] for alias in aliases]


def _empty_functions(tree: ast.Module) -> set[int]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {function.lineno for function in functions if all(map(_is_idle, function.body))}


def _is_idle(statement: ast.stmt) -> bool:
    """As are `pass`, a docstring and `...`."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.Pass)


def _add_steps(tree: ast.Module) -> None:
    """Make `__step__()` the first line of every loop and function.

    A comprehension has no lines, so it becomes `[x for x in row if __step__()]`.
    """
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_step_at(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step_at(node.iter))


def _step_at(place: ast.AST) -> ast.expr:
    """The call `__step__()`, with the line number of this place in the student's code."""
    name = ast.copy_location(ast.Name(STEP, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)
