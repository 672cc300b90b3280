"""Inside a worker: loading a bot, asking it for a move, and judging its answer.

Whatever the bot does wrong is raised as a Forfeit, which names a line of its file.
"""

import operator
import sys
from collections.abc import Callable
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any

from ..terms import Cell
from ..view import DIGITS, View
from ..workers.mishaps import Forfeit, Mishap, described, raised, too_slow
from ..workers.watchdog import LOAD_SECONDS, TICK, Watchdog

MODULE_NAME = "__bot__"


class Bot:
    """Call `load` before each game, and then `move` for each move."""

    def __init__(self, source: bytes, path: str, move_seconds: float, watchdog: Watchdog) -> None:
        self.source = source
        self.path = path
        self.move_seconds = move_seconds
        self.watchdog = watchdog  # it ends this process if the bot does not give control back
        self.slowest_move = 0.0  # of the game in hand, in seconds
        self._code: CodeType | None = None
        self._choose: Callable[[View], object] | None = None
        self._may_load_slowly = True  # until a load has been seen to be quick

    # ---- Loading

    def load(self) -> None:
        """Run the file from the top, so that no global carries over from another game."""
        self.slowest_move = 0.0
        module = ModuleType(MODULE_NAME)
        module.__file__ = self.path
        sys.modules[MODULE_NAME] = module  # a dataclass in the bot's file looks it up there

        self.watchdog.allow(max(LOAD_SECONDS, self.move_seconds))
        # A load may take longer than a move. The watchdog's thread sets its timer to such a new
        # limit within a TICK. But one long call, such as importing a library, can hold that thread
        # up, and then the timer would ring at the old limit. `wind` sets the timer at once. That
        # costs more than a quick load does, so it is left out if the last load was quick.
        if self._may_load_slowly:
            self.watchdog.wind()
        started = perf_counter()
        try:
            exec(self._compiled(), vars(module))
        except BaseException as error:
            raise self._exception(error) from None
        load_seconds = perf_counter() - started
        self._may_load_slowly = load_seconds > TICK

        choose = vars(module).get("choose")
        if not callable(choose):
            raise Forfeit(Mishap("exception", "there is no function choose(view)"))
        self._choose = choose

    def _compiled(self) -> CodeType:
        if self._code is None:
            self._code = compile(self.source, self.path, "exec", dont_inherit=True)
        return self._code

    # ---- Moving

    def move(self, view: View) -> int:
        """The index of the unopened cell that the bot picks."""
        # These are noted first, since the bot may change the view that it is given.
        rows, cols = view.rows, view.cols
        cells = view.cells

        answer = self._ask(view)
        cell = _as_cell(answer)
        if cell is None:
            wanted = "a (row, col) of whole numbers"
            raise self._bad_answer("nonsense", f"{described(answer)}, not {wanted}")
        row, col = cell
        if not (0 <= row < rows and 0 <= col < cols):
            limits = f"rows are 0-{rows - 1} and columns 0-{cols - 1}"
            raise self._bad_answer("nonsense", f"{described(cell)}, but {limits}")
        index = row * cols + col
        if cells[index] in DIGITS:
            raise self._bad_answer("no_progress", f"{cell}, which is already open")
        return index

    def _ask(self, view: View) -> object:
        """Whatever `choose` returns, if it does so in time."""
        assert self._choose is not None, "the bot must be loaded first"
        self.watchdog.allow(self.move_seconds)
        asked = perf_counter()
        try:
            answer = self._choose(view)
        except BaseException as error:  # SystemExit and KeyboardInterrupt too
            raise self._exception(error) from None
        finally:
            seconds = perf_counter() - asked
            self.slowest_move = max(self.slowest_move, seconds)
        if seconds > self.move_seconds:
            raise Forfeit(too_slow(self.move_seconds, self._line_of_choose()))
        return answer

    # ---- Saying where it went wrong

    def _bad_answer(self, kind: str, answer_in_words: str) -> Forfeit:
        return Forfeit(Mishap(kind, f"choose returned {answer_in_words}", self._line_of_choose()))

    def _exception(self, error: BaseException) -> Forfeit:
        mishap = raised(error, self.path)
        return Forfeit(mishap._replace(line=mishap.line or self._line_of_choose()))

    def _line_of_choose(self) -> int | None:
        """Where `choose` starts, if it is an ordinary function in the bot's own file."""
        code: CodeType | None = getattr(self._choose, "__code__", None)
        if code is None or code.co_filename != self.path:
            return None
        return code.co_firstlineno


def _as_cell(answer: Any) -> Cell | None:
    """Any pair of whole numbers will do, numpy's included. A set or a pair of truths will not."""
    try:
        if len(answer) != 2 or isinstance(answer, dict | bytes):
            return None
        row, col = answer[0], answer[1]
        if isinstance(row, bool) or isinstance(col, bool):
            return None
        return operator.index(row), operator.index(col)
    except BaseException:  # even `len` may run the bot's code
        return None
