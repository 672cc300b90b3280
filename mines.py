"""Minesweeper, typed a line at a time. Run this file to play, or import it to program.

This file only starts the program, which is in the folder `engine`. To read it, begin with

    engine/matrix.py   a two-dimensional array
    engine/game.py     the rules: one class, with a matrix of mines and a matrix that covers them
    engine/repl.py     the loop that reads a line, evaluates it and prints the reply

When you type `r 3 4`, `play` in engine/repl.py sends it this way:

    `parse` in engine/console/parse.py reads it as a command and a cell,
    `move` in engine/commands/moves.py is that command's handler,
    `play` in engine/play/game.py notes what changes, so that it can be undone,
    `reveal` in engine/game.py opens the cell, and
    `board_table` in engine/screen/rich_tables.py builds the rich table that you see.
"""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if sys.version_info < (3, 10):
    sys.exit("mines needs Python 3.10 or later")

if TYPE_CHECKING:  # for an editor, which reads this file without running it
    from engine import *  # noqa: F403

# pip installs the folder `engine` under the name `mines`. These lines give it that name without
# pip, so `import mines` finds the same package here as anywhere else.
spec = spec_from_file_location("mines", Path(__file__).resolve().parent / "engine" / "__init__.py")
assert spec is not None and spec.loader is not None
package = module_from_spec(spec)
sys.modules["mines"] = package
spec.loader.exec_module(package)

if __name__ == "__main__":  # the file was run, and not imported
    sys.exit(package.main())
