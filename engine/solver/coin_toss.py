"""50/50s: cells that nothing but opening one of them can ever settle, now or later.

Each of these boards has one mine, which is in A or in B:

    A 1 0          A 1 B W
    B 1 0

On the left, every cell that touches A touches B too, so no number will ever tell them apart. On
the right, W touches only B, so its number will. Such a cell is called a witness. A 50/50 is forced
when it has no witness that can be opened: either there is none, or they are all mines.

>>> from mines.solver.odds import analyse
>>> left = View.from_rows([".10", ".10"], mines=1)
>>> is_coin_toss(left, analyse(left), 0)
True
>>> right = View.from_rows([".1.."], mines=1)
>>> is_coin_toss(right, analyse(right), 0)
False

A forced guess has to be made sooner or later, at the same risk. Made now, it may show a number that
spares some other guess.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations
from operator import xor

from ..grid import RIGHT, Grid
from ..view import View
from .budget import Budget, OverBudget
from .clues import Decided, Impossible
from .layouts import Census, suppose
from .odds import Odds, exact_odds

# ---- Whether a cell is a 50/50

TOSS_STEPS = 300_000


def is_coin_toss(view: View, odds: Odds, cell: int) -> bool:
    """Whether this cell is a 50/50 that nothing can settle, even if safe cells are on offer.

    The cells that stand or fall with it may be a pair, a square or a longer chain, and they can lie
    in two ways. The guess is forced if neither the total nor any number tells those ways apart.
    """
    if odds.census is None or odds.chance(cell) != 0.5:
        return False
    try:
        census_if_mine = suppose(odds.census, {cell: 1}, Budget(TOSS_STEPS))
    except OverBudget:
        return False
    # The supposed cell has left the census, so these odds are good only for the other cells.
    odds_if_mine = exact_odds(odds.constraints, census_if_mine)

    # Find the two ways that the cells can lie.
    one_way = {cell}  # the mines if this cell is one
    other_way = set()  # the mines if it is not
    for other in odds.in_doubt():
        if other != cell and odds.chance(other) == 0.5:
            if odds_if_mine.chance(other) == 1:
                one_way.add(other)
            elif odds_if_mine.chance(other) == 0:
                other_way.add(other)
    if len(one_way) != len(other_way):
        return False  # the mine total will tell

    # Look for a witness: a cell that would show one number one way, and another the other way.
    tossed = one_way | other_way
    beside = {at for member in tossed for at in view.grid.around(member)} - tossed
    for at in beside:
        around = view.grid.around(at)
        is_witness = len(one_way.intersection(around)) != len(other_way.intersection(around))
        if is_witness and odds.chance(at) < 1:
            return False
    return True


# ---- The two shapes of 50/50 that the player looks out for

PAIR = 2  # cells
SQUARE = 4


class Shape:
    """One way round of a pair or a square. The other way has its mines and safe cells swapped.

    A pair is  * .  and a square is  * .
                                     . *
    """

    def __init__(self, mines: tuple[int, ...], safe: tuple[int, ...]) -> None:
        self.mines = mines
        self.safe = safe
        self.cells = mines + safe

    def as_toss(self, witnesses: list[int]) -> Decided:
        """How the cells lie if this is a forced 50/50, with a mine in every witness."""
        return dict.fromkeys([*self.mines, *witnesses], 1) | dict.fromkeys(self.safe, 0)


@lru_cache(maxsize=4096)
def _all_witnesses(grid: Grid, cells: tuple[int, ...]) -> set[int]:
    """The witnesses of a pair or a square: the cells that touch just one of its cells.

    A cell that touches two of them sees one mine either way round, so it tells nothing. No cell
    outside the shape can touch more than two.
    """
    neighbourhoods = [set(grid.around(cell)) for cell in cells]
    touching_one = reduce(xor, neighbourhoods)  # a ^ b drops whatever is in both sets
    return touching_one.difference(cells)


def _possible_witnesses(grid: Grid, odds: Odds, shape: Shape) -> list[int]:
    """The witnesses that might be opened, since they are not proven mines."""
    return [at for at in _all_witnesses(grid, shape.cells) if odds.chance(at) < 1]


# ---- A guess that cannot be avoided

FORCED_WITNESSES = 2  # with more, it is too unlikely that all are mines to be worth a count
STEPS_PER_PAIR = 5


def forced_guess(grid: Grid, odds: Odds, census: Census, budget: Budget) -> int | None:
    """A cell that is a mine only in layouts where it is half of a forced 50/50, if there is one.

    It may be safer than one in two: either both cells are safe, or the guess was forced anyway.
    """
    for cell, twin in _twins(census):
        budget.spend(STEPS_PER_PAIR)
        pair = Shape(mines=(cell,), safe=(twin,))
        witnesses = _possible_witnesses(grid, odds, pair)
        if len(witnesses) > FORCED_WITNESSES:
            continue
        if any(odds.chance(witness) < odds.chance(cell) for witness in witnesses):
            continue  # that witness is safe in some layout where the cell is a mine
        try:
            toss = suppose(census, pair.as_toss(witnesses), budget)
        except Impossible:
            continue
        # The cell is a mine in all of these layouts. If they are as likely as its being a mine at
        # all, then it is a mine in no others.
        if toss.share_of(census).as_fraction() == odds.fraction(cell):
            return cell
    return None


def _twins(census: Census) -> Iterator[tuple[int, int]]:
    """The pairs of cells that no number now on the board tells apart."""
    for counted in census.counts:
        for group in counted.groups:
            yield from combinations(group, 2)


# ---- The 50/50s that may form later, after an idea of David Hill's
# A pair or a square becomes a 50/50 if all of its witnesses turn out to be mines. Half of those
# games are lost anyway, so a risk that falls in them costs only half as much as any other.

LATER_WITNESSES = {PAIR: 3, SQUARE: 2}  # with more, they are too seldom all mines
LEAST_CHANCE = 0.001  # a 50/50 whose rough chance is below this is not worth a count
LEAST_CHANCE_OUTSIDE = {PAIR: 0.005, SQUARE: 0.015}  # the same, where no number touches it yet
SHAPE_REACH = 2  # no cell of a shape is more steps than this from one of its witnesses
STEPS_PER_NEAR_CELL = 3


def later_tosses(
    grid: Grid, odds: Odds, census: Census, cells: Collection[int], budget: Budget
) -> dict[int, float]:
    """For each of these cells, how much better a guess it is for the 50/50s that may form later.

    A gain of 0.02 means 2% more wins. A cell gains if it is more often a mine in the games with a
    50/50 than in the rest, because fewer of the games that it survives are then lost to the 50/50:

        lost after a cell with no bearing on it     lost_anyway
        lost after this cell                        lost_anyway * (1 - risk_if_toss) / (1 - risk)
        the difference, which is the gain           lost_anyway * (risk_if_toss - risk) / (1 - risk)
    """
    # A 50/50 matters only if it touches these cells or their parts. Any other costs them all alike.
    linked = set(cells)
    for counted in census.counts:
        if not counted.cells.isdisjoint(cells):
            linked |= counted.cells

    gains = dict.fromkeys(cells, 0.0)
    with suppress(OverBudget):
        for toss in _likely_tosses(grid, odds, linked, budget):
            try:
                census_if_toss = suppose(census, toss, budget)
            except Impossible:
                continue
            # This is the chance of one way round, which is the half of those games that is lost.
            lost_anyway = census_if_toss.share_of(census).as_float()
            touches_their_parts = any(at in linked and at in odds.frontier for at in toss)
            if touches_their_parts:
                # These odds are good only for the cells that are not in `toss`.
                odds_if_toss = exact_odds(odds.constraints, census_if_toss)
            else:  # the odds of these cells hardly change, so they are not worked out again
                odds_if_toss = odds
            for cell in cells:
                risk = odds.chance(cell)
                if cell in toss:
                    # No game is lost to the 50/50 after this cell. If it is a witness, it is a
                    # mine in all of those games. If it is in the shape, it takes that risk now.
                    # Either way it gains all of `lost_anyway`, and a risk of 1 gives just that.
                    risk_if_toss = 1.0
                else:
                    risk_if_toss = odds_if_toss.chance(cell)
                gains[cell] += lost_anyway * (risk_if_toss - risk) / (1 - risk)
    return gains


def _likely_tosses(grid: Grid, odds: Odds, linked: set[int], budget: Budget) -> Iterator[Decided]:
    """One way round of each 50/50 that is worth a count, and takes in one of the `linked` cells."""
    near = set(linked)
    for _ in range(SHAPE_REACH):
        for cell in list(near):
            near.update(grid.around(cell))
    budget.spend(STEPS_PER_NEAR_CELL * len(near))
    in_doubt = {cell for cell in near if 0 < odds.chance(cell) < 1}
    for shape in _shapes_among(in_doubt, grid):
        if _is_too_unlikely(grid, odds, shape):
            continue
        witnesses = _possible_witnesses(grid, odds, shape)
        if len(witnesses) > LATER_WITNESSES[len(shape.cells)]:
            continue
        toss = shape.as_toss(witnesses)
        if not linked.isdisjoint(toss):
            yield toss


def _is_too_unlikely(grid: Grid, odds: Odds, shape: Shape) -> bool:
    """A quick test. It assumes that the shape and its witnesses have no bearing on each other."""
    if odds.frontier.keys().isdisjoint(shape.cells):
        least = LEAST_CHANCE_OUTSIDE[len(shape.cells)]
    else:
        least = LEAST_CHANCE
    # Each cell is a mine one way round or the other, so the safest cell limits the shape's chance.
    rough_chance = min(map(odds.chance, shape.cells))
    if len(shape.cells) == SQUARE:
        rough_chance /= 2  # it needs a second mine as well
    for witness in _all_witnesses(grid, shape.cells):
        rough_chance *= odds.chance(witness)
        if rough_chance < least:
            return True
    return False


def _shapes_among(cells: set[int], grid: Grid) -> Iterator[Shape]:
    """Each pair and each square that can be made of these cells, in reading order."""
    for cell in sorted(cells):
        right = cell + 1
        below = cell + grid.cols
        diagonal = below + 1
        has_right = right in cells and not grid.edges[cell] & RIGHT
        if has_right:
            yield Shape((cell,), (right,))
        if below in cells:
            yield Shape((cell,), (below,))
            if has_right and diagonal in cells:
                yield Shape((cell, diagonal), (right, below))
