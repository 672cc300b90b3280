"""50/50s: cells that nothing but opening one of them can ever settle, now or later.

Such a guess has to be made sooner or later, at the same risk. Made now, it may show a number that
spares some other guess.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations
from operator import xor

from ..grid import Grid
from ..view import View
from .budget import Budget, OverBudget
from .clues import Impossible
from .layouts import Census, suppose
from .odds import Odds, exact_odds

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


def _witnesses(grid: Grid, odds: Odds, *cells: int) -> list[int]:
    """The cells whose number would tell a pair's or square's two ways apart, proven mines aside."""
    return [other for other in _seeing_one_way(grid, cells) if odds.chance(other) < 1]


@lru_cache(maxsize=4096)
def _seeing_one_way(grid: Grid, cells: tuple[int, ...]) -> set[int]:
    return reduce(xor, [set(grid.around(cell)) for cell in cells]).difference(cells)


def _twins(census: Census) -> Iterator[tuple[int, int]]:
    """The pairs of cells that no number now on the board tells apart."""
    for each in census.counts:
        for group in each.groups:
            yield from combinations(group, 2)


# ---- The 50/50s that may form later, after an idea of David Hill's
# Two neighbours or a square of four become a 50/50 if every cell that could tell its two ways apart
# turns out to be a mine. Half of those games are lost anyway, so a risk taken in them costs little.

MOST_WITNESSES = {2: 3, 4: 2}  # for a pair and a square. With more, all are too seldom mines
LEAST_CHANCE = 0.001  # a rough chance below which a 50/50 is not worth a count
LEAST_OUTSIDE = {2: 0.005, 4: 0.015}  # the same where no number touches it yet


def later_tosses(
    grid: Grid, odds: Odds, census: Census, cells: Collection[int], budget: Budget
) -> dict[int, float]:
    """For each of these cells, the share of games that it gains by taking on later 50/50s."""
    gains = dict.fromkeys(cells, 0.0)
    linked = [each.cells for each in census.counts if not each.cells.isdisjoint(cells)]
    reach = set(cells).union(*linked)  # a 50/50 elsewhere is all one to these cells
    with suppress(OverBudget):
        for given in _likely_tosses(grid, odds, reach, budget):
            with suppress(Impossible):
                toss = suppose(census, given, budget)
                top, bottom = toss.share_of(census)
                is_linked = reach.intersection(given, odds.frontier)
                then = exact_odds(odds.position, toss) if is_linked else odds
                for cell in cells:
                    risk, now = 1 if cell in given else then.chance(cell), odds.chance(cell)
                    gains[cell] += top / bottom * (risk - now) / (1 - now)
    return gains


def _likely_tosses(
    grid: Grid, odds: Odds, reach: set[int], budget: Budget
) -> Iterator[dict[int, int]]:
    """One way round of each that touches `reach`, with its witnesses: 1 for a mine, 0 for safe."""
    near = reach
    for _ in range(2):  # a shape's far cells are two steps from its witnesses
        near = near.union(*map(grid.around, near))
    doubt = {cell: chance for cell in sorted(near) if 0 < (chance := odds.chance(cell)) < 1}
    budget.spend(3 * len(near))
    for mines, safe in _shapes(grid, doubt):
        body = mines + safe
        least = LEAST_CHANCE if odds.frontier.keys() & body else LEAST_OUTSIDE[len(body)]
        rough = min(map(doubt.__getitem__, body)) / len(mines)
        for witness in _seeing_one_way(grid, body):
            if (rough := rough * odds.chance(witness)) < least:
                break
        else:
            witnesses = _witnesses(grid, odds, *body)
            given = dict.fromkeys([*mines, *witnesses], 1) | dict.fromkeys(safe, 0)
            if len(witnesses) <= MOST_WITNESSES[len(body)] and reach.intersection(given):
                yield given


def _shapes(
    grid: Grid, doubt: Collection[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Pairs and squares, as the mines of one way round and its safe cells."""
    for cell in doubt:
        right, below = cell + 1, cell + grid.cols
        has_right = right % grid.cols and right in doubt
        if has_right:
            yield (cell,), (right,)
        if below in doubt:
            yield (cell,), (below,)
            if has_right and below + 1 in doubt:
                yield (cell, below + 1), (right, below)
