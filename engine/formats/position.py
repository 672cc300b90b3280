"""A table of signs, read as a position: list the readings, and keep those a game could show."""

import re
from functools import partial
from itertools import compress, groupby, product
from operator import gt
from unicodedata import category

from ..grid import ALL_EDGES
from ..view import DIGITS, NUMBER_SHOWN, View, short_of_room
from ..wording.phrases import counted
from .decoration import EMPTY_BOX, has_word, unfolded
from .lines import NUMBER, Line, joined, marked
from .results import Contradiction, Flawed, FormatError, Position
from .signs import Reading, as_written, how_read, offers, which_one
from .table import Alphabet, SignTable, read_table

FLAGS = "Ff\u2691\u2690\U0001f6a9\U0001f3f4\u26f3"
EXPLODED = "\U0001f4a3\U0001f4a5"
PLAIN = ". _-\xb7\u25a1\u2b1c\U0001f7e6" + EMPTY_BOX
# The glyphs that a sign usually stands for. One that is not here may be hidden, a 0 or a flag.
USUAL = (
    dict.fromkeys("?#xXHhUuEM@\u25a0\u2588\u2b1b", ".")
    | dict.fromkeys(PLAIN, ".0")
    | dict.fromkeys(FLAGS + "!P", "F")
    | {"*": ".F", "B": "0", "/": "0"}
)
HINT_LETTERS = "ABCDEGHIJKLMNOPQRSTUVWYZ"  # stand on hidden cells of our own numbered boards
LEGEND = "a digit from 0 to 8 is open, . is hidden and F is a flag"
ONE_LINE = (
    "this is one line, and its rows cannot be told apart. Write each row without spaces and put "
    "a space between rows, or put the size in front, as in 3x4, or give a file"
)
FOLDED = r"(?=(?:[^ ]* ){3})[^[]{12,9999}"  # one line of several words that is no array
MOST_SIGNS = 4  # hidden, an open 0, a flag and a question mark
MOST_TO_SOLVE = 2500  # cells; on a larger board a wrong reading shows its faults at a glance
MENDED = "\0"  # stands in a cell that a slip has spoiled


def read_signs(lines: list[Line], named: Reading, open_edges: int) -> Position:
    """The position in a text. `named` holds the signs whose meaning is known."""
    alphabet = Alphabet(DIGITS + "".join([*USUAL, *map(as_written, named)]), "", LEGEND)
    latest = _from_last_picture(lines)
    note = " The game is shown several times; this is its last board." * (latest != lines)
    try:
        found = read_table(latest, alphabet, partial(_as_position, named=named, edges=open_edges))
        return found._replace(note=found.note + note)
    except FormatError:
        if len(lines) == 1 and re.fullmatch(FOLDED, lines[0].text) and unfolded(lines) == lines:
            raise FormatError(ONE_LINE) from None
        raise


def _from_last_picture(lines: list[Line]) -> list[Line]:
    """A copied game shows its board after each move, and the numbers stay where they were."""
    # A flag beside a hidden cell, as in XF, makes no word.
    runs = groupby(lines, lambda x: len(x.text) > 4 and not has_word(re.sub("[FfP]", " ", x.text)))
    pictures = [rows for is_drawn, run in runs if is_drawn and len(rows := list(run)) > 2]
    if len(pictures) < 2 or len(pictures[-2]) != len(pictures[-1]):
        return lines
    before, after = map(joined, pictures[-2:])
    kept = (old == new or old not in "12345678" for old, new in zip(before, after, strict=True))
    is_later = len(before) == len(after) and before != after and all(kept)
    return lines[lines.index(pictures[-2][-1]) + 1 :] if is_later else lines


def _as_position(table: SignTable, named: Reading, edges: int) -> Position:
    table = _with_cells_only(_without_frame(table, named), named)
    _check_for_slips(table, named)
    reading, doubts = _chosen(table, _readings(table, named), edges)
    position = _position(table._replace(notes=table.notes + doubts), reading)
    view = position.view
    if view.rows == 1 and view.cols > 8 and not table.size and not _has_layout(view, edges):
        raise FormatError(ONE_LINE)
    if short_of_room(view, edges):
        lacks_hidden = "." not in view.cells and {"0", "2"} <= set(view.cells)
        if lacks_hidden and not _faults(table, reading | {"0": "."}):
            raise which_one("no cell is hidden, unless 0 is the sign for that", [{"0": "."}])
        raise Contradiction("a number touches too few unopened cells", position)
    return position


def _view(table: SignTable, reading: Reading) -> View:
    glyphs = {ord(sign): "F" if glyph == "*" else glyph for sign, glyph in reading.items()}
    cells = table.cells().translate(glyphs).replace(MENDED, ".")
    return View(len(table.rows), table.width(), table.size.mines if table.size else None, cells)


def _position(table: SignTable, reading: Reading) -> Position:
    view = _view(table, reading)
    if reading.get("E") == reading.get("M") == ".":
        view.mines = table.cells().count("M")  # LeetCode's boards show every mine
    flags = view.cells.count("F")
    totals = {total: line for line in table.others for total in _totals(line.text, flags)}
    if view.mines is None and len(totals) == 1:
        ((view.mines, line),) = totals.items()
        note = f"The total of {counted(view.mines, 'mine')} is from line {line.number}."
        if flags and _totals(line.text, 0) == [view.mines] and ":" in line.text:
            note += f" If it counts down with each flag, give the total as {view.mines + flags}."
        others = [other for other in table.others if other != line]
        table = table._replace(others=others, notes=[*table.notes, note])
    return Position(view, " ".join([how_read(reading), *table.remarks()]).strip(), table.labels())


# ---- Which of the signs are cells at all


def _without_frame(table: SignTable, named: Reading) -> SignTable:
    """A sign that stands all round the cells, and nowhere among them, may be a border."""
    sign = table.rows[0].text[:1]
    is_ring = not (table.rows[0].text + table.rows[-1].text).strip(sign)
    rows = table.rows[1:-1] if is_ring else table.rows
    inside = [Line(number, text[1:-1]) for number, text in rows if text[:1] == text[-1:] == sign]
    signs = set(joined(inside))
    others = signs - set(DIGITS + FLAGS + "!P")
    # Unless another sign is the hidden one, this one is.
    is_drawn = sign in "!:+" or (is_ring and sign in "#*" and ("0" in signs or len(others) > 1))
    is_whole = len(inside) == len(rows) > 1 and sign not in {*signs, *named}
    return table._replace(rows=inside) if is_drawn and is_whole and others else table


def _with_cells_only(table: SignTable, named: Reading) -> SignTable:
    """Blanks at the edges are cells if a game could show them so, and otherwise a margin."""
    if table.size and table.size.rows == table.width() != len(table.rows):  # the width came first
        table = table._replace(size=table.size._replace(rows=table.size.cols, cols=table.size.rows))
    signs = set(table.cells()) - set(DIGITS + " ")
    is_needed = " " in named or not any("." in named.get(x, USUAL.get(x, ".")) for x in signs)
    # A spreadsheet may have an empty row or column on any of its sides.
    is_sheet = table.fenced and not (table.boxed or table.size)
    stripped = table.stripped()
    for edges in range(ALL_EDGES + 1) if is_sheet else [0] if is_needed else [0, ALL_EDGES]:
        choice = table.padded().trimmed(edges)
        if " " in choice.cells() and not choice.ragged_rows() and not _strays(choice, named):
            usual = [x for x in _readings(choice, named) if _is_usual(x, named | {"?": "?"})]
            if " " not in stripped.cells():  # it must mean what no other sign does
                usual = [x for x in usual if " " in named or [*x.values()].count(x[" "]) == 1]
            if any(not _faults(choice, reading) for reading in usual):
                return _with_columns_told(choice, table)
    lines_up = " " in stripped.cells() and "0" not in table.cells() and not table.ragged_rows()
    if " " in table.cells() and (is_needed or (lines_up and not table.fenced)):
        return table.padded()
    return _with_columns_told(stripped, table)


def _with_columns_told(table: SignTable, whole: SignTable) -> SignTable:
    lost = whole.width() - table.width() if whole.fenced else 0
    note = f"Left out {counted(lost, 'empty column')} at the edge, since no game could show it."
    return table._replace(notes=table.notes + [note] * bool(lost))


def _check_for_slips(table: SignTable, named: Reading) -> None:
    """Refuse stray signs and ragged rows, but keep as much of the position as can be read."""
    strays = _strays(table, named)
    rows = {at for at, row in enumerate(table.rows) if not set(strays).isdisjoint(row.text)}
    try:
        if strays:
            raise table.stray(strays, _advice_on)
        table.shape()
    except FormatError as error:
        if not (rows := rows | set(table.ragged_rows())):
            raise
        width, spoiled = table.width(), dict.fromkeys(map(ord, strays), MENDED)
        texts = [row.text.translate(spoiled).ljust(width, MENDED)[:width] for row in table.rows]
        mended = table._replace(rows=[Line(0, text) for text in texts])
        best = min(_readings(mended, named), key=partial(_faults, mended))
        raise Flawed(str(error), _position(mended, best)._replace(ragged=frozenset(rows))) from None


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
    is_spare = " " in signs and "0" in cells and has_hidden
    return "".join(strays) + " " * (is_spare and not (table.fenced and table.ragged_rows()))


def _advice_on(sign: str) -> str:
    cause = "it shows a mine, as a lost game does" if sign in EXPLODED else LEGEND
    return f"{cause}. If it is a sign, add {offers([{sign: '.'}, {sign: 'F'}])}"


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
    signs = [sign for sign in dict.fromkeys(cells) if sign in fixed or sign not in DIGITS + MENDED]
    free = [sign for sign in signs if sign not in fixed]
    if len(free) > 1 and not re.search("[1-8]", cells):
        raise table.rows[0].fault("the grid has several signs, but no number")
    taken = {*fixed.values(), "0" if "0" in cells and "0" not in named else ""}
    taken -= {"."} if "A" in fixed.keys() - named.keys() else set()  # a hint's letters are extra
    choices = [".0" if sign in PLAIN else ".0?" if sign == "?" else ".0F" for sign in free]
    readings = []
    for glyphs in product(*choices) if len(free) <= MOST_SIGNS else ():
        has_hidden = "." in {*glyphs, *taken} or set(free) <= set("!P")
        if has_hidden and len(set(glyphs) - taken) == len(glyphs):
            readings.append(dict(zip(free, glyphs, strict=True)))
    # Once the hidden signs have been named, a plain one is an open 0.
    fallback = {
        x: "0" if x in PLAIN and "." in named.values() else USUAL.get(x, ".")[0] for x in free
    }
    return [{sign: (each | fixed)[sign] for sign in signs} for each in readings or [fallback]]


def _is_usual(reading: Reading, named: Reading) -> bool:
    usual = USUAL | {"#": "F"} if "@" in reading else dict(USUAL)  # as in our classic theme
    squares = [sign for sign in reading if category(sign) == "So" and sign not in FLAGS]
    if len(squares) > 1:  # programs disagree on which square is which
        usual |= dict.fromkeys(squares, ".0")
    return all(sign in named or glyph in usual.get(sign, ".0F") for sign, glyph in reading.items())


def _chosen(table: SignTable, readings: list[Reading], edges: int) -> tuple[Reading, list[str]]:
    """The one reading that a game could show, and any doubt about it that is worth telling."""
    if len(readings) == 1:
        return readings[0], []
    settled = dict(set.intersection(*(set(reading.items()) for reading in readings)))
    # People paste corners without saying so, so at first every edge is taken for open.
    faults = [_faults(table, reading) for reading in readings]
    fit = [reading for reading, count in zip(readings, faults, strict=True) if not count]
    if len(fit) > 1:
        fit = [each for each in fit if _has_layout(_view(table, each), ALL_EDGES)] or fit
    fit = [each for each in fit if _is_usual(each, settled)] or fit
    walled = [each for each in fit if len(fit) == 1 or _has_layout(_view(table, each), edges)]
    if len(walled) == 1:
        rivals = [each for each in fit if each not in walled]
        return walled[0], [f"If it is part of a board, {offers(rivals)} fits too."] * bool(rivals)
    if fit:
        raise which_one("the signs can be read in more than one way", fit)
    ranked = sorted(readings, key=partial(_faults, table))
    best, least, next_least = ranked[0], *sorted(faults)[:2]
    if 2 * least < next_least and short_of_room(_view(table, best), edges):
        return best, []  # a slip in one number, which is the thing to report
    all_hidden = {sign: settled.get(sign, ".") for sign in best}
    if "0" in table.cells():  # then no sign is an open 0, and a flag proves nothing
        return next((each for each in ranked if _is_usual(each, settled)), all_hidden), []
    raise which_one("no game could show these signs, however they are read", [best, all_hidden])


def _faults(table: SignTable, reading: Reading) -> int:
    """How many numbers no game could show. A player's F may be wrong, so it is not judged."""
    view = _view(table, reading)
    numbers = view.cells.encode().translate(NUMBER_SHOWN)
    doubted = "".join(x for x, glyph in reading.items() if glyph == "F" and x not in FLAGS)
    overfull = map(gt, view.grid.count_around(marked(table.cells(), doubted)), numbers)
    beside_number = view.grid.count_around(marked(view.cells, DIGITS))
    loose = list(compress(beside_number, marked(table.cells(), doubted))).count(0)
    beside_hidden = view.grid.count_around(marked(view.cells, ".?"))
    return (
        sum(compress(overfull, marked(view.cells, DIGITS)))
        + sum(map(bool, compress(beside_hidden, marked(view.cells, "0"))))  # a 0 opens them
        + len(short_of_room(view, ALL_EDGES))
        + (2 * loose > view.grid.size)  # nobody flags most of a board without a clue
    )


def _has_layout(view: View, open_edges: int) -> bool:
    """Whether any mines fit the numbers, with hidden cells beyond the open edges."""
    from ..solver.clues import Impossible  # only a position in doubt waits for the solver
    from ..solver.odds import proven_by_numbers

    if view.grid.size > MOST_TO_SOLVE:
        return not short_of_room(view, open_edges)
    try:
        proven_by_numbers(Position(view, open_edges=open_edges).for_the_solver())
    except Impossible:
        return False
    return True


# ---- A total in words

MINES = r"(?:(?<![a-z])(?:mine|bomb)s?(?![a-z])|\U0001f4a3|\u96f7\u6570?)"
FILLER = r"(?:[ _]*(?:left|remain\w*|count|total|hidden|in|on|the|board|all|is|are|to|find)\b)*"
WHICH = "(?:(?:hidden|total|true|more|remaining|unflagged) )?"
NO_TOTAL = r"\s*[:=]?\s*[0-9]| (?:flagged|found|marked|near|around|adj|next|touch)"
# In "10 mines 3 flags" and "time 10 mines 3" either number could be meant, so neither is taken.
WORD_FIRST = rf'{WHICH}(?:(?<![0-9] )|(?=\w+ ?[:=])){MINES}{FILLER}[ :=,;\t"]*({NUMBER})(?![\dx/%])'
NUMBER_FIRST = rf"(?<![0-9x/])({NUMBER}) ?{WHICH}{MINES}(?!{NO_TOTAL}){FILLER}"
TOTAL = re.compile(rf"{WORD_FIRST}|{NUMBER_FIRST}|^\W*total\W+({NUMBER})\W*$")


def _totals(text: str, flags: int) -> list[int]:
    """Each total that a line states, as "Bombs: 10" does. Mines that are left are not flagged."""
    totals = []
    for match in TOTAL.finditer(text.lower()):
        are_left = re.search("left|remain|unflagged|more", match[0])
        totals.append(int(match[1] or match[2] or match[3]) + (flags if are_left else 0))
    return totals
