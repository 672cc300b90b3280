"""How hard a board was, and how well it was played."""

from copy import copy
from typing import NamedTuple

from engine.chain import open_chain
from engine.game import Minesweeper
from engine.grid import places
from engine.history import Step
from engine.terms import HIDDEN, OPEN

WITHOUT_MARKS = bytes(OPEN if mask == OPEN else HIDDEN for mask in range(256))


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


def score(game: Minesweeper) -> Score:
    bbbv = at_start = reveals_needed(game, bytes(game.grid.size))
    if game.given and (game.given.mask or game.given.start is not None):
        unplayed = copy(game)
        unplayed.set_up(game.given)
        at_start = reveals_needed(game, unplayed.mask.cells)
    clicks = sum(len(step.move.cells) for step in game.steps)
    solved = at_start - reveals_needed(game, game.mask.cells)
    return Score(game.clock.seconds(), len(game.steps), clicks, bbbv, solved)


def reveals_needed(game: Minesweeper, masks: bytes | bytearray) -> int:
    """The fewest reveals that clear the board from here: each chain, then each number left."""
    mask, reveals = bytearray(masks).translate(WITHOUT_MARKS), 0
    for zero in places(game.numbers, 0):
        if mask[zero] == HIDDEN:
            open_chain(zero, game.grid, game.numbers, mask, Step())
            reveals += 1
    return reveals + sum(not game.mine.cells[cell] for cell in places(mask, HIDDEN))
