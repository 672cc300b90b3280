"""A terminal to look at: what is in sight after each line, cell by cell."""

import io
import re
from itertools import pairwise

from rich.console import Console
from rich.text import Text

from mines import Minesweeper
from mines.console.terminal import Terminal
from mines.repl import respond
from tests.running import session_of

ROW = re.compile(
    r"[│| ](?: \d|\d\d| \d\d|\d{3}) "
)  # where a box is left out, a space keeps its place


def hard(seed=3):
    return Minesweeper(16, 30, 99, seed=seed)


class Screen:
    def __init__(self, game, width=80, height=24, classic=False, **options):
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
        self.answer, self.sent = answer, self.console.file.getvalue()[start:]

    def reply(self):
        """The last reply, without its colours."""
        return without_colours(self.sent)

    def in_sight(self):
        """The lines above the next prompt."""
        return list(map(without_colours, self._lines()))

    def said_last(self):
        """The last line in sight that is not blank."""
        return [line for line in self.in_sight() if line][-1]

    def _lines(self):
        lines, width = [], self.console.width
        for line in self.console.file.getvalue().split("\n")[-self.console.height : -1]:
            is_long = len(without_colours(line)) > width
            lines += re.findall(f".{{1,{width}}}", without_colours(line)) if is_long else [line]
        return lines[1 - self.console.height :]

    def board(self):
        """The last board in sight, as {(row, column): its text}, read by the numbers round it."""
        lines = self.in_sight()
        size = (
            3 if "Chance of a mine:" in self.reply() else 2 if "Two digits" in self.reply() else 1
        )
        return {cell: lines[y][x - size : x].strip() for cell, (x, y) in self._places().items()}

    def styles(self):
        lines = list(map(Text.from_ansi, self._lines()))
        return {
            cell: lines[y].get_style_at_offset(self.console, x - 1)
            for cell, (x, y) in self._places().items()
        }

    def _places(self):
        lines, places = self.in_sight(), {}
        for y, line in enumerate(lines):
            if row := ROW.match(line):
                if not y or not ROW.match(lines[y - 1]):
                    columns, places = column_ends(lines[max(0, y - 2) : y]), {}
                places |= {(int(row[0][1:]), col): (x, y) for col, x in columns.items()}
        return places


def without_colours(text):
    return re.sub("\x1b\\[[0-9;]*m", "", text)


def column_ends(header):
    """Where each column's cells end. A tight board leaves some of its numbers out."""
    numbers = [{n.end(): int(n[0]) for n in re.finditer(r"\d+", line)} for line in header]
    *above, nearest = numbers or [{}]
    if above and above[0] and above[0].keys() <= nearest.keys():  # tens above units
        ends = list(nearest)
        first = 10 * next(iter(above[0].values())) + nearest[next(iter(above[0]))]
        columns = dict(enumerate(ends, first - ends.index(next(iter(above[0])))))
        assert all(nearest[end] == col % 10 for col, end in columns.items())
        return columns
    columns = {col: end for end, col in nearest.items()}
    for col, next_col in pairwise(list(columns)):
        assert col < next_col <= col + 5
        step = (columns[next_col] - columns[col]) // (next_col - col)
        columns |= {
            left: columns[next_col] - step * (next_col - left) for left in range(col + 1, next_col)
        }
    return dict(sorted(columns.items()))
