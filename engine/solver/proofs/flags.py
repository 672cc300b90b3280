"""Flags as known mines. A proof may start from a flag, but only from one that is itself proved."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from engine.solver.budget import OverBudget
from engine.solver.proofs.deduction import Clues, Known, Reasoning, clues_of, reduced
from engine.solver.proofs.nearby_clues import clue_cells
from engine.solver.proofs.proof import Ending, Proof
from engine.solver.proofs.search import budget_for, by_cases, by_supposing
from engine.solver.proofs.trimming import shrink
from engine.view import View


class Flags:
    """The flags that a chain of these clues proves, and any that the odds show to be `certain`.

    A proof `of` a flag may use only the flags that were proved before it. Otherwise two flags
    could each be given as the reason for the other.
    """

    def __init__(
        self, view: View, clues: Clues, certain: Collection[int] = (), of: int | None = None
    ) -> None:
        self.view, self.base = view, Reasoning(clues)
        flagged = {cell for cell in self.base.touching if view.cells[cell] == "F"}
        self.known: Known = {}
        for step in self.base if flagged else ():
            if of in flagged and of in step.proved:
                break
            self.known |= {c: True for c, mine in step.proved.items() if mine and c in flagged}
            if len(self.known) == len(flagged):
                break
        if of is None or view.cells[of] != "F":
            self.known |= {cell: True for cell in certain if view.cells[cell] == "F"}

    def clues_left(self) -> Clues:
        """What the clues still say, with these flags known."""
        left = ((at, reduced(clue, self.known)) for at, clue in self.base.clues.items())
        return {at: clue for at, clue in left if clue[1]}

    def backed(self, proof: Proof) -> Proof:
        """A proof from `clues_left`, made whole with the flags that it needs and their clues."""
        clues, counts = self.base.clues, proof.ending is Ending.COUNT
        beside = {cell for at in proof.clues for cell in clues[at][1]}
        flags = [cell for cell in self.known if counts or cell in beside]
        support = self._clues_that_prove(flags)
        if support is None:
            uses_total = self.view.mines is not None
            return proof._replace(
                flags=flags, support=list(clue_cells(self.view)), uses_total=uses_total
            )
        if support and not counts:
            both = {at: clues[at] for at in [*proof.clues, *support]}
            opposite = {proof.cell: not proof.mine}
            support = list(shrink(both, opposite, None, budget_for(clues), keep=proof.clues))
        return proof._replace(flags=flags, support=support)

    def _clues_that_prove(self, flags: Sequence[int]) -> list[int] | None:
        """None if that takes the mine total, or too much work."""
        base, budget = self.base, budget_for(self.base.clues)
        found = clues_of(base.chain_to(cell for cell in flags if cell in base.known))
        with suppress(OverBudget):
            for cell in (cell for cell in flags if cell not in base.known):
                more = by_supposing(base, cell, True, budget) or by_cases(base, cell, True, budget)
                if not more:
                    return None
                found += more
            return found
        return None
