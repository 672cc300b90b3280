"""The search for the easiest proof that some clues give.

There are four ways to prove a cell, and each is tried only if those before it have failed:

    1. A chain of steps, each from one clue or two (deduction.py).
    2. Suppose the opposite, and find a chain from there to a contradiction.
    3. Suppose the opposite, and try every layout to find that none fits.
    4. Count the mines that are left (count_proofs.py).

On this board no clue or pair of clues decides anything, so it takes the second way:

    A 1 B      Suppose C were a mine. The top 1 would then have its mine, so A would be safe.
    1 2 C      The bottom 1 would too, so D would be safe. But the left 1 needs a mine in A or D.
    D 1 E      So C is safe.

Whatever the first three ways find is then trimmed of its spare clues (trimming.py).
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from .budget import Budget, OverBudget
from .count_proofs import by_counting
from .deduction import Clues, Known, Reasoning, clues_of
from .proof import Ending, Proof, Total
from .trimming import fits, shrink

# Each way of searching may take this much work, and so may trimming what it finds.
STEPS_PER_CLUE = 100
FEWEST_STEPS = 40_000
MOST_STEPS = 2_500_000

RIVALS = 24  # how many cells are compared, to find the one with the easiest proof
FINALISTS = 3  # how many of them have their proofs trimmed
NEAREST_CLUES = 8  # how many clues have their layouts tried first

# Given a cell and whether it is a mine, this says whether a proof of that would do.
Wanted = Callable[[int, bool], bool]
# Given a cell and whether it is a mine, this finds clues that prove it, or else an empty list.
WayToProve = Callable[[Reasoning, int, bool, Budget], list[int]]


def budget_for(clues: Clues) -> Budget:
    steps = max(STEPS_PER_CLUE * len(clues), FEWEST_STEPS)
    return Budget(min(steps, MOST_STEPS))


def easiest_proof(clues: Clues, certain: Known, total: Total | None = None) -> Proof | None:
    """The easiest proof of one of these cells, which are known from the odds to be as given."""
    proof = easiest_chain(clues, wanted=lambda cell, mine: cell in certain)
    if proof is not None:
        return proof
    base = Reasoning(clues).finish()  # all that simple steps prove: the harder ways start from it
    rivals = dict(islice(certain.items(), RIVALS))
    for way in (by_supposing, by_cases):
        proof = _easiest_by(way, base, rivals)
        if proof is not None:
            return proof
    if total is None:
        return None
    return by_counting(base, total, rivals, budget_for(clues))


# ---- A chain of steps


def easiest_chain(clues: Clues, wanted: Wanted) -> Proof | None:
    """The easiest chain that settles a wanted cell. It needs no odds, and nearly always exists."""
    reasoning = Reasoning(clues)
    budget = budget_for(clues)
    proofs = []
    for cell in islice(_wanted_cells(reasoning, wanted), RIVALS):
        used = clues_of(reasoning.chain_to([cell]))
        proof = _trimmed_proof(clues, used, cell, reasoning.known[cell], budget)
        proofs.append(proof)
        # The cells come easiest first, so the search ends here unless trimming changed the proof.
        # With fewer clues it may be a harder one, which a later cell could beat.
        if len(proof.clues) == len(used):
            break
    return min(proofs, key=Proof.difficulty, default=None)


def _wanted_cells(reasoning: Reasoning, wanted: Wanted) -> Iterator[int]:
    """Take steps, and pause at each wanted cell that they prove."""
    for step in reasoning:
        for cell, mine in step.proved.items():
            if wanted(cell, mine):
                yield cell


# ---- Supposing the opposite


def by_supposing(base: Reasoning, cell: int, mine: bool, budget: Budget) -> list[int]:
    """The clues of a chain that refutes the opposite. Empty if none does."""
    opposite = base.suppose(cell, not mine, budget)
    if not opposite.is_broken():
        return []
    return clues_of(opposite.last_chain())


def by_cases(base: Reasoning, cell: int, mine: bool, budget: Budget) -> list[int]:
    """Clues that no layout fits if the cell is the opposite. Empty if that takes the total."""
    linked = base.linked_to(cell)
    opposite = {cell: not mine}
    # The nearest clues usually do, and all of them might be too many to try. So each round takes
    # a little over twice as many as the last.
    near: Clues = {}
    while len(near) < len(linked):
        how_many = NEAREST_CLUES + 2 * len(near)
        near = dict(islice(linked.items(), how_many))
        if not fits(near, budget, given=opposite):
            needed = shrink(near, budget, given=opposite)
            return base.with_support(needed)
    return []


def _easiest_by(way: WayToProve, base: Reasoning, rivals: Known) -> Proof | None:
    """The easiest proof that this way finds for any of the cells."""
    clues_for: dict[int, list[int]] = {}
    search_budget = budget_for(base.clues)
    with suppress(OverBudget):  # what was found before the work ran out is still good
        for cell, mine in rivals.items():
            clues = way(base, cell, mine, search_budget)
            if clues:
                clues_for[cell] = clues

    fewest_clues_first = sorted(clues_for, key=lambda cell: len(clues_for[cell]))
    trim_budget = budget_for(base.clues)
    proofs = []
    for cell in fewest_clues_first[:FINALISTS]:
        proofs.append(_trimmed_proof(base.clues, clues_for[cell], cell, rivals[cell], trim_budget))
    return min(proofs, key=Proof.difficulty, default=None)


# ---- From the clues that were found to a proof


def _trimmed_proof(area: Clues, used: list[int], cell: int, mine: bool, budget: Budget) -> Proof:
    """The proof from as few of the `used` clues as will do.

    Its steps are found afresh, because the first ones may speak of clues that are now left out.
    """
    enough = {at: area[at] for at in used}
    clues = shrink(enough, budget, given={cell: not mine})
    reasoning = Reasoning(clues)
    for step in reasoning:
        if cell in step.proved:
            return _proof_by_chain(reasoning, cell, mine)
    opposite = reasoning.suppose(cell, not mine)
    if opposite.is_broken():
        return _proof_by_chain(opposite, cell, mine)
    return Proof(Ending.CASES, cell, mine, clues=sorted(clues), chain=opposite.steps)


def _proof_by_chain(reasoning: Reasoning, cell: int, mine: bool) -> Proof:
    """The proof that ends with the latest step of this reasoning."""
    chain = reasoning.last_chain()
    return Proof(Ending.CHAIN, cell, mine, clues=sorted(clues_of(chain)), chain=chain)
