"""Count the layouts of one part, without listing them.

Cells that touch the same clues are alike, and form a group. These two 1s have three groups:

    A 1 B 1 C
    A A B C C

A sweep takes the groups in turn, and gives each 0, 1, 2... mines. Its state is how many mines each
clue still needs. It drops any choice that gives a clue too many mines, or leaves it too few cells.

    state    group A           state    group B           state    group C           state
    1, 1     0 mines, 1 way    1, 1     1 mine, 2 ways    0, 0     0 mines, 1 way    0, 0
    1, 1     1 mine, 3 ways    0, 1     0 mines, 1 way    0, 1     1 mine, 3 ways    0, 0

So 1 * 2 * 1 layouts have one mine, and 3 * 1 * 3 have two.

>>> part = (1, (0, 2, 5, 6, 7)), (1, (2, 4, 7, 8, 9))
>>> counted = count(part, Budget(1000))
>>> counted.groups
[[0, 5, 6], [2, 7], [4, 8, 9]]
>>> counted.fewest, counted.ways
(1, [2, 9])

Paths that reach the same state have the same future, so they go on as one. The work therefore
follows the number of states, which is small, and not the number of layouts.

Two tricks make this quick in Python: a state is packed into one integer, and so is a tally of
layouts. Each is explained where it begins.
"""

from functools import cache, lru_cache
from itertools import chain
from math import comb
from typing import NamedTuple

from .budget import Budget, OverBudget, product_steps
from .clues import Decided, Impossible, Part, narrowed

Group = list[int]  # cells that touch the same clues
MOST_AROUND = 8  # a clue has at most so many cells, and so has a group


class Count(NamedTuple):
    """The layouts of a part. `ways[0]` of them have `fewest` mines, `ways[1]` one more, and so on.

    A group's mine sum is a list like `ways`, which holds the group's mines added up over those
    layouts. In the example above, that of A is [0, 9]: it has no mine in the 2 layouts with one
    mine, and one in each of the 9 with two. That of B is [2, 0].
    """

    part: Part
    cells: frozenset[int]
    groups: list[Group]
    fewest: int
    ways: list[int]
    mine_sums: list[list[int]]  # one for each group
    steps: int  # the work that it took, or 0 if `count_ways_only` made it

    def most_extra(self) -> int:
        """How many mines the part can hold beyond its fewest."""
        return len(self.ways) - 1

    def certain(self) -> Decided:
        """The cells that are the same in all of these layouts."""
        layouts = sum(self.ways)
        decided: Decided = {}
        for group, mine_sum in zip(self.groups, self.mine_sums, strict=True):
            mines = sum(mine_sum)
            if mines == 0:
                decided.update(dict.fromkeys(group, 0))
            elif mines == layouts * len(group):
                decided.update(dict.fromkeys(group, 1))
        return decided


# ---- States
# A state is one integer, with a lane of five bits for each clue, the first clue lowest. One
# subtraction then lays a mine for all the clues that it touches. No need is above 8, so the top
# bit of a lane is clear unless its need has gone below 0, and one `&` tests every lane for that.
#
#                          second first
#     the state 0, 1        00001 00000
#     a mine in group B     00001 00001
#     the difference       -1, which is ...11111 11111: the first clue has a mine too many

State = int
LANE = 5  # bits
LANE_MASK = (1 << LANE) - 1
TOP_OF_LANE = 1 << (LANE - 1)
FINISHED = 0  # the state in which no clue needs a mine


def pack_lanes(numbers: list[int]) -> State:
    """A number for each clue, packed as in a state."""
    state = 0
    for number in reversed(numbers):
        state = (state << LANE) | number
    return state


def below_zero_bits(lanes: int) -> State:
    """The top bit of each of so many lanes."""
    every_bit = (1 << (LANE * lanes)) - 1
    one_in_each_lane = every_bit // LANE_MASK  # just as 999999 // 99 is 01 01 01
    return one_in_each_lane * TOP_OF_LANE


def first_state(part: Part) -> State:
    return pack_lanes([needed for needed, _ in part])


def group_cells(part: Part) -> dict[State, Group]:
    """The groups, each under what one mine in it takes off the state."""
    effects: dict[int, State] = {}
    for place, (_, cells) in enumerate(part):
        one_in_lane = 1 << (LANE * place)
        for cell in cells:
            effects[cell] = effects.get(cell, 0) | one_in_lane
    groups: dict[State, Group] = {}
    for cell, one_mine in effects.items():
        groups.setdefault(one_mine, []).append(cell)
    return groups


@cache
def fillings(cells: int) -> list[tuple[int, int]]:
    """Each number of mines that so many cells can hold, with the ways to lay them.

    >>> fillings(3)
    [(0, 1), (1, 3), (2, 3), (3, 1)]
    """
    return [(mines, comb(cells, mines)) for mines in range(cells + 1)]


# ---- The sweep

# The price of a sweep. It is a step for each choice, and more where the integers are long.
STEPS_PER_CLUE = 10
STEPS_PER_GROUP = 3
LANES_PER_STEP = 100  # the steps above are paid again for each so many lanes in a state
CELLS_PER_FIELD = 20  # a typical tally has one field in use for each so many cells of the part

# A choice for one group: the state before, the mines laid, the ways to lay them, the state after.
# A large part has hundreds of thousands, so they are plain tuples, which are the quickest to make.
Choice = tuple[State, int, int, State]


class Sweep(NamedTuple):
    """Every path from the first state of a part. Those that reach FINISHED are its layouts."""

    groups: list[Group]
    choices: list[list[Choice]]  # a list for each group
    start: State
    width: int  # the bits that a field of a tally needs


def sweep(part: Part, budget: Budget) -> Sweep:
    """Find every state that can be reached. Raises Impossible if the part has no layout."""
    price = 1 + len(part) // LANES_PER_STEP  # long states make every step dearer
    budget.spend(price * STEPS_PER_CLUE * len(part))
    groups = group_cells(part)
    start = first_state(part)
    below_zero = below_zero_bits(len(part))
    room = pack_lanes([len(cells) for _, cells in part])  # the cells that each clue has left

    all_choices = []
    reached = {start: 1}  # each state, with the number of ways to reach it
    for one_mine, group in groups.items():
        room -= len(group) * one_mine
        group_fillings = fillings(len(group))
        choices: list[Choice] = []
        reached_next: dict[State, int] = {}
        for before, ways_before in reached.items():
            after = before
            for mines, ways in group_fillings:
                # A lane of `after` is below 0 if its clue has too many mines, and a lane of
                # `room - after` is if it has too few cells left. One test covers them both.
                if not ((after | (room - after)) & below_zero):
                    choices.append((before, mines, ways, after))
                    reached_next[after] = reached_next.get(after, 0) + ways_before * ways
                after -= one_mine
        budget.spend(price * (STEPS_PER_GROUP + len(choices)))
        all_choices.append(choices)
        reached = reached_next
    if FINISHED not in reached:
        raise Impossible

    largest_mine_sum = MOST_AROUND * reached[FINISHED]  # a full group in every layout
    swept = Sweep(list(groups.values()), all_choices, start, width=largest_mine_sum.bit_length())
    budget.spend(_long_product_steps(swept))
    return swept


def _long_product_steps(swept: Sweep) -> int:
    """What multiplying its tallies will cost, beyond the step that each choice has paid."""
    cells = sum(map(len, swept.groups))
    typical_tally_bits = swept.width * cells // CELLS_PER_FIELD
    return _count_choices(swept) * (product_steps(typical_tally_bits) - 1)


def _count_choices(swept: Sweep) -> int:
    return sum(map(len, swept.choices))


# ---- Tallies
# A tally says how many ways there are to lay 0 mines, 1 mine, 2 mines, and so on. It is one integer
# with a field of `width` bits for each. If the fields were pairs of decimal digits, the example at
# the top would have the tally 09 02 00: nine ways with two mines, two with one, and none with none.
#
#     one more mine in every layout is a shift               09 02 00  becomes  09 02 00 00
#     either these layouts or those is a sum                 02 00  +  09 00 00  =  09 02 00
#     one of these and then one of those is a product        03 00  *  03 00     =  09 00 00

Tally = int
Tallies = dict[State, Tally]


def tally_endings(swept: Sweep) -> list[Tallies]:
    """Before each group, and after the last: the ways to finish from each state that has any."""
    width = swept.width
    later = {FINISHED: 1}
    endings = [later]
    for choices in reversed(swept.choices):
        here: Tallies = {}
        for before, mines, ways, after in choices:
            if after in later:
                tally = (ways * later[after]) << (mines * width)
                here[before] = here.get(before, 0) + tally
        endings.append(here)
        later = here
    endings.reverse()
    return endings


def _tally_mine_sums(swept: Sweep, endings: list[Tallies]) -> list[Tally]:
    """For each group, its mines added up over all the layouts.

    The layouts that make a choice are the ways to reach it, times the ways to finish from it.
    """
    width = swept.width
    mine_sums = []
    beginnings = {swept.start: 1}  # the ways to reach each state
    endings_after_each_group = endings[1:]
    for choices, later in zip(swept.choices, endings_after_each_group, strict=True):
        beginnings_next: Tallies = {}
        mines_held: Tallies = {}  # the same, with a way counted once for each mine in this group
        for before, mines, ways, after in choices:
            if after in later:
                tally = (ways * beginnings[before]) << (mines * width)
                beginnings_next[after] = beginnings_next.get(after, 0) + tally
                if mines:
                    mines_held[after] = mines_held.get(after, 0) + mines * tally
        mine_sum = 0
        for after, tally in mines_held.items():
            mine_sum += _product(tally, later[after])
        mine_sums.append(mine_sum)
        beginnings = beginnings_next
    return mine_sums


def _product(one: Tally, other: Tally) -> Tally:
    """`one * other`. A long tally is mostly zeros below its fewest mines, and those are skipped."""
    zeros = _low_zeros(one)
    other_zeros = _low_zeros(other)
    return ((one >> zeros) * (other >> other_zeros)) << (zeros + other_zeros)


def _low_zeros(tally: Tally) -> int:
    """How many bits lie below the lowest 1."""
    lowest_one = tally & -tally  # this clears every other bit: 0b10100 becomes 0b00100
    return lowest_one.bit_length() - 1


def _read_count(
    part: Part, swept: Sweep, whole: Tally, mine_sums: list[Tally], steps: int
) -> Count:
    """Unpack the tally of the whole part, and those of its groups' mine sums."""
    width = swept.width
    field_mask = (1 << width) - 1
    fewest = _low_zeros(whole) // width
    shifts = range(fewest * width, whole.bit_length(), width)

    def fields(tally: Tally) -> list[int]:
        return [(tally >> shift) & field_mask for shift in shifts]

    return Count(
        part=part,
        cells=frozenset(chain.from_iterable(swept.groups)),
        groups=swept.groups,
        fewest=fewest,
        ways=fields(whole),
        mine_sums=[fields(mine_sum) for mine_sum in mine_sums],
        steps=steps,
    )


# ---- Counting a part
# Most parts are thin lines of clues, which are quick to sweep in the order that they come in. One
# that turns out to be slow is put in a better order, and swept again.

PART_STEPS = 600_000  # the most work that the sweep of one part may take
THIN_STEPS = 300  # the most that a thin part takes for each of its clues
NARROWED_CLUES = 500  # with more clues than this, finding a better order is itself too slow
CACHED_CLUES = 50  # a part with more clues is not remembered, so that the cache stays small
TALLY_BITS_PER_STEP = 7000  # adding tallies costs another step for each so many bits


def count(part: Part, budget: Budget) -> Count:
    """Count the layouts of a part. Raises Impossible if it has none."""
    budget.spend(len(part))
    if len(part) > NARROWED_CLUES:
        return _count_in_order(part, budget)
    if len(part) <= CACHED_CLUES:
        counted = _remembered_count_if_thin(part)
    else:
        counted = _count_if_thin(part)
    # A remembered count costs as much as a new one, or a result would depend on earlier questions.
    if counted is not None:
        budget.spend(counted.steps)
        return counted
    budget.spend(THIN_STEPS * len(part))  # this pays for the try that failed
    return _count_in_order(narrowed(part), budget)


def _count_if_thin(part: Part) -> Count | None:
    try:
        return _count_in_order(part, Budget(THIN_STEPS * len(part)))
    except OverBudget:
        return None


@lru_cache(maxsize=512)
def _remembered_count_if_thin(part: Part) -> Count | None:
    """A move leaves most parts as they were, so the same ones are asked for again and again."""
    return _count_if_thin(part)


def forget_counts() -> None:
    """Empty the cache, for a test or a benchmark that must start afresh."""
    _remembered_count_if_thin.cache_clear()


def _count_in_order(part: Part, budget: Budget) -> Count:
    left_before = budget.left
    with budget.at_most(PART_STEPS) as allowed:
        swept = sweep(part, allowed)
    # Adding tallies has a price of its own. It assumes that a tally has a field for each group.
    bits_added = swept.width * len(swept.groups)
    price = 1 + bits_added // TALLY_BITS_PER_STEP
    budget.spend(price * _count_choices(swept))
    endings = tally_endings(swept)
    whole = endings[0][swept.start]
    mine_sums = _tally_mine_sums(swept, endings)
    return _read_count(part, swept, whole, mine_sums, steps=left_before - budget.left)


def count_ways_only(part: Part, budget: Budget) -> Count:
    """A count with no mine sums. Unlike `count`, it never changes the order of the part."""
    with budget.at_most(PART_STEPS) as allowed:
        swept = sweep(part, allowed)
    whole = tally_endings(swept)[0][swept.start]
    return _read_count(part, swept, whole, mine_sums=[], steps=0)


# ---- Walking through a sweep, to build real layouts. The tallies keep a walk out of dead ends.


class Branch:
    """A choice for one group, which leads to at least one layout."""

    def __init__(self, mines: int, after: State, layouts: int) -> None:
        self.mines = mines
        self.after = after
        self.layouts = layouts  # how many it leads to


class Fork:
    """The point of a walk at which one group gets its mines."""

    def __init__(self, group: Group, choices: list[Choice], later: Tallies, width: int) -> None:
        self.group = group
        self.choices = choices
        self.later = later  # the ways to finish, from each state after this group
        self.width = width

    def branches(self, state: State, mines_left: int) -> list[Branch]:
        """The ways on from this state, if this group and the rest must hold so many mines."""
        field_mask = (1 << self.width) - 1
        branches = []
        for before, mines, ways, after in self.choices:
            if before == state and mines <= mines_left and after in self.later:
                shift = (mines_left - mines) * self.width
                ways_to_finish = (self.later[after] >> shift) & field_mask
                if ways_to_finish:
                    branches.append(Branch(mines, after, ways * ways_to_finish))
        return branches


def forks(swept: Sweep) -> list[Fork]:
    """A fork for each group, in the order of the sweep."""
    endings = tally_endings(swept)
    return [
        Fork(group, choices, later, swept.width)
        for group, choices, later in zip(swept.groups, swept.choices, endings[1:], strict=True)
    ]
