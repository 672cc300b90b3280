"""Fitting a figure into the room that there is, as rows of characters."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..looks.palette import LAST, Mark
from .figure import BRACKETS, Figure, Panel
from .wrapping import WIDTH

# ---- The part of a panel that is shown, as rows of characters

ROOMY, GROUPED, TIGHT = 1, 5, 10**6  # a second space follows every cell, every fifth, or none


class Frame(NamedTuple):
    panel: Panel
    rows: range
    cols: range
    spacing: int
    spread: frozenset[int] = frozenset()  # columns that get room for brackets, however tight

    def label_width(self) -> int:
        return max(2, *map(len, self.panel.grid.labels.rows))

    def labels(self) -> list[str]:
        """The row numbers."""
        labels, width = self.panel.labels().rows, self.label_width()
        return [labels[row].rjust(width) for row in self.rows]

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
        numbers = self.panel.labels().cols[self.cols.start : self.cols.stop]
        digits = max(map(len, numbers))
        if digits <= self.panel.width + (self.spacing == ROOMY):
            return [self.template().format(*numbers)]
        lines = zip(*(number.rjust(digits) for number in numbers), strict=True)
        return [self.template().format(*line) for line in lines]

    def ruler(self) -> list[str]:
        """The header for a screen: one line of whole numbers, for as many columns as it can hold.

        Each group of five has room for three numbers of two digits, or for one that is longer.
        """
        header, labels, line = self.header(), self.panel.labels().cols, ""
        if self.spacing != GROUPED or len(header) == 1:
            return header
        ends = (digit.end() for digit in re.finditer(r"\S", header[-1]))
        for col, end in zip(self.cols, ends, strict=True):
            label = labels[col]
            places = (0, 2, 4) if len(header) == 2 else (4,)
            is_wanted = col % GROUPED in places or len(labels[min(col + 1, len(labels) - 1)]) == 1
            if is_wanted and len(line) + bool(line) + len(label) <= end:
                line += label.rjust(end - len(line))
        return [line]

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
                pieces.append(text.rjust(panel.width + 1) + pad)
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
        sides = zip(
            ("rows", "columns"), (self.rows, self.cols), self.panel.grid.labels, strict=True
        )
        return ", ".join(
            f"{name} {labels[part[0]]}-{labels[part[-1]]}" + f" of {len(labels)}" * totals
            for name, part, labels in sides
            if len(part) < len(labels)
        )


def whole(panel: Panel, spacing: int = ROOMY) -> Frame:
    return Frame(panel, range(panel.grid.rows), range(panel.grid.cols), spacing)


# ---- How wide a cell is, and which cells are shown

BETWEEN = 1  # columns of space between panels that stand side by side
FEWEST_ROWS = 5

Shelf = list[Frame]  # frames that stand side by side


class Room(NamedTuple):
    width: int
    height: int | None  # None where there is no screen, and everything is drawn
    border: int = 0  # the columns that a panel's border takes
    plain: bool = True  # there is no way to show a mark but with brackets


def arrange(figure: Figure, room: Room) -> list[Shelf]:
    """The figure's frames on shelves: side by side if they all fit, and otherwise stacked."""
    figure = figure.trimmed()
    for spacing in _spacings(figure):
        frames = [_frame(panel, spacing, room) for panel in figure.panels]
        if sum(_outer_width(frame, room) + BETWEEN for frame in frames) <= room.width + BETWEEN:
            return [[_crop_rows(frame, figure, room) for frame in frames]]
    return [[frame] for panel in figure.panels for frame in _alone(panel, figure, room)]


def _alone(panel: Panel, figure: Figure, room: Room) -> list[Frame]:
    frames = [_frame(panel, spacing, room) for spacing in _spacings(figure)]
    frame = next((frame for frame in frames if _outer_width(frame, room) <= room.width), None)
    if frame is not None:
        return [_crop_rows(frame, figure, room)]
    frame, cols = frames[0 if figure.roomy else 1], panel.grid.cols
    if room.height is None and panel.width == 1:
        return [frame]  # a transcript keeps each row of the board on one line, however long
    for count in range(min(cols, room.width // (panel.width + 1)) or 1, 0, -1):
        if room.height is None:
            parts = [frame.cols[at : at + count] for at in range(0, cols, count)]
        else:
            parts = [_window(figure.focus % cols, (at % cols for at in figure.rest), count, cols)]
        frames = [frame._replace(cols=part) for part in parts]
        if all(_outer_width(frame, room) <= room.width for frame in frames):
            break
    return [_crop_rows(frame, figure, room) for frame in frames]


def _spacings(figure: Figure) -> list[int]:
    if figure.roomy:
        return [ROOMY]
    wide_board = figure.panels[0].grid.cols > 10 and figure.panels[0].width == 1
    return [ROOMY, GROUPED, TIGHT] if wide_board else [ROOMY, TIGHT]


def _frame(panel: Panel, spacing: int, room: Room) -> Frame:
    frame = whole(panel, spacing)
    if not room.plain:
        return frame
    marked = (cell for cell, mark in panel.marks.items() if mark is not LAST)
    return frame._replace(spread=frozenset(cell % panel.grid.cols for cell in marked))


def _outer_width(frame: Frame, room: Room) -> int:
    return frame.label_width() + 1 + frame.width() + room.border


def _crop_rows(frame: Frame, figure: Figure, room: Room) -> Frame:
    if room.height is None:
        return frame
    rows, cols = frame.panel.grid.rows, frame.panel.grid.cols
    count = max(FEWEST_ROWS, room.height - (frame.height() - len(frame.rows)))
    rest = (at // cols for at in figure.rest if at % cols in frame.cols)
    return frame._replace(rows=_window(figure.focus // cols, rest, count, rows))


def _window(focus: int, rest: Iterable[int], count: int, total: int) -> range:
    """`count` of the rows or columns: with the focus and most of the rest in their middle."""
    if count >= total:
        return range(total)
    wanted = Counter([focus, *rest])
    margin = min(2, (count - 1) // 2)  # the focus keeps its neighbours, and theirs

    def merit(start: int) -> tuple[int, int]:
        held = [at for at in range(start, start + count) if at in wanted]
        before, after = held[0] - start, start + count - 1 - held[-1]
        return sum(wanted[at] for at in held), -abs(before - after)

    starts = range(focus + margin - count + 1, focus - margin + 1)
    start = max((max(0, min(start, total - count)) for start in starts), key=merit)
    return range(start, start + count)


# ---- A figure as plain text


def figure_lines(figure: Figure) -> list[str]:
    lines = []
    for shelf in arrange(figure, Room(WIDTH, None, border=1)):
        for parts in zip(*map(_frame_lines, shelf), strict=True):
            lines.append((" " * (BETWEEN + 1)).join(parts).rstrip())
    return [*lines, *figure.words(BRACKETS)]


def _frame_lines(frame: Frame) -> list[str]:
    margin = frame.label_width()
    title = [f" {frame.panel.title}".ljust(frame.width())] if frame.panel.title else []
    above = [" " * (margin + 1) + line for line in title + frame.header()]
    return above + list(map("{} {}".format, frame.labels(), frame.lines()))
