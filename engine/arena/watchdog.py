"""Ending a worker whose bot will not give control back.

An exception can be swallowed, Windows has no alarm signal, and no Python thread runs while the bot
is inside one long call such as `9 ** 9 ** 9`. The timer of `faulthandler` has none of these
troubles: it is a thread in C that writes out where each Python thread is, and ends the process.
"""

import faulthandler
import re
from time import monotonic
from typing import BinaryIO

# Setting the timer starts a thread, which costs more than most moves. So it is set this much
# longer than asked, and not again until that slack is used up.
SLACK = 0.1
SECONDS_A_CELL = 5e-6  # the game's own work between two moves is not the bot's fault

FRAME = re.compile(r'  File "(.*)", line ([0-9]+) in ')


class Watchdog:
    def __init__(self, channel: BinaryIO, cells: int) -> None:
        self._channel, self._grace = channel, SLACK + cells * SECONDS_A_CELL
        self._seconds, self._set_at = 0.0, 0.0
        faulthandler.enable(channel)  # a crash in C code names its line in the same way

    def allow(self, seconds: float) -> None:
        """End the process if there is no other call within this time, or a little more."""
        if seconds != self._seconds or monotonic() > self._set_at + SLACK:
            self._seconds, self._set_at = seconds, monotonic()
            timeout = seconds + SLACK + self._grace
            faulthandler.dump_traceback_later(timeout, exit=True, file=self._channel)

    def rest(self) -> None:
        self._seconds = 0.0
        faulthandler.cancel_dump_traceback_later()


def timed_out(last_words: list[str]) -> bool:
    return any(line.startswith("Timeout (") for line in last_words)


def line_in(path: str, last_words: list[str]) -> int | None:
    """The line of this file that was running when the process ended."""
    spelled = path.encode("ascii", "backslashreplace").decode()
    frames = filter(None, map(FRAME.match, last_words))
    return next((int(frame[2]) for frame in frames if frame[1] == spelled), None)
