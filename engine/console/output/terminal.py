"""The "print" of the read-eval-print loop, for a person at a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from engine.console.drawing.figure import Figure
from engine.console.drawing.layout import Frame, Room, arrange
from engine.console.drawing.rich_board import BORDER, shelf_table
from engine.console.drawing.rich_table import rich_table
from engine.console.drawing.text import wrapped
from engine.console.reply import Reply, Response, Words

BOX_LINES = 2
PROMPT_LINES = 1


def make_console() -> Console:
    """Nothing printed is ever read as markup."""
    return Console(markup=False, emoji=False, highlight=False)


class Terminal:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.figure: Figure | None = None  # the one drawn last
        self.used = 0  # lines of the screen since its top

    def show(self, response: Response, number: int, line: str) -> None:
        reply = response.reply
        if reply.hides_board:
            self.console.clear()
        words = self._words(reply, response.notes)
        self.used += len(words) + PROMPT_LINES
        # A few typos must not push the column numbers off the top of the screen.
        is_pushed_off = bool(reply.error) and self.used > self.console.height
        if reply.figure:
            self.figure = reply.figure()
        with self.console:  # gathers the output, so that it appears all at once
            if reply.played:
                self.console.print(Text(f"> {reply.played}", "bold"), soft_wrap=True)
            if self.figure and (reply.figure or is_pushed_off):
                self.used = self.draw(self.figure, len(words)) + len(words) + PROMPT_LINES
            for row in words:
                self.console.print(row, soft_wrap=True)

    def _words(self, reply: Reply, notes: Words) -> list[Text]:
        width, text = max(20, self.console.width), [*reply.text, *notes]
        if reply.error and reply.line:
            text = [f"script line {reply.line}: {text[0]}"]
        tables = [self.console.render_lines(rich_table(t), pad=False) for t in reply.all_tables()]
        words = [
            Text.assemble(*((part.text, part.style or "") for part in line))
            for lines in tables
            for line in lines
        ]
        words += [Text(row, "bold" if reply.error else "") for row in wrapped(text, width)]
        return words + [Text(row, "bold") for row in wrapped(reply.caption, width)]

    def finish(self) -> None:
        """The last board is still on the screen."""

    def draw(self, figure: Figure, reserved: int = 0) -> int:
        """Draw as much as fits above `reserved` lines of text, and return the lines taken.

        The box is the first thing to go, and then rows far from the focus.
        """
        if figure.narrow and self._cuts_columns(figure):
            figure = figure.narrow
        notes = wrapped(figure.words("[ ]", "( )"), max(20, self.console.width))
        height = self.console.height - reserved - len(notes) - PROMPT_LINES
        shelves = self._arrange(figure, height - BOX_LINES)
        boxed = not _extent(shelves)
        if not boxed:
            shelves = self._arrange(figure, height)
        if _extent(shelves):  # only a window fits, and a line must say which
            shelves = self._arrange(figure, height - 1)
        for shelf in shelves:
            self.console.print(shelf_table(shelf, self.console, boxed))
        if extent := _extent(shelves):
            notes.insert(0, f"Showing {extent}. To move: show ROW COL")
        for note in notes:
            self.console.print(Text(note), soft_wrap=True)
        return len(notes) + sum(shelf[0].height() + BOX_LINES * boxed for shelf in shelves)

    def _arrange(self, figure: Figure, height: int) -> list[list[Frame]]:
        coloured = self.console.color_system in ("256", "truecolor")
        group = self.console.no_color or not coloured
        return arrange(figure, Room(self.console.width, height, BORDER, group))

    def _cuts_columns(self, figure: Figure) -> bool:
        frame = self._arrange(figure, self.console.height)[0][0]
        return len(frame.cols) < frame.panel.grid.cols


def _extent(shelves: Sequence[Sequence[Frame]]) -> str:
    return shelves[0][0].extent()
