"""The built-in players, and how the best of them guesses."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from ..grid import Grid
from ..placement import Dice, spared_cells
from ..planes import places
from ..terms import First, Size
from ..view import IS_OPEN, View
from .budget import Budget, OverBudget
from .clues import settle
from .coin_toss import forced_guess, is_coin_toss, later_tosses
from .endgame import perfect_play
from .layouts import Census, suppose
from .lookahead import Candidate, Lookahead, candidates
from .odds import Odds, analyse, safest_cell

# ---- Where the `best` player starts, and what it opens when no cell is safe.
# In order: search the end game to the last move, if it is small enough (`endgame`); take a 50/50
# that can never be avoided (`coin_toss`); look ahead from the safest cells (`lookahead`). Whatever
# runs out of budget gives way to the next, and in the end to the safest cell.

LOOK_STEPS = 300_000  # for the 50/50s and the look-ahead together
LATER_STEPS = 100_000  # for the 50/50s that may form later
LATER_WEIGHT = 0.9  # the share of such a gain that goes into a cell's score
CONTENDING = 0.8  # a cell with less than this share of the best safety is hardly ever the guess


class Reason(Enum):
    SAFEST = "safest"  # no cell is less likely to be a mine
    LEADS_ON = "leads on"  # not the safest, but likelier to spare the next guess
    COIN_TOSS = "coin toss"  # a 50/50 that nothing can settle
    UNAVOIDABLE = "unavoidable"  # under 50%, and a mine only where it is half of such a 50/50
    LATER_TOSS = "later toss"  # it was preferred for its bearing on a 50/50 that may yet form
    SEARCH = "search"  # it wins on the most layouts


class Guess(NamedTuple):
    cell: int
    reason: Reason
    win_chance: float | None = None  # with perfect play, if the end game was searched


def first_cell(view: View, first: First) -> int:
    """A corner is the likeliest cell to show a 0. Where a 0 is promised, further in opens more."""
    inset = 3 if view.rows * view.cols > 400 else 2
    cell = min(inset, (view.rows - 1) // 2) * view.cols + min(inset, (view.cols - 1) // 2)
    size = Size(view.rows, view.cols, view.total())
    return cell if len(spared_cells(size, *view.grid.cell(cell), first)) > 1 else 0


def guess(view: View, odds: Odds, explained: bool = False) -> Guess:
    """The cell that gives the best chance of winning, as far as the budgets can tell."""
    grid, shortlist = view.grid, candidates(view.grid, odds)
    if not shortlist:
        raise ValueError("there is nothing to open: every unopened cell is a mine")
    if play := perfect_play(grid, odds):
        reason = Reason.COIN_TOSS if is_coin_toss(view, odds, play.cell) else Reason.SEARCH
        return Guess(play.cell, reason, play.win_chance)
    cell = shortlist[0].cell
    if odds.census:
        with suppress(OverBudget):
            # A part that was slow to count is slower still to look ahead in, and has had its time.
            slowest = max((each.steps for each in odds.census.counts), default=0)
            budget = Budget(LOOK_STEPS - slowest)
            census = _cells_in_doubt(odds, odds.census, budget)
            if (forced := forced_guess(grid, odds, census, budget)) is not None:
                is_toss = odds.chance(forced) == 0.5
                return Guess(forced, Reason.COIN_TOSS if is_toss else Reason.UNAVOIDABLE)
            boosts = _boosts(grid, odds, census, shortlist)
            lookahead = Lookahead(grid, odds, census, budget)
            cell = lookahead.most_promising(shortlist, boosts)
            # Whether that decided it takes a second look, which only an explanation needs.
            is_other = explained and boosts and lookahead.most_promising(shortlist, {}) != cell
            if is_other and budget.left >= 0:
                return Guess(cell, Reason.LATER_TOSS)
    is_safest = odds.chance(cell) == odds.chance(shortlist[0].cell)
    return Guess(cell, Reason.SAFEST if is_safest else Reason.LEADS_ON)


def _boosts(grid: Grid, odds: Odds, census: Census, shortlist: list[Candidate]) -> dict[int, float]:
    """What each contender's score is multiplied by, for the 50/50s that may form later."""
    cells = [each.cell for each in shortlist if each.safety >= CONTENDING * shortlist[0].safety]
    gains = later_tosses(grid, odds, census, cells, Budget(LATER_STEPS)) if cells[1:] else {}
    return {cell: 1 + LATER_WEIGHT * gain for cell, gain in gains.items()}


def _cells_in_doubt(odds: Odds, census: Census, budget: Budget) -> Census:
    """The census without its proven mines. Parts fall apart at those, and count faster."""
    mines = {cell: 1 for cell in odds.mines if odds.position.unknown[cell]}
    return suppose(census, mines, budget) if mines else census


# ---- The players. Each is a function of what it sees: a view goes in and a turn comes out.


class Decision(NamedTuple):
    """Either cells that are all proven safe, or one guess."""

    cells: list[int]
    sure: bool


Strategy = Callable[[View, First, Dice], Decision]


def play_random(view: View, first: First, dice: Dice) -> Decision:
    """Any unopened cell."""
    return _random_guess(view, first, list(places(_opened(view), 0)), dice)


def play_simple(view: View, first: First, dice: Dice) -> Decision:
    """What single clues prove safe, or else any cell that they do not prove a mine."""
    settled = settle(view)
    if settled.safe:
        return Decision(settled.planes.indices(settled.safe), True)
    return _random_guess(view, first, settled.planes.indices(settled.unknown), dice)


def play_safest(view: View, first: First, dice: Dice) -> Decision:
    """What is proven safe, or else the first of the cells that are least likely to be a mine."""
    return _play_by_odds(view, first, safest_cell)


def play_best(view: View, first: First, dice: Dice) -> Decision:
    """What is proven safe, or else the guess that is most likely to win the game."""
    if 1 not in _opened(view):
        return Decision([first_cell(view, first)], _is_protected(view, first))
    return _play_by_odds(view, first, lambda view, odds: guess(view, odds).cell)


STRATEGIES: dict[str, Strategy] = {
    "random": play_random,
    "simple": play_simple,
    "safest": play_safest,
    "best": play_best,
}


def _play_by_odds(view: View, first: First, choose: Callable[[View, Odds], int]) -> Decision:
    settled = settle(view)
    if settled.safe:  # most turns end here, with nothing counted
        return Decision(settled.planes.indices(settled.safe), True)
    odds = analyse(view)
    if odds.safe:
        return Decision(odds.safe, True)
    return Decision([choose(view, odds)], _is_protected(view, first))


def _random_guess(view: View, first: First, cells: list[int], dice: Dice) -> Decision:
    return Decision([cells[dice.below(len(cells))]], _is_protected(view, first))


def _opened(view: View) -> bytes:
    return view.cells.encode().translate(IS_OPEN)


def _is_protected(view: View, first: First) -> bool:
    return (first != First.ANY or not view.mines) and 1 not in _opened(view)
