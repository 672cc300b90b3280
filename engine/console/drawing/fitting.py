"""A figure on a screen: with all its trimmings if there is room, and else with what matters."""

from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from engine.console.drawing.figure import BRACKETS, CLUE, TARGET, Figure, Signs
from engine.console.drawing.layout import Room, Shelf, arrange
from engine.console.drawing.rich_board import BORDER, MANY, cell_style, colour_count, shelf_table
from engine.console.drawing.text import WIDTH, wrapped

BOX_LINES = 2
BY_COLOUR = Signs("Purple", "Blue")
WITHOUT_COLOUR = Signs("Reverse video", "Underlining")


class Picture(NamedTuple):
    shelves: list[Shelf]
    notes: list[Text]
    boxed: bool = False
    footer: bool = False  # the column numbers stand under the board too

    def height(self) -> int:
        """Of the last shelf and what follows it: earlier ones may scroll away."""
        footer = len(self.shelves[-1][0].ruler()) * self.footer
        return self.bare_height() + BOX_LINES * self.boxed + footer

    def bare_height(self) -> int:
        return self.shelves[-1][0].height() + len(self.notes)

    def draw(self, console: Console) -> None:
        for shelf in self.shelves:
            console.print(shelf_table(shelf, console, self.boxed, self.footer))
        for note in self.notes:
            console.print(note, soft_wrap=True)


def fitted(figure: Figure, console: Console, height: int) -> Picture:
    """The box is the first thing to go, then the footer, and then rows far from the focus."""
    picture = _bare(figure, console, height)
    for _ in range(2):  # notes take their lines from the rows, and may then have more to say
        if picture.height() > height:
            picture = _bare(figure, console, height - len(picture.notes))
    frame = picture.shelves[-1][0]
    footer = min(len(frame.rows), len(frame.cols)) > MANY
    trimmed = picture._replace(boxed=True, footer=footer), picture._replace(footer=footer)
    return next((choice for choice in trimmed if choice.height() <= height), picture)


def _bare(figure: Figure, console: Console, height: int) -> Picture:
    shelves = arrange(figure, Room(console.width, height, BORDER, console.color_system is None))
    frame, count = shelves[-1][0], colour_count(console)
    signs = BY_COLOUR if count else WITHOUT_COLOUR
    if any(frame.has_brackets() for shelf in shelves for frame in shelf):
        signs = BRACKETS
    said = figure.words(signs)
    if frame.extent():
        extent = frame.extent(totals=console.width >= WIDTH)
        said.insert(0, f"Showing {extent}. To move: {figure.mover} ROW COL")
    notes = [Text(line) for line in wrapped(said, console.width)]
    if any(figure.key):  # each sign is drawn as what it stands for
        for sign, mark in zip(signs, (TARGET, CLUE), strict=True):
            notes[-1].highlight_words(
                [sign], cell_style("o", mark, False, count), case_sensitive=False
            )
    return Picture(shelves, notes)
