"""The `.board` file of ms-toollib: settings, and then a layout, a position or both.

    rows: 3
    columns: 4
    mines: 2
    [real]          where the mines are
    *100
    1211
    01*1
    [view]          what the player sees
    F100
    U211
    UUUU

Each section is an ordinary grid, so this file only cuts it out for the readers of grids.
"""

import re

from .lines import NUMBER, Line, filled

SIZE_SETTING = re.compile(rf"(?P<key>rows|columns|mines)\s*:\s*(?P<value>{NUMBER})")

# This game's glyph for each sign of a [view], which may be written in ASCII or in emoji.
VIEW_SIGNS = {
    "U": ".",
    "\u2b1c": ".",  # a white square
    "F": "F",
    "\U0001f6a9": "F",  # a red flag
    "?": "?",
    "\u2753": "?",  # a red question mark
}
# Only a lost game shows these: the mine that was hit, another mine and a wrong flag. As emoji
# they are an explosion, a bomb and a cross.
AFTER_LOSS = "X@#\U0001f4a5\U0001f4a3\u274c"


def section(lines: list[Line], name: str) -> list[Line]:
    """A section such as "[real]" as a grid, under a size such as "3 x 4 x 2". Empty if absent."""
    # A line may be huge. One character more than the name has shows whether it is just the name.
    starts = (line.text.strip()[: len(name) + 1] for line in lines)
    if not any(start.lower() == name for start in starts):
        return []
    lines = filled(lines)
    texts = [line.text.lower() for line in lines]
    index = texts.index(name)
    heading = lines[index]

    settings = _size_settings(texts[:index])
    if "rows" not in settings or "columns" not in settings:
        raise heading.fault('a .board file gives "rows:" and "columns:" above its sections')
    size = f"{settings['rows']} x {settings['columns']}"
    if "mines" in settings:
        size += f" x {settings['mines']}"
    rows = _rows_among(lines[index + 1 :], int(settings["rows"]))
    return [Line(heading.number, size), *rows]


def _size_settings(texts: list[str]) -> dict[str, str]:
    settings = {}
    for text in texts:
        setting = SIZE_SETTING.fullmatch(text)
        if setting:
            settings[setting["key"]] = setting["value"]
    return settings


def _rows_among(lines: list[Line], height: int) -> list[Line]:
    """The rows up to the next section. Of any spare rows one is kept, so that it is noticed."""
    rows: list[Line] = []
    for line in lines:
        if line.text.startswith("[") or len(rows) > height:
            break
        rows.append(line)
    return rows
