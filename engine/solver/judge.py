"""Judging a move by what the player could see: was it proven, or a guess?

Nothing here knows where the mines were or what the move went on to open, so luck plays no part.
"""

from collections.abc import Collection, Sequence
from enum import Enum
from math import dist
from typing import NamedTuple

from engine.solver.advice import Advice, hint, hint_near, why
from engine.solver.budget import OverBudget
from engine.solver.odds.chances import EXPERT_CELLS, Odds, analyse, counting_budget, safest_cell
from engine.solver.odds.clues import Impossible
from engine.solver.odds.suppose import suppose
from engine.solver.player.coin_toss import is_coin_toss
from engine.solver.player.guess import guess
from engine.view import View

LITTLE = 0.05  # a difference in the chance of a mine that is not worth blaming anyone for

safest = safest_cell  # the old name


class Kind(Enum):
    CERTAIN = "certain"
    FORCED = "forced"  # a guess where nothing was safe, or a 50/50 that nothing could settle
    NEEDLESS = "needless"  # any other guess: a safe cell was there
    MISTAKE = "mistake"  # it was sure to hit a mine
    UNKNOWN = "unknown"  # the position was too large to tell


class Verdict(NamedTuple):
    kind: Kind
    cell: int  # the riskiest of the cells at stake
    view: View  # what the player saw
    odds: Odds
    guesses: Sequence[int] = ()  # the cells in doubt that were risked together
    is_coin_toss: bool = False

    @property
    def chance(self) -> float:
        return self.odds.chance(self.cell)

    @property
    def is_mistake(self) -> bool:
        """Whether a loss on this move would be the player's own doing."""
        return self.kind in (Kind.MISTAKE, Kind.NEEDLESS)

    def missed(self) -> Advice | None:
        """The proof that the player overlooked: of the mine, or of the easiest safe cell.

        A large board is not all in sight, so there it is a safe cell near the move.
        """
        view, grid = self.view, self.view.grid
        if self.kind is not Kind.NEEDLESS:
            return why(view, self.cell) if self.chance == 1 else None
        nearest = min(self.odds.safe, key=lambda cell: dist(grid.cell(cell), grid.cell(self.cell)))
        return (hint_near(view, [nearest]) if grid.size > EXPERT_CELLS else None) or hint(view)

    def safer_choice(self) -> int | None:
        """A clearly better cell than that of a forced guess, if there was one.

        The strongest play often passes over the safest cell, so no risk that it takes is blamed.
        """
        odds, better = self.odds, safest_cell(self.view, self.odds)
        if self.is_coin_toss or self.chance <= odds.chance(better) + LITTLE:
            return None
        return better if self.chance > odds.chance(guess(self.view, odds).cell) + LITTLE else None


def judge(view: View, cells: Sequence[int], earlier: Collection[int] = ()) -> Verdict:
    """The verdict on opening these cells. The `earlier` ones were risked on the same view."""
    odds = analyse(view)
    cell = max(cells, key=odds.chance)
    if odds.chance(cell) in (0, 1):
        return Verdict(Kind.MISTAKE if odds.chance(cell) else Kind.CERTAIN, cell, view, odds)
    guesses = [each for each in dict.fromkeys([*earlier, *cells]) if 0 < odds.chance(each) < 1]
    if not odds.exact:
        return Verdict(Kind.UNKNOWN, cell, view, odds, guesses)
    is_toss = all(is_coin_toss(view, odds, each) for each in cells if odds.chance(each))
    if odds.safe and not is_toss:
        return Verdict(Kind.NEEDLESS, cell, view, odds, guesses)
    if _must_hold_a_mine(view, odds, guesses):
        return Verdict(Kind.MISTAKE, cell, view, odds, guesses)
    return Verdict(Kind.FORCED, cell, view, odds, guesses, is_toss)


def _must_hold_a_mine(view: View, odds: Odds, guesses: list[int]) -> bool:
    """Either half of a 50/50 is a fair guess, but both at once are sure to lose."""
    try:
        if odds.census and len(guesses) > 1:
            suppose(odds.census, dict.fromkeys(guesses, 0), counting_budget(view))
    except Impossible:
        return True
    except OverBudget:
        pass
    return False
