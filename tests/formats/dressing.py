"""Real games, printed in mixed styles and then damaged as copying does.

A `Look` is drawn at random. `printed` lays the cells out by it, and `copied` does the damage.
"""

from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from mines import Minesweeper, State
from mines.grid import rows_of

# ---- What there is to print


def played(dice):
    """A game after a few safe moves, with some of the mines at its front flagged."""
    rows, cols = dice.randint(5, 12), dice.randint(5, 14)
    game = Minesweeper(rows, cols, rows * cols // dice.choice([5, 6, 8]), dice.randrange(10**6))
    game.reveal(dice.randrange(rows), dice.randrange(cols))
    for _ in range(dice.choice([0, 3, 12])):
        view = game.view()
        front = [at for at in view.hidden() if any(view.number(*x) for x in view.neighbours(*at))]
        if game.state() is not State.PLAYING or not front:
            break
        i, j = dice.choice(front)
        if not game.mine[i][j]:
            game.reveal(i, j)
        elif view.to_rows()[i][j] == ".":
            game.mark(i, j)
    is_under_way = game.state() is State.PLAYING and "." in game.view().cells
    return game if is_under_way else played(dice)


def corner_of(rows, dice):
    """Some of the rows and columns, with a number and a hidden cell among them."""
    while True:
        height, width = dice.randint(3, 5), dice.randint(4, 5)
        top, left = dice.randint(0, len(rows) - height), dice.randint(0, len(rows[0]) - width)
        part = [row[left : left + width] for row in rows[top : top + height]]
        if "." in "".join(part) and "".join(part).strip(".F0"):
            return part


def layout_of(game):
    return rows_of("".join(".*"[mine] for mine in game.mine.flat()), game.cols)


def solution_of(game):
    numbers = game.grid.numbers(bytes(game.mine.flat()))
    return rows_of("".join("012345678*"[number] for number in numbers), game.cols)


def signs_for_a_position(dice):
    hidden = dice.choice([*".....##??xXHU*_- o~", "■", "⬜", "-1"])
    zero = dice.choice([sign for sign in [*"000000..  _/", "🟦"] if sign != hidden])
    flag = dice.choice([sign for sign in [*"FFFfP!*", "⚑", "🚩"] if sign != hidden])
    return {".": hidden, "0": zero, "F": flag}


def signs_for_a_layout(dice):
    mine = dice.choice([*"****xXM9#@", "💣", "-1"])
    safe = dice.choice([*"....00_- ", "⬜"])
    if dice.random() < 0.1:
        return {"*": "1", ".": "0"}
    return {"*": mine, ".": safe, "0": safe}


# ---- Printing


class Look(NamedTuple):
    cell: str  # a format for one sign
    between: str
    sides: tuple  # what stands before and after each row
    rule: str  # the mark of the lines above and below, if any
    is_ruled: bool  # there is such a line between the rows too
    labelled: tuple  # the edges
    row_labels: list
    col_labels: list
    corner: str


def some_look(dice, rows, signs):
    cell, between = dice.choice(
        [("{}", ""), ("{}", " "), ("{}", " "), ("{:>2}", " "), ("{:>3}", ""), ("[{}]", "")]
        + [("{}", "|"), ("{:^3}", "|"), ("{}", ","), ("{}", ";"), ("{}", "\t"), ("'{}'", ", ")]
    )
    if "-1" in signs.values() and cell in ("{}", "[{}]") and between in ("", " "):
        cell, between = "{:>2}", " "
    is_sheet = between.strip(" ") in (",", ";", "\t")
    sides = dice.choice([("", ""), ("", ""), ("|", "|"), ("| ", " |"), ("║", "║")])
    if cell == "'{}'":
        sides = ("[", "]")
    elif is_sheet:
        sides = ("", "")
    rule = dice.choice(["", "-", "=", "+-", "═"]) if sides[0][:1] in ("|", "║") else ""
    labelled = dice.choice([(), (), (), ("top", "left"), ("top", "left"), ("left",), ("top",)])
    if dice.random() < 0.1:
        labelled = dice.choice([("bottom", "left"), ("top", "left", "right", "bottom")])
    if cell == "'{}'":
        labelled = ()
    return Look(
        cell=cell,
        between=between,
        sides=sides,
        rule=rule,
        is_ruled=bool(rule) and between == "|" and dice.random() < 0.5,
        labelled=labelled,
        row_labels=some_labels(dice, len(rows))[:: dice.choice([1, 1, -1])],
        col_labels=some_labels(dice, len(rows[0])),
        corner=dice.choice(["", "", "", "0", "+"]) if "left" in labelled else "",
    )


def some_labels(dice, count):
    first = dice.choice([0, 1, 1, 6, ascii_uppercase, ascii_lowercase])
    if isinstance(first, str):
        return list(first[:count])
    return [str(first + step) for step in range(count)]


def printed(rows, signs, look):
    is_sheet = look.between in (",", ";", "\t")
    gap = look.between if is_sheet else " "
    margin = 0 if is_sheet else max(len(label) for label in look.row_labels)

    def line(label, text):
        if "left" in look.labelled:
            text = label.rjust(margin) + gap + text
        if "right" in look.labelled and label in look.row_labels:
            text += gap + label
        return text

    def cell(glyph):
        sign = signs.get(glyph, glyph)
        return look.cell.format(sign.strip() if is_sheet else sign)

    texts = [look.between.join(map(cell, row)).join(look.sides) for row in rows]
    lines = [line(label, text) for label, text in zip(look.row_labels, texts, strict=True)]
    if look.rule:
        rule = line("", (look.rule * len(texts[0]))[: len(texts[0])])
        inner = f"\n{rule}\n" if look.is_ruled else "\n"
        lines = [rule, *inner.join(lines).split("\n"), rule]

    corner = "" if look.corner in look.row_labels else look.corner
    header = line(corner, header_of(look, is_sheet))
    if "top" in look.labelled:
        lines.insert(0, header)
    if "bottom" in look.labelled:
        lines.append(header)
    return lines


def header_of(look, is_sheet):
    if is_sheet:
        return look.between.join(look.col_labels)
    drawn = look.cell.format("x")
    pitch = len(drawn + look.between)
    labels = [label if len(label) < pitch else label[-1] for label in look.col_labels]
    header = " " * (len(look.sides[0]) + drawn.index("x"))
    return header + "".join(label.ljust(pitch) for label in labels).rstrip()


TITLES = ["Minesweeper", "Mines left: 7", "I am stuck, please help", "*** Round 2 ***", "```"]
ENDINGS = ["Your move (row col):", "Flags: 3  Time: 41", "```"]


def with_words(lines, dice):
    if dice.random() < 0.3:
        lines = [dice.choice(TITLES), *[""][: dice.randint(0, 1)], *lines]
    if dice.random() < 0.2:
        lines = [*lines, *[""][: dice.randint(0, 1)], dice.choice(ENDINGS)]
    return lines


# ---- Copying


def copied(lines, dice):
    if dice.random() < 0.1:
        lines = "\n\n".join(lines).split("\n")
    if dice.random() < 0.2:
        indent = dice.choice(["  ", "    ", "> "])
        lines = [indent + line for line in lines]
    if dice.random() < 0.5:
        lines = [line.rstrip() for line in lines]
    text = "\n".join(lines)
    if dice.random() < 0.4:
        text = text.strip()
    return text.replace("\n", dice.choice(["\n", "\n", "\r\n"])) + "\n"
