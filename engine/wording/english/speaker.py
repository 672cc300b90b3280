"""The phrases that the sentences of a proof are made of."""

from collections.abc import Collection, Sequence

from engine.solver.proofs.deduction import Known
from engine.solver.proofs.outline import Standing
from engine.view import View
from engine.wording.letters import Names
from engine.wording.phrases import listed, plural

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

    def given(self, *clues: Standing, start: str = "with") -> str:
        """The earlier findings beside these clues: "with A safe and a mine in B, ", or nothing."""
        known = {cell: mine for clue in clues for cell, mine in clue.given.items()}
        known = {cell: mine for cell, mine in known.items() if cell not in self.recalled}
        self.recalled.update(known)
        safe, mines = ([cell for cell in known if known[cell] is mine] for mine in (False, True))
        parts = [f"{self.cells(safe)} safe"] if safe else []
        if mines:
            parts.append(f"{'a mine' if len(mines) == 1 else 'mines'} in {self.cells(mines)}")
        return f"{start} {' and '.join(parts)}, " if parts else ""

    def subject(self, *clues: Standing) -> str:
        """Clues at the head of a sentence, after any findings that bear on them."""
        given = self.given(*clues, start="With")
        return given + self.clues([clue.at for clue in clues], "the" if given else "The")

    def mines_for(self, clue: Standing) -> str:
        """What a clue still needs: "two mines", or "one more mine" if it has some."""
        return some(clue.needs, "more mine" if clue.has else "mine")

    def needs(self, clue: Standing, only: str = "") -> str:
        return f"{self.verb('needs')} {only}{self.mines_for(clue)}"

    def verdicts(self, news: Known) -> str:
        """Such as "A is safe" or "B and C are mines". The cells are all of one kind."""
        cells, mine = listed(self.names.conclusion(list(news)), len(news)), any(news.values())
        if len(news) == 1:
            return f"{cells} {self.verb('is')} {'a mine' if mine else 'safe'}"
        return f"{cells} {self.verb('are')} {'mines' if mine else 'safe'}"

    def so(self, news: Known) -> str:
        return f", so {self.verdicts(news)}" if news else ""
