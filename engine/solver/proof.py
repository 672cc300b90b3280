"""A proof as data. prove.py finds one, outline.py lays it out, and `engine/wording` tells it.

A proof is a chain of steps and an ending. Take a board of one row, with two mines:

    1 A 1 B C D

The proof that B is safe is a chain of two steps: the first 1 makes A a mine, and the second 1 then
has its mine. The last step reaches the cell, so the ending is CHAIN.

If the board has only one mine, then C is safe too. That proof has one step, which makes A a mine.
Its ending is COUNT, since no mine is left for C.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..terms import Rule
from .deduction import ClueRule, Deduction, Known, clues_of, mines_in, without_repeats


class ProofKind(Rule):
    """The reasoning that a proof takes, from the easiest to the hardest."""

    SINGLE = "single"  # one number at a time
    PAIR = "pair"  # two numbers that share cells
    SUPPOSE = "suppose"  # the opposite leads to a contradiction
    COUNT = "count"  # the mines that are left


class Ending(Enum):
    """What finishes a proof after its chain of steps, from the easiest to the hardest."""

    CHAIN = auto()  # nothing: the last step proves the cell, or refutes the opposite
    CASES = auto()  # trying every layout of some clues
    COUNT = auto()  # counting the mines that are left
    UNTOLD = auto()  # the odds prove it, but finding the reasons was too much work


class Total(NamedTuple):
    """The mine total as one more clue: so many mines, among so many cells."""

    mines: int
    cells: int

    @property
    def safe_cells(self) -> int:
        return self.cells - self.mines

    def without(self, known: Known) -> "Total":
        """What is left for the cells that are not known."""
        return Total(mines=self.mines - len(mines_in(known)), cells=self.cells - len(known))


class Region(NamedTuple):
    """Cells whose mines are counted together, with the clues that limit them."""

    clues: list[int]
    cells: list[int]
    counts: list[int]  # each number of mines that it could hold, lowest first


class Proof(NamedTuple):
    """Why one cell is safe, or why it is a mine."""

    ending: Ending
    cell: int
    mine: bool
    clues: list[int]  # those that the steps and the ending speak of
    chain: Sequence[Deduction] = ()
    regions: Sequence[Region] = ()  # for a count: where the mines that the chain leaves can be
    uses_total: bool = False
    flags: Sequence[int] = ()  # the mines that it takes as known
    # The clues behind those flags. Together with `clues`, which they may overlap, they give the
    # verdict even if no flag is known.
    support: Sequence[int] = ()

    def kind(self) -> ProofKind | None:
        """The hardest reasoning in it. None if its reasons were not found."""
        if self.ending is Ending.UNTOLD:
            return None
        if self.ending is Ending.COUNT:
            return ProofKind.COUNT
        rules = {step.rule for step in self.chain}
        if ClueRule.SUPPOSE in rules:
            return ProofKind.SUPPOSE
        if ClueRule.OVERLAP in rules:
            return ProofKind.PAIR
        return ProofKind.SINGLE

    def difficulty(self) -> tuple[int, int]:
        """A key for sorting proofs: first by their endings, and then by how much is in them."""
        hard_steps = [step for step in self.chain if not step.takes_one_clue]
        return self.ending.value, len(self.clues) + len(hard_steps)

    def where_to_look(self) -> list[int]:
        """The clues of its main idea, without those of the easy steps that only prepare it."""
        if self.ending in (Ending.COUNT, Ending.UNTOLD):
            return [at for region in self.regions for at in region.clues]
        start = self._start_of_main_idea()
        preparing = set(clues_of(self.chain[:start]))
        main = clues_of(self.chain[start:])
        others = [at for at in self.clues if at not in preparing]  # such as those of the ending
        return without_repeats(main + others)

    def _start_of_main_idea(self) -> int:
        """The place of the first pair or supposition. With neither, the whole chain is the idea."""
        for place, step in enumerate(self.chain):
            if not step.takes_one_clue:
                return place
        return 0
