"""The file that `save` writes at the prompt of `mines solve`.

    Position for mines solve (. is hidden, F is a flag)
    mines: 2                    if the total is known
    rows: A B C                 if the paste had labels
    columns: 0 1 2 3
    walls: top left             the edges at which the board ends, or "unknown"
    .100
    .211
    ....

A file with no `walls` line holds a whole board. A line that starts with "# " is a comment.
"""

from ..grid import ALL_EDGES, Labels
from ..view import DIGITS, UNOPENED, View, join_rows
from ..wording.text import whole_number
from .lines import Line, filled
from .results import FormatError, Position
from .told import edges_named, names_of

TITLE = "Position for mines solve (. is hidden, F is a flag)"
UNKNOWN = "unknown"


def write_position(position: Position) -> bytes:
    lines = [TITLE]
    if position.view.mines is not None:
        lines.append(f"mines: {position.view.mines}")
    if position.labels:
        lines.append("rows: " + " ".join(position.labels.rows))
        lines.append("columns: " + " ".join(position.labels.cols))
    if position.open_edges is None:
        walls = [UNKNOWN]
    else:
        walls = names_of(ALL_EDGES - position.open_edges)
    lines.append(" ".join(["walls:", *walls]))
    return "\n".join([*lines, *position.view.to_rows(), ""]).encode()


def is_saved_position(lines: list[Line]) -> bool:
    return any(line.text.strip() == TITLE for line in lines)


def read_saved_position(lines: list[Line]) -> Position:
    settings = {}
    rows = []
    for line in filled(lines):
        key, colon, value = line.text.partition(":")
        if line.text == TITLE or line.text.startswith("# "):
            continue
        if colon:
            settings[key] = value.strip()
        else:
            rows.append(line.text)
    try:
        height, width, cells = join_rows(rows, DIGITS + UNOPENED)
        mines = whole_number(settings["mines"]) if "mines" in settings else None
        open_edges = _open_edges(settings.get("walls"))
    except ValueError as error:
        raise FormatError(f"this saved position is damaged (rows count from 0): {error}") from None

    position = Position(View(height, width, mines, cells), open_edges=open_edges)
    row_labels = tuple(settings.get("rows", "").split())
    col_labels = tuple(settings.get("columns", "").split())
    if not row_labels and not col_labels:
        return position
    if (len(row_labels), len(col_labels)) != (height, width):
        sizes = f"its labels are for {len(row_labels)}x{len(col_labels)}, not {height}x{width}"
        raise FormatError(f"this saved position is damaged: {sizes}")
    return position._replace(labels=Labels(row_labels, col_labels))


def _open_edges(walls: str | None) -> int | None:
    if walls is None:
        return 0
    if walls == UNKNOWN:
        return None
    return ALL_EDGES - edges_named(walls)
