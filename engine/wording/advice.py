"""Advice as a person or a program gets it: its steps in words, its marks, and its fields.

`tell` is the way in. The sentences of a proof come from proof.py, and all the others from here.

The words depend on `advice.basis`, which is what the advice rests on: a `Proof`, an `Obvious` case
that needs none, the best `Guess`, or `Doubt` about a cell that the player asked after.

Commands stand bare in the sentences. In "prob shows the odds" and "why 3 4 shows it", `prob` and
`why 3 4` are what the player can type, and so is `hint`.
"""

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
from .phrases import counted, listed, percent, places_listed
from .proof import ALPHABET, STAR, Marks, Names, Speaker, clue_in_words, end_supposition, tell_point

SHORT_FRACTION = 20  # the largest denominator that is easier to read than a percentage
MOST_FLAGS_NAMED = 4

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


# ---- Steps in words, each with the marks that go on the board


class ToldStep(NamedTuple):
    text: str
    marks: Marks


class Telling(NamedTuple):
    steps: list[ToldStep]
    marks: Marks  # for all the steps at once
    summary: str  # the verdict of a proof without its steps, or the whole text of other advice

    @property
    def text(self) -> str:
        return " ".join(step.text for step in self.steps)


def tell(advice: Advice, with_command: bool = True, letters: bool = True) -> Telling:
    """The advice in words, step by step.

    If `with_command` is true, it ends with what to type, as in "so A is safe: r 3 4". If
    `letters` is false, a cell is called (3,4) and not A.
    """
    alphabet = ALPHABET
    if not letters or advice.basis is Obvious.OPEN:  # a letter would hide an open cell's number
        alphabet = ""
    say = Speaker(advice.view, Names(advice.view.grid, advice.cell, alphabet))
    ending = _ending(advice) if with_command else "."
    if isinstance(advice.basis, Proof):
        steps = _punctuated(_steps_of_proof(say, advice.basis), _preface(advice), ending)
        summary = say.verdicts({advice.cell: advice.basis.mine}) + ending
    else:
        steps = _punctuated(_steps_without_proof(say, advice), _preface(advice), ending)
        summary = " ".join(step.text for step in steps)
    marks = Marks(
        focus=advice.cell,
        targets=[advice.cell],
        clues=sorted({at for step in steps for at in step.marks.clues}),
        letters=steps[-1].marks.letters,
    )
    return Telling(steps=steps, marks=marks, summary=summary)


def _steps_of_proof(say: Speaker, proof: Proof) -> list[ToldStep]:
    """A step for each point of the proof, without its last full stop."""
    points = outline(say.view, proof)
    steps = []
    for number, point in enumerate(points, start=1):
        words = tell_point(say, point)
        if number == len(points) and say.supposing:
            words += ". " + end_supposition(say, {proof.cell: proof.mine})
        marks = say.names.end_step()
        steps.append(ToldStep(words, marks))
    return steps


def _steps_without_proof(say: Speaker, advice: Advice) -> list[ToldStep]:
    """The steps of any other advice, without their last full stops. All mark just its cell."""
    cell = say.targets([advice.cell])
    marks = say.names.end_step()
    if advice.basis is Obvious.OPEN:
        sentences = [f"{cell} is already open, so it is safe"]
    elif advice.basis is Obvious.FIRST_REVEAL:
        sentences = [f"The first reveal is never a mine, so {cell} is safe"]
    elif isinstance(advice.basis, Guess):
        choice = f"{cell} {REASONS[advice.basis.reason]}. {_risk(advice)}"
        if advice.basis.win_chance is not None:
            choice += f", and the best play wins {percent(advice.basis.win_chance)} of the time"
        sentences = [_no_safe_cell(advice), choice]
    elif advice.exact:
        sentences = [f"{cell} could be a mine or safe", _risk(advice)]
    else:
        sentences = [f"No proof was found for {cell}", _risk(advice)]
    return [ToldStep(sentence, marks) for sentence in sentences]


def _punctuated(steps: list[ToldStep], preface: str, ending: str) -> list[ToldStep]:
    """The steps with the preface before the first, the ending after the last, and full stops."""
    finished = []
    for number, step in enumerate(steps, start=1):
        before = preface if number == 1 else ""
        after = ending if number == len(steps) else "."
        finished.append(ToldStep(before + step.text + after, step.marks))
    return finished


def _preface(advice: Advice) -> str:
    """Why a hint names a mine, if it does."""
    if not advice.nothing_safe:
        return ""
    if advice.view.mines is None:  # with no total, nobody can tell whether a safe cell is left
        return "No cell was found to be safe. "
    return "Every safe cell is open. "


def _ending(advice: Advice) -> str:
    """What closes the last sentence: what to type next, or a full stop if there is nothing."""
    if advice.basis is Obvious.OPEN:
        return "."
    if isinstance(advice.basis, Doubt):
        if advice.basis.another_is_safe:
            return ". Another cell is certainly safe: hint"
        if advice.chance is None:
            return "."
        return ". To see the best move: hint"

    name = advice.view.grid.name(advice.cell)
    is_flagged = advice.view.cells[advice.cell] == "F"
    if advice.verdict == "mine":
        if is_flagged:
            return ". Its flag is right."
        return f": f {name}"
    if is_flagged:
        return f". Take its flag off first: f {name}, then r {name}"
    return f": r {name}"


# ---- Odds and guesses


def odds_in_words(odds: Odds, cell: int) -> str:
    """A cell's chance of being a mine: "1 in 3 (33%)", "21%" or "about 21% (an estimate)"."""
    return _chance_in_words(odds.chance(cell), odds.fraction(cell))


def _chance_in_words(chance: float, fraction: Fraction | None) -> str:
    """An estimate has no fraction. Its chance is never just 0 or 1, since those are proven."""
    percentage = percent(chance)
    if fraction is None:
        if 0.01 <= chance <= 0.99:
            return f"about {percentage} (an estimate)"
        return f"{percentage} (an estimate)"  # it already says "under 1%" or "over 99%"
    if 1 < fraction.denominator <= SHORT_FRACTION:
        return f"{fraction.numerator} in {fraction.denominator} ({percentage})"
    return percentage


def why_no_odds(view: View) -> str:
    if view.grid.open_edges:  # only a part of a board was pasted
        return "Odds need the total number of mines on a whole board"
    return "Odds need the total number of mines"


def _risk(advice: Advice) -> str:
    if advice.chance is None:
        return why_no_odds(advice.view)
    return "Its chance of being a mine is " + _chance_in_words(advice.chance, advice.fraction)


def _no_safe_cell(advice: Advice) -> str:
    if advice.exact:
        return "No cell is certainly safe"
    return "No safe cell was found, but this position is too large to search in full"


# ---- What is said in place of advice, or beside it


def no_advice(view: View) -> str:
    """Why there is no hint."""
    grid = view.grid
    # If only a part of a board was pasted, the cells beyond its edges are not its own to open.
    if any(grid.is_own(grid.index(i, j)) for i, j in view.hidden()):
        return f"No further cell was proved from the numbers alone. {why_no_odds(view)}."
    return "Every cell is open."


def nudge_in_words(advice: Advice, clues: list[int]) -> str:
    """Where to look and how to think, with nothing given away."""
    if advice.basis is Obvious.FIRST_REVEAL:
        return "The first reveal is never a mine, so open any cell."
    if advice.verdict == "guess":
        return f"{_no_safe_cell(advice)}. You have to guess, and prob shows the odds."
    if advice.kind is None:
        return "Only a proof that is too long to follow settles a cell here: hint names it."
    nudge = _preface(advice)
    if clues:
        nudge += f"Look around {clue_in_words(advice.view, clues[0])}. "
    return nudge + NUDGES[advice.kind]


def wrong_flags_in_words(view: View, cells: list[int]) -> str:
    """A warning about the flags on these cells. It is empty if there are none."""
    if not cells:
        return ""
    places = places_listed(view.grid, cells, most=MOST_FLAGS_NAMED)
    first = view.grid.name(cells[0])
    if len(cells) == 1:
        return f"The flag at {places} is provably wrong: why {first} shows it."
    return f"The flags at {places} are provably wrong: why {first} shows it."


def conflict_in_words(view: View, conflict: Conflict) -> str:
    """What no layout fits, such as "the total of 3 mines and the 2 at (1,4)"."""
    causes = []
    if conflict.uses_total:
        causes.append("the total of " + counted(view.total(), "mine"))
    for at in conflict.clues:
        causes.append(clue_in_words(view, at))
    return listed(causes)


# ---- Advice for programs: JSON's `advice`, and what `mines.hint` returns


def advice_fields(advice: Advice, origin: int = 1) -> dict[str, Any]:
    """Rows and columns count from `origin`. In the words of `steps` they always count from 1."""
    grid = advice.view.grid
    telling = tell(advice)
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
        "kind": advice.kind.value if advice.kind else None,
    }


def letter_fields(grid: Grid, marks: Marks, origin: int = 1) -> dict[str, Cell]:
    """The row and column of each letter. A star stands for many cells, so it is left out."""
    fields = {}
    for cell, letter in marks.letters.items():
        if letter != STAR:
            fields[letter] = grid.position(cell, origin)
    return fields
