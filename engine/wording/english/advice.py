"""Advice in English, apart from the steps of a proof: guesses, odds, nudges and what to type."""

from fractions import Fraction

from engine.solver.advice import Advice, Doubt, Kind, Obvious
from engine.solver.odds.chances import Odds
from engine.solver.player.guess import Guess, Reason
from engine.solver.proofs.conflict import Conflict
from engine.solver.proofs.nearby_clues import count_unopened
from engine.view import View
from engine.wording.phrases import counted, listed, percent, place, places_listed

SHORT_FRACTION = 20  # the largest denominator that is easier to read than a percentage
NO_TOTAL = "Odds need the total number of mines"
REASONS = {
    Reason.SAFEST: "is the safest guess",
    Reason.LEADS_ON: "is not the very safest guess, but the likeliest to lead on",
    Reason.COIN_TOSS: "is in a 50/50 that nothing can settle, so it is best risked now",
    Reason.UNAVOIDABLE: "can be a mine only in a 50/50 that nothing can settle, so risk it now",
    Reason.SEARCH: "is the best guess, by a search of every way to play on",
}
NUDGES = {
    Kind.SINGLE: "One number at a time is enough.",
    Kind.PAIR: "Compare two numbers that share unopened cells.",
    Kind.SUPPOSE: "Suppose that a cell there is a mine, or safe, and see what goes wrong.",
    Kind.COUNT: "Count the mines that are left, and where they have to go.",
}


def odds_in_words(odds: Odds, cell: int) -> str:
    """A cell's chance of being a mine: "1 in 3 (33%)", "21%" or "about 21% (an estimate)"."""
    return _chance(odds.chance(cell), odds.fraction(cell))


def _chance(chance: float, fraction: Fraction | None) -> str:
    if fraction is None:
        return f"{'about ' if 0.01 <= chance <= 0.99 else ''}{percent(chance)} (an estimate)"
    if 1 < fraction.denominator <= SHORT_FRACTION:
        return f"{fraction.numerator} in {fraction.denominator} ({percent(chance)})"
    return percent(chance)


def without_proof(advice: Advice, name: str) -> list[str]:
    """The steps of advice that has no proof, without their full stops."""
    if advice.basis is Obvious.OPEN:
        return [f"{place(advice.view.grid, advice.cell)} is already open, so it is safe"]
    if advice.basis is Obvious.FIRST_REVEAL:
        return [f"The first reveal is never a mine, so {name} is safe"]
    if advice.chance is None:
        risk = NO_TOTAL
    else:
        risk = f"Its chance of being a mine is {_chance(advice.chance, advice.fraction)}"
    if not isinstance(advice.basis, Guess):
        doubt = f"{name} could be a mine or safe"
        return [doubt if advice.exact else f"No proof was found for {name}", risk]
    _, reason, win_chance = advice.basis
    if win_chance is not None:
        risk += f", and the best play wins {percent(win_chance)} of the time"
    return [_no_safe_cell(advice), f"{name} {REASONS[reason]}. {risk}"]


def _no_safe_cell(advice: Advice) -> str:
    if advice.exact:
        return "No cell is certainly safe"
    return "No safe cell was found, but this position is too large to search in full"


def no_advice(view: View) -> str:
    if count_unopened(view):
        return f"No further cell was proved from the numbers alone. {NO_TOTAL}."
    return "Every cell is open."


def preface(advice: Advice) -> str:
    """Why a hint names a mine, if it does."""
    if not advice.nothing_safe:
        return ""
    if advice.view.mines is None:
        return "No cell was found to be safe. "
    return "Every safe cell is open. "


def ending(advice: Advice, command: bool) -> str:
    """What closes the last sentence: what to type, if that is wanted, or else a full stop."""
    name, flagged = advice.view.grid.name(advice.cell), advice.view.cells[advice.cell] == "F"
    if not command or advice.basis is Obvious.OPEN:
        return "."
    if isinstance(advice.basis, Doubt):
        if advice.basis.another_is_safe:
            return ". Another cell is certainly safe: hint"
        return "." if advice.chance is None else ". To see the best move: hint"
    if advice.verdict == "mine":
        return ". Its flag is right." if flagged else f": f {name}"
    return f". Take its flag off first: f {name}, then r {name}" if flagged else f": r {name}"


def nudge_in_words(advice: Advice, clues: list[int]) -> str:
    """Where to look and how to think, with nothing given away."""
    if advice.basis is Obvious.FIRST_REVEAL:
        return "The first reveal is never a mine, so open any cell."
    if advice.verdict == "guess":
        return f"{_no_safe_cell(advice)}. You have to guess, and prob shows the odds."
    if advice.kind is None:
        return "Only a proof that is too long to follow settles a cell here: hint names it."
    look = f"Look around {_clue(advice.view, clues[0])}. " if clues else ""
    return f"{preface(advice)}{look}{NUDGES[advice.kind]}"


def wrong_flags_in_words(view: View, cells: list[int]) -> str:
    """Nothing, if there are none."""
    if not cells:
        return ""
    names = places_listed(view.grid, cells, most=4)
    flags = f"flags at {names} are" if len(cells) > 1 else f"flag at {names} is"
    return f"The {flags} provably wrong: why {view.grid.name(cells[0])} shows it."


def conflict_in_words(view: View, conflict: Conflict) -> str:
    """What no layout fits, such as "the total of 3 mines and the 2 at (1,4)"."""
    total = [f"the total of {counted(view.total(), 'mine')}"] if conflict.uses_total else []
    return listed([*total, *(_clue(view, at) for at in conflict.clues)])


def _clue(view: View, at: int) -> str:
    return f"the {view.cells[at]} at {place(view.grid, at)}"
