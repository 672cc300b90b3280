"""Stage 7, for a position: what each sign means, and whether a game could show that.

    x1..        x is hidden. A dot is hidden too in some programs, and an open 0 in others.
    x211        No two signs mean the same, so here it is a 0.
    xxxx

The checks are these. They hold even if the paste is only a part of its board.

1. A sign is an open 0 only if it touches no hidden cell, since a 0 opens its neighbours.
2. A sign is a flag only if no number touches too many of them.
3. Each number has room for its mines, here or beyond the edge.
4. Some cell is hidden.

A digit 0 and an F are what they say: pencil puzzles break the first rule, and players the second.
Of several readings that pass, the solver drops any that no layout of mines would fit.
"""

import re
import unicodedata
from collections.abc import Mapping
from itertools import product
from math import gcd

from ...grid import Grid, rows_of, shared_grid
from ...solver.clues import Impossible
from ...solver.odds import proven_by_numbers
from ...view import DIGITS, NUMBER_SHOWN, View, short_of_room
from ..lines import GARBLED, Line, marked
from ..results import Position
from ..signs import BLANK, Legend, as_written, name_of
from ..told import GridOptions, sign_options
from .cells import NO_SIGN
from .drafts import NO_MARGIN, SEPARATORS, Cut, GridFault, GridKind, Reading, has_number
from .tidy import EMPTY_BOX

HIDDEN_SIGNS = "?#xXHhUuEM@"
FLAG_SIGNS = "FfP!⚑⚐🚩🏴⛳"
SOLID_SQUARES = "■█"  # these are hidden in most programs, but an open 0 in a few
ZERO_SIGNS = "/B"
PLAIN_SIGNS = "._-·" + BLANK + EMPTY_BOX

# The glyphs that each sign may stand for: ".0" says that it is either hidden or an open 0.
USUAL = (
    dict.fromkeys(HIDDEN_SIGNS, ".")
    | dict.fromkeys(FLAG_SIGNS, "F")
    | dict.fromkeys(ZERO_SIGNS, "0")
    | dict.fromkeys(PLAIN_SIGNS, ".0")
    | {"*": ".F"}
)
# A second choice of meanings, for when two signs would both be hidden. One of them is then a mark
# that the player has put on a hidden cell: a flag, or a question mark. An @ stays hidden, because
# the classic theme draws "@1#" for a hidden cell, a 1 and a flag.
AS_A_MARK = dict.fromkeys(HIDDEN_SIGNS, ".F") | {"?": ".?", "@": "."}
ANYTHING = ".0F"  # for a sign that is not usual
EXPLODED = "💣💥"
NEVER_CELLS = "9:" + EXPLODED + SEPARATORS + NO_SIGN + GARBLED
SQUARES = {"SQUARE", "BLOCK", "SHADE"}  # words in the Unicode names of signs such as ■
MOST_SIGNS = 4  # hidden, an open 0, a flag and a question mark
FEW_COLUMNS = 4  # so few columns of ink can be evenly spaced by chance
MOST_TO_SOLVE = 2500  # cells. On a larger board a wrong reading fails the quick checks

NO_ROOM = "has no room for its mines"
OWN_FORMS = [re.compile("[.0-8F]+"), re.compile("[.0-8F]( [.0-8F])+")]  # ".1F" and ". 1 F"


class PositionKind(GridKind):
    usual_signs = "a digit from 0 to 8 is open, . is hidden and F is a flag"
    plainest_signs = DIGITS + "F"
    glyphs = ".F0"

    def __init__(self, named: Legend) -> None:
        """A mine that the player knows of is shown as a flag."""
        super().__init__({sign: glyph.replace("*", "F") for sign, glyph in named.items()})

    def is_exact(self, lines: list[Line]) -> bool:
        """The form that `mines solve` asks for has no blank cells, so it cannot have lost any."""
        texts = "\n".join(line.text for line in lines).strip("\n").split("\n")
        return any(all(form.fullmatch(text) for text in texts) for form in OWN_FORMS)

    # ---- Meanings

    def legends(self, signs: Mapping[str, int], cut: Cut) -> list[Legend]:
        """Some signs are settled from the start. The free ones share out the glyphs left over."""
        settled = {sign: self.named[sign] for sign in signs if sign in self.named}
        if "E" in signs and "M" in signs:  # LeetCode's hidden cells, without and with a mine
            settled = {"E": ".", "M": "."} | settled
        free = [sign for sign in signs if sign not in settled and sign not in DIGITS]
        if len(free) > MOST_SIGNS or (BLANK in signs and _are_blanks_gaps(cut)):
            return []
        if any(_is_slip(sign, signs[sign]) for sign in free):
            return []
        taken = {*self.named.values(), *settled.values()}
        if "0" in signs and "0" not in settled:
            taken.add("0")

        choices = {sign: _may_mean(sign) for sign in free}
        legends = _all_different(choices, taken)
        if not legends:
            # One sign may be a player's mark. But a blank may not then be hidden. Otherwise a
            # stray space after "#10" would be a hidden cell, and would turn the # into a flag.
            choices = {sign: AS_A_MARK.get(sign, choices[sign]) for sign in free}
            legends = [each for each in _all_different(choices, taken) if each.get(BLANK) != "."]
        return [settled | legend for legend in legends]

    # ---- Checks

    def fault(self, reading: Reading) -> GridFault | None:
        if reading.cut.block.start:
            return GridFault("a position has no starting cell", [])
        grid = shared_grid(*reading.size())
        return (
            self._zero_beside_hidden(reading, grid)
            or self._unlikely_flags(reading, grid)
            or _number_without_room(reading, grid)
            or self._nothing_hidden(reading)
        )

    def _zero_beside_hidden(self, reading: Reading, grid: Grid) -> GridFault | None:
        zeros = self._taken_for("0", reading.legend)
        are_blanks_sure = reading.cut.pitch == 0 or reading.cut.block.width > 0
        if reading.legend.get(BLANK) == "." and not are_blanks_sure:
            # The digit 0 is usually let off, for the sake of pencil puzzles. But here the "hidden"
            # blanks that it touches are more likely to be mere spacing, so it is checked too.
            zeros += "0"
        signs = reading.signs()
        cells = _touching(grid, marked(signs, zeros), marked(reading.glyphs(), ".?"))
        if not cells:
            return None
        return GridFault(
            f"touches a hidden cell, so {name_of(signs[cells[0]])} is no open 0", cells
        )

    def _unlikely_flags(self, reading: Reading, grid: Grid) -> GridFault | None:
        """A sign that is no usual flag is taken for one only if the numbers bear that out."""
        signs = [sign for sign in self._taken_for("F", reading.legend) if sign not in FLAG_SIGNS]
        if not signs:
            return None
        glyphs = reading.glyphs()
        flags = marked(reading.signs(), "".join(signs))
        far_from_numbers = flags.count(1) - len(_touching(grid, flags, marked(glyphs, DIGITS)))
        # The margins are not counted, so that more blanks cannot mend this fault.
        cells_in_cut = sum(len(row) for row in reading.cut.rows)
        cover_most_of_the_board = far_from_numbers > cells_in_cut / 2
        if not has_number(glyphs) or cover_most_of_the_board:
            cause = f"{name_of(signs[0])} would be a flag, but has no numbers to go by"
            return GridFault(cause, [])
        cells = _overfull(grid, glyphs, flags)
        if not cells:
            return None
        return GridFault(f"touches too many flags, if {name_of(signs[0])} is one", cells)

    def _nothing_hidden(self, reading: Reading) -> GridFault | None:
        """A finished game may have only flags left, or only 0s."""
        meanings = set(reading.legend.values())
        if "." in meanings:
            return None
        free = [sign for sign in reading.legend if sign not in self.named]
        could_mean_hidden = any("." in _may_mean(sign) for sign in free)
        looks_finished = "F" in meanings or "?" in meanings or not has_number(reading.glyphs())
        # A game is believed to be finished only if no sign could be read as hidden instead.
        if looks_finished and not could_mean_hidden:
            return None
        return GridFault("no cell is hidden", [])

    def _taken_for(self, glyph: str, legend: Legend) -> str:
        """The signs that have this meaning without the user's word for it."""
        return "".join(sign for sign in legend if legend[sign] == glyph and sign not in self.named)

    def other_meanings(self, reading: Reading, fault: GridFault) -> list[GridOptions]:
        choices = []
        if "0" in reading.signs():  # some programs print a hidden cell so
            choices.append(sign_options({"0": "."}))
        if fault.cause == NO_ROOM:  # that is more likely a slip in one number
            return choices

        # Every sign but the flags may be hidden.
        unflagged = [sign for sign, glyph in reading.legend.items() if glyph != "F"]
        choices.append(sign_options(dict.fromkeys(unflagged, ".")))
        # The signs may mean just what was supposed. On the user's word they are checked less.
        choices.append(sign_options(reading.legend))
        # What was taken for a flag may be hidden.
        supposed_flags = self._taken_for("F", reading.legend)
        choices.append(sign_options(dict.fromkeys(supposed_flags, ".")))
        return choices

    def is_far_fetched(self, reading: Reading) -> bool:
        """A usual sign for hidden means something else, or a 0 has left a neighbour unopened."""
        for sign, glyph in reading.legend.items():
            if sign in HIDDEN_SIGNS + SOLID_SQUARES and sign not in self.named and glyph != ".":
                return True
        grid = shared_grid(*reading.size())
        signs = reading.signs()
        glyphs = reading.glyphs()
        zeros = self._taken_for("0", reading.legend)
        if zeros and _touching(grid, marked(signs, zeros), marked(glyphs, "F")):
            return True  # only a wrong flag stands there
        if reading.legend.get(BLANK) != ".":
            return False
        return bool(_touching(grid, marked(glyphs, "0"), marked(signs, BLANK)))

    def has_layout(self, reading: Reading) -> bool:
        height, width = reading.size()
        if height * width > MOST_TO_SOLVE:
            return True
        part = Position(View(height, width, None, reading.glyphs()))
        try:
            proven_by_numbers(part.for_the_solver())
        except Impossible:
            return False
        return True

    # ---- For a reading with a slip in it, which no check has vouched for

    def are_zeros_sure(self, reading: Reading) -> bool:
        """Whether each sign that was taken for an open 0 can be nothing else.

        No other meaning needs this care, since a hidden cell or a flag proves nothing.
        """
        zeros = self._taken_for("0", reading.legend)
        counts = reading.cut.sign_counts()
        signs = {sign: counts[sign] for sign in counts if sign in reading.legend or sign in DIGITS}
        for legend in self.legends(signs, reading.cut):
            if any(legend[sign] != "0" for sign in zeros):
                return False
        hidden = "".join(sign for sign in signs if reading.legend.get(sign) in (".", "?"))
        grid = shared_grid(*reading.size())
        return not _touching(grid, marked(reading.signs(), zeros), marked(reading.signs(), hidden))

    def are_blanks_bounded(self, reading: Reading) -> bool:
        """False if blanks are hidden cells, and more of them may lie round the reading."""
        cut = reading.cut
        block = cut.block
        if reading.legend.get(BLANK) != ".":
            return True
        is_height_sure = block.height > 0 or block.above == block.below == NO_MARGIN
        is_width_sure = block.width > 0 or cut.left == cut.right == NO_MARGIN
        return is_height_sure and is_width_sure


def _are_blanks_gaps(cut: Cut) -> bool:
    """No game leaves every other column blank all the way across, so that is only spacing."""
    if cut.pitch == 0 or cut.block.width or not cut.rows[0]:
        return False
    cells = "".join(cut.rows)
    width = len(cut.rows[0])
    inked_columns = [j for j in range(width) if cells[j::width].strip(BLANK)]
    if len(inked_columns) <= FEW_COLUMNS:
        return False
    distances = [j - inked_columns[0] for j in inked_columns]
    spacing = gcd(*distances)  # ink in the columns 1, 3 and 7 has a spacing of 2
    return spacing > 1


def _is_slip(sign: str, count: int) -> bool:
    """An unusual character from the keyboard is a sign only if it is there more than once."""
    return count == 1 and sign.isascii() and sign not in USUAL


def _may_mean(sign: str) -> str:
    """The glyphs that this sign may stand for. There are none if it cannot be a cell."""
    if sign in USUAL:
        return USUAL[sign]
    written = as_written(sign)
    if len(written) > 1:
        return ANYTHING if written.startswith("-") and written[1].isdigit() else ""
    if sign in NEVER_CELLS or not sign.isprintable():
        return ""
    if SQUARES & set(unicodedata.name(sign, "").split()):
        return ".0"  # programs disagree on which square is which
    return ANYTHING


def _all_different(choices: Mapping[str, str], taken: set[str]) -> list[Legend]:
    """Every way to give each sign one of its choices, which no other sign has taken."""
    legends = []
    for glyphs in product(*choices.values()):
        are_different = len(set(glyphs)) == len(glyphs)
        if are_different and taken.isdisjoint(glyphs):
            legends.append(dict(zip(choices, glyphs, strict=True)))
    return legends


# ---- These work on the whole board at once, as planes.py explains


def _touching(grid: Grid, these: bytes, those: bytes) -> list[int]:
    """Which of these cells touch one of those."""
    planes = grid.planes
    beside_those = planes.nonzero(planes.around(planes.pack(those)))
    return planes.indices(planes.pack(these) & beside_those)


def _overfull(grid: Grid, glyphs: str, flags: bytes) -> list[int]:
    """The numbers that touch more of these flags than they have mines."""
    planes = grid.planes
    numbers = planes.pack(glyphs.encode().translate(NUMBER_SHOWN))
    too_many = planes.exceeding(planes.around(planes.pack(flags)), numbers)
    return planes.indices(too_many & planes.pack(marked(glyphs, DIGITS)))


def _number_without_room(reading: Reading, grid: Grid) -> GridFault | None:
    """The board may go on, so it is given a ring of hidden cells."""
    cols = grid.cols + 2
    rows = [f".{row}." for row in rows_of(reading.glyphs(), grid.cols)]
    ringed = View(grid.rows + 2, cols, None, "." * cols + "".join(rows) + "." * cols)
    places = [ringed.grid.cell(cell) for cell in short_of_room(ringed)]
    if not places:
        return None
    return GridFault(NO_ROOM, [(i - 1) * grid.cols + j - 1 for i, j in places])
