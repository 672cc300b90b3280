"""The "print" of the loop for a person at a terminal: a reply drawn with rich."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from engine.console.hosts import screen_size
from engine.console.reply import NEW_SCREEN, WIPE, Part, Reply, Role, Words, for_a_person, without
from engine.console.session import BaseSession
from engine.console.transcript import Output, word_lines
from engine.screen.figure import Figure, Table
from engine.screen.rich_tables import fitted, rich_table
from engine.text import first_page, wrapped

PROMPT_LINES = 1
FEWEST_LINES = 2  # of words on a page: one, and the line that offers more
USUAL_LINES = 3
MORE = Words("Press Enter for more.", style="bold")
ERASE_SCROLLBACK = "\x1b[3J"

ScreenLine = list[Segment]


class Terminal(Output):
    """Keeps the whole board in sight, with its column numbers, whatever is said under it."""

    def __init__(self, console: Console, session: BaseSession | None = None) -> None:
        self.console = console
        self.session = session  # it keeps the pages for `more`; without it nothing is paged
        self.figure: Figure | None = None  # the one drawn last
        self.used = 0  # lines of the screen since its top

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        if WIPE in reply.parts:
            self._wipe()
        elif NEW_SCREEN in reply.parts:
            self.console.clear()
            self.used = self.console.height  # so that words alone bring their board with them
        parts = without(for_a_person(reply), Role.WIPE, Role.NEW_SCREEN, Role.SUMMARY)
        figure, top = None, len(reply.words(Role.ECHO))  # `top` parts stand above the board
        if picture := reply.picture:
            figure, top = picture(), parts.index(picture)
            del parts[top]
        below = self._lines(self._first_page(reply, parts[top:], figure))
        height = self._height(below)
        figure = figure or self._pushed_off(height)
        if figure and self.session and not self.session.is_lesson():
            # Every short reply takes the same lines, so the board stays in one place.
            below += [[]] * (self._steady_lines(figure) - height)
            height = self._height(below)
        with self.console:  # gathers the output, so that it appears all at once
            self._print(self._lines(parts[:top]))
            if figure:
                self.draw(figure, height)
            self._print(below)
        self.used += height + PROMPT_LINES

    def draw(self, figure: Figure, reserved: int = 0) -> None:
        """As much as fits above `reserved` lines and the prompt, as a rich `board_table`."""
        drawn = fitted(figure, self.console, self.console.height - reserved - PROMPT_LINES)
        drawn.draw(self.console)
        self.figure, self.used = figure, drawn.height()

    # ---- Keeping the board in sight

    def _first_page(self, reply: Reply, parts: list[Part], figure: Figure | None) -> list[Part]:
        """As much of these parts as there is room for under the figure. `more` has the rest."""
        others = without(parts, Role.MESSAGE, Role.NOTE)
        length = len(self._lines([part for part in parts if part not in others]))
        is_slide = reply.words(Role.CAPTION) or reply.words(Role.ECHO)  # Enter leads to the next
        if self.session is None or figure is None or is_slide or length <= FEWEST_LINES:
            return parts
        room, width = self._room(figure, len(self._lines(others))), self.console.width
        if length <= room:
            return parts
        brief = reply.words(Role.SUMMARY)
        said = [*reply.words(Role.NOTE), *(brief or reply.text)]  # a failed save must be seen
        left_out = reply.text if brief and not reply.more else ()
        if not left_out and len(wrapped(said, width)) <= room:
            return [*others, *map(Words, said)]
        lead = len(wrapped(said[:1], width))
        if self.session.words_come_first and room <= lead < self.console.height // 2:
            room = lead + 1
            if len(said) == 1 and not left_out:
                return [*others, *map(Words, said)]
        page, rest = first_page(said, width, room - 1)
        self.session.more = [Reply(reply.picture, *rest, *left_out), *self.session.more]
        return [*others, *map(Words, page), MORE]

    def _spare(self, figure: Figure) -> int:
        """The lines that the whole board leaves for words: none or fewer, if it cannot be whole."""
        height = self.console.height
        return height - fitted(figure, self.console, height).bare_height() - PROMPT_LINES

    def _room(self, figure: Figure, taken: int = 0) -> int:
        """Lines for words: the spare ones, or if those are too few, a fair share."""
        spare = self._spare(figure) - taken
        return spare if spare >= FEWEST_LINES else max(FEWEST_LINES, self.console.height // 4)

    def _steady_lines(self, figure: Figure) -> int:
        """All that a large board leaves, and under a small one enough for most replies."""
        spare = self._spare(figure)
        return spare if 0 <= spare <= 2 * USUAL_LINES else USUAL_LINES

    def _pushed_off(self, lines: int) -> Figure | None:
        """The last figure, if a short reply such as a typo's would push its top off the screen."""
        overflows = self.used + lines + PROMPT_LINES > self.console.height
        is_short = self.figure and overflows and 0 < lines <= self._room(self.figure)
        return self.figure if is_short else None

    def _height(self, lines: list[ScreenLine]) -> int:
        """The terminal itself breaks a word that is wider than it, such as a board's ID."""
        return sum(ceil(Segment.get_line_length(line) / self.console.width) or 1 for line in lines)

    # ---- Drawing words and tables

    def _lines(self, parts: Sequence[Part]) -> list[ScreenLine]:
        lines: list[ScreenLine] = []
        for earlier, part in pairwise([None, *parts]):
            if isinstance(part, Words):
                style = Style.parse(part.style)
                lines += [[Segment(line, style)] for line in word_lines(part, self.console.width)]
            elif isinstance(part, Table):
                lines += [[]] * isinstance(earlier, Table)
                lines += self.console.render_lines(rich_table(part), pad=False)
        return lines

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
    """The real terminal. It may be resized at any time."""

    def __init__(self, session: BaseSession | None = None) -> None:
        width, height = screen_size()
        # Nothing printed is ever read as markup.
        plainly: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
        console = Console(width=width, height=height, force_jupyter=False, **plainly)
        super().__init__(console, session)

    def show(self, reply: Reply, number: int = 0, line: str = "") -> None:
        self.console.size = screen_size()
        super().show(reply, number, line)
