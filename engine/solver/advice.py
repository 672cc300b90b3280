"""`hint` and `why`: a verdict on a cell, with a proof that a player can follow.

`proof` finds the reasons and `narration` puts them in words. Flags are never trusted: they decide
only which command the advice ends with.
"""

from typing import NamedTuple

from engine.grid import places
from engine.solver.odds.chances import Odds, analyse
from engine.solver.player.coin_toss import witnesses_of
from engine.solver.player.strategies import best_guess
from engine.solver.proofs.conflict import conflict
from engine.solver.proofs.nearby_clues import count_unopened
from engine.solver.proofs.search import Kind, Proof, chain_proof, deep_proof, easiest_safe_cell
from engine.view import View
from engine.wording.proofs import narrate

__all__ = ["Advice", "conflict", "hint", "odds_in_words", "why", "wrong_flags"]

SHORT_FRACTION = 20  # the largest denominator that is easier to read than a percentage


class Advice(NamedTuple):
    verdict: str  # "safe", "mine" or "guess"
    cell: int
    chance: float  # of a mine
    clues: list[int]  # these prove the verdict, with the mine total if `uses_total`
    uses_total: bool
    steps: list[str]
    exact: bool  # False if the chance is an estimate


def hint(view: View, first: str | None = None) -> Advice:
    """The safe cell that is easiest to see, or else the best guess.

    `first` is the rule for the first reveal, while that is still to be made.
    """
    if first in ("opening", "safe"):
        return _protected(view, best_guess(view, first))
    if proof := easiest_safe_cell(view):
        return _proved(view, proof)
    if count_unopened(view) == view.mines:
        return _only_mines_left(view)
    odds = analyse(view)
    if odds.safe:
        beside_clues_first = sorted(odds.safe, key=lambda cell: cell not in odds.frontier)
        return _proved(view, deep_proof(view, beside_clues_first, False))
    return _best_guess(view, odds)


def why(view: View, index: int, first: str | None = None) -> Advice:
    """What can be said of this unopened cell."""
    if first in ("opening", "safe"):
        return _protected(view, index)
    if proof := chain_proof(view, index):
        return _proved(view, proof)
    odds = analyse(view)
    if (chance := odds.chance(index)) in (0, 1):
        return _proved(view, deep_proof(view, [index], chance == 1))
    name = view.grid.name(index)
    steps = [
        f"{name} could be a mine or safe." if odds.exact else f"No proof was found for {name}.",
        f"Its chance of being a mine is {odds_in_words(odds, index)}.",
        "Another cell is certainly safe: hint" if odds.safe else "To see the best move: hint",
    ]
    return Advice("guess", index, chance, [], False, steps, odds.exact)


def wrong_flags(view: View) -> list[int]:
    """The flags that are provably on safe cells."""
    if "F" not in view.cells:
        return []
    return [cell for cell in analyse(view).safe if view.cells[cell] == "F"]


def odds_in_words(odds: Odds, index: int) -> str:
    """A cell's chance of being a mine: "1 in 3 (33%)", "21%" or "about 21% (an estimate)"."""
    chance, fraction = odds.chance(index), odds.fraction(index)
    percent = _percent(chance)
    if fraction is None:
        return f"{'about ' if percent[0].isdigit() else ''}{percent} (an estimate)"
    if 1 < fraction.denominator <= SHORT_FRACTION:
        return f"{fraction.numerator} in {fraction.denominator} ({percent})"
    return percent


def _percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _proved(view: View, proof: Proof) -> Advice:
    steps = _with_command(view, narrate(view, proof), proof.cell, proof.mine)
    uses_total = proof.kind in (Kind.COUNT, Kind.UNTOLD)
    verdict = "mine" if proof.mine else "safe"
    return Advice(verdict, proof.cell, float(proof.mine), proof.clues, uses_total, steps, True)


def _protected(view: View, cell: int) -> Advice:
    steps = [f"The first reveal is never a mine, so {view.grid.name(cell)} is safe."]
    return Advice("safe", cell, 0.0, [], False, _with_command(view, steps, cell, False), True)


def _only_mines_left(view: View) -> Advice:
    """Where flags are needed to win, a game goes on after its last safe cell is open."""
    unflagged = [at for at in (view.cells.find("."), view.cells.find("?")) if at >= 0]
    advice = why(view, min(unflagged, default=view.cells.find("F")))
    opening, *rest = advice.steps
    return advice._replace(steps=[f"Every safe cell is open. {opening}", *rest])


def _best_guess(view: View, odds: Odds) -> Advice:
    safest = min(places(odds.position.unknown, 1), key=odds.chance)
    cell = best_guess(view, "any") if odds.exact else safest  # estimates bear no finer choice
    chance = odds.chance(cell)
    is_riskier = chance > odds.chance(safest) + 1e-9
    caveat = ""
    if is_riskier and _is_coin_toss(view, odds, cell):
        caveat = ": nothing can ever settle this cell, so it is best risked at once"
    elif is_riskier:
        caveat = ": not the very safest cell, but a more useful one"
    steps = [
        "No cell is certainly safe, so you have to guess."
        if odds.exact
        else "No safe cell was found, but this position is too large to search in full.",
        f"The best guess is {view.grid.name(cell)}{caveat}. "
        f"Its chance of being a mine is {odds_in_words(odds, cell)}.",
    ]
    steps = _with_command(view, steps, cell, False)
    return Advice("guess", cell, chance, [], False, steps, odds.exact)


def _is_coin_toss(view: View, odds: Odds, cell: int) -> bool:
    """Whether the cell has a twin, and only mines stand where a number could tell them apart."""
    return odds.chance(cell) == 0.5 and any(
        not witnesses_of(view.grid, odds, cell, twin)
        for twin in view.grid.around(cell)
        if odds.chance(twin) == 0.5
    )


def _with_command(view: View, steps: list[str], cell: int, mine: bool) -> list[str]:
    """These steps, ending with what to type. Reveal ignores a flag, so that comes off first."""
    name, flagged = view.grid.name(cell), view.cells[cell] == "F"
    if mine:
        ending = ". Its flag is right." if flagged else f": f {name}"
    else:
        ending = f". Take its flag off first: f {name}, then r {name}" if flagged else f": r {name}"
    return [*steps[:-1], steps[-1].removesuffix(".") + ending]
