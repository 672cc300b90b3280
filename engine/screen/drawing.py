"""A figure at a terminal: its frames as rich tables, with its notes under them.

The width is settled first, by `fit_to_width`. The terminal can then see how many lines are left
for words, and it gives `draw_figure` the height that the words do not take.
"""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..looks.palette import CLUE, TARGET
from .figure import BRACKETS, Figure, Signs
from .frame import MANY, Frame
from .layout import BETWEEN, crop_columns, crop_rows, fit_side_by_side, whole_frames
from .rich_tables import board_table, cell_style, colour_count
from .wrapping import WIDTH, wrapped

BOX_SIZE = 2  # a box adds this many characters to the width, and this many lines to the height
BY_COLOUR = Signs(target="Purple", clue="Blue")
WITHOUT_COLOUR = Signs(target="Reverse video", clue="Underlining")


def fit_to_width(figure: Figure, console: Console) -> list[Frame]:
    """A frame for each panel, with all of its rows and as many columns as there is room for."""
    needs_brackets = console.color_system is None
    frames = whole_frames(figure, console.width, BOX_SIZE, needs_brackets)
    return [crop_columns(frame, figure, console.width) for frame in frames]


def height_needed(figure: Figure, frames: Sequence[Frame], console: Console) -> int:
    """The lines that the frames and the notes take, without a box."""
    return _above_notes(frames, console).height() + len(_notes(figure, frames, console))


def draw_figure(figure: Figure, frames: Sequence[Frame], console: Console, height: int) -> None:
    """Draw in this many lines. The box goes first, then the footer, and then some of the rows."""
    if height_needed(figure, frames, console) > height:
        frames = _crop_to_height(figure, frames, console, height)
    spare = height - height_needed(figure, frames, console)

    # The footer repeats the column numbers under a large board.
    lowest = _above_notes(frames, console)
    is_large = len(lowest.rows) > MANY and len(lowest.cols) > MANY
    footer_height = len(lowest.ruler()) if is_large else 0
    footer = is_large and spare >= footer_height
    boxed = spare >= footer_height + BOX_SIZE

    if len(frames) > 1 and fit_side_by_side(frames, console.width):
        tables = [board_table(frame, console, boxed, footer, alone=False) for frame in frames]
        side_by_side = Table.grid(padding=(0, BETWEEN))
        side_by_side.add_row(*tables)
        console.print(side_by_side)
    else:
        for frame in frames:
            console.print(board_table(frame, console, boxed, footer, alone=True))
    for note in _notes(figure, frames, console):
        console.print(note, soft_wrap=True)


def _crop_to_height(
    figure: Figure, frames: Sequence[Frame], console: Console, height: int
) -> list[Frame]:
    """The frames, with as many rows as there is room for above the notes."""
    note_count = len(_notes(figure, frames, console))
    while True:
        cropped = [crop_rows(frame, figure, height - note_count) for frame in frames]
        if len(_notes(figure, cropped, console)) <= note_count:
            return cropped
        note_count += 1  # the notes have grown, since they now say which rows are shown


def _above_notes(frames: Sequence[Frame], console: Console) -> Frame:
    """The frame that must stay in sight. Those that are stacked above it may scroll away."""
    if fit_side_by_side(frames, console.width):
        return frames[0]
    return frames[-1]


# ---- The notes under a figure


def _notes(figure: Figure, frames: Sequence[Frame], console: Console) -> list[Text]:
    colours = colour_count(console)
    if any(frame.has_brackets() for frame in frames):
        signs = BRACKETS
    elif colours:
        signs = BY_COLOUR
    else:
        signs = WITHOUT_COLOUR

    said = figure.words(signs)
    part = _part_shown(_above_notes(frames, console), with_totals=console.width >= WIDTH)
    if part:
        said.insert(0, f"Showing {part}. To move: {figure.mover} ROW COL")
    notes = [Text(line) for line in wrapped(said, console.width)]

    if figure.key.sentence(signs):
        # The key is the last note. In it, each sign looks like the cells that it stands for.
        for sign, mark in (signs.target, TARGET), (signs.clue, CLUE):
            style = cell_style("o", mark, shaded=False, count=colours)
            notes[-1].highlight_words([sign], style, case_sensitive=False)
    return notes


def _part_shown(frame: Frame, with_totals: bool) -> str:
    """Such as "rows 84-100 of 100, columns 1-33 of 200". It is empty if all is shown."""
    grid = frame.panel.grid
    sides = [("rows", frame.rows, grid.labels.rows), ("columns", frame.cols, grid.labels.cols)]
    parts = []
    for side, shown, labels in sides:
        if len(shown) < len(labels):
            part = f"{side} {labels[shown[0]]}-{labels[shown[-1]]}"
            if with_totals:
                part += f" of {len(labels)}"
            parts.append(part)
    return ", ".join(parts)


# ---- The heat map has a second form, for a narrow screen


def narrowed(figure: Figure, console: Console) -> Figure:
    """The figure's narrower form, if it has one and would otherwise lose columns."""
    # In that form, only underlining parts one cell from the next.
    if figure.narrower is None or console.color_system is None:
        return figure
    frames = whole_frames(figure, console.width, BOX_SIZE, needs_brackets=False)
    if fit_side_by_side(frames, console.width):
        return figure
    return figure.narrower()
