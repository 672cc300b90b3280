"""A table of words: plain columns in a pipe, and a rich table at a terminal."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from engine.console.input.words import visible
from engine.wording.width import width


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
