"""What the odds would be, supposing that some cells turned out one way or another."""

from engine.solver.budget import Budget
from engine.solver.odds.clues import split, without
from engine.solver.odds.layouts import Census
from engine.solver.odds.sweep import count


def suppose(census: Census, cells: dict[int, int], budget: Budget) -> Census:
    """The layouts in which each of these cells is as given: 1 for a mine, 0 for safe."""
    budget.spend(50 + sum(5 + len(each.groups) for each in census.counts))
    kept = [each for each in census.counts if each.cells.isdisjoint(cells)]
    touched = [each for each in census.counts if not each.cells.isdisjoint(cells)]
    clues = without([clue for each in touched for clue in each.part], cells)
    counts = kept + [count(part, budget) for part in split(clues)]
    return Census(counts, census.unknown - len(cells), census.mines - sum(cells.values()), budget)
