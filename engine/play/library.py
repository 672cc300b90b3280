"""The functions that `import mines` offers, beside the class of the game."""

import os
import warnings
from pathlib import Path
from typing import Any

from ..formats.saves import is_save, read_save
from ..solver import advice
from ..solver.odds import analyse
from ..storage.disk import MAX_BYTES, read_bytes
from ..terms import Board, Cell
from ..view import View
from ..wording.advice import advice_fields
from .game import Game


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a save, or a new game on the board in another program's file."""
    data = read_bytes(Path(path).expanduser(), MAX_BYTES)
    if is_save(data):
        return Game.from_save(read_save(data))
    from ..formats.detect import read_board  # it is large, and few programs need it

    found = read_board(data, str(path))
    if found.is_one_of_several:
        warnings.warn("the file holds several boards: only the first was loaded", stacklevel=2)
    board = found.content
    if not isinstance(board, Board):
        raise ValueError("the file is a position that does not say where its mines are")
    game = Game()
    game.set_up(board)
    return game


def probabilities(view: View) -> dict[Cell, float]:
    """The chance of a mine in each unopened cell, by (row, column). Flags are not trusted."""
    odds = analyse(view)
    if not odds.exact:
        message = "this position is too large to count: chances other than 0 and 1 are estimates"
        warnings.warn(message, stacklevel=2)
    return {(i, j): odds.chance(i * view.cols + j) for i, j in view.hidden()}


def hint(view: View) -> dict[str, Any] | None:
    """The easiest safe cell with its proof, or else the best guess. None if there is neither."""
    # This is called only so that it raises an error if the clues conflict. A hint may look at just
    # a few clues, and would not notice.
    advice.certainties(view)
    move = advice.hint(view)
    if move is None:
        return None
    return advice_fields(move, origin=0)
