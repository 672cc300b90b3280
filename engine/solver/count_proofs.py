"""Proofs that count the mines that are left, against regions that share no cell.

Take a board of one row, with two mines:

    A 1 B C 1 D E

No number touches E. But one mine is in A or B, and one is in C or D. These two regions share no
cell, so they use up both mines, and E is safe.

Safe cells can be counted in the same way. With three mines, the five cells include two safe ones.
Each region has one of them, so E is a mine.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from .budget import Budget, OverBudget
from .clues import Clue, Impossible, Part, split
from .deduction import Clues, Known, Reasoning, cells_of, clues_of
from .proof import Ending, Proof, Region, Total
from .trimming import fits, mine_counts, shrink


def by_counting(base: Reasoning, total: Total, rivals: Known, budget: Budget) -> Proof | None:
    """The easiest count that proves one of the `rivals`, which the odds show to be certain.

    `base` is the reasoning that every count starts from. It has taken all its steps.
    """
    for way in (_count_directly, _count_after_supposing, _count_linked_clues):
        # Each way gets the whole budget, so that one that runs out cannot starve the next.
        own_budget = Budget(budget.left)
        proofs = []
        with suppress(OverBudget):
            for cell, mine in rivals.items():
                proof = way(base, cell, mine, total, own_budget)
                if proof is not None:
                    proofs.append(proof)
        if proofs:
            return min(proofs, key=lambda proof: (len(proof.regions), len(proof.chain)))
    return None


# ---- The three ways to count, from the plainest to the hardest


def _count_directly(
    base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget
) -> Proof | None:
    """Regions away from the cell use up all the mines that are left, or all the safe cells."""
    left = total.without(base.known)
    away = {}
    for at, clue in base.unfinished().items():
        _, cells = clue
        if cell not in cells:
            away[at] = clue
    if mine:
        regions = _separate_regions(away, _safe_cells_held, left.safe_cells, budget)
    else:
        regions = _separate_regions(away, _mines_held, left.mines, budget)
    if regions is None:
        return None
    return _proof_by_count(base, cell, mine, regions, counts_safe_cells=mine)


def _count_after_supposing(
    base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget
) -> Proof | None:
    """If the cell were the opposite, regions would take more mines or safe cells than are left."""
    opposite = base.suppose(cell, not mine, budget)
    if opposite.is_broken():
        return None
    clues = opposite.unfinished()
    left = total.without(opposite.known)
    too_many_mines = left.mines + 1
    regions = _separate_regions(clues, _mines_held, too_many_mines, budget)
    if regions is not None:
        return _proof_by_count(opposite, cell, mine, regions, counts_safe_cells=False)
    too_many_safe = left.safe_cells + 1
    regions = _separate_regions(clues, _safe_cells_held, too_many_safe, budget)
    if regions is not None:
        return _proof_by_count(opposite, cell, mine, regions, counts_safe_cells=True)
    return None


def _count_linked_clues(
    base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget
) -> Proof | None:
    """If the cell were the opposite, regions of several clues each could not make up the total."""
    opposite = base.suppose(cell, not mine, budget)
    if opposite.is_broken():
        return None
    clues = opposite.unfinished()
    left = total.without(opposite.known)
    budget_for_regions = Budget(budget.left)  # set aside, since `shrink` may use up the other
    if fits(clues, budget, total=left):
        return None
    needed_clues = shrink(clues, budget, total=left)
    try:
        regions = _linked_regions(needed_clues, budget_for_regions)
    except Impossible:
        # These clues clash even without the total, so there is nothing to count. The search by
        # cases would have found that, if its budget had lasted.
        return None
    fewest_mines = sum(min(region.counts) for region in regions)
    # If the mines run out, the proof counts only mines. Otherwise the regions hold too few, or
    # never just the right number. Both depend on the room elsewhere, so safe cells count too.
    mines_run_out = fewest_mines > left.mines
    return _proof_by_count(opposite, cell, mine, regions, counts_safe_cells=not mines_run_out)


def _proof_by_count(
    reasoning: Reasoning, cell: int, mine: bool, regions: list[Region], counts_safe_cells: bool
) -> Proof:
    """The proof that ends in these regions, with only the steps that its count needs.

    It needs every known mine. A known safe cell matters if safe cells are what is counted, or if
    it is beside a clue of a region, or if it is the cell that was supposed.
    """
    region_clues = [at for region in regions for at in region.clues]
    beside_regions = cells_of(reasoning.clues[at] for at in region_clues)
    needed_cells = []
    for other, is_mine in reasoning.known.items():
        if is_mine or counts_safe_cells or other in beside_regions or other == cell:
            needed_cells.append(other)
    chain = reasoning.chain_to(needed_cells)
    clues = sorted({*clues_of(chain), *region_clues})
    return Proof(Ending.COUNT, cell, mine, clues, chain=chain, regions=regions, uses_total=True)


# ---- Finding regions

Holds = Callable[[Clue], int]  # how many of the counted thing the cells of a clue hold

MOST_SELECTIONS = 40  # how many ways of choosing separate clues are followed at a time
CLUES_PER_EXTRA_STEP = 20  # in a long part, a selection is larger and costs more to extend


class ClueSelection(NamedTuple):
    """Some clues that share no cell."""

    clues: tuple[Clue, ...]
    cells: frozenset[int]
    held: int  # the mines or the safe cells among those


def _mines_held(clue: Clue) -> int:
    mines, _ = clue
    return mines


def _safe_cells_held(clue: Clue) -> int:
    mines, cells = clue
    return len(cells) - mines


def _separate_regions(clues: Clues, holds: Holds, goal: int, budget: Budget) -> list[Region] | None:
    """Regions of one clue each that share no cell, and between them hold at least `goal`.

    A player can check those by adding up. The answer is None if no such clues are found.
    """
    shown_at = _shown_at(clues)
    separate: list[Clue] = []
    for part in split(list(shown_at)):
        separate += _fullest_selection(part, holds, budget).clues

    # Taking the fullest first reaches the goal with the fewest regions.
    regions = []
    held = 0
    for clue in sorted(separate, key=holds, reverse=True):
        if held >= goal:
            break
        mines, cells = clue
        regions.append(Region(clues=[shown_at[clue]], cells=list(cells), counts=[mines]))
        held += holds(clue)
    if held < goal:
        return None
    return sorted(regions, key=lambda region: region.clues)


def _fullest_selection(part: Part, holds: Holds, budget: Budget) -> ClueSelection:
    """Clues of this part that share no cell, and hold as much as could be found.

    Each clue in turn is added to every selection that has room for it. Only the best selections
    are followed further: those that hold the most, in the fewest cells.
    """
    selections = [ClueSelection(clues=(), cells=frozenset(), held=0)]
    steps_each = 1 + len(part) // CLUES_PER_EXTRA_STEP
    for clue in part:
        budget.spend(len(selections) * steps_each)
        _, cells = clue
        with_room = [selection for selection in selections if selection.cells.isdisjoint(cells)]
        for selection in with_room:
            extended = ClueSelection(
                clues=(*selection.clues, clue),
                cells=selection.cells.union(cells),
                held=selection.held + holds(clue),
            )
            selections.append(extended)
        selections.sort(key=lambda selection: (-selection.held, len(selection.cells)))
        selections = selections[:MOST_SELECTIONS]
    return selections[0]


def _linked_regions(clues: Clues, budget: Budget) -> list[Region]:
    """A region for each set of clues that share cells."""
    shown_at = _shown_at(clues)
    regions = []
    for part in split(list(shown_at)):
        region = Region(
            clues=sorted(shown_at[clue] for clue in part),
            cells=sorted(cells_of(part)),
            counts=mine_counts(part, budget),
        )
        regions.append(region)
    return regions


def _shown_at(clues: Clues) -> dict[Clue, int]:
    """The open cell that shows each clue. Of two that say the same, one is enough."""
    return {clue: at for at, clue in clues.items()}
