"""Forced 50/50s: two cells that nothing but opening one of them can ever tell apart.

Such a guess has to be made sooner or later, at the same risk. Made now, it may show a number that
spares some other guess.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from engine.grid import Grid
from engine.solver.budget import Budget
from engine.solver.odds.chances import Odds
from engine.solver.odds.clues import Impossible
from engine.solver.odds.layouts import Census
from engine.solver.odds.suppose import suppose

MAX_WITNESSES = 2  # with more, it is too unlikely that all are mines to be worth a count


def forced_guess(grid: Grid, odds: Odds, census: Census, budget: Budget) -> int | None:
    """A cell that is a mine only in layouts where it is half of a forced 50/50, if there is one.

    It may be safer than one in two: either both cells are safe, or the guess was forced anyway.
    Any witness that could be opened would settle it, so the test is that all are mines.
    """
    for cell, twin in _twins(census):
        budget.spend(5)
        witnesses = witnesses_of(grid, odds, cell, twin)
        # A witness that is less likely to be a mine than the cell can sometimes be opened.
        least = min(map(odds.chance, witnesses), default=1)
        if len(witnesses) <= MAX_WITNESSES and least >= odds.chance(cell):
            with suppress(Impossible):
                toss = suppose(census, {cell: 1, twin: 0} | dict.fromkeys(witnesses, 1), budget)
                if Fraction(*toss.share_of(census)) == odds.fraction(cell):
                    return cell
    return None


def witnesses_of(grid: Grid, odds: Odds, cell: int, twin: int) -> list[int]:
    """The cells whose number would tell these two apart, proven mines aside."""
    sees_just_one = ({*grid.around(cell)} ^ {*grid.around(twin)}) - {cell, twin}
    return [other for other in sees_just_one if odds.chance(other) < 1]


def _twins(census: Census) -> Iterator[tuple[int, int]]:
    """The pairs of cells that no number now on the board tells apart."""
    for each in census.counts:
        for group in each.groups:
            yield from combinations(group, 2)
