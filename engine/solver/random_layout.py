"""Draw one of the layouts that fit a position, each exactly as likely as any other.

The draw goes from coarse to fine: how many mines each part holds, then how many each of its groups
holds, and then which cells those are. Every choice is made in proportion to the layouts that it
leaves. This row has two mines and four layouts:

    A 1 B 1 C x x x

Three times in four, the part is given one mine, which must be B, and the other mine is drawn from
the three cells outside. Otherwise it is given both, in A and C.

>>> layout = draw_layout(View.from_rows([".1.1...."], mines=2), Dice(1))
>>> list(layout)
[0, 0, 1, 0, 0, 1, 0, 0]

A seed keeps its board in every release. So the order of the draws must never change, and nor must
the order of the parts and groups that they follow.
"""

from collections.abc import Sequence

from ..placement import Dice, choose
from ..planes import places
from ..terms import Layout
from ..view import View
from .budget import Budget, OverBudget
from .clues import Part, read_constraints, split
from .layouts import Census, take_census
from .odds import CENSUS_STEPS, COUNT_STEPS
from .sweep import PART_STEPS, count_ways_only, forks, sweep


def draw_layout(view: View, dice: Dice, known_mines: frozenset[int] = frozenset()) -> Layout:
    """A layout that fits the view and has a mine in each of `known_mines`.

    Raises Impossible if there is none, and OverBudget if they are too many to count.
    """
    constraints = read_constraints(view, known_mines)
    if not constraints.has_every_clue:
        raise OverBudget("this position has too many clues to count its layouts")
    budget = Budget(COUNT_STEPS)
    counts = [count_ways_only(part, budget) for part in split(constraints.clues)]
    to_draw = view.total() - len(constraints.mines)
    census = take_census(counts, constraints.count_unknown(), to_draw, Budget(CENSUS_STEPS))

    drawn = _draw_frontier(census, dice)
    outside = census.outside_among(places(constraints.unknown, 1))
    drawn += _draw_cells(outside, to_draw - len(drawn), dice)

    layout = bytearray(view.grid.size)
    for cell in constraints.mines + drawn:
        layout[cell] = 1
    return bytes(layout)


def _draw_frontier(census: Census, dice: Dice) -> list[int]:
    """Draw the mines of each part in turn: first how many, and then where."""
    drawn = []
    taken = 0  # the extra mines of the parts so far
    for counted, weights_after in zip(census.counts, census.weights_after, strict=True):
        extra = 0
        if counted.most_extra() > 0:
            weights = [ways * weights_after[taken + k] for k, ways in enumerate(counted.ways)]
            extra = _draw_index(weights, dice)
        taken += extra
        drawn += _draw_part(counted.part, counted.fewest + extra, dice)
    return drawn


def _draw_part(part: Part, mines: int, dice: Dice) -> list[int]:
    """Draw the cells of so many mines, by taking one path through the sweep of the part."""
    swept = sweep(part, Budget(PART_STEPS))
    state = swept.start
    drawn: list[int] = []
    for fork in forks(swept):
        branches = fork.branches(state, mines - len(drawn))
        weights = [branch.layouts for branch in branches]
        chosen = branches[_draw_index(weights, dice)]
        drawn += _draw_cells(fork.group, chosen.mines, dice)
        state = chosen.after
    return drawn


def _draw_cells(cells: Sequence[int], mines: int, dice: Dice) -> list[int]:
    return [cells[place] for place in choose(len(cells), mines, dice)]


def _draw_index(weights: list[int], dice: Dice) -> int:
    """A place in the list, drawn in proportion to the weight there."""
    draw = dice.below(sum(weights))
    index = 0
    while draw >= weights[index]:
        draw -= weights[index]
        index += 1
    return index
