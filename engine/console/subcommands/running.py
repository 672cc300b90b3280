"""What the subcommands share as they run: time limits, and the way they end."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable

from engine.console.input.words import visible
from engine.console.options import seconds
from engine.marking.workers.crew import CannotRun


def exit_status(name: str, run: Callable[[], int]) -> int:
    try:
        return run()
    except SystemExit as stop:  # argparse has shown the help, or what is wrong
        return int(stop.code or 0)
    except CannotRun as error:
        complain(name, str(error))
        return 2


def complain(name: str, message: str) -> None:
    print(f"mines {name}: {visible(message)}", file=sys.stderr)


def time_limit(word: str) -> float:
    if not seconds(word):
        raise ArgumentTypeError("a program needs more than 0 seconds")
    return seconds(word)
