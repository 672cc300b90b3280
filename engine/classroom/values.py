"""The values that a lesson can ask for, each worked out from the real game."""

from functools import partial
from typing import NamedTuple

from ..console.reply import Picture
from ..console.session import Session
from ..looks.palette import TARGET
from ..screen.boards import board_panel
from ..screen.figure import Figure, Key, Panel
from ..terms import Layout, Refusal
from ..wording.phrases import counted, place, places_listed
from .flood import Flood, can_reveal, depth_in_words, recursion_figure, waves_figure
from .xray import byte_in_words, pack


class Value(NamedTuple):
    answer: str  # as a learner would type it. In "2|two", either one is right
    question: str
    tip: str  # for after a wrong answer
    reason: str = ""  # for after a right one
    picture: Picture | None = None  # shown with the question. None keeps the last one drawn
    answer_picture: Picture | None = None  # shown with the answer. None keeps the question's


def number(session: Session, cell: int) -> Value:
    grid = session.grid
    name = place(grid, cell)
    layout = _layout(session)
    if layout[cell]:
        raise _no_answer(f"{name} is a mine, so it shows no number")
    mines = [other for other in grid.around(cell) if layout[other]]
    where = f": {places_listed(grid, mines)}" if mines else ""
    return Value(
        answer=str(len(mines)),
        question=f"What number will {name} show when it is open?",
        tip="Count the mines that touch it, at a side or a corner.",
        reason=f"{name} touches {counted(len(mines), 'mine')}{where}.",
        picture=_with_mines(session, cell),
    )


def byte(session: Session, cell: int) -> Value:
    _check_dealt(session)
    packed = pack(session.game.mask_at(cell), session.game.numbers()[cell])
    name = place(session.grid, cell)
    return Value(
        answer=f"0x{packed:02X}",
        question=f"Which byte holds the cell {name}? Type it in hex, such as 0x3C.",
        tip="Add 0x80 if hidden, 0x40 if flagged, 0x20 for a mine, and 0x10 with any number.",
        reason=byte_in_words(packed),
        picture=_with_mines(session, cell),
    )


def opens(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    zeros = sum(len(flood.zeros(wave)) for wave in flood.waves)
    return Value(
        answer=str(flood.size()),
        question=f"How many cells will r {flood.grid.name(cell)} open, counting that one?",
        tip="Each 0 opens its neighbours. A number opens only itself, and a flag stays shut.",
        reason=f"Of the cells that open, {zeros} would show a 0." if zeros else "It is not a 0.",
        picture=_with_mines(session, cell),
        answer_picture=partial(waves_figure, flood, flood.last_stage()),
    )


def depth(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    name = place(flood.grid, cell)
    return Value(
        answer=str(max(flood.recursion.depths)),
        question=f"From {name}, how many calls are under way at the deepest point?",
        tip="Each 0 calls its first unopened neighbour, in reading order, and waits for it.",
        reason=depth_in_words(flood),
        picture=_with_mines(session, cell),
        answer_picture=partial(recursion_figure, flood),
    )


def wave(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    opened = places_listed(flood.grid, flood.wave(stage)) or "nothing new"
    tip = "Count the unopened cells that touch a cell in the queue, each of them once."
    if stage == 1:
        tip = "The first wave is only the cell that is revealed."
    return Value(
        answer=str(len(flood.wave(stage))),
        question=f"How many cells will wave {stage} open?",
        tip=tip,
        reason=f"Wave {stage} opens {opened}.",
        picture=partial(waves_figure, flood, stage - 1),
        answer_picture=partial(waves_figure, flood, stage, marks_queue=False),
    )


def queue(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    cells = [place(flood.grid, zero) for zero in flood.queue(stage)]
    if cells:
        reason = f"Those are the 0s of wave {stage}."
    else:
        reason = "No 0 has joined, so the flood is over."
    return Value(
        answer=" ".join(cells) or "empty",
        question=f"What is in the queue after wave {stage}? Give ROW COL for each, or empty.",
        tip=f"The earlier 0s have left the queue. Only the 0s of wave {stage} have joined it.",
        reason=reason,
        picture=partial(waves_figure, flood, stage, marks_queue=False),
        answer_picture=partial(waves_figure, flood, stage),
    )


def _no_answer(cause: str) -> Refusal:
    return Refusal("no_answer", f"that question has no answer here: {cause}.")


def _check_dealt(session: Session) -> None:
    if not session.game.dealt:
        raise _no_answer("the mines are not laid until the first reveal")


def _layout(session: Session) -> Layout:
    _check_dealt(session)
    return session.game.mine.flat()


def _flood(session: Session, cell: int, stage: int = 1) -> Flood:
    name = place(session.grid, cell)
    if _layout(session)[cell] or not can_reveal(session.game, cell):
        raise _no_answer(f"{name} is not a safe cell that can be revealed")
    flood = Flood(session.game, cell)
    if stage > flood.last_stage():
        raise _no_answer(f"the flood from {name} has {counted(flood.last_stage(), 'wave')}")
    return flood


def _with_mines(session: Session, cell: int) -> Picture:
    """The board beside its mines, since nobody can work these values out without them."""
    marks = {cell: TARGET}
    signs = "".join("*" if is_mine else "." for is_mine in _layout(session))
    panels = [
        Panel(session.grid, texts=signs, roles=signs, marks=marks, title="mines"),
        board_panel(session.view(), marks, session.style, title="board"),
    ]
    figure = Figure(panels, notes=[], focus=cell, key=Key(place(session.grid, cell)))
    return lambda: figure
