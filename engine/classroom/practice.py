"""`mines practice`: a lesson that writes its own script, one puzzle at a time."""

from typing import Any

from engine.console.session import Presentation
from engine.grid import rows_of
from engine.placement import Dice
from engine.solver.proof import ProofKind
from engine.solver.puzzles import KINDS, Puzzle, puzzles
from engine.terms import Refusal
from engine.text import did_you_mean, quote
from engine.wording.advice import NUDGES
from engine.wording.phrases import listed

READY = 3  # right at the first try so many times in a row, a player moves up a kind
WELCOME = f"Get {READY} in a row to move up. Every flag is right. Type nudge for help, or quit."


def kind_named(word: str) -> ProofKind:
    names = ProofKind.words()
    if word.lower() not in names:
        choices = f"choose {listed(names, last='or')}.{did_you_mean(word.lower(), names)}"
        raise Refusal("bad_arguments", f"{quote(word)} is not a kind of puzzle: {choices}")
    return ProofKind(word.lower())


class Practice(Presentation):
    is_endless = True

    def __init__(self, kind: ProofKind, seed: int | None) -> None:
        super().__init__("", is_lesson=True)
        dice = Dice(seed)
        self.supply = {each: puzzles(each, dice) for each in KINDS}
        self.kind = kind
        self.asked = self.right = self.streak = 0
        self.has_slipped = False  # on the puzzle in hand
        self._add_puzzle()

    def note(self, result: str) -> list[str]:
        if not self.is_over():  # the player went back to a puzzle that has been counted
            return []
        if result not in ("right", "skipped"):
            self.has_slipped |= result != "other"
            return []
        is_clean = result == "right" and not self.has_slipped
        self.asked, self.right = self.asked + 1, self.right + is_clean
        self.streak, self.has_slipped = self.streak + 1 if is_clean else 0, False
        said = [f"Right at the first try: {self.right} of {self.asked}.{self._move_up()}"]
        self._add_puzzle()
        return said

    def fields(self) -> dict[str, Any]:
        return {"kind": str(self.kind), "tally": {"right": self.right, "asked": self.asked}}

    def _move_up(self) -> str:
        if self.streak != READY:
            return ""
        if self.kind is KINDS[-1]:
            return f" That is {READY} in a row of the hardest kind. Go on, or quit."
        self.kind, self.streak = KINDS[KINDS.index(self.kind) + 1], 0
        return f" That is {READY} in a row, so you move up to {self.kind}."

    def _add_puzzle(self) -> None:
        puzzle = next(self.supply[self.kind])
        title = f"# Puzzle {self.asked + 1}, {self.kind}. {NUDGES[self.kind]}"
        script = [_as_setup(puzzle), title, f"ask {puzzle.answer.verdict}"]
        if not self.lines:
            script.insert(1, f"# {WELCOME}")
        self.lines += enumerate(script, len(self.lines) + 1)


def _as_setup(puzzle: Puzzle) -> str:
    signs = "".join(
        "o" if glyph.isdigit() else "*" if glyph == "." and mine else glyph
        for glyph, mine in zip(puzzle.view.cells, puzzle.layout, strict=True)
    )
    return "setup " + " ".join(rows_of(signs, puzzle.view.cols))
