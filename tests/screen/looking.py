"""A terminal to look at: what is in sight after each line, cell by cell."""

import io
import re
from itertools import takewhile

from rich.console import Console
from rich.text import Text

from mines import Minesweeper
from mines.console.terminal import Terminal
from mines.repl import respond
from mines.screen.rich_tables import cell_style
from tests.running import session_of

# A row of the board starts with the box, or a space in its place, and then its number: "│12 ".
ROW = re.compile(r"[│| ](?P<number> \d|\d\d| \d\d|\d{3}) ")
HEADER = re.compile(r"[│| ] +\d[ \d]*[│|]?")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def hard(seed=3):
    return Minesweeper(16, 30, 99, seed=seed)


class Screen:
    def __init__(self, game, width=80, height=24, classic=False, **options):
        # A style of rich's keeps the codes of the first terminal that it was drawn on.
        cell_style.cache_clear()
        self.session = session_of(game, interactive=True, classic=classic, timed=True)
        settings = {"force_terminal": True, "color_system": "256", "no_color": False, **options}
        self.console = Console(
            file=io.StringIO(), width=width, height=height, legacy_windows=False, **settings
        )
        self.terminal = Terminal(self.session, self.console)

    def type(self, *lines):
        for line in lines:
            self.console.file.write(f"mines> {line}\n")
            self.show(respond(self.session, line or self.session.on_enter()))
        return self

    def show(self, answer):
        start = self.console.file.tell()
        self.terminal.show(answer, 1, "")
        self.answer = answer
        self.sent = self.console.file.getvalue()[start:]

    def reply(self):
        """The last reply, without its colours."""
        return without_colours(self.sent)

    def in_sight(self):
        """The lines above the next prompt."""
        return [without_colours(line) for line in self._lines()]

    def said_last(self):
        """The last line in sight that is not blank."""
        return [line for line in self.in_sight() if line][-1]

    def _lines(self):
        """The lines in sight, with their colours. A terminal breaks one that is wider than it."""
        width, height = self.console.size
        lines = []
        for line in self.console.file.getvalue().split("\n")[-height:-1]:
            plain = without_colours(line)
            if len(plain) > width:
                lines += [plain[start : start + width] for start in range(0, len(plain), width)]
            else:
                lines.append(line)
        return lines[-(height - 1) :]

    def headers(self):
        """The numbers of the lines in sight that hold the units of the first ten columns."""
        return [y for y, line in enumerate(self.in_sight()) if " 1 2 3 4 5 6 7 8 9 0 " in line]

    def board(self):
        """The last board in sight, as {(row, column): its text}, read by the numbers round it."""
        size = len("100") if "100 a sure mine" in self.reply() else 1
        lines = self.in_sight()
        return {cell: lines[y][x - size : x].strip() for cell, (x, y) in self._places().items()}

    def styles(self):
        """The same board, as {(row, column): its style}."""
        lines = [Text.from_ansi(line) for line in self._lines()]
        styles = {}
        for cell, (x, y) in self._places().items():
            styles[cell] = lines[y].get_style_at_offset(self.console, x - 1)
        return styles

    def _places(self):
        """Where on the screen each cell of the last board ends."""
        lines = self.in_sight()
        places = {}
        for y, line in enumerate(lines):
            row = ROW.match(line)
            if not row:
                continue
            starts_a_board = y == 0 or not ROW.match(lines[y - 1])
            if starts_a_board:
                columns = column_ends(lines[:y])
                places = {}
            for col, x in columns.items():
                places[int(row["number"]), col] = (x, y)
        return places


def without_colours(text):
    return COLOUR_CODE.sub("", text)


def column_ends(above):
    """Where each column's cells end, going by the numbers in the lines just above the board."""
    header = list(takewhile(HEADER.fullmatch, reversed(above)))
    if not header:
        return {}
    ends = {}
    for number in re.finditer(r"\d+", header[0]):
        digits = [line[number.start() : number.end()] for line in reversed(header)]
        ends[int("".join(digits))] = number.end()
    return ends
