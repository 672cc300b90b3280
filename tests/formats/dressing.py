"""Real positions, dressed in the signs, labels and borders that other programs print."""

from mines import Minesweeper
from mines.grid import Labels, rows_of

HIDDEN = [*".?#xXHU_-*o~ \u25a0\u2b1c\U0001f7e6\U0001f532", "-1", "-2"]
ZEROS = [*"0000./ -\u2b1c\U0001f7e6"]
FLAGS = [*"FFF!P*\U0001f6a9"]
STYLES = "touching", "spaced", "wide", "csv", "barred", "boxed", "markdown", "tall", "array"


def played(dice):
    """A game after a few safe moves, with some of the mines at its front flagged."""
    rows, cols = dice.randint(5, 12), dice.randint(5, 14)
    game = Minesweeper(rows, cols, rows * cols // 6, dice.randrange(10**6))
    game.reveal(dice.randrange(rows), dice.randrange(cols))
    for i, j in dice.sample(game.view().hidden(), 4):
        is_seen = any(game.view().number(*cell) for cell in game.view().neighbours(i, j))
        if is_seen and game.mine[i][j] and len(game.view().hidden()) > rows * cols // 6:
            game.mark(i, j)
    return game if len(game.view().hidden()) > rows * cols // 6 else played(dice)


def layout_of(game):
    return rows_of("".join(".*"[mine] for mine in game.mine.flat()), game.cols)


def some_signs(dice, style):
    signs = {".": dice.choice(HIDDEN), "0": dice.choice(ZEROS), "F": dice.choice(FLAGS)}
    is_unfit = style == "touching" and len(signs["."]) > 1
    # A row of dashes cannot be told from the dashes under a Markdown table's first row.
    is_unfit |= style == "markdown" and "-" in signs.values()
    return some_signs(dice, style) if is_unfit or len(set(signs.values())) < 3 else signs


def some_labels(dice, rows, cols):
    def run(count):
        first = dice.choice([0, 1, 1, "A", "a"])
        if isinstance(first, str):
            return [chr(ord(first) + at) for at in range(count)]
        return [str(first + at) for at in range(count)]

    return Labels(tuple(run(rows)[:: dice.choice([1, 1, -1])]), tuple(run(cols)))


def dressed(rows, signs, style, labels=None, corner=""):
    table = [[signs.get(cell, cell) for cell in row] for row in rows]
    if style == "array":
        return "[" + ",\n ".join(map(repr, table)) + "]\n"
    if labels:
        named = [[label, *row] for label, row in zip(labels.rows, table, strict=True)]
        table = [[corner, *labels.cols], *named]
    width = max(len(cell) for row in table for cell in row) + (style == "wide")
    gap = {"touching": "", "csv": ",", "barred": "|", "markdown": "|", "tall": " | "}.get(
        style, " "
    )
    lines = [gap.join(cell.rjust(width) for cell in row) for row in table]
    if style == "csv":
        lines = [line.replace(" ", "") for line in lines]
    if style in ("barred", "boxed", "markdown", "tall"):
        lines = [f"|{line}|" for line in lines]
    if style == "boxed":
        lines = [f"+{'-' * len(lines[0])}+", *lines, f"+{'-' * len(lines[0])}+"]
    if style == "markdown":
        lines.insert(1, "|" + "---|" * len(table[0]))
    if style == "tall":
        empty, floor = ("".join(x if x == "|" else fill for x in lines[0]) for fill in " _")
        lines = [each for line in lines for each in (empty, line, floor)]
    return "\n".join(lines) + "\n"
