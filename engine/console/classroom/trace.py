"""`trace`: a chain in slow motion. The real rules play it, on a copy of the game."""

from collections.abc import Sequence
from copy import copy

from engine.batch import Order
from engine.console.command import Command, Group, Help
from engine.console.drawing.boards import board_panel
from engine.console.drawing.figure import LAST, Figure, Panel
from engine.console.handlers.moves import play_on
from engine.console.input.arguments import (
    Arguments,
    read_cell,
)
from engine.console.input.cells import Typed
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.session import Session
from engine.full_game import Game
from engine.game import Minesweeper as Rules
from engine.grid import Grid
from engine.moves import REVEAL
from engine.terms import LOST
from engine.wording.moves import why_ignored
from engine.wording.phrases import counted

MOST_LINES, MOST_NAMED = 7, 8
RECURSION_LIMIT = 1000


def trace(session: Session, request: tuple[int, bool]) -> Reply:
    start, by_depth = request
    trial = copy(session.game)
    trial.autoflag = False
    batch = play_on(trial, [Order(REVEAL, [start])])
    if batch.skipped:
        reason = why_ignored(session.game, *batch.skipped[0])
        return Reply([f"Nothing would happen. {reason}"], idle=True)
    if trial.state() is LOST:
        return Reply([f"{trial.grid.name(start)} is a mine: no chain, and the game would be lost."])
    # A huge board floods a run at a time. The order that matters here is that of the plain rules.
    trial.mask[:], trial.steps = session.game.mask.to_lists(), []
    opened = batch.steps[0].cells
    del opened[:]
    Rules.flood(trial, *trial.grid.cell(start))
    return (_trace_depth if by_depth else _trace_waves)(session, trial, opened)


def read_traced_cell(typed: Typed, grid: Grid) -> tuple[int, bool]:
    depth = typed.words[-1:] == ["depth"]
    return read_cell(typed._replace(words=typed.words[:-1]) if depth else typed, grid), depth


def waves_of(game: Game, opened: Sequence[int]) -> list[list[int]]:
    """The cells, in the order that the chain opened them, cut into waves.

    A cell belongs to the wave after the first 0 that touches it.
    """
    waves: list[list[int]] = []
    wave_of = {opened[0]: 0}
    for cell in opened:
        if wave_of[cell] == len(waves):
            waves.append([])
        waves[-1].append(cell)
        for other in game.grid.around(cell) if game.number(*game.grid.cell(cell)) == 0 else ():
            wave_of.setdefault(other, len(waves))
    return waves


def depths_of(game: Game, opened: Sequence[int]) -> dict[int, int]:
    """The same cells in the order that recursion would reach them, each with its call's depth."""
    waiting, depths = set(opened), {}
    calls = [(opened[0], 1)]  # a list stands in for Python's own stack, which would overflow
    while calls:
        cell, depth = calls.pop()
        if cell in waiting:
            waiting.remove(cell)
            depths[cell] = depth
            around = game.grid.around(cell) if game.number(*game.grid.cell(cell)) == 0 else []
            calls += [(other, depth + 1) for other in reversed(around) if other in waiting]
    return depths


def _trace_waves(session: Session, trial: Game, opened: Sequence[int]) -> Reply:
    grid, waves = trial.grid, waves_of(trial, opened)
    queues = [[cell for cell in wave if trial.number(*grid.cell(cell)) == 0] for wave in waves]
    lines = [
        f"Wave {number} opens {counted(len(wave), 'cell')}. Queue: {_queue(trial, queue)}"
        for number, (wave, queue) in enumerate(zip(waves, queues, strict=True), 1)
    ]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 2 : -1] = [f"... {len(lines) - MOST_LINES + 1} more waves ..."]
    labels = {cell: number for number, wave in enumerate(waves, 1) for cell in wave}
    note = f"{counted(len(opened), 'cell')} would open. Each 0 joins the queue for the next wave."
    return Reply(
        lines,
        figure=lambda: _figure(session, trial, {"wave": labels}, note),
        data={
            "waves": [positions(grid, wave) for wave in waves],
            "queues": [positions(grid, queue) for queue in queues],
        },
    )


def _queue(game: Game, queue: list[int]) -> str:
    names = ", ".join(map(game.grid.name, queue[:MOST_NAMED]))
    return f"{names}, +{len(queue) - MOST_NAMED}" if len(queue) > MOST_NAMED else names or "empty"


def _trace_depth(session: Session, trial: Game, opened: Sequence[int]) -> Reply:
    depths = depths_of(trial, opened)
    deepest = max(depths.values())
    order = {cell: number for number, cell in enumerate(depths, 1)}
    note = "order: when recursion would reach each cell.  depth: the calls then under way."
    limit = "would overflow, since" if deepest >= RECURSION_LIMIT else "is fine here, but"
    return Reply(
        [
            f"Recursion goes {counted(deepest, 'call')} deep for {counted(len(order), 'cell')}.",
            f"That {limit} Python stops at about {RECURSION_LIMIT} calls.",
        ],
        figure=lambda: _figure(session, trial, {"order": order, "depth": depths}, note),
        data={
            "order": positions(trial.grid, depths),
            "depths": [*depths.values()],
            "depth": deepest,
        },
    )


def _figure(
    session: Session, trial: Game, numberings: dict[str, dict[int, int]], note: str
) -> Figure:
    """A panel for each numbering. One alone has the board as it would be beside it."""
    grid, panels, start = trial.grid, [], 0
    for title, labels in numberings.items():
        start, highest = next(iter(labels)), max(labels.values())
        texts, roles = ["."] * grid.size, ["."] * grid.size
        for cell, label in labels.items():
            texts[cell], roles[cell] = str(label), f"heat{5 * (label - 1) // max(5, highest)}"
        panels.append(Panel(grid, texts, roles, {start: LAST}, title, len(str(highest))))
    if len(panels) == 1:
        panels.append(board_panel(trial.view(), {start: LAST}, session.style, "would show"))
    return Figure(panels, [note], start)


TRACED_CELL = Arguments("ROW COL [depth]", read_traced_cell, names_cells=True)

# fmt: off
COMMANDS = [
    Command("trace", TRACED_CELL, trace, Group.CLASSROOM,
            "watch a chain", "trace 3 4",
            "Shows what revealing 3 4 would open, wave by wave, with the queue. trace 3 4 depth "
            "shows the order that recursion would take. The board does not change.", Help.SOME),
]
# fmt: on
