"""Verdicts in words: the lines of `review`, and the line after a loss.

One move can open several cells at once. `verdict.cell` is the riskiest of them, and
`verdict.missed` is the proof that the player overlooked, if there is one.
"""

from collections import Counter
from collections.abc import Sequence

from ..solver.verdict import MoveKind, Verdict
from .advice import odds_in_words
from .phrases import counted, place, places_listed

TALLIES = {
    MoveKind.CERTAIN: "certain",
    MoveKind.FORCED: "forced to guess",
    MoveKind.NEEDLESS: "guessed without need",
    MoveKind.MISTAKE: "on a provable mine",
    MoveKind.UNKNOWN: "too hard to judge",
}


def last_word(verdict: Verdict) -> str:
    """One line on the move that lost the game."""
    grid = verdict.view.grid
    if verdict.kind is MoveKind.MISTAKE:
        return f"A mistake, not bad luck: the clues proved that {_the_mine(verdict)} was a mine."
    if verdict.missed:
        return f"A mistake, not bad luck: {place(grid, verdict.missed.cell)} was provably safe."
    if verdict.kind is MoveKind.NEEDLESS:
        return f"A mistake, not bad luck: you guessed {_too_soon(verdict)}."
    if verdict.kind is MoveKind.UNKNOWN:
        return "Mistake or bad luck? This position is too large to tell."
    if verdict.is_coin_toss:
        return "Bad luck, not a mistake: a forced guess, a 50/50. Nothing could settle it."
    guesses = len(verdict.guesses())
    if guesses > 1:
        return f"Partly bad luck: you had to guess, but not {guesses} cells at once."
    better = verdict.safer_choice()
    if better is not None:
        safer = place(grid, better)
        return f"Partly bad luck: a forced guess, {_risk(verdict)}, but {safer} was safer."
    return f"Bad luck, not a mistake: a forced guess, {_risk(verdict)}."


def move_in_words(number: int, verdict: Verdict) -> str:
    """One line on a move that was not certain."""
    grid = verdict.view.grid
    name = place(grid, verdict.cell)
    risk = _risk(verdict)
    if verdict.kind is MoveKind.MISTAKE:
        return f"Move {number}: {_the_mine(verdict)} was provably a mine."
    if verdict.missed:
        safe = place(grid, verdict.missed.cell)
        return f"Move {number}: {name} was a guess, {risk}, while {safe} was safe."
    if verdict.kind is MoveKind.NEEDLESS:
        return f"Move {number}: {name} was a guess, {risk}, {_too_soon(verdict)}."
    if verdict.is_coin_toss:
        return f"Move {number}: {name} was a 50/50 that had to be taken some time."
    if verdict.kind is MoveKind.FORCED:
        return f"Move {number}: {name} was a forced guess, {risk}."
    return f"Move {number}: {name} was unproven, {risk}."


def _risk(verdict: Verdict) -> str:
    return f"{odds_in_words(verdict.odds, verdict.cell)} to be a mine"


def tally(kinds: Sequence[MoveKind]) -> str:
    """How many moves there were of each kind. There must be at least one move."""
    counts = Counter(kinds)
    parts = [f"{counts[kind]} {words}" for kind, words in TALLIES.items() if counts[kind]]
    return f"{counted(len(kinds), 'move')} opened cells: {', '.join(parts)}."


def _the_mine(verdict: Verdict) -> str:
    """Where a mistake was sure to hit a mine."""
    grid = verdict.view.grid
    if verdict.chance < 1:
        # No one cell was a certain mine, but they could not all be safe, as with a whole 50/50.
        return f"one of {places_listed(grid, verdict.guesses(), most=3)}"
    return place(grid, verdict.cell)


def _too_soon(verdict: Verdict) -> str:
    """For a line that opened every provably safe cell, but guessed before seeing their numbers."""
    safe = place(verdict.view.grid, verdict.odds.safe[0])
    return f"before you saw what {safe} showed"
