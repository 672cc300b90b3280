"""Why a position is impossible: a few clues that cannot all be right."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engine.grid import places
from engine.solver.areas import (
    all_clues,
    area_around,
    clue_cells,
    count_unopened,
    promising_areas,
)
from engine.solver.budget import Budget, OverBudget
from engine.solver.deduction import Clues, Reasoning, clues_of
from engine.solver.minimal import Total, fits, shrink
from engine.solver.proof import COUNTED_CLUES, PROOF_STEPS
from engine.solver.singles import Plane, Settled, settle
from engine.view import View


def conflict(view: View) -> tuple[list[int], bool]:
    """Clues that no layout fits, none of them spare, and whether the mine total is part of it.

    If finding them is too much work, the answer is every clue and the total.
    """
    if (lone := _lone_impossible_clue(view)) is not None:
        return [lone], False
    budget, total = Budget(PROOF_STEPS), Total(view.mines, count_unopened(view))
    if total.mines > total.cells:
        return [], True
    with suppress(OverBudget):
        for area in _suspect_areas(view):
            reasoning = Reasoning(area, budget).finish()
            if reasoning.is_broken():
                suspects = {at: area[at] for at in clues_of(reasoning.last_chain())}
                return sorted(shrink(suspects, {})), False
        if (clues := all_clues(view, COUNTED_CLUES)) is not None:
            if not fits(clues, {}, None, budget):
                return sorted(shrink(clues, {})), False
            if fits(clues, {}, total, budget):
                return [], False
            return sorted(shrink(clues, {}, total)), True
    return list(clue_cells(view)), True


def _lone_impossible_clue(view: View) -> int | None:
    """A number that is larger than its count of unopened neighbours."""
    settled = settle(view)
    planes = settled.planes
    room = planes.around(planes.ones ^ settled.opened)
    return next(places(planes.unpack(_exceeds(settled, settled.numbers, room)), 1), None)


def _suspect_areas(view: View) -> Iterator[Clues]:
    """First where single clues leave a number with too many mines or too few, then elsewhere."""
    settled = settle(view)
    planes, numbers = settled.planes, settled.numbers
    too_many = _exceeds(settled, planes.around(settled.mines), numbers)
    too_few = _exceeds(settled, numbers, planes.around(settled.mines | settled.unknown))
    for at in islice(places(planes.unpack(too_many | too_few), 1), 1):
        yield area_around(view, [at])
    yield from promising_areas(view)


def _exceeds(settled: Settled, more: Plane, less: Plane) -> Plane:
    """The open cells where one plane holds more than another: 15 plus the difference carries."""
    return (more + settled.planes.fifteens - less) >> 4 & settled.opened
