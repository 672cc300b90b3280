"""List the layouts of a position. No choice is followed unless it leads to one."""

from collections.abc import Sequence
from itertools import combinations

from engine.solver.budget import Budget
from engine.solver.odds.clues import Part
from engine.solver.odds.layouts import Census
from engine.solver.odds.sweep import sweep, tally_endings

Mines = tuple[int, ...]


def list_layouts(census: Census, cells: Sequence[int], budget: Budget) -> list[Mines]:
    """Every layout. `cells` must hold those of the outside, if they are in doubt."""
    budget.spend(census.layouts() * (1 + census.mines // 4))
    begun: dict[int, list[Mines]] = {0: [()]}  # by the spare mines that they have taken
    tails = iter(census.tails[1:])
    for each in census.counts:
        tail = next(tails) if len(each.ways) > 1 else None
        longer: dict[int, list[Mines]] = {}
        for extra in range(len(each.ways)):
            if fits := [taken for taken in begun if tail is None or tail[taken + extra]]:
                own = _part_layouts(each.part, each.fewest + extra, budget)
                for taken in fits if own else ():
                    joined = (mines + more for mines in begun[taken] for more in own)
                    longer.setdefault(taken + extra, []).extend(joined)
        begun = longer
    frontier = {cell for each in census.counts for cell in each.cells}
    outside = [cell for cell in cells if cell not in frontier]
    return [
        mines + more
        for taken, starts in begun.items()
        # An outside that is not in doubt is the same in every layout, and is left out.
        for more in combinations(outside, census.spare - taken if outside else 0)
        for mines in starts
    ]


def _part_layouts(part: Part, mines: int, budget: Budget) -> list[Mines]:
    swept = sweep(part, budget)
    width, endings = swept.width, tally_endings(swept)
    paths: list[tuple[int, Mines]] = [(swept.start, ())]
    for group, choices, later in zip(swept.groups, swept.choices, endings[1:], strict=True):
        budget.spend(len(paths) * len(choices) // 16)
        paths = [
            (after, laid + more)
            for state, laid in paths
            for before, held, _, after in choices
            if before == state
            and (left := mines - len(laid) - held) >= 0
            and later.get(after, 0) >> left * width & (1 << width) - 1
            for more in combinations(group, held)
        ]
    return [laid for _, laid in paths]
