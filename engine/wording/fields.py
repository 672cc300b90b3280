"""Advice for programs: JSON's `advice`, and what `mines.hint` returns."""

from typing import Any

from engine.grid import Grid
from engine.solver.advice import Advice, certainties, hint
from engine.terms import Cell
from engine.view import View
from engine.wording.letters import STAR, Marks
from engine.wording.telling import tell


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


def hint_fields(view: View) -> dict[str, Any] | None:
    """The easiest move with its proof, or else the best guess, with cells counted from 0.

    None if there is no move to give. Raises a ValueError if no layout fits the position.
    """
    certainties(view)  # a proof from a few clues would overlook a conflict among the others
    advice = hint(view)
    return advice and advice_fields(advice, origin=0)
