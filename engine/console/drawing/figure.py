"""What to draw, with no word yet on where or in which colours."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from engine.grid import Grid


class Mark(Enum):
    LAST = "the last move"  # only a courtesy: it is left out where it would crowd the board
    TARGET = "what the words come to"
    CLUE = "what the words rest on"

    def brackets(self) -> str:
        """The cell is drawn between these, so that the mark shows without colour too."""
        return "()" if self is Mark.CLUE else "[]"


LAST, TARGET, CLUE = Mark
BLANK = " "  # the role of an open 0 that a screen may leave empty


class Panel(NamedTuple):
    """A grid of cells with numbered rows and columns."""

    grid: Grid
    texts: Sequence[str]  # what each cell says
    roles: Sequence[str]  # what each cell is, which the palette turns into colours
    marks: Mapping[int, Mark]
    title: str = ""
    width: int = 1  # of the longest text
    first: int = 1  # the number of the first row and column


class Signs(NamedTuple):
    """What a way of drawing calls its two marks."""

    target: str
    clue: str


BRACKETS = Signs("[ ]", "( )")


class Key(NamedTuple):
    """What the marks stand for."""

    target: str = ""  # such as "(3,4)"
    clues: str = ""  # such as "the clues"

    def sentence(self, signs: Signs) -> str:
        if self.target and self.clues:
            return f"{signs.target} marks {self.target}, and {signs.clue.lower()} {self.clues}."
        return f"{signs.target if self.target else signs.clue} marks {self.target or self.clues}."


class Figure(NamedTuple):
    panels: Sequence[Panel]
    notes: Sequence[str]  # short lines under the panels, such as the status
    # Where the screen is too small for all, it shows the focus and as much as it can of the rest.
    focus: int
    rest: Collection[int] = ()
    mover: str = "show"  # the command that shows another part
    roomy: bool = False  # never squeeze the cells to two characters
    key: Key = Key()

    def words(self, signs: Signs) -> list[str]:
        """All that is written under the panels."""
        return [*self.notes, self.key.sentence(signs)] if any(self.key) else list(self.notes)
