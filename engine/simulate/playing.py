"""Inside a worker: playing the games of one bot or strategy, and reporting how they went."""

import io
import os
import random
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

from ..moves import REVEAL, Move
from ..placement import Dice
from ..play.game import Game
from ..play.score import score_of
from ..solver.player import STRATEGIES, Strategy
from ..terms import LOST, PLAYING, WON
from ..workers.inside import Link, lend_our_package, move_in
from ..workers.mishaps import Forfeit
from ..workers.watchdog import Watchdog
from .bots import Bot
from .contest import BuiltIn, Contest
from .tally import Fault, Tally

# In a contest, an order to a worker is either a range of game numbers or this.
TRY_OUT = "try out"  # only see whether the bot loads

# The kinds of report that a worker sends back, and what comes with each.
LOADED = "loaded"  # nothing. It answers TRY_OUT, and is also sent when a bot has loaded for a game.
PRINTED = "printed"  # some text
MOVED = "moved"  # the index of a cell
PLAYED = "played"  # the tally of a game, which is the last report on that game

MOST_PRINTED = 4000  # characters for one move

MoveListener = Callable[[list[int]], None]  # is given the moves so far, after each of them


# ---- A worker does one of these three jobs, until it is closed


def strategy_job(contest: Contest, entrant: BuiltIn, link: Link) -> None:
    strategy = STRATEGIES[entrant.name]
    while True:
        for number in link.next_order():
            link.report(PLAYED, play_strategy(strategy, contest, number))


def bot_job(contest: Contest, source: bytes, link: Link) -> None:
    def report_opening(moves: list[int]) -> None:
        """The first cell fixes the layout, so it is told at once, in case the process dies."""
        if len(moves) == 1:
            link.report(MOVED, moves[0])

    bot = _install(contest, source, link)
    while True:
        order = link.next_order()
        if order == TRY_OUT:
            bot.load()
            link.report(LOADED)
        else:
            for number in order:
                _renew_streams()
                link.report(PLAYED, play_bot(bot, contest, number, link, report_opening))
        bot.watchdog.rest()


def watched_job(contest: Contest, source: bytes, link: Link) -> None:
    """Its one order is the number of a game. Every move and every print of that is reported."""
    number = link.next_order()
    printer = Printer(link)
    for name in "stdout", "stderr":
        stream = io.TextIOWrapper(printer, "utf-8", "replace", newline="\n", write_through=True)
        _set_stream(name, stream)

    def report_move(moves: list[int]) -> None:
        link.report(MOVED, moves[-1])
        printer.room = MOST_PRINTED

    bot = _install(contest, source, link)
    link.report(PLAYED, play_bot(bot, contest, number, link, report_move))


def _install(contest: Contest, source: bytes, link: Link) -> Bot:
    """Make this process the bot's own, with a watchdog to end it if the bot hangs."""
    lend_our_package(link)  # so that the bot can `import mines`
    move_in(link)  # so that it can import the files beside it
    cells = contest.size.rows * contest.size.cols
    watchdog = Watchdog(link.channel, contest.move_seconds, cells)
    watchdog.start()
    return Bot(source, link.main_file, contest.move_seconds, watchdog)


# ---- A bot's standard streams


def _renew_streams() -> None:
    """A bot may close a stream, as `exit()` does, or wrap it. That must not reach its next game."""
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        stream = getattr(sys, name, None)
        is_replaced = stream is not getattr(sys, f"__{name}__", None)
        if is_replaced or getattr(stream, "closed", True):
            fresh = open(os.devnull, mode, encoding="utf-8", errors="replace")  # noqa: SIM115
            _set_stream(name, fresh)


def _set_stream(name: str, stream: object) -> None:
    """Python has two names for each, as in `sys.stdout` and `sys.__stdout__`.

    The second keeps it open if a bot says `sys.stdout = TextIOWrapper(sys.stdout.buffer)`.
    """
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


class Printer(io.FileIO):
    """It passes text on at once, so that the last words before a hang are not lost.

    It is a real file, so that a bot can do with `sys.stdout` whatever it can in a contest.
    """

    def __init__(self, link: Link) -> None:
        super().__init__(os.devnull, "w")
        self.link = link
        self.room = MOST_PRINTED  # how much more may be printed before the next move

    def write(self, data: Any) -> int:
        text = str(data, "utf-8", "replace")
        if len(text) < self.room:
            self.link.report(PRINTED, text)
        elif self.room > 0:
            self.link.report(PRINTED, text[: self.room] + "\n(and more)\n")
        # Once the room is used up, text is dropped, though the bot is told that it was written.
        self.room -= len(text)
        return len(data)


# ---- One game


def play_strategy(strategy: Strategy, contest: Contest, number: int) -> Tally:
    started = perf_counter()
    game = contest.game(number)
    dice = Dice(contest.player_seed(number))
    guesses = 0
    slowest_move = 0.0
    while game.state() is PLAYING:
        asked = perf_counter()
        turn = strategy(game.view(), game.first_rule(), dice)
        slowest_move = max(slowest_move, perf_counter() - asked)
        if not turn.sure:
            guesses += 1
        step = game.play_move(Move(REVEAL, turn.cells))
        if not step.cells:
            raise RuntimeError("the strategy chose no unopened cell")
    seconds = perf_counter() - started
    return _tally_of(game, contest, number, guesses, seconds, slowest_move)


def play_bot(bot: Bot, contest: Contest, number: int, link: Link, on_move: MoveListener) -> Tally:
    started = perf_counter()
    game = contest.game(number)
    random.seed(contest.player_seed(number))
    moves: list[int] = []
    fault = None
    try:
        bot.load()
        link.report(LOADED)
        while game.state() is PLAYING:
            cell = bot.move(game.view())
            moves.append(cell)
            on_move(moves)
            game.play_move(Move(REVEAL, [cell]))
    except Forfeit as forfeit:
        fault = Fault(number, forfeit.mishap, opening=moves[0] if moves else None)
    bot.watchdog.allow(None)  # the rest is our own work, and has no time limit
    seconds = perf_counter() - started

    # A bot does not say when it guesses, so the solver is asked. A certain move gets no verdict.
    guesses = sum(1 for move in game.judged_moves() if move.verdict is not None)
    return _tally_of(game, contest, number, guesses, seconds, bot.slowest_move, fault)


def _tally_of(
    game: Game,
    contest: Contest,
    number: int,
    guesses: int,
    seconds: float,
    slowest_move: float,
    fault: Fault | None = None,
) -> Tally:
    """The tally of one game, which has ended or has been forfeited."""
    scores = []
    if contest.is_logged:
        ending = {"game": number, "state": game.state().name.lower()}
        scores.append(ending | score_of(game, game.history).fields() | game.grades())
    is_lost = game.state() is LOST
    is_mistake = is_lost and game.last_verdict().is_mistake
    return Tally(
        games=1,
        wins=1 if game.state() is WON else 0,
        guesses=guesses,
        seconds=seconds,
        slowest_move=slowest_move,
        faults=1 if fault else 0,
        first_fault=fault,
        mistakes=1 if is_mistake else 0,
        first_mistake=number if is_mistake else None,
        first_loss=number if is_lost else None,
        scores=scores,
    )
