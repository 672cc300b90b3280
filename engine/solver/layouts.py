"""All the layouts of a position: the counts of its parts, tied together by the mine total.

The unknown cells that a clue touches are the frontier, and the others are the outside. Whatever
mines the parts do not hold lie outside, so a layout of a part counts once for each way to fill the
outside. This row has two mines:

    A 1 B 1 C x x x      the part                  the outside             layouts
                         1 mine, in B              1 mine, in 3 ways       3
                         2 mines, in A and C       no mine, in 1 way       1

>>> part = (1, (0, 2)), (1, (2, 4))
>>> budget = Budget(1000)
>>> census = take_census([count(part, budget)], unknown=6, mines=2, budget=budget)
>>> census.layouts()
4
>>> census.chances().frontier[2].as_fraction()  # the cell B
Fraction(3, 4)

Each part must have its fewest mines, and any that it holds beyond those are its extra mines. The
mines that are left when every part has its fewest are spare. Above, one is spare.

On a large board the number of layouts has 200,000 digits. So the work is done with weights: whole
numbers that are in proportion to the numbers of layouts, but far shorter. Nothing is rounded.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb, nextafter, perm, prod
from operator import mul
from typing import NamedTuple

from .budget import Budget, product_steps
from .clues import Clue, Decided, Impossible, split, without
from .sweep import Count, count

WRONG_TOTAL = "no layout fits both these numbers and the number of mines"
JUST_ABOVE_0 = nextafter(0, 1)
JUST_BELOW_1 = nextafter(1, 0)

# Say that the parts laid so far have taken k of the spare mines. Then `weights[k]` is in proportion
# to the ways to finish the board. Above, the outside has the weights [3, 1]: it can be filled in 3
# ways if the part takes no spare mine, and in 1 way if the part takes one.
Weights = list[int]


class Ratio:
    """A fraction that is not put in its lowest terms, since that is slow for long numbers."""

    def __init__(self, top: int, bottom: int) -> None:
        self.top = top
        self.bottom = bottom

    def as_fraction(self) -> Fraction:
        return Fraction(self.top, self.bottom)

    def as_float(self) -> float:
        """The quotient, kept off 0 and 1 if only rounding would put it there."""
        quotient = self.top / self.bottom
        if quotient == 0 and self.top != 0:
            return JUST_ABOVE_0
        if quotient == 1 and self.top != self.bottom:
            return JUST_BELOW_1
        return quotient


class Chances:
    """The exact chances of a mine."""

    def __init__(self, frontier: dict[int, Ratio], outside: Ratio) -> None:
        self.frontier = frontier  # for each cell that a clue touches
        self.outside = outside  # for any other unknown cell


class Census(NamedTuple):
    """A count of all the layouts of a position. `take_census` makes one."""

    counts: Sequence[Count]  # one for each part
    unknown: int  # how many cells there are, in the parts and the outside together
    mines: int  # how many mines those hold
    outside: int  # how many of those cells no clue touches
    spare: int  # how many mines are left when every part has its fewest
    outside_weights: Weights
    weights_after: list[Weights]  # for each part, those of the later parts and the outside
    weight: int  # that of all the layouts together

    def chances(self) -> Chances:
        """A cell's chance is the weight of the layouts with a mine there, out of them all."""
        frontier = {}
        ways_before = [1]  # the ways for the parts so far to take 0 extra mines, 1, and so on
        for counted, weights_after in zip(self.counts, self.weights_after, strict=True):
            if counted.most_extra() > 0:
                # The rest is every other part, before this one or after it, and the outside.
                weights_of_the_rest = _weights_with(ways_before, weights_after)
                whole_weight = self.weight
                ways_before = _ways_together(ways_before, counted.ways)
            else:  # it always holds the same number of mines, so the rest has no bearing on it
                weights_of_the_rest = [1]
                whole_weight = counted.ways[0]
            for group, mine_sum in zip(counted.groups, counted.mine_sums, strict=True):
                weight_of_mines = _sum_of_products(mine_sum, weights_of_the_rest)
                chance = Ratio(weight_of_mines, whole_weight * len(group))
                for cell in group:
                    frontier[cell] = chance
        return Chances(frontier, self._outside_chance(ways_before))

    def _outside_chance(self, ways_of_the_parts: list[int]) -> Ratio:
        if self.outside == 0:
            return Ratio(1, 2)  # no cell has this chance, so any that proves nothing will do
        weight_of_mines = 0
        for extra, ways in enumerate(ways_of_the_parts):
            mines_outside = self.spare - extra
            weight_of_mines += ways * self.outside_weights[extra] * mines_outside
        return Ratio(weight_of_mines, self.weight * self.outside)

    def outside_among(self, unknown_cells: Iterable[int]) -> list[int]:
        """Those of these cells that belong to no part."""
        frontier = {cell for counted in self.counts for cell in counted.cells}
        return [cell for cell in unknown_cells if cell not in frontier]

    def layouts(self) -> int:
        """How many layouts there are. With a large outside this is a giant, and slow to find."""
        scale = self._scale()
        return comb(self.outside, self._most_outside()) * scale.top // scale.bottom

    def share_of(self, whole: "Census") -> Ratio:
        """`self.layouts() / whole.layouts()`, without working out either giant.

        Each is its `_scale` times the ways for its outside to hold its most mines. Those ways are
        cells! / (mines! * safe!), and the factorials of the one nearly cancel those of the other.
        """
        our_mines = self._most_outside()
        our_safe = self.outside - our_mines
        their_mines = whole._most_outside()
        their_safe = whole.outside - their_mines
        their_scale = whole._scale()
        factors = [
            self._scale(),
            Ratio(their_scale.bottom, their_scale.top),  # upside down, to divide by it
            _factorial_ratio(self.outside, whole.outside),
            # The mines and the safe cells are below the line in those ways, so theirs go on top.
            _factorial_ratio(their_mines, our_mines),
            _factorial_ratio(their_safe, our_safe),
        ]
        return Ratio(prod(each.top for each in factors), prod(each.bottom for each in factors))

    def _most_outside(self) -> int:
        """The most mines that the outside can be left with."""
        return min(self.spare, self.outside)

    def _scale(self) -> Ratio:
        """The number of layouts, divided by the ways for the outside to hold its most mines.

        Both are giants, but they are in the same proportion as their weights, which are short.
        """
        # The weights leave out the parts that take no extra mines.
        ways_left_out = prod(each.ways[0] for each in self.counts if each.most_extra() == 0)
        extra = self.spare - self._most_outside()
        return Ratio(self.weight * ways_left_out, self.outside_weights[extra])


def take_census(counts: Sequence[Count], unknown: int, mines: int, budget: Budget) -> Census:
    """Raises Impossible unless these parts, among `unknown` cells, can hold `mines` in all."""
    outside = unknown - sum(len(each.cells) for each in counts)
    spare = mines - sum(each.fewest for each in counts)
    varying = [each for each in counts if each.most_extra() > 0]
    most_extra = sum(each.most_extra() for each in varying)
    budget.spend(_census_steps(varying, most_extra, outside))

    # Start from the outside alone, and take in the parts from the last to the first.
    outside_weights = weigh_outside(outside, spare, most_extra)
    weights = outside_weights
    weights_after = []
    for counted in reversed(counts):
        weights_after.append(weights)
        if counted.most_extra() > 0:
            weights = _weights_with(counted.ways, weights)
    weights_after.reverse()
    weight = weights[0]  # every part has been taken in, so none is left to take an extra mine
    if weight == 0:
        raise Impossible(WRONG_TOTAL)
    return Census(counts, unknown, mines, outside, spare, outside_weights, weights_after, weight)


def suppose(census: Census, cells: Decided, budget: Budget) -> Census:
    """The layouts in which these cells are as given. Raises Impossible if there are none."""
    budget.spend(_suppose_steps(census))
    counts = []
    changed_clues: list[Clue] = []
    for counted in census.counts:
        if counted.cells.isdisjoint(cells):
            counts.append(counted)
        else:
            changed_clues += counted.part
    for part in split(without(changed_clues, cells)):
        counts.append(count(part, budget))
    unknown = census.unknown - len(cells)
    mines = census.mines - sum(cells.values())
    return take_census(counts, unknown, mines, budget)


# ---- The arithmetic


def weigh_outside(cells: int, spare: int, most_extra: int) -> Weights:
    """Numbers in proportion to C(cells, spare - extra), for each `extra` up to `most_extra`.

    C(n, k) is the number of ways to choose k cells out of n. Nearly all the factors of those
    numbers are common to them all, and are left out. Here C(1000, 200) and C(1000, 199), which have
    over 200 digits, are as 801 to 200:

    >>> weigh_outside(1000, 200, 1)
    [801, 200]
    """
    most = min(spare, cells)
    fewest = max(spare - most_extra, 0)
    weights = [0] * (most_extra + 1)
    if fewest > most:
        return weights
    # The first weight is the product of all that the loop divides by, so no division is rounded.
    weight = perm(cells - fewest, most - fewest)
    for mines in range(most, fewest - 1, -1):
        weights[spare - mines] = weight
        # C(cells, mines - 1) is C(cells, mines) * mines / (cells - mines + 1).
        weight = weight * mines // (cells - mines + 1)
    return weights


def _weights_with(ways: list[int], weights: Weights) -> Weights:
    """The weights of some cells together with others, which take k extra mines in `ways[k]` ways.

    Below, the others take none in 1 way and one in 2 ways. That gives 1 * 100 + 2 * 10 if no
    spare mine has been taken before them, and 1 * 10 + 2 * 1 if one has.

    >>> _weights_with([1, 2], [100, 10, 1])
    [120, 12]
    """
    together = []
    for taken in range(len(weights) - len(ways) + 1):
        together.append(_sum_of_products(ways, weights[taken : taken + len(ways)]))
    return together


def _ways_together(first: list[int], second: list[int]) -> list[int]:
    """The ways for two sets of cells to take 0 extra mines between them, 1, and so on."""
    together = [0] * (len(first) + len(second) - 1)
    for first_extra, first_ways in enumerate(first):
        for second_extra, second_ways in enumerate(second):
            together[first_extra + second_extra] += first_ways * second_ways
    return together


def _sum_of_products(first: list[int], second: list[int]) -> int:
    return sum(map(mul, first, second))


def _factorial_ratio(above: int, below: int) -> Ratio:
    """above! / below!, with the common factors left out."""
    if above >= below:
        return Ratio(perm(above, above - below), 1)
    return Ratio(1, perm(below, below - above))


# ---- The prices. They are paid beforehand, so that work which is too long is never begun.

PRODUCTS_PER_STEP = 3  # of short numbers
WEIGHT_BITS_PER_STEP = 1000  # adding weights costs another step for each so many bits
TYPICAL_SHORTENING = 3  # the longest weight has about so many times the bits of a typical factor
SUPPOSE_STEPS = 50
SUPPOSE_STEPS_PER_PART = 5


def _census_steps(varying: list[Count], most_extra: int, outside: int) -> int:
    """About how much work it takes to weigh these parts, and then to find their chances."""
    longest_bits = most_extra * outside.bit_length()
    products = 0
    for counted in varying:
        longest_bits += max(counted.ways).bit_length()
        products += len(counted.ways) * (most_extra + len(counted.groups))
    multiplying = product_steps(longest_bits // TYPICAL_SHORTENING)
    adding = longest_bits // WEIGHT_BITS_PER_STEP
    return products * (multiplying + adding) // PRODUCTS_PER_STEP


def _suppose_steps(census: Census) -> int:
    groups = sum(len(each.groups) for each in census.counts)
    return SUPPOSE_STEPS + SUPPOSE_STEPS_PER_PART * len(census.counts) + groups
