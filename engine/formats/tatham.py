"""The game IDs and saved games of Mines, in Simon Tatham's puzzle collection.

    4x3:3,0,mfa3

Before the colon come the settings: this board is 4 wide and 3 high. After it comes the description:
the cell at x=3, y=0 starts open, and "fa3" is the layout, masked. masking.py explains those digits.

An ID such as `9x9n10#123` or `9x9:r10,u,5e1f` gives only what the other program needs to deal a
board. It is recognised too, so that the player can be told how to get the full one.
"""

import re
from urllib.parse import unquote

from ..terms import Board, Layout
from ..wording.text import is_number, quote
from .lines import MOST_DIGITS, NUMBER, Line, filled
from .masking import HEX_DIGITS, digits_for, obscure, read_plain, unobscure
from .results import FormatError, Found

# IDs are put into lower case before they meet these patterns.
GAME_ID = r"""
    (?P<settings>
        (?P<width>[0-9]+)                           # 4
        (?: x (?P<height>[0-9]+) )?                 # x3      left out if the board is square
        (?: n (?P<mines>[0-9]+) )?                  # n2      the number of mines
        a?                                          # a       the board may need guesses
        (?: x (?P<x>[0-9]+) y (?P<y>[0-9]+) )?      # x3y0    a cell that starts open
        a?                                          # a       the same letter may come last
    )
    (?P<rest> [:\#] .* )?                           # :3,0,mfa3 or #123
"""
DESCRIPTION = rf"""
    :
    (?: (?P<x>{NUMBER}) , (?P<y>{NUMBER}) , )?      # 3,0,    a cell that starts open
    (?P<masking> [mu]? )                            # m       masked; u or no letter is plain
    (?P<digits> .* )                                # fa3
"""
LABEL = r"""
      https?:// [^\#\s]* \#                         # https://example.org/mines.html#
    | (?: game [ ] )? id: [ ]*                      # game id:
"""
LONGEST_PASTE = 600_000  # characters. The ID of a 1000x1000 board has 250,000 digits.
FEWEST_BARE_DIGITS = 3  # with fewer, the time 12:30 would pass for an ID

SAVE_MARK = "SAVEFILE:"  # a saved game starts with this


def write_id(board: Board) -> str:
    start = ""
    if board.start is not None:
        y, x = divmod(board.start, board.cols)
        start = f"{x},{y},"
    return f"{board.cols}x{board.rows}:{start}m{obscure(board.layout)}"


# ---- Telling an ID, even a damaged one, from a title or a file's name


def is_id(text: str) -> bool:
    """Whether this text, standing alone, is meant as an ID."""
    text = _unwrapped(text)
    return _is_surely_id(text) or _is_barest_id(text)


def id_lines(lines: list[Line]) -> list[Line]:
    """The lines that hold an ID."""
    lines = filled(lines)
    if len(lines) == 1:
        return lines if is_id(lines[0].text) else []
    ids = []
    for line in lines:
        text = _unwrapped(line.text)
        is_title = " " in text or line.text.endswith(":")  # such as "9x9: week 3"
        if not is_title and _is_surely_id(text):
            ids.append(line)
    return ids


def _is_surely_id(text: str) -> bool:
    """The less that the settings say, the more the rest must look like that of an ID."""
    game_id = re.fullmatch(GAME_ID, text, re.VERBOSE)
    if game_id is None:
        return False
    rest = game_id["rest"] or ""
    if rest.startswith("#") and "." in rest:
        return False  # a file's name, such as 9x9#2.txt
    if game_id["mines"]:
        return True
    if game_id["height"]:
        return rest != ""  # 9x9 alone is only a size
    if re.match(":r[0-9]+,", rest):
        return True  # a board that is still to be dealt, such as 9:r10,u,5e1f
    description = re.fullmatch(DESCRIPTION, rest, re.VERBOSE)
    if description is None:
        return False
    return description["masking"] != "" and _is_hex(description["digits"])


def _is_barest_id(text: str) -> bool:
    """Such as `4:8020`, with one side and no letter. Among other lines it is a numbered row."""
    side, colon, rest = text.partition(":")
    description = re.fullmatch(DESCRIPTION, colon + rest, re.VERBOSE)
    if description is None or not is_number(side):
        return False
    digits = description["digits"]
    return len(digits) >= FEWEST_BARE_DIGITS and _is_hex(digits)


def _is_hex(text: str) -> bool:
    return text != "" and set(text) <= set(HEX_DIGITS)


def _unwrapped(text: str) -> str:
    """The text in lower case, without the quotes, label or web address that it was pasted with."""
    text = text[:LONGEST_PASTE].strip().strip("\"'`<>").lower()
    label = re.match(LABEL, text, re.VERBOSE)
    if label is None:
        return text
    return unquote(text[label.end() :])  # a web address spells the colon as %3a


# ---- Reading an ID


def read_ids(lines: list[Line]) -> Found:
    """The board of the first ID among these lines."""
    ids = id_lines(lines)
    first = ids[0]
    text = _unwrapped(first.text).replace(" ", "")
    below = [line for line in filled(lines) if line.number > first.number]
    board = _read_id(text, first, below)
    note = ""
    if len(ids) > 1:
        note = f"The file holds {len(ids)} game IDs; this is the first."
    return Found(board, "Tatham game ID", note, is_one_of_several=len(ids) > 1)


def _read_id(text: str, line: Line, below: list[Line]) -> Board:
    """The ID stood on `line`, which is blamed for any fault. It may go on in the lines below."""
    settings, description = _parts_of(text, line)
    cols = int(settings["width"])
    rows = int(settings["height"] or cols)
    line.check_sides(rows, cols)

    try:
        layout = _layout_in(description, below, rows * cols)
    except FormatError as error:
        raise line.fault(str(error)) from None
    if settings["mines"]:
        line.check_count(int(settings["mines"]), layout)

    # Either part of the ID may name a cell that starts open.
    if description["x"]:
        x, y = int(description["x"]), int(description["y"])
    elif settings["x"]:
        x, y = int(settings["x"]), int(settings["y"])
    else:
        return Board(rows, cols, layout)
    if x >= cols or y >= rows:
        raise line.fault(f"the starting cell {x},{y} is off the board (x,y count from 0)")
    cell = y * cols + x
    if layout[cell] == 1:
        raise line.fault(f"the starting cell {x},{y} is a mine: the ID may be mistyped")
    return Board(rows, cols, layout, start=cell)


def _parts_of(text: str, line: Line) -> tuple[re.Match[str], re.Match[str]]:
    """The settings and the description of an ID, as matches of GAME_ID and DESCRIPTION."""
    game_id = re.fullmatch(GAME_ID, text, re.VERBOSE)
    if game_id is None or _has_huge_number(game_id["settings"]):
        raise line.fault(f"{quote(text)} is not a game ID, which looks like 4x3:1,1,mfa3")
    rest = game_id["rest"] or ""
    description = re.fullmatch(DESCRIPTION, rest, re.VERBOSE)
    if description is None or rest.startswith(":r"):
        raise line.fault(
            "this ID holds the generator's settings, not the mines. In Tatham's Mines, "
            "open a cell, then copy the full ID from Game > Specific"
        )
    return game_id, description


def _has_huge_number(settings: str) -> bool:
    return any(len(number) > MOST_DIGITS for number in re.findall("[0-9]+", settings))


def _layout_in(description: re.Match[str], below: list[Line], size: int) -> Layout:
    digits = description["digits"]
    for line in below:  # a mail program may have broken the digits into several lines
        if len(digits) >= digits_for(size) or not _is_hex(line.text):
            break
        digits += line.text
    if description["masking"] == "m":
        return unobscure(digits, size)
    return read_plain(digits, size)


# ---- Reading a saved game. Its lines are KEY:LENGTH:VALUE, and two of them make up an ID:
#
#     GAME    :5:Mines
#     CPARAMS :5:4x3n2
#     DESC    :8:3,0,mfa3


def read_board_of_saved_game(lines: list[Line]) -> Found:
    game = _field(lines, "GAME")
    if game.text != "Mines":
        raise game.fault(f"this is a saved game of {quote(game.text)}, not of Mines")
    settings = _field(lines, "CPARAMS")
    description = _field(lines, "DESC")
    text = f"{settings.text}:{description.text}".lower()
    board = _read_id(text, description, below=[])
    return Found(board, "Tatham saved game", "Only its board is read, not its moves.")


def _field(lines: list[Line], key: str) -> Line:
    """The first line with this key, cut down to its value."""
    for line in lines:
        field = re.fullmatch(rf"{key} *:{NUMBER}:(?P<value>.*)", line.text)
        if field:
            return Line(line.number, field["value"].strip())
    raise FormatError(f"this saved game of Tatham's has no {key} line")
