"""Chance that repeats: the same seed gives the same draws on every Python, for ever."""

import os
from random import Random

BITS = 53  # how many random bits one `random()` holds
SPAN = 1 << BITS


class Dice:
    """Built on `Random.random()` alone: Python promises that nothing else stays the same."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each exactly as likely as the others. Any limit will do."""
        while True:
            span, draw = SPAN, int(self._random() * SPAN)
            while span < limit:
                span, draw = span << BITS, draw << BITS | int(self._random() * SPAN)
            # The last, incomplete lap round `limit` would favour small results: draw again.
            if draw < span - span % limit:
                return draw % limit


def fresh_seed() -> int:
    """An unforeseeable seed that is short enough to read out to a class."""
    return int.from_bytes(os.urandom(8), "big") % 1_000_000_000


def next_seed(seed: int) -> int:
    """The seed of the game after this one. The series visits all 2**32 values before it repeats.

    Adding 1 would do that too, but runs seeded 1 and 2 would then share all but one board.
    """
    return (seed * 1_664_525 + 1_013_904_223) % 2**32
