"""What opening a cell could show, and the odds that each of those numbers would leave.

With two mines, four layouts fit this row. Cell 5 is safe in three of them:

    the index     0 1 2 3 4 5 6 7
                  . 1 * 1 . * . .      it is a mine
                  . 1 * 1 . . * .      it shows 1
                  * 1 . 1 * . . .      it shows 1
                  . 1 * 1 . . . *      it shows 0

>>> from mines import View
>>> from mines.solver.odds import analyse
>>> census = analyse(View.from_rows([".1.1...."], mines=2)).census
>>> foresight = Foresight(census.counts, census.unknown, census.mines, Budget(1000))
>>> for outcome in foresight.outcomes(foresight.now, 5, neighbours=[4, 6]):
...     risk = outcome.risks[outcome.cells.index(2)]
...     print(f"{outcome.number} shows {outcome.chance:.0%} of the time. Cell 2 is then {risk:.0%}")
1 shows 67% of the time. Cell 2 is then 50%
0 shows 33% of the time. Cell 2 is then 100%

The plain way is to write each number on the board and call `analyse`. But one guess may look
at hundreds of outcomes, so this file finds all those of a cell at once. It takes the board in three
pieces, and then multiplies them together:

    near       the cell's neighbours, with the parts that they belong to. These are swept afresh.
    far        the other parts. One sweep of them serves every cell that leaves them alone.
    outside    the cells that no clue touches. They are weighed as in layouts.py.

Read sweep.py first: the sweep here is a variant of that one.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from .budget import Budget
from .clues import Part
from .layouts import Weights, weigh_outside
from .sweep import (
    LANE,
    LANE_MASK,
    MOST_AROUND,
    STEPS_PER_GROUP,
    Count,
    Group,
    State,
    below_zero_bits,
    fillings,
    first_state,
    group_cells,
)

# ---- Ledgers
# A ledger describes a set of layouts in one integer. Its lowest field holds how many they are: the
# ways. Above that each group has a field, which holds the group's mines added up over the layouts.
# If the fields were pairs of decimal digits:
#
#                                                    B  A  ways
#     one mine among the 3 cells of A                   03 03
#     two mines among the 4 cells of B               12    06
#     both of those at once                          36 18 18
#
# So the chance of a mine in a cell of B is 36 / (18 * 4). To pool two sets of layouts is to add
# their ledgers. A ledger grows with the groups, so this is quicker than `count` only on few parts.

Ledger = int

LEDGER_BITS_PER_STEP = 5000  # work on a ledger costs another step for each so many bits


class LedgerFormat:
    """The arithmetic of the ledgers whose fields have `width` bits."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.field_mask = (1 << width) - 1

    def ways(self, ledger: Ledger) -> int:
        return ledger & self.field_mask

    def of_one_group(self, ways: int, mines: int) -> Ledger:
        """The ledger of a group that holds so many mines, in so many ways."""
        return ((ways * mines) << self.width) | ways

    def both(self, first: Ledger, first_groups: int, second: Ledger) -> Ledger:
        """Every layout of the first with every layout of the second, whose fields go on top.

        Each layout of one side comes up once for each way to lay the other side. In the example
        above, A's 03 03 is multiplied by B's 6 ways, and B's 12 by A's 3 ways.
        """
        first_ways = first & self.field_mask
        second_ways = second & self.field_mask
        second_groups_fields = second >> self.width
        above_first = self.width * (1 + first_groups)  # past its ways and each of its groups
        return first * second_ways + ((second_groups_fields * first_ways) << above_first)

    def risks(self, ledger: Ledger, sizes: list[int]) -> list[float]:
        """The chance of a mine in a cell of each group, where the groups have these sizes."""
        ways = self.ways(ledger)
        risks = []
        for size in sizes:
            ledger >>= self.width
            mines = ledger & self.field_mask
            risks.append(mines / (ways * size))
        return risks

    def price(self, groups: int) -> int:
        """The steps for one sum or product of ledgers that have so many groups."""
        return 1 + groups * self.width // LEDGER_BITS_PER_STEP


# ---- A sweep that counts for every number at once
# A state has a lane for each clue, as in sweep.py, and two more things above those:
#
#     | the mines laid in all | 8 less the mines round the opened cell | last clue | ... | first |
#
# The opened cell's lane counts down like that of a clue, but it may end on any number. So a sweep
# ends in several states, and each tells the number that the cell shows and the mines that it took.


class Finish:
    """The layouts with which a sweep ends in one state."""

    def __init__(self, number: int, laid: int, ledger: Ledger) -> None:
        self.number = number  # what the opened cell shows, or 0 if the sweep has no such cell
        self.laid = laid  # how many mines they have
        self.ledger = ledger


class SweepResult:
    """All the ways in which a sweep ends."""

    def __init__(self, groups: list[Group], finishes: list[Finish], mine_counts: list[int]) -> None:
        self.groups = groups  # in the order of their fields
        self.finishes = finishes
        self.mine_counts = mine_counts  # each number of mines that a finish has laid, lowest first


# What one mine in a group takes off the state, and then the group. `group_cells` gives these pairs.
GroupWithEffect = tuple[State, Group]


class PackedPart:
    """The clues of a part, or of several joined as one, packed as a sweep needs them."""

    def __init__(
        self, lanes: int, start: State, groups: list[GroupWithEffect], cells: frozenset[int]
    ) -> None:
        self.lanes = lanes  # how many clues there are, since each has a lane
        self.start = start  # the mines that each needs
        self.groups = groups
        self.cells = cells
        self.one_beside = 1 << (LANE * lanes)  # the effect of a mine beside the opened cell

    @staticmethod
    def of(part: Part) -> "PackedPart":
        groups = list(group_cells(part).items())
        cells = frozenset(cell for _, group in groups for cell in group)
        return PackedPart(len(part), first_state(part), groups, cells)

    @staticmethod
    def joining(parts: Sequence["PackedPart"]) -> "PackedPart":
        """These parts as one. The lanes of each go above those of the one before."""
        if len(parts) == 1:
            return parts[0]
        lanes = 0
        start = 0
        groups = []
        cells: frozenset[int] = frozenset()
        for part in parts:
            shift = LANE * lanes
            start |= part.start << shift
            groups += [(one_mine << shift, group) for one_mine, group in part.groups]
            cells |= part.cells
            lanes += part.lanes
        return PackedPart(lanes, start, groups, cells)

    def opening(self, cell: int, around: frozenset[int]) -> "PackedPart":
        """The same with this cell safe, and with the cells round it in groups of their own."""
        affected = around | {cell}
        groups = []
        for one_mine, group in self.groups:
            if affected.isdisjoint(group):
                groups.append((one_mine, group))
                continue
            beside = [at for at in group if at in around]
            if beside:
                groups.append((one_mine | self.one_beside, beside))
            others = [at for at in group if at not in affected]
            if others:
                groups.append((one_mine, others))
        from_outside = sorted(around - self.cells)
        if from_outside:
            groups.append((self.one_beside, from_outside))
        return PackedPart(self.lanes, self.start, groups, (self.cells | around) - {cell})

    def showing(self, number: int) -> "PackedPart":
        """The same with the opened cell as one more clue, which takes over its lane."""
        start = self.start | (number * self.one_beside)
        return PackedPart(self.lanes + 1, start, self.groups, self.cells)

    def sweep(self, ledgers: LedgerFormat, budget: Budget) -> SweepResult:
        """Count the layouts. The look-ahead does this very often, so it is written for speed.

        As in sweep.py, the groups are taken in turn, and each is given 0, 1, 2... mines.
        """
        field_mask = ledgers.field_mask
        below_zero = below_zero_bits(self.lanes)  # only the clues' lanes are ever tested
        one_laid = self.one_beside << LANE  # a 1 in the count of the mines laid in all
        # In each lane, `room` holds the cells that the clue has left.
        room = sum(one_mine * len(group) for one_mine, group in self.groups)
        start = self.start + MOST_AROUND * self.one_beside  # the opened cell's lane begins at 8
        reached: dict[State, Ledger] = {start: 1}  # each state, with the layouts that reach it
        # Field 0 of a ledger holds its ways, so the first group has field 1.
        for field, (one_mine, group) in enumerate(self.groups, start=1):
            room -= len(group) * one_mine
            shift = field * ledgers.width  # where the field of this group begins
            ledger_bits = shift + 1  # roughly a ledger's length so far, only for the price
            price = 1 + ledger_bits // LEDGER_BITS_PER_STEP
            budget.spend(STEPS_PER_GROUP + price * len(reached) * len(group))
            # With no mine in the group, a ledger stays as it is, if the clues still have room.
            reached_next = {}
            for state, ledger in reached.items():
                if not ((room - state) & below_zero):
                    reached_next[state] = ledger
            for mines, ways in fillings(len(group))[1:]:
                # Each mine adds to those laid in all, and comes off every lane that it touches.
                change = mines * (one_laid - one_mine)
                own_field = (ways * mines) << shift
                for before, ledger in reached.items():
                    after = before + change
                    # Every clue must need 0 or more, and no more than it has room for.
                    if not ((after | (room - after)) & below_zero):
                        # This is `ledgers.both`, written out to save a call.
                        with_group = ledger * ways + (ledger & field_mask) * own_field
                        reached_next[after] = reached_next.get(after, 0) + with_group
            reached = reached_next
        return self._read_finishes(reached)

    def _read_finishes(self, reached: dict[State, Ledger]) -> SweepResult:
        finishes = []
        for state, ledger in reached.items():
            above_the_clues = state >> (LANE * self.lanes)
            number = MOST_AROUND - (above_the_clues & LANE_MASK)
            laid = above_the_clues >> LANE
            finishes.append(Finish(number, laid, ledger))
        groups = [group for _, group in self.groups]
        mine_counts = sorted({finish.laid for finish in finishes})
        return SweepResult(groups, finishes, mine_counts)


# ---- The outcomes of opening a cell

MOST_OPENED = 3  # how many cells may be opened in turn. A ledger's fields have room for no more
PRECISION = 50  # a weight is rounded by less than one part in 2 ** PRECISION of all the layouts
STEPS_PER_WEIGHING = 50
STEPS_PER_OUTCOME = 10


class Scene:
    """The real position, or one that is imagined after opening some cells."""

    def __init__(self, parts: tuple[PackedPart, ...], outside: int, mines: int) -> None:
        self.parts = parts
        self.outside = outside  # how many cells no clue touches
        self.mines = mines


class Outcome(NamedTuple):
    """One number that an opened cell may show."""

    number: int  # it counts only the mines among the neighbours that were given
    chance: float  # given that the cell is safe
    scene: Scene  # the position that it leaves
    # These three lists have an item for each group, and then one for the outside, if there is any.
    risks: list[float]  # the chance of a mine in each of its cells
    sizes: list[int]  # how many cells it has
    cells: list[int | None]  # one of those cells, or None for the outside


class Foresight:
    """Follows a position, `now`, through the opening of one cell after another."""

    def __init__(self, counts: Sequence[Count], unknown: int, mines: int, budget: Budget) -> None:
        self.now = Scene(
            parts=tuple(PackedPart.of(each.part) for each in counts),
            outside=unknown - sum(len(each.cells) for each in counts),
            mines=mines,
        )
        self.budget = budget
        # A ledger's field must never overflow. An opened cell may bring 8 neighbours into the
        # frontier. Each of those is a mine or not, which at most doubles the ways: one more bit.
        frontier_ways = prod(sum(each.ways) for each in counts)
        ways_bits = frontier_ways.bit_length() + MOST_AROUND * MOST_OPENED
        self._weight_bits = ways_bits + PRECISION  # the outside's weights are rounded to this
        mines_bits = unknown.bit_length()
        # A field holds the ways to lay the frontier, times a weight of the outside, times mines.
        self._ledgers = LedgerFormat(width=ways_bits + self._weight_bits + mines_bits)
        self._far_sweeps: dict[tuple[PackedPart, ...], SweepResult] = {}

    def outcomes(self, scene: Scene, cell: int, neighbours: Iterable[int]) -> Iterator[Outcome]:
        """What opening this cell may lead to, likeliest first. It must not be a certain mine."""
        ledgers = self._ledgers

        # Cut the board into its three pieces.
        around = frozenset(neighbours)
        affected = around | {cell}
        far_parts = tuple([part for part in scene.parts if affected.isdisjoint(part.cells)])
        near_part = PackedPart.joining([part for part in scene.parts if part not in far_parts])
        opened = near_part.opening(cell, around)
        leaving_the_outside = affected - near_part.cells  # no clue touched these until now
        outside = scene.outside - len(leaving_the_outside)

        # Count the pieces, and multiply them together.
        far = self._sweep_far(far_parts)
        near = opened.sweep(ledgers, self.budget)
        by_number = self._whole_board_ledgers(near, far, outside, scene.mines)

        # Read each number's odds from its ledger, whose fields are near, then far, then outside.
        groups = near.groups + far.groups
        sizes = [len(group) for group in groups]
        cells: list[int | None] = [group[0] for group in groups]
        if outside > 0:
            sizes.append(outside)
            cells.append(None)
        ways = {number: ledgers.ways(ledger) for number, ledger in by_number.items()}
        all_ways = sum(ways.values())
        steps = STEPS_PER_OUTCOME + len(sizes) * ledgers.price(len(sizes))
        for number in sorted(ways, key=ways.__getitem__, reverse=True):
            self.budget.spend(steps)
            chance = ways[number] / all_ways
            after = Scene((*far_parts, opened.showing(number)), outside, scene.mines)
            risks = ledgers.risks(by_number[number], sizes)
            yield Outcome(number, chance, after, risks, sizes, cells)

    def _sweep_far(self, parts: tuple[PackedPart, ...]) -> SweepResult:
        if parts not in self._far_sweeps:
            joined = PackedPart.joining(parts)
            self._far_sweeps[parts] = joined.sweep(self._ledgers, self.budget)
        return self._far_sweeps[parts]

    def _whole_board_ledgers(
        self, near: SweepResult, far: SweepResult, outside: int, mines: int
    ) -> dict[int, Ledger]:
        """For each number that the cell can show, a ledger of near, far and outside together."""
        ledgers = self._ledgers
        self.budget.spend(self._weighing_steps(near, far))

        # The outside holds whatever mines are left. So it has a ledger for each number of mines
        # that near and far can lay between them.
        fewest = near.mine_counts[0] + far.mine_counts[0]
        most = near.mine_counts[-1] + far.mine_counts[-1]
        weights = _rounded_weights(outside, mines - fewest, most - fewest, self._weight_bits)
        outside_by_laid = {}
        for laid, weight in enumerate(weights, fewest):
            outside_by_laid[laid] = ledgers.of_one_group(weight, mines - laid)

        # The rest is far and outside together. It has a ledger for each number that near can lay.
        rest_by_laid = dict.fromkeys(near.mine_counts, 0)
        for laid_near in near.mine_counts:
            for finish in far.finishes:
                outside_ledger = outside_by_laid[laid_near + finish.laid]
                together = ledgers.both(finish.ledger, len(far.groups), outside_ledger)
                rest_by_laid[laid_near] += together

        by_number: dict[int, Ledger] = {}
        for finish in near.finishes:
            rest = rest_by_laid[finish.laid]
            if rest:  # or else the mine total rules this finish out
                whole_board = ledgers.both(finish.ledger, len(near.groups), rest)
                by_number[finish.number] = by_number.get(finish.number, 0) + whole_board
        return by_number

    def _weighing_steps(self, near: SweepResult, far: SweepResult) -> int:
        joins = len(near.mine_counts) * len(far.mine_counts) + len(near.finishes)
        products = 2 * joins  # `both` has two
        price = self._ledgers.price(len(near.groups) + len(far.groups))
        return STEPS_PER_WEIGHING + products * price


@lru_cache(maxsize=256)
def _rounded_weights(cells: int, spare: int, most_extra: int, bits: int) -> Weights:
    """The weights of an outside, scaled down to so many bits so that they fit in a ledger.

    They are rounded up. That turns no weight into 0, so a cell in doubt never looks safe.
    """
    weights = weigh_outside(cells, spare, most_extra)
    surplus_bits = max(max(weights).bit_length() - bits, 0)
    round_up = (1 << surplus_bits) - 1  # just as (n + 99) // 100 rounds a division by 100 up
    return [(weight + round_up) >> surplus_bits for weight in weights]
