"""`trace`: what a reveal would open, a wave at a time or by recursion. Nothing is played."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from engine.classroom.flood import Flood, recursion_figure, waves_figure
from engine.console.arguments import Arguments, Typed, bad_arguments, read_cell, read_count
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.history import Game
from engine.moves import REVEAL, rule_that_ignores
from engine.terms import PLAYING
from engine.whole_board import grid_of
from engine.wording.moves import why_ignored
from engine.wording.phrases import counted, place, places_listed

MOST_LINES, MOST_NAMED, MOST_PAGES = 7, 6, 30
RECURSION_LIMIT = 1000
PREDICT = "Which cells will the next wave open? Enter shows it."


class TraceRequest(NamedTuple):
    start: int
    way: str = ""  # "depth", "all", "wave", or nothing
    wave: int = 0


def read_request(typed: Typed, grid: Grid) -> TraceRequest:
    words = typed.words
    at = next((at for at, word in enumerate(words) if word in TRACED_CELL.choices), len(words))
    start = read_cell(typed._replace(words=words[:at]), grid)
    way, rest = "".join(words[at : at + 1]), words[at + 1 :]
    example = f"{typed.name} {grid.name(start)}"
    if bool(rest) != (way == "wave"):
        raise bad_arguments(f"try {example} wave 2, {example} all or {example} depth")
    return TraceRequest(start, way, read_count(Typed(f"{example} wave", rest), grid) or 0)


def trace(session: Session, request: TraceRequest) -> Reply:
    game, start = session.game, request.start
    grid = grid_of(game)
    if not can_reveal(game, start):
        reason = why_ignored(game, start, rule_that_ignores(game, REVEAL, *grid.cell(start)))
        return Reply(f"Nothing would happen. {reason}", idle=True)
    flood = Flood(game, start)
    if flood.hits_a_mine:
        return Reply(f"{place(grid, start)} is a mine: no chain, and the game would be lost.")
    if request.way == "depth":
        return _recursion(flood)
    last = flood.stages()
    if request.way or not session.interactive:
        return _stage(flood, min(request.wave or last, last))
    # A class is to predict each wave, so a person gets them one by one.
    stages = [*range(1, min(last, MOST_PAGES)), last]
    first, *pages = (_stage(flood, stage, PREDICT) for stage in stages)
    return Reply(*first.parts, data=first.data, more=pages)


def can_reveal(game: Game, cell: int) -> bool:
    return game.state() is PLAYING and game.can_open(*grid_of(game).cell(cell))


def _stage(flood: Flood, stage: int, *notes: str) -> Reply:
    """The flood up to this wave. `notes` are shown if there is more of it to come."""
    if stage <= MOST_LINES:
        lines = [_wave_in_words(flood, number) for number in range(1, stage + 1)]
    else:
        shown = [*range(1, MOST_LINES - 1), stage]
        lines = [_wave_in_words(flood, number) for number in shown]
        lines.insert(-1, f"... {stage - len(shown)} more waves ...")
    if stage == flood.stages():
        notes = (f"{counted(flood.size(), 'cell')} would open. Only a 0 joins the queue.",)
    numbers = range(1, min(stage, len(flood.waves)) + 1)
    data: dict[str, Any] = {
        "waves": ([*_positions(flood, flood.wave(number))] for number in numbers),
        "queues": ([*_positions(flood, flood.queue(number))] for number in numbers),
    }
    return Reply(partial(waves_figure, flood, stage, *notes), *lines, data=data)


def _wave_in_words(flood: Flood, number: int) -> str:
    opened = counted(len(flood.wave(number)), "cell") if flood.wave(number) else "nothing new"
    queue = places_listed(flood.grid, flood.queue(number), MOST_NAMED) or "empty"
    return f"Wave {number} opens {opened}. Queue: {queue}"


def _recursion(flood: Flood) -> Reply:
    order, depths = flood.recursion
    deepest = max(depths)
    limit = "would overflow, since" if deepest >= RECURSION_LIMIT else "is fine here, but"
    return Reply(
        partial(recursion_figure, flood),
        depth_in_words(flood),
        f"That {limit} Python stops at about {RECURSION_LIMIT} calls.",
        data={"order": _positions(flood, order), "depths": iter(depths), "depth": deepest},
    )


def depth_in_words(flood: Flood) -> str:
    order, depths = flood.recursion
    return f"Recursion goes {counted(max(depths), 'call')} deep for {counted(len(order), 'cell')}."


def _positions(flood: Flood, cells: Iterable[int]) -> Iterator[tuple[int, int]]:
    """For JSON. There may be a million, so they are made only as they are written."""
    return map(flood.grid.position, cells)


TRACED_CELL: Arguments[TraceRequest] = Arguments(
    "ROW COL [wave N|all|depth]", read_request, ["wave", "all", "depth"], names_cells=True
)

# fmt: off
COMMANDS = [
    Command("trace", TRACED_CELL, trace, Group.CLASSROOM,
            "watch a flood", "trace 3 4",
            "Shows what revealing (3,4) would open, with the queue, one wave for each Enter. "
            "trace 3 4 wave 2 stops at that wave, and trace 3 4 all shows them all. trace 3 4 "
            "depth shows the order that recursion would take. The board does not change.",
            Help.SOME),
]
# fmt: on
