"""Estimated odds, for a position that is too large or too tangled to count exactly.

Two things are given up. The mine total no longer ties the parts together: each just leans towards
the density of the board. And a part that was not counted is looked at one patch at a time. Both
only forget constraints, so a cell that is certain here is certain in the full position too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import exp, log

from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import Clue, Constraints, Impossible, clues_by_cell
from engine.solver.sweep import Count, Group, count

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
