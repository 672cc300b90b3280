"""A frame is the part of a panel that is shown, written out as characters.

Every cell has a space before it. In a roomy frame it has one after it too, and a marked cell's
brackets take the place of those two spaces. A tight frame fits a wider board:

                                         1 1 1
    roomy    8  9 10 11 12     tight 8 9 0 1 2
             .  1 [.] 2  .           . 1 . 2 .

Plain text can mark a cell only with brackets. So in plain text, a tight frame widens the columns
that hold a mark.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..looks.palette import LAST, Mark
from .figure import Panel

MANY = 10  # more rows or columns than this are hard to count along
NARROWEST_LABEL = 2  # characters for a row's number


class Frame(NamedTuple):
    panel: Panel
    rows: range
    cols: range
    roomy: bool
    border: int  # the characters that are kept free beside it, for a box
    bracket_cols: frozenset[int]  # these have room for brackets, even in a tight frame
    min_header_lines: int = 1  # beside a frame with a taller header, this keeps the rows level

    def cells_in(self, row: int) -> range:
        start = row * self.panel.grid.cols
        return range(start + self.cols.start, start + self.cols.stop)

    def has_brackets(self) -> bool:
        """Brackets are drawn only where there is room for them: they never touch another cell."""
        return self.roomy or bool(self.bracket_cols)

    # ---- Its size, in characters and lines

    def label_width(self) -> int:
        longest = max(map(len, self.panel.grid.labels.rows))
        return max(longest, NARROWEST_LABEL)

    def cells_width(self) -> int:
        gaps = "".join(self._gaps())
        return len(self.cols) * (1 + self.panel.width) + len(gaps)

    def width(self) -> int:
        return self.label_width() + len(" ") + self.cells_width() + self.border

    def lines_above_rows(self) -> int:
        """The height of the title and the column numbers, on a screen."""
        height = len(self.column_numbers())
        if self.panel.title:
            height += 1
        return height

    def height(self) -> int:
        return self.lines_above_rows() + len(self.rows)

    # ---- Its cells

    def written_rows(self) -> Iterator[list[str]]:
        """For each row, the characters of each cell, such as " 2 " or "[.]"."""
        gaps = self._gaps()
        bracketed = self._bracketed()
        for row in self.rows:
            cells = self.cells_in(row)
            written = self._spaced(self.panel.texts[cells.start : cells.stop], gaps)
            bracketed_in_row = bracketed.keys() & cells  # & keeps the cells that are in both
            for cell in bracketed_in_row:
                opening, closing = bracketed[cell].brackets()
                text = self.panel.texts[cell].rjust(self.panel.width)
                written[cells.index(cell)] = opening + text + closing
            yield written

    def _spaced(self, texts: Sequence[str], gaps: Sequence[str]) -> list[str]:
        width = 1 + self.panel.width
        return [text.rjust(width) + gap for text, gap in zip(texts, gaps, strict=True)]

    def _gaps(self) -> list[str]:
        """What follows each cell of a row: a second space, or nothing."""
        if self.roomy:
            return [" "] * len(self.cols)
        with_gap = {self.cols[-1]}  # the row ends in a space, as it begins with one
        for col in self.bracket_cols:
            # The brackets use up the cell's own two spaces, so the cell before needs a gap too.
            with_gap.update([col - 1, col])
        return [" " if col in with_gap else "" for col in self.cols]

    def _bracketed(self) -> Mapping[int, Mark]:
        """The marks that are drawn as brackets."""
        marks = self.panel.marks
        if not self.has_brackets():
            return {}
        if self.roomy and len(marks) == 1:  # a lone mark gets them, even that of the last move
            return marks
        # Brackets round every cell of the last move would only be clutter.
        return {cell: mark for cell, mark in marks.items() if mark is not LAST}

    # ---- The numbers of its rows and columns

    def row_labels(self) -> list[str]:
        labels = self.panel.labels().rows
        width = self.label_width()
        return [labels[row].rjust(width) for row in self.rows]

    def column_numbers(self) -> list[str]:
        """The header. The numbers go on one line if they fit, or else with tens above units."""
        numbers = self.panel.labels().cols[self.cols.start : self.cols.stop]
        digits = max(map(len, numbers))
        room = self.panel.width
        if self.roomy:
            room += 1
        gaps = self._gaps()
        lines = []
        if digits <= room:
            lines.append("".join(self._spaced(numbers, gaps)))
        else:
            for place in range(digits):
                digits_here = [number.rjust(digits)[place] for number in numbers]
                lines.append("".join(self._spaced(digits_here, gaps)))
        empty_lines = [""] * (self.min_header_lines - len(lines))
        return empty_lines + lines
