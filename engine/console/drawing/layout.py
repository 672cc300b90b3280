"""Fitting a figure into rows of characters: how wide a cell is, and which cells are shown."""

from typing import NamedTuple

from engine.console.drawing.figure import Figure, Panel

BETWEEN = 1  # columns of space between panels that stand side by side
ROOMY, GROUPED, TIGHT = 1, 5, 10**6  # a second space follows every cell, every fifth, or none


class Room(NamedTuple):
    width: int
    height: int | None  # None where there is no screen, and everything is drawn
    border: int = 0  # the columns that a panel's border takes
    group: bool = True  # space out the columns in fives, where colour cannot band them


class Frame(NamedTuple):
    """The part of a panel that is shown, and how its cells are spaced."""

    panel: Panel
    rows: range
    cols: range
    spacing: int

    def label_width(self) -> int:
        return max(2, len(str(self.panel.grid.rows)))

    def pads(self) -> list[str]:
        """What follows each cell. One space always comes before it."""
        last = self.cols[-1]
        return [" " * ((col + 1) % self.spacing == 0 or col == last) for col in self.cols]

    def width(self) -> int:
        return len(self.cols) * (self.panel.width + 1) + len("".join(self.pads()))

    def height(self) -> int:
        return bool(self.panel.title) + len(self.header()) + len(self.rows)

    def template(self) -> str:
        return "".join(f"{{:>{self.panel.width + 1}}}{pad}" for pad in self.pads())

    def header(self) -> list[str]:
        """The column numbers: on one line if they fit, or else tens above units."""
        numbers = [str(col + 1) for col in self.cols]
        digits = len(numbers[-1])
        if digits <= self.panel.width + (self.spacing == ROOMY):
            return [self.template().format(*numbers)]
        lines = zip(*(number.rjust(digits) for number in numbers), strict=True)
        return [self.template().format(*line) for line in lines]

    def indices(self, row: int) -> range:
        start = row * self.panel.grid.cols
        return range(start + self.cols.start, start + self.cols.stop)

    def pieces(self, row: int) -> list[str]:
        """Each cell of the row with its spaces, where a marked cell's brackets go."""
        pieces, unclosed = [], "  "
        for index, pad in zip(self.indices(row), self.pads(), strict=True):
            mark = self.panel.marks.get(index, "  ")
            # Tight cells share the space between them, so a run shares one pair of brackets.
            before = " " if mark == unclosed else mark[0].strip() or unclosed[1]
            text = self.panel.texts[index].rjust(self.panel.width)
            pieces.append(before + text + (mark[1] if pad else ""))
            unclosed = "  " if pad else mark
        return pieces

    def lines(self) -> list[str]:
        """The rows as plain text."""
        if self.panel.marks:
            return ["".join(self.pieces(row)) for row in self.rows]
        template, texts = self.template(), self.panel.texts
        spans = map(self.indices, self.rows)
        return [template.format(*texts[span.start : span.stop]) for span in spans]

    def extent(self) -> str:
        """Which part of the board this is; nothing if it is the whole."""
        grid = self.panel.grid
        sides = ("rows", self.rows, grid.rows), ("columns", self.cols, grid.cols)
        return ", ".join(
            f"{name} {part.start + 1}-{part.stop} of {whole}"
            for name, part, whole in sides
            if len(part) < whole
        )


def arrange(figure: Figure, room: Room) -> list[list[Frame]]:
    """The figure's frames on shelves: side by side if they all fit, and otherwise stacked."""
    for spacing in _spacings(figure, room):
        frames = [_whole(panel, spacing) for panel in figure.panels]
        if sum(_outer_width(frame, room) + BETWEEN for frame in frames) <= room.width + BETWEEN:
            return [[_crop_rows(frame, figure.focus, room) for frame in frames]]
    return [[frame] for panel in figure.panels for frame in _alone(panel, figure, room)]


def _alone(panel: Panel, figure: Figure, room: Room) -> list[Frame]:
    frames = [_whole(panel, spacing) for spacing in _spacings(figure, room)]
    frame = next((frame for frame in frames if _outer_width(frame, room) <= room.width), None)
    if frame is not None:
        return [_crop_rows(frame, figure.focus, room)]
    frame, cols = frames[0 if figure.roomy else 1], panel.grid.cols
    if room.height is None and panel.width == 1:
        return [frame]  # a transcript keeps each row of the board on one line, however long
    count = min(cols, room.width)
    while count > 1 and _outer_width(frame._replace(cols=range(count)), room) >= room.width:
        count -= 1
    if room.height is None:
        return [frame._replace(cols=frame.cols[at : at + count]) for at in range(0, cols, count)]
    frame = frame._replace(cols=_window(figure.focus % cols, count, cols))
    return [_crop_rows(frame, figure.focus, room)]


def _spacings(figure: Figure, room: Room) -> list[int]:
    if figure.roomy:
        return [ROOMY]
    wide_board = figure.panels[0].grid.cols > 10 and figure.panels[0].width == 1
    return [ROOMY, GROUPED, TIGHT] if room.group and wide_board else [ROOMY, TIGHT]


def _whole(panel: Panel, spacing: int) -> Frame:
    return Frame(panel, range(panel.grid.rows), range(panel.grid.cols), spacing)


def _outer_width(frame: Frame, room: Room) -> int:
    return frame.label_width() + 1 + frame.width() + room.border


def _crop_rows(frame: Frame, focus: int, room: Room) -> Frame:
    if room.height is None:
        return frame
    grid = frame.panel.grid
    count = max(5, room.height - (frame.height() - len(frame.rows)))
    return frame._replace(rows=_window(focus // grid.cols, count, grid.rows))


def _window(centre: int, count: int, total: int) -> range:
    start = max(0, min(centre - count // 2, total - count))
    return range(start, min(total, start + count))
