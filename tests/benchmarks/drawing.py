"""Drawing a board, against the plain way of doing it with rich."""

import io

from rich.console import Console
from rich.table import Table
from rich.text import Text

from mines import Minesweeper
from mines.console.reply import Reply
from mines.console.terminal import Terminal
from mines.screen.rich_tables import cell_style
from tests.benchmarks.timing import compare
from tests.running import session_of


def screen(width):
    return Console(
        file=io.StringIO(), width=width, height=24, force_terminal=True, color_system="256"
    )


def column_for_each_cell(view):
    table = Table("", *(str(col + 1) for col in range(view.cols)))
    for number, row in enumerate(view.to_rows(), 1):
        cells = (Text(glyph, cell_style(glyph, None, False, 256)) for glyph in row)
        table.add_row(str(number), *cells)
    screen(160).print(table)


def measure():
    game = Minesweeper(16, 30, 99, seed=3)
    game.reveal(7, 14)
    session = session_of(game, interactive=True)
    return [
        compare(
            "Drawing `hard`, against a rich table with a column for each cell",
            lambda: Terminal(console=screen(80)).show(Reply(picture=session.board)),
            lambda: column_for_each_cell(game.view()),
            0.25,
            rounds=15,
        )
    ]
