"""Choosing where the mines go.

A seed keeps its board in every release, so the random draws here must never change.
"""

import os
from random import Random

from .terms import Cell, First, Layout, Size


def spared_cells(size: Size, i: int, j: int, first: First) -> list[Cell]:
    """The cells that get no mine when the first reveal is at (i, j), in reading order."""
    if first == First.ANY:
        return []
    opening = []
    for r in (i - 1, i, i + 1):
        for c in (j - 1, j, j + 1):
            if 0 <= r < size.rows and 0 <= c < size.cols:
                opening.append((r, c))
    has_room = size.mines + len(opening) <= size.rows * size.cols
    if first == First.ZERO and has_room:
        return opening
    return [(i, j)]


def random_cells(size: Size, spared: list[Cell], dice: "Dice") -> list[Cell]:
    """A different cell for each mine, and none of the spared ones."""
    # Number the cells in reading order, so that (i, j) is cell i * cols + j.
    spared_numbers = [i * size.cols + j for i, j in spared]
    free = size.rows * size.cols - len(spared)
    cells = []
    for number in choose(free, size.mines, dice):
        # The draw counted only the free cells, so step over each spared cell on the way to it.
        for spared_number in spared_numbers:
            if spared_number <= number:
                number += 1
        cells.append(divmod(number, size.cols))
    return cells


def random_layout(size: Size, spared: list[Cell], dice: "Dice") -> Layout:
    """The same mines as `random_cells` gives, for work that needs no game."""
    layout = bytearray(size.rows * size.cols)
    for i, j in random_cells(size, spared, dice):
        layout[i * size.cols + j] = 1
    return bytes(layout)


def choose(total: int, count: int, dice: "Dice") -> set[int]:
    """`count` different numbers from 0 to total - 1. Any choice is as likely as any other."""
    if 2 * count > total:
        # Most draws would hit a number that is taken, so draw the ones to leave out instead.
        return set(range(total)) - choose(total, total - count, dice)
    chosen: set[int] = set()
    while len(chosen) < count:
        chosen.add(dice.below(total))
    return chosen


# ---- Chance that repeats: the same seed gives the same draws on every Python

OUTCOMES = 2**53  # how many different values `random()` can give


class Dice:
    """Random whole numbers, made from `random()` alone.

    `random.randrange` does the same job, but a later Python is free to change what it draws.
    """

    def __init__(self, seed: int | str | None) -> None:
        self._source = Random(seed)

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each exactly as likely as the others."""
        while True:
            # `draw` is one of 0 to possible - 1, each as likely as the others.
            draw = int(self._source.random() * OUTCOMES)
            possible = OUTCOMES
            while possible < limit:  # a huge limit takes several draws, like digits of a number
                draw = draw * OUTCOMES + int(self._source.random() * OUTCOMES)
                possible *= OUTCOMES
            # With 10 possible draws and a limit of 4, `draw % 4` would give 0 and 1 three times
            # each, but 2 and 3 only twice. So the leftover draws, 8 and 9, are thrown away.
            leftover = possible % limit
            if draw < possible - leftover:
                return draw % limit


# ---- Seeds

SHORTEST_LONG_SEED = 10**19  # 20 digits are too many to find by trying one seed after another

# Short seeds follow each other in a well-known series, from the book Numerical Recipes.
SERIES_MULTIPLIER = 1_664_525
SERIES_INCREMENT = 1_013_904_223
SERIES_LENGTH = 2**32


def fresh_seed() -> int:
    """An unforeseeable seed that is short enough to read out to a class."""
    return int.from_bytes(os.urandom(8), "big") % 1_000_000_000


def secret_seed() -> int:
    """An unforeseeable seed that nobody could find by search."""
    return SHORTEST_LONG_SEED + int.from_bytes(os.urandom(16), "big")


def next_seed(seed: int) -> int:
    """The seed of the game after this one. A long seed is followed by one with as many digits."""
    if seed < SHORTEST_LONG_SEED:
        # The series visits all of its values before it repeats. Adding 1 would do that too, but
        # runs seeded 1 and 2 would then share all but one board.
        return (seed * SERIES_MULTIPLIER + SERIES_INCREMENT) % SERIES_LENGTH
    # The seeds with as many digits as this one run from `lowest` up to, but not including, `limit`.
    lowest = SHORTEST_LONG_SEED
    while 10 * lowest <= seed:
        lowest *= 10
    limit = 10 * lowest
    # Python scrambles a text seed with SHA-512, so these draws tell nothing of the board's own.
    dice = Dice(f"after {seed:x}")
    return lowest + dice.below(limit - lowest)
