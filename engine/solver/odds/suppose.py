"""What the odds would be, supposing that some cells turned out one way or another."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from engine.solver.budget import Budget
from engine.solver.odds.clues import Clue, Impossible, split, without
from engine.solver.odds.layouts import Census
from engine.solver.odds.sweep import Count, count


def suppose(census: Census, cells: dict[int, int], budget: Budget) -> Census:
    """The layouts in which each of these cells is as given: 1 for a mine, 0 for safe."""
    budget.spend(_upkeep(census))
    kept, clues = _take_apart(census, cells)
    counts = kept + [count(part, budget) for part in split(without(clues, cells))]
    return Census(counts, census.unknown - len(cells), census.mines - sum(cells.values()), budget)


def outcomes(census: Census, cell: int, around: Sequence[int], budget: Budget) -> Iterator[Census]:
    """The layouts in which this cell is safe, sorted by the mines among the cells around it."""
    kept, clues = _take_apart(census, {cell, *around})
    new_clue = (0, tuple(around))
    parts = split([*without(clues, {cell: 0}), new_clue])
    (joined,) = (part for part in parts if new_clue in part)
    kept += [count(part, budget) for part in parts if part is not joined]
    at = joined.index(new_clue)
    for number in range(len(around) + 1):
        budget.spend(_upkeep(census))
        with suppress(Impossible):
            counted = count((*joined[:at], (number, new_clue[1]), *joined[at + 1 :]), budget)
            yield Census([*kept, counted], census.unknown - 1, census.mines, budget)


def _upkeep(census: Census) -> int:
    """The work of carrying the untouched parts along, and of reading off their chances."""
    return 50 + sum(5 + len(each.groups) for each in census.counts)


def _take_apart(census: Census, cells: Collection[int]) -> tuple[list[Count], list[Clue]]:
    """The counts of the parts that hold none of these cells, and the clues of the other parts."""
    kept: list[Count] = []
    clues: list[Clue] = []
    for each in census.counts:
        if each.cells.isdisjoint(cells):
            kept.append(each)
        else:
            clues += each.part
    return kept, clues
