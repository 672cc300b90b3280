"""A worker process, from the inside.

A job and then its orders arrive pickled on standard input. Reports leave on standard output as
lines of JSON, `[kind, value]`, so that they can be told from the plain text that Python writes
there when the process dies.
"""

import builtins
import faulthandler
import json
import os
import pickle
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from time import monotonic, sleep
from types import ModuleType
from typing import Any, BinaryIO

from .results import PACKAGE, Forfeit

MOST_MEMORY = 2 * 2**30  # bytes, for each process
LARGEST_WRITTEN = 64 * 2**20  # bytes, for each file


class Link:
    """The worker's two pipes, moved to where a student's `print` and `input` cannot reach them."""

    def __init__(self) -> None:
        self._inbox, self.channel = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        self.orders: SimpleQueue[Any] = SimpleQueue()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in 0, 1, 2:
            os.dup2(nowhere, standard)
        if sys.platform != "win32":
            # A forked copy that kept the channel open would hide this process's death.
            os.register_at_fork(after_in_child=partial(os.dup2, nowhere, self.channel.fileno()))
        Thread(target=self._take_orders, daemon=True).start()

    def report(self, kind: str, value: object = None) -> None:
        self.channel.write(json.dumps([kind, value]).encode() + b"\n")
        self.channel.flush()

    def _take_orders(self) -> None:
        """The pipe closes when the parent ends, however it ends. That ends this process too."""
        try:
            while True:
                self.orders.put(pickle.load(self._inbox))
        finally:
            _leave()


def main() -> None:
    link = Link()
    _limit_this_process()
    try:
        job = link.orders.get()
        job(link)
    except Forfeit as why:
        link.report("forfeit", why.mishap)
    except BaseException as error:
        link.report("forfeit", ["crash", f"{type(error).__name__}: {error}"])
    finally:
        _leave()


def _limit_this_process() -> None:
    """Whatever it starts has the same limits, so that no runaway fills the memory or the disk."""
    if sys.platform == "win32":
        # Windows has no process groups. It has jobs, which can end with the process that made them.
        from ctypes import WinDLL, c_uint32, c_void_p, sizeof

        kernel, extended_limits, this_process = WinDLL("kernel32"), 9, -1
        kill_on_close, limit_memory = 0x2000, 0x100
        kernel.CreateJobObjectW.restype = c_void_p
        job = c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (c_uint32 * (36 if sizeof(c_void_p) == 8 else 28))()
        # The places of LimitFlags and ProcessMemoryLimit in JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[4], limits[-sizeof(c_void_p)] = kill_on_close | limit_memory, MOST_MEMORY
        kernel.SetInformationJobObject(job, extended_limits, limits, sizeof(limits))
        kernel.AssignProcessToJobObject(job, c_void_p(this_process))
    else:
        from resource import RLIMIT_DATA, RLIMIT_FSIZE, getrlimit, setrlimit

        # Not RLIMIT_AS: Java and node reserve far more addresses than they ever use.
        for kind, most in (RLIMIT_DATA, MOST_MEMORY), (RLIMIT_FSIZE, LARGEST_WRITTEN):
            now, ceiling = getrlimit(kind)
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory
                setrlimit(kind, (now if 0 <= now < most else most, ceiling))


def _leave() -> None:
    """Go at once, along with any thread or process that a student started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


# ---- Ending a worker whose student's code will not give control back.
# An exception can be swallowed, Windows has no alarm signal, and no Python thread runs while the
# code is inside one long call such as `9 ** 9 ** 9`. The timer of `faulthandler` has none of these
# troubles: it is a thread in C that writes out where each Python thread is, and ends the process.

# Winding the timer starts a thread, which costs more than most moves. So a move only notes its
# deadline, and a background thread winds the timer this often for as long as deadlines are met.
TICK = 0.05
GRACE = 0.2
GRACE_A_CELL = 5e-6  # the game's own work between two moves is not the student's fault

FRAME = re.compile(r'  File "(.*)", line ([0-9]+) in ')
# How it spells other alphabets. A path on Windows has backslashes of its own, as in C:\x64.
ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})")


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


def last_places(last_words: list[str]) -> list[tuple[str, int]]:
    """The files and lines that were running when the process ended, with the deepest last."""
    frames = filter(None, map(FRAME.match, reversed(last_words)))
    return [(ESCAPE.sub(lambda e: chr(int(e[0][2:], 16)), at[1]), int(at[2])) for at in frames]


# ---- Letting a student's file import the modules beside it, even one named `mines`.
# That name is ours as well. So theirs are loaded as parts of a made-up package, and an
# `import` gets theirs or ours according to who is asking.

OUR_NAMES = ("mines",)
THEIRS = "__beside__"

plain_import = builtins.__import__


def move_in(path: str) -> None:
    """Arrange this process as if Python had been started on that file."""
    folder = os.path.dirname(os.path.abspath(path))
    sys.argv, sys.dont_write_bytecode = [path], True
    if folder != str(PACKAGE.parent) and any(_has(folder, name) for name in OUR_NAMES):
        sys.modules[THEIRS] = ModuleType(THEIRS)
        sys.modules[THEIRS].__path__ = [folder]
        vars(builtins)["__import__"] = _import
    sys.path.insert(0, folder)


def _has(folder: str, name: str) -> bool:
    """Whether the folder holds this module, such as `engine` or `engine.board`."""
    spec = PathFinder.find_spec(name, [os.path.join(folder, *name.split(".")[:-1])])
    return spec is not None and spec.origin is not None


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> Any:
    top, asker = name.partition(".")[0], str((globals or {}).get("__name__")).partition(".")[0]
    folder = sys.modules[THEIRS].__path__[0]
    if level or top not in OUR_NAMES or asker in OUR_NAMES or not _has(folder, name):
        return plain_import(name, globals, locals, fromlist, level)
    if name == "mines":
        return BothMines()
    module = plain_import(f"{THEIRS}.{name}", globals, locals, fromlist)
    return module if fromlist else sys.modules[f"{THEIRS}.{top}"]


class BothMines:
    """Their `mines`, and from ours what theirs never mentions, such as `probabilities`.

    Theirs is not run without need: it may be a whole game, or a classmate's file.
    """

    def __getattr__(self, name: str) -> Any:
        ours = sys.modules["mines"]
        spec = PathFinder.find_spec("mines", sys.modules[THEIRS].__path__)
        assert spec and spec.origin
        if name in ours.__all__ and name.encode() not in Path(spec.origin).read_bytes():
            return getattr(ours, name)
        if name == "__path__" and not spec.submodule_search_locations:
            raise AttributeError(name)  # every `from mines import` asks for it
        return getattr(import_module(f"{THEIRS}.mines"), name)
