"""Finding the easiest proof of a cell. The kinds are tried from the plainest to the hardest:

1. a chain of steps, each from one clue or two;
2. "suppose the opposite", and a chain from there to a contradiction;
3. the same, where only trying every layout shows the contradiction;
4. counting the mines that are left.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from engine.solver.budget import Budget, OverBudget
from engine.solver.proofs.deduction import Clues, Deduction, Reasoning, clues_of
from engine.solver.proofs.nearby_clues import (
    all_clues,
    area_around,
    clue_cells,
    count_unopened,
    promising_areas,
)
from engine.solver.proofs.regions import Region, linked_regions, separate_regions
from engine.solver.proofs.trimming import Total, fits, shrink
from engine.view import View

PROOF_STEPS = 2_500_000
MOST_CLUES = 20_000  # with more clues than this, only an area is looked at, and nothing is counted
RIVALS = 24  # how many cells are compared, to find the one with the easiest proof
FINALISTS = 3  # how many of them, where each costs a search

Way = Callable[[Reasoning, int, bool], list[int]]  # finds the clues that prove a cell, if it can


class Kind(Enum):
    CHAIN = auto()  # with a supposition in it or without
    CASES = auto()
    COUNT = auto()
    UNTOLD = auto()  # the odds prove it, but finding the reasons was too much work


class Proof(NamedTuple):
    kind: Kind
    cell: int
    mine: bool
    clues: list[int]
    chain: Sequence[Deduction] = ()
    regions: Sequence[Region] = ()  # for a count: where the mines that the chain leaves can be

    def difficulty(self) -> tuple[int, int]:
        return self.kind.value, len(self.clues) + sum(len(step.clues) != 1 for step in self.chain)


# ---- Without the odds: quick, and enough for nearly every move


def easiest_safe_cell(view: View) -> Proof | None:
    """The safe cell with the easiest chain, if any has one."""
    proofs, budget = [], Budget(PROOF_STEPS)
    with suppress(OverBudget):
        for area in promising_areas(view):
            reasoning = Reasoning(area, budget)
            safe = (cell for step in reasoning for cell, mine in step.proved.items() if not mine)
            for cell in islice(safe, RIVALS):
                clues = clues_of(reasoning.chain_to([cell]))
                proofs.append(_trimmed(area, clues, cell, False, budget))
                if len(proofs[-1].clues) == len(clues):
                    break  # otherwise trimming changed the proof, perhaps for a harder one
            if proofs:
                break
    return min(proofs, key=Proof.difficulty, default=None)


def chain_proof(view: View, cell: int) -> Proof | None:
    """The chain that settles this cell, if there is one."""
    area, budget = area_around(view, [cell]), Budget(PROOF_STEPS)
    with suppress(OverBudget):
        reasoning = Reasoning(area, budget)
        if any(cell in step.proved for step in reasoning):
            clues = clues_of(reasoning.last_chain())
            return _trimmed(area, clues, cell, reasoning.known[cell], budget)
    return None


# ---- For cells that the odds show to be certain


def deep_proof(view: View, cells: list[int], mine: bool) -> Proof:
    """The easiest proof of one of these cells. They are all mines, or all safe."""
    if view.mines in (0, count_unopened(view)):
        return Proof(Kind.COUNT, cells[0], mine, [])
    cells, whole = cells[:RIVALS], all_clues(view, MOST_CLUES)
    with suppress(OverBudget):
        base = Reasoning(whole or area_around(view, cells), Budget(PROOF_STEPS)).finish()
        proof = _shortest(_by_chain, base, cells, mine) or _shortest(_by_cases, base, cells, mine)
        if proof is None and whole is not None:
            proof = _by_counting(view, base, cells, mine)
        if proof is not None:
            return proof
    return Proof(Kind.UNTOLD, cells[0], mine, list(clue_cells(view)))


def _shortest(way: Way, base: Reasoning, cells: list[int], mine: bool) -> Proof | None:
    """The easiest proof that this way finds for any of the cells."""
    found: dict[int, list[int]] = {}
    with suppress(OverBudget):  # what was found before the work ran out is still good
        for cell in cells:
            if clues := way(base, cell, mine):
                found[cell] = clues
    budget = Budget(PROOF_STEPS)
    finalists = sorted(found, key=lambda cell: len(found[cell]))[:FINALISTS]
    proofs = [_trimmed(base.clues, found[cell], cell, mine, budget) for cell in finalists]
    return min(proofs, key=Proof.difficulty, default=None)


def _by_chain(base: Reasoning, cell: int, mine: bool) -> list[int]:
    """The clues of a chain that proves the cell, or refutes the opposite. Empty if none does."""
    if cell in base.known:
        return clues_of(base.chain_to([cell]))
    opposite = base.suppose(cell, not mine)
    return clues_of(opposite.last_chain()) if opposite.is_broken() else []


def _by_cases(base: Reasoning, cell: int, mine: bool) -> list[int]:
    """Clues that no layout fits if the cell is the opposite. Empty if that takes the total."""
    linked, opposite = base.linked_to(cell), {cell: not mine}
    near: Clues = {}
    while len(near) < len(linked):  # the nearest usually do, and all might be too many to try
        near = dict(islice(linked.items(), 8 + 2 * len(near)))
        if not fits(near, opposite, None, base.budget):
            return base.with_grounds(shrink(near, opposite, None, base.budget))
    return []


def _trimmed(area: Clues, enough: list[int], cell: int, mine: bool, budget: Budget) -> Proof:
    """The proof from as few of these clues as will do."""
    clues = shrink({at: area[at] for at in enough}, {cell: not mine}, None, budget)
    reasoning = Reasoning(clues, Budget(PROOF_STEPS))  # trimming may have used up the other
    if not any(cell in step.proved for step in reasoning):
        reasoning = reasoning.suppose(cell, not mine)
        if not reasoning.is_broken():
            return Proof(Kind.CASES, cell, mine, sorted(clues), reasoning.steps)
    chain = reasoning.last_chain()
    return Proof(Kind.CHAIN, cell, mine, sorted(clues_of(chain)), chain)


# ---- Counting the mines that are left


def _by_counting(view: View, base: Reasoning, cells: list[int], mine: bool) -> Proof | None:
    total = Total(view.mines, count_unopened(view))
    for way, rivals in (
        (_count_directly, cells),
        (_count_supposing, cells),
        (_count_linked, cells[:FINALISTS]),
    ):
        if proofs := [proof for cell in rivals if (proof := way(base, cell, mine, total))]:
            return min(proofs, key=lambda proof: (len(proof.regions), len(proof.chain)))
    return None


def _count_directly(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """Regions away from the cell use up all the mines that are left, or all the safe cells."""
    left = total.without(base.known)
    away = {at: clue for at, clue in base.unfinished().items() if cell not in clue[1]}
    goal = left.cells - left.mines if mine else left.mines
    regions = separate_regions(away, not mine, goal, base.budget)
    return None if regions is None else _count_proof(base, cell, mine, regions, mine)


def _count_supposing(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """If the cell were the opposite, regions would take more mines or safe cells than are left."""
    opposite = base.suppose(cell, not mine)
    left = total.without(opposite.known)
    for mines, there_are in (True, left.mines), (False, left.cells - left.mines):
        regions = separate_regions(opposite.unfinished(), mines, there_are + 1, base.budget)
        if regions is not None:
            return _count_proof(opposite, cell, mine, regions, not mines)
    return None


def _count_linked(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """The same, where a region takes several clues to describe."""
    opposite = base.suppose(cell, not mine)
    clues, left = opposite.unfinished(), total.without(opposite.known)
    if fits(clues, {}, left, base.budget):
        return None
    regions = linked_regions(shrink(clues, {}, left, base.budget), Budget(PROOF_STEPS))
    too_many = sum(region.counts[0] for region in regions) > left.mines
    return _count_proof(opposite, cell, mine, regions, not too_many)


def _count_proof(
    reasoning: Reasoning, cell: int, mine: bool, regions: list[Region], short_of_room: bool
) -> Proof:
    """Every known mine counts. Safe cells matter in a region, or when room is what runs out."""
    in_regions = [at for region in regions for at in region.clues]
    near = {cell, *(other for at in in_regions for other in reasoning.clues[at][1])}
    known = reasoning.known
    chain = reasoning.chain_to(c for c in known if known[c] or short_of_room or c in near)
    return Proof(Kind.COUNT, cell, mine, sorted({*clues_of(chain), *in_regions}), chain, regions)
