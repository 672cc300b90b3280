"""Pictures of a flood: its waves so far, or the path that recursion takes."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from engine.console.classroom.flooding import Flood
from engine.console.drawing.figure import CLUE, TARGET, Figure, Key, Panel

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
