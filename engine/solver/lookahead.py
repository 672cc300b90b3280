"""Choosing a guess by looking ahead from the safest cells."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from heapq import nsmallest
from itertools import compress
from math import prod
from operator import not_
from typing import NamedTuple

from engine.grid import Grid, places
from engine.solver.budget import Budget, OverBudget
from engine.solver.layouts import Census
from engine.solver.odds import Odds
from engine.solver.outcomes import Foresight, Outcome, Scene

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
