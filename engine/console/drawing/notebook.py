"""Boards and matrices as HTML for a notebook. They count from 0, as the Python there does."""

from collections.abc import Callable, Sequence

from engine.console.drawing.figure import Panel
from engine.console.drawing.frame import whole
from engine.console.drawing.svg import frames_svg
from engine.console.input.words import brief
from engine.grid import Grid
from engine.view import View

MOST = 40  # rows or columns: the picture is stored in the notebook, which must stay small
TINTS = "heat3", "letter", "safe", "heat1", "heat5"  # for a matrix's values, by turns


def view_html(view: View) -> str:
    return _html(view.to_rows(), str)  # a glyph is its own role


def matrix_html(rows: Sequence[Sequence[object]]) -> str:
    return _html(rows, _tint)


def _html(rows: Sequence[Sequence[object]], role_of: Callable[[object], str]) -> str:
    """A student may have put anything in a matrix, or made one row longer than the rest."""
    cols = max(map(len, rows), default=0)
    grid = Grid(min(len(rows), MOST), min(cols, MOST))
    values = [row[j] if j < len(row) else "" for row in rows[:MOST] for j in range(grid.cols)]
    texts, roles = [brief(str(value), 8) for value in values], list(map(role_of, values))
    panel = Panel(grid, texts, roles, {}, width=max(map(len, texts), default=1), first=0)
    part = f"This is the top left corner of {len(rows)} rows and {cols} columns."
    picture = frames_svg([whole(panel)], [part] if grid.size < len(rows) * cols else [])
    return f'<div style="overflow-x: auto">{picture}</div>'


def _tint(value: object) -> str:
    return TINTS[(value - 1) % len(TINTS)] if value and isinstance(value, int) else "0"
