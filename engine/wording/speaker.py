"""The names of cells, and the phrases that the sentences of a proof are made of."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.grid import Grid
from engine.solver.deduction import Known
from engine.solver.outline import ClueState
from engine.view import View
from engine.wording.phrases import listed, place, plural

# ---- Letters for the cells that advice speaks of, and the marks that go with its words.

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


# ---- The phrases that the sentences of a proof are made of.

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# What follows from a supposition is never said as a fact, lest the player act on it.
SUPPOSED = {
    "is": "would be",
    "are": "would be",
    "has": "would have",
    "put": "would put",
    "needs": "would need",
    "allows": "would allow",
    "leaves": "would leave",
    "satisfies": "would satisfy",
}


def number(count: int) -> str:
    """Small counts are spelled out, so that they are not taken for the numbers on the board."""
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def some(count: int, noun: str) -> str:
    return f"{number(count)} {plural(count, noun)}"


class Speaker:
    def __init__(self, view: View, names: Names) -> None:
        self.view, self.names, self.supposing = view, names, False
        self.recalled: set[int] = set()  # the earlier findings that the step in hand has named

    def verb(self, certain: str) -> str:
        return SUPPOSED[certain] if self.supposing else certain

    def clue(self, at: int, article: str = "the") -> str:
        return f"{article} {self.view.cells[at]} at {self.names.clue(at)}"

    def clues(self, clues: Sequence[int], article: str = "the") -> str:
        return listed([self.clue(clues[0], article), *map(self.clue, clues[1:])], len(clues))

    def cells(self, cells: Collection[int], last: str = "and") -> str:
        return listed(self.names.cells(cells), len(cells), last)

    def among(self, mines: int, cells: Collection[int]) -> str:
        """Where so many mines are: "in A or B" for one, "among A, B and C" for more."""
        return f"in {self.cells(cells, 'or')}" if mines == 1 else f"among {self.cells(cells)}"

    def given(self, *clues: ClueState, start: str = "with") -> str:
        """The earlier findings beside these clues: "with A safe and a mine in B, ", or nothing."""
        known = {cell: mine for clue in clues for cell, mine in clue.given.items()}
        known = {cell: mine for cell, mine in known.items() if cell not in self.recalled}
        self.recalled.update(known)
        safe, mines = ([cell for cell in known if known[cell] is mine] for mine in (False, True))
        parts = [f"{self.cells(safe)} safe"] if safe else []
        if mines:
            parts.append(f"{'a mine' if len(mines) == 1 else 'mines'} in {self.cells(mines)}")
        return f"{start} {' and '.join(parts)}, " if parts else ""

    def subject(self, *clues: ClueState) -> str:
        """Clues at the head of a sentence, after any findings that bear on them."""
        given = self.given(*clues, start="With")
        return given + self.clues([clue.at for clue in clues], "the" if given else "The")

    def mines_for(self, clue: ClueState) -> str:
        """What a clue still needs: "two mines", or "one more mine" if it has some."""
        return some(clue.needs, "more mine" if clue.has else "mine")

    def needs(self, clue: ClueState, only: str = "") -> str:
        return f"{self.verb('needs')} {only}{self.mines_for(clue)}"

    def verdicts(self, news: Known) -> str:
        """Such as "A is safe" or "B and C are mines". The cells are all of one kind."""
        cells, mine = listed(self.names.conclusion(list(news)), len(news)), any(news.values())
        if len(news) == 1:
            return f"{cells} {self.verb('is')} {'a mine' if mine else 'safe'}"
        return f"{cells} {self.verb('are')} {'mines' if mine else 'safe'}"

    def so(self, news: Known) -> str:
        return f", so {self.verdicts(news)}" if news else ""
