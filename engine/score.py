"""How hard a board was, and how well it was played."""

from copy import copy
from typing import Any, NamedTuple

from engine.grid import Grid
from engine.history import Game, history_of, set_up
from engine.terms import MINE, OPEN
from engine.whole_board import IS_ZERO, count_floods, flat, grid_of, numbers_of


class Score(NamedTuple):
    seconds: float
    moves: int
    clicks: int  # one for each cell named in a move
    bbbv: int  # 3BV: the fewest reveals that clear the whole board
    solved: int  # how many of those reveals the player's moves have done

    def speed(self) -> float:
        return self.solved / self.seconds if self.seconds >= 0.01 else 0.0

    def fields(self, assisted: bool) -> dict[str, Any]:
        """JSON's `score`."""
        figures = {"moves": self.moves, "bbbv": self.bbbv, "solved": self.solved}
        efficiency = self.solved / self.clicks if self.clicks else 0.0
        return {**figures, "efficiency": round(efficiency, 3), "assisted": assisted}


def score(game: Game) -> Score:
    grid, history = grid_of(game), history_of(game)
    numbers = numbers_of(game)
    bbbv = at_start = reveals_needed(grid, numbers, bytes(grid.size))
    if history.given and (history.given.mask or history.given.start is not None):
        unplayed = copy(game)
        set_up(unplayed, history.given)
        at_start = reveals_needed(grid, numbers, flat(unplayed.mask))
    clicks = sum(len(step.move.cells) for step in history.steps)
    solved = at_start - reveals_needed(grid, numbers, flat(game.mask))
    return Score(history.clock.seconds(), len(history.steps), clicks, bbbv, solved)


def reveals_needed(grid: Grid, numbers: bytes, masks: bytes) -> int:
    """The fewest reveals that clear the board from here: each flood, then each number left."""
    # With the open cells taken for mines, what is left is what has still to be opened.
    left = bytes(MINE if mask == OPEN else n for mask, n in zip(masks, numbers, strict=True))
    zeros = left.translate(IS_ZERO)
    beside_zero = grid.count_around(zeros)
    alone = sum(0 < n < MINE and not near for n, near in zip(left, beside_zero, strict=True))
    return count_floods(grid, zeros) + alone
