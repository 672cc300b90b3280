"""From the options of `mines solve` to its answer, and to the prompt where a person is."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain

from ..checks import check_size
from ..console import channels
from ..console.arguments import parse_size
from ..console.lines import typed_lines
from ..console.options import Parser, add_interactive, add_signs, named_signs, number, option_type
from ..console.outputs import Transcript, write_lines
from ..formats.results import Position
from ..formats.told import edges_named
from ..grid import ALL_EDGES
from ..repl import OK, play
from ..screen.boards import Style
from ..terms import LEVELS, Refusal
from ..view import View
from .answer import answer_as_json, answer_for_a_person, answer_for_a_pipe
from .pasting import ask_if_whole, position_in, text_of
from .prompt import SOLVE_COMMANDS
from .session import SolveSession

SIZE = re.compile(
    r"""
    (?P<rows> [0-9]{1,9} ) x (?P<cols> [0-9]{1,9} )     # 16x30
    (?: [x/] (?P<mines> [0-9]{1,9} ) )?                 # /99
    """,
    re.VERBOSE,
)


def main(argv: Sequence[str]) -> int:
    options = _parser().parse_intermixed_args(argv)
    interactive = channels.is_interactive(options)
    style = Style(interactive, classic=options.theme == "classic")

    data = b""
    if _is_a_size(options.words):
        pasted = _blank_board(options.words)
    else:
        name = options.words[0] if options.words else "-"
        data = text_of(name, interactive)
        pasted = position_in(data, name, named_signs(options), interactive)
    pasted = _as_stated(pasted, options)

    if interactive:
        return _stay_open(pasted, data, style)
    session = SolveSession(pasted, SOLVE_COMMANDS, style)
    if options.json:
        write_lines([json.dumps(answer_as_json(session, pasted.note))])
    else:
        for reply in answer_for_a_pipe(session, pasted.note):
            Transcript(session).show(reply)
    return OK


def _parser() -> Parser:
    about = "The safe cells and sure mines of a position, and the easiest move with its proof."
    parser = Parser("mines solve", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="FILE", help="without one, paste it; or a level, to fill in")
    add("--mines", type=number, metavar="N", help="the mines on the whole board, flagged or not")

    add_edges = parser.add_mutually_exclusive_group().add_argument
    add_edges("--whole", action="store_true", help="it is the whole board: every edge is a wall")
    add_edges("--part", action="store_true", help="the board goes on beyond every edge")
    about = "it is a part, with these real edges, as in top,left"
    add_edges("--walls", type=option_type(edges_named), metavar="EDGES", help=about)

    add("--json", action="store_true", help="print the answer as one JSON object")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")
    add_interactive(parser)
    add_signs(parser.add_argument_group("how to read the paste"))
    return parser


def _as_stated(pasted: Position, options: Namespace) -> Position:
    """The options overrule what a file says of its total and its edges."""
    if options.mines is not None:
        pasted = pasted.with_total(options.mines)
    if options.whole:
        return pasted._replace(open_edges=0)
    if options.walls is not None:
        return pasted._replace(open_edges=ALL_EDGES - options.walls)
    if options.part:
        return pasted._replace(open_edges=ALL_EDGES)
    return pasted


def _is_a_size(words: list[str]) -> bool:
    """Whether these words ask for a board to fill in. A file of that name comes first."""
    if not words:
        return False
    if len(words) > 1:  # a file's name is one word, so these must be a size, as in 9 9 10
        return True
    if os.path.isfile(words[0]):
        return False
    return words[0].lower() in LEVELS or SIZE.fullmatch(words[0]) is not None


def _blank_board(words: list[str]) -> Position:
    size = SIZE.fullmatch(" ".join(words))
    try:
        if size:
            rows, cols = int(size["rows"]), int(size["cols"])
            mines = int(size["mines"]) if size["mines"] else None
            check_size(rows, cols, mines or 0)
        else:
            level = parse_size(words)
            rows, cols = level.rows, level.cols
            mines = level.mines
    except ValueError as error:
        raise Refusal("bad_size", f"give one file, or a size: {error}") from None
    view = View(rows, cols, mines, "." * (rows * cols))
    return Position(view, f"Fill in what your game shows, as in {view.grid.example_cell()} = 2.")


def _stay_open(pasted: Position, data: bytes, style: Style) -> int:
    typed_ahead = []  # lines with their numbers. One that was typed before the prompt has number 0
    if pasted.is_extent_unknown():
        heard = ask_if_whole(pasted)
        pasted = heard.position
        if heard.command:
            typed_ahead.append((0, heard.command))

    session = SolveSession(pasted, SOLVE_COMMANDS, style)
    session.own_contents = (data,)
    with session.progress.shown():
        reply = answer_for_a_person(session, pasted.note)
    session.remember(reply)
    with channels.output_for_person(session) as output:
        output.show(reply)
        return play(session, chain(typed_ahead, typed_lines(session)), output)
