"""`hint` and `why`: a verdict on a cell, and what it rests on. `engine/wording` tells it.

Both look first for a chain of simple steps, which is quick and nearly always there. Only if there
is none do they work out the odds. A cell that the odds make certain then gets a deeper search for
its proof, and any other cell is a guess. Take a board of one row, with two mines:

    1 A 1 B C D

    why A     "mine", with a chain of one step
    why C     "guess", with a chance of 1 in 2, and a note that another cell is safe
    hint      "safe" for B, with a chain of two steps

A pasted part of a board has a line of cells beyond its edges. The player cannot name those, so no
advice is given on them. `grid.is_own` is true of every other cell.
"""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from ..terms import First
from ..view import DIGITS, View, count_unopened
from .deduction import Known
from .nearby_clues import area_around, promising_areas
from .odds import Odds, Proven, analyse, proven_by_numbers
from .player import Guess, Reason, first_cell, guess, is_untouched
from .proof import Proof, ProofKind
from .proof_search import Wanted
from .prove import chain_in, chain_to, deep_proof, proof_in

NEAR_AREA_SIZES = (25, 200, 2000)  # how many clues `hint_near` looks at, in one try after another


class Obvious(Enum):
    """A safe cell that needs no proof."""

    FIRST_REVEAL = auto()
    OPEN = auto()


class Doubt(NamedTuple):
    """A cell that was asked about, and is not proven either way."""

    another_is_safe: bool


class Advice(NamedTuple):
    """A verdict on one cell of a position."""

    view: View
    verdict: str  # "safe", "mine" or "guess"
    cell: int
    basis: Proof | Obvious | Guess | Doubt
    chance: float | None  # of a mine; None if that would take a total, and there is none
    fraction: Fraction | None = None  # the same with no rounding, for a guess that was counted
    exact: bool = True  # False if the position was too large to count
    nothing_safe: bool = False  # True if a hint names a mine, for want of a safe cell

    @property
    def clues(self) -> list[int]:
        """These prove the verdict by themselves, or with the mine total if `uses_total`."""
        if not isinstance(self.basis, Proof):
            return []
        return sorted({*self.basis.clues, *self.basis.support})

    @property
    def uses_total(self) -> bool:
        return isinstance(self.basis, Proof) and self.basis.uses_total

    @property
    def kind(self) -> ProofKind | None:
        if not isinstance(self.basis, Proof):
            return None
        return self.basis.kind()


def hint(view: View) -> Advice | None:
    """The safe cell that is easiest to see, or else the best guess, or else a mine to flag.

    It is None if every cell is open, or if there is no total and the numbers prove nothing new.
    """
    if _next_reveal_is_protected(view):
        return _obviously_safe(view, first_cell(view, view.first), Obvious.FIRST_REVEAL)
    proof = chain_in(view, promising_areas(view), _any_safe_cell(view))
    if proof is not None:
        return _proved(view, proof)
    if count_unopened(view) == view.mines:  # a game that is won by flags goes on after this
        return _mine_to_flag(view)
    proven = certainties(view)
    if proven.safe:
        return _proved_deeply(view, proven, dict.fromkeys(proven.safe, False))
    if isinstance(proven, Odds):
        return _best_guess(view, proven)
    # Without a total there are no odds to guess by, but there may still be a mine to show.
    advice = easiest_deduction(view)
    if advice is None:
        return None
    return advice._replace(nothing_safe=True)


def hint_near(view: View, cells: Sequence[int]) -> Advice | None:
    """One of these cells, which are known to be safe, or an easier one nearby.

    It costs the same on any size of board. It is None if the numbers nearby give no proof.
    """
    for size in NEAR_AREA_SIZES:
        area = area_around(view, cells, size)
        proof = chain_in(view, [area], _any_safe_cell(view))
        # A chain that needs a little more room is better than a hard proof in the smallest area.
        is_smallest_area = size == NEAR_AREA_SIZES[0]
        if proof is None and not is_smallest_area:
            proof = proof_in(view, area, certain=dict.fromkeys(cells, False))
        if proof is not None:
            return _proved(view, proof)
    return None


def easiest_deduction(view: View) -> Advice | None:
    """The easiest proof of anything new: a safe cell, or a mine that has no flag."""
    # `chain_in` takes each flag that it can prove as known, so no such flag is the answer.
    proof = chain_in(view, promising_areas(view), wanted=lambda cell, mine: view.grid.is_own(cell))
    if proof is not None:
        return _proved(view, proof)
    proven = certainties(view)
    unflagged = [cell for cell in proven.mines if view.cells[cell] != "F"]
    certain = dict.fromkeys(proven.safe, False) | dict.fromkeys(unflagged, True)
    if not certain:
        return None
    return _proved_deeply(view, proven, certain)


def why(view: View, cell: int) -> Advice:
    """What can be said of this cell."""
    if view.cells[cell] in DIGITS:
        return _obviously_safe(view, cell, Obvious.OPEN)
    if _next_reveal_is_protected(view):
        return _obviously_safe(view, cell, Obvious.FIRST_REVEAL)
    proof = chain_to(view, cell)
    if proof is not None:
        return _proved(view, proof)
    proven = certainties(view)
    if cell in proven.mines:
        return _proved_deeply(view, proven, {cell: True})
    if cell in proven.safe:
        return _proved_deeply(view, proven, {cell: False})
    doubt = Doubt(another_is_safe=bool(proven.safe))
    if isinstance(proven, Odds):
        return _unproven(view, proven, cell, doubt)
    return Advice(view, verdict="guess", cell=cell, basis=doubt, chance=None, exact=proven.exact)


def wrong_flags(view: View) -> list[int]:
    """The flags that are provably on safe cells."""
    if "F" not in view.cells:
        return []
    return [cell for cell in certainties(view).safe if view.cells[cell] == "F"]


def certainties(view: View) -> Odds | Proven:
    """All that is proven, with the total or without one. Raises Impossible if no layout fits."""
    if view.mines is not None:
        return analyse(view)
    proven = proven_by_numbers(view)
    # The cells beyond the edges of a pasted part are left out.
    return Proven(
        safe=[cell for cell in proven.safe if view.grid.is_own(cell)],
        mines=[cell for cell in proven.mines if view.grid.is_own(cell)],
        exact=proven.exact,
    )


def _next_reveal_is_protected(view: View) -> bool:
    """Only the first reveal of a game can be. After it, `view.first` is always ANY."""
    return view.first is not First.ANY


def _any_safe_cell(view: View) -> Wanted:
    """What a hint wants: a safe cell that the player can name."""
    return lambda cell, mine: not mine and view.grid.is_own(cell)


# ---- Each kind of advice


def _obviously_safe(view: View, cell: int, basis: Obvious) -> Advice:
    return Advice(view, verdict="safe", cell=cell, basis=basis, chance=0.0)


def _proved(view: View, proof: Proof) -> Advice:
    if proof.mine:
        return Advice(view, verdict="mine", cell=proof.cell, basis=proof, chance=1.0)
    return Advice(view, verdict="safe", cell=proof.cell, basis=proof, chance=0.0)


def _proved_deeply(view: View, proven: Odds | Proven, certain: Known) -> Advice:
    """Advice on whichever of the `certain` cells has the easiest proof."""
    if isinstance(proven, Odds):
        # Only the first few cells are tried, so the easier ones, which touch a clue, go first.
        beside_clues = {cell: mine for cell, mine in certain.items() if cell in proven.frontier}
        elsewhere = {cell: mine for cell, mine in certain.items() if cell not in proven.frontier}
        certain = beside_clues | elsewhere
    return _proved(view, deep_proof(view, certain, proven.mines))


def _mine_to_flag(view: View) -> Advice | None:
    """When only mines are left: the first that has no flag, or else the first of them all."""
    # A cell with no flag is either bare or has a question mark. Find the first of each.
    unflagged = [view.cells.index(glyph) for glyph in ".?" if glyph in view.cells]
    if unflagged:
        cell = min(unflagged)
    elif "F" in view.cells:
        cell = view.cells.index("F")
    else:
        return None
    return why(view, cell)._replace(nothing_safe=True)


def _best_guess(view: View, odds: Odds) -> Advice:
    if is_untouched(view):
        choice = Guess(first_cell(view, First.ANY), Reason.SAFEST)
    else:
        choice = guess(view, odds, explained=True)
    return _unproven(view, odds, choice.cell, choice)


def _unproven(view: View, odds: Odds, cell: int, basis: Guess | Doubt) -> Advice:
    return Advice(
        view,
        verdict="guess",
        cell=cell,
        basis=basis,
        chance=odds.chance(cell),
        fraction=odds.fraction(cell),
        exact=odds.exact,
    )
