"""Cutting a proof down until no clue is spare.

Clues prove a cell safe when no layout fits them with a mine there. So each clue in turn is left
out, and stays out if there is still no such layout.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from engine.solver.budget import Budget, OverBudget
from engine.solver.odds.clues import Impossible, Part, split
from engine.solver.odds.sweep import count, sweep
from engine.solver.proofs.deduction import Clues, Known, Reasoning, reduced


class Total(NamedTuple):
    """The mine total as one more clue: so many mines, among so many cells."""

    mines: int
    cells: int

    def without(self, known: Known) -> "Total":
        return Total(self.mines - sum(known.values()), self.cells - len(known))


def fits(clues: Clues, given: Known, total: Total | None, budget: Budget) -> bool:
    """Whether any layout agrees with these clues, the given cells and any total."""
    reasoning = Reasoning({at: reduced(clue, given) for at, clue in clues.items()}, budget).finish()
    if reasoning.is_broken():
        return False
    parts = split(list(reasoning.unfinished().values()))
    try:
        if total is not None:
            return _can_hold(parts, total.without(given | reasoning.known), budget)
        for part in parts:
            sweep(part, budget)
    except Impossible:
        return False
    return True


def mine_counts(part: Part, budget: Budget) -> list[int]:
    """Each number of mines that the cells of a part could hold, lowest first."""
    counted = count(part, budget)
    return [mines for mines, ways in enumerate(counted.ways, counted.fewest) if ways]


def cells_of(part: Part) -> list[int]:
    return sorted({cell for _, cells in part for cell in cells})


def _can_hold(parts: list[Part], total: Total, budget: Budget) -> bool:
    sums = 1  # bit n is set if the parts so far can hold n mines in all
    for part in parts:
        before, sums = sums, 0
        for mines in mine_counts(part, budget):
            sums |= before << mines
    outside = total.cells - sum(len(cells_of(part)) for part in parts)
    fewest = max(total.mines - outside, 0)
    return total.mines >= 0 and (sums & ((2 << total.mines) - 1)) >> fewest > 0


def shrink(
    clues: Clues, given: Known, total: Total | None, budget: Budget, keep: Collection[int] = ()
) -> Clues:
    """Of clues that no layout fits, a set of which that is still true and none is spare.

    They are left out from the last to the first: by halves, then by quarters, down to one at a
    time. If the work runs out, some that remain may be spare. So may those to `keep`.
    """
    batch = len(clues) - len(keep)
    with suppress(OverBudget):
        while batch:
            batch, order = (batch + 1) // 2, [at for at in reversed(clues) if at not in keep]
            for start in range(0, len(order), batch):
                left_out = set(order[start : start + batch])
                fewer = {at: clue for at, clue in clues.items() if at not in left_out}
                if not fits(fewer, given, total, budget):
                    clues = fewer
            if batch == 1:
                break
    return clues
