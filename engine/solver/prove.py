"""Finding proofs about a position: that a cell is safe or a mine, or that no layout fits."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..view import View, count_unopened, short_of_room
from .budget import Budget, OverBudget
from .clues import Impossible, settle
from .deduction import Clues, Known, Reasoning, clues_of, reduced
from .nearby_clues import all_clues, area_around, clue_cells, promising_areas
from .proof import (
    Ending,
    Proof,
    Region,
    Total,
    fits,
    linked_regions,
    separate_regions,
    shrink,
)

# ---- The easiest proof that some clues give. The ways are tried from plainest to hardest:
# 1. a chain of steps, each from one clue or two;
# 2. "suppose the opposite", and a chain from there to a contradiction;
# 3. the same, where only trying every layout shows the contradiction;
# 4. counting the mines that are left.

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
    reasoning: Reasoning, cell: int, mine: bool, regions: list[Region], room_runs_out: bool
) -> Proof:
    """Every known mine counts. Safe cells matter in a region, or when room is what runs out."""
    in_regions = [at for region in regions for at in region.clues]
    near = {cell, *(other for at in in_regions for other in reasoning.clues[at][1])}
    known = reasoning.known
    chain = reasoning.chain_to(c for c in known if known[c] or room_runs_out or c in near)
    clues = sorted({*clues_of(chain), *in_regions})
    return Proof(Ending.COUNT, cell, mine, clues, chain, regions, uses_total=True)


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
    total = None if view.mines is None else Total(view.mines, count_unopened(view))
    if short := short_of_room(view):
        return Conflict(short[:1], False)
    if total and total.mines > total.cells:
        return Conflict([], True)
    budget, whole = Budget(CONFLICT_STEPS), all_clues(view, MOST_CLUES)
    with suppress(OverBudget):
        for clues in _suspect_areas(view) if whole is None else [whole]:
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


def _suspect_areas(view: View) -> Iterator[Clues]:
    """First where single clues leave a number with too many mines or too few, then elsewhere."""
    planes, opened, numbers, _, mines, unknown = settle(view)
    too_many = planes.exceeding(planes.around(mines), numbers)
    too_few = planes.exceeding(numbers, planes.around(mines | unknown))
    for at in planes.indices(opened & (too_many | too_few))[:1]:
        yield area_around(view, [at])
    yield from promising_areas(view)
