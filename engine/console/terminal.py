"""The "print" of the loop for a person at a terminal: a reply drawn with rich.

The board always stays in sight. Words go under it, and those that do not fit wait for `more`.
"""

from collections.abc import Iterable, Sequence
from math import ceil

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from ..screen.drawing import draw_figure, fit_to_width, height_needed, narrowed
from ..screen.figure import Figure, Table
from ..screen.report import Part, ReportLine
from ..screen.rich_tables import word_table
from ..screen.wrapping import wrapped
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
        with self.console:  # gathers the output, so that it appears all at once
            if reply.echo:
                self._print(self._paragraphs([f"> {reply.echo}"], "bold"))
            if figure is None:
                self._print(self._parts(reply.tables) + self._words(reply))
            else:
                self._show_with_figure(reply, figure)

    def _show_with_figure(self, reply: Reply, figure: Figure) -> None:
        """Share the screen between the figure, which becomes a `board_table`, and the words."""
        self.figure = figure
        figure = narrowed(figure.trimmed(), self.console)
        frames = fit_to_width(figure, self.console)
        height = self.console.height - PROMPT_LINES
        spare = height - height_needed(figure, frames, self.console)  # below 0 if it is too tall
        words = self._steadied(self._first_page(reply, spare), spare)
        draw_figure(figure, frames, self.console, height - self._height(words))
        self._print(words)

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

    def _first_page(self, reply: Reply, spare: int) -> list[ScreenLine]:
        """As much of the reply as fits in the `spare` lines. `more` gets the rest."""
        tables = self._parts(reply.tables)
        words = self._words(reply)
        room = spare - len(tables)
        if room < FEWEST_LINES:  # then the board gives up some rows
            room = max(FEWEST_LINES, self.console.height // 4)
        is_slide = reply.captions or reply.echo  # there Enter leads to the next slide
        if len(words) <= room or is_slide or self.session is None:
            return tables + words
        said = [*reply.notes, *reply.text]  # a failed save must be seen
        page, rest = self._cut(said, room - 1)
        self.session.more = [Reply(rest, reply.picture), *self.session.more]
        return tables + self._paragraphs(page, _style_of(reply)) + self._paragraphs([MORE], "bold")

    def _cut(self, paragraphs: Sequence[str], height: int) -> tuple[list[str], list[str]]:
        """The lines that fit, and the rest. A paragraph is cut only if no page could hold it."""
        page: list[str] = []
        for at, paragraph in enumerate(paragraphs):
            lines = wrapped([paragraph], self.console.width)
            free = height - len(page)
            if len(lines) > free:
                taken = free if len(lines) > height else 0
                return page + lines[:taken], [*lines[taken:], *paragraphs[at + 1 :]]
            page += lines
        return page, []

    def _steadied(self, lines: list[ScreenLine], spare: int) -> list[ScreenLine]:
        """Every short reply is filled up to the same height, so the board stays in one place."""
        if self.session is None or self.session.is_lesson():
            return lines
        steady = spare if 0 <= spare <= 2 * USUAL_LINES else USUAL_LINES
        return lines + [[]] * (steady - self._height(lines))

    def _height(self, lines: list[ScreenLine]) -> int:
        """The terminal itself breaks a word that is wider than it, such as a board's ID."""
        height = 0
        for line in lines:
            height += max(1, ceil(Segment.get_line_length(line) / self.console.width))
        return height

    # ---- Words and tables as lines of the screen

    def _words(self, reply: Reply) -> list[ScreenLine]:
        words = self._paragraphs(reply.paragraphs(), _style_of(reply))
        return words + self._paragraphs(reply.captions, "bold")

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
                lines += self.console.render_lines(word_table(part), pad=False)
            follows_table = isinstance(part, Table)
        return lines

    def _print(self, lines: list[ScreenLine]) -> None:
        self.console.print(SegmentLines(lines, new_lines=True), crop=False)


def _style_of(reply: Reply) -> str:
    return "bold" if reply.error else ""


def _real_console() -> Console:
    """Nothing that is printed on it is ever read as markup."""
    width, height = screen_size()
    return Console(
        width=width, height=height, force_jupyter=False, markup=False, emoji=False, highlight=False
    )
