"""A worker process: it plays the games that it is sent, for one entrant.

Orders arrive pickled on standard input: the contest and the entrant, then ranges of game numbers.
Reports leave on standard output as lines of JSON, `[kind, value]`, so that they can be told from
the plain text that Python writes there when the process dies.
"""

import json
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from engine.marking.bot import Bot, Forfeit
from engine.marking.bot_game import play_bot
from engine.marking.contest import Contest, Entrant
from engine.marking.strategy_game import play_strategy
from engine.marking.tally import Tally
from engine.marking.workers.watchdog import Watchdog
from engine.solver.player.strategies import STRATEGIES


def main() -> None:
    inbox, channel = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    contest, entrant, trial = pickle.load(inbox)
    orders: SimpleQueue[range] = SimpleQueue()
    Thread(target=_take_orders, args=(inbox, orders), daemon=True).start()
    try:
        play = _prepare(contest, entrant, trial, channel)
        _report(channel, "ready", None)
        while True:
            for number in orders.get():
                _report(channel, "played", play(number))
    except Forfeit as why:
        _report(channel, "unfit", [why.message, why.line])
    except BaseException as error:
        _report(channel, "broken", f"{type(error).__name__}: {error}")
    finally:
        _leave()


def _prepare(
    contest: Contest, entrant: Entrant, trial: bool, channel: BinaryIO
) -> Callable[[int], Tally]:
    if entrant.source is None:
        return partial(play_strategy, STRATEGIES[entrant.name], contest)
    _isolate(channel)
    sys.argv = [entrant.name]
    sys.path.insert(0, os.path.dirname(os.path.abspath(entrant.name)))  # as for any script
    watchdog = Watchdog(channel, contest.move_seconds, contest.size.rows * contest.size.cols)
    bot = Bot(entrant.name, entrant.source, contest.move_seconds, watchdog)
    if trial:
        bot.load()
        watchdog.allow(None)
    return partial(play_bot, bot, contest, opened=partial(_report, channel, "opened"))


def _isolate(channel: BinaryIO) -> None:
    """Whatever a bot prints is lost, and whatever it reads is empty, even from C or a child."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in 0, 1, 2:
        os.dup2(nowhere, standard)
    if sys.platform != "win32":
        # A forked copy that kept the channel open would hide this process's death.
        os.register_at_fork(after_in_child=partial(os.dup2, nowhere, channel.fileno()))


def _report(channel: BinaryIO, kind: str, value: object) -> None:
    channel.write(json.dumps([kind, value]).encode() + b"\n")
    channel.flush()


def _take_orders(inbox: BinaryIO, orders: SimpleQueue[range]) -> None:
    """The pipe closes when the parent ends, however it ends. That ends this process too."""
    try:
        while True:
            orders.put(pickle.load(inbox))
    finally:
        _leave()


def _leave() -> None:
    """Go at once, along with any thread or process that a bot started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
