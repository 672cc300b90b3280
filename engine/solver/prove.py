"""Proofs about a position on the screen: that a cell is safe or a mine, or that no layout fits.

A proof of a cell is found in four stages. For A on this board of one row, where F is a flag:

    1 F 1 A

    1. Choose the clues (nearby_clues.py).              Both 1s.
    2. Prove the flags (proven_flags.py).               The first 1 proves F.
    3. Search what is left (proof_search.py).           The second 1 has its mine, so A is safe.
    4. Add the clues behind the flags that it used.     The first 1.

The functions differ in which clues they choose, and in how hard they search.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..view import View, count_unopened, short_of_room
from .budget import Budget, OverBudget
from .clues import settle
from .deduction import Clues, Known, Reasoning, clues_of
from .nearby_clues import all_clues, area_around, clue_cells, promising_areas
from .proof import Ending, Proof, Total
from .proof_search import RIVALS, Wanted, easiest_chain, easiest_proof
from .proven_flags import prove_flags
from .trimming import fits, shrink

MOST_CLUES = 20_000  # with more clues than this, only areas are looked at, and nothing is counted
CONFLICT_STEPS = 6_000_000  # the most work that naming the clues of a conflict may take


def chain_in(view: View, areas: Iterable[Clues], wanted: Wanted) -> Proof | None:
    """The easiest chain to a wanted cell, in the first of these areas that has one."""
    for area in areas:
        flags = prove_flags(view, area)
        proof = easiest_chain(flags.clues_left(), wanted)
        if proof is not None:
            return flags.complete(proof)
    return None


def chain_to(view: View, target: int) -> Proof | None:
    """The chain that settles this cell, if there is one."""
    flags = prove_flags(view, area_around(view, [target]), target=target)
    proof = easiest_chain(flags.clues_left(), wanted=lambda cell, mine: cell == target)
    if proof is None:
        return None
    return flags.complete(proof)


def proof_in(view: View, area: Clues, certain: Known) -> Proof | None:
    """The easiest proof of one of these cells that the clues of an area give without the total."""
    flags = prove_flags(view, area)
    proof = easiest_proof(flags.clues_left(), certain)
    if proof is None:
        return None
    return flags.complete(proof)


def deep_proof(view: View, certain: Known, sure_mines: Collection[int]) -> Proof:
    """The easiest proof of one of the cells that the odds show to be `certain`.

    It tries every way. If none finds the reasons, the answer is an UNTOLD proof of the first cell.
    """
    cells = list(certain)
    first = cells[0]
    is_mine = certain[first]
    total = _total_of(view)
    if total is not None and (total.mines == 0 or total.safe_cells == 0):
        # The unopened cells are all safe, or all mines, so the total proves it with no clue.
        return Proof(Ending.COUNT, first, is_mine, clues=[], uses_total=True)

    clues = all_clues(view, MOST_CLUES)
    if clues is None:
        clues = area_around(view, cells[:RIVALS])
        total = None  # a count needs the clues of the whole board
    target = first if is_mine else None  # only a mine could be taken as known by its own flag
    flags = prove_flags(view, clues, sure_mines, target)
    if total is not None:
        total = total.without(flags.known)
    proof = easiest_proof(flags.clues_left(), certain, total)
    if proof is not None:
        return flags.complete(proof)
    every_clue = list(clue_cells(view))
    return Proof(Ending.UNTOLD, first, is_mine, every_clue, uses_total=view.mines is not None)


def _total_of(view: View) -> Total | None:
    if view.mines is None:
        return None
    return Total(mines=view.mines, cells=count_unopened(view))


# ---- The proof that no layout fits: a few clues that cannot all be right
#
#     1 A 0      The 1 needs a mine in A, and the 0 forbids it. The conflict is those two clues.
#     1 A B 1    These need two mines. With a total of one, the conflict is both and the total.


class Conflict(NamedTuple):
    clues: list[int]
    uses_total: bool


def conflict(view: View) -> Conflict:
    """Clues that no layout fits, none of them spare, and whether the mine total is part of it.

    If that is too much work, spare clues remain: at worst, every clue and any total. If the
    position is possible after all, the answer is no clue and no total.
    """
    without_room = short_of_room(view)
    if without_room:
        return Conflict(clues=[without_room[0]], uses_total=False)
    total = _total_of(view)
    if total is not None and total.mines > total.cells:
        return Conflict(clues=[], uses_total=True)

    budget = Budget(CONFLICT_STEPS)
    whole = all_clues(view, MOST_CLUES)
    with suppress(OverBudget):
        if whole is not None:
            return _conflict_on_whole_board(whole, total, budget)
        for area in _suspect_areas(view):
            clues = _clashing_clues(Reasoning(area, budget).finish(), budget)
            if clues:
                return Conflict(clues, uses_total=False)
    return Conflict(clues=list(clue_cells(view)), uses_total=total is not None)


def _conflict_on_whole_board(whole: Clues, total: Total | None, budget: Budget) -> Conflict:
    """The total is blamed only if the clues agree among themselves."""
    reasoning = Reasoning(whole, budget).finish()
    clues = _clashing_clues(reasoning, budget)
    if clues or total is None:
        return Conflict(clues, uses_total=False)
    # A clue that is finished, but that no step used, only repeats what the others say.
    used = clues_of(reasoning.steps)
    unfinished = reasoning.unfinished()
    suspects = {at: whole[at] for at in [*used, *unfinished]}
    if fits(suspects, budget, total=total):
        return Conflict(clues=[], uses_total=False)
    needed = shrink(suspects, budget, total=total)
    return Conflict(clues=sorted(needed), uses_total=True)


def _clashing_clues(reasoning: Reasoning, budget: Budget) -> list[int]:
    """Clues that contradict one another, whatever the total. Empty if there are none."""
    if reasoning.is_broken():
        suspects = clues_of(reasoning.last_chain())
    else:
        unfinished = reasoning.unfinished()
        if fits(unfinished, budget):
            return []
        suspects = reasoning.with_support(shrink(unfinished, budget))
    needed = shrink({at: reasoning.clues[at] for at in suspects}, budget)
    return sorted(needed)


def _suspect_areas(view: View) -> Iterator[Clues]:
    """First where single clues leave a number with too many mines or too few, then elsewhere."""
    settled = settle(view)
    planes = settled.planes
    fewest_mines = planes.around(settled.mines)
    most_mines = planes.around(settled.mines | settled.unknown)
    too_many = planes.exceeding(fewest_mines, settled.numbers)
    too_few = planes.exceeding(settled.numbers, most_mines)
    broken = planes.indices(settled.opened & (too_many | too_few))
    if broken:
        yield area_around(view, [broken[0]])
    yield from promising_areas(view)
