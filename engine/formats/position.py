"""A table of signs, read as a position: what a player sees of a game in progress."""

import re
from contextlib import suppress
from functools import partial

from engine.formats.margins import Alphabet
from engine.formats.reading import (
    NUMBER,
    Ambiguous,
    Contradiction,
    FormatError,
    Line,
    Position,
    check_glyphs,
    marked,
)
from engine.formats.table import SignTable, how_read, name_of, read_table
from engine.grid import places
from engine.view import DIGITS, View
from engine.wording.phrases import counted, listed, place

HIDDEN = "?#xXHhUuEM@\u25a0\u2588\u2b1b\U0001f7e6"
PLAIN = ". _-\xb7\u25a1\u2b1c"  # hidden in some programs, and an open 0 in others
FLAGS = "Ff*\u2691\U0001f6a9"
HINT_LETTERS = "ABCDEGHIJKLMNOPQRSTUVWYZ"  # stand on hidden cells of our own numbered boards
SIGNS = DIGITS + HIDDEN + PLAIN + FLAGS + "B"
LEGEND = "digits are open, . is hidden and F is a flag; --hidden CHARS names other signs for hidden"
MEANINGS = {".": "hidden", "F": "a flag", "0": "an open 0", "?": "a question mark"}
TOTAL = re.compile(
    rf"\b(?P<before>remaining |unflagged )?mines?(?P<left> left| remaining)?"
    rf"\s*[:=,;]\s*(?P<n>{NUMBER})\b"
    rf"|\b(?P<m>{NUMBER}) mines?\b(?P<still> left| remaining)?",
    re.IGNORECASE,
)


def read_signs(lines: list[Line], hidden: str = "") -> Position:
    """The position in a text. `hidden` holds the signs that the player says are hidden cells."""
    alphabet = Alphabet(SIGNS + hidden, "", LEGEND)
    view, note, _ = read_table(lines, alphabet, partial(_as_position, hidden=hidden))
    totals = _totals_in_words(lines, view)
    if view.mines is None and len(totals) == 1:
        ((mines, number),) = totals.items()
        view = View(view.rows, view.cols, mines, view.cells)
        note = f"{note} The total of {counted(mines, 'mine')} is from line {number}.".lstrip()
    return Position(view, note)


def _as_position(table: SignTable, hidden: str) -> Position:
    """Blanks at the edges are cells if they make sense as cells, and otherwise a margin."""
    has_signs = set(table.cells()) & set(HIDDEN + PLAIN + hidden) - {" "}
    if " " in hidden or not has_signs:
        return _position(_padded(table) if " " in table.cells() else table, hidden)
    for padded in _padded(table), _padded(table.trimmed()):
        if " " in padded.cells() and "0" not in padded.cells():
            with suppress(FormatError):
                position = _position(padded, hidden)
                if _is_flooded(position.view) and not _blanks_are_spare(padded, hidden):
                    return position
    trimmed = table.trimmed()
    return _position(table if _is_even(table) and not _is_even(trimmed) else trimmed, hidden)


def _blanks_are_spare(table: SignTable, hidden: str) -> bool:
    """Whether the blanks would be a second sign for hidden cells, which no program has."""
    unopened = [sign for sign, glyph in _glyphs(table, hidden).items() if glyph == "."]
    return " " in unopened and " " not in hidden and len(unopened) > 1


def _without_frame(table: SignTable) -> SignTable:
    """A ring of `#` is a border where the cells inside have other signs for hidden and for 0."""
    inside = [Line(number, text[1:-1]) for number, text in table.rows[1:-1]]
    signs = "".join(row.text for row in inside)
    is_ring = table.cells().count("#") == len(table.cells()) - len(signs) and "#" not in signs
    is_border = is_ring and "0" in signs and set(signs) & set(HIDDEN + PLAIN)
    return table._replace(rows=inside) if is_border else table


def _is_even(table: SignTable) -> bool:
    return len({len(row.text) for row in table.rows}) == 1


def _padded(table: SignTable) -> SignTable:
    """Editors and chat programs take the blanks off the ends of lines: put them back."""
    if table.fenced:
        return table
    width = max(table.size.cols if table.size else 0, *(len(row.text) for row in table.rows))
    return table._replace(rows=[Line(number, text.ljust(width)) for number, text in table.rows])


def _position(table: SignTable, hidden: str) -> Position:
    table = table if "#" in hidden else _without_frame(table)
    # Some programs give the width first, and here the rows show which is which.
    if table.size and table.size.rows == len(table.rows[0].text) != len(table.rows):
        table = table._replace(size=table.size._replace(rows=table.size.cols, cols=table.size.rows))
    glyphs = _glyphs(table, hidden)
    for row in table.rows:
        check_glyphs(row, DIGITS + "".join(glyphs), LEGEND)
    view = _view(table, glyphs)
    if (cell := _short_of_room(view)) is not None:
        number = f"the {view.cells[cell]} at {place(view.grid, cell)}"
        room = sum(view.cells[at] not in DIGITS for at in view.grid.around(cell))
        cause = f"{number} touches {counted(room, 'unopened cell')}"
        raise Contradiction(cause, Position(view, ""))
    meanings = {sign: MEANINGS[glyph] for sign, glyph in glyphs.items()}
    return Position(view, " ".join([how_read(meanings), *table.remarks()]).strip())


def _view(table: SignTable, glyphs: dict[str, str]) -> View:
    cells = table.cells()
    mines = table.size.mines if table.size else None
    if "E" in cells and "M" in cells:
        mines = cells.count("M")  # LeetCode's boards show every mine, though a player sees none
    return View(*table.shape(), mines, cells.translate(str.maketrans(glyphs)))


def _glyphs(table: SignTable, hidden: str) -> dict[str, str]:
    """Our own glyph for each sign that is not a number."""
    used = dict.fromkeys(table.cells())
    letters = HINT_LETTERS * (table.fenced and "." in used)
    glyphs = {sign: "." for sign in used if sign in hidden + HIDDEN + letters}
    others = [sign for sign in used if sign not in glyphs]
    glyphs |= {sign: "F" for sign in others if sign in FLAGS}
    glyphs |= {sign: "0" for sign in others if sign == "B"}
    if "@" in used and "#" in used and "#" not in hidden:
        glyphs["#"] = "F"  # as in our classic theme
    plain = [sign for sign in others if sign in PLAIN]
    if hidden and "." in glyphs.values():
        glyphs |= dict.fromkeys(plain, "0")
    elif plain:
        glyphs = _with_plain_signs(table, glyphs, plain)
    if "*" in used and "." not in glyphs.values():
        glyphs["*"] = "."
    elif plain and glyphs.keys() == {"*", plain[0]} and not hidden:
        _check_stars_are_flags(table, plain[0])
    if "?" in used and glyphs.get(".") == "." and not hidden:
        glyphs["?"] = "?"
    return glyphs


def _check_stars_are_flags(table: SignTable, plain: str) -> None:
    """They might instead be the hidden cells, with the other sign for an open 0."""
    digits = set(table.cells()) & set(DIGITS)
    if digits and "0" not in digits and _fits(_view(table, {"*": ".", plain: "0"})):
        raise _which_is_hidden(["*", plain])


def _with_plain_signs(table: SignTable, glyphs: dict[str, str], plain: list[str]) -> dict[str, str]:
    """Where several signs could be the hidden one, the numbers must tell which is an open 0."""
    all_hidden = glyphs | dict.fromkeys(plain, ".")
    unopened = [sign for sign, glyph in all_hidden.items() if glyph == "."]
    if len(unopened) == 1:
        return all_hidden
    if "0" in table.cells() or "0" in glyphs.values():
        return {sign: glyph for sign, glyph in all_hidden.items() if sign != " "}
    if set(table.cells()) - set(DIGITS) - set(all_hidden):
        return all_hidden  # a strange sign, which is the thing to report
    if not re.search("[1-8]", table.cells()):
        raise table.rows[0].fault("the grid has several signs, but no number")
    readings = [all_hidden | {sign: "0"} for sign in plain]
    fit = [_fits(_view(table, reading)) for reading in readings]
    if sum(fit) == 1:
        return readings[fit.index(True)]
    if not any(fit) and set(unopened) == set(".?"):
        return all_hidden  # our own hidden cells and question marks
    raise _which_is_hidden(unopened)


def _which_is_hidden(signs: list[str]) -> Ambiguous:
    # With the "=", a sign such as "-" is not taken for another option.
    return Ambiguous(
        f"{listed([name_of(sign) for sign in signs])} could each be hidden cells, or one of them "
        f'open 0s. Name the hidden ones, as in --hidden="{signs[0]}" or --hidden="{"".join(signs)}"'
    )


def _fits(view: View) -> bool:
    return _is_flooded(view) and _short_of_room(view) is None


def _is_flooded(view: View) -> bool:
    """Whether no 0 touches a hidden cell, as in a real game, where it opens its neighbours."""
    beside_hidden = view.grid.count_around(marked(view.cells, "."))
    return not any(beside_hidden[at] for at in places(marked(view.cells, "0"), 1))


def _short_of_room(view: View) -> int | None:
    """A number with fewer unopened neighbours than it has mines, if there is one."""
    room = view.grid.count_around(marked(view.cells, ".F?"))
    numbers = places(marked(view.cells, DIGITS[1:]), 1)
    return next((at for at in numbers if int(view.cells[at]) > room[at]), None)


def _totals_in_words(lines: list[Line], view: View) -> dict[int, int]:
    """Each total that is stated, as "Mines: 10" or "3 mines left", with the number of its line."""
    totals = {}
    for line in lines:
        for match in TOTAL.finditer(line.text):
            flags = view.cells.count("F") if any(match.group("before", "left", "still")) else 0
            totals[int(match["n"] or match["m"]) + flags] = line.number
    return totals
