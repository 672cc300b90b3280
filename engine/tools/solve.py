"""From the arguments of `mines solve` to its answer, and to the prompt where a person is."""

import json
from argparse import Namespace
from collections.abc import Sequence

from engine.commands.solving import (
    SOLVE_COMMANDS,
    SolveSession,
    answer,
    answer_fields,
    answer_in_parts,
)
from engine.console import channels
from engine.console.files import impossible, read_file, unreadable, whole_input
from engine.console.interpreter import OK, Interpreter
from engine.console.lines import prompted_lines
from engine.console.options import Parser, add_interactive, add_signs, named_signs, number
from engine.console.transcript import Transcript, write_lines
from engine.formats.detect import read_position
from engine.formats.reading import Contradiction, FormatError, NoPosition, Position
from engine.screen.boards import Style
from engine.view import View
from engine.wording.phrases import command_line


def main(argv: Sequence[str], play: channels.Loop) -> int:
    options = _parser().parse_args(argv)
    interactive = channels.is_interactive(options)
    channels.check_for_rich(options, interactive)
    view, note = _read(options, interactive)
    if options.mines is not None:
        view = View(view.rows, view.cols, options.mines, view.cells)
    style = Style(interactive, classic=options.theme == "classic")
    session = SolveSession(view, SOLVE_COMMANDS, style)
    notes = [note] if note else []
    if interactive:
        return _stay_open(session, notes, play)
    if options.json:
        write_lines([json.dumps(answer_fields(session) | {"message": note})])
    else:
        for reply in answer_in_parts(session, notes):
            Transcript(session).show(reply)
    return OK


def _stay_open(session: SolveSession, notes: list[str], play: channels.Loop) -> int:
    with session.progress.shown():
        reply = answer(session, notes)
    session.drawn, session.more = reply, reply.more
    with channels.output_for_person(session) as output:
        output.show(reply)
        return play(prompted_lines(session), Interpreter(session), output)


def _parser() -> Parser:
    about = "The safe cells and sure mines of a position, and the easiest move with its proof."
    parser = Parser("mines solve", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="without one, paste or pipe it in")
    add("--mines", type=number, metavar="N", help="the mines on the whole board, flagged or not")
    add_signs(parser)
    add("--json", action="store_true", help="print the answer as one JSON object")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")
    add_interactive(parser)
    return parser


def _read(options: Namespace, interactive: bool) -> Position:
    def read(data: bytes) -> Position:
        return read_position(data, options.file, named_signs(options))

    is_file = options.file != "-"
    data = read_file(options.file) if is_file else whole_input("position", read, interactive)
    try:
        return read(data)
    except Contradiction as error:
        raise impossible(str(error)) from None
    except FormatError as error:
        play_it = f"To play it: {command_line(['mines', '--board', options.file])}"
        fix = play_it * isinstance(error, NoPosition)
        raise unreadable("solve", options.file, error, fix) from None
