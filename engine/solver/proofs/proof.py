"""A proof, as data. `engine/wording` puts it in words."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.solver.proofs.deduction import Deduction, Rule
from engine.solver.proofs.regions import Region


class Kind(str, Enum):
    """The reasoning that a proof takes, from the easiest to the hardest."""

    SINGLE = "single"  # one number at a time
    PAIR = "pair"  # two numbers that share cells
    SUPPOSE = "suppose"  # the opposite leads to a contradiction
    COUNT = "count"  # the mines that are left

    def __str__(self) -> str:
        return str(self.value)


class Ending(Enum):
    """What finishes a proof, after its chain of steps."""

    CHAIN = auto()  # nothing: the last step proves the cell, or refutes the opposite
    CASES = auto()  # trying every layout of some clues
    COUNT = auto()
    UNTOLD = auto()  # the odds prove it, but finding the reasons was too much work


class Proof(NamedTuple):
    ending: Ending
    cell: int
    mine: bool
    clues: list[int]  # those that the steps speak of
    chain: Sequence[Deduction] = ()
    regions: Sequence[Region] = ()  # for a count: where the mines that the chain leaves can be
    uses_total: bool = False
    flags: Sequence[int] = ()  # the mines that it takes as known
    support: Sequence[int] = ()  # the further clues that prove those mines

    def kind(self) -> Kind | None:
        rules = {step.rule for step in self.chain}
        if self.ending is Ending.UNTOLD:
            return None
        if self.ending is Ending.COUNT:
            return Kind.COUNT
        if Rule.SUPPOSE in rules:
            return Kind.SUPPOSE
        return Kind.PAIR if Rule.OVERLAP in rules else Kind.SINGLE

    def difficulty(self) -> tuple[int, int]:
        return self.ending.value, len(self.clues) + sum(len(step.clues) != 1 for step in self.chain)

    def where_to_look(self) -> list[int]:
        """The clues of its main idea, without those of the easy steps that only prepare it."""
        if self.ending in (Ending.COUNT, Ending.UNTOLD):
            return [at for region in self.regions for at in region.clues]
        first = next((n for n, step in enumerate(self.chain) if len(step.clues) != 1), 0)
        easy = {at for step in self.chain[:first] for at in step.clues}
        rest = [at for step in self.chain[first:] for at in step.clues]
        return list(dict.fromkeys([*rest, *(at for at in self.clues if at not in easy)]))
