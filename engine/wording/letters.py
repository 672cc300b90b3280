"""Letters for the cells that advice speaks of, and the marks that go with its words."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.grid import Grid
from engine.wording.phrases import place

ALPHABET = "ABCDEGHJKLMNPQRSTUVWYZ"  # F is a flag and X a mine; I and O look like numbers
STAR = "*"  # for each of a great many proven mines


class Marks(NamedTuple):
    """What to point out on the board."""

    focus: int  # the cell to keep in sight
    targets: Sequence[int]  # the cells that the words come to
    clues: Sequence[int]
    letters: Mapping[int, str]  # each is drawn in place of the cell's glyph


class Names:
    """Gives a cell its letter when it is first spoken of, and notes what each step speaks of.

    When the letters run out, or there are none, cells go by their places.
    """

    def __init__(self, grid: Grid, target: int, alphabet: str) -> None:
        self.grid, self.target, self.alphabet = grid, target, alphabet
        self.letters: dict[int, str] = {}
        self.stars: dict[int, str] = {}
        self.clues: list[int] = []  # these two are for the step in hand
        self.targets: list[int] = []

    def cells(self, cells: Iterable[int]) -> list[str]:
        ordered = sorted(cells)
        for cell in ordered:
            kept = cell != self.target and self.target not in self.letters  # one, for the target
            if cell not in self.letters and len(self.letters) + kept < len(self.alphabet):
                self.letters[cell] = self.alphabet[len(self.letters)]
        letters = sorted(self.letters[cell] for cell in ordered if cell in self.letters)
        return letters + [place(self.grid, cell) for cell in ordered if cell not in self.letters]

    def conclusion(self, cells: Sequence[int]) -> list[str]:
        self.targets += cells
        return self.cells(cells)

    def clue(self, at: int) -> str:
        self.clues.append(at)
        return place(self.grid, at)

    def star(self, mines: Iterable[int]) -> bool:
        """Whether they will be drawn, which they are wherever letters are."""
        self.stars = dict.fromkeys(mines if self.alphabet else (), STAR)
        return bool(self.stars)

    def end_step(self) -> Marks:
        """The marks of the step that was just told. Its letters are all those given so far."""
        clues, targets, self.clues, self.targets = sorted(set(self.clues)), self.targets, [], []
        focus = [*targets, *clues, self.target][0]
        return Marks(focus, targets, clues, ChainMap(dict(self.letters), self.stars))
