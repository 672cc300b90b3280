"""In a worker: the games of one bot or strategy."""

import io
import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import index
from time import perf_counter
from types import ModuleType
from typing import Any

from ..moves import REVEAL, Move
from ..placement import Dice
from ..play.game import Game
from ..play.score import score_of
from ..solver.player import STRATEGIES, Strategy
from ..terms import LOST, PLAYING, WON
from ..view import DIGITS, View
from ..workers.results import LOAD_SECONDS, Forfeit, Submission, described, raised, too_slow
from ..workers.worker import TICK, Link, Watchdog, move_in
from .contest import BuiltIn, Contest, Entrant, Fault, Tally

# ---- A bot: loading it, asking it for a move, and judging the answer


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


# ---- One game


def with_ending(tally: Tally, contest: Contest, game: Game, number: int) -> Tally:
    """The tally of this one game, completed."""
    if contest.is_logged:
        fields = score_of(game, game.history).fields() | game.grades()
        tally = tally._replace(
            scores=[{"game": number, "state": game.state().name.lower()} | fields]
        )
    if game.state() is not LOST:
        return tally._replace(wins=int(game.state() is WON))
    if game.last_verdict().is_mistake:
        return tally._replace(mistakes=1, first_mistake=number, first_loss=number)
    return tally._replace(first_loss=number)


def play_bot(bot: Bot, contest: Contest, number: int, moved: Callable[[list[int]], None]) -> Tally:
    """`moved` is told the moves so far, after each of them."""
    started = perf_counter()
    game, fault = contest.game(number), None
    moves: list[int] = []
    random.seed(contest.player_seed(number))
    try:
        bot.load()
        while game.state() is PLAYING:
            moves.append(bot.move(game.view()))
            moved(moves)
            game.play_move(Move(REVEAL, moves[-1:]))
    except Forfeit as why:
        fault = Fault(number, *why.mishap, moves[0] if moves else None)
    bot.watchdog.allow(None)
    seconds = perf_counter() - started
    guesses = sum(move.verdict is not None for move in game.judged_moves())  # it does not say
    tally = Tally(1, 0, guesses, seconds, bot.slowest_move, int(bool(fault)), fault)
    return with_ending(tally, contest, game, number)


def play_strategy(strategy: Strategy, contest: Contest, number: int) -> Tally:
    started = perf_counter()
    game, dice = contest.game(number), Dice(contest.player_seed(number))
    guesses, slowest = 0, 0.0
    while game.state() is PLAYING:
        asked = perf_counter()
        turn = strategy(game.view(), game.first_rule(), dice)
        slowest = max(slowest, perf_counter() - asked)
        guesses += not turn.sure
        if not game.play_move(Move(REVEAL, turn.cells)).cells:
            raise RuntimeError("the strategy chose no unopened cell")
    tally = Tally(1, 0, guesses, perf_counter() - started, slowest)
    return with_ending(tally, contest, game, number)


# ---- The worker's jobs

TRY_OUT = "try out"  # an order: only see whether the bot loads
MOST_PRINTED = 4000  # characters for one move


def play_games(contest: Contest, entrant: Entrant, link: Link) -> None:
    """The job of a worker in a contest. Each order is a range of game numbers."""
    if isinstance(entrant, BuiltIn):
        while True:
            for number in link.orders.get():
                link.report("played", play_strategy(STRATEGIES[entrant.name], contest, number))
    bot, moved = _install(contest, entrant, link), partial(_report_opening, link)
    while True:
        order = link.orders.get()
        if order == TRY_OUT:
            bot.load()
            link.report("ready")
        else:
            for number in order:
                link.report("played", play_bot(bot, contest, number, moved))
        bot.watchdog.rest()


def play_in_sight(contest: Contest, submission: Submission, link: Link) -> None:
    """The job of a worker whose one game is watched: every move and every print is reported."""
    number = link.orders.get()
    printer = sys.stdout = sys.stderr = Printer(link)

    def moved(moves: list[int]) -> None:
        link.report("moved", moves[-1])
        printer.room = MOST_PRINTED

    link.report("played", play_bot(_install(contest, submission, link), contest, number, moved))


def _install(contest: Contest, submission: Submission, link: Link) -> Bot:
    move_in(submission.name)
    watchdog = Watchdog(link.channel, contest.move_seconds, contest.size.rows * contest.size.cols)
    return Bot(submission, contest.move_seconds, watchdog)


def _report_opening(link: Link, moves: list[int]) -> None:
    """The first cell fixes the layout. It is told at once, in case the process dies."""
    if len(moves) == 1:
        link.report("moved", moves[0])


class Printer(io.TextIOBase):
    """It passes text on at once, so that the last words before a hang are not lost."""

    def __init__(self, link: Link) -> None:
        self.link, self.room = link, MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            cut = "\n(and more)\n" if len(text) >= self.room else ""
            self.link.report("printed", text[: self.room] + cut)
            self.room -= len(text)
        return len(text)
