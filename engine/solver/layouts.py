"""All the layouts of a position: the counts of its parts, tied together by the mine total.

The cells that no clue touches are the outside. If the parts hold k mines, the outside holds the
rest in C(outside, mines - k) ways, so layouts with different k weigh differently. Everything here
is a whole number, so nothing is rounded and nothing overflows.
"""

from collections.abc import Iterator, Sequence
from math import comb, perm, prod
from operator import mul

from .budget import Budget, product_steps
from .clues import Impossible, split, without
from .sweep import Count, Group, count

Ratio = tuple[int, int]  # a chance, as a numerator and a denominator


class Census:
    """A count of all the layouts of a position."""

    def __init__(self, counts: Sequence[Count], unknown: int, mines: int, budget: Budget) -> None:
        """Raises Impossible unless these parts, among `unknown` cells, can hold `mines` in all."""
        self.counts, self.unknown, self.mines = counts, unknown, mines
        self.outside = unknown - sum(len(each.cells) for each in counts)
        self.spare = mines - sum(each.fewest for each in counts)  # once each part has its fewest
        # A part that always holds the same number of mines has no bearing on any other.
        self.loose = [each for each in counts if len(each.ways) > 1]
        span = sum(len(each.ways) - 1 for each in self.loose)
        budget.spend(_steps(self.loose, span, self.outside))
        # tails[i][k]: the weight of all that follows the first i loose parts, if they took k spare.
        self.tails = [outside_weights(self.outside, self.spare, span)]
        for each in reversed(self.loose):
            self.tails.append(_slide(each.ways, self.tails[-1]))
        self.tails.reverse()
        self.weight = self.tails[0][0]
        if not self.weight:
            raise Impossible("no layout fits both these numbers and the number of mines")

    def chances(self) -> Iterator[tuple[Group | None, Ratio]]:
        """The chance of a mine in a cell of each group, and last, as None, of the outside."""
        head, tails = [1], iter(self.tails[1:])  # head[k]: the ways for the parts so far to take k
        for each in self.counts:
            weights, whole = [1], each.ways[0]
            if len(each.ways) > 1:
                weights, whole = _slide(head, next(tails)), self.weight
                head = _convolve(head, each.ways)
            for group, share in zip(each.groups, each.shares, strict=True):
                yield group, (sum(map(mul, share, weights)), whole * len(group))
        if self.outside:
            weights = list(map(mul, head, self.tails[-1]))
            mines = sum(weight * (self.spare - k) for k, weight in enumerate(weights))
            yield None, (mines, self.weight * self.outside)

    def layouts(self) -> int:
        """How many layouts there are. With a large outside this is a giant, and slow to find."""
        (top, bottom), mines = self._factors()
        return top * comb(self.outside, mines) // bottom

    def share_of(self, whole: "Census") -> Ratio:
        """`self.layouts() / whole.layouts()`, with the giant factors cancelled beforehand."""
        ((a, b), mines), ((c, d), their_mines) = self._factors(), whole._factors()
        top, bottom = a * d, b * c
        safe, their_safe = self.outside - mines, whole.outside - their_mines
        pairs = (self.outside, whole.outside), (their_mines, mines), (their_safe, safe)
        for above, below in pairs:
            top *= perm(above, max(above - below, 0))  # these two lines make above! / below!
            bottom *= perm(below, max(below - above, 0))
        return top, bottom

    def _factors(self) -> tuple[Ratio, int]:
        """A ratio and a number m, such that the layouts are that ratio times C(outside, m)."""
        k = max(self.spare - self.outside, 0)
        fixed = prod([each.ways[0] for each in self.counts if len(each.ways) == 1])
        return (self.weight * fixed, self.tails[-1][k]), self.spare - k


def outside_weights(cells: int, spare: int, span: int) -> list[int]:
    """Numbers in proportion to C(cells, spare - k), for k from 0 to `span`.

    On a large board the binomials have 200,000 digits, but nearly all of their factors are common
    to them all, and are left out.
    """
    most, fewest = min(spare, cells), max(spare - span, 0)
    weights = [0] * (span + 1)
    if fewest <= most:
        weight = perm(cells - fewest, most - fewest)
        for mines in range(most, fewest - 1, -1):
            weights[spare - mines] = weight
            weight = weight * mines // (cells - mines + 1)
    return weights


def _slide(short: list[int], long: list[int]) -> list[int]:
    """For each k, the sum of short[j] * long[k + j]."""
    size = len(short)
    return [sum(map(mul, short, long[k : k + size])) for k in range(len(long) - size + 1)]


def _convolve(first: list[int], second: list[int]) -> list[int]:
    """For each k, the sum of first[j] * second[k - j]."""
    sums = [0] * (len(first) + len(second) - 1)
    for j, one in enumerate(second):
        for k, other in enumerate(first, j):
            sums[k] += one * other
    return sums


def _steps(loose: list[Count], span: int, outside: int) -> int:
    """About how much work the weighing takes, so that it can be refused before it starts."""
    bits = span * outside.bit_length() + sum(max(each.ways).bit_length() for each in loose)
    products = sum(len(each.ways) * (span + len(each.groups)) for each in loose)
    return products * (product_steps(bits // 3) + bits // 1000) // 3


def suppose(census: Census, cells: dict[int, int], budget: Budget) -> Census:
    """The layouts in which each of these cells is as given: 1 for a mine, 0 for safe."""
    budget.spend(50 + sum(5 + len(each.groups) for each in census.counts))
    kept = [each for each in census.counts if each.cells.isdisjoint(cells)]
    touched = [each for each in census.counts if not each.cells.isdisjoint(cells)]
    clues = without([clue for each in touched for clue in each.part], cells)
    counts = kept + [count(part, budget) for part in split(clues)]
    return Census(counts, census.unknown - len(cells), census.mines - sum(cells.values()), budget)
