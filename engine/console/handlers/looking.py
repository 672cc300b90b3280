"""Looking at the board as a player may."""

from functools import partial

from engine.console.command import Command, Group
from engine.console.drawing.boards import marked_figure
from engine.console.drawing.figure import Key
from engine.console.input.arguments import CELL, OPTIONAL_CELL
from engine.console.reply import Reply
from engine.console.session import Session
from engine.full_game import Game
from engine.terms import PLAYING
from engine.view import DIGITS, View
from engine.wording.phrases import counted, place

MEANINGS = {
    ".": "hidden",
    "F": "flagged",
    "?": "question-marked",
    "X": "the mine that was hit",
    "*": "a mine",
    "!": "wrongly flagged",
}


def show(session: Session, cell: int | None) -> Reply:
    if cell is not None:
        session.point_at([cell])
    return Reply(figure=session.board, whole=True)


def peek(session: Session, cell: int) -> Reply:
    """All of it is said in words too, for a player who listens instead of looking."""
    view = session.game.view()
    around = view.grid.around(cell)
    unopened = [other for other in around if view.cells[other] not in DIGITS]
    key = Key(place(view.grid, cell), "its unopened neighbours" * bool(unopened))
    return Reply(
        [_describe(session.game, view, cell), _describe_neighbours(view, around)],
        figure=lambda: marked_figure(view, session.style, key, [cell], unopened),
        data={
            "cell": _entry(view, cell),
            "neighbours": [_entry(view, other) for other in around],
        },
    )


def _entry(view: View, cell: int) -> list[int | str]:
    return [*view.grid.position(cell), view.cells[cell]]


def _describe(game: Game, view: View, cell: int) -> str:
    (row, col), glyph = view.grid.cell(cell), view.cells[cell]
    where = f"Row {row + 1}, column {col + 1}"
    if glyph not in DIGITS:
        return f"{where} is {MEANINGS[glyph]}."
    around = [view.cells[other] for other in view.grid.around(cell)]
    flags = game.flags_around(row, col)
    others = sum(other not in DIGITS for other in around) - flags
    text = f"{where} shows {glyph}. It touches {counted(flags, 'flag')}"
    text += f" and {counted(others, 'other unopened cell')}."
    can_chord = flags == int(glyph) and others and game.state() is PLAYING
    return text + (f" c {row + 1} {col + 1} would open the rest." if can_chord else "")


def _describe_neighbours(view: View, around: list[int]) -> str:
    name, sentences = partial(place, view.grid), []
    for glyph, meaning in MEANINGS.items():
        if cells := [name(cell) for cell in around if view.cells[cell] == glyph]:
            sentences.append(f"{meaning.capitalize()}: {', '.join(cells)}.")
    if opened := [
        f"{name(at)} shows {view.cells[at]}" for at in around if view.cells[at] in DIGITS
    ]:
        sentences.append(f"Open: {', '.join(opened)}.")
    return " ".join(sentences) or "It has no neighbours."


# fmt: off
COMMANDS = [
    Command("peek p", CELL, peek, Group.MOVES,
            "describe a cell", "p 3 4",
            "Highlights the cell's unopened neighbours, and says in words what is around it."),
    Command("show", OPTIONAL_CELL, show, Group.MOVES,
            "draw the board", "show 3 4",
            "Draws the board again. On one too large for the screen, shows the part round 3 4."),
]
# fmt: on
