"""The figures of the board and of its x-ray."""

from collections.abc import Mapping, Sequence

from engine.console.drawing.figure import LAST, Figure, Panel
from engine.game import Minesweeper
from engine.view import View

CLASSIC = str.maketrans(".F", "@#")
AS_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
MINE_ROLES = str.maketrans("01", "0*")
MASK_ROLES = str.maketrans("0123", ".oF?")


def board_panel(view: View, marks: Mapping[int, str], classic: bool, title: str = "") -> Panel:
    texts = view.cells.translate(CLASSIC) if classic else view.cells
    return Panel(view.grid, texts, view.cells, marks, title)


def board_figure(
    view: View, marks: Mapping[int, str], focus: int, notes: Sequence[str], classic: bool
) -> Figure:
    return Figure([board_panel(view, marks, classic)], notes, focus, roomy=classic)


def xray_figure(
    game: Minesweeper, changed: Sequence[int], focus: int, status: str, classic: bool
) -> Figure:
    """The very bytes that the game stores, beside what the player makes of them."""
    mine = game.mine.cells.translate(AS_DIGITS).decode()
    mask = game.mask.cells.translate(AS_DIGITS).decode()
    marks = dict.fromkeys(changed, LAST)
    panels = [
        Panel(game.grid, mine, mine.translate(MINE_ROLES), {}, "mine"),
        Panel(game.grid, mask, mask.translate(MASK_ROLES), marks, "mask"),
        board_panel(game.view(), marks, classic, "view"),
    ]
    notes = [
        "mine: 0 safe, 1 mine.  mask: 0 hidden, 1 open, 2 flag, 3 question mark.",
        f"{status} | [ ] = changed" if marks else status,
    ]
    if not game.dealt:
        notes.insert(1, "The mines are laid at the first reveal, so that they can avoid it.")
    return Figure(panels, notes, focus)
