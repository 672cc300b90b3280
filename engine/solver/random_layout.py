"""Draw one of the layouts that fit a position, each exactly as likely as any other.

Every choice is made in proportion to the layouts that it leaves. A seed keeps its board in every
release, so the order of the draws, and of the parts and groups that they follow, never changes.
"""

from collections.abc import Iterator, Sequence

from ..placement import Dice, choose
from ..planes import places
from ..terms import Layout
from ..view import View
from .budget import Budget, OverBudget
from .clues import Part, read_constraints, split
from .layouts import Census
from .odds import CENSUS_STEPS, COUNT_STEPS
from .sweep import PART_STEPS, Count, read_tallies, sweep, tally_endings


def draw_layout(view: View, dice: Dice, known_mines: frozenset[int] = frozenset()) -> Layout:
    """A layout that fits the view and has a mine in each of `known_mines`.

    Raises Impossible if there is none, and OverBudget if they are too many to count.
    """
    position = read_constraints(view, known_mines)
    if not position.whole:
        raise OverBudget("this position has too many clues to count its layouts")
    budget = Budget(COUNT_STEPS)
    counts = [_count_ways(part, budget) for part in split(position.clues)]
    left = view.total() - len(position.mines)
    census = Census(counts, position.unknown.count(1), left, Budget(CENSUS_STEPS))
    mines: list[int] = []
    for each, held in _share_out(census, dice):
        mines += _draw_part(each.part, held, dice)
    frontier = {cell for _, cells in position.clues for cell in cells}
    outside = [cell for cell in places(position.unknown, 1) if cell not in frontier]
    mines += _draw_cells(outside, left - len(mines), dice)
    layout = bytearray(view.grid.size)
    for cell in position.mines + mines:
        layout[cell] = 1
    return bytes(layout)


def _count_ways(part: Part, budget: Budget) -> Count:
    """A count without the groups' shares. Unlike `count`, it never changes the order of a part."""
    with budget.at_most(PART_STEPS) as allowed:
        swept = sweep(part, allowed)
    return read_tallies(part, swept, [tally_endings(swept)[0][swept.start]])


def _share_out(census: Census, dice: Dice) -> Iterator[tuple[Count, int]]:
    """Draw how many mines each part holds."""
    taken, tails = 0, iter(census.tails[1:])
    for each in census.counts:
        extra = 0
        if len(each.ways) > 1:
            tail = next(tails)
            extra = _draw_index([ways * tail[taken + k] for k, ways in enumerate(each.ways)], dice)
        taken += extra
        yield each, each.fewest + extra


def _draw_part(part: Part, left: int, dice: Dice) -> Iterator[int]:
    """Draw the cells of a part's `left` mines, by taking one path through its sweep."""
    swept = sweep(part, Budget(PART_STEPS))
    state, width, endings = swept.start, swept.width, tally_endings(swept)
    for group, choices, later in zip(swept.groups, swept.choices, endings[1:], strict=True):
        ahead = [choice[1:] for choice in choices if choice[0] == state and choice[1] <= left]
        weights = [
            ways * (later.get(after, 0) >> (left - mines) * width & (1 << width) - 1)
            for mines, ways, after in ahead
        ]
        mines, _, state = ahead[_draw_index(weights, dice)]
        left -= mines
        yield from _draw_cells(group, mines, dice)


def _draw_cells(cells: Sequence[int], mines: int, dice: Dice) -> Iterator[int]:
    return (cells[at] for at in sorted(choose(len(cells), mines, dice)))


def _draw_index(weights: list[int], dice: Dice) -> int:
    """A place in the list, drawn in proportion to the weight there."""
    draw, index = dice.below(sum(weights)), 0
    while draw >= weights[index]:
        draw, index = draw - weights[index], index + 1
    return index
