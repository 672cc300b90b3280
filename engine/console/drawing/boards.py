"""The figures of the board and of its x-ray."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.console.drawing.figure import BLANK, CLUE, LAST, TARGET, Figure, Key, Mark, Panel
from engine.full_game import Game
from engine.grid import places
from engine.terms import FLAG, LOST, PLAYING, WON, Origin, Win, level_name
from engine.view import View
from engine.wording.phrases import counted, minutes, place

CLASSIC = str.maketrans(".F", "@#")
ALL_FLAGGED = str.maketrans(".?", "FF")
AS_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
MINE_ROLES = str.maketrans("01", "0*")
MASK_ROLES = str.maketrans("0123", ".oF?")


class Style(NamedTuple):
    """What the run's options say about drawing."""

    interactive: bool = False  # for a person, and not for a transcript
    classic: bool = False
    timed: bool = False


def board_panel(view: View, marks: Mapping[int, Mark], style: Style, title: str = "") -> Panel:
    if style.classic:
        return Panel(view.grid, view.cells.translate(CLASSIC), view.cells, marks, title)
    return Panel(view.grid, view.cells, view.cells.replace("0", BLANK), marks, title)


def overlaid(panel: Panel, cells: Mapping[int, tuple[str, str]]) -> Panel:
    """The panel with another text and role in each of these cells."""
    if not cells:
        return panel
    texts, roles = list(panel.texts), list(panel.roles)
    for cell, (text, role) in cells.items():
        texts[cell], roles[cell] = text, role
    return panel._replace(texts=texts, roles=roles)


def board_figure(
    view: View, marks: Mapping[int, Mark], focus: int, notes: Sequence[str], style: Style
) -> Figure:
    return Figure([board_panel(view, marks, style)], notes, focus, marks, roomy=style.classic)


def game_figure(game: Game, last: Sequence[int], focus: int, style: Style) -> Figure:
    notes = [status_line(game, style)]
    if not style.interactive:
        return board_figure(game.view(), {}, focus, notes, style)
    return board_figure(_for_a_person(game), dict.fromkeys(last, LAST), focus, notes, style)


def _for_a_person(game: Game) -> View:
    """The view, but a loss keeps the correct flags, and a win flags the remaining mines."""
    cells = game.view().cells
    if game.state() is LOST:
        glyphs = list(cells)
        for cell in places(game.masks(), FLAG):
            glyphs[cell] = "F" if cells[cell] == "*" else cells[cell]
        cells = "".join(glyphs)
    elif game.state() is WON and not game.unseen():  # a win by flags may leave safe cells hidden
        cells = cells.translate(ALL_FLAGGED)
    return View(game.rows, game.cols, game.count(), cells)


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
    """The board with some cells pointed out. A cell's letter is drawn in place of its glyph."""
    marks = dict.fromkeys(clues, CLUE) | dict.fromkeys(targets, TARGET)
    lettered = {
        cell: (letter, "letter" if letter.isalpha() else letter)  # else a glyph, such as * for mine
        for cell, letter in (letters or {}).items()
    }
    panel = overlaid(board_panel(view, marks, style), lettered)
    focus = [*targets, *clues, 0][0] if focus is None else focus
    return Figure([panel], notes, focus, {*marks, *lettered}, roomy=style.classic, key=key)


def status_line(game: Game, style: Style) -> str:
    parts = [level_name(game.size()), game.state().name.lower()]
    if game.state() is PLAYING:
        parts[1] = f"{counted(game.count() - game.flags(), 'mine')} left"
        parts += [] if style.interactive else ["playing"]
    if game.win is not Win.OPEN:
        parts.append(f"win {game.win}")
    if game.autoflag:
        parts.append("autoflag")
    if style.timed:
        parts.append(f"time {minutes(game.clock.seconds())}")
    if game.origin() is Origin.DEALT:
        parts.append(f"seed {game.seed}, no-guess" if game.no_guess else f"seed {game.seed}")
    elif game.origin() is Origin.MADE_UP:
        parts.append("hidden cells are made up")
    return " | ".join(parts)


def xray_figure(game: Game, changed: Sequence[int], focus: int, style: Style) -> Figure:
    """The very numbers that the game stores, beside what the player makes of them."""
    mine = game.layout().translate(AS_DIGITS).decode()
    mask = game.masks().translate(AS_DIGITS).decode()
    marks, (i, j) = dict.fromkeys(changed, TARGET), game.grid.cell(focus)
    panels = [
        Panel(game.grid, mine, mine.translate(MINE_ROLES), {}, "mine", first=0),
        Panel(game.grid, mask, mask.translate(MASK_ROLES), marks, "mask", first=0),
        board_panel(game.view(), dict.fromkeys(changed, LAST), style, "view"),
    ]
    notes = [
        "mine: 0 safe, 1 mine.  mask: 0 hidden, 1 open, 2 flag, 3 question mark.",
        f"Both count from 0, as the code does: the cell {place(game.grid, focus)} is [{i}][{j}].",
        status_line(game, style),
    ]
    if not game.dealt:
        notes.insert(2, "The mines are laid at the first reveal, so that they can avoid it.")
    return Figure(panels, notes, focus, key=Key("what the last move changed" * bool(changed)))
