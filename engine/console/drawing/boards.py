"""The figures of the board and of its x-ray."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.console.drawing.figure import CLUE, LAST, TARGET, Figure, Key, Panel
from engine.full_game import Game
from engine.terms import PLAYING, Origin, Win, level_name
from engine.view import View
from engine.wording.phrases import counted, minutes

CLASSIC = str.maketrans(".F", "@#")
AS_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
MINE_ROLES = str.maketrans("01", "0*")
MASK_ROLES = str.maketrans("0123", ".oF?")


class Style(NamedTuple):
    """What the run's options say about drawing."""

    interactive: bool = False  # for a person, and not for a transcript
    classic: bool = False
    timed: bool = False


def board_panel(view: View, marks: Mapping[int, str], style: Style, title: str = "") -> Panel:
    texts = view.cells.translate(CLASSIC) if style.classic else view.cells
    return Panel(view.grid, texts, view.cells, marks, title)


def board_figure(
    view: View, marks: Mapping[int, str], focus: int, notes: Sequence[str], style: Style
) -> Figure:
    return Figure([board_panel(view, marks, style)], notes, focus, roomy=style.classic)


def game_figure(game: Game, last: Sequence[int], focus: int, style: Style) -> Figure:
    marks = dict.fromkeys(last if style.interactive else (), LAST)
    return board_figure(game.view(), marks, focus, [status_line(game, style)], style)


def pointing_figure(view: View, cell: int, others: Sequence[int], key: str, style: Style) -> Figure:
    """The board with one cell in [brackets] and others in (parentheses)."""
    return board_figure(view, {**dict.fromkeys(others, CLUE), cell: LAST}, cell, [key], style)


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
    panel = board_panel(view, marks, style)
    if letters:
        texts, roles = list(panel.texts), list(panel.roles)
        for cell, letter in letters.items():
            texts[cell], roles[cell] = letter, "letter"
        panel = panel._replace(texts=texts, roles=roles)
    focus = [*targets, *clues, 0][0] if focus is None else focus
    return Figure([panel], notes, focus, roomy=style.classic, key=key)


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
    marks, status = dict.fromkeys(changed, LAST), status_line(game, style)
    panels = [
        Panel(game.grid, mine, mine.translate(MINE_ROLES), {}, "mine"),
        Panel(game.grid, mask, mask.translate(MASK_ROLES), marks, "mask"),
        board_panel(game.view(), marks, style, "view"),
    ]
    notes = [
        "mine: 0 safe, 1 mine.  mask: 0 hidden, 1 open, 2 flag, 3 question mark.",
        f"{status} | [ ] = changed" if marks else status,
    ]
    if not game.dealt:
        notes.insert(1, "The mines are laid at the first reveal, so that they can avoid it.")
    return Figure(panels, notes, focus)
