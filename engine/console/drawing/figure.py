"""What to draw, with no word yet on where or in which colours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.grid import Grid

# A marked cell is drawn between these, so that the mark shows without colour too.
LAST, CLUE = "[]", "()"
TARGET = LAST


class Panel(NamedTuple):
    """A grid of cells with numbered rows and columns."""

    grid: Grid
    texts: Sequence[str]  # what each cell says
    roles: Sequence[str]  # what each cell is, which the palette turns into colours
    marks: Mapping[int, str]
    title: str = ""
    width: int = 1  # of the longest text


class Key(NamedTuple):
    """What the marks stand for. Each way of drawing has its own name for a mark."""

    target: str = ""  # such as "(3,4)"
    clues: str = ""  # such as "the clues"

    def sentence(self, target_sign: str, clue_sign: str) -> str:
        if self.target and self.clues:
            return f"{target_sign} marks {self.target}, and {clue_sign} {self.clues}."
        return f"{target_sign if self.target else clue_sign} marks {self.target or self.clues}."


class Figure(NamedTuple):
    panels: Sequence[Panel]
    notes: Sequence[str]  # short lines under the panels: such as the status
    focus: int  # the cell to keep in sight when the screen is too small for all
    roomy: bool = False  # never squeeze the cells to two characters
    narrow: "Figure | None" = None  # a terser version, for a screen that this one overflows
    key: Key = Key()

    def words(self, target_sign: str, clue_sign: str) -> list[str]:
        """All that is written under the panels."""
        return [*self.notes, *[self.key.sentence(target_sign, clue_sign)] * any(self.key)]
