"""The figures of the board, its x-ray and its odds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..looks.palette import BLANK, CLUE, LAST, TARGET, Mark
from ..planes import places
from ..play.game import Game
from ..terms import FLAG, LOST, PLAYING, WON, Origin, Win, level_name
from ..view import View
from ..wording.phrases import counted, minutes, percent, place
from .figure import Figure, Key, Panel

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
    hides_seed: bool = False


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


def game_figure(game: Game, last: Sequence[int], focus: int, style: Style, name: str) -> Figure:
    notes = [" | ".join(filter(None, [status_line(game, style), name]))]
    if not style.interactive:
        return board_figure(game.view(), {}, focus, notes, style)
    return board_figure(_for_a_person(game), dict.fromkeys(last, LAST), focus, notes, style)


def _for_a_person(game: Game) -> View:
    """The view, but a loss keeps the correct flags, and a win flags the remaining mines."""
    cells = game.view().cells
    if game.state() is LOST:
        glyphs = list(cells)
        for cell in places(game.mask.flat(), FLAG):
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
    history = game.history
    parts = [level_name(game.size()), game.state().name.lower()]
    if game.state() is PLAYING:
        parts[1] = f"{counted(game.count() - game.flags(), 'mine')} left"
        parts += [] if style.interactive else ["playing"]
    if game.win is not Win.OPEN:
        parts.append(f"win {game.win}")
    if game.autoflag:
        parts.append("autoflag")
    if style.timed:
        parts.append(f"time {minutes(history.clock.seconds())}")
    if history.origin is Origin.DEALT and not style.hides_seed:
        parts.append(f"seed {game.seed}, no-guess" if game.no_guess else f"seed {game.seed}")
    elif history.origin is Origin.MADE_UP:
        parts.append("hidden cells are made up")
    return " | ".join(parts)


def xray_figure(game: Game, changed: Sequence[int], focus: int, style: Style) -> Figure:
    """The very numbers that the game stores, beside what the player makes of them."""
    grid = game.grid
    mine = game.mine.flat().translate(AS_DIGITS).decode()
    mask = game.mask.flat().translate(AS_DIGITS).decode()
    marks, (i, j) = dict.fromkeys(changed, TARGET), grid.cell(focus)
    panels = [
        Panel(grid, mine, mine.translate(MINE_ROLES), {}, "mine", first=0),
        Panel(grid, mask, mask.translate(MASK_ROLES), marks, "mask", first=0),
        board_panel(game.view(), dict.fromkeys(changed, LAST), style, "view"),
    ]
    notes = [
        "mine: 0 safe, 1 mine.  mask: 0 hidden, 1 open, 2 flag, 3 question mark.",
        f"Both count from 0, as the code does: the cell {place(grid, focus)} is [{i}][{j}].",
        status_line(game, style),
    ]
    if not game.dealt:
        notes.insert(2, "The mines are laid at the first reveal, so that they can avoid it.")
    return Figure(panels, notes, focus, key=Key("what the last move changed" * bool(changed)))


# ---- The figure of the odds: a heat map

KEY = "Chance of a mine: 0% is safe and 100 a sure mine. Lone digits are open cells."

Chances = Sequence[float | None]  # None for each open cell


def heat_figure(view: View, chances: Chances, focus: int, point: bool, style: Style) -> Figure:
    """With `point`, the focus is marked. Otherwise the safest cell near it is kept in sight."""
    # Most cells of a large board share one chance, so each is put into words only once.
    looks = {p: (short_percent(p), heat(p)) for p in set(chances) if p is not None}
    opened = view.cells if style.classic else view.cells.replace("0", BLANK)
    beside_open = view.grid.count_around(bytes(p is None for p in chances))
    texts, roles, telling = list(view.cells), list(opened), []
    for at, chance in enumerate(chances):
        if chance is None:
            continue
        texts[at], roles[at] = looks[chance]
        # Colour is for news: not for a flag that is right, or a cell that no number speaks of.
        if chance == 1 and view.cells[at] == "F":
            texts[at], roles[at] = "F" if style.interactive else texts[at], "F"
        elif 0 < chance < 1 and not beside_open[at]:
            roles[at] = "."
        else:
            telling.append(at)
    panel = Panel(view.grid, texts, roles, {focus: TARGET} if point else {}, width=3)
    if looks and not point:
        focus = _nearest(view, chances, min(looks), focus)
    figure = Figure([panel], [KEY], focus, telling, mover="prob")
    return figure._replace(narrower=partial(_in_two_digits, figure, chances))


def _in_two_digits(figure: Figure, chances: Chances) -> Figure:
    """The heat map in the width of the board. Cells that no number touches share one chance."""
    (panel,), outside = figure.panels, ""
    texts = list(panel.texts)
    for at, chance in enumerate(chances):
        if chance is not None and panel.roles[at] == ".":
            texts[at], outside = ".", f", and . is {percent(chance)}"
        elif chance is not None and texts[at] != "F":
            hundredths = min(max(round(100 * chance), 1), 99)
            texts[at] = {0.0: "o", 1.0: "*"}.get(chance, f"{hundredths:02}")
    key = f"Two digits: the chance of a mine in %. o is safe, * a mine{outside}."
    return figure._replace(panels=[panel._replace(texts=texts, width=1)], notes=[key])


def _nearest(view: View, chances: Chances, chance: float, focus: int) -> int:
    """The cell nearest to the focus among those with this chance."""
    row, col = view.grid.cell(focus)
    cells = (at for at, other in enumerate(chances) if other == chance)
    return min(cells, key=lambda at: abs(at // view.cols - row) + abs(at % view.cols - col))


def short_percent(chance: float) -> str:
    """Three characters at most, and 0 or 100 only for a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    if chance > 0.99:
        return "100" if chance == 1 else ">99"
    return percent(chance)


def heat(chance: float) -> str:
    """The cell's role in the palette."""
    if chance in (0, 1):
        return "mine" if chance else "safe"
    return f"heat{sum(chance >= limit for limit in (0.1, 0.2, 0.35, 0.5, 0.7))}"
