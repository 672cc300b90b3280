"""Why a position is impossible: a few clues that cannot all be right."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.grid import places
from engine.solver.budget import Budget, OverBudget
from engine.solver.odds.single_clues import Plane, Settled, settle
from engine.solver.proofs.deduction import Clues, Reasoning, clues_of
from engine.solver.proofs.nearby_clues import (
    all_clues,
    area_around,
    clue_cells,
    count_unopened,
    promising_areas,
)
from engine.solver.proofs.prove import MOST_CLUES
from engine.solver.proofs.trimming import Total, fits, shrink
from engine.view import View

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
