"""From a typed line to a command and its checked arguments."""

import re
from typing import Any

from engine.console.commands import BY_NAME, CLEAR_MARK, SET_FLAG, Command
from engine.console.input.arguments import CELLS, Typed, example_cell, split_words
from engine.console.input.piped import too_long
from engine.console.input.words import brief, closest, narrow, quote
from engine.console.reply import Refusal
from engine.grid import MAX_SIDE, Grid
from engine.terms import LEVELS

NAME_FIRST = re.compile(r"[A-Za-z]+|\?")
CELL_FIRST = re.compile(r"([-0-9(][-0-9\s,()]*)([A-Za-z]+|[#@?]|)(.*)", re.DOTALL)
LAST_WORD = {**BY_NAME, "": BY_NAME["reveal"], "#": SET_FLAG, "@": CLEAR_MARK}
MOVES = {name: command for name, command in BY_NAME.items() if command.arguments is CELLS}
INDEX_OF = {str(index + 1): index for index in range(MAX_SIDE)}
# Not commands, but what people try first.
OTHER_WORDS = {
    **dict.fromkeys(["o", "open", "dig", "click"], "r"),
    **dict.fromkeys(["unflag", "mine"], "f"),
    **{level: f"new {level}" for level in LEVELS},
    "solve": "auto",
    "reset": "restart",
}
UNDECODABLE = re.compile("[\0\ufffd\udc80-\udcff]")


def parse(line: str, grid: Grid) -> tuple[Command, Any] | None:
    """The line's command and arguments, or None for an empty line or a comment."""
    # Nearly every line of a script is spelled like "r 3 4", and three look-ups will read that.
    name, _, cell = line.partition(" ")
    row, _, col = cell.partition(" ")
    i, j = INDEX_OF.get(row, MAX_SIDE), INDEX_OF.get(col, MAX_SIDE)
    if i < grid.rows and j < grid.cols and name in MOVES:
        return MOVES[name], [i * grid.cols + j]
    return parse_any(line, grid)


def parse_any(line: str, grid: Grid) -> tuple[Command, Any] | None:
    if too_long(line):
        raise Refusal("line_too_long", "the line is over 64 KiB long. Split it into shorter ones.")
    text = narrow(line).lstrip()
    if not text or text[0] == "#":
        return None
    try:
        command, typed = _split(text, line[-len(text) :], grid)
        return command, command.arguments.read(typed, grid)
    except Refusal:
        # Whatever else is wrong with such a line, its encoding is the cause.
        if garbled := UNDECODABLE.search(text.partition("#")[0]):
            message = f"the line holds {quote(garbled[0])}, which is not text. Save it as UTF-8."
            raise Refusal("bad_text", message) from None
        raise


def _split(text: str, untouched: str, grid: Grid) -> tuple[Command, Typed]:
    if match := NAME_FIRST.match(text):
        name, end = match[0].lower(), match.end()
        words = split_words(text[end:])
        if name == "?" and not words:
            name = "help"
        if name not in BY_NAME:
            raise _unknown(name, " ".join(words), grid)
        if BY_NAME[name].arguments.names_file and text[end : end + 1].strip():
            raise _unknown(text.split()[0], "", grid)  # "save1" or "save.txt" names no file
        return BY_NAME[name], Typed(name, words, untouched[end:])
    if match := CELL_FIRST.fullmatch(text):
        return _split_cell_first(split_words(match[1]), match[2].lower(), match[3].strip(), grid)
    raise _unknown(text.split()[0], "", grid)


def _split_cell_first(words: list[str], name: str, rest: str, grid: Grid) -> tuple[Command, Typed]:
    """`3 4`, `3 4 f`, and the C game's `3 4 0`, `3 4 #` and `3 4 @`."""
    if len(words) % 2 and words[-1] == "0" and len(words) > 1 and name in ("", "#"):
        return BY_NAME["reveal"], Typed("r", words[:-1] + split_words(name + rest), "")
    cells = brief(" ".join(words))
    if name == "#" and rest and not rest.startswith("#"):
        raise Refusal(
            "ambiguous",
            f"after a bare cell, # could be a flag or a comment. "
            f"Write f {cells} # text to flag it, or r {cells} # text to reveal it.",
        )
    command = LAST_WORD.get(name)
    if command is None or not command.arguments.names_cells:
        fix = f"Try r {cells} to reveal or f {cells} to flag."
        raise Refusal("unknown_command", f"{quote(name)} is not a move. {fix}")
    shown = name if name in BY_NAME else command.name[0]
    return command, Typed(shown, words + split_words(rest), "")


def _unknown(name: str, rest: str, grid: Grid) -> Refusal:
    guess = OTHER_WORDS.get(name) or closest(name, BY_NAME)
    if len(name) == 2 and name[0] in BY_NAME and rest[:1].isdigit():  # a slip such as "rr 3 4"
        guess = name[0]
    if guess:
        fix = f"Did you mean {brief(f'{guess} {rest}'.strip(), 40)}?"
    else:
        fix = f"Try r {example_cell(grid)}, or help."
    return Refusal("unknown_command", f"{quote(name)} is not a command. {fix}")
