"""A worker's process, from the inside.

Its job and then its orders arrive pickled on standard input. Reports leave on standard output as
lines of JSON, `[kind, value]`. They can then be told from the plain text that Python writes there
when the process dies, and reading them runs no code.

In here our package is not called `mines`. That leaves the name free for a student's own mines.py.
"""

import json
import os
import pickle
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from .keeper import split_off_keeper
from .landlock import confine_writes
from .mishaps import Forfeit, Mishap

if sys.platform == "win32":
    from .windows_job import join_job
else:
    import resource

OUR_NAME = "_mines"
FORFEIT = "forfeit"  # the last report of a job that cannot go on. Its value is a Mishap.
LARGEST_WRITTEN = 64 * 2**20  # bytes, for each file

# The system's numbers for the three standard streams
STDIN = 0
STDOUT = 1
STDERR = 2

Job = Callable[["Link"], None]


class Briefing(NamedTuple):
    """The first thing that a worker is sent. The paths are those of its private copy."""

    job: Job
    root: str
    work: str
    main_file: str


class Link:
    """What a job is given: its two pipes, and where the student's files are."""

    def __init__(self, inbox: BinaryIO, channel: BinaryIO, briefing: Briefing) -> None:
        self._inbox = inbox
        self.channel = channel  # the pipe for reports
        self.work = Path(briefing.work)  # the folder that holds the student's files
        self.main_file = briefing.main_file

    def next_order(self) -> Any:
        return OrderReader(self._inbox).load()

    def report(self, kind: str, value: object = None) -> None:
        self.channel.write(json.dumps([kind, value]).encode() + b"\n")
        self.channel.flush()


class OrderReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """The sender knows our modules by their usual names."""
        if module.startswith("mines."):
            module = OUR_NAME + module.removeprefix("mines")
        return super().find_class(module, name)


def main(pid_or_job_name: str) -> None:
    """It is given the process ID of `mines`, or on Windows the name of a Windows job to join."""
    if sys.platform == "win32":
        join_job(pid_or_job_name)
    else:
        split_off_keeper(int(pid_or_job_name))
        _lower_limit(resource.RLIMIT_FSIZE, LARGEST_WRITTEN)
        _lower_limit(resource.RLIMIT_CORE, 0)

    # The pipes are moved to where a student's `print` and `input` cannot reach them.
    inbox = os.fdopen(os.dup(STDIN), "rb")
    channel = os.fdopen(os.dup(STDOUT), "wb")
    briefing: Briefing = OrderReader(inbox).load()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard_stream in STDIN, STDOUT, STDERR:
        os.dup2(nowhere, standard_stream)

    link = Link(inbox, channel, briefing)
    try:
        confine_writes(briefing.root)
        briefing.job(link)
    except Forfeit as forfeit:
        link.report(FORFEIT, forfeit.mishap)
    except BaseException as error:
        link.report(FORFEIT, Mishap("crash", f"{type(error).__name__}: {error}"))
    finally:
        os._exit(0)  # at once, without waiting for any thread that the student has started


def _lower_limit(kind: int, most: int) -> None:
    """Whatever this process starts has the same limit."""
    limit, ceiling = resource.getrlimit(kind)
    if limit == resource.RLIM_INFINITY or limit > most:
        resource.setrlimit(kind, (most, ceiling))


# ---- What a student's `import` finds


def move_in(link: Link) -> None:
    """Arrange this process as if Python had been started on the student's file."""
    sys.argv = [link.main_file]
    sys.dont_write_bytecode = True
    their_folders = [str(folder) for folder in _own_folders(link)]
    sys.path[:] = their_folders + sys.path
    # For `from .board import Board`, the file's own folder must be found as a package.
    sys.path.append(str(link.work.parent))
    # We have imported `queue`, say. If they have a queue.py, their `import` must not get ours.
    their_names = _own_modules(link)
    for name in list(sys.modules):
        if name.partition(".")[0] in their_names:
            del sys.modules[name]


def lend_our_package(link: Link) -> None:
    """Let a bot's `import mines` give the very package that is running, unless it has its own."""
    if "mines" in _own_modules(link):
        return
    # The worker was started without running our __init__.py (see START in process.py). So it is
    # run now, as if it were a plain module. Giving that a `__path__` makes it a package.
    package = import_module(f"{OUR_NAME}.__init__")
    package.__path__ = sys.modules[OUR_NAME].__path__
    # Each module of ours gets its usual name too, so that it is not loaded a second time.
    for name in list(sys.modules):
        if name.startswith(f"{OUR_NAME}."):
            sys.modules["mines" + name.removeprefix(OUR_NAME)] = sys.modules[name]
    sys.modules["mines"] = package


def _own_folders(link: Link) -> list[Path]:
    """That of the file, and those above it, since engine/game.py may import engine.board."""
    return [folder for folder in Path(link.main_file).parents if folder.is_relative_to(link.work)]


def _own_modules(link: Link) -> set[str]:
    """The file itself does not count: a bot that is called mines.py still imports our `mines`."""
    names = set()
    for folder in _own_folders(link):
        for path in folder.iterdir():
            if path.suffix == ".py" and path != Path(link.main_file):
                names.add(path.stem)
            elif (path / "__init__.py").is_file():
                names.add(path.name)
    return names - set(sys.builtin_module_names) - {"__main__", OUR_NAME}
