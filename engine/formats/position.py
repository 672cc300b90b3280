"""A table of signs, read as a position: list the readings, and keep those a game could show."""

import re
from functools import partial
from itertools import product
from operator import gt
from unicodedata import category

from engine.formats.reading import (
    NUMBER,
    Contradiction,
    Flawed,
    FormatError,
    Line,
    Position,
    marked,
)
from engine.formats.signs import Reading, as_written, how_read, options_for, which_one
from engine.formats.table import ALL_EDGES, Alphabet, SignTable, read_table
from engine.grid import BOTTOM, LEFT, RIGHT, TOP
from engine.view import DIGITS, UNOPENED, View
from engine.wording.phrases import counted, place

FLAGS = "Ff\u2691\u2690\U0001f6a9\U0001f3f4\u26f3"
EXPLODED = "\U0001f4a3\U0001f4a5"
PLAIN = ". _-\xb7\u25a1\u2b1c\U0001f7e6"
# The glyphs that a sign usually stands for. One that is not here may be hidden, a 0 or a flag.
USUAL = (
    dict.fromkeys("?#xXHhUuEM@\u25a0\u2588\u2b1b", ".")
    | dict.fromkeys(PLAIN, ".0")
    | dict.fromkeys(FLAGS + "!P", "F")
    | {"*": ".F", "B": "0", "/": "0"}
)
HINT_LETTERS = "ABCDEGHIJKLMNOPQRSTUVWYZ"  # stand on hidden cells of our own numbered boards
LEGEND = (
    "digits are open, . is hidden and F is a flag; --hidden, --zero and --flag name other signs"
)
ONE_LINE = (
    "this is one line, and its rows cannot be told apart. Write each row without spaces and put "
    "a space between rows, or put the size in front, as in 3x4, or give a file"
)
MOST_SIGNS = 4  # hidden, an open 0, a flag and a question mark
MOST_TO_SOLVE = 2500  # cells; on a larger board a wrong reading shows its faults at a glance
AS_NUMBERS = bytes.maketrans(DIGITS.encode() + b".F?", bytes([*range(9), 0, 0, 0]))


def read_signs(lines: list[Line], named: Reading, open_edges: int) -> Position:
    """The position in a text. `named` holds the signs whose meaning is known."""
    alphabet = Alphabet(DIGITS + "".join([*USUAL, *map(as_written, named)]), "", LEGEND)
    return read_table(lines, alphabet, partial(_as_position, named=named, open_edges=open_edges))


def _as_position(table: SignTable, named: Reading, open_edges: int) -> Position:
    table = _with_cells_only(table if "#" in named else _without_frame(table), named)
    strays = _strays(table, named)
    even = _mended(table, strays)
    readings = _readings(even, named)
    try:
        if strays:
            raise table.stray(strays, _advice_on)
        even.shape() if not table.ragged_rows() else table.shape()
    except FormatError as error:
        rows = {at for at, row in enumerate(table.rows) if set(strays) & set(row.text)}
        if not (rows := rows | set(table.ragged_rows())):
            raise
        best = min(readings, key=partial(_faults, even))
        raise Flawed(str(error), _position(even, best), tuple(sorted(rows))) from None
    reading, doubts = _chosen(even, readings, open_edges)
    position = _position(even._replace(notes=even.notes + doubts), reading)
    view = position.view
    if len(table.rows) == 1 and view.cols > 8 and not table.size and _faults(even, reading, 0):
        raise FormatError(ONE_LINE)
    if cells := _short_of_room(view, open_edges):
        room = counted(
            sum(view.cells[at] in UNOPENED for at in view.grid.around(cells[0])), "unopened cell"
        )
        cause = f"the {view.cells[cells[0]]} at {_place(position, cells[0])} touches {room}"
        raise Contradiction(cause, position)
    return position


def _place(position: Position, cell: int) -> str:
    (i, j), labels = position.view.grid.cell(cell), position.labels
    return f"({labels.rows[i]},{labels.cols[j]})" if labels else place(position.view.grid, cell)


def _view(table: SignTable, reading: Reading) -> View:
    glyphs = {ord(sign): "F" if glyph == "*" else glyph for sign, glyph in reading.items()}
    return View(len(table.rows), table.width(), None, table.cells().translate(glyphs | {0: "."}))


def _position(table: SignTable, reading: Reading) -> Position:
    view, cells = _view(table, reading), table.cells()
    view.mines = table.size.mines if table.size else None
    if reading.get("E") == reading.get("M") == ".":
        view.mines = cells.count(
            "M"
        )  # LeetCode's boards show every mine, though no player sees one
    totals = {total: x for x in table.others for total in _totals(x.text, view.cells.count("F"))}
    if view.mines is None and len(totals) == 1:
        ((view.mines, line),) = totals.items()
        note = f"The total of {counted(view.mines, 'mine')} is from line {line.number}."
        others = [other for other in table.others if other != line]
        table = table._replace(others=others, notes=[*table.notes, note])
    return Position(view, " ".join([how_read(reading), *table.remarks()]).strip(), table.labels())


# ---- Which of the signs are cells at all


def _without_frame(table: SignTable) -> SignTable:
    """A ring of `#` is a border where the cells inside have other signs for hidden and for 0."""
    inside = [Line(number, text[1:-1]) for number, text in table.rows[1:-1]]
    signs = "".join(row.text for row in inside)
    is_ring = table.cells().count("#") == len(table.cells()) - len(signs) and "#" not in signs
    is_border = is_ring and "0" in signs and signs.strip(DIGITS + FLAGS)
    return table._replace(rows=inside) if is_border else table


def _with_cells_only(table: SignTable, named: Reading) -> SignTable:
    """Blanks at the edges are cells if a game could show them so, and otherwise a margin."""
    if table.size and table.size.rows == table.width() != len(table.rows):  # the width came first
        table = table._replace(size=table.size._replace(rows=table.size.cols, cols=table.size.rows))
    padded = table
    if not table.fenced:  # editors and chat programs take the blanks off the ends of lines
        width = max(table.size.cols if table.size else 0, *(len(row.text) for row in table.rows))
        padded = table._replace(
            rows=[Line(number, text.ljust(width)) for number, text in table.rows]
        )
    signs = set(table.cells()) - set(DIGITS + " ")
    is_needed = " " in named or not any("." in named.get(x, USUAL.get(x, ".")) for x in signs)
    is_sheet = table.fenced and not (table.boxed or table.size)
    choices = [padded.trimmed(edges) for edges in (range(16) if is_sheet else (0, ALL_EDGES))]
    for choice in choices[: 1 if is_needed and not is_sheet else None]:
        if " " in choice.cells() and not choice.ragged_rows() and not _strays(choice, named):
            usual = [each for each in _readings(choice, named) if _is_usual(each, named)]
            if any(not _faults(choice, reading) for reading in usual):
                return _with_columns_told(choice, table)
    if " " in table.cells() and (
        is_needed
        or " " in table.stripped().cells()
        and "0" not in table.cells()
        and not table.ragged_rows()
        and not table.fenced
    ):
        return padded
    return _with_columns_told(table.stripped(), table)


def _with_columns_told(table: SignTable, whole: SignTable) -> SignTable:
    if not whole.fenced or table.width() == whole.width():
        return table
    lost = counted(whole.width() - table.width(), "empty column")
    note = f"Left out {lost} at the edge. To keep blanks, add {options_for({' ': '.'})} or --zero."
    return table._replace(notes=[*table.notes, note])


def _strays(table: SignTable, named: Reading) -> str:
    """The signs that look like slips, or for which no meaning is left."""
    cells = table.cells()
    signs = [sign for sign in dict.fromkeys(cells) if sign not in DIGITS and sign not in named]
    unknown = [sign for sign in signs if sign not in USUAL and sign not in _fixed(table, named)]
    strays = [
        sign
        for sign in unknown
        if re.fullmatch(f"[^-].|[{EXPLODED}]", as_written(sign))
        or (sign.isascii() and cells.count(sign) == 1)
        or len(signs) > MOST_SIGNS
    ]
    has_hidden = any(named.get(sign, USUAL.get(sign)) in (".", ".0") for sign in set(cells) - {" "})
    return "".join(strays) + " " * (" " in signs and "0" in cells and has_hidden)


def _advice_on(sign: str) -> str:
    if sign in EXPLODED:
        return f"it shows a mine, as a lost game does. If it is a flag, add ({options_for({sign: 'F'})})"
    offers = " or ".join(f"({options_for({sign: glyph})})" for glyph in ".F")
    return (
        f"a cell is a digit from 0 to 8, . if hidden or F if flagged. If it is a sign, add {offers}"
    )


def _mended(table: SignTable, strays: str) -> SignTable:
    """The table made rectangular. NUL marks the cells that are taken for hidden for want of better."""
    width, gone = table.width(), dict.fromkeys(map(ord, strays), 0)
    rows = [
        Line(number, text.translate(gone).ljust(width, "\0")[:width]) for number, text in table.rows
    ]
    return table._replace(rows=rows)


# ---- The readings of the signs


def _fixed(table: SignTable, named: Reading) -> Reading:
    """The signs that can mean only one thing."""
    used = set(table.cells())
    fixed = dict.fromkeys(FLAGS, "F")
    if table.fenced and {".", "A"} <= used:
        fixed |= dict.fromkeys(HINT_LETTERS, ".")
    if {"E", "M"} <= used:
        fixed |= {"E": ".", "M": "."}
    return {sign: glyph for sign, glyph in (fixed | named).items() if sign in used}


def _readings(table: SignTable, named: Reading) -> list[Reading]:
    """Each way to give every sign a meaning of its own, or else the one with all of them hidden."""
    fixed, cells = _fixed(table, named), table.cells()
    free = [sign for sign in dict.fromkeys(cells) if sign not in [*DIGITS, "\0", *fixed]]
    if len(free) > 1 and not re.search("[1-8]", cells):
        raise table.rows[0].fault("the grid has several signs, but no number")
    taken = {
        glyph
        for sign, glyph in fixed.items()
        if sign not in HINT_LETTERS or sign in {*named, *"EF"}
    }
    taken |= {"0"} if "0" in cells and "0" not in named else set()
    choices = [".0" if sign in PLAIN else ".0?" if sign == "?" else ".0F" for sign in free]
    readings = [
        dict(zip(free, glyphs, strict=True))
        for glyphs in (product(*choices) if len(free) <= MOST_SIGNS else ())
        if len(set(glyphs) - taken) == len(glyphs)
        and (not free or "." in {*glyphs, *taken} or set(free) <= set("!P"))
    ]
    fallback = {sign: "." if "." in USUAL.get(sign, ".") else USUAL[sign] for sign in free}
    order = sorted([*free, *fixed], key=cells.index)
    return [{sign: (each | fixed)[sign] for sign in order} for each in readings or [fallback]]


def _is_usual(reading: Reading, named: Reading) -> bool:
    usual = USUAL | {"#": "F"} if "@" in reading else dict(USUAL)  # as in our classic theme
    squares = [sign for sign in reading if category(sign) == "So" and sign not in FLAGS]
    if len(squares) > 1:  # programs disagree on which square is which
        usual |= dict.fromkeys(squares, ".0")
    return all(sign in named or glyph in usual.get(sign, ".0F") for sign, glyph in reading.items())


def _chosen(
    table: SignTable, readings: list[Reading], open_edges: int
) -> tuple[Reading, list[str]]:
    """The one reading that a game could show, and any doubt about it that is worth telling."""
    if len(readings) == 1:
        return readings[0], []
    # People paste corners without saying so, so at first every edge is taken for open.
    faults = [_faults(table, reading) for reading in readings]
    fit = [reading for reading, count in zip(readings, faults, strict=True) if not count]
    if len(fit) > 1:
        fit = [each for each in fit if _has_layout(_view(table, each), ALL_EDGES)] or fit
    settled = {
        sign: glyph
        for sign, glyph in readings[0].items()
        if all(x[sign] == glyph for x in readings)
    }
    fit = [each for each in fit if _is_usual(each, settled)] or fit
    walled = [each for each in fit if len(fit) == 1 or _has_layout(_view(table, each), open_edges)]
    if len(walled) == 1:
        rivals = [options_for(each) for each in fit if each not in walled]
        return walled[0], [f"If this is part of a board, ({x}) fits too." for x in rivals]
    if fit:
        raise which_one("the signs can be read in more than one way", fit)
    ranked = sorted(readings, key=partial(_faults, table))
    best, least, next_least = ranked[0], *sorted(faults)[:2]
    if 2 * least < next_least and _short_of_room(_view(table, best), open_edges):
        return best, []  # a slip in one number, which is the thing to report
    all_hidden = {sign: settled.get(sign, ".") for sign in best}
    if "0" in table.cells():  # then no sign is an open 0, and a flag proves nothing
        return next((each for each in ranked if _is_usual(each, settled)), all_hidden), []
    raise which_one("no game could show these signs, however they are read", [best, all_hidden])


def _faults(table: SignTable, reading: Reading, open_edges: int = ALL_EDGES) -> int:
    """How many numbers no game could show. A player's own flags may be wrong, so F is not judged."""
    view = _view(table, reading)
    hidden = view.grid.count_around(marked(view.cells, ".?"))
    doubted = "".join(x for x, glyph in reading.items() if glyph == "F" and x not in FLAGS)
    flags = view.grid.count_around(marked(table.cells(), doubted))
    numbers = zip(view.cells, hidden, flags, strict=True)
    # A 0 opens its neighbours, and no number has more mines than it says.
    wrong = sum(
        x in DIGITS and (f > int(x) or (x == "0" and h > 0)) for x, h, f in numbers if h or f
    )
    return wrong + len(_short_of_room(view, open_edges))


def _short_of_room(view: View, open_edges: int) -> list[int]:
    """The numbers that have fewer unopened neighbours than mines, away from the open edges."""
    room = view.grid.count_around(marked(view.cells, UNOPENED))
    short = map(gt, view.cells.encode().translate(AS_NUMBERS), room)
    return [
        at for at, is_short in enumerate(short) if is_short and not view.grid.edges[at] & open_edges
    ]


def _has_layout(view: View, open_edges: int) -> bool:
    """Whether any mines fit the numbers, with hidden cells beyond the open edges."""
    from engine.solver.clues import Impossible  # only a position in doubt waits for the solver
    from engine.solver.odds import proven_by_numbers

    if view.grid.size > MOST_TO_SOLVE:
        return not _short_of_room(view, open_edges)
    top, bottom, left, right = (bool(open_edges & edge) for edge in (TOP, BOTTOM, LEFT, RIGHT))
    rows = ["." * left + row + "." * right for row in view.to_rows()]
    beyond = ["." * len(rows[0])]
    try:
        proven_by_numbers(View.from_rows(beyond * top + rows + beyond * bottom))
    except Impossible:
        return False
    return True


# ---- A total in words

MINES = r"(?:(?<![a-z])(?:mine|bomb)s?(?![a-z])|\U0001f4a3|\u96f7\u6570?)"
FILLER = r"(?:[ _]*(?:left|remain\w*|count|total|hidden|in|on|the|board|all|is|are|to|find)\b)*"
TOTAL = re.compile(
    rf"(?:(?:remaining|unflagged) )?(?:(?<![0-9] )|(?=\w+ ?[:=])){MINES}{FILLER}[ :=,;\t\"]*({NUMBER})(?![0-9x/%]|\.[0-9])"
    rf"|(?<![0-9x/])({NUMBER}) ?(?:(?:hidden|total|more|remaining|unflagged) )?{MINES}"
    rf"(?!\s*[:=]?\s*[0-9]| (?:flagged|found|marked|near|around|adj|next|touch)){FILLER}"
    rf"|^\W*total\W+({NUMBER})\W*$"
)


def _totals(text: str, flags: int) -> list[int]:
    """Each total that a line states, as "Bombs: 10" does. Mines that are left are not flagged."""
    totals = []
    for match in TOTAL.finditer(text.lower()):
        are_left = re.search("left|remain|unflagged|more", match[0])
        totals.append(int(match[1] or match[2] or match[3]) + (flags if are_left else 0))
    return totals
