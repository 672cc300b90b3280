"""`hint` and `why`: a verdict on a cell, and what it rests on. `engine/wording` tells it."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from ..terms import First
from ..view import DIGITS, View, count_unopened
from .nearby_clues import area_around, promising_areas
from .odds import Odds, Proven, analyse, proven_by_numbers
from .player import Guess, Reason, first_cell, guess
from .proof import Proof, ProofKind
from .prove import Wanted, chain_in, chain_to, deep_proof, proof_in

NEAR_CLUES = 25, 200, 2000  # how far `hint_near` looks, and then further


class Obvious(Enum):
    """A safe cell that needs no proof."""

    FIRST_REVEAL = auto()
    OPEN = auto()


class Doubt(NamedTuple):
    """A cell that was asked about, and is not proven either way."""

    another_is_safe: bool


class Advice(NamedTuple):
    view: View
    verdict: str  # "safe", "mine" or "guess"
    cell: int
    basis: Proof | Obvious | Guess | Doubt
    chance: float | None  # of a mine; None if that would take a total, and there is none
    fraction: Fraction | None = None  # the same with no rounding, for a guess that was counted
    exact: bool = True  # False if the position was too large to count
    nothing_safe: bool = False  # a hint names a mine only then

    @property
    def clues(self) -> list[int]:
        """These prove the verdict by themselves, or with the mine total if `uses_total`."""
        proof = self.basis
        return sorted({*proof.clues, *proof.support}) if isinstance(proof, Proof) else []

    @property
    def uses_total(self) -> bool:
        return isinstance(self.basis, Proof) and self.basis.uses_total

    @property
    def kind(self) -> ProofKind | None:
        return self.basis.kind() if isinstance(self.basis, Proof) else None


def hint(view: View, first: First = First.ANY) -> Advice | None:
    """The safe cell that is easiest to see, or else the best guess, or else a mine to flag.

    `first` is the rule for the first reveal, while that is still to be made. The answer is None
    if every cell is open, or if there is no total and the numbers prove nothing new.
    """
    if first is not First.ANY:
        return Advice(view, "safe", first_cell(view, first), Obvious.FIRST_REVEAL, 0.0)
    if proof := chain_in(view, promising_areas(view), _safe_on(view)):
        return _proved(view, proof)
    if count_unopened(view) == view.mines:  # a game that is won by flags goes on after this
        return _mine_to_flag(view)
    known = certainties(view)
    if known.safe:
        return _proved_deeply(view, known, known.safe, [])
    if isinstance(known, Odds):
        return _best_guess(view, known)
    mine = easiest_deduction(view)
    return mine and mine._replace(nothing_safe=True)


def hint_near(view: View, cells: Sequence[int]) -> Advice | None:
    """One of these cells, which are known to be safe, or an easier one nearby.

    It costs the same on any size of board. The answer is None if the numbers nearby do not do.
    """
    for most in NEAR_CLUES:
        area = area_around(view, cells, most)
        proof = chain_in(view, [area], _safe_on(view))
        if proof is None and most > NEAR_CLUES[0]:  # first give a chain the room that it needs
            proof = proof_in(view, area, dict.fromkeys(cells, False))
        if proof:
            return _proved(view, proof)
    return None


def easiest_deduction(view: View) -> Advice | None:
    """The easiest proof of anything new: a safe cell, or a mine that has no flag."""
    if proof := chain_in(view, promising_areas(view), lambda cell, mine: view.grid.is_own(cell)):
        return _proved(view, proof)
    known = certainties(view)
    unflagged = [cell for cell in known.mines if view.cells[cell] != "F"]
    return _proved_deeply(view, known, known.safe, unflagged) if known.safe or unflagged else None


def why(view: View, cell: int, first: First = First.ANY) -> Advice:
    """What can be said of this cell."""
    if view.cells[cell] in DIGITS:
        return Advice(view, "safe", cell, Obvious.OPEN, 0.0)
    if first is not First.ANY:
        return Advice(view, "safe", cell, Obvious.FIRST_REVEAL, 0.0)
    if proof := chain_to(view, cell):
        return _proved(view, proof)
    known = certainties(view)
    if cell in known.safe or cell in known.mines:
        return _proved(view, deep_proof(view, {cell: cell in known.mines}, known.mines))
    doubt = Doubt(another_is_safe=bool(known.safe))
    if isinstance(known, Odds):
        return _unproven(view, known, cell, doubt)
    return Advice(view, "guess", cell, doubt, None, exact=known.exact)


def wrong_flags(view: View) -> list[int]:
    """The flags that are provably on safe cells."""
    if "F" not in view.cells:
        return []
    return [cell for cell in certainties(view).safe if view.cells[cell] == "F"]


def certainties(view: View) -> Odds | Proven:
    """All that is proven, with the total or without one. Raises Impossible if no layout fits."""
    if view.mines is not None:
        return analyse(view)
    safe, mines, exact = proven_by_numbers(view)
    return Proven([*filter(view.grid.is_own, safe)], [*filter(view.grid.is_own, mines)], exact)


def _safe_on(view: View) -> Wanted:
    return lambda cell, mine: not mine and view.grid.is_own(cell)


def _proved(view: View, proof: Proof) -> Advice:
    return Advice(view, "mine" if proof.mine else "safe", proof.cell, proof, float(proof.mine))


def _proved_deeply(view: View, known: Odds | Proven, safe: list[int], mines: list[int]) -> Advice:
    certain = dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
    if isinstance(known, Odds):  # only the first are tried, and those beside clues are easier
        certain = {cell: certain[cell] for cell in certain if cell in known.frontier} | certain
    return _proved(view, deep_proof(view, certain, known.mines))


def _mine_to_flag(view: View) -> Advice | None:
    unflagged = [at for at in (view.cells.find("."), view.cells.find("?")) if at >= 0]
    cell = min(unflagged, default=view.cells.find("F"))
    return why(view, cell)._replace(nothing_safe=True) if cell >= 0 else None


def _best_guess(view: View, odds: Odds) -> Advice:
    if count_unopened(view) == view.grid.size:
        choice = Guess(first_cell(view, First.ANY), Reason.SAFEST)
    else:
        choice = guess(view, odds, explained=True)
    return _unproven(view, odds, choice.cell, choice)


def _unproven(view: View, odds: Odds, cell: int, basis: Guess | Doubt) -> Advice:
    return Advice(view, "guess", cell, basis, odds.chance(cell), odds.fraction(cell), odds.exact)
