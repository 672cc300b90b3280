"""In a worker: playing games for one entrant."""

import io
import sys
from functools import partial

from engine.marking.bots.bot import Bot
from engine.marking.bots.bot_game import play_bot
from engine.marking.bots.contest import BuiltIn, Contest, Entrant
from engine.marking.bots.strategy_game import play_strategy
from engine.marking.workers.folder import move_in
from engine.marking.workers.submission import Submission
from engine.marking.workers.watchdog import Watchdog
from engine.marking.workers.worker import Link
from engine.solver.player.strategies import STRATEGIES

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


def play_in_sight(contest: Contest, submission: Submission, number: int, link: Link) -> None:
    """The job of a worker whose one game is watched: every move and every print is reported."""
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
