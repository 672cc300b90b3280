"""The built-in players, and how the best of them guesses.

A player is a function of what it sees: a view goes in, and a decision comes out. That is either
cells that are all proven safe, or one guess. In the first row below, the 1 at the end makes cell 1
a mine, and so cell 3 is safe. In the second, nothing is safe.

>>> play_best(View.from_rows(["1.1..."], mines=2), First.SAFE, Dice(0))
Decision(cells=[3], sure=True)
>>> play_best(View.from_rows([".1."], mines=1), First.SAFE, Dice(0))
Decision(cells=[0], sure=False)

When `best` has to guess, it does the first of these that applies:

1. Search the end game to the last move, if it is small enough (endgame.py).
2. Take a 50/50 that can never be avoided (coin_toss.py).
3. Look ahead from each of the safest cells (lookahead.py).

Whatever runs out of budget gives way to the next, and in the end to the safest cell.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from ..grid import Grid
from ..placement import Dice, spared_cells
from ..terms import First, Size
from ..view import View, count_unopened
from .budget import Budget, OverBudget
from .candidates import Candidate, candidates
from .clues import settle, unopened_cells
from .coin_toss import forced_guess, is_coin_toss, later_tosses
from .endgame import perfect_play
from .layouts import Census, suppose
from .lookahead import Lookahead
from .odds import Odds, analyse, safest_cell

# ---- The players, from the weakest to the strongest


class Decision(NamedTuple):
    """Either cells that are all proven safe, or one guess."""

    cells: list[int]
    sure: bool


Strategy = Callable[[View, First, Dice], Decision]


def play_random(view: View, first: First, dice: Dice) -> Decision:
    """Any unopened cell."""
    unopened = list(unopened_cells(view))
    return _without_proof(_any_of(unopened, dice), view, first)


def play_simple(view: View, first: First, dice: Dice) -> Decision:
    """What single clues prove safe, or else any cell that they do not prove a mine."""
    settled = settle(view)
    if settled.safe:
        return Decision(settled.planes.indices(settled.safe), sure=True)
    unknown = settled.planes.indices(settled.unknown)
    return _without_proof(_any_of(unknown, dice), view, first)


def play_safest(view: View, first: First, dice: Dice) -> Decision:
    """What is proven safe, or else the first of the cells that are least likely to be a mine."""
    safe = _some_safe_cells(view)
    if safe:
        return Decision(safe, sure=True)
    return _without_proof(safest_cell(view, analyse(view)), view, first)


def play_best(view: View, first: First, dice: Dice) -> Decision:
    """What is proven safe, or else the guess that is most likely to win the game."""
    if is_untouched(view):
        return _without_proof(first_cell(view, first), view, first)
    safe = _some_safe_cells(view)
    if safe:
        return Decision(safe, sure=True)
    return _without_proof(guess(view, analyse(view)).cell, view, first)


STRATEGIES: dict[str, Strategy] = {
    "random": play_random,
    "simple": play_simple,
    "safest": play_safest,
    "best": play_best,
}


def _some_safe_cells(view: View) -> list[int]:
    """Cells that are proven safe. The list is empty only if the full odds find none."""
    settled = settle(view)
    if settled.safe:  # most turns end here, with nothing counted
        return settled.planes.indices(settled.safe)
    return analyse(view).safe


def _without_proof(cell: int, view: View, first: First) -> Decision:
    """Open a cell that nothing proves. That is sure only as a first move that the rules protect."""
    start_is_protected = first != First.ANY
    has_no_mines = not view.mines  # a game always gives its total, so this is never None in play
    start_is_safe = start_is_protected or has_no_mines
    return Decision([cell], sure=start_is_safe and is_untouched(view))


def is_untouched(view: View) -> bool:
    """Whether no cell is open yet."""
    return count_unopened(view) == view.grid.size


def _any_of(cells: list[int], dice: Dice) -> int:
    return cells[dice.below(len(cells))]


# ---- Where `best` starts

SMALL_BOARD_CELLS = 400
SMALL_BOARD_INSET = 2  # how far in from the corner, along the diagonal
LARGE_BOARD_INSET = 3


def first_cell(view: View, first: First) -> int:
    """A corner is the likeliest cell to show a 0. Where a 0 is promised, further in opens more."""
    inset = SMALL_BOARD_INSET if view.grid.size <= SMALL_BOARD_CELLS else LARGE_BOARD_INSET
    middle_row = (view.rows - 1) // 2
    middle_col = (view.cols - 1) // 2
    row = min(inset, middle_row)
    col = min(inset, middle_col)
    size = Size(view.rows, view.cols, view.total())
    is_promised_a_zero = len(spared_cells(size, row, col, first)) > 1
    if is_promised_a_zero:
        return view.grid.index(row, col)
    return view.grid.index(0, 0)


# ---- How `best` guesses

LOOK_STEPS = 300_000  # for the forced 50/50s and the look-ahead together
LATER_STEPS = 100_000  # for the 50/50s that may form later
LATER_WEIGHT = 0.9  # the share of the gain from those that goes into a cell's score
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


def guess(view: View, odds: Odds, explained: bool = False) -> Guess:
    """The cell that gives the best chance of winning, as far as the budgets can tell.

    Finding out whether LATER_TOSS is the reason takes a second look, so it is done only for a
    guess that is to be `explained`. The cell is the same either way.
    """
    shortlist = candidates(view.grid, odds)
    if not shortlist:
        raise ValueError("there is nothing to open: every unopened cell is a mine")
    play = perfect_play(view.grid, odds)
    if play is not None:
        reason = Reason.COIN_TOSS if is_coin_toss(view, odds, play.cell) else Reason.SEARCH
        return Guess(play.cell, reason, play.win_chance)
    if odds.census is not None:
        with suppress(OverBudget):
            return _guess_by_looking(view.grid, odds, odds.census, shortlist, explained)
    return Guess(shortlist[0].cell, Reason.SAFEST)


def _guess_by_looking(
    grid: Grid, odds: Odds, census: Census, shortlist: list[Candidate], explained: bool
) -> Guess:
    """A forced 50/50 if there is one, or else the candidate that looks best a few moves on."""
    # A part that was slow to count is slower still to look ahead in. So the slowest count comes
    # off the budget, which may leave nothing for looking ahead.
    slowest = max((each.steps for each in census.counts), default=0)
    budget = Budget(LOOK_STEPS - slowest)
    census = _without_proven_mines(census, odds, budget)

    forced = forced_guess(grid, odds, census, budget)
    if forced is not None:
        reason = Reason.COIN_TOSS if odds.chance(forced) == 0.5 else Reason.UNAVOIDABLE
        return Guess(forced, reason)

    boosts = _boosts(grid, odds, census, shortlist)
    lookahead = Lookahead(grid, odds, census, budget)
    cell = lookahead.most_promising(shortlist, boosts)
    if explained and boosts:
        cell_without_boosts = lookahead.most_promising(shortlist, {})
        was_cut_short = budget.left < 0  # then the two looks may differ only for want of work
        if cell_without_boosts != cell and not was_cut_short:
            return Guess(cell, Reason.LATER_TOSS)
    if odds.chance(cell) == odds.chance(shortlist[0].cell):
        return Guess(cell, Reason.SAFEST)
    return Guess(cell, Reason.LEADS_ON)


def _without_proven_mines(census: Census, odds: Odds, budget: Budget) -> Census:
    """Parts fall apart at the mines that counting has proven, and are then quicker to sweep."""
    mines = {cell: 1 for cell in odds.mines if odds.constraints.unknown[cell]}
    if not mines:
        return census
    return suppose(census, mines, budget)


def _boosts(grid: Grid, odds: Odds, census: Census, shortlist: list[Candidate]) -> dict[int, float]:
    """What each contender's score is multiplied by, for the 50/50s that may form later."""
    least_safety = CONTENDING * shortlist[0].safety
    contenders = [each.cell for each in shortlist if each.safety >= least_safety]
    if len(contenders) < 2:
        return {}
    gains = later_tosses(grid, odds, census, contenders, Budget(LATER_STEPS))
    return {cell: 1 + LATER_WEIGHT * gain for cell, gain in gains.items()}
