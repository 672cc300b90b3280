"""What `import mines` offers, put together from the parts of the engine.

The solver and the file formats are imported only when they are used, so that a program which wants
just the rules starts at once.
"""

import os
import warnings
from pathlib import Path
from typing import Any, cast

from engine.history import Game, set_up
from engine.terms import Board, Cell
from engine.view import View
from engine.whole_board import grid_of

FileName = str | os.PathLike[str]


class Minesweeper(Game):
    """A game of `rows` by `cols` cells with `count` mines. Its rules are in engine/game.py."""

    def review(self) -> list[dict[str, Any]]:
        """A verdict on each move that opened cells, by what could be seen before it."""
        from engine.solver.review import judged_moves
        from engine.wording.review import review_row

        return [
            review_row(grid_of(self), move, move.verdict and move.verdict.missed(), origin=0)
            for move in judged_moves(self)
        ]

    def save(self, path: FileName) -> None:
        """Write the game with its moves and time. Only an earlier save is ever replaced."""
        from engine.formats.saves import Saved, is_save, read_save, write_save
        from engine.storage.disk import check_replaceable, write_whole

        # A program can look at the mines, so its games never count as clean ones in the records.
        data = write_save(Saved(self, os.urandom(8).hex(), assisted=True))
        try:
            again = read_save(data).game
        except ValueError:
            again = None
        if again is None or (again.mine, again.mask) != (self.mine, self.mask):
            raise ValueError("a save holds only moves, and this game's matrices were written to")
        check_replaceable(file := Path(path).expanduser(), is_save)
        write_whole({file: data})


def load(path: FileName) -> Minesweeper:
    """The game in a save, or a new game on the board in another program's file."""
    from engine.formats.detect import MAX_BYTES, read_board
    from engine.formats.saves import is_save, read_save
    from engine.storage.disk import read_bytes

    data = read_bytes(Path(path).expanduser(), MAX_BYTES)
    if is_save(data):
        return cast(Minesweeper, read_save(data, Minesweeper).game)
    board, game = read_board(data, str(path)).content, Minesweeper()
    if not isinstance(board, Board):
        raise ValueError("the file is a position that does not say where its mines are")
    set_up(game, board)
    return game


def probabilities(view: View) -> dict[Cell, float]:
    """The chance of a mine in each unopened cell, by (row, column). Flags are not trusted."""
    from engine.solver.odds import analyse

    odds = analyse(view)
    if not odds.exact:
        message = "this position is too large to count: chances other than 0 and 1 are estimates"
        warnings.warn(message, stacklevel=2)
    return {(i, j): odds.chance(i * view.cols + j) for i, j in view.hidden()}


def hint(view: View) -> dict[str, Any] | None:
    """The easiest safe cell with its proof, or else the best guess. None if there is neither."""
    from engine.solver import advice
    from engine.wording.advice import advice_fields

    advice.certainties(view)  # a proof from a few clues would overlook a conflict among the others
    move = advice.hint(view)
    return move and advice_fields(move, origin=0)
