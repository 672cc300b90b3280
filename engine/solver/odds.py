"""The chance of a mine in every unopened cell, when all layouts that fit are equally likely.

The stages: settle what single clues decide and split the other clues into parts (clues.py),
count each part (sweep.py), and tie the counts together by the mine total (layouts.py). Where that
would be too much work, `estimate` takes over.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import exp, log, nextafter
from typing import NamedTuple

from ..planes import places
from ..view import IS_OPEN, View
from .budget import Budget, OverBudget
from .clues import (
    Clue,
    Constraints,
    Impossible,
    clues_by_cell,
    read_constraints,
    split,
    without,
)
from .layouts import Census, Ratio
from .sweep import Count, Group, count

COUNT_STEPS = 2_500_000  # for counting all the parts of one position
STEPS_PER_CELL, EXPERT_CELLS = 800, 480  # a small board is allowed less than that
CENSUS_STEPS = 1_500_000  # for tying them together
NEAR_0, NEAR_1 = nextafter(0, 1), nextafter(1, 0)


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


# ---- What the numbers alone prove, in a puzzle that does not say how many mines it has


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


# ---- Estimated odds, for a position that is too large or too tangled to count exactly.
# Two things are given up. The mine total no longer ties the parts together: each just leans towards
# the density of the board. And a part that was not counted is looked at one patch at a time. Both
# only forget constraints, so a cell that is certain here is certain in the full position too.

PATCH_STEPS = 1_500_000
DOUBT = 1e-6  # no estimate comes nearer than this to 0 or 1


def estimate(
    position: Constraints, mines: int, counts: list[Count], uncounted: list[Clue]
) -> tuple[dict[int, float], float]:
    """The chance of a mine in each cell that a clue touches, and in any other unknown cell."""
    _check_total(position, mines, counts)
    chances = {cell: needed / len(cells) for needed, cells in uncounted for cell in cells}
    outside = position.unknown.count(1) - len(chances) - sum(len(each.cells) for each in counts)
    density = _density(counts, outside, mines - sum(chances.values()))
    for cells, patch in patches(uncounted, Budget(PATCH_STEPS)):
        for group, chance in _lean_chances(patch, density):
            for cell in group:
                if 0 < chances[cell] < 1 and (cell in cells or chance in (0, 1)):
                    chances[cell] = chance
    for each in counts:
        for group, chance in _lean_chances(each, density):
            chances.update(dict.fromkeys(group, chance))
    return chances, density


def _check_total(position: Constraints, mines: int, counts: list[Count]) -> None:
    fewest = sum(each.fewest for each in counts)
    fewest_safe = sum(len(each.cells) - each.fewest - len(each.ways) + 1 for each in counts)
    if not fewest <= mines <= position.unknown.count(1) - fewest_safe:
        raise Impossible("no layout fits both these numbers and the number of mines")


def _density(counts: list[Count], outside: int, mines: float) -> float:
    """The density at which the parts and the outside would hold this many mines on average."""
    spare = mines - sum(each.fewest for each in counts)
    kinds = Counter(tuple(each.ways) for each in counts)
    low, high = DOUBT, 1 - DOUBT
    for _ in range(24):
        density = (low + high) / 2
        held = outside * density
        for ways, parts in kinds.items():
            held += parts * sum(k * chance for k, chance in enumerate(_lean(ways, density)))
        low, high = (density, high) if held < spare else (low, density)
    return density


def _lean(ways: Sequence[int], density: float) -> list[float]:
    """How likely a part is to hold each number of mines. Logarithms keep the floats in range."""
    tilt = log(density / (1 - density))
    logs = [log(each) + k * tilt if each else float("-inf") for k, each in enumerate(ways)]
    top = max(logs)
    weights = [exp(each - top) for each in logs]
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _lean_chances(counted: Count, density: float) -> Iterator[tuple[Group, float]]:
    likely, certain = _lean(counted.ways, density), counted.certain()
    for group, share in zip(counted.groups, counted.shares, strict=True):
        if group[0] in certain:
            yield group, float(certain[group[0]])
        else:
            terms = zip(likely, share, counted.ways, strict=True)
            mines = sum(chance * (held / ways) for chance, held, ways in terms if ways)
            yield group, min(max(mines / len(group), DOUBT), 1 - DOUBT)


def patches(clues: list[Clue], budget: Budget) -> Iterator[tuple[tuple[int, ...], Count]]:
    """The cells of each clue, with a count of it and the clues that overlap it."""
    touching = clues_by_cell(clues)
    with suppress(OverBudget):
        for _, cells in clues:
            near = sorted({place for cell in cells for place in touching[cell]})
            yield cells, count(tuple(clues[place] for place in near), budget)
