"""Inside a worker: ending the process when a student's code will not give control back.

An exception can be swallowed, Windows has no alarm signal, and no Python thread runs while the
code is inside one long call such as `9 ** 9 ** 9`. The timer of `faulthandler` has none of these
troubles: it is a thread in C that writes out where each Python thread is, and ends the process.

A move is any one call of the student's code, and to wind the timer is to set it anew. Winding
starts a thread, which costs more than most moves. So a move only notes its deadline, and a
background thread winds the timer at every tick, for as long as deadlines are met.
"""

import faulthandler
import re
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import BinaryIO

from .mishaps import CodeLine

LOAD_SECONDS = 10.0  # for the top of a file, which may import a lot
TICK = 0.05  # seconds between two windings
GRACE = 0.2  # seconds from a deadline until the timer rings
# Between two moves of a bot, our own game opens cells. That time is not the bot's fault.
GRACE_A_CELL = 5e-6  # seconds


class Watchdog:
    """`move_seconds` is the usual limit for a move. For a bot, `cells` is the size of its board."""

    def __init__(self, channel: BinaryIO, move_seconds: float, cells: int = 0) -> None:
        self._channel = channel
        self._move_seconds = move_seconds
        self._grace = GRACE + cells * GRACE_A_CELL
        self._deadline: float | None = None
        self._wound_for = 0.0  # seconds
        self._winding = Lock()
        self._on_duty = Event()

    def start(self) -> None:
        faulthandler.enable(self._channel)  # a crash in C code names its line in the same way
        Thread(target=self._keep_winding, daemon=True).start()

    def allow(self, seconds: float | None) -> None:
        """End the process unless `allow` or `rest` is called again within this time.

        None lifts the limit. A longer limit than the last one takes effect only at the next tick,
        so a caller that cannot count on that tick must also call `wind`.
        """
        now = monotonic()
        old_deadline = self._deadline
        self._deadline = None if seconds is None else now + seconds
        # Winding can be left to the next tick, except in these three cases.
        is_about_to_ring = old_deadline is not None and old_deadline < now
        is_set_too_long = self._wound_for > (seconds or self._move_seconds)  # as after a load
        is_resting = not self._on_duty.is_set()
        if is_about_to_ring or is_set_too_long or is_resting:
            self._on_duty.set()
            self.wind()

    def rest(self) -> None:
        """Stop until the next `allow`, so that a worker that waits for orders costs nothing."""
        with self._winding:
            self._on_duty.clear()
            faulthandler.cancel_dump_traceback_later()

    def wind(self) -> None:
        """Set the timer to ring just after the deadline, unless that has passed already.

        With no deadline it is set for one move, since one may begin and hang before the next tick.
        """
        with self._winding:
            deadline = self._deadline
            left = self._move_seconds if deadline is None else deadline - monotonic()
            if left > 0 and self._on_duty.is_set():
                self._wound_for = left
                faulthandler.dump_traceback_later(left + self._grace, exit=True, file=self._channel)

    def _keep_winding(self) -> None:
        while True:
            self._on_duty.wait()  # this sleeps from a `rest` until the next `allow`
            self.wind()
            sleep(TICK)


# ---- Reading what `faulthandler` wrote, which is like this:
#
#     Timeout (0:00:02.200000)!
#     Thread 0x00007f3a5c (most recent call first):
#       File "/tmp/mines-x7Qk2/work/Zo\xeb.py", line 5 in choose

FRAME = re.compile(r'  File "(?P<file>.*)", line (?P<number>[0-9]+) in ')
# How it spells other alphabets. A path on Windows has backslashes of its own, as in C:\x64.
ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})")


def timed_out(last_words: list[str]) -> bool:
    return any(line.startswith("Timeout (") for line in last_words)


def last_calls(last_words: list[str]) -> list[CodeLine]:
    """The calls that were under way when the process ended, with the deepest last."""
    calls = []
    for line in reversed(last_words):
        frame = FRAME.match(line)
        if frame:
            file = ESCAPE.sub(_character, frame["file"])
            calls.append(CodeLine(file, int(frame["number"])))
    return calls


def _character(escape: re.Match[str]) -> str:
    hex_digits = escape[1][1:]
    return chr(int(hex_digits, 16))
