"""RAWVF, a replay as text. Only its board is read.

    Width: 4
    Height: 3
    Mines: 2
    Board:
    *000
    0000
    00*0
    Events:
    0.00 lc 1 1

A line of the form `Key: value` is a setting. A real file has many more, such as `Player:`.
"""

import re

from ..terms import Board
from ..wording.text import quote
from .lines import NUMBER, Line, check_signs, filled, joined, marked
from .results import FormatError, Found

SETTING = re.compile(r"(?P<key>\w{1,20}) *:")
TELLTALE_KEYS = {"width", "height", "board", "events"}
ENOUGH_KEYS = 3  # so that a replay which lacks one is still told what is wrong with it

SIGNS = "*0."
USUAL_SIGNS = "* is a mine and 0 is safe"


def is_rawvf(lines: list[Line]) -> bool:
    keys = {_key_of(line) for line in filled(lines)}
    return "rawvf_version" in keys or len(keys & TELLTALE_KEYS) >= ENOUGH_KEYS


def read_rawvf(lines: list[Line]) -> Found:
    lines = _before_events(filled(lines))
    width_line, width = _number_setting(lines, "Width")
    height_line, height = _number_setting(lines, "Height")
    width_line.check_width(width)
    height_line.check_height(height)

    rows = _board_rows(lines)
    height_line.check_shape(rows, height, width)
    check_signs(rows, SIGNS, USUAL_SIGNS)
    layout = marked(joined(rows), "*")
    if any(_key_of(line) == "mines" for line in lines):  # the board can do without it
        mines_line, mines = _number_setting(lines, "Mines")
        mines_line.check_count(mines, layout)
    return Found(Board(height, width, layout), "RAWVF replay")


def _before_events(lines: list[Line]) -> list[Line]:
    for index, line in enumerate(lines):
        if _key_of(line) == "events":
            return lines[:index]
    return lines


def _board_rows(lines: list[Line]) -> list[Line]:
    """The lines under `Board:`, up to the next setting or the first event."""
    heading = lines.index(_setting(lines, "Board"))
    rows = []
    for line in lines[heading + 1 :]:
        is_event = " " in line.text  # some programs write no `Events:` above them
        if is_event or _key_of(line):
            break
        rows.append(line)
    return rows


def _key_of(line: Line) -> str:
    """The key of a setting, in lower case. It is empty for any other line."""
    setting = SETTING.match(line.text)
    return setting["key"].lower() if setting else ""


def _setting(lines: list[Line], key: str) -> Line:
    """The one line that has this key."""
    settings = [line for line in lines if _key_of(line) == key.lower()]
    if not settings:
        raise FormatError(f'this RAWVF replay has no "{key}:" line')
    if len(settings) > 1:
        raise settings[1].fault(f'"{key}:" was already given on line {settings[0].number}')
    return settings[0]


def _number_setting(lines: list[Line], key: str) -> tuple[Line, int]:
    """The line that has this key, and the number on it."""
    line = _setting(lines, key)
    value = line.text.partition(":")[2].strip()
    if not re.fullmatch(NUMBER, value):
        raise line.fault(f"{key} must be a whole number, not {quote(value)}")
    return line, int(value)
