"""Advice as a person or a program gets it: its steps in words, its marks, and its fields."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..grid import Grid
from ..solver.advice import Advice, Doubt, Obvious
from ..solver.odds import Odds
from ..solver.outline import outline
from ..solver.player import Guess, Reason
from ..solver.proof import Proof, ProofKind
from ..solver.prove import Conflict
from ..terms import Cell
from ..view import View
from .phrases import counted, listed, percent, place, places_listed
from .proof import ALPHABET, STAR, Marks, Names, Speaker, conclude, tell_point

# ---- Guesses, odds, nudges and what to type

SHORT_FRACTION = 20  # the largest denominator that is easier to read than a percentage
REASONS = {
    Reason.SAFEST: "is the safest guess",
    Reason.LEADS_ON: "is not the very safest guess, but the likeliest to lead on",
    Reason.COIN_TOSS: "is in a 50/50 that nothing can settle, so it is best risked now",
    Reason.UNAVOIDABLE: "can be a mine only in a 50/50 that nothing can settle, so risk it now",
    Reason.LATER_TOSS: "is the best guess once the 50/50s that may form later are weighed",
    Reason.SEARCH: "is the best guess, by a search of every way to play on",
}
NUDGES = {
    ProofKind.SINGLE: "One number at a time is enough.",
    ProofKind.PAIR: "Compare two numbers that share unopened cells.",
    ProofKind.SUPPOSE: "Try a mine in a cell, or none, and see what goes wrong.",
    ProofKind.COUNT: "Count the mines that are left, and where they have to go.",
}


def why_no_odds(view: View) -> str:
    if view.grid.open_edges:
        return "A part of a board has no odds"
    return "Odds need the total number of mines"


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
        risk = why_no_odds(advice.view)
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
    if any(view.grid.is_own(view.grid.index(*cell)) for cell in view.hidden()):
        return f"No further cell was proved from the numbers alone. {why_no_odds(view)}."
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


# ---- Steps in words, each with the marks that go on the board


class ToldStep(NamedTuple):
    text: str
    marks: Marks


class Telling(NamedTuple):
    steps: list[ToldStep]
    marks: Marks  # for all the steps at once
    summary: str  # without the proof, if there is one

    @property
    def text(self) -> str:
        return " ".join(step.text for step in self.steps)


def tell(advice: Advice, command: bool = True, letters: bool = True) -> Telling:
    """With `command` it ends with what to type. Without `letters`, cells go by their places."""
    lettered = letters and advice.basis is not Obvious.OPEN
    names = Names(advice.view.grid, advice.cell, ALPHABET if lettered else "")
    speaker = Speaker(advice.view, names)
    told = list(_steps(advice, speaker))
    starts = [preface(advice), *[""] * (len(told) - 1)]
    ends = [*["."] * (len(told) - 1), ending(advice, command)]
    steps = [
        ToldStep(f"{start}{words}{end}", marks)
        for start, (words, marks), end in zip(starts, told, ends, strict=True)
    ]
    clues = sorted({at for step in steps for at in step.marks.clues})
    marks = Marks(advice.cell, [advice.cell], clues, steps[-1].marks.letters)
    if not isinstance(advice.basis, Proof):
        return Telling(steps, marks, " ".join(step.text for step in steps))
    return Telling(steps, marks, speaker.verdicts({advice.cell: advice.basis.mine}) + ends[-1])


def _steps(advice: Advice, speaker: Speaker) -> Iterator[tuple[str, Marks]]:
    proof, names = advice.basis, speaker.names
    if not isinstance(proof, Proof):
        sentences = without_proof(advice, names.conclusion([advice.cell])[0])
        marks = names.end_step()
        yield from ((sentence, marks) for sentence in sentences)
        return
    *points, last = outline(advice.view, proof)
    for point in points:
        yield tell_point(speaker, point), names.end_step()
    words = tell_point(speaker, last)
    if speaker.supposing:
        words += f". {conclude(speaker, {proof.cell: proof.mine})}"
    yield words, names.end_step()


# ---- Advice for programs: JSON's `advice`, and what `mines.hint` returns


def advice_fields(advice: Advice, origin: int = 1) -> dict[str, Any]:
    """Rows and columns count from `origin`. In the words of `steps` they always count from 1."""

    grid, telling = advice.view.grid, tell(advice)
    row, col = grid.position(advice.cell, origin)
    return {
        "verdict": advice.verdict,
        "row": row,
        "col": col,
        "chance": advice.chance,
        "clues": [grid.position(at, origin) for at in advice.clues],
        "uses_total": advice.uses_total,
        "steps": [step.text for step in telling.steps],
        "exact": advice.exact,
        "letters": letter_fields(grid, telling.marks, origin),
        "kind": advice.kind and advice.kind.value,
    }


def letter_fields(grid: Grid, marks: Marks, origin: int = 1) -> dict[str, Cell]:
    letters = marks.letters.items()
    return {letter: grid.position(cell, origin) for cell, letter in letters if letter != STAR}
