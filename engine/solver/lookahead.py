"""Looking one move ahead: a good guess is likely to be safe, and likely to spare the next guess.

For each number that a cell could show, the position is counted again and given a worth. The
weights were fitted to the results of played games.
"""

from collections.abc import Iterable
from contextlib import suppress
from operator import truediv

from engine.solver.budget import Budget, OverBudget
from engine.solver.candidates import Candidate
from engine.solver.census import Census
from engine.solver.suppose import outcomes

ONE_SAFE = 0.98  # the worth of a position with one safe cell, which may well lead nowhere
MANY_SAFE = 1.07  # and what that rises towards, with more of them
DEAD = 0.5  # scales the score of a cell that can show only one number


def most_promising(census: Census, candidates: Iterable[Candidate], budget: Budget) -> int | None:
    """The best of the candidates that the budget reaches. They must come safest first."""
    choice, best = None, 0.0
    with suppress(OverBudget):
        for candidate in candidates:
            if candidate.safety * MANY_SAFE <= best:
                break
            score = _score(census, candidate, best, budget)
            if score > best + 1e-9:  # a tie goes to the earlier one, however the sums round
                choice, best = candidate.cell, score
    return choice


def _score(census: Census, candidate: Candidate, to_beat: float, budget: Budget) -> float:
    """The worth that opening a cell is expected to leave; a mine leaves none."""
    cell, safety, around, _ = candidate
    score = safety * MANY_SAFE  # at most; each outcome then takes off what it falls short by
    for after in outcomes(census, cell, around, budget):
        chance = truediv(*after.share_of(census))
        if chance > safety - 1e-9:
            return DEAD * safety * worth(after)
        score -= chance * (MANY_SAFE - worth(after))
        if score <= to_beat:
            break
    return score


def worth(census: Census) -> float:
    """About 1 if play can go on; if not, how safe the two best guesses are on average."""
    safe, risks = 0, []
    for group, (mines, layouts) in census.chances():
        cells = len(group) if group else census.outside
        if not mines:
            safe += cells
        elif mines < layouts:
            risks += [mines / layouts] * min(cells, 2)
    if not risks:
        return MANY_SAFE  # nothing is left in doubt: the game is won
    if safe:
        return MANY_SAFE - (MANY_SAFE - ONE_SAFE) / safe
    return 1 - sum(sorted(risks)[:2]) / 2
