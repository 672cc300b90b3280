"""Choosing a guess: which cells are worth a look, what each could show, and what that is worth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import nsmallest
from itertools import compress
from math import prod
from operator import not_
from typing import NamedTuple

from ..grid import Grid
from ..planes import places
from .budget import Budget, OverBudget
from .clues import Part
from .layouts import Census, outside_weights
from .odds import Odds
from .sweep import CHOICES, LANE, Count, Group, State, group_cells, lanes, top_bits

# ---- The cells that are worth considering as a guess, in the order that they deserve it

FRONTIER_CELLS = 200  # the safest so many of the cells that a clue touches
FRINGE_CELLS = 4  # and so many of the cells just beyond those


class Candidate(NamedTuple):
    cell: int
    safety: float
    clear: float  # roughly the chance that all of its neighbours in doubt are safe


def candidates(grid: Grid, odds: Odds) -> list[Candidate]:
    """Safest first. Of equals, the likelier to clear its neighbours: a corner before the middle."""
    frontier, unknown = odds.frontier, odds.position.unknown

    def describe(cell: int) -> Candidate:
        safeties = [1 - frontier.get(at, odds.outside) for at in in_doubt_around(grid, odds, cell)]
        clear = prod(sorted(safeties))  # sorted, so that equal products round alike
        return Candidate(cell, 1 - odds.chance(cell), clear)

    safest = nsmallest(FRONTIER_CELLS, frontier, key=odds.chance)
    fringe = {at for cell in safest for at in grid.around(cell) if unknown[at]} - frontier.keys()
    chosen = [*map(describe, safest)] + nsmallest(FRINGE_CELLS, map(describe, fringe), key=_rank)
    # Cells far from any clue differ only in how many neighbours they have, so one stands for all.
    for cell in _fewest_neighbours_first(grid, unknown):
        if cell not in frontier and cell not in fringe:
            chosen.append(describe(cell))
            break
    return sorted((each for each in chosen if odds.chance(each.cell) < 1), key=_rank)


def in_doubt_around(grid: Grid, odds: Odds, cell: int) -> list[int]:
    """The unopened neighbours that are not proven mines."""
    unknown, chances, outside = odds.position.unknown, odds.frontier, odds.outside
    return [at for at in grid.around(cell) if unknown[at] and chances.get(at, outside) < 1]


def _rank(candidate: Candidate) -> tuple[float, float, int]:
    return -candidate.safety, -candidate.clear, candidate.cell


def _fewest_neighbours_first(grid: Grid, unknown: bytes) -> Iterator[int]:
    planes = grid.planes
    cells = planes.pack(unknown)
    in_square = planes.unpack(planes.around(cells) & 15 * cells)  # 0 unless the cell is unknown
    for count in range(1, 10):
        yield from places(in_square, count)


# ---- The sweep of `sweep.py`, made to count for every number that a cell could show in one pass.
# Above the needs of the clues, a state also keeps the mines laid round that cell, and those laid in
# all. With each state goes a ledger. That is one integer with a field for each group, which sums
# the group's mines over all the ways to the state, and below those a field for the ways themselves.
# Ledgers grow with the groups, so this is quicker than `count` only for the few parts near a cell.

Ledger = int


class Swept(NamedTuple):
    groups: list[Group]
    ledgers: list[tuple[int, int, Ledger]]  # each after the number shown and the mines laid
    laid: list[int]  # the numbers of mines that occur there, lowest first


class Stretch:
    """The clues of one or more parts, and their groups in the order of a sweep."""

    def __init__(
        self, clues: int, start: State, groups: list[tuple[State, Group]], cells: frozenset[int]
    ) -> None:
        self.clues, self.start, self.cells = clues, start, cells
        self.groups = groups  # each with what one mine in it takes off the state
        self.one_round = 1 << LANE * clues  # what a mine round the opened cell takes off

    @staticmethod
    def of(part: Part) -> "Stretch":
        start, groups = lanes([needed for needed, _ in part]), group_cells(part)
        cells = frozenset(cell for group in groups.values() for cell in group)
        return Stretch(len(part), start, [*groups.items()], cells)

    @staticmethod
    def joining(stretches: Sequence["Stretch"]) -> "Stretch":
        if len(stretches) == 1:
            return stretches[0]
        clues, start, groups, cells = 0, 0, [], frozenset[int]()
        for each in stretches:
            start |= each.start << LANE * clues
            groups += [(one_mine << LANE * clues, group) for one_mine, group in each.groups]
            cells |= each.cells
            clues += each.clues
        return Stretch(clues, start, groups, cells)

    def opening(self, cell: int, around: frozenset[int]) -> "Stretch":
        """The same with this cell safe, and the cells round it in groups of their own."""
        groups, affected = [], around | {cell}
        for one_mine, group in self.groups:
            if not affected.isdisjoint(group):
                if beside := [at for at in group if at in around]:
                    groups.append((one_mine | self.one_round, beside))
                group = [at for at in group if at not in affected]
            if group:
                groups.append((one_mine, group))
        if fresh := sorted(around - self.cells):
            groups.append((self.one_round, fresh))
        return Stretch(self.clues, self.start, groups, (self.cells | around) - {cell})

    def showing(self, number: int) -> "Stretch":
        """The same with the opened cell as one more clue."""
        start = self.start | number * self.one_round
        return Stretch(self.clues + 1, start, self.groups, self.cells)

    def sweep(self, width: int, budget: Budget) -> Swept:
        """Count the layouts, in ledgers whose fields have `width` bits."""
        below_zero, one_laid = top_bits(self.clues), self.one_round << LANE
        room = sum(one_mine * len(group) for one_mine, group in self.groups)
        reached = {self.start + 8 * self.one_round: 1}
        lowest, field = (1 << width) - 1, 1
        for one_mine, group in self.groups:
            room -= len(group) * one_mine
            field <<= width
            budget.spend(3 + len(reached) * len(group) * ledger_steps(field.bit_length()))
            following = {at: ledger for at, ledger in reached.items() if not room - at & below_zero}
            for mines, ways in CHOICES[len(group)][1:]:
                change, entry = mines * (one_laid - one_mine), mines * ways * field
                for before, ledger in reached.items():
                    after = before + change
                    if not (after | room - after) & below_zero:
                        ledger = ledger * ways + (ledger & lowest) * entry
                        following[after] = following.get(after, 0) + ledger
            reached = following
        ledgers = [
            (8 - state % one_laid // self.one_round, state // one_laid, ledger)
            for state, ledger in reached.items()
        ]
        amounts = sorted({laid for _, laid, _ in ledgers})
        return Swept([group for _, group in self.groups], ledgers, amounts)


def ledger_steps(bits: int) -> int:
    """The work of adding to a ledger of this length."""
    return 1 + bits // 5000


# ---- The outcomes of opening a cell
# Only the clues near the cell are swept afresh. The far ones are swept once, and the outside is
# weighed as in `layouts.py`. Each number then has one ledger: near groups, far groups, outside.

MOST_OPENED = 3  # the fields of a ledger have room for so many cells to be opened in turn
PRECISION = 50  # weights are rounded up, by less than a part in 2 ** PRECISION of all the layouts


class Scene(NamedTuple):
    """A position in thought."""

    stretches: tuple[Stretch, ...]
    outside: int  # the cells that no clue touches
    mines: int


class Outcome(NamedTuple):
    chance: float  # of this number, given that the cell is safe
    scene: Scene
    # These three go by groups, with the outside last if there is one.
    risks: list[float]  # the chance of a mine in each of its cells
    sizes: list[int]
    cells: list[int | None]  # one of its cells; None for the outside


class Foresight:
    """Follows a position, `now`, through the opening of one cell after another."""

    def __init__(self, counts: Sequence[Count], unknown: int, mines: int, budget: Budget) -> None:
        stretches = tuple(Stretch.of(each.part) for each in counts)
        self.now = Scene(stretches, unknown - sum(len(each.cells) for each in counts), mines)
        self.budget = budget
        ways_bits = prod(sum(each.ways) for each in counts).bit_length() + 8 * MOST_OPENED
        self.weight_bits = ways_bits + PRECISION
        self.width = ways_bits + self.weight_bits + unknown.bit_length()
        self.lowest = (1 << self.width) - 1  # the field of a ledger that counts the ways
        self._far: dict[tuple[Stretch, ...], Swept] = {}

    def outcomes(self, scene: Scene, cell: int, neighbours: Iterable[int]) -> Iterator[Outcome]:
        """What opening this cell may lead to, likeliest first. It must not be a certain mine."""
        around, lowest, width = frozenset(neighbours), self.lowest, self.width
        affected = around | {cell}
        apart = tuple([each for each in scene.stretches if affected.isdisjoint(each.cells)])
        touched = Stretch.joining([each for each in scene.stretches if each not in apart])
        opened, outside = (
            touched.opening(cell, around),
            scene.outside - len(affected - touched.cells),
        )
        if apart not in self._far:
            self._far[apart] = Stretch.joining(apart).sweep(width, self.budget)
        near, far = opened.sweep(width, self.budget), self._far[apart]
        by_number = self._weigh(near, far, outside, scene.mines)
        groups = near.groups + far.groups
        sizes = [*map(len, groups)] + [outside] * (outside > 0)
        cells = [group[0] for group in groups] + [None] * (outside > 0)
        fields = [(place * width, size) for place, size in enumerate(sizes, 1)]
        whole = sum(by_number.values()) & lowest
        for number in sorted(by_number, key=lambda shown: -(by_number[shown] & lowest)):
            self.budget.spend(10 + len(fields) * ledger_steps(len(fields) * width))
            ledger, ways = by_number[number], by_number[number] & lowest
            risks = [(ledger >> shift & lowest) / (ways * size) for shift, size in fields]
            after = Scene((*apart, opened.showing(number)), outside, scene.mines)
            yield Outcome(ways / whole, after, risks, sizes, cells)

    def _weigh(self, near: Swept, far: Swept, outside: int, mines: int) -> dict[int, Ledger]:
        """A ledger of the whole board for each number that the mine total allows."""
        lowest, width = self.lowest, self.width
        work = len(near.laid) * len(far.laid) + len(near.ledgers)
        self.budget.spend(50 + 2 * work * ledger_steps(width * len(near.groups + far.groups)))
        fewest, most = near.laid[0] + far.laid[0], near.laid[-1] + far.laid[-1]
        weights = _rounded_weights(outside, mines - fewest, most - fewest, self.weight_bits)
        beyond = {}  # by the mines laid near: the ways to lay the others, and the fields for those
        for laid in near.laid:
            ledger = in_outside = 0
            for _, more, far_ledger in far.ledgers:
                weighed = weights[laid + more - fewest] * far_ledger
                ledger += weighed
                in_outside += (weighed & lowest) * (mines - laid - more)
            fields = ledger >> width | in_outside << width * len(far.groups)
            beyond[laid] = ledger & lowest, fields << width * (1 + len(near.groups))
        sums: dict[int, Ledger] = {}
        for number, laid, ledger in near.ledgers:
            ways, fields = beyond[laid]
            if ways:
                sums[number] = sums.get(number, 0) + ways * ledger + (ledger & lowest) * fields
        return sums


@lru_cache(maxsize=256)
def _rounded_weights(cells: int, spare: int, span: int, bits: int) -> list[int]:
    """Rounding up turns no weight into 0, so a cell that is in doubt never looks safe."""
    weights = outside_weights(cells, spare, span)
    dropped = max(max(weights).bit_length() - bits, 0)
    return [-(-weight >> dropped) for weight in weights]


# ---- Looking ahead: a good guess is likely to be safe, and likely to spare the next guess.
# Each number that a cell could show leaves a position with some worth, about 1 if play can go on. A
# cell's score is the worth that it is expected to leave, and a mine leaves none.

ONE_SAFE = 0.98  # the worth of a position with one safe cell, which may well lead nowhere
MANY_SAFE = 1.07  # and what that rises towards, with more of them
FEW_SAFE = 2  # up to so many are opened in thought, to see where they do lead
DEPTH = 2  # how many cells are opened in thought after the guess
PROGRESS = 0.01  # the worth of having opened one more cell
TIE = 1e-9  # scores this close are equal but for rounding
MOST_PARTS = 12  # on a large board the riskiest parts are forgotten, and count as outside

Path = tuple[int, ...]  # the cells opened in thought, the guess first


class Sequel(NamedTuple):
    """The next cell to open in thought. The outcome is worth `base + share * its score`."""

    cell: int
    safety: float
    depth: int
    base: float
    share: float

    def worth(self, score: float) -> float:
        return min(self.base + self.share * score, MANY_SAFE)


class Lookahead:
    def __init__(self, grid: Grid, odds: Odds, census: Census, budget: Budget) -> None:
        self.grid, self.odds = grid, odds
        counts = sorted(census.counts, key=lambda each: min(map(odds.chance, each.cells)))
        self.foresight = Foresight(counts[:MOST_PARTS], census.unknown, census.mines, budget)

    def most_promising(self, candidates: list[Candidate], boosts: Mapping[int, float]) -> int:
        """The best of the candidates that the budget reaches, each score times its boost."""
        choice, best = candidates[0].cell, 0.0
        boosted = [(cell, safety, boosts.get(cell, 1.0)) for cell, safety, _ in candidates]
        with suppress(OverBudget):
            for cell, safety, boost in sorted(boosted, key=lambda each: -each[1] * each[2]):
                if safety * boost * MANY_SAFE <= best:
                    break
                score = boost * self.score(self.foresight.now, (cell,), safety, DEPTH, best / boost)
                if score > best + TIE:
                    choice, best = cell, score
        return choice

    def score(self, scene: Scene, path: Path, safety: float, depth: int, to_beat: float) -> float:
        """The score of the path's last cell. It stops early once that cannot exceed `to_beat`.

        It starts from the most that it could be. Each outcome takes off what it is seen to fall
        short at a glance, and only then what a deeper look shows.
        """
        score, deeper = safety * MANY_SAFE, []
        around = [at for at in in_doubt_around(self.grid, self.odds, path[-1]) if at not in path]
        for outcome in self.foresight.outcomes(scene, path[-1], around):
            chance, (most, sequel) = safety * outcome.chance, _glance(outcome, depth)
            score -= chance * (MANY_SAFE - most)
            if score <= to_beat:
                return score
            if sequel:
                deeper.append((chance, most, outcome.scene, sequel))
        for chance, most, after, sequel in deeper:
            needed = (most - (score - to_beat) / chance - sequel.base) / sequel.share
            found = self.score(after, (*path, sequel.cell), sequel.safety, sequel.depth, needed)
            score -= chance * (most - sequel.worth(found))
            if score <= to_beat + TIE:
                break
        return score


def _glance(outcome: Outcome, depth: int) -> tuple[float, Sequel | None]:
    """The worth of an outcome; or else the most that it could be, and where to look next."""
    risks, sizes = outcome.risks, outcome.sizes
    if risks.count(0) + risks.count(1) == len(risks):
        return MANY_SAFE, None  # the game is won
    least = min(risks)
    cell, size = outcome.cells[risks.index(least)], sizes[risks.index(least)]
    if not least:
        safe = sum(compress(sizes, map(not_, risks)))
        if cell is None or not depth or safe > FEW_SAFE:
            return MANY_SAFE - (MANY_SAFE - ONE_SAFE) / safe, None
        sequel = Sequel(cell, 1, depth - 1, PROGRESS, 1)
    else:
        second = least if size > 1 else sorted(risks)[1]
        worth = 1 - (least + second) / 2  # one good guess may not be enough
        if cell is None or depth < DEPTH or not depth:
            return worth, None
        # The safest cell is not always the one that would be guessed, so it counts for half.
        sequel = Sequel(cell, 1 - least, 0, worth / 2 + PROGRESS, 1 / 2)
    return sequel.worth(sequel.safety * MANY_SAFE), sequel
