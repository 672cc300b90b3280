"""Minesweeper, typed a line at a time. Run this file to play, or import it to program.

The rules are in engine/game.py. This file holds the loop that plays by them, and the names that a
program gets from `import mines`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("mines needs Python 3.10 or later")

# Python would take a file of your own named `engine` for our folder, and fail with a riddle.
_found = find_spec("engine")
_engine = str(_found and _found.origin).removesuffix("__init__.py")
if _found and not os.path.exists(os.path.join(_engine, "full_game.py")):
    raise ImportError(f"rename {_engine}: it hides the folder `engine` that mines needs")

import engine.notebooks  # noqa: F401
from engine.library import Minesweeper, hint, load, probabilities
from engine.terms import Mask, State
from engine.view import View

if TYPE_CHECKING:  # only the type hints below use these two
    from engine.console.output.transcript import Output
    from engine.console.respond import Interpreter

__all__ = ["Mask", "Minesweeper", "State", "View", "hint", "load", "main", "probabilities"]


def play(lines: Iterable[tuple[int, str]], interpreter: Interpreter, output: Output) -> int:
    """Read a line, evaluate it and print the reply, until the player quits."""
    for number, line in lines:  # read: a line such as "r 3 4", from the keyboard or a pipe
        try:
            response = interpreter.evaluate(line)  # evaluate: this one calls game.reveal(2, 3)
            if response is not None:  # an empty line gets no reply
                output.show(response, number, line)  # print: the board, or a line of JSON
        except KeyboardInterrupt:  # Ctrl-C calls off a command that is taking too long
            output.show(interpreter.call_off(), number, line)
        if interpreter.session.finished:
            break
    output.finish()
    return interpreter.status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status: 0 if all went well."""
    # Imported here, so that a program which wants only the rules does not load the console.
    from engine.console.start import run

    return run(argv, play)


if __name__ == "__main__":
    sys.exit(main())
