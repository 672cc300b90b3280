"""Finding the easiest proof of a cell. The kinds are tried from the plainest to the hardest:

1. a chain of steps, each from one clue or two;
2. "suppose the opposite", and a chain from there to a contradiction;
3. the same, where only trying every layout shows the contradiction;
4. counting the mines that are left.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from engine.solver.areas import (
    all_clues,
    area_around,
    clue_cells,
    count_unopened,
    promising_areas,
)
from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import Impossible
from engine.solver.deduction import Clues, Deduction, Reasoning, clues_of
from engine.solver.minimal import Total, fits, shrink
from engine.solver.regions import Region, linked_regions, separate_regions
from engine.view import View

PROOF_STEPS = 2_500_000
COUNTED_CLUES = 20_000  # with more clues than this, a count is not worked out region by region
RIVALS = 24  # how many cells are compared, to find the one with the easiest proof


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
                proofs.append(_trimmed(area, clues, cell, False))
                if len(proofs[-1].clues) == len(clues):
                    break  # otherwise trimming changed the proof, perhaps for a harder one
            if proofs:
                break
    return min(proofs, key=Proof.difficulty, default=None)


def chain_proof(view: View, cell: int) -> Proof | None:
    """The chain that settles this cell, if there is one."""
    area = area_around(view, [cell])
    with suppress(OverBudget):
        reasoning = Reasoning(area, Budget(PROOF_STEPS))
        if any(cell in step.proved for step in reasoning):
            return _trimmed(area, clues_of(reasoning.last_chain()), cell, reasoning.known[cell])
    return None


# ---- For cells that the odds show to be certain


def deep_proof(view: View, cells: list[int], mine: bool) -> Proof:
    """The easiest proof of one of these cells. They are all mines, or all safe."""
    cells, budget = cells[:RIVALS], Budget(PROOF_STEPS)
    with suppress(OverBudget):
        base = _all_that_follows(area_around(view, cells), budget)
        for way in _by_chain, _by_cases:
            found = [(clues, cell) for cell in cells if (clues := way(base, cell, mine))]
            if found:
                found.sort(key=lambda each: len(each[0]))
                proofs = [_trimmed(base.clues, clues, cell, mine) for clues, cell in found[:3]]
                return min(proofs, key=Proof.difficulty)
        if proof := _by_counting(view, cells, mine, budget):
            return proof
    return Proof(Kind.UNTOLD, cells[0], mine, list(clue_cells(view)))


def _all_that_follows(clues: Clues, budget: Budget) -> Reasoning:
    reasoning = Reasoning(clues, budget).finish()
    if reasoning.is_broken():
        raise Impossible
    return reasoning


def _by_chain(base: Reasoning, cell: int, mine: bool) -> list[int]:
    """The clues of a chain that proves the cell, or refutes the opposite. Empty if none does."""
    if cell in base.known:
        return clues_of(base.chain_to([cell]))
    opposite = base.suppose(cell, not mine)
    return clues_of(opposite.last_chain()) if opposite.is_broken() else []


def _by_cases(base: Reasoning, cell: int, mine: bool) -> list[int]:
    """Clues that no layout fits if the cell is the opposite. Empty if that takes the total."""
    unfinished = base.unfinished()
    if cell not in base.touching or fits(unfinished, {cell: not mine}, None, base.budget):
        return []
    return _with_grounds(base, shrink(unfinished, {cell: not mine}))


def _with_grounds(base: Reasoning, clues: Clues) -> list[int]:
    """These clues, and those that prove the known cells by which they were reduced."""
    known = [cell for at in clues for cell in base.clues[at][1] if cell in base.known]
    return list(dict.fromkeys([*clues, *clues_of(base.chain_to(known))]))


def _trimmed(area: Clues, enough: list[int], cell: int, mine: bool) -> Proof:
    """The proof from as few of these clues as will do."""
    clues = shrink({at: area[at] for at in enough}, {cell: not mine})
    reasoning = Reasoning(clues, Budget(PROOF_STEPS))
    if not any(cell in step.proved for step in reasoning):
        reasoning = reasoning.suppose(cell, not mine)
        if not reasoning.is_broken():
            return Proof(Kind.CASES, cell, mine, sorted(clues), reasoning.steps)
    chain = reasoning.last_chain()
    return Proof(Kind.CHAIN, cell, mine, sorted(clues_of(chain)), chain)


def _by_counting(view: View, cells: list[int], mine: bool, budget: Budget) -> Proof | None:
    total = Total(view.mines, count_unopened(view))
    clues = {} if total.mines in (0, total.cells) else all_clues(view, COUNTED_CLUES)
    if clues is None:
        return None
    base = _all_that_follows(clues, budget)
    for way in _count_directly, _count_supposing, _count_linked:
        proofs = [proof for cell in cells if (proof := way(base, cell, mine, total))]
        if proofs:
            return min(proofs, key=lambda proof: (len(proof.regions), len(proof.chain)))
        cells = cells[:3] if way is _count_supposing else cells
    return None


def _count_directly(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """Regions away from the cell use up all the mines that are left, or all the safe cells."""
    left = total.without(base.known)
    away = {at: clue for at, clue in base.unfinished().items() if cell not in clue[1]}
    goal = left.cells - left.mines if mine else left.mines
    regions = separate_regions(away, not mine, goal, base.budget)
    return None if regions is None else _count_proof(base, cell, mine, regions)


def _count_supposing(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """If the cell were the opposite, regions would take more mines or safe cells than are left."""
    opposite = base.suppose(cell, not mine)
    left = total.without(opposite.known)
    for mines, there_are in (True, left.mines), (False, left.cells - left.mines):
        regions = separate_regions(opposite.unfinished(), mines, there_are + 1, base.budget)
        if regions is not None:
            return _count_proof(opposite, cell, mine, regions)
    return None


def _count_linked(base: Reasoning, cell: int, mine: bool, total: Total) -> Proof | None:
    """The same, where a region takes several clues to describe."""
    opposite = base.suppose(cell, not mine)
    clues, left = opposite.unfinished(), total.without(opposite.known)
    if fits(clues, {}, left, base.budget):
        return None
    return _count_proof(opposite, cell, mine, linked_regions(shrink(clues, {}, left), base.budget))


def _count_proof(reasoning: Reasoning, cell: int, mine: bool, regions: list[Region]) -> Proof:
    clues = {*clues_of(reasoning.steps), *(at for region in regions for at in region.clues)}
    return Proof(Kind.COUNT, cell, mine, sorted(clues), reasoning.steps, regions)
