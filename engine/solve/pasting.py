"""Taking the position in. A person is asked what the text leaves open, or may mend a slip."""

import re
from contextlib import suppress
from typing import NamedTuple

from ..console.files import read_file, unreadable
from ..console.lines import ask
from ..console.options import read_sign_options
from ..console.outputs import write_lines
from ..console.paste import whole_input
from ..formats.detect import read_position
from ..formats.results import Contradiction, Flawed, FormatError, NoPosition, Position, Unclear
from ..formats.told import GridOptions, merged
from ..grid import ALL_EDGES
from ..screen.wrapping import wrapped
from ..terms import Refusal
from ..wording.phrases import command_line
from ..wording.text import narrow
from .answer import possible_total

WHAT_TO_PASTE = "position: a digit for an open cell, . for a hidden one and F for a flag"


def text_of(name: str, interactive: bool) -> bytes:
    """The name "-" stands for standard input."""
    if name == "-":
        return whole_input(WHAT_TO_PASTE, interactive)
    return read_file(name)


def position_in(data: bytes, name: str, options: GridOptions, interactive: bool) -> Position:
    """Raises a Refusal if there is none. A person keeps a position that has a slip in it."""
    while True:
        try:
            return read_position(data, name, options)
        except Contradiction as error:
            return error.position  # the answer says which number is wrong
        except NoPosition as error:
            play_it = command_line(["mines", "--board", name])
            raise unreadable("solve", name, error, f"To play it: {play_it}") from None
        except FormatError as error:
            if interactive and isinstance(error, Flawed):
                return error.position._replace(note=_note_on(error))
            more = _ask_for_options(error) if interactive else {}
            if not more:
                raise unreadable("solve", name, error) from None
            options = merged(options, more)


def _note_on(error: Flawed) -> str:
    note = f"In the paste, {error}."
    if error.remedies:
        note += " This prompt takes no options: start mines solve again to add one."
    return note


def _ask_for_options(error: FormatError) -> GridOptions:
    """The options that a person types. Empty if they give up, or if no option could help."""
    if not (isinstance(error, Unclear) and error.remedies):
        return {}
    write_lines(wrapped([f"In the paste, {error}."]))
    while True:
        typed = _answer_to("Type those options, or Enter to give up> ").strip("( )")
        if typed[:1].isdigit():
            typed = f"--size {typed}"
        try:
            return read_sign_options("solve", typed)
        except Refusal:
            write_lines(["Those are not options that it takes. Copy one of the brackets above."])


def _answer_to(question: str) -> str:
    with suppress(EOFError):
        return narrow(ask(question)).strip()
    return ""


# ---- Is it the whole board?

QUESTION = "Is this the whole board, and how many mines does it have?"
CHOICES = "Type the number, y or n, or press Enter if you don't know> "
YES_OR_TOTAL = re.compile(
    r"""
    (?: y | yes | whole )? [ ,]*
    (?: (?: mines [ ] )? (?P<total> [0-9]{1,9} ) (?: [ ] mines? )? )?      # 10, or y 10
    """,
    re.VERBOSE,
)
NO = ("n", "no", "part")


class Heard(NamedTuple):
    position: Position
    command: str = ""  # what was typed in place of an answer


def ask_if_whole(pasted: Position) -> Heard:
    size = f"The position is {pasted.view.rows}x{pasted.view.cols}."
    offer = possible_total(pasted, "type")
    write_lines(wrapped([f"{size} {QUESTION} {offer}".strip()]))
    typed = _answer_to(CHOICES)
    if not typed:
        return Heard(pasted)
    if typed.lower() in NO:
        return Heard(pasted._replace(open_edges=ALL_EDGES))
    answer = YES_OR_TOTAL.fullmatch(typed.lower())
    is_only_commas = typed.strip(" ,") == ""  # the pattern lets these through, but they are no yes
    if answer is None or is_only_commas:
        return Heard(pasted, command=typed)
    if answer["total"]:
        return Heard(pasted.with_total(int(answer["total"])))
    return Heard(pasted._replace(open_edges=0))
