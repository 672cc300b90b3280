"""Fitting a figure into the room that there is, by giving each of its panels a frame.

A frame is roomy if the width allows, and otherwise tight. If it is still too large, a screen shows
only the part round the focus. A transcript leaves nothing out, and prints the rest below.
"""

from collections import Counter
from collections.abc import Sequence

from ..looks.palette import LAST
from .figure import BRACKETS, Figure, Panel
from .frame import Frame
from .wrapping import WIDTH

BETWEEN = 1  # characters between frames that stand side by side
PLAIN_BORDER = 1  # plain text has no boxes, so one more space separates its frames
FEWEST_ROWS = 5  # however low the screen is
AROUND_FOCUS = 2  # the focus keeps its neighbours in sight, and theirs


def whole_frames(figure: Figure, width: int, border: int, needs_brackets: bool) -> list[Frame]:
    """A frame round all of each panel: side by side if that can be done, and otherwise stacked.

    `needs_brackets` means that there is no other way to show a mark.
    """
    roomy = [_whole(panel, border, needs_brackets) for panel in figure.panels]
    if figure.never_tight:
        narrowest = roomy
    else:
        narrowest = [frame._replace(roomy=False) for frame in roomy]
    if fit_side_by_side(roomy, width):
        return _levelled(roomy)
    if fit_side_by_side(narrowest, width):
        return _levelled(narrowest)
    stacked = []
    for wide, narrow in zip(roomy, narrowest, strict=True):
        stacked.append(wide if wide.width() <= width else narrow)
    return stacked


def fit_side_by_side(frames: Sequence[Frame], width: int) -> bool:
    between = BETWEEN * (len(frames) - 1)
    return sum(frame.width() for frame in frames) + between <= width


def _levelled(frames: Sequence[Frame]) -> list[Frame]:
    """The frames with headers of one height, so that their rows stand level."""
    tallest = max(len(frame.column_numbers()) for frame in frames)
    return [frame._replace(min_header_lines=tallest) for frame in frames]


def _whole(panel: Panel, border: int, needs_brackets: bool) -> Frame:
    grid = panel.grid
    marked = []
    if needs_brackets:
        marked = [cell for cell, mark in panel.marks.items() if mark is not LAST]
    return Frame(
        panel=panel,
        rows=range(grid.rows),
        cols=range(grid.cols),
        roomy=True,
        border=border,
        bracket_cols=frozenset(cell % grid.cols for cell in marked),
    )


def _column_counts(frame: Frame, width: int) -> range:
    """How many columns to try in a frame that is too wide: from the most that could fit, to one."""
    most = width // (1 + frame.panel.width)
    return range(min(most, len(frame.cols)), 0, -1)


# ---- A screen shows the part round the focus


def crop_columns(frame: Frame, figure: Figure, width: int) -> Frame:
    if frame.width() <= width:
        return frame
    cols = frame.panel.grid.cols
    wanted = Counter(cell % cols for cell in [figure.focus, *figure.of_interest])
    for count in _column_counts(frame, width):
        frame = frame._replace(cols=_window(count, cols, figure.focus % cols, wanted))
        if frame.width() <= width:
            return frame
    return frame  # even one column is too wide, but it is the best that can be done


def crop_rows(frame: Frame, figure: Figure, height: int) -> Frame:
    grid = frame.panel.grid
    count = max(FEWEST_ROWS, height - frame.lines_above_rows())
    if count >= grid.rows:
        return frame
    cells = [figure.focus, *figure.of_interest]
    wanted = Counter(cell // grid.cols for cell in cells if cell % grid.cols in frame.cols)
    return frame._replace(rows=_window(count, grid.rows, figure.focus // grid.cols, wanted))


def _window(count: int, total: int, focus: int, wanted: Counter[int]) -> range:
    """Which `count` of the `total` rows to show. It serves for columns in just the same way.

    `wanted` says how many cells of interest each row has. Of the windows that hold the row `focus`,
    the best holds the most such cells. Among equals, it is the one that has them best centred.
    """

    def merit(window: range) -> tuple[int, int]:
        """Python compares pairs by their first numbers, and by the second only in a tie."""
        rows_held = [row for row in window if row in wanted]
        cells_held = sum(wanted[row] for row in rows_held)
        spare_above = rows_held[0] - window[0]
        spare_below = window[-1] - rows_held[-1]
        off_centre = abs(spare_above - spare_below)
        return cells_held, -off_centre

    # Slide the window down past the focus, which stays at least `margin` rows from either end of it
    # unless the board ends first.
    margin = min(AROUND_FOCUS, (count - 1) // 2)
    first_start = focus + margin - (count - 1)
    last_start = focus - margin
    windows = []
    for start in range(first_start, last_start + 1):
        start = min(start, total - count)  # it may not hang over the bottom of the board
        start = max(start, 0)  # or over the top
        windows.append(range(start, start + count))
    return max(windows, key=merit)


# ---- A transcript shows everything


def figure_lines(figure: Figure) -> list[str]:
    """The figure as plain text."""
    figure = figure.trimmed()
    frames = whole_frames(figure, WIDTH, PLAIN_BORDER, needs_brackets=True)
    if fit_side_by_side(frames, WIDTH):
        lines = _plain_lines(frames)
    else:
        lines = []
        for frame in frames:
            for part in _split(frame):
                lines += _plain_lines([part])
    return lines + figure.words(BRACKETS)


def _split(frame: Frame) -> list[Frame]:
    """The frame, cut into parts that are narrow enough for a transcript."""
    if frame.panel.width == 1:
        return [frame]  # each row of a board stays on one line, however long it is
    parts = []
    for count in _column_counts(frame, WIDTH):
        starts = range(0, len(frame.cols), count)
        parts = [frame._replace(cols=frame.cols[start : start + count]) for start in starts]
        if all(part.width() <= WIDTH for part in parts):
            return parts
    return parts  # even single columns are too wide, but they are the best that can be done


def _plain_lines(frames: Sequence[Frame]) -> list[str]:
    """The frames side by side."""
    blocks = [_plain_block(frame) for frame in frames]
    gap = " " * (PLAIN_BORDER + BETWEEN)
    return [gap.join(pieces).rstrip() for pieces in zip(*blocks, strict=True)]


def _plain_block(frame: Frame) -> list[str]:
    """One frame, as lines that all have the same length."""
    heading = frame.column_numbers()
    if frame.panel.title:
        heading = [" " + frame.panel.title, *heading]
    no_label = " " * frame.label_width()
    width = frame.cells_width()
    lines = [no_label + " " + line.ljust(width) for line in heading]
    for label, cells in zip(frame.row_labels(), frame.written_rows(), strict=True):
        lines.append(label + " " + "".join(cells))
    return lines
