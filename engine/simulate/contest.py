"""A contest of strategies and bots: who plays, and on which boards."""

from hashlib import sha256
from typing import NamedTuple

from ..play.game import Game
from ..terms import First, Size
from ..workers.submission import Submission
from ..workers.watchdog import LOAD_SECONDS

USUAL_MOVE_SECONDS = 2.0
SEED_BITS = 53  # any reader of JSON keeps a number of this size exact


class BuiltIn(NamedTuple):
    """One of our own strategies."""

    name: str


Entrant = BuiltIn | Submission  # a submission is the file of a bot


class Contest(NamedTuple):
    """Its games are numbered from 1. Each depends only on this record and on its number."""

    size: Size
    first: First
    seed: int
    move_seconds: float  # how long a bot may think
    no_guess: bool = False
    is_logged: bool = False  # if so, the score of each game is kept

    def load_seconds(self) -> float:
        """How long a bot may take to load."""
        return max(LOAD_SECONDS, self.move_seconds)

    def game(self, number: int) -> Game:
        """The game with this number, before its first move."""
        size = self.size
        seed = self.board_seed(number)
        return Game(
            size.rows, size.cols, size.mines, seed, first=self.first, no_guess=self.no_guess
        )

    def board_seed(self, number: int) -> int:
        return _seed_from(f"board {self.seed} {number}")

    def player_seed(self, number: int) -> int:
        """It differs from the board's seed, or else a random guess would follow the mines."""
        return _seed_from(f"player {self.seed} {number}")


def _seed_from(label: str) -> int:
    """The first bits of a hash. With seed + number, contests 1 and 2 would share their boards."""
    hashed = sha256(label.encode()).digest()
    spare_bits = 8 * len(hashed) - SEED_BITS
    return int.from_bytes(hashed, "big") >> spare_bits
