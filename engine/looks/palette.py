"""The colours of cells, for the terminal, for exported pictures and for notebooks.

A cell has a role, such as "3", "F" or "safe", and the role gives its ink and its background. A
highlight may change them. Here a highlight is called a `Mark`, and has nothing to do with flags.

Every cell paints its own background, so the classic dark blue and maroon can be read on a dark
terminal too. All values are among the 256 that terminals share.
"""

from enum import Enum


class Mark(Enum):
    """Why a cell is highlighted."""

    LAST = "the last move named or opened it"  # it is drawn quietly, since there may be many
    TARGET = "a hint or a message is about it"
    CLUE = "a hint or a message reasons from it"

    def brackets(self) -> tuple[str, str]:
        """The cell is drawn between these, so that the mark shows without colour too."""
        if self is Mark.CLUE:
            return "(", ")"
        return "[", "]"


LAST = Mark.LAST
TARGET = Mark.TARGET
CLUE = Mark.CLUE

BLANK = " "  # the role of an open 0 that a screen may leave empty

BLACK = "#000000"
WHITE = "#ffffff"
RED = "#af0000"
FAINT = "#949494"

# Backgrounds
OPENED = "#eeeeee"
COVERED = "#9e9e9e"
PURPLE = "#8700d7"  # for a target
PALE_BLUE = "#87ffff"  # for a clue
CREAM = "#ffffd7"  # for the last move, which may have opened half of the board

# To guide the eye, a large board is shaded in alternate blocks of cells. Only these three plain
# backgrounds have a darker shade.
SHADED = {OPENED: "#dadada", COVERED: "#808080", CREAM: "#ffffaf"}

# role: (ink, background)
COLOURS = {
    BLANK: (FAINT, OPENED),  # faint, since a 0 has nothing more to tell
    "0": (FAINT, OPENED),
    "1": ("#0000ff", OPENED),
    "2": ("#005f00", OPENED),
    "3": (RED, OPENED),
    "4": ("#000087", OPENED),
    "5": ("#5f0000", OPENED),
    "6": ("#005f5f", OPENED),
    "7": (BLACK, OPENED),
    "8": ("#262626", OPENED),
    "o": (BLACK, OPENED),  # open, with no number to show
    ".": (BLACK, COVERED),
    "?": (BLACK, COVERED),
    "letter": (BLACK, "#d7afff"),  # a cell that a hint calls A, B or C
    "F": (BLACK, "#ffaf00"),
    "*": (BLACK, "#ffafaf"),
    "X": (WHITE, "#d70000"),
    "!": (WHITE, "#005fd7"),
    # The odds, from a sure safe cell to a sure mine.
    "safe": (BLACK, "#5fd75f"),
    "heat0": (BLACK, "#d7ffaf"),
    "heat1": (BLACK, "#ffffaf"),
    "heat2": (BLACK, "#ffd787"),
    "heat3": (BLACK, "#ffaf5f"),
    "heat4": (BLACK, "#ff875f"),
    "heat5": (BLACK, "#ff5f5f"),
    "mine": (WHITE, RED),
}

# For a terminal with only 16 colours. Taking the nearest would make most of the odds alike.
SIXTEEN = {
    "black": [BLACK, "#262626"],
    "bright_black": [FAINT, SHADED[COVERED]],
    "white": [COVERED],
    "bright_white": [WHITE, OPENED, SHADED[OPENED]],
    "red": [RED, "#5f0000", "#d70000"],
    "bright_red": ["#ffafaf", "#ff875f", "#ff5f5f"],
    "yellow": ["#ffaf00", "#ffd787", "#ffaf5f"],
    "bright_yellow": [CREAM, "#ffffaf", "#d7afff"],
    "green": ["#005f00"],
    "bright_green": ["#5fd75f"],
    "bright_cyan": [PALE_BLUE, "#d7ffaf"],
    "blue": ["#0000ff", "#000087", "#005f5f", "#005fd7"],
    "magenta": [PURPLE],
}
# The same table the other way round: BASIC_NAMES["#005f00"] is "green".
BASIC_NAMES = {colour: name for name, group in SIXTEEN.items() for colour in group}


def colours(role: str, mark: Mark | None = None, shaded: bool = False) -> tuple[str, str]:
    """A cell's ink and background."""
    if mark is TARGET:
        return WHITE, PURPLE
    if mark is CLUE:
        return BLACK, PALE_BLUE
    ink, background = COLOURS[role]
    if background not in (OPENED, COVERED):  # a flag or a mine keeps its colour
        return ink, background
    if mark is LAST:
        background = CREAM
    if shaded:
        return ink, SHADED[background]
    return ink, background
