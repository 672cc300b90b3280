"""`trace`: a flood in slow motion, a wave at a time or by recursion. Nothing is played."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any, NamedTuple

from engine.console.arguments import Arguments, Typed, bad_arguments, read_cell, read_count
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.history import Game
from engine.moves import REVEAL, rule_that_ignores
from engine.palette import CLUE, TARGET
from engine.screen.figure import Figure, Key, Panel
from engine.terms import MINE, OPEN, PLAYING
from engine.view import glyphs
from engine.whole_board import CAN_OPEN, flat, grid_of, numbers_of
from engine.wording.moves import why_ignored
from engine.wording.phrases import counted, place, places_listed, positions

# ---- The order in which a queue would open the cells, and recursion
# The game itself keeps only the result, so the flood is run again here, on flat arrays that stay
# small for a million cells. The tests hold its order to that of `flood` in game.py.


class Flood:
    """What revealing `start` would open. It must be a cell that can be revealed."""

    def __init__(self, game: Game, start: int) -> None:
        if not game.dealt:  # the first reveal would lay the mines, so a copy does
            game = copy(game)
            game.lay_mines(*grid_of(game).cell(start))
        self.grid, self.start = grid_of(game), start
        self.masks, self.numbers = flat(game.mask), numbers_of(game)
        self.hits_a_mine = self.numbers[start] == MINE

    @cached_property
    def waves(self) -> list[Sequence[int]]:
        """The first wave is the cell itself. Each later one is opened by the 0s of the last."""
        closed = self._closed_but_start()
        waves: list[Sequence[int]] = []
        wave = array("I", [self.start])
        while wave:
            waves.append(wave)
            queue, wave = self.zeros(wave), array("I")
            for zero in queue:
                for cell in self.grid.around(zero):
                    if closed[cell]:
                        closed[cell] = False
                        wave.append(cell)
        return waves

    def zeros(self, wave: Sequence[int]) -> list[int]:
        return [cell for cell in wave if self.numbers[cell] == 0]

    def stages(self) -> int:
        """How many waves it takes to empty the queue. The last may find nothing to open."""
        return len(self.waves) + bool(self.zeros(self.waves[-1]))

    def wave(self, number: int) -> Sequence[int]:
        return self.waves[number - 1] if number <= len(self.waves) else []

    def queue(self, number: int) -> list[int]:
        """The cells that wait in the queue when this wave has opened, the next one first."""
        return self.zeros(self.wave(number))

    def size(self) -> int:
        return sum(map(len, self.waves))

    def glyphs_after(self, number: int) -> str:
        masks = bytearray(self.masks)
        for wave in self.waves[:number]:
            for cell in wave:
                masks[cell] = OPEN
        return glyphs(masks, self.numbers, lost=False)

    @cached_property
    def recursion(self) -> tuple[Sequence[int], Sequence[int]]:
        """The same cells in the order that recursion would reach them, and each call's depth."""
        closed = self._closed_but_start()
        order, depths = array("I", [self.start]), array("I", [1])
        calls = array("I", [self.start])  # stands in for Python's own stack, which would overflow
        while calls:
            around = self.grid.around(calls[-1]) if self.numbers[calls[-1]] == 0 else []
            for cell in around:
                if closed[cell]:
                    closed[cell] = False
                    calls.append(cell)
                    order.append(cell)
                    depths.append(len(calls))
                    break
            else:
                calls.pop()
        return order, depths

    def _closed_but_start(self) -> bytearray:
        closed = bytearray(self.masks.translate(CAN_OPEN))
        closed[self.start] = False
        return closed


# ---- Pictures of a flood: its waves so far, or the path that recursion takes

SHADES = 5
MOST_MARKED = 200  # cells of a queue


def waves_figure(flood: Flood, stage: int, *notes: str, queue: bool = True) -> Figure:
    """The flood as it stands after this wave, with the queue marked if that is wanted."""
    numbered = ((cell, n) for n, wave in enumerate(flood.waves[:stage], 1) for cell in wave)
    marks = dict.fromkeys(flood.queue(stage)[:MOST_MARKED] if queue else (), CLUE)
    shown = flood.glyphs_after(stage)  # with its 0s written out, since they are the point here
    panels = [
        _numbered(flood, "wave", numbered, len(flood.waves)),
        Panel(flood.grid, shown, shown, marks, "would show"),
    ]
    return Figure(panels, notes, flood.start, key=Key(clues="the queue" if marks else ""))


def recursion_figure(flood: Flood) -> Figure:
    order, depths = flood.recursion
    panels = [
        _numbered(flood, "order", ((cell, n) for n, cell in enumerate(order, 1)), len(order)),
        _numbered(flood, "depth", zip(order, depths, strict=True), max(depths)),
    ]
    note = "order: when recursion would reach each cell.  depth: the calls then under way."
    return Figure(panels, [note], flood.start)


def _numbered(flood: Flood, title: str, labels: Iterable[tuple[int, int]], highest: int) -> Panel:
    """A panel with a label on some cells, shaded from the lowest to the highest."""
    values = array("I", [0]) * flood.grid.size
    for cell, label in labels:
        values[cell] = label
    texts = _Labels(values, str)
    roles = _Labels(values, lambda label: f"heat{SHADES * (label - 1) // max(SHADES, highest)}")
    return Panel(flood.grid, texts, roles, {flood.start: TARGET}, title, len(str(highest)))


class _Labels(Sequence[str]):
    """Words for numbers, made only for the cells that are drawn. A 0 is a cell with no label."""

    def __init__(self, values: Sequence[int], spell: Callable[[int], str]) -> None:
        self.values, self.spell = values, spell

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return _Labels(self.values[at], self.spell)
        return self.spell(self.values[at]) if self.values[at] else "."


# ---- The command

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
    data = {  # there may be a million cells, so each list is made only as it is written
        "waves": (positions(flood.grid, flood.wave(number)) for number in numbers),
        "queues": (positions(flood.grid, flood.queue(number)) for number in numbers),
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
        data={"order": map(flood.grid.position, order), "depths": iter(depths), "depth": deepest},
    )


def depth_in_words(flood: Flood) -> str:
    order, depths = flood.recursion
    return f"Recursion goes {counted(max(depths), 'call')} deep for {counted(len(order), 'cell')}."


TRACED_CELL: Arguments[TraceRequest] = Arguments(
    "ROW COL [wave N|all|depth]", read_request, ["wave", "all", "depth"], names_cells=True
)


COMMANDS = [
    Command("trace", TRACED_CELL, trace, Group.CLASSROOM,
            "watch a flood", "trace 3 4",
            "Shows what revealing (3,4) would open, with the queue, one wave for each Enter. "
            "trace 3 4 wave 2 stops at that wave, and trace 3 4 all shows them all. trace 3 4 "
            "depth shows the order that recursion would take. The board does not change.",
            Help.TELLS),
]  # fmt: skip
