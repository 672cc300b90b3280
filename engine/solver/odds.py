"""The chance of a mine in every unopened cell, when all the layouts that fit are equally likely.

With two mines, four layouts fit this row. The cell between the 1s has a mine in three of them:

    . 1 * 1 . * . .
    . 1 * 1 . . * .
    . 1 * 1 . . . *
    * 1 . 1 * . . .

>>> odds = analyse(View.from_rows([".1.1...."], mines=2))
>>> odds.chance(2), odds.chance(7)
(0.75, 0.25)

A real position has far too many layouts to list, so `analyse` counts them, in stages:

1. Settle what single clues decide, and split the other clues into parts (clues.py).
2. Count the layouts of each part (sweep.py).
3. Tie the counts together by the mine total (layouts.py).

Where that would be too much work, estimate.py takes over.
"""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..planes import places
from ..view import View
from .budget import Budget, OverBudget
from .clues import Clue, Constraints, Decided, read_constraints, split, unopened_cells, without
from .estimate import PATCH_STEPS, count_patches, estimate
from .layouts import Census, Chances, take_census
from .sweep import Count, count

EXPERT_CELLS = 16 * 30
STEPS_PER_CELL = 800  # for counting all the parts of a position
COUNT_STEPS = 2_500_000  # the most for that, however large the board is
CENSUS_STEPS = 1_500_000  # for tying the parts together


class Odds:
    """What is known of each unopened cell. A chance is 0 or 1 only where that is proven."""

    def __init__(
        self,
        constraints: Constraints,
        frontier: dict[int, float],
        outside: float,
        census: Census | None = None,
        ratios: Chances | None = None,
    ) -> None:
        self.constraints = constraints
        self.frontier = frontier  # the chance in each unknown cell that a clue touches
        self.outside = outside  # the chance in any other unknown cell
        # An estimate has neither of these two.
        self.census = census
        self._ratios = ratios
        self._settled_mines = set(constraints.mines)

    @property
    def exact(self) -> bool:
        return self.census is not None

    @cached_property
    def safe(self) -> list[int]:
        """The unopened cells that are proven safe, in reading order."""
        return sorted(self.constraints.safe + self._unknown_cells_with(chance=0))

    @cached_property
    def mines(self) -> list[int]:
        """The cells that are proven mines, in reading order."""
        return sorted(self.constraints.mines + self._unknown_cells_with(chance=1))

    def chance(self, index: int) -> float:
        """The chance of a mine in this cell."""
        if self.constraints.unknown[index]:
            return self.frontier.get(index, self.outside)
        return 1.0 if index in self._settled_mines else 0.0

    def fraction(self, index: int) -> Fraction | None:
        """The same chance with no rounding, or None if it is an estimate."""
        chance = self.chance(index)
        if chance in (0, 1):
            return Fraction(chance)
        if not self.exact:
            return None
        assert self._ratios is not None  # they come with the census
        return self._ratios.frontier.get(index, self._ratios.outside).as_fraction()

    def in_doubt(self) -> list[int]:
        """The cells that are proven neither safe nor mines, in reading order."""
        if 0 < self.outside < 1:
            cells = list(places(self.constraints.unknown, 1))
        else:  # the outside may be huge, so it is not gone over for nothing
            cells = sorted(self.frontier)
        return [cell for cell in cells if 0 < self.frontier.get(cell, self.outside) < 1]

    def _unknown_cells_with(self, chance: float) -> list[int]:
        if self.outside == chance:
            return [at for at in places(self.constraints.unknown, 1) if self.chance(at) == chance]
        return [at for at in self.frontier if self.frontier[at] == chance]


@lru_cache(maxsize=1)  # one reply often asks several times about the same position
def analyse(view: View) -> Odds:
    """The odds of this position. Raises Impossible if it is found that no layout fits."""
    constraints = read_constraints(view)
    mines = view.total() - len(constraints.mines)
    parts = count_parts(constraints.clues, counting_budget(view))
    if constraints.has_every_clue and not parts.uncounted:
        with suppress(OverBudget):
            budget = Budget(CENSUS_STEPS)
            census = take_census(parts.counts, constraints.count_unknown(), mines, budget)
            return exact_odds(constraints, census)
    rough = estimate(parts.counts, parts.uncounted, constraints.count_unknown(), mines)
    return Odds(constraints, rough.frontier, rough.outside)


def counting_budget(view: View) -> Budget:
    """It is small on an ordinary board, so that nobody waits. A larger board gets more."""
    cells = max(len(view.cells), EXPERT_CELLS)
    return Budget(min(STEPS_PER_CELL * cells, COUNT_STEPS))


class CountedParts(NamedTuple):
    counts: list[Count]
    uncounted: list[Clue]  # the clues of the parts that the budget did not pay for


def count_parts(clues: list[Clue], budget: Budget) -> CountedParts:
    """Count the smallest parts first, so that one tangled part cannot starve all the others."""
    counts: list[Count] = []
    uncounted: list[Clue] = []
    for part in sorted(split(clues), key=len):
        try:
            counts.append(count(part, budget))
        except OverBudget:
            uncounted += part
    return CountedParts(counts, uncounted)


def exact_odds(constraints: Constraints, census: Census) -> Odds:
    ratios = census.chances()
    frontier = {cell: ratio.as_float() for cell, ratio in ratios.frontier.items()}
    return Odds(constraints, frontier, ratios.outside.as_float(), census, ratios)


def safest_cell(view: View, odds: Odds) -> int:
    """The cell that is least likely to be a mine. Of equals, the first that has no flag."""

    def risk_and_flag(cell: int) -> tuple[float, bool]:
        return odds.chance(cell), view.cells[cell] == "F"

    return min(unopened_cells(view), key=risk_and_flag)


# ---- What the numbers alone prove, in a puzzle that does not say how many mines it has


class Proven(NamedTuple):
    safe: list[int]
    mines: list[int]
    exact: bool  # False if the position was too tangled to count, so more cells may be provable


@lru_cache(maxsize=1)  # for the same reason as `analyse`
def proven_by_numbers(view: View) -> Proven:
    """The unopened cells that are the same in every layout, whatever its number of mines.

    Raises Impossible if it is found that no layout fits.
    """
    constraints = read_constraints(view)
    decided = dict.fromkeys(constraints.safe, 0) | dict.fromkeys(constraints.mines, 1)
    part_budget = counting_budget(view)
    patch_budget = Budget(PATCH_STEPS)
    clues = constraints.clues
    # A part that is too tangled to count may fall apart at the cells that its patches prove. What
    # is left of it is then tried again.
    while clues:
        parts = count_parts(clues, part_budget)
        found: Decided = {}
        for counted in parts.counts + count_patches(parts.uncounted, patch_budget):
            found |= counted.certain()
        decided |= found
        clues = without(parts.uncounted, found)
        if clues == parts.uncounted:  # no tangled part has changed, so another try is no use
            break
    return Proven(
        safe=sorted(cell for cell in decided if decided[cell] == 0),
        mines=sorted(cell for cell in decided if decided[cell] == 1),
        exact=constraints.has_every_clue and not clues,
    )
