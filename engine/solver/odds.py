"""The chance of a mine in every unopened cell, when all layouts that fit are equally likely.

The stages: settle what single clues decide (`single_clues`), split the other clues into parts
(`clues`), count each part (`sweep`), and tie the counts together by the mine total (`layouts`).
Where that would be too much work, `estimate` takes over.
"""

import warnings
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import nextafter
from typing import NamedTuple

from engine.grid import places
from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import (
    IS_OPEN,
    Clue,
    Constraints,
    read_constraints,
    split,
    without,
)
from engine.solver.estimate import PATCH_STEPS, estimate, patches
from engine.solver.layouts import Census, Ratio
from engine.solver.sweep import Count, count
from engine.terms import Cell
from engine.view import View

COUNT_STEPS = 2_500_000  # for counting all the parts of one position
STEPS_PER_CELL, EXPERT_CELLS = 800, 480  # a small board is allowed less than that
CENSUS_STEPS = 1_500_000  # for tying them together
NEAR_0, NEAR_1 = nextafter(0, 1), nextafter(1, 0)


class EstimateWarning(UserWarning):
    """The chances returned are estimates."""


class Odds:
    """What is known of each unopened cell. A chance is 0 or 1 only where that is proven."""

    def __init__(self, position: Constraints, chances: dict[int, float], outside: float) -> None:
        self.position = position
        self.census: Census | None = None  # these two come with an exact count
        self.ratios: dict[int | None, Ratio] = {}
        self.frontier, self.outside = chances, outside  # cells that clues touch; any other cell
        self.safe = sorted(position.safe + self._unknown_at(0))
        self.mines = sorted(position.mines + self._unknown_at(1))
        self._settled_mines = set(position.mines)

    @property
    def exact(self) -> bool:
        return self.census is not None

    def chance(self, index: int) -> float:
        """The chance of a mine in this cell."""
        if self.position.unknown[index]:
            return self.frontier.get(index, self.outside)
        return float(index in self._settled_mines)

    def fraction(self, index: int) -> Fraction | None:
        """The same chance with no rounding; None if it is an estimate."""
        if (chance := self.chance(index)) in (0, 1):
            return Fraction(chance)
        return Fraction(*self.ratios.get(index) or self.ratios[None]) if self.exact else None

    def in_doubt(self) -> list[int]:
        """The cells that are proven neither safe nor mines, in reading order."""
        cells = places(self.position.unknown, 1) if 0 < self.outside < 1 else sorted(self.frontier)
        return [cell for cell in cells if 0 < self.frontier.get(cell, self.outside) < 1]

    def _unknown_at(self, chance: float) -> list[int]:
        cells = places(self.position.unknown, 1) if self.outside == chance else self.frontier
        return [cell for cell in cells if self.frontier.get(cell, chance) == chance]


@lru_cache(maxsize=1)  # one reply often asks several times about the same position
def analyse(view: View) -> Odds:
    """The odds of this position. Raises Impossible if it is found that no layout fits."""
    position = read_constraints(view)
    mines = view.total() - len(position.mines)
    counts, uncounted = count_parts(position.clues, counting_budget(view))
    if position.whole and not uncounted:
        with suppress(OverBudget):
            census = Census(counts, position.unknown.count(1), mines, Budget(CENSUS_STEPS))
            return exact_odds(position, census)
    return Odds(position, *estimate(position, mines, counts, uncounted))


def probabilities(view: View) -> dict[Cell, float]:
    """The chance of a mine in every unopened cell, by (row, column). Flags are not trusted.

    Where the position is too large to count, it warns with an EstimateWarning.
    """
    odds = analyse(view)
    if not odds.exact:
        message = "this position is too large to count: chances other than 0 and 1 are estimates"
        warnings.warn(message, EstimateWarning, stacklevel=2)
    return {(i, j): odds.chance(i * view.cols + j) for i, j in view.hidden()}


def safest_cell(view: View, odds: Odds) -> int:
    """The first of the unopened cells that are least likely to be a mine; a flagged one last."""
    unopened = places(view.cells.encode().translate(IS_OPEN), 0)
    return min(unopened, key=lambda cell: (odds.chance(cell), view.cells[cell] == "F"))


def counting_budget(view: View) -> Budget:
    """It grows with the board, so that no position of an ordinary size keeps a player waiting."""
    return Budget(min(STEPS_PER_CELL * max(len(view.cells), EXPERT_CELLS), COUNT_STEPS))


def count_parts(clues: list[Clue], budget: Budget) -> tuple[list[Count], list[Clue]]:
    """The counts that the budget pays for, smallest part first, and the clues left over."""
    counts: list[Count] = []
    uncounted: list[Clue] = []
    for part in sorted(split(clues), key=len):
        try:
            counts.append(count(part, budget))
        except OverBudget:
            uncounted += part
    return counts, uncounted


def exact_odds(position: Constraints, census: Census) -> Odds:
    chances: dict[int, float] = {}
    ratios: dict[int | None, Ratio] = {}
    outside = 0.5  # stands when there is no outside
    for group, ratio in census.chances():
        chance = as_float(*ratio)
        if group is None:
            outside, ratios[None] = chance, ratio
        for cell in group or ():
            chances[cell], ratios[cell] = chance, ratio
    odds = Odds(position, chances, outside)
    odds.census, odds.ratios = census, ratios
    return odds


def as_float(mines: int, layouts: int) -> float:
    """The quotient, kept off 0 and 1 if only rounding would put it there."""
    chance = mines / layouts
    if 0 < chance < 1 or mines in (0, layouts):
        return chance
    return NEAR_1 if chance else NEAR_0


# ---- What the numbers alone prove, as in a pencil puzzle that does not say how many mines it has.


class Proven(NamedTuple):
    safe: list[int]
    mines: list[int]
    exact: bool  # False if the position was too tangled to count: more cells may be provable


@lru_cache(maxsize=1)  # as `analyse` does
def proven_by_numbers(view: View) -> Proven:
    """The unopened cells that are the same in every layout, whatever its number of mines.

    Raises Impossible if it is found that no layout fits.
    """
    position = read_constraints(view)
    decided = dict.fromkeys(position.safe, 0) | dict.fromkeys(position.mines, 1)
    clues, for_parts, for_patches = position.clues, counting_budget(view), Budget(PATCH_STEPS)
    while clues:
        counts, clues = count_parts(clues, for_parts)
        # A part that is too tangled to count may fall apart at the cells that its patches prove.
        counts += [patch for _, patch in patches(clues, for_patches)]
        found = {cell: mine for each in counts for cell, mine in each.certain().items()}
        decided |= found
        clues, before = without(clues, found), clues
        if clues == before:
            break
    safe, mines = ([cell for cell in sorted(decided) if decided[cell] == kind] for kind in (0, 1))
    return Proven(safe, mines, position.whole and not clues)
