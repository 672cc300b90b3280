"""A board or a matrix as an HTML table, which is what a notebook shows for one."""

from collections.abc import Callable, Sequence

from .palette import COLOURS

MOST_SHOWN = 40  # rows or columns: the picture is stored in the notebook, which must stay small
LONGEST_VALUE = 8  # characters
# A matrix's values 1, 2, 3 and so on take these roles by turns. They are borrowed from the palette
# only because their colours are easy to tell apart.
VALUE_ROLES = ("heat3", "letter", "safe", "heat1", "heat5")
PLAIN_ROLE = "0"  # for a 0, and for anything that is not a whole number
TILE = "font: bold 16px monospace; text-align: center; padding: 4px 9px; border: 2px solid #fff"

Rows = Sequence[Sequence[object]]


def glyph_table(rows: Sequence[str]) -> str:
    """What a player sees, in the colours of the game."""
    return _table(rows, role_of=str)  # the role of the glyph "3" is "3", so `str` will do


def matrix_table(rows: Rows) -> str:
    """A student may have put anything in a matrix, or made one row longer than the rest."""
    return _table(rows, role_of=_role_of_value)


def _role_of_value(value: object) -> str:
    if isinstance(value, int) and value != 0:
        return VALUE_ROLES[(value - 1) % len(VALUE_ROLES)]
    return PLAIN_ROLE


def _table(rows: Rows, role_of: Callable[[object], str]) -> str:
    """Its labels count from 0, as the Python in the notebook does."""
    cols = max((len(row) for row in rows), default=0)
    labels = "".join(f"<th>{j}</th>" for j in range(min(cols, MOST_SHOWN)))
    html = f"<table><tr><th></th>{labels}</tr>"
    for i, row in enumerate(rows[:MOST_SHOWN]):
        tiles = "".join(_tile(value, role_of(value)) for value in row[:MOST_SHOWN])
        html += f"<tr><th>{i}</th>{tiles}</tr>"
    html += "</table>"
    if max(len(rows), cols) > MOST_SHOWN:
        html += f"<p>This is the top left corner of {len(rows)} rows and {cols} columns.</p>"
    return f'<div style="overflow-x: auto">{html}</div>'


def _tile(value: object, role: str) -> str:
    ink, background = COLOURS[role]
    text = str(value)
    if len(text) > LONGEST_VALUE:
        text = text[: LONGEST_VALUE - len("...")] + "..."
    return f'<td style="{TILE}; color: {ink}; background: {background}">{escaped(text)}</td>'


def escaped(text: str) -> str:
    """The text, made safe to stand in HTML or SVG."""
    from html import escape  # every game would otherwise wait for its table of 2,000 entities

    return escape(text)
