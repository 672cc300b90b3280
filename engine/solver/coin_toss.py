"""Forced 50/50s: cells that nothing but opening one of them can ever settle.

Such a guess has to be made sooner or later, at the same risk. Made now, it may show a number that
spares some other guess.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from engine.grid import Grid
from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import Impossible
from engine.solver.layouts import Census, suppose
from engine.solver.odds import Odds, exact_odds
from engine.view import View

TOSS_STEPS = 300_000
MAX_WITNESSES = 2  # with more, it is too unlikely that all are mines to be worth a count


def is_coin_toss(view: View, odds: Odds, cell: int) -> bool:
    """Whether this cell is a 50/50 that nothing can settle, even if safe cells are on offer.

    The cells that stand or fall with it can lie in two ways: a pair, a square or a longer chain.
    The guess is forced if neither the total nor any number, now or later, tells the ways apart.
    """
    if not odds.census or odds.chance(cell) != 0.5:
        return False
    try:
        if_mine = exact_odds(odds.position, suppose(odds.census, {cell: 1}, Budget(TOSS_STEPS)))
    except OverBudget:
        return False
    # What each of those cells adds to a number in the one way, as against the other.
    change = {
        other: 1 if other == cell or if_mine.chance(other) else -1
        for other in odds.in_doubt()
        if other == cell or (odds.chance(other) == 0.5 and if_mine.chance(other) in (0, 1))
    }
    beside = {at for other in change for at in view.grid.around(other)} - change.keys()
    return not sum(change.values()) and not any(
        sum(change.get(other, 0) for other in view.grid.around(at))
        for at in beside
        if odds.chance(at) < 1
    )


def forced_guess(grid: Grid, odds: Odds, census: Census, budget: Budget) -> int | None:
    """A cell that is a mine only in layouts where it is half of a forced 50/50, if there is one.

    It may be safer than one in two: either both cells are safe, or the guess was forced anyway.
    Any witness that could be opened would settle it, so the test is that all are mines.
    """
    for cell, twin in _twins(census):
        budget.spend(5)
        witnesses = _witnesses(grid, odds, cell, twin)
        # A witness that is less likely to be a mine than the cell can sometimes be opened.
        least = min(map(odds.chance, witnesses), default=1)
        if len(witnesses) <= MAX_WITNESSES and least >= odds.chance(cell):
            with suppress(Impossible):
                toss = suppose(census, {cell: 1, twin: 0} | dict.fromkeys(witnesses, 1), budget)
                if Fraction(*toss.share_of(census)) == odds.fraction(cell):
                    return cell
    return None


def _witnesses(grid: Grid, odds: Odds, cell: int, twin: int) -> list[int]:
    """The cells whose number would tell these two apart, proven mines aside."""
    sees_just_one = ({*grid.around(cell)} ^ {*grid.around(twin)}) - {cell, twin}
    return [other for other in sees_just_one if odds.chance(other) < 1]


def _twins(census: Census) -> Iterator[tuple[int, int]]:
    """The pairs of cells that no number now on the board tells apart."""
    for each in census.counts:
        for group in each.groups:
            yield from combinations(group, 2)
