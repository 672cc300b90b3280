"""A student's bot: loading it, asking it for a move, and judging the answer."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from operator import index
from time import perf_counter
from types import ModuleType
from typing import Any

from engine.marking.workers.submission import (
    LOAD_SECONDS,
    Forfeit,
    Submission,
    described,
    raised,
    too_slow,
)
from engine.marking.workers.watchdog import TICK, Watchdog
from engine.view import DIGITS, View


class Bot:
    def __init__(self, submission: Submission, move_seconds: float, watchdog: Watchdog) -> None:
        self.path, self.move_seconds, self.watchdog = submission.name, move_seconds, watchdog
        self.slowest_move, self._slow_to_load = 0.0, True
        try:
            self.code = compile(submission.source, self.path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._raised(error) from None

    def load(self) -> None:
        """Run the file from the top, so that no global carries over from another game."""
        module = sys.modules["__bot__"] = ModuleType("__bot__")  # dataclasses look it up there
        module.__file__, self.slowest_move = self.path, 0.0
        _reopen_streams()
        self.watchdog.allow(max(LOAD_SECONDS, self.move_seconds))
        if self._slow_to_load:
            self.watchdog.wind()  # one long call, as in importing a library, would hold up its tick
        started = perf_counter()
        try:
            exec(self.code, vars(module))
        except BaseException as error:
            raise self._raised(error) from None
        self._slow_to_load = perf_counter() - started > TICK
        if not callable(vars(module).get("choose")):
            raise Forfeit("exception", "there is no function choose(view)")
        self.choose: Callable[[View], object] = module.choose

    def move(self, view: View) -> int:
        """The unopened cell that the bot picks; a Forfeit if it does anything else."""
        rows, cols, cells = view.rows, view.cols, view.cells  # the bot may scribble on its view
        row, col = self._ask(view)
        if not (0 <= row < rows and 0 <= col < cols):
            limits = f"rows are 0-{rows - 1} and columns 0-{cols - 1}"
            raise self._answered("nonsense", f"{described((row, col))}, but {limits}")
        if cells[row * cols + col] in DIGITS:
            raise self._answered("no_progress", f"{(row, col)}, which is already open")
        return row * cols + col

    def _ask(self, view: View) -> tuple[int, int]:
        self.watchdog.allow(self.move_seconds)
        asked = perf_counter()
        try:
            answer = self.choose(view)
        except BaseException as error:  # SystemExit and KeyboardInterrupt too
            raise self._raised(error) from None
        finally:
            self.slowest_move = max(self.slowest_move, perf_counter() - asked)
        if self.slowest_move > self.move_seconds:
            raise Forfeit(*too_slow(self.move_seconds, self._line_of_choose()))
        if (cell := _as_cell(answer)) is None:
            raise self._answered(
                "nonsense", f"{described(answer)}, not a (row, col) of whole numbers"
            )
        return cell

    def _answered(self, kind: str, what: str) -> Forfeit:
        return Forfeit(kind, f"choose returned {what}", self._line_of_choose())

    def _raised(self, error: BaseException) -> Forfeit:
        kind, message, line = raised(error, self.path)
        return Forfeit(kind, message, line or self._line_of_choose())

    def _line_of_choose(self) -> int | None:
        code = getattr(getattr(self, "choose", None), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self.path else None


def _reopen_streams() -> None:
    """One that a bot closed, as `exit()` does, must not cost it the next game too."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(getattr(sys, name, None), "closed", True):
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115


def _as_cell(answer: Any) -> tuple[int, int] | None:
    """Any pair of whole numbers will do, numpy's included; a set or a pair of truths will not."""
    with suppress(BaseException):
        if len(answer) == 2 and not isinstance(answer, dict | bytes):
            row, col = answer[0], answer[1]
            if not isinstance(row, bool) and not isinstance(col, bool):
                return index(row), index(col)
    return None
