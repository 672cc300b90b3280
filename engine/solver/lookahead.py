"""Looking ahead: a good guess is likely to be safe, and likely to spare the next guess.

Each number that a cell could show leaves a position with some worth. That is about 1 if play can go
on safely, and otherwise about the safety of the next guess. A mine leaves no worth. A cell's score
is the worth that it can be expected to leave, and the cell with the best score is guessed.

In a row of three cells with one mine, each cell is safe two times in three. But they do not score
alike:

    an end         either number tells where the mine is     2/3 * 1.07        = 0.71
    the middle     it shows 1, and leaves a 50/50            2/3 * about 0.5   = 0.35

>>> from mines import View
>>> from mines.solver.odds import analyse
>>> view = View.from_rows(["..."], mines=1)
>>> odds = analyse(view)
>>> lookahead = Lookahead(view.grid, odds, odds.census, Budget(1000))
>>> for cell in 0, 1:
...     print(round(lookahead.score_guess(cell, safety=2 / 3, to_beat=0), 2))
0.71
0.35

A cell is opened "in thought" when each number that it could show is imagined, and nothing is
played. After the guess a few more cells may be opened in that way, to see where it leads.

The cells to try come from candidates.py, and what each could show comes from outcomes.py.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..grid import Grid
from .budget import Budget, OverBudget
from .candidates import Candidate, maybe_safe_around
from .layouts import Census
from .odds import Odds
from .outcomes import MOST_OPENED, Foresight, Outcome, Scene
from .sweep import Count

# These four were tuned by play. tests/benchmarks/strength/regret.py tries other values.
ONE_SAFE = 0.98  # the worth of a position with one safe cell, which may well lead nowhere
MANY_SAFE = 1.07  # the worth of one with very many safe cells, and the most that any is worth
FEW_SAFE = 2  # a number of safe cells. With no more than this, one of them is opened in thought
PROGRESS = 0.01  # the worth of having opened one more cell

DEPTH = MOST_OPENED - 1  # how many cells may be opened in thought after the guess
TIE = 1e-9  # scores this close are equal but for rounding
MOST_PARTS = 12  # on a large board the riskiest parts are forgotten, and count as outside

Path = tuple[int, ...]  # the cells that have been opened in thought, the guess first


class Sequel(NamedTuple):
    """The cell to open next in thought, whose score will tell what an outcome is worth.

    The outcome is worth `base + share * score`, but never more than MANY_SAFE.
    """

    outcome: Outcome
    cell: int
    safety: float
    depth: int  # how many more cells may be opened after it
    base: float  # the worth that the outcome has whatever the cell scores
    share: float  # how much of the cell's score is added: all of it, or half

    def worth(self, score: float) -> float:
        return min(self.base + self.share * score, MANY_SAFE)

    def most_worth(self) -> float:
        """The worth if every number that the cell can show is as good as can be."""
        return self.worth(self.safety * MANY_SAFE)

    def score_for(self, worth: float) -> float:
        """The score that would make the outcome worth this much."""
        return (worth - self.base) / self.share


class Lookahead:
    """Scores the guesses of one position, for as long as the budget lasts."""

    def __init__(self, grid: Grid, odds: Odds, census: Census, budget: Budget) -> None:
        self.grid = grid
        self.odds = odds
        self.foresight = Foresight(
            _safest_parts(census, odds), census.unknown, census.mines, budget
        )

    def most_promising(self, candidates: list[Candidate], boosts: Mapping[int, float]) -> int:
        """The candidate with the best score. A cell that has a boost gets its score times that."""

        def boosted_safety(candidate: Candidate) -> float:
            return candidate.safety * boosts.get(candidate.cell, 1.0)

        best_cell = candidates[0].cell
        best_score = 0.0
        with suppress(OverBudget):  # then the best so far will have to do
            for candidate in sorted(candidates, key=boosted_safety, reverse=True):
                if boosted_safety(candidate) * MANY_SAFE <= best_score:
                    break  # even the best of outcomes would not save this cell, or any after it
                boost = boosts.get(candidate.cell, 1.0)
                to_beat = best_score / boost
                score = boost * self.score_guess(candidate.cell, candidate.safety, to_beat)
                if score > best_score + TIE:
                    best_cell = candidate.cell
                    best_score = score
        return best_cell

    def score_guess(self, cell: int, safety: float, to_beat: float) -> float:
        """The score of a guess. The work stops early once that cannot exceed `to_beat`."""
        return self._score(self.foresight.now, (cell,), safety, DEPTH, to_beat)

    def _score(self, scene: Scene, path: Path, safety: float, depth: int, to_beat: float) -> float:
        """The score of the last cell of the path.

        It starts from the most that it could be, and only ever falls. So a poor cell can be given
        up before the slow work is done.
        """
        cell = path[-1]
        around = [at for at in maybe_safe_around(self.grid, self.odds, cell) if at not in path]
        score = safety * MANY_SAFE

        # First each outcome takes off as much as it is seen to fall short at a glance.
        sequels = []
        for outcome in self.foresight.outcomes(scene, cell, around):
            sequel = _sequel(outcome, depth)
            if sequel is None:
                worth = _worth_at_a_glance(outcome)
            else:
                worth = sequel.most_worth()
                sequels.append(sequel)
            chance = safety * outcome.chance
            score -= chance * (MANY_SAFE - worth)
            if score <= to_beat:
                return score

        # Then each that has a sequel takes off whatever more a deeper look shows.
        for sequel in sequels:
            chance = safety * sequel.outcome.chance
            most_worth = sequel.most_worth()
            # Whatever worth this outcome loses, the score loses `chance` times as much. So the
            # score's lead is gone once the outcome has lost lead / chance.
            lead = score - to_beat
            worth_needed = most_worth - lead / chance
            next_score = self._score(
                scene=sequel.outcome.scene,
                path=(*path, sequel.cell),
                safety=sequel.safety,
                depth=sequel.depth,
                to_beat=sequel.score_for(worth_needed),
            )
            score -= chance * (most_worth - sequel.worth(next_score))
            if score <= to_beat + TIE:
                break
        return score


def _safest_parts(census: Census, odds: Odds) -> list[Count]:
    def least_risk(counted: Count) -> float:
        return min(map(odds.chance, counted.cells))

    return sorted(census.counts, key=least_risk)[:MOST_PARTS]


# ---- The worth of one outcome


def _worth_at_a_glance(outcome: Outcome) -> float:
    """The worth of an outcome, judged only by its safe cells or else by its safest guesses."""
    if _is_won(outcome):
        return MANY_SAFE
    least = min(outcome.risks)
    if least == 0:
        # With one safe cell, the worth falls short of MANY_SAFE by this whole gap. With two it
        # falls short by half of the gap, with three by a third, and so on.
        gap = MANY_SAFE - ONE_SAFE
        return MANY_SAFE - gap / _count_safe_cells(outcome)
    # One good guess may not be enough, so the two safest cells count alike.
    safest = outcome.risks.index(least)
    if outcome.sizes[safest] > 1:
        second_least = least
    else:
        second_least = sorted(outcome.risks)[1]
    return 1 - (least + second_least) / 2


def _sequel(outcome: Outcome, depth: int) -> Sequel | None:
    """The cell to open next in thought, or None if a glance at this outcome will do."""
    if depth == 0 or _is_won(outcome):
        return None
    least = min(outcome.risks)
    cell = outcome.cells[outcome.risks.index(least)]
    if cell is None:  # the safest cells are in the outside, and no one of them is singled out
        return None
    if least == 0:
        if _count_safe_cells(outcome) > FEW_SAFE:
            return None
        return Sequel(outcome, cell, safety=1, depth=depth - 1, base=PROGRESS, share=1)
    # No cell is safe, so the next would be a second guess. That is looked into only if it comes
    # straight after the first guess, with no safe cell opened between them.
    follows_the_guess = depth == DEPTH
    if not follows_the_guess:
        return None
    # The safest cell is not always the one that would be guessed, so it counts for only half.
    base = _worth_at_a_glance(outcome) / 2 + PROGRESS
    return Sequel(outcome, cell, safety=1 - least, depth=0, base=base, share=1 / 2)


def _is_won(outcome: Outcome) -> bool:
    """Whether no cell is left in doubt."""
    for risk in outcome.risks:
        if 0 < risk < 1:
            return False
    return True


def _count_safe_cells(outcome: Outcome) -> int:
    safe = 0
    for risk, size in zip(outcome.risks, outcome.sizes, strict=True):
        if risk == 0:
            safe += size
    return safe
