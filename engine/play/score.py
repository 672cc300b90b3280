"""How hard a board was, and how well it was played."""

from typing import Any, NamedTuple

from ..game import Minesweeper
from ..grid import Grid, shared_grid
from ..terms import HIDDEN, MINE, OPEN, PuzzleTally
from .flood import IS_ZERO, count_floods
from .history import Help, History, masks_before

SHORTEST_TIMED = 0.01  # seconds: a game that took less has no speed worth the name


class Score(NamedTuple):
    seconds: float
    moves: int
    clicks: int  # one for each cell named in a move
    bbbv: int  # 3BV: the fewest reveals that clear the whole board
    solved: int  # how many of those reveals the player's moves have done
    assisted: bool
    refused: int  # lines
    puzzle: PuzzleTally | None

    def speed(self) -> float | None:
        """3BV done in a second."""
        if self.seconds < SHORTEST_TIMED or self.solved == 0:
            return None
        return self.solved / self.seconds

    def fields(self) -> dict[str, Any]:
        """JSON's `score`."""
        efficiency = self.solved / self.clicks if self.clicks else 0.0
        fields = {
            "moves": self.moves,
            "bbbv": self.bbbv,
            "solved": self.solved,
            "efficiency": round(efficiency, 3),
            "assisted": self.assisted,
            "refused": self.refused,
        }
        if self.puzzle:
            fields["stops"] = len(self.puzzle.stops)
            fields["slips"] = self.puzzle.slips
            fields["hints"] = self.puzzle.hints
        return fields


def score_of(game: Minesweeper, history: History) -> Score:
    grid = shared_grid(game.rows, game.cols)
    numbers = grid.numbers(game.mine.flat())
    if not game.dealt:  # it was resigned before its first reveal, so there is no board to measure
        numbers = bytes([MINE]) * grid.size
    all_hidden = bytes([HIDDEN]) * grid.size
    bbbv = reveals_needed(grid, numbers, all_hidden)
    needed_at_start = bbbv
    if history.given:  # such a board may have begun with open cells
        needed_at_start = reveals_needed(grid, numbers, masks_before(history.steps, game.mask))
    needed_now = reveals_needed(grid, numbers, game.mask.flat())
    return Score(
        seconds=history.clock.seconds(),
        moves=len(history.steps),
        clicks=sum(len(step.move.cells) for step in history.steps),
        bbbv=bbbv,
        solved=needed_at_start - needed_now,
        assisted=history.help > Help.NONE,
        refused=history.refused,
        puzzle=history.puzzle,
    )


def reveals_needed(grid: Grid, numbers: bytes, masks: bytes) -> int:
    """The fewest reveals that clear the board from here: each flood, then each number left."""
    # An open cell needs no reveal, and neither does a mine, so here they count as the same.
    cells = zip(masks, numbers, strict=True)
    still_to_open = bytes(MINE if mask == OPEN else number for mask, number in cells)
    zeros = still_to_open.translate(IS_ZERO)
    # A flood opens every number that touches one of its 0s. Any other needs a reveal of its own.
    beyond_floods = 0
    for number, zeros_around in zip(still_to_open, grid.count_around(zeros), strict=True):
        if 0 < number < MINE and zeros_around == 0:
            beyond_floods += 1
    return count_floods(grid, zeros) + beyond_floods
