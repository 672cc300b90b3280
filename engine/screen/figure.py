"""What to draw, with no word yet on where or in which colours."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..grid import Grid, Labels, PastedGrid, numbered
from ..looks.palette import Mark
from ..wording.text import visible
from .wrapping import width


class Panel(NamedTuple):
    """A grid of cells with numbered rows and columns."""

    grid: Grid
    texts: Sequence[str]  # what each cell says
    roles: Sequence[str]  # what each cell is, which the palette turns into colours
    marks: Mapping[int, Mark]
    title: str = ""
    width: int = 1  # of the longest text
    first: int = 1  # 0 numbers the rows and columns as Python does

    def labels(self) -> Labels:
        return self.grid.labels if self.first else numbered(self.grid.rows, self.grid.cols, 0)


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
    narrower: Callable[[], "Figure"] | None = None  # for a screen that cannot hold its width

    def trimmed(self) -> "Figure":
        """Without the cells beyond the open edges of a part."""
        panel = self.panels[0]
        if not (isinstance(panel.grid, PastedGrid) and panel.grid.open_edges):
            return self
        kept = {cell: at for at, cell in enumerate(panel.grid.own_cells())}
        texts, roles = [panel.texts[at] for at in kept], [panel.roles[at] for at in kept]
        marks = {kept[cell]: mark for cell, mark in panel.marks.items() if cell in kept}
        part = Panel(PastedGrid(panel.grid.own_labels), texts, roles, marks)
        rest = [kept[cell] for cell in self.rest if cell in kept]
        return self._replace(panels=[part], focus=kept.get(self.focus, [*rest, 0][0]), rest=rest)

    def words(self, signs: Signs) -> list[str]:
        """All that is written under the panels."""
        return [*self.notes, self.key.sentence(signs)] if any(self.key) else list(self.notes)


# ---- A table of words: plain columns in a pipe, and a rich table at a terminal


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]  # a short row is filled up with empty cells
    headings: Sequence[str] = ()  # at a terminal, a newline in one stacks it to save room
    align: str = ""  # "<" or ">" for each column; any further columns are "<"
    styles: Mapping[str, str] = {}  # at a terminal, rich's style for each cell that says just this

    def columns(self) -> list["Column"]:
        cells = zip_longest(self.headings, *self.rows, fillvalue="")
        return [
            Column(heading, [visible(cell) for cell in rest], self.align[at : at + 1] == ">")
            for at, (heading, *rest) in enumerate(cells)
        ]

    def lines(self) -> list[str]:
        """The table as plain text."""
        columns = [column.padded(bool(self.headings)) for column in self.columns()]
        return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


class Column(NamedTuple):
    heading: str
    cells: list[str]
    to_the_right: bool

    def padded(self, headed: bool) -> list[str]:
        cells = [self.heading.replace("\n", " ")] * headed + self.cells
        room = max(map(width, cells))
        gaps = [(cell, " " * (room - width(cell))) for cell in cells]
        return [gap + cell if self.to_the_right else cell + gap for cell, gap in gaps]
