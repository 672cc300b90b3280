"""The values that a question can ask for, each worked out from the real game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.console.classroom.flood_figures import recursion_figure, waves_figure
from engine.console.classroom.flooding import Flood
from engine.console.classroom.trace import can_reveal, depth_in_words
from engine.console.classroom.xray import byte_in_words, pack
from engine.console.drawing.boards import board_panel
from engine.console.drawing.figure import TARGET, Figure, Key, Panel
from engine.console.reply import Refusal
from engine.console.session import Session
from engine.wording.phrases import counted, place, places_listed

Picture = Callable[[], Figure]
AS_SIGNS = bytes.maketrans(b"\0\1", b".*")


class Value(NamedTuple):
    answer: str  # as a learner would type it
    question: str
    tip: str  # for after a wrong answer
    reason: str = ""  # for after a right one
    picture: Picture | None = None  # to answer from, if that is not the last one drawn
    outcome: Picture | None = None  # to see the answer in, if the first will not do


def number(session: Session, cell: int) -> Value:
    game, name = session.game, place(session.grid, cell)
    layout = _layout(session)
    if layout[cell]:
        raise no_answer(f"{name} is a mine, so it shows no number")
    mines = [other for other in game.grid.around(cell) if layout[other]]
    where = f": {places_listed(game.grid, mines)}" if mines else ""
    return Value(
        str(len(mines)),
        f"What number will {name} show when it is open?",
        "Count the mines that touch it, at a side or a corner.",
        f"{name} touches {counted(len(mines), 'mine')}{where}.",
        _with_mines(session, cell),
    )


def byte(session: Session, cell: int) -> Value:
    _layout(session)
    packed = pack(session.game.masks()[cell], session.game.numbers()[cell])
    return Value(
        f"0x{packed:02X}",
        f"Which byte holds the cell {place(session.grid, cell)}? Type it in hex, such as 0x3C.",
        "Add 0x80 if hidden, 0x40 if flagged, 0x20 for a mine, and 0x10 with any number.",
        byte_in_words(packed),
        _with_mines(session, cell),
    )


def opens(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    zeros = sum(len(flood.zeros(wave)) for wave in flood.waves)
    return Value(
        str(flood.size()),
        f"How many cells will r {flood.grid.name(cell)} open, counting that one?",
        "Each 0 opens its neighbours. A number opens only itself, and a flag stays shut.",
        f"Of the cells that open, {zeros} would show a 0." if zeros else "It is not a 0.",
        _with_mines(session, cell),
        partial(waves_figure, flood, flood.stages()),
    )


def depth(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    return Value(
        str(max(flood.recursion[1])),
        f"From {place(flood.grid, cell)}, how many calls are under way at the deepest point?",
        "Each 0 calls its first unopened neighbour, in reading order, and waits for it.",
        depth_in_words(flood),
        _with_mines(session, cell),
        partial(recursion_figure, flood),
    )


def wave(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    return Value(
        str(len(flood.wave(stage))),
        f"How many cells will wave {stage} open?",
        "Count the unopened cells that touch a cell in the queue, each of them once.",
        f"Wave {stage} opens {places_listed(flood.grid, flood.wave(stage)) or 'nothing new'}.",
        partial(waves_figure, flood, stage - 1),
        partial(waves_figure, flood, stage, queue=False),
    )


def queue(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    cells = [place(flood.grid, zero) for zero in flood.queue(stage)]
    return Value(
        " ".join(cells) or "empty",
        f"What is in the queue after wave {stage}? Give ROW COL for each, or empty.",
        f"The earlier 0s have left the queue. Only the 0s of wave {stage} have joined it.",
        f"Those are the 0s of wave {stage}." if cells else "No 0 has joined, so the flood is over.",
        partial(waves_figure, flood, stage, queue=False),
        partial(waves_figure, flood, stage),
    )


def no_answer(cause: str) -> Refusal:
    return Refusal("no_answer", f"that question has no answer here: {cause}.")


def _layout(session: Session) -> bytes:
    if not session.game.dealt:
        raise no_answer("the mines are not laid until the first reveal")
    return session.game.layout()


def _flood(session: Session, cell: int, stage: int = 1) -> Flood:
    name = place(session.grid, cell)
    if _layout(session)[cell] or not can_reveal(session.game, cell):
        raise no_answer(f"{name} is not a safe cell that can be revealed")
    flood = Flood(session.game, cell)
    if stage > flood.stages():
        raise no_answer(f"the flood from {name} has {counted(flood.stages(), 'wave')}")
    return flood


def _with_mines(session: Session, cell: int) -> Picture:
    """The board beside its mines, since nobody can work these values out without them."""
    game, marks = session.game, {cell: TARGET}
    signs = game.layout().translate(AS_SIGNS).decode()
    panels = [
        Panel(game.grid, signs, signs, marks, "mines"),
        board_panel(game.view(), marks, session.style, "board"),
    ]
    return partial(Figure, panels, [], cell, key=Key(place(game.grid, cell)))
