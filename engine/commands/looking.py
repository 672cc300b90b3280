"""Looking at the board as a player may: `show` and `peek`."""

from functools import partial

from ..console.arguments import CELL, OPTIONAL_CELL
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..play.game import Game
from ..screen.boards import marked_figure
from ..screen.figure import Key
from ..terms import PLAYING
from ..view import DIGITS, View
from ..wording.phrases import counted, place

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
    return Reply(picture=session.board, data=session.game_fields())


def peek(session: Session, cell: int) -> Reply:
    """All of it is said in words too, for a player who listens instead of looking."""
    view = session.view()
    around = view.grid.around(cell)
    unopened = [other for other in around if view.cells[other] not in DIGITS]
    key = Key(place(view.grid, cell), "its unopened neighbours" if unopened else "")
    return Reply(
        text=[_describe(session.game, view, cell, unopened), _describe_neighbours(view, around)],
        picture=partial(marked_figure, view, session.style, key, [cell], unopened),
        data={
            "cell": _as_json(view, cell),
            "neighbours": [_as_json(view, other) for other in around],
        },
    )


def _as_json(view: View, cell: int) -> list[int | str]:
    row, col = view.grid.position(cell)
    return [row, col, view.cells[cell]]


def _describe(game: Game, view: View, cell: int, unopened: list[int]) -> str:
    row, col = view.grid.position(cell)
    glyph = view.cells[cell]
    if glyph not in DIGITS:
        return f"Row {row}, column {col} is {MEANINGS[glyph]}."
    flags = game.flags_around(*view.grid.cell(cell))
    others = len(unopened) - flags
    text = (
        f"Row {row}, column {col} shows {glyph}. "
        f"It touches {counted(flags, 'flag')} and {counted(others, 'other unopened cell')}."
    )
    if flags == int(glyph) and others > 0 and game.state() is PLAYING:
        text += f" c {row} {col} would open the rest."
    return text


def _describe_neighbours(view: View, around: list[int]) -> str:
    if not around:
        return "It has no neighbours."
    sentences = []
    for glyph, meaning in MEANINGS.items():
        names = [place(view.grid, cell) for cell in around if view.cells[cell] == glyph]
        if names:
            sentences.append(f"{meaning.capitalize()}: {', '.join(names)}.")
    opened = [cell for cell in around if view.cells[cell] in DIGITS]
    if opened:
        numbers = [f"{place(view.grid, cell)} shows {view.cells[cell]}" for cell in opened]
        sentences.append(f"Open: {', '.join(numbers)}.")
    return " ".join(sentences)


COMMANDS = [
    Command(
        name="peek",
        other_names=["p"],
        arguments=CELL,
        handler=peek,
        group=Group.MOVES,
        summary="describe a cell",
        example="p 3 4",
        details="Highlights the cell's unopened neighbours, and says in words what is around it.",
        fair=True,
    ),
    Command(
        name="show",
        arguments=OPTIONAL_CELL,
        handler=show,
        group=Group.MOVES,
        summary="draw the board",
        example="show 3 4",
        details="Draws the board again. On one too large for the screen, shows the part round 3 4.",
        fair=True,
    ),
]
