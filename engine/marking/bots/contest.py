"""Who plays, and on which boards."""

from hashlib import sha256
from typing import NamedTuple

from engine.full_game import Game
from engine.marking.workers.submission import Submission
from engine.terms import First, Size


class BuiltIn(NamedTuple):
    name: str  # of a strategy


Entrant = BuiltIn | Submission


class Contest(NamedTuple):
    size: Size
    first: First
    seed: int
    move_seconds: float  # how long a bot may think

    def game(self, number: int) -> Game:
        return Game(*self.size, self.board_seed(number), first=self.first)

    def board_seed(self, number: int) -> int:
        return _derive(f"board {self.seed} {number}")

    def player_seed(self, number: int) -> int:
        """Not the board's seed: with the same dice, a random guess would follow the mines."""
        return _derive(f"player {self.seed} {number}")


def _derive(label: str) -> int:
    """A hash, so that no two runs share boards; of 53 bits, which any JSON reader keeps whole."""
    return int.from_bytes(sha256(label.encode()).digest()[:8], "big") >> 11
