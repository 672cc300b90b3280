"""What the numbers alone prove, as in a pencil puzzle that does not say how many mines it has."""

from functools import lru_cache
from typing import NamedTuple

from engine.solver.budget import Budget
from engine.solver.odds.chances import count_parts, counting_budget
from engine.solver.odds.clues import read_position, without
from engine.solver.odds.estimate import PATCH_STEPS, patches
from engine.view import View


class Proven(NamedTuple):
    safe: list[int]
    mines: list[int]
    exact: bool  # False if the position was too tangled to count: more cells may be provable


@lru_cache(maxsize=1)  # as `analyse` does
def proven_by_numbers(view: View) -> Proven:
    """The unopened cells that are the same in every layout, whatever its number of mines.

    Raises Impossible if it is found that no layout fits.
    """
    position = read_position(view)
    decided = dict.fromkeys(position.safe, 0) | dict.fromkeys(position.mines, 1)
    clues, for_parts, for_patches = position.clues, counting_budget(view), Budget(PATCH_STEPS)
    while clues:
        counts, clues = count_parts(clues, for_parts)
        # A part that is too tangled to count may fall apart at the cells that its patches prove.
        counts += [patch for _, patch in patches(clues, for_patches)]
        found = {cell: mine for each in counts for cell, mine in each.certain().items()}
        decided |= found
        clues, before = without(clues, found), clues
        if clues == before:
            break
    safe, mines = ([cell for cell in sorted(decided) if decided[cell] == kind] for kind in (0, 1))
    return Proven(safe, mines, position.whole and not clues)
