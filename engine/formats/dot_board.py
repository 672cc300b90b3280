"""ms-toollib's `.board`: `key: value` lines, then a `[real]` layout or a `[view]` position."""

import re
from itertools import takewhile

from engine.formats.checks import NUMBER
from engine.formats.text import Line

SECTIONS = "[real]", "[view]"
SETTING = re.compile(rf"\s*(rows|columns|mines)\s*:\s*({NUMBER})\s*", re.IGNORECASE)


def grid_in(lines: list[Line], wanted: str) -> list[Line]:
    """The wanted section, or else the other, under a size line. Any other text stays as it is."""
    names = [line.text.strip().lower() for line in lines]
    section = next((name for name in (wanted, *SECTIONS) if name in names), None)
    if section is None:
        return lines
    below = lines[names.index(section) + 1 :]
    rows = list(takewhile(lambda line: not line.text.lstrip().startswith("["), below))
    found = {m[1].lower(): m[2] for line in lines if (m := SETTING.fullmatch(line.text))}
    if not {"rows", "columns"} <= found.keys():
        return lines
    size = " x ".join(found[key] for key in ("rows", "columns", "mines") if key in found)
    return [Line(next(line.number for line in lines if SETTING.fullmatch(line.text)), size), *rows]
