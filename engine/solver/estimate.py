"""Estimated odds, for a position that is too large or too tangled to count exactly.

Two things are given up. The mine total no longer ties the parts together: each part is weighed as
if every cell were a mine by the toss of a bent coin, whose chance is the density of the board. And
a part that could not be counted is looked at one patch at a time, a patch being a clue with those
that overlap it. Both only forget constraints, so a cell that is certain here is really certain.

In the part `A 1 B 1 C`, either B is a mine, or A and C are. At a density of 1 in 5, each further
mine makes a layout 4 times less likely, so the chance of a mine in B is 4 in 5:

>>> counted = count(((1, (0, 2)), (1, (2, 4))), Budget(1000))
>>> rough = estimate([counted], uncounted=[], unknown=1002, mines=201)
>>> round(rough.outside, 3), round(rough.frontier[2], 3)
(0.2, 0.8)
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import exp, inf, log
from typing import NamedTuple

from .budget import Budget, OverBudget
from .clues import Clue, Impossible, clues_by_cell
from .layouts import WRONG_TOTAL
from .sweep import Count, count

PATCH_STEPS = 1_500_000  # for counting all the patches of a position
DOUBT = 1e-6  # no estimate comes nearer than this to 0 or 1, which would mean proven
HALVINGS = 24  # the search for the density narrows it down to less than DOUBT


class Estimate(NamedTuple):
    frontier: dict[int, float]  # the chance of a mine in each cell that a clue touches
    outside: float  # the chance in any other unknown cell


def estimate(counts: list[Count], uncounted: list[Clue], unknown: int, mines: int) -> Estimate:
    """The odds of `unknown` cells that hold `mines` in all, under these parts and other clues."""
    _check_total(counts, unknown, mines)

    # To begin with, each uncounted clue spreads its mines evenly over its cells.
    frontier = {}
    for needed, cells in uncounted:
        for cell in cells:
            frontier[cell] = needed / len(cells)
    outside_cells = unknown - len(frontier) - sum(len(each.cells) for each in counts)
    uncounted_mines = sum(frontier.values())
    density = _density(counts, outside_cells, mines - uncounted_mines)

    # A patch knows better. It is believed about the cells of the clue at its middle, and about any
    # other cell that it proves. The budget may run out before every clue has had its patch.
    patches = count_patches(uncounted, Budget(PATCH_STEPS))
    for clue, patch in zip(uncounted, patches, strict=False):
        _, middle_cells = clue
        for cell, chance in _chances_at(density, patch).items():
            is_believed = cell in middle_cells or chance in (0, 1)
            is_proven_already = frontier[cell] in (0, 1)
            if is_believed and not is_proven_already:
                frontier[cell] = chance

    for counted in counts:
        frontier.update(_chances_at(density, counted))
    return Estimate(frontier, outside=density)


def count_patches(clues: list[Clue], budget: Budget) -> list[Count]:
    """A count of each clue together with those that overlap it, for as long as the budget lasts."""
    touching = clues_by_cell(clues)
    patches = []
    with suppress(OverBudget):
        for _, cells in clues:
            overlapping = {place for cell in cells for place in touching[cell]}
            patch = tuple(clues[place] for place in sorted(overlapping))
            patches.append(count(patch, budget))
    return patches


def _check_total(counts: list[Count], unknown: int, mines: int) -> None:
    """Raise Impossible if the counted parts need more mines than there are, or more safe cells."""
    fewest_mines = 0
    fewest_safe = 0
    for counted in counts:
        most_mines = counted.fewest + counted.most_extra()
        fewest_mines += counted.fewest
        fewest_safe += len(counted.cells) - most_mines
    if not fewest_mines <= mines <= unknown - fewest_safe:
        raise Impossible(WRONG_TOTAL)


def _density(counts: list[Count], outside_cells: int, mines: float) -> float:
    """The density at which the parts and the outside would hold this many mines on average."""
    spare = mines - sum(each.fewest for each in counts)
    # A huge board has thousands of parts, but most of them have the same few lists of ways.
    parts_by_ways = Counter(tuple(each.ways) for each in counts)
    low = DOUBT
    high = 1 - DOUBT
    for _ in range(HALVINGS):
        density = (low + high) / 2
        held = outside_cells * density
        for ways, parts in parts_by_ways.items():
            likelihoods = _likelihoods_at(density, ways)
            average_extra = sum(extra * chance for extra, chance in enumerate(likelihoods))
            held += parts * average_extra
        if held < spare:
            low = density
        else:
            high = density
    return density


def _likelihoods_at(density: float, ways: Sequence[int]) -> list[float]:
    """How likely a part with these ways is to hold 0 extra mines, 1, and so on.

    Each extra mine multiplies the weight of a layout by density / (1 - density). The weights can be
    too large or too small for a float, so they are worked out as logarithms.
    """
    log_per_mine = log(density / (1 - density))
    logs = []
    for extra, layouts in enumerate(ways):
        if layouts:
            logs.append(log(layouts) + extra * log_per_mine)
        else:
            logs.append(-inf)
    largest = max(logs)
    weights = [exp(each - largest) for each in logs]
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _chances_at(density: float, counted: Count) -> dict[int, float]:
    """The chance of a mine in each cell of a part or a patch, on a board of this density."""
    likelihoods = _likelihoods_at(density, counted.ways)
    certain = counted.certain()
    chances = {}
    for group, mine_sum in zip(counted.groups, counted.mine_sums, strict=True):
        if group[0] in certain:
            chance = float(certain[group[0]])
        else:
            average_mines = sum(
                likelihood * (mines / layouts)
                for likelihood, mines, layouts in zip(
                    likelihoods, mine_sum, counted.ways, strict=True
                )
                if layouts
            )
            chance = average_mines / len(group)
            chance = min(max(chance, DOUBT), 1 - DOUBT)
        for cell in group:
            chances[cell] = chance
    return chances
