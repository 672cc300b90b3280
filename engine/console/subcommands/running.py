"""What the subcommands share as they run: time limits, progress, and the way they end."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.console.input.words import visible
from engine.console.options import seconds
from engine.console.subcommands.page import can_draw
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


@contextmanager
def progress(total: int, wanted: bool) -> Iterator[Callable[[int, str], None]]:
    """Gives a function to call with how much is done and a remark. Only a terminal shows them."""
    if not (wanted and can_draw()):
        yield lambda done, remark: None
        return
    from rich import progress as bars

    columns = [bars.SpinnerColumn("line"), bars.BarColumn(30), bars.MofNCompleteColumn()]
    columns += [bars.TimeRemainingColumn(), bars.TextColumn("{task.description}")]
    with bars.Progress(*columns, transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(task, completed=done, description=remark)
