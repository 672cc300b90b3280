"""From the arguments of `mines solve` to its answer, and to the prompt where a person is."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..checks import check_size
from ..console import channels
from ..console.arguments import parse_size
from ..console.files import read_file, unreadable
from ..console.lines import ask, typed_lines
from ..console.options import (
    Parser,
    add_interactive,
    add_signs,
    named_signs,
    number,
    option_type,
    read_sign_options,
)
from ..console.outputs import Transcript, write_lines
from ..console.paste import whole_input
from ..formats.detect import read_position
from ..formats.own_screen import open_edges_beside
from ..formats.results import (
    Ambiguous,
    Contradiction,
    Flawed,
    FormatError,
    NoPosition,
    Position,
)
from ..grid import ALL_EDGES
from ..repl import OK, play
from ..screen.boards import Style
from ..screen.wrapping import wrapped
from ..terms import LEVELS, Refusal
from ..view import View
from ..wording.phrases import command_line
from .answer import SolveSession, answer, answer_fields, answer_in_parts
from .prompt import SOLVE_COMMANDS

PASTE = "position: a digit for an open cell, . for a hidden one and F for a flag"
SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})(?:[x/]([0-9]{1,9}))?")


def main(argv: Sequence[str]) -> int:
    options = _parser().parse_intermixed_args(argv)
    options.edges = ALL_EDGES * options.part if options.walls is None else options.walls
    interactive = channels.is_interactive(options)
    pasted = _blank(options.words) or _read(options, interactive)
    if options.mines is not None:
        pasted = pasted.with_total(options.mines)
    pasted = pasted._replace(open_edges=options.edges or pasted.open_edges)
    style = Style(interactive, classic=options.theme == "classic")
    session = SolveSession(pasted, SOLVE_COMMANDS, style)
    notes = [pasted.note] if pasted.note else []
    if interactive:
        return _stay_open(session, notes)
    if options.json:
        message = " ".join([*notes, session.about_edges()]).strip()
        write_lines([json.dumps(answer_fields(session) | {"message": message})])
    else:
        for reply in answer_in_parts(session, notes):
            Transcript(session).show(reply)
    return OK


def _stay_open(session: SolveSession, notes: list[str]) -> int:
    with session.progress.shown():
        reply = answer(session, notes)
    session.remember(reply)
    with channels.output_for_person(session) as output:
        output.show(reply)
        return play(session, typed_lines(session), output)


def _parser() -> Parser:
    about = "The safe cells and sure mines of a position, and the easiest move with its proof."
    parser = Parser("mines solve", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="FILE", help="without one, paste it; or a level, to fill in")
    add("--mines", type=number, metavar="N", help="the mines on the whole board, flagged or not")
    add("--part", action="store_true", help="the board goes on beyond every edge")
    about = "it is a part, with these real edges, as in top,left"
    add("--walls", type=option_type(open_edges_beside), metavar="EDGES", help=about)
    add_signs(parser)
    add("--json", action="store_true", help="print the answer as one JSON object")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")
    add_interactive(parser)
    return parser


def _blank(words: list[str]) -> Position | None:
    """A board to fill in, if the words are a level or a size, and no file's name."""
    is_size = len(words) > 1 or (words and (words[0].lower() in LEVELS or SIZE.fullmatch(words[0])))
    if not is_size or (len(words) == 1 and os.path.isfile(words[0])):
        return None
    try:
        if sides := SIZE.fullmatch(" ".join(words)):
            rows, cols, mines = int(sides[1]), int(sides[2]), int(sides[3]) if sides[3] else None
            check_size(rows, cols, mines or 0)
        else:
            rows, cols, mines = parse_size(words)
    except ValueError as error:
        raise Refusal("bad_size", f"give one file, or a size: {error}") from None
    view = View(rows, cols, mines, "." * (rows * cols))
    return Position(view, f"Fill in what your game shows, as in {view.grid.example_cell()} = 2.")


def _read(options: Namespace, interactive: bool) -> Position:
    """A person keeps a position that has a slip in it."""
    name = "".join(options.words) or "-"
    read = partial(read_position, name=name, signs=named_signs(options), open_edges=options.edges)
    data = read_file(name) if name != "-" else whole_input(PASTE, read, interactive)
    try:
        return _read_asking(partial(read, data)) if interactive else read(data)
    except Contradiction as error:  # the answer says what is wrong
        return error.position
    except FormatError as error:
        if interactive and isinstance(error, Flawed):
            return error.position._replace(note=f"In the paste, {error}.")
        play_it = f"To play it: {command_line(['mines', '--board', name])}"
        raise unreadable("solve", name, error, play_it * isinstance(error, NoPosition)) from None


def _read_asking(read: "partial[Position]") -> Position:
    """Where several readings fit, a person can choose one without pasting again."""
    while True:
        try:
            return read()
        except Ambiguous as doubt:
            write_lines(wrapped([f"In the paste, {doubt}"]))
            typed = ""
            with suppress(EOFError):
                typed = ask("Type those options, or Enter to give up> ").strip("( )")
            if not typed:
                raise
            with suppress(Refusal):
                read = partial(read, signs=read_sign_options("solve", typed))
