"""Minesweeper, typed a line at a time. Run this file to play, or import it to program.

Start reading at `play`: it is the loop that every game runs. When you type `r 3 4`,

    `parse` in engine/console/parse.py reads it as a command and a cell,
    `move` in engine/commands/moves.py carries that command out,
    `reveal` in engine/game.py opens the cell, by the rules of the game, and
    `board_table` in engine/screen/rich_tables.py builds the rich table that you see.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:  # only the type hints use these
    from collections.abc import Iterable, Sequence

    from engine.console.interpreter import Interpreter
    from engine.console.transcript import Output


def play(lines: Iterable[tuple[int, str]], interpreter: Interpreter, output: Output) -> int:
    """Read a line, evaluate it and print the reply, until the player quits.

    The interpreter holds the game. Given the line "r 3 4", it splits it into a command and a cell,
    and reveals (2, 3): players count from 1, and the matrices from 0.
    """
    for line_number, line in lines:  # read, from the keyboard or a pipe
        try:
            reply = interpreter.evaluate(line)  # evaluate
            if reply is not None:  # an empty line gets no reply
                output.show(reply, line_number, line)  # print the board, or a line of JSON
        except KeyboardInterrupt:  # Ctrl-C calls off a command that is taking too long
            output.show(interpreter.call_off(), line_number, line)
        if interpreter.session.finished:
            break
    output.finish()
    return interpreter.status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status: 0 if all went well."""
    try:
        # Imported here, so that a program which wants only the rules does not load the console.
        from engine.tools.main import run

        return run(argv, play)  # `run` makes the game, its lines and its output, and calls `play`
    except KeyboardInterrupt:
        return 130  # what a shell expects after Ctrl-C


# ---- The rest is start-up. It has nothing to do with the game, so you can skip it.

if sys.version_info < (3, 10):
    sys.exit("mines needs Python 3.10 or later")


def _check_engine() -> None:
    """Python would take a file of your own named `engine` for ours, and fail with a riddle."""
    from importlib.util import find_spec

    found = find_spec("engine")
    if found is not None and found.origin is not None:
        place = found.origin.removesuffix("__init__.py")
        if not os.path.exists(os.path.join(place, "whole_board.py")):
            raise ImportError(f"rename {place}: it hides the folder `engine` that mines needs")


try:
    _check_engine()

    # What a program gets from `import mines`. This Minesweeper is the class in engine/game.py,
    # with undo, the clock and saving added to it.
    from engine.terms import Mask, State
    from engine.tools.library import Minesweeper, hint, load, probabilities
    from engine.view import View
except KeyboardInterrupt:
    if os.path.basename(sys.argv[0]) not in ("mines", "mines.py", "mines.exe"):
        raise  # some other program was importing us, and Ctrl-C was meant for it
    sys.exit(130)

__all__ = ["Mask", "Minesweeper", "State", "View", "hint", "load", "main", "probabilities"]

if __name__ == "__main__":  # the file was run, and not imported
    sys.exit(main())
