"""Count the layouts of one part, without listing them.

Cells that touch the same clues are alike, and form a group. A sweep takes the groups in turn and
gives each 0, 1, 2... mines. Its state is how many mines each clue still needs. Choices that lead
to the same state have the same future, so they are merged: the work follows the number of states,
which is small, and not the number of layouts.

A tally is one integer with `width` bits for each number of mines, which hold the ways to lay that
many. Adding k mines is a shift, and joining two stretches of the sweep is a multiplication.
"""

from functools import lru_cache
from itertools import chain
from math import comb
from typing import NamedTuple

from .budget import Budget, OverBudget, product_steps
from .clues import Impossible, Part, narrowed

# ---- The state of a sweep: how many mines each clue still needs, packed into one integer.
# Each clue has a lane of five bits, so one subtraction lays a mine for all the clues that it
# touches. A need that goes below 0 sets the top bit of its lane.

LANE = 5  # bits for each clue in a state
CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

Group = list[int]  # cells that touch the same clues
State = int


def lanes(numbers: list[int]) -> State:
    """A number for each clue, packed as in a state."""
    state = 0
    for number in reversed(numbers):
        state = state << LANE | number
    return state


def top_bits(clues: int) -> State:
    return ((1 << LANE * clues) - 1) // ((1 << LANE) - 1) << LANE - 1


def group_cells(part: Part) -> dict[State, Group]:
    """The groups, each under what one mine in it takes off the state."""
    effect: dict[int, State] = {}
    for place, (_, cells) in enumerate(part):
        one = 1 << LANE * place
        for cell in cells:
            effect[cell] = effect.get(cell, 0) | one
    groups: dict[State, Group] = {}
    for cell, one_mine in effect.items():
        groups.setdefault(one_mine, []).append(cell)
    return groups


# ---- The sweep

PART_STEPS = 600_000  # the most work that the sweep of one part may take
THIN_STEPS = 300  # for each clue; a part that takes more is put in a better order first
NARROWED_CLUES = 500  # unless it has more clues than this
CACHED_CLUES = 50  # larger parts are not remembered, so that the cache stays small

Choice = tuple[State, int, int, State]  # before, the group's mines, the ways to lay them, after


class Sweep(NamedTuple):
    groups: list[Group]
    choices: list[list[Choice]]  # for each group
    start: State  # the sweep ends in the state 0, where no clue needs anything
    width: int


class Count(NamedTuple):
    """The layouts of a part. Each list is by the number of mines: `fewest`, one more, and so on."""

    part: Part
    cells: frozenset[int]
    groups: list[Group]
    fewest: int
    ways: list[int]
    shares: list[list[int]]  # for each group, its mines summed over those layouts
    steps: int  # the work that it took

    def certain(self) -> dict[int, int]:
        """The cells that are the same in all of these layouts: 1 for a mine, 0 for safe."""
        layouts = sum(self.ways)
        return {
            cell: int(any(share))
            for group, share in zip(self.groups, self.shares, strict=True)
            if sum(share) in (0, layouts * len(group))
            for cell in group
        }


def count(part: Part, budget: Budget) -> Count:
    """Count a part. A move leaves most parts as they were, so recent counts are remembered."""
    budget.spend(len(part))
    if len(part) <= NARROWED_CLUES:
        counted = (_count_again if len(part) <= CACHED_CLUES else _count_if_thin)(part)
        # A remembered count costs the same, or a result would depend on what was asked before.
        budget.spend(counted.steps if counted else THIN_STEPS * len(part))
        if counted:
            return counted
        part = narrowed(part)
    return _count(part, budget)


def _count_if_thin(part: Part) -> Count | None:
    try:
        return _count(part, Budget(THIN_STEPS * len(part)))
    except OverBudget:
        return None


_count_again = lru_cache(maxsize=512)(_count_if_thin)
forget_counts = _count_again.cache_clear  # for tests and benchmarks, which must start afresh


def _count(part: Part, budget: Budget) -> Count:
    before = budget.left
    with budget.at_most(PART_STEPS) as allowed:
        swept = sweep(part, allowed)
    tally_steps = 1 + swept.width * len(swept.groups) // 7000  # long tallies are slower to add
    budget.spend(sum(map(len, swept.choices)) * tally_steps)
    endings = tally_endings(swept)
    tallies = [endings[0][swept.start], *_tally_shares(swept, endings)]
    return read_tallies(part, swept, tallies, before - budget.left)


def read_tallies(part: Part, swept: Sweep, tallies: list[int], steps: int = 0) -> Count:
    """The count with these tallies: that of the whole part, and then each group's share."""
    whole, width = tallies[0], swept.width
    fewest = _low_zeros(whole) // width
    shifts, mask = range(fewest * width, whole.bit_length(), width), (1 << width) - 1
    ways, *shares = [[tally >> shift & mask for shift in shifts] for tally in tallies]
    cells = frozenset(chain.from_iterable(swept.groups))
    return Count(part, cells, swept.groups, fewest, ways, shares, steps)


def sweep(part: Part, budget: Budget) -> Sweep:
    """Find every state that can be reached, and the choices that lead from one to the next."""
    state_steps = 1 + len(part) // 100  # long states are slower, and take more memory
    budget.spend(10 * len(part) * state_steps)
    start, below_zero = lanes([needed for needed, _ in part]), top_bits(len(part))
    room = lanes([len(cells) for _, cells in part])  # how many cells each clue has left
    groups = group_cells(part)
    layers = []
    reached = {start: 1}  # each state, and the number of ways to it
    for one_mine, group in groups.items():
        room -= len(group) * one_mine
        choices: list[Choice] = []
        following: dict[State, int] = {}
        for before, paths in reached.items():
            after = before
            for mines, ways in CHOICES[len(group)]:
                # Every clue must need 0 or more, and no more than it has cells left for.
                if not (after | room - after) & below_zero:
                    choices.append((before, mines, ways, after))
                    following[after] = following.get(after, 0) + paths * ways
                after -= one_mine
        budget.spend((3 + len(choices)) * state_steps)
        layers.append(choices)
        reached = following
    if 0 not in reached:
        raise Impossible
    width = (8 * reached[0]).bit_length()  # room for a share: up to 8 mines in every layout
    tally_bits = width * sum(map(len, groups.values())) // 20  # of a typical one
    budget.spend(sum(map(len, layers)) * (product_steps(tally_bits) - 1))
    return Sweep(list(groups.values()), layers, start, width)


def tally_endings(swept: Sweep) -> list[dict[State, int]]:
    """Before each group and after the last: for each state, a tally of the ways to finish."""
    endings, width = [{0: 1}], swept.width
    for choices in reversed(swept.choices):
        later = endings[-1]
        here: dict[State, int] = {}
        for before, mines, ways, after in choices:
            if after in later:
                here[before] = here.get(before, 0) + (ways * later[after] << mines * width)
        endings.append(here)
    return endings[::-1]


def _tally_shares(swept: Sweep, endings: list[dict[State, int]]) -> list[int]:
    """For each group, its mines over all layouts: the ways to a choice times the ways from it."""
    shares, beginnings, width = [], {swept.start: 1}, swept.width
    for choices, later in zip(swept.choices, endings[1:], strict=True):
        following: dict[State, int] = {}
        held: dict[State, int] = {}
        for before, mines, ways, after in choices:
            if after in later:
                tally = ways * beginnings[before] << mines * width
                following[after] = following.get(after, 0) + tally
                if mines:
                    held[after] = held.get(after, 0) + mines * tally
        shares.append(sum([_product(tally, later[after]) for after, tally in held.items()]))
        beginnings = following
    return shares


def _product(one: int, other: int) -> int:
    """A long tally is mostly the zeros below its fewest mines, which need not be multiplied."""
    low, other_low = _low_zeros(one), _low_zeros(other)
    return (one >> low) * (other >> other_low) << low + other_low


def _low_zeros(tally: int) -> int:
    return (tally & -tally).bit_length() - 1
