"""Flags as known mines. A proof may start from a flag, but only from one that is itself proved.

Take two boards of one row, where F is a flag:

    1 F 1 A      The first 1 proves the flag. So the proof that A is safe can be one step: the
                 second 1 already has its mine. The first 1 is added to its `support`.
    F 1 A        Nothing proves this flag, so it is an unopened cell like any other.

That way flags make a proof shorter, and a wrong flag never makes it wrong.
"""

from collections.abc import Collection, Sequence

from ..view import View
from .budget import OverBudget
from .deduction import Clues, Known, Reasoning, cells_of, clues_of, mines_in, reduced
from .nearby_clues import clue_cells
from .proof import Ending, Proof
from .proof_search import budget_for, by_cases, by_supposing
from .trimming import shrink


class ProvenFlags:
    """The flags that a proof may start from. Search in `clues_left`, then call `complete`."""

    def __init__(self, view: View, reasoning: Reasoning, known: Known) -> None:
        self.view = view
        self.reasoning = reasoning  # it went only as far as the flags needed
        self.known = known  # the flags, each as a mine

    def clues_left(self) -> Clues:
        """What the clues still say, with these flags known."""
        left = {}
        for at, clue in self.reasoning.clues.items():
            mines, cells = reduced(clue, self.known)
            if cells:
                left[at] = (mines, cells)
        return left

    def complete(self, proof: Proof) -> Proof:
        """A proof from `clues_left`, with the flags that it takes as known, and its `support`."""
        flags = self._flags_needed_by(proof)
        support = self._clues_that_prove(flags)
        if support is None:  # the odds proved the flags, from all that the position shows
            every_clue = list(clue_cells(self.view))
            has_total = self.view.mines is not None
            return proof._replace(flags=flags, support=every_clue, uses_total=has_total)
        if support and proof.ending is not Ending.COUNT:
            support = self._without_spare_clues(support, proof)
        return proof._replace(flags=flags, support=support)

    def _flags_needed_by(self, proof: Proof) -> list[int]:
        if proof.ending is Ending.COUNT:  # every known mine comes off the total
            return list(self.known)
        beside = cells_of(self.reasoning.clues[at] for at in proof.clues)
        return [flag for flag in self.known if flag in beside]

    def _clues_that_prove(self, flags: Sequence[int]) -> list[int] | None:
        """None if proving these flags takes the mine total, or too much work."""
        reasoning = self.reasoning
        easy_flags = [flag for flag in flags if flag in reasoning.known]
        hard_flags = [flag for flag in flags if flag not in reasoning.known]
        support = clues_of(reasoning.chain_to(easy_flags))
        budget = budget_for(reasoning.clues)
        for flag in hard_flags:
            try:
                clues = by_supposing(reasoning, flag, mine=True, budget=budget)
                if not clues:
                    clues = by_cases(reasoning, flag, mine=True, budget=budget)
            except OverBudget:
                return None
            if not clues:
                return None
            support += clues
        return support

    def _without_spare_clues(self, support: list[int], proof: Proof) -> list[int]:
        """The proof's own clues, and as few of the support as the verdict needs."""
        area = self.reasoning.clues
        together = {at: area[at] for at in [*proof.clues, *support]}
        opposite = {proof.cell: not proof.mine}
        return list(shrink(together, budget_for(area), given=opposite, keep=proof.clues))


def prove_flags(
    view: View, clues: Clues, sure_mines: Collection[int] = (), target: int | None = None
) -> ProvenFlags:
    """The flags that a chain of these clues proves, and those on the `sure_mines` of the odds.

    `target` is the cell that is to be proved. If it has a flag itself, only the flags that are
    proved before it count. Otherwise two flags could each be given as the reason for the other.
    """
    reasoning = Reasoning(clues)
    known = _flags_by_chain(view, reasoning, target)
    target_has_flag = target is not None and view.cells[target] == "F"
    if not target_has_flag:
        for cell in sure_mines:
            if view.cells[cell] == "F":
                known[cell] = True
    return ProvenFlags(view, reasoning, known)


def _flags_by_chain(view: View, reasoning: Reasoning, target: int | None) -> Known:
    """Take steps until every flag is proved, or a flag on the target is, or no step is left."""
    flags = {cell for cell in reasoning.touching if view.cells[cell] == "F"}
    known: Known = {}
    if not flags:
        return known
    for step in reasoning:
        if target in flags and target in step.proved:
            break
        for cell in mines_in(step.proved):
            if cell in flags:
                known[cell] = True
        if len(known) == len(flags):
            break
    return known
