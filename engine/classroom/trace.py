"""`trace`: a flood in slow motion, a wave at a time or by recursion. Nothing is played."""

from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ..commands.move_words import why_ignored
from ..console.arguments import Arguments, read_cell, read_count
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..moves import REVEAL
from ..play.history import Help
from ..wording.phrases import counted, place, places_listed
from .flood import Flood, can_reveal, depth_in_words, recursion_figure, waves_figure

WAYS = ("wave", "all", "depth")
MOST_LINES = 7  # a flood of more waves than this has its middle ones left out of the words
FIRST_WAVES = MOST_LINES - 2  # which leaves a line for the gap, and one for the latest wave
MOST_NAMED = 6  # only so many cells of a queue are named
MOST_PAGES = 30
RECURSION_LIMIT = 1000  # Python's own
PREDICT = "Which cells will the next wave open? Enter shows it."


class TraceRequest(NamedTuple):
    start: int
    way: str = ""  # one of WAYS, or nothing
    wave: int | None = None


def read_request(typed: Typed, grid: Grid) -> TraceRequest:
    """A cell, then perhaps a way, and after "wave" its number."""
    cell_words = list(takewhile(lambda word: word not in WAYS, typed.words))
    start = read_cell(Typed(typed.name, cell_words), grid)
    rest = typed.words[len(cell_words) :]
    example = f"{typed.name} {grid.name(start)}"
    if not rest:
        return TraceRequest(start)
    if rest in (["all"], ["depth"]):
        return TraceRequest(start, way=rest[0])
    if rest[0] == "wave" and len(rest) > 1:
        return TraceRequest(start, "wave", read_count(Typed(f"{example} wave", rest[1:]), grid))
    raise bad_arguments(f"try {example} wave 2, {example} all or {example} depth")


def trace(session: Session, request: TraceRequest) -> Reply:
    game = session.game
    start = request.start
    if not can_reveal(game, start):
        rule = game.rule_that_ignores(REVEAL, *game.grid.cell(start))
        return Reply([f"Nothing would happen. {why_ignored(game, start, rule)}"])
    session.note_help(Help.TELLS)  # even before the first reveal, since it shows that board
    flood = Flood(game, start)
    if flood.hits_a_mine():
        name = place(game.grid, start)
        return Reply([f"{name} is a mine: no chain, and the game would be lost."])
    if request.way == "depth":
        return _recursion(flood)
    last = flood.last_stage()
    if request.wave is not None:
        return _up_to_wave(flood, min(request.wave, last))
    if request.way == "all" or not session.interactive:
        return _up_to_wave(flood, last)
    # A class is to predict each wave, so a person gets them one by one. If there are too many,
    # the last page jumps to the end.
    page_count = min(last, MOST_PAGES)
    stages = list(range(1, page_count))
    stages.append(last)
    first_page, *later_pages = [_up_to_wave(flood, stage, PREDICT) for stage in stages]
    first_page.more = later_pages
    return first_page


def _up_to_wave(flood: Flood, stage: int, note: str = "") -> Reply:
    """The flood up to this wave. The note is shown if there is more of it to come."""
    if stage <= MOST_LINES:
        lines = [_wave_in_words(flood, number) for number in range(1, stage + 1)]
    else:
        lines = [_wave_in_words(flood, number) for number in range(1, FIRST_WAVES + 1)]
        left_out = stage - FIRST_WAVES - 1  # the latest wave is told too
        lines.append(f"... {left_out} more waves ...")
        lines.append(_wave_in_words(flood, stage))
    if stage == flood.last_stage():
        note = f"{counted(flood.size(), 'cell')} would open. Only a 0 joins the queue."
    # There may be a million cells, so each list is made only if JSON comes to write it.
    waves = flood.waves[:stage]
    data = {
        "waves": (map(flood.grid.position, wave) for wave in waves),
        "queues": (map(flood.grid.position, flood.zeros(wave)) for wave in waves),
    }
    return Reply(lines, partial(waves_figure, flood, stage, note), data=data)


def _wave_in_words(flood: Flood, number: int) -> str:
    wave = flood.wave(number)
    opened = counted(len(wave), "cell") if wave else "nothing new"
    queue = places_listed(flood.grid, flood.queue(number), MOST_NAMED) or "empty"
    return f"Wave {number} opens {opened}. Queue: {queue}"


def _recursion(flood: Flood) -> Reply:
    order, depths = flood.recursion
    deepest = max(depths)
    if deepest >= RECURSION_LIMIT:
        verdict = f"That would overflow, since Python stops at about {RECURSION_LIMIT} calls."
    else:
        verdict = f"That is fine here, but Python stops at about {RECURSION_LIMIT} calls."
    return Reply(
        text=[depth_in_words(flood), verdict],
        picture=partial(recursion_figure, flood),
        data={"order": map(flood.grid.position, order), "depths": depths, "depth": deepest},
    )


COMMANDS = [
    Command(
        name="trace",
        arguments=Arguments(
            "ROW COL [wave N|all|depth]", read_request, choices=WAYS, names_cells=True
        ),
        handler=trace,
        group=Group.CLASSROOM,
        summary="watch a flood",
        example="trace 3 4",
        details="Shows what revealing (3,4) would open, with the queue, one wave for each Enter. "
        "trace 3 4 wave 2 stops at that wave, and trace 3 4 all shows them all. trace 3 4 "
        "depth shows the order that recursion would take. The board does not change.",
    ),
]
