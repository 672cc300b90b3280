"""Judging a move by what the player could see: was it proven, or a guess?"""

from collections.abc import Collection, Sequence
from enum import Enum
from typing import NamedTuple

from engine.solver.odds.chances import Odds, analyse
from engine.solver.player.strategies import best_guess
from engine.view import DIGITS, View

LITTLE = 0.05  # a difference in the chance of a mine that is not worth blaming anyone for


class Kind(Enum):
    CERTAIN = "certain"
    FORCED = "forced"  # a guess, where nothing was safe
    NEEDLESS = "needless"  # a guess, while a safe cell was there
    MISTAKE = "mistake"  # a cell that was provably a mine
    UNKNOWN = "unknown"  # the position was too large to tell


class Verdict(NamedTuple):
    kind: Kind
    cell: int  # the riskiest of the cells opened
    odds: Odds
    missed: list[int]  # the safe cells that the move passed over


def judge(view: View, picks: Sequence[int], opened: Collection[int]) -> Verdict:
    """`picks` are the cells at stake, and `opened` all that the move opened, chains included."""
    odds = analyse(view)
    cell, missed = max(picks, key=odds.chance), sorted(set(odds.safe).difference(opened))
    if odds.chance(cell) in (0, 1):
        kind = Kind.MISTAKE if odds.chance(cell) else Kind.CERTAIN
    elif not odds.exact:
        kind = Kind.UNKNOWN
    else:
        kind = Kind.NEEDLESS if missed else Kind.FORCED
    return Verdict(kind, cell, odds, missed)


def safest(view: View, odds: Odds) -> int:
    """The first of the unopened cells that are least likely to be a mine; a flagged one last."""
    unopened = (at for at, glyph in enumerate(view.cells) if glyph not in DIGITS)
    return min(unopened, key=lambda at: (odds.chance(at), view.cells[at] == "F"))


def safer_choice(view: View, verdict: Verdict) -> int | None:
    """A clearly better cell than that of a forced guess, if there was one.

    The strongest play often passes over the safest cell, so no risk that it takes is blamed.
    """
    odds, risk = verdict.odds, verdict.odds.chance(verdict.cell)
    better = safest(view, odds)
    if odds.safe or risk <= odds.chance(better) + LITTLE:
        return None
    return better if risk > odds.chance(best_guess(view, "any")) + LITTLE else None
