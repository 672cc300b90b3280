"""A contest of strategies and bots: who plays, on which boards, and what came of it."""

from collections.abc import Sequence
from hashlib import sha256
from math import sqrt
from typing import Any, NamedTuple

from ..play.game import Game
from ..terms import First, Size
from ..workers.results import Mishap, Submission


class BuiltIn(NamedTuple):
    name: str  # of a strategy


Entrant = BuiltIn | Submission


class Contest(NamedTuple):
    size: Size
    first: First
    seed: int
    move_seconds: float  # how long a bot may think
    no_guess: bool = False
    is_logged: bool = False  # so each game's score is kept

    def game(self, number: int) -> Game:
        return Game(*self.size, self.board_seed(number), first=self.first, no_guess=self.no_guess)

    def board_seed(self, number: int) -> int:
        return _derive(f"board {self.seed} {number}")

    def player_seed(self, number: int) -> int:
        """Not the board's seed: with the same dice, a random guess would follow the mines."""
        return _derive(f"player {self.seed} {number}")


def _derive(label: str) -> int:
    """A hash, so that no two runs share boards; of 53 bits, which any JSON reader keeps whole."""
    return int.from_bytes(sha256(label.encode()).digest()[:8], "big") >> 11


# ---- What came of it

Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


class Fault(NamedTuple):
    """How a player forfeited a game."""

    game: int  # the game's number in the run, from 1
    kind: str  # "exception", "nonsense", "no_progress", "timeout" or "crash"
    message: str
    line: int | None  # in the bot's file
    opening: int | None  # the first cell revealed, which fixes the layout along with the seed

    def mishap(self) -> Mishap:
        return Mishap(self.kind, self.message, self.line)


class Tally(NamedTuple):
    """Totals, so that without a log a billion games take no more room than one."""

    games: int = 0
    wins: int = 0
    guesses: int = 0
    seconds: float = 0.0
    slowest_move: float = 0.0
    faults: int = 0
    first_fault: Fault | None = None
    unplayed: int = 0  # of the faults: games of a bot that could not be loaded, or was dropped
    mistakes: int = 0  # games lost on a provable mine, or on a guess while a cell was safe
    first_mistake: int | None = None  # the number of that game
    first_loss: int | None = None  # on any mine
    scores: Sequence[dict[str, Any]] = ()  # for the log, each with the number of its `game`

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Tally":
        tally = cls(*fields)
        return tally._replace(first_fault=tally.first_fault and Fault(*tally.first_fault))

    def then(self, later: "Tally") -> "Tally":
        """The tally of these games followed by those."""
        return Tally(
            self.games + later.games,
            self.wins + later.wins,
            self.guesses + later.guesses,
            self.seconds + later.seconds,
            max(self.slowest_move, later.slowest_move),
            self.faults + later.faults,
            self.first_fault or later.first_fault,
            self.unplayed + later.unplayed,
            self.mistakes + later.mistakes,
            self.first_mistake or later.first_mistake,
            self.first_loss or later.first_loss,
            (*self.scores, *later.scores),
        )

    def played(self) -> int:
        return self.games - self.unplayed

    def rate(self) -> float:
        return self.wins / max(self.games, 1)

    def guesses_a_game(self) -> float:
        return self.guesses / max(self.played(), 1)

    def games_a_second(self) -> float:
        """On one core, so that it compares players and not the number of jobs."""
        return self.played() / self.seconds if self.seconds else 0.0

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate, which stays sound near 0% and 100%."""
        games, wins = self.games, self.wins
        centre = wins + Z * Z / 2
        spread = Z * sqrt(self.rate() * (games - wins) + Z * Z / 4)
        low, high = ((centre + side) / (games + Z * Z) for side in (-spread, spread))
        return low if wins else 0.0, high if wins < games else 1.0
