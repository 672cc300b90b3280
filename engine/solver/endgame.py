"""Perfect play, once few enough layouts are left to list them.

Opening a cell loses on the layouts that have a mine there, and sorts the others by the number
that it shows. So the layouts that can be won out of a set are, for the best cell to open, the sum
of those that can be won out of each sort. A set of layouts is an integer with a bit for each.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ..grid import Grid
from ..view import View
from .budget import Budget, OverBudget
from .clues import Part
from .layouts import Census
from .odds import Odds
from .sweep import sweep, tally_endings

MOST_CELLS = 200  # the search goes three calls deeper for each, and Python stops at 1000
MOST_LAYOUTS = 1000
SEARCH_STEPS = 300_000

Layouts = int


class Probe(NamedTuple):
    """A cell, and what opening it would tell."""

    cell: int
    safe: Layouts
    sorts: list[Layouts]  # one for each number that it can show


class PerfectPlay(NamedTuple):
    cell: int  # the one to open first
    win_chance: float


def win_chance(view: View, odds: Odds) -> float | None:
    """The share of the layouts that perfect play wins. None if they are too many to search."""
    if odds.exact and not odds.in_doubt():
        return 1.0
    play = perfect_play(view.grid, odds)
    return play.win_chance if play else None


def perfect_play(grid: Grid, odds: Odds) -> PerfectPlay | None:
    """The best move where some cell is in doubt, if the end game is small enough to search."""
    census = odds.census
    if not census or (census.outside > MOST_CELLS and 0 < odds.outside < 1):
        return None
    if not 0 < len(odds.in_doubt()) <= MOST_CELLS or census.layouts() > MOST_LAYOUTS:
        return None
    budget, layouts = Budget(SEARCH_STEPS), census.layouts()
    try:
        wins, cell = Search(budget).best((1 << layouts) - 1, probes_of(grid, odds, census, budget))
    except OverBudget:
        return None
    return PerfectPlay(cell, wins / layouts)


class Search:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.known: dict[Layouts, int] = {}

    def best(self, layouts: Layouts, probes: list[Probe]) -> tuple[int, int]:
        """How many of these layouts perfect play wins, and the cell that it opens first."""
        self.budget.spend(5 + len(probes))
        useful = []
        for probe in probes:
            if safe := layouts & probe.safe:
                for sort in probe.sorts:
                    if shown := safe & sort:
                        break
                if shown == safe:
                    continue  # a dead cell can show only one number, and teaches nothing
                if safe == layouts:  # there is no risk, so nothing can be better
                    return self.wins_after(probe, layouts, probes, 0), probe.cell
                useful.append(probe)
        return self.best_risk(layouts, useful) if useful else _last_hope(layouts, probes)

    def best_risk(self, layouts: Layouts, probes: list[Probe]) -> tuple[int, int]:
        probes.sort(key=lambda probe: (layouts & probe.safe).bit_count(), reverse=True)
        most, cell = 0, probes[0].cell
        for probe in probes:
            if (layouts & probe.safe).bit_count() <= most:
                break  # this cell and the rest do not even survive as often as the best one wins
            wins = self.wins_after(probe, layouts, probes, most)
            if wins > most:
                most, cell = wins, probe.cell
        return most, cell

    def wins_after(self, probe: Probe, layouts: Layouts, probes: list[Probe], to_beat: int) -> int:
        """The wins if this cell is opened. It stops early once they cannot exceed `to_beat`."""
        wins = (layouts & probe.safe).bit_count()  # at most; each sort then takes off its losses
        for sort in probe.sorts:
            left = layouts & sort
            if left & left - 1:  # two layouts or more
                if left not in self.known:
                    self.known[left] = self.best(left, probes)[0]
                wins -= left.bit_count() - self.known[left]
                if wins <= to_beat:
                    break
        return wins


def _last_hope(layouts: Layouts, probes: list[Probe]) -> tuple[int, int]:
    """With only dead cells left, all that can be done is to bet on one layout."""
    return 1, max(probes, key=lambda probe: (layouts & probe.safe).bit_count()).cell


def probes_of(grid: Grid, odds: Odds, census: Census, budget: Budget) -> list[Probe]:
    """The cells in doubt, and before them the safe cells whose numbers could tell about those."""
    doubtful = odds.in_doubt()
    telling = {at for cell in doubtful for at in grid.around(cell)}.intersection(odds.safe)
    cells, layouts = [*sorted(telling), *doubtful], list_layouts(census, doubtful, budget)
    mined = dict.fromkeys(cells, 0)
    for place, mines in enumerate(layouts):
        for cell in mined.keys() & mines:
            mined[cell] |= 1 << place
    probes = []
    for cell in cells:
        safe = (1 << len(layouts)) - 1 ^ mined[cell]
        sorts = [safe]  # by the mines among the neighbours so far
        for other in grid.around(cell):
            if mine := mined.get(other):
                pairs = zip([*sorts, 0], [0, *sorts], strict=True)
                sorts = [same & ~mine | fewer & mine for same, fewer in pairs]
        probes.append(Probe(cell, safe, [sort for sort in sorts if sort]))
    return probes


# ---- List the layouts of a position. No choice is followed unless it leads to one.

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
