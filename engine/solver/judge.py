"""Judging a move by what the player could see: was it proven, or a guess?

Nothing here knows where the mines were or what the move went on to open, so luck plays no part.
"""

from collections.abc import Collection, Sequence
from enum import Enum
from math import dist
from typing import NamedTuple

from engine.solver.advice import Advice, hint, hint_near, why
from engine.solver.budget import OverBudget
from engine.solver.clues import Impossible
from engine.solver.coin_toss import is_coin_toss
from engine.solver.layouts import suppose
from engine.solver.odds import EXPERT_CELLS, Odds, analyse, counting_budget, safest_cell
from engine.solver.player import guess
from engine.view import View

LITTLE = 0.05  # a difference in the chance of a mine that is not worth blaming anyone for


class MoveKind(Enum):
    CERTAIN = "certain"
    FORCED = "forced"  # a guess where nothing was safe, or a 50/50 that nothing could settle
    NEEDLESS = "needless"  # any other guess: a safe cell was there
    MISTAKE = "mistake"  # it was sure to hit a mine
    UNKNOWN = "unknown"  # the position was too large to tell


class Verdict(NamedTuple):
    kind: MoveKind
    cell: int  # the riskiest of the cells at stake
    view: View  # what the player saw
    odds: Odds
    cells: Collection[int]  # all that were at stake, on this move or earlier on its line
    is_coin_toss: bool = False

    @property
    def chance(self) -> float:
        return self.odds.chance(self.cell)

    @property
    def is_mistake(self) -> bool:
        """Whether a loss on this move would be the player's own doing."""
        return self.kind in (MoveKind.MISTAKE, MoveKind.NEEDLESS)

    def guesses(self) -> list[int]:
        return [cell for cell in self.cells if 0 < self.odds.chance(cell) < 1]

    def missed(self) -> Advice | None:
        """The proof that the player overlooked: of the mine, or of the easiest safe cell.

        A large board is not all in sight, so there it is a safe cell near the move.
        """
        view, grid = self.view, self.view.grid
        if self.kind is not MoveKind.NEEDLESS:
            return why(view, self.cell) if self.chance == 1 else None
        passed_over = [cell for cell in self.odds.safe if cell not in self.cells]
        if not passed_over:  # the player opened them all, but guessed before seeing their numbers
            return None
        nearest = min(passed_over, key=lambda cell: dist(grid.cell(cell), grid.cell(self.cell)))
        easiest = hint_near(view, [nearest]) if grid.size > EXPERT_CELLS else hint(view)
        return easiest if easiest and easiest.cell in passed_over else why(view, nearest)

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
    cell, at_stake = max(cells, key=odds.chance), dict.fromkeys([*earlier, *cells])
    verdict = Verdict(MoveKind.FORCED, cell, view, odds, at_stake)
    if verdict.chance in (0, 1):
        return verdict._replace(kind=MoveKind.MISTAKE if verdict.chance else MoveKind.CERTAIN)
    if not odds.exact:
        return verdict._replace(kind=MoveKind.UNKNOWN)
    is_toss = all(is_coin_toss(view, odds, each) for each in cells if odds.chance(each))
    if odds.safe and not is_toss:
        return verdict._replace(kind=MoveKind.NEEDLESS)
    if _must_hold_a_mine(view, odds, verdict.guesses()):
        return verdict._replace(kind=MoveKind.MISTAKE)
    return verdict._replace(is_coin_toss=is_toss)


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
