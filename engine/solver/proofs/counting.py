"""Proofs that count the mines that are left, against regions that share no cell."""

from contextlib import suppress

from engine.solver.budget import Budget, OverBudget
from engine.solver.odds.clues import Impossible
from engine.solver.proofs.deduction import Known, Reasoning, clues_of
from engine.solver.proofs.proof import Ending, Proof
from engine.solver.proofs.regions import Region, linked_regions, separate_regions
from engine.solver.proofs.trimming import Total, fits, shrink


def by_counting(base: Reasoning, total: Total, rivals: Known, budget: Budget) -> Proof | None:
    """The easiest count that proves one of these cells."""
    proofs: list[Proof] = []
    for way in _directly, _supposing, _linked:
        share = Budget(budget.left)  # a way that runs out of work must not starve the next
        with suppress(OverBudget):
            for cell, mine in rivals.items():
                if proof := way(base, cell, mine, total, share):
                    proofs.append(proof)
        if proofs:
            break
    return min(proofs, key=lambda proof: (len(proof.regions), len(proof.chain)), default=None)


def _directly(base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget) -> Proof | None:
    """Regions away from the cell use up all the mines that are left, or all the safe cells."""
    left = total.without(base.known)
    away = {at: clue for at, clue in base.unfinished().items() if cell not in clue[1]}
    goal = left.cells - left.mines if mine else left.mines
    regions = separate_regions(away, not mine, goal, budget)
    return None if regions is None else _proof(base, cell, mine, regions, mine)


def _supposing(
    base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget
) -> Proof | None:
    """If the cell were the opposite, regions would take more mines or safe cells than are left."""
    opposite = base.suppose(cell, not mine, budget)
    if opposite.is_broken():
        return None
    left = total.without(opposite.known)
    for mines, there_are in (True, left.mines), (False, left.cells - left.mines):
        regions = separate_regions(opposite.unfinished(), mines, there_are + 1, budget)
        if regions is not None:
            return _proof(opposite, cell, mine, regions, not mines)
    return None


def _linked(base: Reasoning, cell: int, mine: bool, total: Total, budget: Budget) -> Proof | None:
    """The same, where a region takes several clues to describe."""
    opposite = base.suppose(cell, not mine, budget)
    clues, left = opposite.unfinished(), total.without(opposite.known)
    for_regions = Budget(budget.left)  # trimming may use up the other
    if opposite.is_broken() or fits(clues, {}, left, budget):
        return None
    try:
        regions = linked_regions(shrink(clues, {}, left, budget), for_regions)
    except Impossible:  # the total is not needed after all, but showing that was too much work
        return None
    too_many = sum(region.counts[0] for region in regions) > left.mines
    return _proof(opposite, cell, mine, regions, not too_many)


def _proof(
    reasoning: Reasoning, cell: int, mine: bool, regions: list[Region], short_of_room: bool
) -> Proof:
    """Every known mine counts. Safe cells matter in a region, or when room is what runs out."""
    in_regions = [at for region in regions for at in region.clues]
    near = {cell, *(other for at in in_regions for other in reasoning.clues[at][1])}
    known = reasoning.known
    chain = reasoning.chain_to(c for c in known if known[c] or short_of_room or c in near)
    clues = sorted({*clues_of(chain), *in_regions})
    return Proof(Ending.COUNT, cell, mine, clues, chain, regions, uses_total=True)
