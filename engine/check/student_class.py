"""Inside a worker: making games of a student's class, calling their methods, and looking on.

A case needs a certain board. Where it can be done, the student's own `reset` is steered to lay it,
and their own moves lead to the position. Otherwise the position is written into the matrices.
"""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import cache
from typing import Any

from ..terms import FLAG, OPEN, Cell, Size
from ..workers.inside import Link, move_in
from ..workers.mishaps import Mishap, described
from ..workers.watchdog import LOAD_SECONDS, Watchdog
from . import calls
from .calls import Call, Case, Errand, Expected, Lists, Reset, Rows, Sighting, Way
from .loading import StepLimit, StudentFile
from .plain_rules import Right
from .steering import Plan, Steering, plans_for

LUCKY_TRIES = 200  # seeds to try, in the hope that one lays a board that no steering does
LUCKY_TRIES_IF_WRONG = 20  # a wrong `reset` may never lay the board, so it gets fewer
MOST_PRINTED = 200
TO_DO = Mishap("to do", "")

# The steps that one call may take. The slowest right flood sweeps the whole board once for each
# cell that it opens, so they grow with the square of the cells. The numbers leave a wide margin.
CALL_STEPS = 100_000
STEPS_A_CELL_SQUARED = 300
# A wrong `reset` is met in every case, and may never end. So it is stopped much sooner.
WRONG_RESET_STEPS = 1000
WRONG_RESET_STEPS_A_CELL = 100


class Unreached(Exception):
    """The student's own `reset` does not lay the board of this case."""


def answer_calls(code: str, link: Link) -> None:
    """The worker's job. Its first order is the statements to leave out. Then come errands."""
    watchdog = Watchdog(link.channel, calls.CALL_SECONDS)
    watchdog.start()
    steering = Steering()
    steering.install()
    limit = StepLimit(link.main_file)
    limit.install()
    move_in(link)

    def announce(statement: int) -> None:
        link.report(calls.RUNNING, statement)
        watchdog.allow(LOAD_SECONDS)
        watchdog.wind()  # at once, since importing a library can hold up the next tick

    file = StudentFile(code, limit)
    file.run(link.next_order(), announce)
    link.report(calls.LOADED, file.remarks)

    caller = Caller(file, steering, watchdog, link)
    while True:
        watchdog.rest()
        caller.run(link.next_order())
        link.report(calls.DONE, [limit.pause] if limit.pause else [])


class Caller:
    """It carries out the marker's errands on the student's class, and reports what it sees."""

    def __init__(
        self, file: StudentFile, steering: Steering, watchdog: Watchdog, link: Link
    ) -> None:
        self.file = file
        self.steering = steering
        self.watchdog = watchdog
        self.link = link
        self.errand = Errand()  # the one in hand
        self.last_plan = Plan()  # the one that last worked, and so is tried first
        self.never_laid: set[tuple[Rows, Cell | None]] = set()  # each with its first reveal

    def run(self, errand: Errand) -> None:
        """It gives up at a call that does not end, or that is still to do."""
        self.errand = errand
        for reset in errand.resets:
            seen = self._try_reset(reset)
            self.link.report(calls.SEEN, seen)
            if seen.is_hopeless():
                return
        for case, expected in zip(errand.cases, errand.expected, strict=True):
            try:
                departure = self._try_case(case, list(expected))
            except Unreached:
                self.link.report(calls.UNREACHED)
                continue
            if departure is None:
                self.link.report(calls.AGREES)
                continue
            self.link.report(calls.SEEN, departure)
            if departure.is_hopeless():
                return

    def _allow(self, size: Size, is_wrong_reset: bool = False) -> None:
        """Set the limits on steps and on time for the next call of the student's code."""
        cells = size.rows * size.cols
        if is_wrong_reset:
            steps = WRONG_RESET_STEPS + WRONG_RESET_STEPS_A_CELL * cells
        else:
            steps = CALL_STEPS + STEPS_A_CELL_SQUARED * cells**2
        self.file.limit.allow(steps)
        self.watchdog.allow(calls.CALL_SECONDS)

    # ---- reset

    def _try_reset(self, reset: Reset) -> Sighting:
        if not self.file.is_written("reset"):
            return Sighting(mishap=TO_DO)
        first_size = reset.earlier or reset.size  # of the first game that the object plays
        self._allow(first_size)
        self.steering.start(reset.seed)
        try:
            game_class = _with_stand_ins(self.file.student_class, self.errand.failed)
            game = game_class(*_constructor_arguments(game_class, first_size))
            if reset.earlier:
                game.reset(*reset.earlier)
                with suppress(Exception):
                    game.mask[0][0] = OPEN  # the next reset must hide this cell again
            self._allow(reset.size)
            game.reset(*reset.size)
            if reset.then_reveal:
                game.reveal(0, 0)
        except BaseException as error:
            return Sighting(mishap=self.file.mishap(error), error=type(error).__name__)
        return self._sighting(game)._replace(shared=_shared_rows(game))

    # ---- Bringing a game to the board of a case

    def _try_case(self, case: Case, expected: list[Expected]) -> Sighting | None:
        """The first call that departs from ours, if any does."""
        if not self.file.is_written(case.calls[-1].method):
            return Sighting(at=len(case.calls) - 1, mishap=TO_DO)
        game = None
        if case.earlier:
            game = self._game_after(case.earlier)
        if self.errand.way is not Way.PLAYED:
            return self._try_placed(case, expected, game)
        if self.errand.lays_late:
            return self._try_laid_late(case, expected, game)
        return self._play(self._game_by_own_reset(case, game), case, expected, start=0)

    def _game_after(self, earlier: Case) -> Any:
        """Play the earlier game, whatever comes of it, and return its object for the next game.

        If their `reset` is wrong this returns None, and the next game gets a new object.
        """
        if self.errand.way is Way.PLAYED and not self.errand.lays_late:
            game = self._game_by_own_reset(earlier, None)
        else:
            game = self._game_with_mines_placed(earlier, None)
        with suppress(BaseException):
            for call in earlier.calls:
                self._allow(earlier.size())
                getattr(game, call.method)(*call.args)
        if "reset" in self.errand.failed:
            return None  # what a wrong `reset` leaves behind must not cost a second mark
        return game

    def _game_by_own_reset(self, case: Case, old_game: Any) -> Any:
        """A game whose own `reset` has laid the board. Each plan for steering it is tried in turn.

        `old_game` is an object that has played an earlier game, or None to make a new one.
        """
        mine = calls.as_mines(case.board)
        hidden = calls.all_hidden(case.board)
        for plan in self._plans(case.board, None):
            game = self._new_game(case.size()) if old_game is None else old_game
            self.steering.start(plan.seed, plan.draws(case.board, None))
            has_reset = self._reset(game, case.size())
            if has_reset and _holds(game, "mine", mine) and _holds(game, "mask", hidden):
                self.last_plan = plan
                if "reset" in self.errand.failed and _shared_rows(game):
                    break  # shared rows would spoil the moves, and so cost a second mark
                self._mend_stored_numbers(game, case.board)
                return game
            if self.file.limit.stopped:
                break
        self.never_laid.add((case.board, None))
        raise Unreached

    def _try_laid_late(
        self, case: Case, expected: list[Expected], old_game: Any
    ) -> Sighting | None:
        """Where the first reveal lays the mines, only playing shows whether a plan has worked."""
        opens = [any(OPEN in row for row in answer.mask) for answer in expected]
        if not any(opens):
            raise Unreached
        first_reveal = opens.index(True)
        row, col = case.calls[first_reveal].args
        mine = calls.as_mines(case.board)
        for plan in self._plans(case.board, (row, col)):
            game = self._new_game(case.size()) if old_game is None else old_game
            self.steering.start(plan.seed, plan.draws(case.board, (row, col)))
            if not self._reset(game, case.size()):
                break
            departure = self._play(game, case, expected, start=0, laid_at=first_reveal)
            if _holds(game, "mine", mine):
                self.last_plan = plan
                return departure
            if self.file.limit.stopped:
                break
        self.never_laid.add((case.board, (row, col)))
        raise Unreached

    def _plans(self, board: Rows, opening: Cell | None) -> Iterator[Plan]:
        """The plans that are worth trying. There are none if they have all failed before."""
        if (board, opening) in self.never_laid or not self.errand.may_reset:
            return
        yield self.last_plan
        if "reset" in self.errand.failed:
            yield from plans_for(board, opening, LUCKY_TRIES_IF_WRONG)
        else:
            yield from plans_for(board, opening, LUCKY_TRIES)

    def _try_placed(self, case: Case, expected: list[Expected], old_game: Any) -> Sighting | None:
        """Write the position into the matrices, and make only the calls that are judged."""
        game = self._game_with_mines_placed(case, old_game)
        start = case.first_judged()
        if start > 0:
            mask = expected[start - 1].mask
            if case.calls[start].method == "mark":
                # Their own `mark` sets the flags first, since it may keep a list of them.
                flags = [(i, j) for i, j in calls.cells_of(case.board) if mask[i][j] == FLAG]
                with suppress(BaseException):
                    for i, j in flags:
                        game.mark(i, j)
            self._place(game, "mask", mask)
        return self._play(game, case, expected, start)

    def _game_with_mines_placed(self, case: Case, old_game: Any) -> Any:
        """Their own `reset` is called first, for the sake of attributes such as `self.rows`."""
        size = case.size()
        if self.errand.way is Way.OVER_EMPTY:
            size = size._replace(mines=0)
        self.steering.start(seed=0)
        game = self._new_game(size) if old_game is None else old_game
        if self.errand.may_reset:
            self._reset(game, size)
        if "reset" in self.errand.failed:  # it may not have got as far as noting the size
            for name, value in {"rows": size.rows, "cols": size.cols}.items():
                with suppress(Exception):
                    if isinstance(getattr(game, name, 0), int):
                        setattr(game, name, value)
        self._place(game, "mine", calls.as_mines(case.board))
        self._place(game, "mask", calls.all_hidden(case.board))
        return game

    def _place(self, game: Any, name: str, matrix: Lists) -> None:
        """Write the matrix into their `mine` or `mask`.

        Their own lists are filled if that can be done, since other attributes may refer to them.
        Their type of value is kept too, such as bool.
        """
        if "reset" not in self.errand.failed:
            with suppress(Exception):  # tuples cannot be written to
                theirs = getattr(game, name)
                their_type = type(theirs[0][0])
                for their_row, row in zip(theirs, matrix, strict=True):
                    their_row[:] = [_in_their_type(value, their_type) for value in row]
                return
        with suppress(AttributeError):  # it is a property, which the first call will show
            setattr(game, name, [row.copy() for row in matrix])

    def _new_game(self, size: Size) -> Any:
        """A constructor that fails has cost the mark for `reset`, and must cost no other."""
        game_class = _with_stand_ins(self.file.student_class, self.errand.failed)
        game = game_class.__new__(game_class)  # an object whose __init__ has not run yet
        if self.errand.may_reset:
            self._allow(size, is_wrong_reset=self._is_reset_wrong())
            with suppress(BaseException):
                game.__init__(*_constructor_arguments(game_class, size))
        return game

    def _reset(self, game: Any, size: Size) -> bool:
        """Whether their `reset` runs to its end."""
        self._allow(size, is_wrong_reset=self._is_reset_wrong())
        with suppress(BaseException):
            game.reset(*size)
            return True
        return False

    def _is_reset_wrong(self) -> bool:
        """A `reset` that lays its mines late has lost its mark, but still gets all its steps."""
        return "reset" in self.errand.failed and not self.errand.lays_late

    def _mend_stored_numbers(self, game: Any, board: Rows) -> None:
        """If their wrong `number` only looks in a table, write the right numbers into that table.

        Their flood may read the table too, and must not fail for the same slip. The table is any
        attribute that `number` mentions, and that holds just what `number` returns.
        """
        if "number" not in self.errand.failed:
            return
        their_number = getattr(self.file.student_class, "number", None)
        compiled = getattr(their_number, "__code__", None)
        mentioned = getattr(compiled, "co_names", ())  # the attributes and globals that it uses
        safe = calls.safe_cells(board)
        for name in set(mentioned) - {"mine", "mask"}:
            with suppress(BaseException):  # most of these names are no table
                table = getattr(game, name)
                if their_number and all(table[i][j] == their_number(game, i, j) for i, j in safe):
                    for i, j in safe:
                        table[i][j] = game.number(i, j)  # this is our stand-in

    # ---- Making the calls

    def _play(
        self, game: Any, case: Case, expected: list[Expected], start: int, laid_at: int = 0
    ) -> Sighting | None:
        """Make the calls from `start` on. Before the one at `laid_at`, `mine` may be anything."""
        size = case.size()
        mine = calls.as_mines(case.board)
        for at in range(start, len(case.calls)):
            if self.errand.is_traced:
                self.link.report(calls.RUNNING, at)
            self._allow(size)
            try:
                value, printed = _make_call(game, case.calls[at])
            except BaseException as error:
                return Sighting(at, mishap=self.file.mishap(error), error=type(error).__name__)
            is_right = value == expected[at].value and _holds(game, "mask", expected[at].mask)
            has_kept_mines = at < laid_at or _holds(game, "mine", mine)
            if not is_right or not has_kept_mines or self.file.limit.stopped:
                return self._sighting(game)._replace(at=at, value=value, printed=printed)
        return None

    def _sighting(self, game: Any) -> Sighting:
        stopped = self.file.limit.stopped  # the student's code may have swallowed the exception
        return Sighting(mine=_matrix(game, "mine"), mask=_matrix(game, "mask"), mishap=stopped)


def _make_call(game: Any, call: Call) -> tuple[int | str | None, str]:
    """What a question returns, and what it prints. Neither matters for a move."""
    method = getattr(game, call.method)
    if call.method not in calls.QUESTIONS:
        method(*call.args)
        return None, ""
    with redirect_stdout(io.StringIO()) as printed:
        value = method(*call.args)
    return _as_whole_number(value), printed.getvalue()[-MOST_PRINTED:]


# ---- Making a game

USUAL_SIDE = 8


def _in_their_type(value: int, their_type: Any) -> Any:
    """Unless that would change it: for bool, 1 becomes True, but 2 stays 2."""
    converted = their_type(value)
    return converted if converted == value else value


def _constructor_arguments(game_class: type, size: Size) -> tuple[int, ...]:
    """It may take the size, as our own class does: (rows, cols, count), or only (rows, cols)."""
    names = _required_names(game_class)
    if len(names) == 3:
        return size.rows, size.cols, size.mines
    if len(names) == 2 and "row" in names[0].lower():
        return size.rows, size.cols
    # For others, such as (size, count), any number will do: `reset` then gives the real size.
    return (USUAL_SIDE,) * len(names)


def _required_names(game_class: Any) -> tuple[str, ...]:
    """Those of its constructor's parameters that have no default, apart from `self`."""
    code = getattr(game_class.__init__, "__code__", None)
    if code is None:
        return ()
    required = code.co_argcount - len(game_class.__init__.__defaults__ or ())
    return tuple(code.co_varnames[1:required])


def _right_number(game: Any, i: int, j: int) -> int:
    return Right(game.mine, game.mask).number(i, j)


def _right_state(game: Any) -> int:
    return Right(game.mine, game.mask).state()


@cache
def _with_stand_ins(student_class: type, failed: frozenset[str]) -> Any:
    """A wrong `number` or `state` is replaced, so that it costs no other method its mark."""
    stand_ins = {"number": _right_number, "state": _right_state}
    lent = {name: method for name, method in stand_ins.items() if name in failed}
    if not lent:
        return student_class
    return type(student_class.__name__, (student_class,), lent)


# ---- Looking at a game, whose attributes may be anything at all

LARGEST_SIDE = 200  # of a matrix that is worth sending back
LARGEST_VALUE = 10**9
# Looking up True, 1.0 or an IntEnum here gives the plain int 1. Looking up "1" or 1.5 raises.
SMALL_NUMBERS = {n: n for n in range(-999, 1000)}


def _as_whole_number(value: Any) -> int | str:
    """The plain int that it equals, or else a description of it."""
    with suppress(Exception):
        if value == int(value) and abs(value) < LARGEST_VALUE:
            return int(value)
    return described(value)


def _holds(game: Any, name: str, matrix: Lists) -> bool:
    """Whether the game's attribute of this name has these values."""
    try:
        if getattr(game, name) == matrix:  # plain lists are compared at once, which is much quicker
            return True
    except Exception:
        pass
    return _matrix(game, name) == matrix


def _matrix(game: Any, name: str) -> Lists | str:
    """The game's attribute of this name as plain lists of ints, or else a description of it."""
    try:
        theirs = getattr(game, name)
    except BaseException:
        return f"no self.{name}"
    with suppress(BaseException):
        if len(theirs) <= LARGEST_SIDE and all(len(row) <= LARGEST_SIDE for row in theirs):
            return [[SMALL_NUMBERS[value] for value in row] for row in theirs]
    return described(theirs)


def _shared_rows(game: Any) -> list[str]:
    """The names of two rows that are one and the same list, if there are any."""
    rows = {}
    with suppress(BaseException):
        for name in "mine", "mask":
            for i, row in zip(range(LARGEST_SIDE), getattr(game, name), strict=False):
                rows[f"{name}[{i}]"] = row
    first_names: dict[int, str] = {}  # by the identity of each list
    for name, row in rows.items():
        if isinstance(row, list) and id(row) in first_names:
            return [first_names[id(row)], name]
        first_names[id(row)] = name
    return []
