"""Judging a move by what the player could see: was it proven, or a guess?

A `Verdict` here is on a move. The `verdict` of advice.py is another thing: what a cell is.

Nothing here knows where the mines were or what the move went on to open, so luck plays no part.
Take a board of one row, with two mines:

    A 1 B C D E      No cell is safe, so opening any of them is a forced guess.
    1 A 1 B C D      A is a mine, so B is safe. Opening A is a mistake, and opening D is a
                     needless guess, even if it turns out well.
"""

from collections.abc import Collection, Sequence
from enum import Enum
from functools import cached_property
from math import dist

from ..terms import BAD_LUCK, MISTAKE
from ..view import View
from .advice import Advice, hint, hint_near, why
from .budget import OverBudget
from .clues import Impossible
from .coin_toss import is_coin_toss
from .layouts import suppose
from .odds import EXPERT_CELLS, Odds, analyse, counting_budget, safest_cell
from .player import guess

LITTLE = 0.05  # a difference in the chance of a mine that is not worth blaming anyone for


class MoveKind(Enum):
    CERTAIN = "certain"
    FORCED = "forced"  # a guess where nothing was safe, or a 50/50 that nothing could settle
    NEEDLESS = "needless"  # any other guess: a safe cell was there
    MISTAKE = "mistake"  # a provable mine, or forced guesses that could not all be safe
    UNKNOWN = "unknown"  # the position was too large to tell


class Verdict:
    def __init__(
        self,
        kind: MoveKind,
        view: View,
        odds: Odds,
        cell: int,
        cells: Collection[int],
        is_coin_toss: bool,
    ) -> None:
        self.kind = kind
        self.view = view  # what the player saw
        self.odds = odds
        self.cell = cell  # the riskiest of the move's cells
        self.cells = cells  # all that were at stake, on this move or earlier on its line
        self.is_coin_toss = is_coin_toss  # a forced guess at a 50/50 that nothing could settle

    @property
    def chance(self) -> float:
        """Of a mine in the riskiest cell."""
        return self.odds.chance(self.cell)

    @property
    def is_mistake(self) -> bool:
        """Whether a loss on this move would be the player's own doing."""
        return self.kind in (MoveKind.MISTAKE, MoveKind.NEEDLESS)

    @property
    def loss(self) -> str | None:
        """What a loss on this move is put down to. None if the position was too large to tell."""
        if self.kind is MoveKind.UNKNOWN:
            return None
        return MISTAKE if self.is_mistake else BAD_LUCK

    def guesses(self) -> list[int]:
        """The cells at stake that could have been either safe or a mine."""
        return _in_doubt(self.odds, self.cells)

    @cached_property
    def missed(self) -> Advice | None:
        """The proof that the player overlooked: of the mine, or of the easiest safe cell."""
        if self.kind is MoveKind.NEEDLESS:
            return self._safe_cell_passed_over()
        if self.chance == 1:
            return why(self.view, self.cell)
        return None

    def _safe_cell_passed_over(self) -> Advice | None:
        grid = self.view.grid
        passed_over = [cell for cell in self.odds.safe if cell not in self.cells]
        if not passed_over:  # the player opened them all, but guessed before seeing their numbers
            return None
        nearest = min(passed_over, key=lambda cell: dist(grid.cell(cell), grid.cell(self.cell)))
        if grid.size > EXPERT_CELLS:  # a large board is not all in sight
            easiest = hint_near(self.view, [nearest])
        else:
            easiest = hint(self.view)
        if easiest and easiest.cell in passed_over:
            return easiest
        return why(self.view, nearest)

    def safer_choice(self) -> int | None:
        """A clearly better cell than that of a forced guess, if there was one."""
        safest = safest_cell(self.view, self.odds)
        if self.is_coin_toss or self.chance <= self.odds.chance(safest) + LITTLE:
            return None
        # The strongest play often passes over the safest cell, so no risk that it takes is blamed.
        strongest = guess(self.view, self.odds).cell
        if self.chance <= self.odds.chance(strongest) + LITTLE:
            return None
        return safest


def judge(view: View, cells: Sequence[int], earlier: Collection[int] = ()) -> Verdict:
    """The verdict on opening these cells. The `earlier` ones were risked on the same view."""
    odds = analyse(view)
    riskiest = max(cells, key=odds.chance)
    at_stake = dict.fromkeys([*earlier, *cells])  # a set that keeps its order

    def verdict(kind: MoveKind, is_forced_toss: bool = False) -> Verdict:
        return Verdict(kind, view, odds, riskiest, at_stake, is_coin_toss=is_forced_toss)

    if odds.chance(riskiest) == 0:
        return verdict(MoveKind.CERTAIN)
    if odds.chance(riskiest) == 1:
        return verdict(MoveKind.MISTAKE)
    if not odds.exact:
        return verdict(MoveKind.UNKNOWN)
    is_toss = all(is_coin_toss(view, odds, cell) for cell in _in_doubt(odds, cells))
    if odds.safe and not is_toss:
        return verdict(MoveKind.NEEDLESS)
    if _must_hold_a_mine(view, odds, _in_doubt(odds, at_stake)):
        return verdict(MoveKind.MISTAKE)
    return verdict(MoveKind.FORCED, is_forced_toss=is_toss)


def _in_doubt(odds: Odds, cells: Collection[int]) -> list[int]:
    return [cell for cell in cells if 0 < odds.chance(cell) < 1]


def _must_hold_a_mine(view: View, odds: Odds, guesses: list[int]) -> bool:
    """Either half of a 50/50 is a fair guess, but both at once are sure to lose."""
    if not odds.census or len(guesses) < 2:
        return False
    all_safe = dict.fromkeys(guesses, 0)
    try:
        suppose(odds.census, all_safe, counting_budget(view))
    except Impossible:
        return True
    except OverBudget:
        pass  # too large to tell, so the player gets the benefit of the doubt
    return False
