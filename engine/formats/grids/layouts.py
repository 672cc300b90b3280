"""Stage 7, for a layout: which sign is the mine, and whether the rest of the grid agrees.

    #1..        One sign is the mine, and one other may be a safe cell.
    1211        Only # can be the mine here, since the numbers must count the mines.
    .1#1

A layout comes from a file more often than from a screen, so where its lines are equally long,
every blank in them is taken as meant.
"""

from collections.abc import Mapping

from ...grid import shared_grid
from ...terms import Layout
from ...view import DIGITS
from ...wording.phrases import counted
from ..lines import GARBLED, Line, marked, miscounted
from ..signs import BLANK, Legend, as_sign, name_of
from ..told import GridOptions, sign_options
from .cells import NO_SIGN
from .drafts import SEPARATORS, Cut, GridFault, GridKind, Reading, has_kept_blanks, has_number
from .tidy import EMPTY_BOX

MINE_SIGNS = "*xXM9💣💥" + as_sign("-1")
DOTS = ".·"
SAFE_SIGNS = DOTS + "_-EFH🚩" + BLANK + EMPTY_BOX  # at least, no program shows a mine so
# These are believed to be cells even where they stand only once.
TRUSTED_SIGNS = "*xX💣💥" + as_sign("-1") + DOTS + BLANK + EMPTY_BOX
NEVER_CELLS = ":" + SEPARATORS + NO_SIGN + GARBLED
LEETCODE = {"M": "*", "E": ".", "B": "0"}  # a hidden mine, a hidden safe cell and an open 0
FEW_MINES = 3  # so few are often evenly spaced by chance

NO_MINES = "the grid has numbers but no mines"


class LayoutKind(GridKind):
    """In a legend "*" is a mine, "." any safe cell, and "0" a safe cell that touches no mine."""

    usual_signs = "* is a mine and . is safe"
    plainest_signs = DIGITS + "*."
    glyphs = "*."

    def __init__(self, named: Legend) -> None:
        """A sign that the user named with --flag is taken for a mine."""
        super().__init__({sign: glyph.replace("F", "*") for sign, glyph in named.items()})

    def is_exact(self, lines: list[Line]) -> bool:
        """Any form will do. rows.py and cells.py see to it that the lines are equally long."""
        return True

    # ---- Meanings

    def legends(self, signs: Mapping[str, int], cut: Cut) -> list[Legend]:
        named = {sign: self.named[sign] for sign in signs if sign in self.named}
        free = [sign for sign in signs if sign not in named]
        others = [sign for sign in free if sign not in DIGITS]
        if "M" in others and set(others) <= set(LEETCODE) and len(others) > 1:
            return [{sign: LEETCODE[sign] for sign in others} | named]
        has_numbers = has_number("".join(free))
        if not all(_could_be_cell(sign, signs[sign], has_numbers) for sign in others):
            return []

        legends = []
        for mines in self._mine_signs(free, cut):
            rest = [sign for sign in free if sign not in mines]
            meanings = self._safe_meaning(rest, mines)
            if meanings is not None:
                legends.append(named | dict.fromkeys(mines, "*") | meanings)
        return legends

    def _safe_meaning(self, signs: list[str], mines: str) -> Legend | None:
        """The legend for the signs that are no mines, or None if they cannot all be safe cells.

        Numbers mean themselves. Beside them, a layout has at most one sign for a safe cell.
        """
        are_counts = has_number("".join(signs))
        safe = [sign for sign in signs if sign not in DIGITS]
        if "0" in signs and not are_counts:  # it then says "safe", and counts nothing
            safe.append("0")
        if not safe:
            return {}
        if len(safe) > 1:
            return None
        sign = safe[0]
        if sign in MINE_SIGNS and not self.named:
            return None  # a usual mine is taken to be safe only if the user has named signs
        # Beside a usual mine, a dot may be a safe cell that is not open yet.
        if not are_counts or (sign in DOTS and set(mines) <= set(MINE_SIGNS)):
            return {sign: "."}
        # Otherwise the sign stands for the number 0, unless the digit does that already.
        return None if "0" in signs else {sign: "0"}

    def _mine_signs(self, free: list[str], cut: Cut) -> list[str]:
        """Each choice of the signs that are mines, beside any that the user named.

        ["#", "@"] says that either sign may be the mine, ["xX"] that both are, and [""] none.
        """
        if "*" in self.named.values():
            return [""]
        usual = [sign for sign in free if sign in MINE_SIGNS]
        if set(usual) == {"x", "X"}:
            return ["xX"]
        if usual:
            return usual
        # Among blanks a 1 may as well be a number, unless separators hold the cells.
        if set(free) <= {"0", "1"} or (set(free) <= {"0", "1", BLANK} and cut.pitch == 0):
            return ["1" if "1" in free else ""]
        return [sign for sign in free if sign not in SAFE_SIGNS + DIGITS] or [""]

    # ---- Checks

    def fault(self, reading: Reading) -> GridFault | None:
        grid = shared_grid(*reading.size())
        glyphs = reading.glyphs()
        layout = layout_of(reading)
        has_numbers = has_number(glyphs)
        if has_numbers and 1 not in layout:
            return GridFault(NO_MINES, [])

        cells = miscounted(grid, glyphs, layout)
        if cells:
            mines = counted(grid.count_around(layout)[cells[0]], "mine")
            return GridFault(
                f"shows {name_of(reading.signs()[cells[0]])}, but touches {mines}", cells
            )

        # An unusual sign is believed to be the mine only if each one touches a number.
        if has_numbers and not set(mine_signs_of(reading)) <= {*MINE_SIGNS, *self.named}:
            beside_number = grid.count_around(marked(glyphs, DIGITS))
            if any(mine and not near for mine, near in zip(layout, beside_number, strict=True)):
                return GridFault(NO_MINES, [])  # the sign is more likely a hidden cell

        # If the legend has a safe blank, a margin may yet add safe cells, and there is no fault.
        has_only_mine_signs = set(reading.legend.values()) == {"*"}
        if has_only_mine_signs and 0 not in layout:
            return GridFault("every cell is a mine: a board needs at least one safe cell", [])

        size = reading.cut.block.size
        if size and size.mines is not None and size.mines != layout.count(1):
            said = f"line {size.line.number} says {counted(size.mines, 'mine')}"
            return GridFault(f"{said}, but the board has {layout.count(1)}", [])
        return None

    def other_meanings(self, reading: Reading, fault: GridFault) -> list[GridOptions]:
        return [sign_options(dict.fromkeys(mine_signs_of(reading), "*"))]

    def is_far_fetched(self, reading: Reading) -> bool:
        """A space in a layout is most likely a cell, so it is far-fetched to pass over any."""
        block = reading.cut.block
        if BLANK not in reading.legend:
            # This reading drops the spaces round " 1*1 ", though copying has kept them.
            return block.is_exact and has_kept_blanks([line.text for line in block.lines])
        # This one may take some of the spaces in "*   *" for gaps between the cells.
        skips_spaces = reading.cut.pitch > 1 and reading.legend[BLANK] == "."
        return skips_spaces and reading.glyphs().count("*") <= FEW_MINES

    def has_layout(self, reading: Reading) -> bool:
        return True


def layout_of(reading: Reading) -> Layout:
    return marked(reading.glyphs(), "*")


def mine_signs_of(reading: Reading) -> list[str]:
    return [sign for sign, glyph in reading.legend.items() if glyph == "*"]


def _could_be_cell(sign: str, count: int, has_numbers: bool) -> bool:
    if sign in TRUSTED_SIGNS:
        return True
    if sign in NEVER_CELLS or not sign.isprintable():
        return False
    return count > 1 or has_numbers  # a lone sign that no number vouches for may be a slip
