"""What came of an entrant's games."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from ..workers.mishaps import Mishap

Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations of its mean


class Fault(NamedTuple):
    """How an entrant forfeited a game. The manual calls it an error."""

    game: int  # the game's number
    mishap: Mishap  # docs/bots.md lists its kinds
    opening: int | None = None  # the first cell revealed. With the seed, it fixes the layout.


class Tally(NamedTuple):
    """The totals of some games. Without a log, a billion games take no more room than one."""

    games: int = 0
    wins: int = 0
    guesses: int = 0
    seconds: float = 0.0
    slowest_move: float = 0.0
    faults: int = 0  # the games that were forfeited
    first_fault: Fault | None = None
    unplayed: int = 0  # of the faults, the games of a bot that could not be loaded or was dropped
    mistakes: int = 0  # the games lost on a provable mine, or on a guess while a cell was safe
    first_mistake: int | None = None  # the number of the first such game
    first_loss: int | None = None  # the number of the first game that was lost on any mine
    scores: Sequence[dict[str, Any]] = ()  # for the log, each with the number of its "game"

    @classmethod
    def from_json(cls, values: list[Any]) -> "Tally":
        """A tally that a worker has sent. JSON has turned each record into a list of its values."""
        tally = cls._make(values)
        if tally.first_fault is None:
            return tally
        fault = Fault._make(tally.first_fault)
        fault = fault._replace(mishap=Mishap._make(fault.mishap))
        return tally._replace(first_fault=fault)

    def then(self, later: "Tally") -> "Tally":
        """The tally of these games followed by those."""
        return Tally(
            games=self.games + later.games,
            wins=self.wins + later.wins,
            guesses=self.guesses + later.guesses,
            seconds=self.seconds + later.seconds,
            slowest_move=max(self.slowest_move, later.slowest_move),
            faults=self.faults + later.faults,
            first_fault=self.first_fault or later.first_fault,
            unplayed=self.unplayed + later.unplayed,
            mistakes=self.mistakes + later.mistakes,
            first_mistake=self.first_mistake or later.first_mistake,
            first_loss=self.first_loss or later.first_loss,
            scores=(*self.scores, *later.scores),
        )

    def played(self) -> int:
        return self.games - self.unplayed

    def rate(self) -> float:
        """The share of the games that were won, from 0 to 1."""
        return self.wins / self.games if self.games else 0.0

    def guesses_a_game(self) -> float:
        return self.guesses / self.played() if self.played() else 0.0

    def games_a_second(self) -> float:
        """On one core, so that it compares the entrants and not the number of jobs."""
        return self.played() / self.seconds if self.seconds else 0.0

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate, which stays sound near 0% and 100%."""
        losses = self.games - self.wins
        centre = self.wins + Z * Z / 2
        spread = Z * sqrt(self.rate() * losses + Z * Z / 4)
        scale = self.games + Z * Z
        # With no wins or no losses the formula gives just 0 or 1, but rounding could spoil that.
        low = (centre - spread) / scale if self.wins else 0.0
        high = (centre + spread) / scale if losses else 1.0
        return low, high


Standings = list[Tally]  # a tally for each entrant, in their order
