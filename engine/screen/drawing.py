"""A figure at a terminal: its frames as rich tables, with its notes under them.

The width is settled first, by `fit_to_width`. The terminal can then see how many lines are left
for words, and it tells `draw_figure` how many the words take.

With a board of 16 rows, a screen of 24 lines is shared like this:

     2  the header, which numbers the columns
    16  the rows
     2  the footer, which numbers them again, unless the words need its lines
     1  a note, such as the status
     2  the words
     1  the prompt
"""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..looks.palette import CLUE, TARGET
from .figure import BRACKETS, Figure, Key, MarkNames
from .frame import MANY, Frame
from .layout import BETWEEN, crop_columns, crop_rows, fit_side_by_side, whole_frames
from .rich_tables import board_table, cell_style, colour_count
from .wrapping import WIDTH, wrapped

BOX_SIZE = 2  # a box adds this many characters to the width, and this many lines to the height
PROMPT_LINES = 1
FEWEST_WORD_LINES = 2  # on a page: one of words, and the line that offers more
USUAL_WORD_LINES = 4  # enough for a long hint, or for the end of a game
BY_COLOUR = MarkNames(target="Purple", clue="Blue")
WITHOUT_COLOUR = MarkNames(target="Reverse video", clue="Underlining")


def fit_to_width(figure: Figure, console: Console) -> list[Frame]:
    """A frame for each panel, with all of its rows and as many columns as there is room for."""
    needs_brackets = console.color_system is None
    frames = whole_frames(figure, console.width, BOX_SIZE, needs_brackets)
    return [crop_columns(frame, figure, console.width) for frame in frames]


def drop_key_if_cramped(figure: Figure, frames: Sequence[Frame], console: Console) -> Figure:
    """Drop the key if the figure has other notes, and the words are short of room.

    If there is no room even for a page, the key stays, since rows will be cropped to make room.
    """
    spare = _spare_lines(figure, frames, console)
    if figure.notes and FEWEST_WORD_LINES <= spare < USUAL_WORD_LINES:
        return figure._replace(key=Key())
    return figure


def room_for_words(figure: Figure, frames: Sequence[Frame], console: Console) -> int:
    """The most lines that a page of words may take."""
    spare = _spare_lines(figure, frames, console)
    if spare >= FEWEST_WORD_LINES:
        return spare
    # The whole board leaves no room for a page, so `draw_figure` will have to leave out some rows.
    # It may then as well leave out enough of them for the usual words.
    return USUAL_WORD_LINES


def draw_figure(figure: Figure, frames: Sequence[Frame], console: Console, word_lines: int) -> int:
    """Draw it, and leave `word_lines` free. The box gives way, then the footer, then some rows.

    Returns how many empty lines after the words would keep the board where it usually stands.
    """
    if _spare_lines(figure, frames, console) < word_lines:
        frames = _crop_to_leave(max(word_lines, USUAL_WORD_LINES), figure, frames, console)
    spare = _spare_lines(figure, frames, console)

    # Room is kept for words even when there are none, or the footer and the box would come and go
    # with every typo.
    footer_height = _footer_height(_frame_in_sight(frames, console))
    needed_for_footer = footer_height + max(word_lines, FEWEST_WORD_LINES)
    needed_for_both = footer_height + BOX_SIZE + max(word_lines, USUAL_WORD_LINES)
    footer = footer_height > 0 and spare >= needed_for_footer
    boxed = spare >= needed_for_both  # so a box is never drawn at the cost of the footer
    _print_frames(frames, console, boxed, footer)
    for note in _notes(figure, frames, console):
        console.print(note, soft_wrap=True)

    used = word_lines
    if footer:
        used += footer_height
    if boxed:
        used += BOX_SIZE
    return _padding(spare, used, footer_height)


def _padding(spare: int, used: int, footer_height: int) -> int:
    """What is unused of the lines that are always set aside for the footer, box and words."""
    set_aside = min(spare, footer_height + BOX_SIZE + USUAL_WORD_LINES)
    return max(set_aside - used, 0)


def _print_frames(frames: Sequence[Frame], console: Console, boxed: bool, footer: bool) -> None:
    if len(frames) > 1 and fit_side_by_side(frames, console.width):
        tables = [board_table(frame, console, boxed, footer, alone=False) for frame in frames]
        side_by_side = Table.grid(padding=(0, BETWEEN))
        side_by_side.add_row(*tables)
        console.print(side_by_side)
    else:
        for frame in frames:
            console.print(board_table(frame, console, boxed, footer, alone=True))


def _spare_lines(figure: Figure, frames: Sequence[Frame], console: Console) -> int:
    """What the frames and the notes leave of the screen. It is below 0 if they are too tall."""
    taken = _frame_in_sight(frames, console).height() + len(_notes(figure, frames, console))
    return console.height - PROMPT_LINES - taken


def _footer_height(frame: Frame) -> int:
    """Only a large board needs its column numbers a second time."""
    if min(frame.panel.grid.rows, frame.panel.grid.cols) > MANY:
        return len(frame.column_numbers())
    return 0


def _crop_to_leave(
    lines: int, figure: Figure, frames: Sequence[Frame], console: Console
) -> list[Frame]:
    """The frames, with as many rows as will leave this many lines under the notes."""
    height = console.height - PROMPT_LINES - lines
    note_count = len(_notes(figure, frames, console))
    while True:
        cropped = [crop_rows(frame, figure, height - note_count) for frame in frames]
        if len(_notes(figure, cropped, console)) <= note_count:
            return cropped
        note_count += 1  # the notes have grown, since they now say which rows are shown


def _frame_in_sight(frames: Sequence[Frame], console: Console) -> Frame:
    """The frame just above the notes. Any that are stacked above that one may scroll away."""
    if fit_side_by_side(frames, console.width):
        return frames[0]
    return frames[-1]


# ---- The notes under a figure


def _notes(figure: Figure, frames: Sequence[Frame], console: Console) -> list[Text]:
    """Every line under the frames: which part is shown, the figure's own notes, and its key."""
    colours = colour_count(console)
    if any(frame.has_brackets() for frame in frames):
        names = BRACKETS
    elif colours:
        names = BY_COLOUR
    else:
        names = WITHOUT_COLOUR

    said = figure.words(names)
    part = _part_shown(_frame_in_sight(frames, console), with_totals=console.width >= WIDTH)
    if part:
        said.insert(0, f"Showing {part}. To move: {figure.scroll_command} ROW COL")
    notes = [Text(line) for line in wrapped(said, console.width)]

    key = figure.key.sentence(names)
    if key:
        # The key comes last. In it, each mark's name looks like the cells that have that mark.
        key_height = len(wrapped([key], console.width))
        name_for = {TARGET: names.target, CLUE: names.clue}
        for mark, name in name_for.items():
            style = cell_style("o", mark, shaded=False, count=colours)  # as on an open cell
            for line in notes[-key_height:]:
                line.highlight_words([name], style, case_sensitive=False)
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
