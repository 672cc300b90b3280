"""What `import mines` offers, put together from the parts of the engine.

The solver and the file formats are imported only when they are used, so that a program which wants
just the rules starts at once.
"""

import os
from pathlib import Path
from typing import Any

from engine.full_game import Game
from engine.placement import Placement
from engine.terms import Board, Cell
from engine.view import View

RULES = ("win", "first", "no_guess", "autoflag")  # each is an argument of a game, and an attribute
FileName = str | os.PathLike[str]


class Minesweeper(Game):
    """A game of `rows` by `cols` cells with `count` mines. Its rules are in engine/game.py."""

    def __init__(
        self,
        rows: int = 8,
        cols: int = 8,
        count: int = 10,
        seed: int | None = None,
        *,
        win: str = "open",
        first: str = "opening",
        no_guess: bool = False,
        autoflag: bool = False,
    ) -> None:
        placement = _no_guess_placement() if no_guess else None
        super().__init__(
            rows, cols, count, seed, win=win, first=first, autoflag=autoflag, placement=placement
        )

    def save(self, path: FileName) -> None:
        """Write the game with its moves and time. Only an earlier save is ever replaced."""
        from engine.formats.saved import Saved, is_save, read_save, write_save
        from engine.storage.disk import write_unless_foreign

        # A program can look at the mines, so its games never count as clean ones in the records.
        data = write_save(Saved(self, os.urandom(8).hex(), assisted=True))
        try:
            again = read_save(data, Minesweeper)[0]
        except ValueError:
            again = None
        if again is None or (again.mine, again.mask) != (self.mine, self.mask):
            raise ValueError("a save holds only moves, and this game's matrices were written to")
        write_unless_foreign(Path(path).expanduser(), data, is_save)


def _no_guess_placement() -> Placement:
    from engine.solver.no_guess.dealer import no_guess

    return no_guess


def load(path: FileName) -> Minesweeper:
    """The game in a save, or a new game on the board in another program's file."""
    from engine.formats.detect import MAX_BYTES, read_board
    from engine.formats.saved import is_save, read_save
    from engine.storage.disk import read_bytes

    data = read_bytes(Path(path).expanduser(), MAX_BYTES)
    if is_save(data):
        return read_save(data, Minesweeper)[0]
    board, game = read_board(data, str(path)).content, Minesweeper()
    if not isinstance(board, Board):
        raise ValueError("the file is a position that does not say where its mines are")
    game.set_up(board)
    return game


def probabilities(view: View) -> dict[Cell, float]:
    """The chance of a mine in each unopened cell, by (row, column)."""
    from engine.solver.odds import chances

    return chances.probabilities(view)


def hint(view: View) -> dict[str, Any] | None:
    """The easiest safe cell with its proof, or else the best guess. None if there is neither."""
    from engine.wording.fields import hint_fields

    return hint_fields(view)
