"""Looking ahead: a good guess is likely to be safe, and likely to spare the next guess.

For each number that a cell could show, the position is counted again and given a worth, about 1
if play can go on. A cell's score is the worth that it is expected to leave, and a mine leaves none.
The weights were fitted to the results of played games.
"""

from collections.abc import Iterator
from contextlib import suppress
from operator import truediv

from engine.grid import Grid
from engine.solver.budget import Budget, OverBudget
from engine.solver.odds.chances import Odds
from engine.solver.odds.layouts import Census
from engine.solver.odds.suppose import outcomes
from engine.solver.player.candidates import Candidate, in_doubt_around

ONE_SAFE = 0.98  # the worth of a position with one safe cell, which may well lead nowhere
MANY_SAFE = 1.07  # and what that rises towards, with more of them
FEW_SAFE = 2  # up to so many are opened in thought, to see where they do lead
DEPTH = 2  # how many cells are opened in thought after the guess
PROGRESS = 0.01  # the worth of having opened one more cell
TIE = 1e-9  # scores this close are equal but for rounding

Path = tuple[int, ...]  # the cells opened in thought, the guess first


class Lookahead:
    def __init__(self, grid: Grid, odds: Odds, budget: Budget) -> None:
        self.grid, self.odds, self.budget = grid, odds, budget

    def most_promising(self, census: Census, candidates: list[Candidate]) -> int:
        """The best of the candidates that the budget reaches. They must come safest first."""
        choice, best = candidates[0].cell, 0.0
        with suppress(OverBudget):
            for candidate in candidates:
                if candidate.safety * MANY_SAFE <= best:
                    break
                score = self.score(census, candidate, best)
                if score > best + TIE:
                    choice, best = candidate.cell, score
        return choice

    def score(self, census: Census, candidate: Candidate, to_beat: float) -> float:
        """It stops early once the score cannot exceed `to_beat`."""
        path = (candidate.cell,)
        score = candidate.safety * MANY_SAFE  # at most; each outcome takes off what it falls short
        for chance, after in self.outcomes(census, path):
            score -= chance * (MANY_SAFE - self.worth(after, path, DEPTH))
            if score <= to_beat:
                break
        return score

    def worth(self, census: Census, path: Path, depth: int) -> float:
        safe, at_a_glance, next_cell = _glance(census)
        if next_cell is None or not depth:
            return at_a_glance
        if 0 < safe <= FEW_SAFE:
            return min(self.expected(census, (*path, next_cell), depth - 1) + PROGRESS, MANY_SAFE)
        if not safe and depth == DEPTH:
            # The safest cell is not always the one that would be guessed, so it counts for half.
            return (at_a_glance + self.expected(census, (*path, next_cell), 0)) / 2 + PROGRESS
        return at_a_glance

    def expected(self, census: Census, path: Path, depth: int) -> float:
        found = self.outcomes(census, path)
        return sum(chance * self.worth(after, path, depth) for chance, after in found)

    def outcomes(self, census: Census, path: Path) -> Iterator[tuple[float, Census]]:
        """For each number that the last cell of the path can show: its chance, and what is left."""
        around = [at for at in in_doubt_around(self.grid, self.odds, path[-1]) if at not in path]
        for after in outcomes(census, path[-1], around, self.budget):
            yield truediv(*after.share_of(census)), after


def _glance(census: Census) -> tuple[int, float, int | None]:
    """The number of safe cells, the worth without looking further, and the safest cell.

    That cell is None if it lies outside, or if the game is won.
    """
    safe, risks, least, safest = 0, [], 1.0, None
    for group, (mines, layouts) in census.chances():
        cells, risk = len(group) if group else census.outside, mines / layouts
        if risk < least:
            least, safest = risk, group[0] if group else None
        if not mines:
            safe += cells
        elif mines < layouts:
            risks += [risk] * min(cells, 2)
    if not risks:
        return safe, MANY_SAFE, None
    if safe:
        return safe, MANY_SAFE - (MANY_SAFE - ONE_SAFE) / safe, safest
    return 0, 1 - sum(sorted(risks)[:2]) / 2, safest  # one good guess may not be enough
