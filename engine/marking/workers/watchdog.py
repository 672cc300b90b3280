"""Ending a worker whose student's code will not give control back.

An exception can be swallowed, Windows has no alarm signal, and no Python thread runs while the code
is inside one long call such as `9 ** 9 ** 9`. The timer of `faulthandler` has none of these
troubles: it is a thread in C that writes out where each Python thread is, and ends the process.
"""

import faulthandler
import re
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import BinaryIO

# Winding the timer starts a thread, which costs more than most moves. So a move only notes its
# deadline, and a background thread winds the timer this often for as long as deadlines are met.
TICK = 0.05
GRACE = 0.2
GRACE_A_CELL = 5e-6  # the game's own work between two moves is not the student's fault

FRAME = re.compile(r'  File "(.*)", line ([0-9]+) in ')


class Watchdog:
    def __init__(self, channel: BinaryIO, move_seconds: float, cells: int = 0) -> None:
        self._channel, self._move_seconds = channel, move_seconds
        self._grace = GRACE + cells * GRACE_A_CELL
        self._deadline: float | None = None
        self._winding, self._wound_for = Lock(), 0.0
        self._on_duty = Event()
        faulthandler.enable(channel)  # a crash in C code names its line in the same way
        Thread(target=self._keep_winding, daemon=True).start()

    def allow(self, seconds: float | None) -> None:
        """End the process if there is no other call within this time. None lifts the limit."""
        now = monotonic()
        overdue = self._deadline is not None and self._deadline < now
        self._deadline = None if seconds is None else now + seconds
        # The timer may be about to ring and blame the next game, or still be set for a long load.
        is_too_long = self._wound_for > (seconds or self._move_seconds)
        if overdue or is_too_long or not self._on_duty.is_set():
            self._on_duty.set()
            self.wind()

    def rest(self) -> None:
        """Stop until the next `allow`, so that a worker that waits for orders costs nothing."""
        with self._winding:
            self._on_duty.clear()
            faulthandler.cancel_dump_traceback_later()

    def wind(self) -> None:
        """With no deadline the timer still runs: a move may begin and hang before the next tick."""
        with self._winding:
            deadline = self._deadline
            left = self._move_seconds if deadline is None else deadline - monotonic()
            if left > 0 and self._on_duty.is_set():
                self._wound_for = left
                faulthandler.dump_traceback_later(left + self._grace, exit=True, file=self._channel)

    def _keep_winding(self) -> None:
        while self._on_duty.wait():
            self.wind()
            sleep(TICK)


def timed_out(last_words: list[str]) -> bool:
    return any(line.startswith("Timeout (") for line in last_words)


def line_in(path: str, last_words: list[str]) -> int | None:
    """The line of this file that was running when the process ended."""
    spelled = path.encode("ascii", "backslashreplace").decode()
    frames = filter(None, map(FRAME.match, last_words))
    return next((int(frame[2]) for frame in frames if frame[1] == spelled), None)
