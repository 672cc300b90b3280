"""The part of a panel that is shown, as rows of characters."""

import re
from typing import NamedTuple

from engine.console.drawing.figure import LAST, Mark, Panel

ROOMY, GROUPED, TIGHT = 1, 5, 10**6  # a second space follows every cell, every fifth, or none


class Frame(NamedTuple):
    panel: Panel
    rows: range
    cols: range
    spacing: int
    spread: frozenset[int] = frozenset()  # columns that get room for brackets, however tight

    def label_width(self) -> int:
        return max(2, len(str(self.panel.grid.rows)))

    def labels(self) -> list[str]:
        """The row numbers."""
        return [str(row + self.panel.first).rjust(self.label_width()) for row in self.rows]

    def pads(self) -> list[str]:
        """What follows each cell. One space always comes before it."""
        padded = {*self.spread, *(col - 1 for col in self.spread), self.cols[-1]}
        return [" " * ((col + 1) % self.spacing == 0 or col in padded) for col in self.cols]

    def width(self) -> int:
        return len(self.cols) * (self.panel.width + 1) + len("".join(self.pads()))

    def height(self) -> int:
        return bool(self.panel.title) + len(self.ruler()) + len(self.rows)

    def template(self) -> str:
        return "".join(f"{{:>{self.panel.width + 1}}}{pad}" for pad in self.pads())

    def header(self) -> list[str]:
        """The column numbers: on one line if they fit, or else tens above units."""
        numbers = [str(col + self.panel.first) for col in self.cols]
        digits = len(numbers[-1])
        if digits <= self.panel.width + (self.spacing == ROOMY):
            return [self.template().format(*numbers)]
        lines = zip(*(number.rjust(digits) for number in numbers), strict=True)
        return [self.template().format(*line) for line in lines]

    def ruler(self) -> list[str]:
        """The header for a screen. Whole numbers are quicker to read than tens above units.

        Each group of five has room for three numbers of two digits, or for one that is longer.
        """
        header = self.header()
        if self.spacing != GROUPED or len(header) == 1:
            return header
        places, numbers = (0, 2, 4) if len(header) == 2 else (4,), ""
        ends = (digit.end() for digit in re.finditer(r"\d", header[-1]))
        for col, end in zip(self.cols, ends, strict=True):
            number = str(col + self.panel.first)
            if col % GROUPED in places and len(number) <= end:
                numbers += number.rjust(end - len(numbers))
        return [numbers, header[-1]]

    def indices(self, row: int) -> range:
        start = row * self.panel.grid.cols
        return range(start + self.cols.start, start + self.cols.stop)

    def has_brackets(self) -> bool:
        """Brackets are drawn only where each cell has its own: they never touch another cell."""
        return self.spacing == ROOMY or bool(self.spread)

    def _shows(self, mark: Mark) -> bool:
        if mark is LAST:  # a row of brackets for a range would only be clutter
            return self.spacing == ROOMY and len(self.panel.marks) == 1
        return self.has_brackets()

    def pieces(self, row: int) -> list[str]:
        """Each cell of the row with its spaces, where a marked cell's brackets go."""
        panel, pieces = self.panel, []
        for index, pad in zip(self.indices(row), self.pads(), strict=True):
            text, mark = panel.texts[index].rjust(panel.width), panel.marks.get(index)
            if mark and self._shows(mark):
                pieces.append(text.join(mark.brackets()))
            else:
                pieces.append(f" {text}{pad}")
        return pieces

    def lines(self) -> list[str]:
        """The rows as plain text."""
        if self.panel.marks:
            return ["".join(self.pieces(row)) for row in self.rows]
        template, texts = self.template(), self.panel.texts
        spans = map(self.indices, self.rows)
        return [template.format(*texts[span.start : span.stop]) for span in spans]

    def extent(self, totals: bool = True) -> str:
        """Which part of the board this is; nothing if it is the whole."""
        grid = self.panel.grid
        sides = ("rows", self.rows, grid.rows), ("columns", self.cols, grid.cols)
        return ", ".join(
            f"{name} {part.start + 1}-{part.stop}" + f" of {whole}" * totals
            for name, part, whole in sides
            if len(part) < whole
        )


def whole(panel: Panel, spacing: int = ROOMY) -> Frame:
    return Frame(panel, range(panel.grid.rows), range(panel.grid.cols), spacing)
