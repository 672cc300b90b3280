"""What a reply can show besides its words: a figure or a table.

Both are only data. They say nothing of where they go or of colours, so the same one can be drawn
at a terminal, printed in a transcript or exported.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..grid import Grid, Labels, PastedGrid, numbered
from ..looks.palette import Mark
from ..wording.text import visible


class Panel(NamedTuple):
    """A grid of cells with numbered rows and columns, such as the board."""

    grid: Grid
    texts: Sequence[str]  # what each cell says
    roles: Sequence[str]  # what each cell is, which the palette turns into colours
    marks: Mapping[int, Mark]  # the cells that are pointed out
    title: str = ""
    width: int = 1  # of the longest text
    counts_from_0: bool = False  # the rows and columns are numbered as in Python

    def labels(self) -> Labels:
        if self.counts_from_0:
            return numbered(self.grid.rows, self.grid.cols, first=0)
        return self.grid.labels


class MarkNames(NamedTuple):
    """What the key calls the two marks, such as "Purple" and "Blue"."""

    target: str
    clue: str


BRACKETS = MarkNames(target="[ ]", clue="( )")


class Key(NamedTuple):
    """What the marks stand for."""

    target: str = ""  # such as "(3,4)"
    clues: str = ""  # such as "the clues"

    def sentence(self, names: MarkNames) -> str:
        """Such as "[ ] marks (3,4), and ( ) the clues." An empty key says nothing."""
        if self.target and self.clues:
            return f"{names.target} marks {self.target}, and {names.clue.lower()} {self.clues}."
        if self.target:
            return f"{names.target} marks {self.target}."
        if self.clues:
            return f"{names.clue} marks {self.clues}."
        return ""


class Figure(NamedTuple):
    """One panel or several, with a few lines under them."""

    panels: Sequence[Panel]
    notes: Sequence[str]  # short lines under the panels, such as the status
    focus: int  # the cell that stays in sight, however small the screen is
    of_interest: Collection[int] = ()  # a small screen shows as many of these cells as it can
    scroll_command: str = "show"  # the command that brings another part into sight
    never_tight: bool = False  # the cells are never moved closer together to fit
    key: Key = Key()

    def words(self, names: MarkNames) -> list[str]:
        """All that is written under the panels."""
        sentence = self.key.sentence(names)
        if sentence:
            return [*self.notes, sentence]
        return list(self.notes)

    def trimmed(self) -> "Figure":
        """The figure with only the cells that the player pasted.

        Where a pasted board goes on beyond an edge, its grid has one more line, for the solver.
        """
        panel = self.panels[0]
        grid = panel.grid
        if not isinstance(grid, PastedGrid) or not grid.open_edges:
            return self
        kept = grid.own_cells()
        new_index = {cell: at for at, cell in enumerate(kept)}
        texts = []
        roles = []
        marks = {}
        for cell in kept:
            texts.append(panel.texts[cell])
            roles.append(panel.roles[cell])
            if cell in panel.marks:
                marks[new_index[cell]] = panel.marks[cell]
        own_grid = PastedGrid(grid.own_labels)
        part = panel._replace(grid=own_grid, texts=texts, roles=roles, marks=marks)
        of_interest = [new_index[cell] for cell in self.of_interest if cell in new_index]
        if self.focus in new_index:
            focus = new_index[self.focus]
        elif of_interest:
            focus = of_interest[0]
        else:
            focus = 0
        return self._replace(panels=[part], focus=focus, of_interest=of_interest)


class Table(NamedTuple):
    """A table of words: plain columns in a pipe, and a rich table at a terminal."""

    rows: Sequence[Sequence[str]]  # a short row is filled up with empty cells
    headings: Sequence[str] = ()  # at a terminal, a newline in one stacks it to save room
    align: str = ""  # "<" or ">" for each column; any further columns are "<"
    styles: Mapping[str, str] = {}  # at a terminal, it maps a cell's exact text to a rich style

    def column_count(self) -> int:
        return max(len(row) for row in [self.headings, *self.rows])

    def is_right_aligned(self, col: int) -> bool:
        return col < len(self.align) and self.align[col] == ">"

    def visible_rows(self) -> list[list[str]]:
        """The rows with control characters spelled out, since a cell may hold a user's text."""
        return [[visible(cell) for cell in row] for row in self.rows]
