"""`mines practice`: a lesson that writes its own script, one question at a time."""

from collections.abc import Sequence
from typing import Any

from ..console.cells import bad_arguments
from ..grid import rows_of
from ..placement import Dice
from ..solver.proof import ProofKind
from ..solver.puzzles import KINDS, puzzles
from ..terms import Layout
from ..view import DIGITS, View
from ..wording.advice import NUDGES
from ..wording.phrases import listed
from ..wording.text import did_you_mean, quote
from .tries import Drill

STREAK = 3  # a player moves up a kind after so many in a row are right at the first try
WELCOME = f"Get {STREAK} in a row to move up. Every flag is right. Type nudge for help, or quit."


def kind_named(word: str, other_choices: Sequence[str] = ()) -> ProofKind:
    """A refusal lists the kinds, and any `other_choices` that the caller would have taken."""
    if word.lower() not in ProofKind.words():
        names = [*ProofKind.words(), *other_choices]
        choices = f"choose {listed(names, last='or')}.{did_you_mean(word.lower(), names)}"
        raise bad_arguments(f"{quote(word)} is not a kind of puzzle: {choices}")
    return ProofKind(word.lower())


class Practice(Drill):
    def __init__(self, kind: ProofKind, seed: int | None) -> None:
        super().__init__()
        dice = Dice(seed)
        self.supply = {each: puzzles(each, dice) for each in KINDS}
        self.kind = kind
        self.streak = 0
        self._add_puzzle()

    def go_on(self, at_first_try: bool) -> str:
        if at_first_try:
            self.streak += 1
        else:
            self.streak = 0
        news = ""
        if self.streak == STREAK:
            news = self._move_up()
        self._add_puzzle()
        return news

    def fields(self) -> dict[str, Any]:
        return {"kind": str(self.kind), "tally": self.tally()}

    def _move_up(self) -> str:
        if self.kind is KINDS[-1]:
            return f"That is {STREAK} in a row of the hardest kind. Go on, or quit."
        self.kind = KINDS[KINDS.index(self.kind) + 1]
        self.streak = 0
        return f"That is {STREAK} in a row, so you move up to {self.kind}."

    def _add_puzzle(self) -> None:
        puzzle = next(self.supply[self.kind])
        flags = {cell for cell, glyph in enumerate(puzzle.view.cells) if glyph == "F"}
        lines = [setup_line(puzzle.view, puzzle.layout, flags)]
        if self.asked == 0:
            lines.append(f"# {WELCOME}")
        lines.append(f"# Puzzle {self.asked + 1}, {self.kind}. {NUDGES[self.kind]}")
        lines.append(f"ask {puzzle.answer.verdict}")
        self.add_lines(lines)


def setup_line(view: View, layout: Layout, flags: set[int]) -> str:
    """The command that lays this position out, with flags on these mines."""
    signs = ""
    for cell, glyph in enumerate(view.cells):
        if glyph in DIGITS:
            signs += "o"
        elif cell in flags:
            signs += "F"
        elif layout[cell]:
            signs += "*"
        else:
            signs += "."
    return "setup " + " ".join(rows_of(signs, view.cols))
