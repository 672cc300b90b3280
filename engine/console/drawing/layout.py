"""Fitting a figure into the room that there is: how wide a cell is, and which cells are shown."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.console.drawing.figure import LAST, Figure, Panel
from engine.console.drawing.frame import GROUPED, ROOMY, TIGHT, Frame, whole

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
