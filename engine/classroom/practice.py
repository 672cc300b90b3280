"""`mines practice`: a lesson that writes its own script, one puzzle at a time."""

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
from .script import Script, ScriptLine

READY = 3  # right at the first try so many times in a row, a player moves up a kind
WELCOME = f"Get {READY} in a row to move up. Every flag is right. Type nudge for help, or quit."


def kind_named(word: str) -> ProofKind:
    names = ProofKind.words()
    if word.lower() not in names:
        choices = f"choose {listed(names, last='or')}.{did_you_mean(word.lower(), names)}"
        raise bad_arguments(f"{quote(word)} is not a kind of puzzle: {choices}")
    return ProofKind(word.lower())


class Practice(Script):
    is_endless = True

    def __init__(self, kind: ProofKind, seed: int | None) -> None:
        super().__init__("", is_lesson=True)
        dice = Dice(seed)
        self.supply = {each: puzzles(each, dice) for each in KINDS}
        self.kind = kind
        self.asked = 0
        self.right = 0  # at the first try
        self.streak = 0
        self.has_slipped = False  # on the puzzle in hand
        self._add_puzzle()

    def note_try(self, result: str) -> list[str]:
        if not self.is_over():  # the player went back to a puzzle that has been counted
            return []
        if result in ("wrong", "lucky"):
            self.has_slipped = True
        if result not in ("right", "skipped"):
            return []
        self.asked += 1
        if result == "right" and not self.has_slipped:
            self.right += 1
            self.streak += 1
        else:
            self.streak = 0
        self.has_slipped = False
        said = f"Right at the first try: {self.right} of {self.asked}."
        if self.streak == READY:
            said += " " + self._move_up()
        self._add_puzzle()
        return [said]

    def note_help(self) -> None:
        if self.is_asking() and self.is_over():
            self.has_slipped = True

    def fields(self) -> dict[str, Any]:
        return {"kind": str(self.kind), "tally": {"right": self.right, "asked": self.asked}}

    def _move_up(self) -> str:
        if self.kind is KINDS[-1]:
            return f"That is {READY} in a row of the hardest kind. Go on, or quit."
        self.kind = KINDS[KINDS.index(self.kind) + 1]
        self.streak = 0
        return f"That is {READY} in a row, so you move up to {self.kind}."

    def _add_puzzle(self) -> None:
        puzzle = next(self.supply[self.kind])
        lines = [setup_line(puzzle.view, puzzle.layout)]
        if self.asked == 0:
            lines.append(f"# {WELCOME}")
        lines.append(f"# Puzzle {self.asked + 1}, {self.kind}. {NUDGES[self.kind]}")
        lines.append(f"ask {puzzle.answer.verdict}")
        for text in lines:
            self.lines.append(ScriptLine(len(self.lines) + 1, text))


def setup_line(view: View, layout: Layout) -> str:
    """The command that lays this position out. Every flag in it must be right."""
    signs = ""
    for glyph, is_mine in zip(view.cells, layout, strict=True):
        if glyph in DIGITS:
            signs += "o"
        elif glyph == "F":
            signs += "F"
        else:
            signs += "*" if is_mine else "."
    return "setup " + " ".join(rows_of(signs, view.cols))
