"""Proofs about a position: choose the clues, take the proven flags as known, and search."""

from collections.abc import Collection, Iterable

from engine.solver.proofs.deduction import Clues, Known
from engine.solver.proofs.flags import Flags
from engine.solver.proofs.nearby_clues import all_clues, area_around, clue_cells, count_unopened
from engine.solver.proofs.proof import Ending, Proof
from engine.solver.proofs.search import RIVALS, Wanted, easiest_chain, easiest_proof
from engine.solver.proofs.trimming import Total
from engine.view import View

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
