"""Finding the easiest proof that some clues give. The ways are tried from plainest to hardest:

1. a chain of steps, each from one clue or two;
2. "suppose the opposite", and a chain from there to a contradiction;
3. the same, where only trying every layout shows the contradiction;
4. counting the mines that are left (`counting`).
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import Impossible
from engine.solver.deduction import Clues, Known, Reasoning, clues_of
from engine.solver.proof import (
    Ending,
    Proof,
    Region,
    Total,
    fits,
    linked_regions,
    separate_regions,
    shrink,
)

# Each way of searching may take this much work, and so may trimming what it finds.
STEPS_A_CLUE, FEWEST_STEPS, MOST_STEPS = 100, 40_000, 2_500_000
RIVALS = 24  # how many cells are compared, to find the one with the easiest proof
FINALISTS = 3  # how many of them are trimmed

Wanted = Callable[[int, bool], bool]  # whether a proof of this cell, as a mine or not, would do
Way = Callable[[Reasoning, int, bool, Budget], list[int]]  # the clues that prove a cell, if any


def budget_for(clues: Clues) -> Budget:
    return Budget(min(max(STEPS_A_CLUE * len(clues), FEWEST_STEPS), MOST_STEPS))


def easiest_chain(clues: Clues, wanted: Wanted) -> Proof | None:
    """The easiest chain that settles a wanted cell. It needs no odds, and nearly always exists."""
    proofs, reasoning, budget = [], Reasoning(clues), budget_for(clues)
    found = (fact for step in reasoning for fact in step.proved.items() if wanted(*fact))
    for cell, mine in islice(found, RIVALS):
        enough = clues_of(reasoning.chain_to([cell]))
        proofs.append(_trimmed(clues, enough, cell, mine, budget))
        if len(proofs[-1].clues) == len(enough):
            break  # otherwise trimming changed the proof, perhaps for a harder one
    return min(proofs, key=Proof.difficulty, default=None)


def easiest_proof(clues: Clues, total: Total | None, certain: Known) -> Proof | None:
    """The easiest proof of one of these cells, which are known from the odds to be as given."""
    if proof := easiest_chain(clues, lambda cell, mine: cell in certain):
        return proof
    base, rivals = Reasoning(clues).finish(), dict(islice(certain.items(), RIVALS))
    proof = _shortest(by_supposing, base, rivals) or _shortest(by_cases, base, rivals)
    if proof is None and total is not None:
        return by_counting(base, total, rivals, budget_for(clues))
    return proof


def _shortest(way: Way, base: Reasoning, rivals: Known) -> Proof | None:
    """The easiest proof that this way finds for any of the cells."""
    found: dict[int, list[int]] = {}
    budget = budget_for(base.clues)
    with suppress(OverBudget):  # what was found before the work ran out is still good
        for cell, mine in rivals.items():
            if clues := way(base, cell, mine, budget):
                found[cell] = clues
    budget = budget_for(base.clues)
    finalists = sorted(found, key=lambda cell: len(found[cell]))[:FINALISTS]
    proofs = [_trimmed(base.clues, found[cell], cell, rivals[cell], budget) for cell in finalists]
    return min(proofs, key=Proof.difficulty, default=None)


def by_supposing(base: Reasoning, cell: int, mine: bool, budget: Budget) -> list[int]:
    """The clues of a chain that refutes the opposite. Empty if none does."""
    opposite = base.suppose(cell, not mine, budget)
    return clues_of(opposite.last_chain()) if opposite.is_broken() else []


def by_cases(base: Reasoning, cell: int, mine: bool, budget: Budget) -> list[int]:
    """Clues that no layout fits if the cell is the opposite. Empty if that takes the total."""
    linked, opposite = base.linked_to(cell), {cell: not mine}
    near: Clues = {}
    while len(near) < len(linked):  # the nearest usually do, and all might be too many to try
        near = dict(islice(linked.items(), 8 + 2 * len(near)))
        if not fits(near, opposite, None, budget):
            return base.with_grounds(shrink(near, opposite, None, budget))
    return []


def _trimmed(area: Clues, enough: list[int], cell: int, mine: bool, budget: Budget) -> Proof:
    """The proof from as few of these clues as will do."""
    clues = shrink({at: area[at] for at in enough}, {cell: not mine}, None, budget)
    reasoning = Reasoning(clues)
    if not any(cell in step.proved for step in reasoning):
        reasoning = reasoning.suppose(cell, not mine)
        if not reasoning.is_broken():
            return Proof(Ending.CASES, cell, mine, sorted(clues), reasoning.steps)
    chain = reasoning.last_chain()
    return Proof(Ending.CHAIN, cell, mine, sorted(clues_of(chain)), chain)


# ---- Proofs that count the mines that are left, against regions that share no cell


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
