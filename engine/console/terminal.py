"""The "print" of the loop for a person at a terminal: a reply drawn with rich.

The board always stays in sight. Words go under it, and those that do not fit wait for `more`.
"""

from collections.abc import Iterable, Sequence
from math import ceil

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from ..screen.figure import Figure, Table
from ..screen.report import Part, ReportLine
from ..screen.rich_tables import fitted, rich_table
from ..screen.wrapping import first_page, wrapped
from ..wording.text import visible
from .hosts import screen_size
from .outputs import Output
from .reply import Clearing, Reply
from .session import BaseSession

PROMPT_LINES = 1
FEWEST_LINES = 2  # of words on a page: one, and the line that offers more
USUAL_LINES = 3  # enough for most replies
MORE = "Press Enter for more."
ERASE_SCROLLBACK = "\x1b[3J"

ScreenLine = list[Segment]


class Terminal(Output):
    def __init__(self, session: BaseSession | None = None, console: Console | None = None) -> None:
        """Without a console it draws on the real terminal, which may be resized at any time."""
        self.session = session  # it keeps the pages for `more`; without it nothing is paged
        self.can_be_resized = console is None
        self.console = console or _real_console()
        self.figure: Figure | None = None  # the one drawn last

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        self._get_ready(reply.clearing)
        figure = self._figure_for(reply)
        below = self._first_page(reply, figure)
        with self.console:  # gathers the output, so that it appears all at once
            if reply.echo:
                self._print(self._paragraphs([f"> {reply.echo}"], "bold"))
            if figure:
                below = self._steadied(below, figure)
                self.draw(figure, reserved=self._height(below))
            self._print(below)

    def draw(self, figure: Figure, reserved: int = 0) -> None:
        """As much as fits above `reserved` lines and the prompt, as a rich `board_table`."""
        room = self.console.height - reserved - PROMPT_LINES
        fitted(figure, self.console, room).draw(self.console)
        self.figure = figure

    def report(self, parts: Iterable[Part]) -> None:
        self._get_ready(Clearing.NONE)
        self._print(self._parts(parts))

    def _get_ready(self, clearing: Clearing) -> None:
        if self.can_be_resized:
            self.console.size = screen_size()
        if clearing is Clearing.NEW_SCREEN:
            self.console.clear()
        elif clearing is Clearing.WIPE:
            self.figure = None
            if self.console.is_dumb_terminal:
                self.console.line(self.console.height)
            self.console.clear()
            if self.console.color_system and not self.console.legacy_windows:
                self.console.file.write(ERASE_SCROLLBACK)

    def _figure_for(self, reply: Reply) -> Figure | None:
        """Words alone, such as a typo's, come under the last board and not in place of it."""
        if reply.picture:
            return reply.picture()
        if reply.tables or not (reply.text or reply.captions):
            return None
        return self.figure

    # ---- The pager

    def _first_page(self, reply: Reply, figure: Figure | None) -> list[ScreenLine]:
        """As much of the reply as there is room for under the figure. `more` gets the rest."""
        style = "bold" if reply.error else ""
        tables = self._parts(reply.tables)
        words = self._paragraphs(reply.paragraphs(), style)
        captions = self._paragraphs(reply.captions, "bold")
        is_slide = reply.captions or reply.echo  # there Enter leads to the next slide
        if self.session is None or figure is None or is_slide:
            return tables + words + captions
        room = self._room(figure, taken=len(tables))
        if len(words) <= room:
            return tables + words
        said = [*reply.notes, *reply.text]  # a failed save must be seen
        page, rest = first_page(said, self.console.width, room - 1)
        self.session.more = [Reply(rest, reply.picture), *self.session.more]
        return tables + self._paragraphs(page, style) + self._paragraphs([MORE], "bold")

    def _spare(self, figure: Figure) -> int:
        """The lines that the whole board leaves for words: none or fewer, if it cannot be whole."""
        height = self.console.height
        return height - fitted(figure, self.console, height).bare_height() - PROMPT_LINES

    def _room(self, figure: Figure, taken: int) -> int:
        """Lines for words: the spare ones, or if those are too few, a fair share."""
        spare = self._spare(figure) - taken
        if spare >= FEWEST_LINES:
            return spare
        return max(FEWEST_LINES, self.console.height // 4)

    def _steadied(self, lines: list[ScreenLine], figure: Figure) -> list[ScreenLine]:
        """Every short reply is filled up to the same height, so the board stays in one place."""
        if self.session is None or self.session.is_lesson():
            return lines
        spare = self._spare(figure)
        steady = spare if 0 <= spare <= 2 * USUAL_LINES else USUAL_LINES
        return lines + [[]] * (steady - self._height(lines))

    def _height(self, lines: list[ScreenLine]) -> int:
        """The terminal itself breaks a word that is wider than it, such as a board's ID."""
        height = 0
        for line in lines:
            height += max(1, ceil(Segment.get_line_length(line) / self.console.width))
        return height

    # ---- Words and tables as lines of the screen

    def _paragraphs(self, paragraphs: Sequence[str], style: str) -> list[ScreenLine]:
        lines = wrapped(paragraphs, self.console.width)
        return [[Segment(line, Style.parse(style))] for line in lines]

    def _parts(self, parts: Iterable[Part]) -> list[ScreenLine]:
        lines: list[ScreenLine] = []
        follows_table = False
        for part in parts:
            if isinstance(part, ReportLine):
                lines.append([Segment(visible(part.text), Style.parse(part.style))])
            else:
                if follows_table:
                    lines.append([])
                lines += self.console.render_lines(rich_table(part), pad=False)
            follows_table = isinstance(part, Table)
        return lines

    def _print(self, lines: list[ScreenLine]) -> None:
        self.console.print(SegmentLines(lines, new_lines=True), crop=False)


def _real_console() -> Console:
    """Nothing that is printed on it is ever read as markup."""
    width, height = screen_size()
    return Console(
        width=width, height=height, force_jupyter=False, markup=False, emoji=False, highlight=False
    )
