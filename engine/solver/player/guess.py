"""Where the `best` player starts, and what it opens when no cell is safe.

In order: search the end game to the last move, if it is small enough (`endgame`); take a 50/50
that can never be avoided (`coin_toss`); look ahead from the safest cells (`lookahead`).
Whatever runs out of budget gives way to the next, and in the end to the safest cell.
"""

from contextlib import suppress

from engine.grid import Grid, places
from engine.placement import protected
from engine.solver.budget import Budget, OverBudget
from engine.solver.odds.chances import Odds
from engine.solver.odds.layouts import Census
from engine.solver.odds.suppose import suppose
from engine.solver.player.candidates import candidates
from engine.solver.player.coin_toss import forced_guess
from engine.solver.player.endgame import perfect_guess
from engine.solver.player.lookahead import Lookahead
from engine.view import View

ENDGAME_CELLS = 200  # the search goes three calls deeper for each, and Python stops at 1000
ENDGAME_LAYOUTS = 1000  # searching larger end games wins no more of them
ENDGAME_STEPS = 300_000
LOOK_STEPS = 300_000  # for the 50/50s and the look-ahead together


def first_cell(view: View, first: str) -> int:
    """A corner is the likeliest cell to show a 0. Where a 0 is promised, further in opens more."""
    inset = 3 if view.rows * view.cols > 400 else 2
    cell = min(inset, (view.rows - 1) // 2) * view.cols + min(inset, (view.cols - 1) // 2)
    return cell if len(protected(view.grid, view.mines, cell, first)) > 1 else 0


def guess(view: View, odds: Odds) -> int:
    """The cell that gives the best chance of winning, as far as the budgets can tell."""
    shortlist = candidates(view.grid, odds)
    if not shortlist:
        raise ValueError("there is nothing to open: every unopened cell is a mine")
    choice = None
    if odds.census:
        with suppress(OverBudget):
            budget = Budget(LOOK_STEPS)
            census = _cells_in_doubt(odds, odds.census, budget)
            choice = _endgame_guess(view.grid, odds, census)
            if choice is None:
                choice = forced_guess(view.grid, odds, census, budget)
            if choice is None:
                choice = Lookahead(view.grid, odds, budget).most_promising(census, shortlist)
    return shortlist[0].cell if choice is None else choice


def _cells_in_doubt(odds: Odds, census: Census, budget: Budget) -> Census:
    """The census without its proven mines. Parts fall apart at those, and count faster."""
    mines = {cell: 1 for cell in odds.mines if odds.position.unknown[cell]}
    return suppose(census, mines, budget) if mines else census


def _endgame_guess(grid: Grid, odds: Odds, census: Census) -> int | None:
    if census.unknown <= ENDGAME_CELLS and census.layouts() <= ENDGAME_LAYOUTS:
        cells = [cell for cell in places(odds.position.unknown, 1) if odds.chance(cell) < 1]
        with suppress(OverBudget):
            return perfect_guess(grid, census, cells, Budget(ENDGAME_STEPS))
    return None
