"""The colours of cells, for the terminal and for exported pictures.

Every cell paints its own background, so the classic dark blue and maroon can be read whether the
terminal is dark or light. All values are among the 256 that terminals share.
"""

from engine.console.drawing.figure import CLUE, LAST

BLACK, WHITE, RED = "#000000", "#ffffff", "#af0000"
OPENED, COVERED = "#eeeeee", "#b2b2b2"

# role: (ink, background)
COLOURS = {
    "0": ("#949494", OPENED),  # faint, since a 0 has nothing more to tell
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
    "letter": (BLACK, COVERED),
    "F": (WHITE, RED),
    "*": (WHITE, "#303030"),
    "X": (WHITE, "#d70000"),
    "!": (BLACK, "#ffaf00"),
    "safe": (BLACK, "#5fd75f"),
    "heat0": (BLACK, "#d7ffaf"),
    "heat1": (BLACK, "#ffffaf"),
    "heat2": (BLACK, "#ffd787"),
    "heat3": (BLACK, "#ffaf5f"),
    "heat4": (BLACK, "#ff875f"),
    "heat5": (BLACK, "#ff5f5f"),
    "mine": (WHITE, RED),
}
MARKED = {LAST: "#ffff87", CLUE: "#afffff"}
BANDED = {OPENED: "#e4e4e4", COVERED: "#c6c6c6"}


def colours(role: str, mark: str | None, row: int, col: int, banding: bool) -> tuple[str, str]:
    """A cell's ink and background. Banding shades blocks of five by five, to count by."""
    ink, background = COLOURS[role]
    if background in BANDED and mark:
        return ink, MARKED[mark]
    if background in BANDED and banding and (row // 5 + col // 5) % 2:
        return ink, BANDED[background]
    return ink, background
