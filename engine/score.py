"""How hard a board was, and how well it was played."""

from copy import copy
from typing import NamedTuple

from engine.full_game import Game
from engine.grid import places
from engine.terms import HIDDEN, OPEN, Board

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


def score(game: Game) -> Score:
    unplayed = copy(game)
    unplayed.set_up(Board(game.rows, game.cols, game.layout()))
    bbbv = at_start = reveals_needed(unplayed)
    if game.given and (game.given.mask or game.given.start is not None):
        unplayed.set_up(game.given)
        at_start = reveals_needed(unplayed)
    clicks = sum(len(step.move.cells) for step in game.steps)
    solved = at_start - reveals_needed(game)
    return Score(game.clock.seconds(), len(game.steps), clicks, bbbv, solved)


def reveals_needed(game: Game) -> int:
    """The fewest reveals that clear the board from here: each flood, then each number left."""
    trial, floods = copy(game), 0
    trial.mask[:] = [list(bytearray(row).translate(WITHOUT_MARKS)) for row in game.mask]
    for zero in places(game.numbers(), 0) if game.unseen() else ():
        i, j = divmod(zero, game.cols)
        if trial.mask[i][j] == HIDDEN:
            trial.flood(i, j)
            floods += 1
    return floods + trial.unseen()
