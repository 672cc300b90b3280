"""Judging a move by what the player could see: was it proven, or a guess?"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from engine.solver.odds import Odds, analyse
from engine.view import DIGITS, View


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


def judge(view: View, opened: Sequence[int]) -> Verdict:
    odds = analyse(view)
    cell = max(opened, key=odds.chance)
    if odds.chance(cell) in (0, 1):
        kind = Kind.MISTAKE if odds.chance(cell) else Kind.CERTAIN
    elif not odds.exact:
        kind = Kind.UNKNOWN
    else:
        kind = Kind.NEEDLESS if odds.safe else Kind.FORCED
    return Verdict(kind, cell, odds)


def safest(view: View, odds: Odds) -> int:
    """The first of the unopened cells that are least likely to be a mine."""
    return min((at for at, glyph in enumerate(view.cells) if glyph not in DIGITS), key=odds.chance)
