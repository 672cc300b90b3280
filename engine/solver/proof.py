"""A proof as data, with no spare clue in it. `engine/wording` puts it in words."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from ..terms import Rule
from .budget import Budget, OverBudget
from .clues import Clue, Impossible, Part, split
from .deduction import ClueRule, Clues, Deduction, Known, Reasoning, reduced
from .sweep import count, sweep

# ---- Cutting a proof down until no clue is spare.
# Clues prove a cell safe when no layout fits them with a mine there. So each clue in turn is left
# out, and stays out if there is still no such layout.


class Total(NamedTuple):
    """The mine total as one more clue: so many mines, among so many cells."""

    mines: int
    cells: int

    def without(self, known: Known) -> "Total":
        return Total(self.mines - sum(known.values()), self.cells - len(known))


def fits(clues: Clues, given: Known, total: Total | None, budget: Budget) -> bool:
    """Whether any layout agrees with these clues, the given cells and any total."""
    reasoning = Reasoning({at: reduced(clue, given) for at, clue in clues.items()}, budget).finish()
    if reasoning.is_broken():
        return False
    parts = split(list(reasoning.unfinished().values()))
    try:
        if total is not None:
            return _can_hold(parts, total.without(given | reasoning.known), budget)
        for part in parts:
            sweep(part, budget)
    except Impossible:
        return False
    return True


def mine_counts(part: Part, budget: Budget) -> list[int]:
    """Each number of mines that the cells of a part could hold, lowest first."""
    counted = count(part, budget)
    return [mines for mines, ways in enumerate(counted.ways, counted.fewest) if ways]


def cells_of(part: Part) -> list[int]:
    return sorted({cell for _, cells in part for cell in cells})


def _can_hold(parts: list[Part], total: Total, budget: Budget) -> bool:
    sums = 1  # bit n is set if the parts so far can hold n mines in all
    for part in parts:
        before, sums = sums, 0
        for mines in mine_counts(part, budget):
            sums |= before << mines
    outside = total.cells - sum(len(cells_of(part)) for part in parts)
    fewest = max(total.mines - outside, 0)
    return total.mines >= 0 and (sums & ((2 << total.mines) - 1)) >> fewest > 0


def shrink(
    clues: Clues, given: Known, total: Total | None, budget: Budget, keep: Collection[int] = ()
) -> Clues:
    """Of clues that no layout fits, a set of which that is still true and none is spare.

    They are left out from the last to the first: by halves, then by quarters, down to one at a
    time. If the work runs out, some that remain may be spare. So may those to `keep`.
    """
    batch = len(clues) - len(keep)
    with suppress(OverBudget):
        while batch:
            batch, order = (batch + 1) // 2, [at for at in reversed(clues) if at not in keep]
            for start in range(0, len(order), batch):
                left_out = set(order[start : start + batch])
                fewer = {at: clue for at, clue in clues.items() if at not in left_out}
                if not fits(fewer, given, total, budget):
                    clues = fewer
            if batch == 1:
                break
    return clues


# ---- Counting by regions: groups of cells that do not overlap, and how many mines each can hold

KEPT = 40  # how many ways of choosing separate clues are followed at a time


class Region(NamedTuple):
    clues: list[int]
    cells: list[int]
    counts: list[int]  # each number of mines that it could hold, lowest first


def linked_regions(clues: Clues, budget: Budget) -> list[Region]:
    """A region for each set of clues that share cells."""
    shown_at = _shown_at(clues)
    return [
        Region(sorted(shown_at[clue] for clue in part), cells_of(part), mine_counts(part, budget))
        for part in split(list(shown_at))
    ]


def separate_regions(clues: Clues, mines: bool, goal: int, budget: Budget) -> list[Region] | None:
    """Clues that share no cell, and between them hold at least `goal` mines (or safe cells).

    A player can check those by adding up. None if no such clues are found.
    """

    def holds(clue: Clue) -> int:
        return clue[0] if mines else len(clue[1]) - clue[0]

    shown_at = _shown_at(clues)
    parts = split(list(shown_at))
    chosen = [clue for part in parts for clue in _fullest_choice(part, holds, budget)]
    regions = []
    for clue in sorted(chosen, key=holds, reverse=True):
        if goal > 0:
            regions.append(Region([shown_at[clue]], list(clue[1]), [clue[0]]))
            goal -= holds(clue)
    return sorted(regions) if goal <= 0 else None


def _fullest_choice(part: Part, holds: Callable[[Clue], int], budget: Budget) -> Part:
    choices: list[tuple[int, Part, frozenset[int]]] = [(0, (), frozenset())]
    for clue in part:
        budget.spend(len(choices) * (1 + len(part) // 20))
        choices += [
            (held + holds(clue), (*chosen, clue), taken.union(clue[1]))
            for held, chosen, taken in choices
            if taken.isdisjoint(clue[1])
        ]
        choices.sort(key=lambda choice: (-choice[0], len(choice[2])))
        del choices[KEPT:]
    return choices[0][1]


def _shown_at(clues: Clues) -> dict[Clue, int]:
    """Where each statement is shown. Of two clues that say the same, one is enough."""
    return {clue: at for at, clue in clues.items()}


# ---- The proof


class ProofKind(Rule):
    """The reasoning that a proof takes, from the easiest to the hardest."""

    SINGLE = "single"  # one number at a time
    PAIR = "pair"  # two numbers that share cells
    SUPPOSE = "suppose"  # the opposite leads to a contradiction
    COUNT = "count"  # the mines that are left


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

    def kind(self) -> ProofKind | None:
        rules = {step.rule for step in self.chain}
        if self.ending is Ending.UNTOLD:
            return None
        if self.ending is Ending.COUNT:
            return ProofKind.COUNT
        if ClueRule.SUPPOSE in rules:
            return ProofKind.SUPPOSE
        return ProofKind.PAIR if ClueRule.OVERLAP in rules else ProofKind.SINGLE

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
