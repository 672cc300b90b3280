"""Stage 1: one spelling for things that are written in many ways. It gives only one result.

    │ ① ② │              becomes    | 1 2 |
    [#][1]                           #  1
    [[-1, 2], [0, 1]]               |-1| 2|
                                    |0| 1|

Where it can, a mark gives way to a space, so that the columns stay in line.
"""

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from ...terms import MAX_SIDE
from ..lines import Line
from .drafts import RULE

EMPTY_BOX = "\N{BALLOT BOX}"  # stands for a cell that is written as [ ]
BOX_DRAWING = range(0x2500, 0x2580)
UPRIGHT_BARS = "│┃║┆┇┊┋╎╏"
UNSEEN = ("Mn", "Me", "Cf")  # Unicode's categories for marks that take no room
QUOTING = re.compile(r"^(> ?)+")


def tidy(lines: list[Line]) -> list[Line]:
    lines = _with_arrays_as_rows(_without_quoting(lines))
    return [Line(line.number, _tidy_text(line.text)) for line in lines]


def _without_quoting(lines: list[Line]) -> list[Line]:
    """A mail puts > before each line that it quotes. A game's prompt may be a > too."""
    return [Line(line.number, QUOTING.sub("", line.text, count=1)) for line in lines]


# ---- Characters


class PlainCharacters(dict[int, str]):
    """A table for `str.translate`, which fills itself with the characters that it is asked for."""

    def __missing__(self, code: int) -> str:
        self[code] = _plain_character(chr(code))
        return self[code]


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if character.isdigit():  # in any script, and circled or raised
        return str(unicodedata.digit(character))
    if character in UPRIGHT_BARS:
        return "|"
    if ord(character) in BOX_DRAWING:
        return RULE
    if category == "Pd":  # a dash of any length
        return "-"
    if category == "Zs":  # a space of any width
        return " "
    if category in UNSEEN:
        return ""
    return character


PLAIN_CHARACTERS = PlainCharacters()


# ---- What stands round a cell or a label

CHAT_CODE = re.compile(r":(\w{3,30}):")  # such as :bomb:
CHAT_DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
SPOILERS = re.compile(r" *(\|\| ?[^| ] ?\|\| *){2,}")  # a chat program hides cells as ||1||||2||
BOLD = re.compile(r"(?<=[| ])\*\*(\w+)\*\*(?= ?\|)")  # such as | **1** | in Markdown
LABELLED_IN_WORDS = re.compile(r" *(row ?|col ?|r|c)[0-9]+\W+\S", re.IGNORECASE)  # Row 1: # #
LABEL_WORD = re.compile(r"\b(row ?|col ?|r|c)(?=[0-9])", re.IGNORECASE)
ROW_IN_BRACKETS = re.compile(
    r"""
    (?P<label> [\w :]{0,8} )                # 0
    [\[{(] (?P<cells> [^][{}()]{3,} ) [])}] # [1, 0, 0]
    ,? \s*
    """,
    re.VERBOSE,
)
ROW_IN_QUOTES = re.compile(r'"(?P<cells>[^"]{2,})",?')
WRAPPERS = "[](){}\"'`"


def _tidy_text(text: str) -> str:
    if not text.isascii():
        text = text.translate(PLAIN_CHARACTERS)
    text = _without_markup(text)
    if LABELLED_IN_WORDS.match(text):
        text = LABEL_WORD.sub(lambda word: " " * len(word[0]), text)
    return _without_wrappers(text)


def _without_markup(text: str) -> str:
    """The text as a chat program or a Markdown page would show it."""
    if ":" in text:
        text = CHAT_CODE.sub(_chat_sign, text)
    if SPOILERS.fullmatch(text):
        text = text.replace("|", " ")
    if text.count("|") > 2:
        text = BOLD.sub(r"  \1  ", text)
    return text


def _without_wrappers(text: str) -> str:
    """Brackets and quotes are taken off: first those round the row, then those round its cells."""
    bracketed = ROW_IN_BRACKETS.fullmatch(text)
    if bracketed and "," in bracketed["cells"]:
        text = bracketed["label"].strip() + _barred(bracketed["cells"])
    elif bracketed:
        text = f"{bracketed['label']}|{bracketed['cells']}|"
    quoted = ROW_IN_QUOTES.fullmatch(text)
    if quoted:
        text = quoted["cells"]

    text = text.replace("[ ]", f" {EMPTY_BOX} ").replace("[]", f" {EMPTY_BOX}")
    for wrapper in WRAPPERS:
        text = text.replace(wrapper, " ")
    return text


def _chat_sign(code: re.Match[str]) -> str:
    """What a chat program shows for a code such as :one: or :bomb:."""
    name = code[1].replace("_", " ").replace("boom", "collision symbol")
    if name in CHAT_DIGITS:
        return str(CHAT_DIGITS.index(name))
    for official_name in (name, f"large {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(official_name)
    return code[0]


# ---- Arrays, as Python, JSON, Java and numpy print them

ARRAY_START = re.compile(
    r"""
    (?: .{1,60}? [=:] )? \s*                # board =
    (?: [\w.]{1,20} (?=\() )?               # np.array
    (?P<array>
          [\[{(] \s* [\[{(]                 # [[        a list of lists
        | \[ \s* ["']                       # ["        a list of strings, which are rows
          (?! -[0-9]['"] )                  #           unless the first is a cell, such as "-1",
          [^"']{2}                          # *.        or has only one character
        | [\[{] \s* $                       # [         either, on the lines below
    )
    """,
    re.VERBOSE,
)
LONGEST_START = 200  # characters
BRACKET = re.compile(r"[][{}()]")
STRING = re.compile(r""" " ([^"]*) " | ' ([^']*) ' """, re.VERBOSE)
# No cell follows a list's last comma, unless two spaces do: Java's "[1,  ]" ends in a blank cell.
LAST_COMMA = re.compile(r",( ?|\s*\n\s*)$")
SPELLED_ITEMS = {"true": "1", "false": "0", "none": "", "null": "", "nan": ""}
# The library ms-toollib writes 10 for a hidden cell, 11 for a sure mine and 12 for a safe cell.
TOOLLIB_ITEMS = {"10": ".", "11": "F", "12": "."}


def _with_arrays_as_rows(lines: list[Line]) -> list[Line]:
    result = []
    index = 0
    while index < len(lines):
        array = _array_at(lines, index)
        if array:
            result += _rows_of_array(array)
            index += len(array)
        else:
            result.append(lines[index])
            index += 1
    return result


def _array_at(lines: list[Line], first: int) -> list[Line]:
    """The lines of the array that starts in this line, from its first bracket on. Empty if none."""
    line = lines[first]
    has_bracket = "[" in line.text or "(" in line.text or "{" in line.text  # a quick test first
    start = ARRAY_START.match(line.text[:LONGEST_START]) if has_bracket else None
    if start is None:
        return []
    array = [Line(line.number, line.text[start.start("array") :])]
    depth = _depth_gained(array[0])
    index = first + 1
    while depth > 0 and index < len(lines):
        array.append(lines[index])
        depth += _depth_gained(lines[index])
        index += 1
    if depth != 0:
        raise array[-1].fault("the array's brackets do not match: it may be cut off")
    return array


def _depth_gained(line: Line) -> int:
    opened = sum(line.text.count(bracket) for bracket in "[{(")
    closed = sum(line.text.count(bracket) for bracket in "]})")
    return opened - closed


def _rows_of_array(array: list[Line]) -> list[Line]:
    """Each innermost list is a row. If there is no list inside another, each string is one."""
    text = "\n".join(line.text for line in array)
    rows = []
    line_number = array[0].number
    # Each round looks at the text between one bracket and the next.
    for left, right in pairwise(BRACKET.finditer(text)):
        between = text[left.end() : right.start()]
        is_innermost = left[0] in "[{(" and right[0] in "]})"
        if is_innermost:
            is_whole_array = left.start() == 0
            if is_whole_array and STRING.search(between):
                return _strings_in(array)
            row = Line(line_number, _barred(between))
            rows.append(row)
            row.check_height(len(rows))  # too many rows are refused at once
        line_number += between.count("\n")
    return rows


def _strings_in(array: list[Line]) -> list[Line]:
    rows = []
    for line in array:
        for string in STRING.finditer(line.text):
            rows.append(Line(line.number, string[0][1:-1]))
            line.check_height(len(rows))
    return rows


def _barred(items: str) -> str:
    """The items of one list as a row with bars, in which no cell can be mistaken."""
    if "," in items:
        cells = LAST_COMMA.sub("", items).split(",", maxsplit=MAX_SIDE)
    else:
        cells = items.split(maxsplit=MAX_SIDE)
    plain = {cell: _plain_item(cell) for cell in set(cells)}
    return "|" + "|".join([plain[cell] for cell in cells]) + "|"


def _plain_item(item: str) -> str:
    item = item.strip().strip("\"'")
    if re.fullmatch(r"-?[0-9]+\.0*", item):  # numpy writes 1 as "1."
        item = item.partition(".")[0]
    item = SPELLED_ITEMS.get(item.lower(), item)
    return TOOLLIB_ITEMS.get(item, item) or " "
