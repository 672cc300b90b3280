"""The figures of the board: as it is played, with some cells pointed out, and as an x-ray.

Each function here only decides what every cell says and what is written underneath.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..looks.palette import BLANK, CLUE, LAST, TARGET, Mark
from ..planes import places
from ..play.game import Game
from ..terms import FLAG, LOST, PLAYING, WON, Origin, Win, level_name
from ..view import View
from ..wording.phrases import counted, minutes, place
from .figure import Figure, Key, Panel

# Tables for `translate`, which turns each character on the left into the one on the right.
CLASSIC_GLYPHS = str.maketrans(".F", "@#")
ALL_FLAGGED = str.maketrans(".?", "FF")
AS_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
MINE_ROLES = str.maketrans("01", "0*")
MASK_ROLES = str.maketrans("0123", ".oF?")  # the role "o" is an open cell with no number to show


class Style(NamedTuple):
    """What the run's options say about drawing."""

    interactive: bool = False  # for a person, and not for a transcript
    classic: bool = False
    timed: bool = False
    hides_seed: bool = False


def board_panel(view: View, marks: Mapping[int, Mark], style: Style, title: str = "") -> Panel:
    """The board as a panel, in which each glyph is its own role in the palette.

    Outside the classic theme, a 0 gets the role BLANK instead. Its text is still "0", which a
    transcript prints, but a terminal draws a cell with that role as a space.
    """
    if style.classic:
        texts = view.cells.translate(CLASSIC_GLYPHS)
        roles = view.cells
    else:
        texts = view.cells
        roles = view.cells.replace("0", BLANK)
    return Panel(view.grid, texts, roles, marks, title)


def board_figure(
    view: View, marks: Mapping[int, Mark], focus: int, notes: Sequence[str], style: Style
) -> Figure:
    panel = board_panel(view, marks, style)
    return Figure([panel], notes, focus, of_interest=marks, never_tight=style.classic)


# ---- The board as it is played


def game_figure(
    game: Game, last: Sequence[int], focus: int, style: Style, remarks: Sequence[str]
) -> Figure:
    """The board over its status line. A person also sees which cells the `last` move changed."""
    status = " | ".join([status_line(game, style), *remarks])
    if not style.interactive:
        return board_figure(game.view(), {}, focus, [status], style)
    marks = dict.fromkeys(last, LAST)
    return board_figure(_view_for_a_person(game), marks, focus, [status], style)


def _view_for_a_person(game: Game) -> View:
    """The view, but a loss keeps the correct flags, and a win flags the remaining mines."""
    cells = game.view().cells
    if game.state() is LOST:
        glyphs = list(cells)
        for cell in places(game.mask.flat(), FLAG):
            if glyphs[cell] == "*":  # a mine is under this flag, so the flag was right
                glyphs[cell] = "F"
        cells = "".join(glyphs)
    elif game.state() is WON and game.unseen() == 0:  # a win by flags may leave safe cells hidden
        cells = cells.translate(ALL_FLAGGED)
    return View(game.rows, game.cols, game.count(), cells)


def mines_left(mines: int, flags: int) -> str:
    if flags > mines:
        return f"{counted(flags - mines, 'flag')} too many"
    return f"{counted(mines - flags, 'mine')} left"


def status_line(game: Game, style: Style) -> str:
    """Such as "hard | 99 mines left | time 0:12 | seed 3"."""
    history = game.history
    parts = [level_name(game.size())]
    if history.puzzle:
        parts[0] = f"puzzle {parts[0]}"
    if game.state() is PLAYING:
        parts.append(mines_left(game.count(), game.flags()))
    if game.state() is not PLAYING or not style.interactive:
        parts.append(game.state().name.lower())
    if history.puzzle and history.puzzle.slips:
        parts.append(counted(history.puzzle.slips, "slip"))
    if game.win is not Win.OPEN:
        parts.append(f"win {game.win}")
    if game.autoflag:
        parts.append("autoflag")
    if style.timed:
        time = minutes(history.clock.seconds())
        parts.append(f"time {time}")
    if history.origin is Origin.DEALT and not style.hides_seed:
        seed = f"seed {game.seed}"
        if game.no_guess:
            seed += ", no-guess"
        parts.append(seed)
    elif history.origin is Origin.MADE_UP:
        parts.append("hidden cells are made up")
    return " | ".join(parts)


# ---- The board with some cells pointed out


def marked_figure(
    view: View,
    style: Style,
    key: Key,
    targets: Sequence[int],
    clues: Sequence[int] = (),
    letters: Mapping[int, str] | None = None,
    focus: int | None = None,
    notes: Sequence[str] = (),
) -> Figure:
    """A cell's letter is drawn in place of its glyph. The focus is the first target, or clue."""
    marks = dict.fromkeys(clues, CLUE) | dict.fromkeys(targets, TARGET)
    lettered = {}
    for cell, letter in (letters or {}).items():
        role = "letter" if letter.isalpha() else letter  # it may be a glyph, such as * for a mine
        lettered[cell] = (letter, role)
    panel = overlaid(board_panel(view, marks, style), lettered)
    if focus is None:
        marked = [*targets, *clues]
        focus = marked[0] if marked else 0
    of_interest = {*marks, *lettered}
    return Figure([panel], notes, focus, of_interest, never_tight=style.classic, key=key)


def overlaid(panel: Panel, cells: Mapping[int, tuple[str, str]]) -> Panel:
    """The panel with another text and role in each of these cells."""
    if not cells:
        return panel
    texts = list(panel.texts)
    roles = list(panel.roles)
    for cell, (text, role) in cells.items():
        texts[cell] = text
        roles[cell] = role
    return panel._replace(texts=texts, roles=roles)


# ---- The x-ray


def xray_figure(game: Game, changed: Sequence[int], focus: int, style: Style) -> Figure:
    """The very numbers that the game stores, beside what the player makes of them."""
    grid = game.grid
    mine = game.mine.flat().translate(AS_DIGITS).decode()
    mask = game.mask.flat().translate(AS_DIGITS).decode()
    marks = dict.fromkeys(changed, TARGET)
    panels = [
        Panel(grid, mine, mine.translate(MINE_ROLES), marks={}, title="mine", counts_from_0=True),
        Panel(grid, mask, mask.translate(MASK_ROLES), marks, title="mask", counts_from_0=True),
        board_panel(game.view(), dict.fromkeys(changed, LAST), style, title="view"),
    ]

    i, j = grid.cell(focus)
    name = place(grid, focus)
    notes = [
        "mine: 0 safe, 1 mine.  mask: 0 hidden, 1 open, 2 flag, 3 question mark.",
        f"Both count from 0, as the code does: the cell {name} is [{i}][{j}].",
    ]
    if not game.dealt:
        notes.append("The mines are laid at the first reveal, so that they can avoid it.")
    notes.append(status_line(game, style))

    key = Key("what the last move changed") if changed else Key()
    return Figure(panels, notes, focus, key=key)
