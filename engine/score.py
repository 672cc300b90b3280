"""How hard a board was, and how well it was played."""

from copy import copy
from typing import NamedTuple

from engine.full_game import Game
from engine.grid import Grid
from engine.terms import MINE, OPEN
from engine.whole_board import IS_ZERO, count_floods


class Score(NamedTuple):
    seconds: float
    moves: int
    clicks: int  # one for each cell named in a move
    bbbv: int  # 3BV: the fewest reveals that clear the whole board
    solved: int  # how many of those reveals the player's moves have done

    def speed(self) -> float:
        return self.solved / self.seconds if self.seconds >= 0.01 else 0.0

    def efficiency(self) -> float:
        return self.solved / self.clicks if self.clicks else 0.0


def score(game: Game) -> Score:
    numbers = game.numbers()
    bbbv = at_start = reveals_needed(game.grid, numbers, bytes(game.grid.size))
    if game.given and (game.given.mask or game.given.start is not None):
        unplayed = copy(game)
        unplayed.set_up(game.given)
        at_start = reveals_needed(game.grid, numbers, unplayed.masks())
    clicks = sum(len(step.move.cells) for step in game.steps)
    solved = at_start - reveals_needed(game.grid, numbers, game.masks())
    return Score(game.clock.seconds(), len(game.steps), clicks, bbbv, solved)


def reveals_needed(grid: Grid, numbers: bytes, masks: bytes) -> int:
    """The fewest reveals that clear the board from here: each flood, then each number left."""
    # With the open cells taken for mines, what is left is what has still to be opened.
    left = bytes(MINE if mask == OPEN else n for mask, n in zip(masks, numbers, strict=True))
    zeros = left.translate(IS_ZERO)
    beside_zero = grid.count_around(zeros)
    alone = sum(0 < n < MINE and not near for n, near in zip(left, beside_zero, strict=True))
    return count_floods(grid, zeros) + alone
