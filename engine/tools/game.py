"""From the program's arguments to the three parts of its loop: lines, an interpreter, an output."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from engine.commands import moves
from engine.console import choosing
from engine.console.arguments import example_cell, example_place
from engine.console.choosing import Loop
from engine.console.command import Command, CommandTable
from engine.console.hosts import borrowed_streams, give_up_output, own_arguments
from engine.console.interpreter import BAD_START, INTERRUPTED, OK, Interpreter
from engine.console.options import chosen_rules, read_options
from engine.console.reply import Refusal, Reply, Response
from engine.console.session import Session
from engine.history import Game
from engine.screen.boards import Style
from engine.terms import Win

GOALS = {
    Win.FLAG: "To win, flag every mine.",
    Win.BOTH: "To win, flag every mine and open the rest.",
}


def run(argv: Sequence[str] | None, play: Loop) -> int:
    """Do what the arguments ask, and return the exit status. `play` is the loop in mines.py."""
    with borrowed_streams():
        try:
            return _dispatch(list(own_arguments() if argv is None else argv), play)
        except Refusal as refusal:
            print(f"mines: {refusal}", file=sys.stderr)
            return BAD_START
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            return OK if give_up_output(error) else BAD_START


def _dispatch(argv: list[str], play: Loop) -> int:
    """Each subcommand is imported only when it is wanted, so that a plain game starts quickly."""
    match argv:
        case ["solve", *rest]:
            from engine.tools import solve

            return solve.main(rest, play)
        case ["simulate", *rest]:
            from engine.tools import simulate

            return simulate.main(rest)
        case ["starter", *rest]:
            from engine.tools import starter

            return starter.main(rest)
        case ["check", *rest]:
            from engine.tools import check

            return check.main(rest)
        case ["worksheet", *rest]:
            from engine.tools import worksheet

            return worksheet.main(rest)
    return _play_game(read_options(argv), play)


def _play_game(options: Namespace, play: Loop) -> int:
    interactive = choosing.is_interactive(options)
    choosing.check_for_rich(options, interactive)
    session = open_session(options, interactive)
    with session.progress.shown(interactive and options.board != "-"):  # "-" asks for a paste
        first_screen = _first_screen(session, options)
    if first_screen.notes and not interactive:  # a script's output is no place for warnings
        print("mines:", *first_screen.notes, file=sys.stderr)
    with choosing.output_for(session, options) as output:
        output.show(first_screen, 0, "")
        if session.finished:
            return OK
        lines = choosing.lines_for(session)
        if not interactive or session.presentation:
            return play(lines, Interpreter(session, options.strict), output)
        from engine.console.autosave import keeping

        with keeping(session) as autosave:
            return play(lines, Interpreter(session, autosave=autosave.update), output)


def open_session(options: Namespace, interactive: bool) -> Session:
    style = Style(interactive, options.theme == "classic", options.times or interactive)
    rows, cols, mines = options.size
    game = Game(rows, cols, mines, options.seed, **chosen_rules(options))
    return Session(game, GAME_COMMANDS, style, options.seed)


def _first_screen(session: Session, options: Namespace) -> Response:
    """Raises a Refusal if the board or the script cannot be read."""
    notes = _choose_game(session, options)
    if options.lesson is not None or options.demo is not None or options.practice is not None:
        from engine.classroom.presenting import first_screen

        return first_screen(session, options, notes)
    if session.interactive and not options.resume:
        notes += _welcome(session)
    return Response("start", Reply(notes, session.board, data=session.rule_fields(), whole=True))


def _choose_game(session: Session, options: Namespace) -> list[str]:
    if options.board is not None:
        from engine.commands.files import load_at_start

        return load_at_start(session, options.board)
    if options.resume:
        from engine.commands.games import resume_latest

        return resume_latest(session)
    return []


def _welcome(session: Session) -> list[str]:
    from engine.storage import unfinished

    cell, (row, col) = example_cell(session.grid), example_place(session.grid)
    lines = [f"r {cell} reveals row {row}, column {col}.  f {cell} flags it.  help lists the rest."]
    if session.game.win in GOALS:
        lines.append(GOALS[session.game.win])
    if unfinished.slots():
        lines.append("You have an unfinished game: type resume, or start with mines --resume.")
    return lines


# ---- The command table of a game.


def _others() -> list[Command]:
    from engine.classroom import presenting, questions, trace, xray
    from engine.commands import advice, auto, export, files, games, help, looking, review, stats

    playing = [looking, advice, auto, review, games, files, export, stats, help]
    teaching = [xray, trace, questions, presenting]
    return [command for handlers in playing + teaching for command in handlers.COMMANDS]


GAME_COMMANDS = CommandTable(moves.COMMANDS, _others)
