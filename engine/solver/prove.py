"""Proofs about a position: that a cell is safe or a mine, or that no layout fits."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.grid import Plane, places
from engine.solver.budget import Budget, OverBudget
from engine.solver.clues import Settled, settle
from engine.solver.deduction import Clues, Known, Reasoning, clues_of, reduced
from engine.solver.nearby_clues import (
    all_clues,
    area_around,
    clue_cells,
    count_unopened,
    promising_areas,
)
from engine.solver.proof import Ending, Proof, Total, fits, shrink
from engine.solver.proof_search import (
    RIVALS,
    Wanted,
    budget_for,
    by_cases,
    by_supposing,
    easiest_chain,
    easiest_proof,
)
from engine.view import View

# ---- Flags as known mines. A proof may start from a flag, but only from one that is itself proved.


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


# ---- Proofs: choose the clues, take the proven flags as known, and search

MOST_CLUES = 20_000  # with more clues than this, only an area is looked at, and nothing is counted


def chain_in(view: View, areas: Iterable[Clues], wanted: Wanted) -> Proof | None:
    """The easiest chain to a wanted cell, in the first of these areas that has one."""
    for area in areas:
        flags = Flags(view, area)
        if proof := easiest_chain(flags.clues_left(), wanted):
            return flags.backed(proof)
    return None


def chain_to(view: View, cell: int) -> Proof | None:
    """The chain that settles this cell, if there is one."""
    flags = Flags(view, area_around(view, [cell]), of=cell)
    proof = easiest_chain(flags.clues_left(), lambda other, mine: other == cell)
    return proof and flags.backed(proof)


def proof_in(view: View, area: Clues, certain: Known) -> Proof | None:
    """The easiest proof of one of these cells that the clues of an area give without the total."""
    flags = Flags(view, area)
    proof = easiest_proof(flags.clues_left(), None, certain)
    return proof and flags.backed(proof)


def deep_proof(view: View, certain: Known, sure_mines: Collection[int]) -> Proof:
    """The easiest proof of one of the cells that the odds show to be `certain`."""
    (cell, mine), unopened = next(iter(certain.items())), count_unopened(view)
    if view.mines in (0, unopened):
        return Proof(Ending.COUNT, cell, mine, [], uses_total=True)
    whole, total = all_clues(view, MOST_CLUES), None
    clues = area_around(view, list(certain)[:RIVALS]) if whole is None else whole
    flags = Flags(view, clues, sure_mines, of=cell if mine else None)
    if whole is not None and view.mines is not None:
        total = Total(view.mines, unopened).without(flags.known)
    if proof := easiest_proof(flags.clues_left(), total, certain):
        return flags.backed(proof)
    uses_total = view.mines is not None
    return Proof(Ending.UNTOLD, cell, mine, list(clue_cells(view)), uses_total=uses_total)


# ---- Why a position is impossible: a few clues that cannot all be right

CONFLICT_STEPS = 6_000_000


class Conflict(NamedTuple):
    clues: list[int]
    uses_total: bool


def conflict(view: View) -> Conflict:
    """Clues that no layout fits, none of them spare, and whether the mine total is part of it.

    If finding them is too much work, the answer is every clue and any total. If the position is
    possible after all, it is no clue and no total.
    """
    settled = settle(view)
    total = None if view.mines is None else Total(view.mines, count_unopened(view))
    if (lone := _lone_impossible_clue(settled)) is not None:
        return Conflict([lone], False)
    if total and total.mines > total.cells:
        return Conflict([], True)
    budget, whole = Budget(CONFLICT_STEPS), all_clues(view, MOST_CLUES)
    with suppress(OverBudget):
        for clues in _suspect_areas(view, settled) if whole is None else [whole]:
            reasoning = Reasoning(clues, budget).finish()
            if suspects := _at_odds(reasoning):
                fewest = shrink({at: clues[at] for at in suspects}, {}, None, budget)
                return Conflict(sorted(fewest), False)
        if whole is not None:
            return _against_total(reasoning, total) if total else Conflict([], False)
    return Conflict(list(clue_cells(view)), total is not None)


def _at_odds(reasoning: Reasoning) -> list[int]:
    """Clues that contradict one another, whatever the total. Empty if there are none."""
    if reasoning.is_broken():
        return clues_of(reasoning.last_chain())
    unfinished = reasoning.unfinished()
    if fits(unfinished, {}, None, reasoning.budget):
        return []
    return reasoning.with_grounds(shrink(unfinished, {}, None, reasoning.budget))


def _against_total(reasoning: Reasoning, total: Total) -> Conflict:
    # The other clues only repeat what these say.
    telling = [*clues_of(reasoning.steps), *reasoning.unfinished()]
    clues = {at: reasoning.clues[at] for at in telling}
    if fits(clues, {}, total, reasoning.budget):
        return Conflict([], False)
    return Conflict(sorted(shrink(clues, {}, total, reasoning.budget)), True)


def _lone_impossible_clue(settled: Settled) -> int | None:
    """A number that is larger than its count of unopened neighbours."""
    planes = settled.planes
    room = planes.around(planes.ones ^ settled.opened)
    return next(places(planes.unpack(_exceeds(settled, settled.numbers, room)), 1), None)


def _suspect_areas(view: View, settled: Settled) -> Iterator[Clues]:
    """First where single clues leave a number with too many mines or too few, then elsewhere."""
    planes, numbers = settled.planes, settled.numbers
    too_many = _exceeds(settled, planes.around(settled.mines), numbers)
    too_few = _exceeds(settled, numbers, planes.around(settled.mines | settled.unknown))
    for at in islice(places(planes.unpack(too_many | too_few), 1), 1):
        yield area_around(view, [at])
    yield from promising_areas(view)


def _exceeds(settled: Settled, more: Plane, less: Plane) -> Plane:
    """The open cells where one plane holds more than another: 15 plus the difference carries."""
    return (more + settled.planes.fifteens - less) >> 4 & settled.opened
