"""The "print" of the read-eval-print loop, for a person at a terminal."""

from math import ceil

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from engine.console.hosts import screen_size, switch_colours_on
from engine.console.reply import Reply, Response, Words
from engine.console.session import BaseSession
from engine.screen.figure import Figure
from engine.screen.plain import first_page, wrapped
from engine.screen.rich_tables import fitted, rich_table

PROMPT_LINES = 1
FEWEST_LINES = 2  # of words on a page: one, and the line that offers more
MORE = "Press Enter for more."
ERASE_SCROLLBACK = "\x1b[3J"
PLAIN, BOLD = Style(), Style(bold=True)

ScreenLine = list[Segment]


def make_console() -> Console:
    """Nothing printed is ever read as markup."""
    width, height = screen_size()
    return Console(
        width=width, height=height, markup=False, emoji=False, highlight=False, force_jupyter=False
    )


class Terminal:
    """Keeps the whole board in sight, with its column numbers, whatever is said under it."""

    def __init__(self, console: Console, session: BaseSession | None = None) -> None:
        self.console = console
        self.session = session  # it keeps the pages for `more`; without it nothing is paged
        self.figure: Figure | None = None  # the one drawn last
        self.used = 0  # lines of the screen since its top

    def show(self, response: Response, number: int, line: str) -> None:
        reply = response.reply
        if reply.hides_board:
            self._wipe()
        tables, caption = self._tables(reply), self._lines(reply.caption, BOLD)
        figure = reply.figure() if reply.figure else None
        text = self._lines(response.words(), BOLD if reply.error else PLAIN)
        if figure and len(text) > FEWEST_LINES:
            room = self._room(figure, len(tables + caption))
            text = text if len(text) <= room else self._shortened(response, room)
        words = tables + text + caption
        height = self._height(words)
        figure = figure or self._pushed_off(height)
        with self.console:  # gathers the output, so that it appears all at once
            if reply.played:
                self._print(self._lines([f"> {reply.played}"], BOLD))
            if figure:
                self.draw(figure, height)
            self._print(words)
        self.used += height + PROMPT_LINES

    def finish(self) -> None:
        """The last board is still on the screen."""

    def draw(self, figure: Figure, reserved: int = 0) -> None:
        """Draw as much as fits above `reserved` lines of words and the prompt."""
        picture = fitted(figure, self.console, self.console.height - reserved - PROMPT_LINES)
        picture.draw(self.console)
        self.figure, self.used = figure, picture.height()

    def _room(self, figure: Figure, taken: int = 0) -> int:
        """Lines for words: what the whole board leaves, or if it cannot be whole, a fair share."""
        height = self.console.height
        spare = height - fitted(figure, self.console, height).bare_height() - taken - PROMPT_LINES
        return spare if spare >= FEWEST_LINES else max(FEWEST_LINES, height // 4)

    def _pushed_off(self, lines: int) -> Figure | None:
        """The last figure, if a short reply such as a typo's would push its top off the screen."""
        overflows = self.used + lines + PROMPT_LINES > self.console.height
        is_short = self.figure and overflows and 0 < lines <= self._room(self.figure)
        return self.figure if is_short else None

    def _shortened(self, response: Response, room: int) -> list[ScreenLine]:
        """As much of the text as there is room for. `more` turns to the rest."""
        reply, width = response.reply, self.console.width
        if self.session is None or reply.caption or reply.played:  # Enter leads to the next slide
            return self._lines(response.words())
        said = [*response.notes, *(reply.brief or reply.text)]  # a failed save must not go unseen
        left_out = reply.text if reply.brief and not reply.more else ()
        if not left_out and len(wrapped(said, width)) <= room:
            return self._lines(said)
        page, rest = first_page(said, width, room - 1)
        self.session.more = [Reply([*rest, *left_out], reply.figure), *self.session.more]
        return self._lines(page) + self._lines([MORE], BOLD)

    def _tables(self, reply: Reply) -> list[ScreenLine]:
        lines: list[ScreenLine] = []
        for table in reply.tables:
            lines += [[]] * bool(lines) + self.console.render_lines(rich_table(table), pad=False)
        return lines

    def _lines(self, paragraphs: Words, style: Style = PLAIN) -> list[ScreenLine]:
        return [[Segment(line, style)] for line in wrapped(paragraphs, self.console.width)]

    def _height(self, lines: list[ScreenLine]) -> int:
        """The terminal itself breaks a word that is wider than it, such as a board's ID."""
        return sum(ceil(Segment.get_line_length(line) / self.console.width) or 1 for line in lines)

    def _print(self, lines: list[ScreenLine]) -> None:
        self.console.print(SegmentLines(lines, new_lines=True), crop=False)

    def _wipe(self) -> None:
        self.figure = None
        if self.console.is_dumb_terminal:
            self.console.line(self.console.height)
        self.console.clear()
        if self.console.color_system and not self.console.legacy_windows:
            self.console.file.write(ERASE_SCROLLBACK)


class Window(Terminal):
    """The real terminal. It may be resized, and on Windows must be asked to show colours."""

    def __init__(self, session: BaseSession) -> None:
        self.switch_back = switch_colours_on()  # before rich looks at what the console can do
        super().__init__(make_console(), session)

    def show(self, response: Response, number: int, line: str) -> None:
        self.console.size = screen_size()
        super().show(response, number, line)

    def finish(self) -> None:
        self.switch_back()
