"""Perfect play, once few enough layouts are left to list them.

Opening a cell loses on the layouts that have a mine there. It sorts the others into piles, one for
each number that it can show. Each pile is a smaller game of the same kind, and a pile with one
layout is won. So a cell wins the sum of what perfect play wins in its piles, and perfect play opens
the cell that wins most.

A row of three cells with one mine has three layouts:

    the mine is in      A          B          C
    opening A           loses      shows 1    shows 0     two piles of one layout: it wins 2
    opening B           shows 1    loses      shows 1     one pile, a 50/50: it wins 1

>>> from mines.solver.odds import analyse
>>> view = View.from_rows(["..."], mines=1)
>>> perfect_play(view.grid, analyse(view))
PerfectPlay(cell=0, win_chance=0.6666666666666666)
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
from .sweep import State, forks, sweep

# Each cell that the search opens takes it three calls deeper, and Python stops at 1000 calls.
MOST_CELLS = 200
# A larger limit wins hardly any more games, and a full search of so many layouts would take longer
# than the rest of the game.
MOST_LAYOUTS = 1000
SEARCH_STEPS = 300_000
STEPS_PER_POSITION = 5  # for each position that is searched, besides a step for each of its cells

# A set of layouts is one integer, with a bit for each layout in the list. So 0b101 is the first and
# the third, `a & b` is the layouts in both sets, and `a.bit_count()` is the size of a set.
Layouts = int


class PerfectPlay(NamedTuple):
    cell: int  # the one to open first
    win_chance: float


class Probe(NamedTuple):
    """A cell, and what opening it would tell."""

    cell: int
    safe: Layouts
    piles: list[Layouts]  # the safe layouts again, with a set for each number that it can show


class BestCell:
    """The cell to open, and the number of layouts on which it wins."""

    def __init__(self, cell: int, wins: int) -> None:
        self.cell = cell
        self.wins = wins


def win_chance(view: View, odds: Odds) -> float | None:
    """The share of the layouts that perfect play wins, or None if they are too many to search."""
    if odds.exact and not odds.in_doubt():
        return 1.0
    play = perfect_play(view.grid, odds)
    return play.win_chance if play else None


def perfect_play(grid: Grid, odds: Odds) -> PerfectPlay | None:
    """The best move where some cell is in doubt, if the end game is small enough to search."""
    census = odds.census
    if census is None:
        return None
    cells_outside = census.outside
    chance_outside = odds.outside
    if cells_outside > MOST_CELLS and 0 < chance_outside < 1:
        return None  # the next test would say the same, but only after listing a huge outside
    if not 0 < len(odds.in_doubt()) <= MOST_CELLS:
        return None
    layout_count = census.layouts()
    if layout_count > MOST_LAYOUTS:
        return None
    budget = Budget(SEARCH_STEPS)
    try:
        probes = probes_of(grid, odds, census, budget)
        best = Search(budget).best(set_of_all(layout_count), probes)
    except OverBudget:
        return None
    return PerfectPlay(best.cell, best.wins / layout_count)


def set_of_all(layout_count: int) -> Layouts:
    """The set that has every one of so many layouts."""
    return (1 << layout_count) - 1


# ---- The search


class Search:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.known_wins: dict[Layouts, int] = {}  # many orders of moves lead to the same set

    def best(self, layouts: Layouts, probes: list[Probe]) -> BestCell:
        """The cell that perfect play opens, when these layouts are left."""
        self.budget.spend(STEPS_PER_POSITION + len(probes))
        risky = []
        for probe in probes:
            safe = layouts & probe.safe
            if not safe or not _tells_apart(probe, safe):
                continue  # it can tell nothing now, nor later, when fewer layouts are left
            if safe == layouts:  # it tells something at no risk, so nothing can be better
                return BestCell(probe.cell, self.wins_after(probe, layouts, probes, to_beat=0))
            risky.append(probe)
        if risky:
            return self._best_risk(layouts, risky)
        # No cell can tell anything, so all that can be done is to bet on one layout.
        safest = max(probes, key=lambda probe: (layouts & probe.safe).bit_count())
        return BestCell(safest.cell, wins=1)

    def _best_risk(self, layouts: Layouts, probes: list[Probe]) -> BestCell:
        def survivals(probe: Probe) -> int:
            return (layouts & probe.safe).bit_count()

        safest_first = sorted(probes, key=survivals, reverse=True)
        best_cell = safest_first[0].cell
        most_wins = 0
        for probe in safest_first:
            if survivals(probe) <= most_wins:
                break  # this cell and the rest do not even survive as often as the best one wins
            wins = self.wins_after(probe, layouts, safest_first, to_beat=most_wins)
            if wins > most_wins:
                best_cell = probe.cell
                most_wins = wins
        return BestCell(best_cell, most_wins)

    def wins_after(self, probe: Probe, layouts: Layouts, probes: list[Probe], to_beat: int) -> int:
        """The wins if this cell is opened. It stops early once they cannot exceed `to_beat`."""
        # Begin with the most that it could win, and let each pile take off its losses.
        wins = (layouts & probe.safe).bit_count()
        for pile in probe.piles:
            left = layouts & pile
            size = left.bit_count()
            if size > 1:
                if left not in self.known_wins:
                    self.known_wins[left] = self.best(left, probes).wins
                wins -= size - self.known_wins[left]
                if wins <= to_beat:
                    break
        return wins


def _tells_apart(probe: Probe, safe: Layouts) -> bool:
    """Whether the cell can show more than one number, among these layouts in which it is safe."""
    for pile in probe.piles:
        shown = safe & pile
        if shown:  # the first pile that has any of them either has them all, or leaves some out
            return shown != safe
    return False


# ---- What each cell would tell


def probes_of(grid: Grid, odds: Odds, census: Census, budget: Budget) -> list[Probe]:
    """The cells in doubt, and before them the safe cells whose numbers could tell about those."""
    in_doubt = odds.in_doubt()
    beside_doubt = {at for cell in in_doubt for at in grid.around(cell)}
    cells = sorted(beside_doubt.intersection(odds.safe)) + in_doubt

    layouts = list_layouts(census, in_doubt, budget)
    mined_in = dict.fromkeys(cells, 0)  # for each cell, the layouts that have a mine there
    for place, mines in enumerate(layouts):
        this_layout = 1 << place
        for cell in mined_in.keys() & mines:
            mined_in[cell] |= this_layout

    probes = []
    for cell in cells:
        safe = set_of_all(len(layouts)) & ~mined_in[cell]
        neighbours = [mined_in[at] for at in grid.around(cell) if mined_in.get(at)]
        probes.append(Probe(cell, safe, _sort_by_number(safe, neighbours)))
    return probes


def _sort_by_number(layouts: Layouts, neighbours: list[Layouts]) -> list[Layouts]:
    """Sort layouts by how many neighbours are mines, given the layouts in which each is one."""
    piles = [layouts]  # piles[n] holds those with n mines among the neighbours so far
    for mined in neighbours:
        next_piles = []
        moving_up = 0  # a layout with a mine in this neighbour moves up to the next pile
        for pile in piles:
            next_piles.append((pile & ~mined) | moving_up)
            moving_up = pile & mined
        piles = [*next_piles, moving_up]
    return [pile for pile in piles if pile]


# ---- Listing the layouts. No choice is followed unless it leads to one.

Mines = tuple[int, ...]  # the cells that are mines, in a layout or in the beginning of one

MINES_PER_STEP = 4  # copying a layout costs a step, and another for each so many of its mines
CHOICES_PER_STEP = 16  # so many choices of a sweep can be looked through in a step


def list_layouts(census: Census, in_doubt: Sequence[int], budget: Budget) -> list[Mines]:
    """Every layout. An outside that is not in doubt is the same in them all, and is left out."""
    budget.spend(census.layouts() * (1 + census.mines // MINES_PER_STEP))
    outside = census.outside_among(in_doubt)
    layouts = []
    for taken, beginnings in _frontier_layouts(census, budget).items():
        if not outside:  # the mines of the parts are the whole layout
            layouts += beginnings
            continue
        left_over = census.spare - taken
        for outside_mines in combinations(outside, left_over):
            layouts += [beginning + outside_mines for beginning in beginnings]
    return layouts


def _frontier_layouts(census: Census, budget: Budget) -> dict[int, list[Mines]]:
    """The ways to lay all the parts, listed under how many extra mines they take.

    They grow a part at a time. A beginning goes on only if the rest of the board can finish it.
    """
    begun: dict[int, list[Mines]] = {0: [()]}  # with no part yet, there is one way: lay nothing
    for counted, weights_after in zip(census.counts, census.weights_after, strict=True):
        longer: dict[int, list[Mines]] = {}
        for extra in range(counted.most_extra() + 1):
            can_finish = [taken for taken in begun if weights_after[taken + extra] > 0]
            if not can_finish:
                continue
            for own_mines in _part_layouts(counted.part, counted.fewest + extra, budget):
                for taken in can_finish:
                    joined = [beginning + own_mines for beginning in begun[taken]]
                    longer.setdefault(taken + extra, []).extend(joined)
        begun = longer
    return begun


def _part_layouts(part: Part, mines: int, budget: Budget) -> list[Mines]:
    """The layouts of a part that have so many mines, found by every path through its sweep."""
    swept = sweep(part, budget)
    paths: dict[Mines, State] = {(): swept.start}  # the mines laid so far, and the state they leave
    for fork in forks(swept):
        budget.spend(len(paths) * len(fork.choices) // CHOICES_PER_STEP)
        longer = {}
        for laid, state in paths.items():
            for branch in fork.branches(state, mines - len(laid)):
                for more in combinations(fork.group, branch.mines):
                    longer[laid + more] = branch.after
        paths = longer
    return list(paths)
