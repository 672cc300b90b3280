"""Running a student's file so that nothing in it can keep control.

Before the file is compiled, every loop and function is given a call to `Leash.step`, which raises
once the steps are used up. That takes a moment and repeats on every machine, as a time limit would
not. And since the very next step raises again, `while True: try ... except:` cannot swallow it.
"""

import ast
import io
import sys
import time
from types import ModuleType
from typing import Any, NoReturn

from engine.marking.assignment.calls import CALL_SECONDS
from engine.marking.workers.submission import Forfeit, Mishap, Submission, raised

STEP = "__step__"
LOAD_STEPS = 300_000  # for each statement at the top level


class Pulled(BaseException):
    """Not an Exception, so that few handlers catch it."""


class Leash(io.TextIOBase):
    """It is standard input too, since waiting for a player is one more way to keep control."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.allow(0)
        sys.stdin = self
        vars(time)["sleep"] = self._sleep

    def allow(self, steps: int) -> None:
        self._left = steps
        self.pulled: Mishap | None = None

    def step(self) -> bool:
        self._left -= 1
        if self._left < 0:
            self._pull("endless", "it never ends")
        return True

    def mishap(self, error: BaseException) -> Mishap:
        return self.pulled or raised(error, self.path)

    def read(self, size: int | None = -1) -> NoReturn:
        self._pull("input", "it waits for input")

    readline = read

    def reconfigure(self, **options: object) -> None:
        """Nothing is ever read, so no setting matters."""

    def close(self) -> None:
        """`exit()` closes standard input, which must go on working."""

    def _sleep(self, seconds: float) -> None:
        """A pause in an animation is left out."""
        if seconds > CALL_SECONDS:
            self._pull("endless", f"it sleeps for {seconds:g} s")

    def _pull(self, kind: str, message: str) -> NoReturn:
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        self._left = 0
        self.pulled = self.pulled or Mishap(kind, message, frame and frame.f_lineno)
        raise Pulled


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


def run_file(tree: ast.Module, leash: Leash) -> tuple[Any, list[Mishap]]:
    """The file's Minesweeper class, and the first thing that went wrong after it was defined.

    The statements are run one at a time, so that a game at the top level can be left unplayed.
    """
    module = sys.modules["__student__"] = ModuleType("__student__")  # dataclasses look it up
    names, mishaps, wants_player = vars(module), [], False
    names.update({"__file__": leash.path, STEP: leash.step})
    for code in _compiled(tree, leash.path):
        leash.allow(LOAD_STEPS)
        try:
            exec(code, names)
        except BaseException as error:
            mishap = leash.mishap(error)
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
