"""The colours of cells, for the terminal, for exported pictures and for notebooks.

Every cell paints its own background, so the classic dark blue and maroon can be read whether the
terminal is dark or light. All values are among the 256 that terminals share.
"""

from enum import Enum


class Mark(Enum):
    LAST = "the last move"  # only a courtesy: it is left out where it would crowd the board
    TARGET = "what the words come to"
    CLUE = "what the words rest on"

    def brackets(self) -> str:
        """The cell is drawn between these, so that the mark shows without colour too."""
        return "()" if self is Mark.CLUE else "[]"


LAST, TARGET, CLUE = Mark


BLANK = " "  # the role of an open 0 that a screen may leave empty

BLACK, WHITE, RED, PURPLE = "#000000", "#ffffff", "#af0000", "#8700d7"
OPENED, COVERED, FAINT = "#eeeeee", "#9e9e9e", "#949494"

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
    "o": (BLACK, OPENED),
    ".": (BLACK, COVERED),
    "?": (BLACK, COVERED),
    "letter": (BLACK, "#d7afff"),
    "F": (BLACK, "#ffaf00"),
    "*": (BLACK, "#ffafaf"),
    "X": (WHITE, "#d70000"),
    "!": (WHITE, "#005fd7"),
    "safe": (BLACK, "#5fd75f"),
    "heat0": (BLACK, "#d7ffaf"),
    "heat1": (BLACK, "#ffffaf"),
    "heat2": (BLACK, "#ffd787"),
    "heat3": (BLACK, "#ffaf5f"),
    "heat4": (BLACK, "#ff875f"),
    "heat5": (BLACK, "#ff5f5f"),
    "mine": (WHITE, RED),
}
TINTS = {LAST: "#ffff87", CLUE: "#87ffff"}
SHADED = {OPENED: "#e4e4e4", COVERED: "#a8a8a8"}

# For a terminal with only 16 colours. The nearest ones would make most of the odds alike.
SIXTEEN = {
    "black": [BLACK, "#262626"],
    "bright_black": [FAINT],
    "white": [COVERED, SHADED[COVERED]],
    "bright_white": [WHITE, OPENED, SHADED[OPENED]],
    "red": [RED, "#5f0000", "#d70000"],
    "bright_red": ["#ffafaf", "#ff875f", "#ff5f5f"],
    "yellow": ["#ffaf00", "#ffd787", "#ffaf5f"],
    "bright_yellow": [TINTS[LAST], "#ffffaf", "#d7afff"],
    "green": ["#005f00"],
    "bright_green": ["#5fd75f"],
    "bright_cyan": [TINTS[CLUE], "#d7ffaf"],
    "blue": ["#0000ff", "#000087", "#005f5f", "#005fd7"],
    "magenta": [PURPLE],
}
BASIC = {colour: name for name, group in SIXTEEN.items() for colour in group}


def colours(role: str, mark: Mark | None = None, shaded: bool = False) -> tuple[str, str]:
    """A cell's ink and background."""
    ink, background = COLOURS[role]
    if mark is TARGET:
        return WHITE, PURPLE
    if mark is CLUE:
        return BLACK, TINTS[CLUE]
    if background not in SHADED:  # a flag or a mine keeps its colour, even as the last move
        return ink, background
    return ink, TINTS[LAST] if mark else SHADED[background] if shaded else background
