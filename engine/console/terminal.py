"""The "print" of the loop for a person at a terminal: a reply drawn with rich.

The board stays in sight, with the words under it. Whatever does not fit waits for `more`.
"""

from collections.abc import Iterable
from math import ceil

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from ..screen.drawing import (
    PROMPT_LINES,
    draw_figure,
    drop_key_if_cramped,
    fit_to_width,
    room_for_words,
)
from ..screen.figure import Figure, Table
from ..screen.report import Part, ReportLine
from ..screen.rich_tables import word_table
from ..screen.wrapping import wrapped
from ..wording.text import visible
from .hosts import screen_size
from .outputs import Output
from .reply import Clearing, Reply
from .session import BaseSession

MORE = "Press Enter for more."
ERASE_SCROLLBACK = "\x1b[3J"

ScreenLine = list[Segment]
Block = list[ScreenLine]  # a paragraph or a table

EMPTY_LINE: ScreenLine = []


class Remainder(Reply):
    """What did not fit on a page. `more` hands it back to the terminal, like any other reply."""

    def __init__(self, blocks: list[Block], figure: Figure | None) -> None:
        super().__init__()
        self.blocks = blocks
        self.figure = figure  # the one that stood over the page before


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
                self._print(self._paragraph(f"> {reply.echo}", "bold"))
            if figure is None:
                room = self.console.height - PROMPT_LINES
                self._print(self._take_page_and_queue_rest(reply, None, room))
            else:
                self._show_with_figure(reply, figure)

    def _show_with_figure(self, reply: Reply, figure: Figure) -> None:
        """Share the screen between the figure, which becomes a `board_table`, and the words."""
        self.figure = figure
        figure = figure.trimmed()
        frames = fit_to_width(figure, self.console)
        figure = drop_key_if_cramped(figure, frames, self.console)
        room = room_for_words(figure, frames, self.console)
        words = self._take_page_and_queue_rest(reply, figure, room)
        padding = draw_figure(figure, frames, self.console, self._height(words))
        self._print(words)
        # Empty lines keep the board in one place from move to move. A lesson needs none, since
        # each of its slides starts at the top of a cleared screen.
        if self.session and not self.session.is_lesson():
            self.console.line(padding)

    def report(self, parts: Iterable[Part]) -> None:
        self._get_ready(Clearing.NONE)
        self._print(_joined(self._parts(parts)))

    def _get_ready(self, clearing: Clearing) -> None:
        if self.can_be_resized:
            self.console.size = screen_size()
        if clearing is Clearing.NEW_SCREEN:
            self.console.clear()
        elif clearing is Clearing.WIPE:
            self._wipe()

    def _wipe(self) -> None:
        """Put the board out of sight, as well as this terminal can."""
        self.figure = None  # or else it would be drawn again over the next words
        if self.console.is_dumb_terminal:  # it cannot be cleared, so empty lines push all away
            self.console.line(self.console.height)
        self.console.clear()
        takes_escape_codes = self.console.color_system and not self.console.legacy_windows
        if takes_escape_codes:
            self.console.file.write(ERASE_SCROLLBACK)  # so that nobody can scroll back to it

    def _figure_for(self, reply: Reply) -> Figure | None:
        """Words alone, such as a typo's, come under the last board and not in place of it."""
        if isinstance(reply, Remainder):
            return reply.figure
        if reply.picture:
            return reply.picture()
        if reply.tables or not (reply.text or reply.captions):
            return None
        return self.figure

    # ---- The pager

    def _take_page_and_queue_rest(
        self, reply: Reply, figure: Figure | None, room: int
    ) -> list[ScreenLine]:
        """As much of the reply as fits in `room` lines. `more` gets the rest, under the figure."""
        said = self._said(reply)
        notes = [self._paragraph(note, _style_of(reply)) for note in reply.notes]
        captions = [self._paragraph(caption, "bold") for caption in reply.captions]
        whole = _joined(said + notes + captions)
        if self.session is None or self.session.finished:  # nobody could ask for `more`
            return whole
        is_slide = reply.captions or reply.echo  # there Enter leads to the next slide
        if is_slide or self._height(whole) <= room:
            return whole

        offer = self._paragraph(MORE, "bold")
        # The notes go first here, so that news of a failed save is not left for a later page.
        page, rest = self._cut(notes + said, room - len(offer))
        if not rest:
            return page
        self.session.more = [Remainder(rest, figure), *self.session.more]
        return page + offer

    def _cut(self, blocks: list[Block], room: int) -> tuple[list[ScreenLine], list[Block]]:
        """The lines that fit, and the rest. A block is cut only if no page could hold it."""
        page: list[ScreenLine] = []
        for at, block in enumerate(blocks):
            fits_here = self._height(page + block) <= room
            fits_next_page = self._height(block) <= room
            if not fits_here and fits_next_page:
                return page, blocks[at:]
            for taken, line in enumerate(block):
                # A page takes its first line however long that is, or paging would never end.
                if page and self._height([*page, line]) > room:
                    return page, [block[taken:], *blocks[at + 1 :]]
                page.append(line)
        return page, []

    def _height(self, lines: list[ScreenLine]) -> int:
        """The terminal itself breaks a word that is wider than it, such as a board's ID."""
        height = 0
        for line in lines:
            height += max(1, ceil(Segment.get_line_length(line) / self.console.width))
        return height

    # ---- Words and tables as lines of the screen

    def _said(self, reply: Reply) -> list[Block]:
        """The tables and the text of a reply."""
        if isinstance(reply, Remainder):
            return reply.blocks
        paragraphs = [self._paragraph(text, _style_of(reply)) for text in reply.shown_text()]
        return self._parts(reply.tables) + paragraphs

    def _paragraph(self, text: str, style: str) -> Block:
        lines = wrapped([text], self.console.width)
        return [[Segment(line, Style.parse(style))] for line in lines]

    def _parts(self, parts: Iterable[Part]) -> list[Block]:
        blocks: list[Block] = []
        follows_table = False
        for part in parts:
            if isinstance(part, ReportLine):
                blocks.append([[Segment(visible(part.text), Style.parse(part.style))]])
            else:
                if follows_table:
                    blocks.append([EMPTY_LINE])
                blocks.append(self.console.render_lines(word_table(part), pad=False))
            follows_table = isinstance(part, Table)
        return blocks

    def _print(self, lines: list[ScreenLine]) -> None:
        self.console.print(SegmentLines(lines, new_lines=True), crop=False)


def _joined(blocks: Iterable[Block]) -> list[ScreenLine]:
    return [line for block in blocks for line in block]


def _style_of(reply: Reply) -> str:
    return "bold" if reply.error else ""


def _real_console() -> Console:
    """Nothing that is printed on it is ever read as markup."""
    width, height = screen_size()
    return Console(
        width=width, height=height, force_jupyter=False, markup=False, emoji=False, highlight=False
    )
