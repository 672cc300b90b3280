"""The game: its command table, and its way from the command line to the loop in mines.py."""

import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date

from engine import VERSION
from engine.commands import moves
from engine.console import channels
from engine.console.arguments import parse_size
from engine.console.channels import Loop
from engine.console.command import Command, CommandTable
from engine.console.hosts import has_person, is_git_bash
from engine.console.interpreter import OK, Interpreter
from engine.console.lines import piped_lines, prompted_lines, typed_lines
from engine.console.options import (
    Parser,
    add_game_options,
    add_interactive,
    add_signs,
    chosen_rules,
    named_signs,
    seconds,
)
from engine.console.reply import Reply, Role
from engine.console.session import Session
from engine.history import Game
from engine.screen.boards import Style
from engine.terms import Win
from engine.text import quote

USAGE = """mines [LEVEL | N MINES | ROWS COLS MINES] [options]
       mines daily                  the board that everyone gets today
       mines solve [FILE]           the move and its proof, for a position from anywhere
       mines lesson [NAME]          short lessons; also mines practice, mines worksheet
       mines starter, mines check   students write their own Minesweeper, and get it marked
       mines simulate [LEVEL]       win rates of strategies and bots"""

GOALS = {
    Win.OPEN: "Open every cell that hides no mine.",
    Win.FLAG: "To win, flag every mine.",
    Win.BOTH: "Flag every mine and open the rest.",
}


def _later_commands() -> list[Command]:
    from engine.classroom import presenting, questions, trace, xray
    from engine.commands import advice, auto, files, games, help, looking, stats

    playing = [looking, advice, auto, games, files, stats, help]
    teaching = [xray, trace, questions, presenting]
    return [command for handlers in playing + teaching for command in handlers.COMMANDS]


GAME_COMMANDS = CommandTable(moves.COMMANDS, _later_commands)


def main(argv: Sequence[str], play: Loop) -> int:
    options = read_options(argv)
    interactive = channels.is_interactive(options)
    channels.check_for_rich(options, interactive)
    session = open_session(options, interactive)
    with session.progress.shown(interactive and options.board != "-"):  # "-" asks for a paste
        first_screen = _first_screen(session, options)
    first_screen.cmd = first_screen.cmd or "start"
    if (warnings := first_screen.words(Role.NOTE)) and not interactive:
        print("mines:", *warnings, file=sys.stderr)  # a script's output is no place for them
    with channels.output_for(session, options) as output:
        output.show(first_screen)
        if session.finished:
            return OK
        lines = _lines_for(session)
        if not interactive or session.presentation:
            return play(lines, Interpreter(session, options.strict), output)
        from engine.console.autosave import keeping

        with keeping(session) as autosave:
            return play(lines, Interpreter(session, autosave=autosave.update), output)


def _lines_for(session: Session) -> Iterable[tuple[int, str]]:
    if session.presentation is None:
        return prompted_lines(session) if session.interactive else piped_lines()
    from engine.classroom.presenting import next_line, paced

    if session.interactive:
        return typed_lines(session.commands, lambda: next_line(session))
    # With its output going to a file, nobody at the keyboard knows when to press Enter.
    is_unseen = (sys.stdin.isatty() or is_git_bash(sys.stdin)) and not has_person()
    return paced([] if is_unseen else piped_lines(), session)


def open_session(options: Namespace, interactive: bool) -> Session:
    style = Style(
        interactive, options.theme == "classic", options.times or interactive, options.fair
    )
    rows, cols, mines = options.size
    game = Game(rows, cols, mines, options.seed, **chosen_rules(options))
    commands = CommandTable(moves.COMMANDS, _later_commands, is_fair=options.fair)
    return Session(game, commands, style, options.seed)


def _first_screen(session: Session, options: Namespace) -> Reply:
    """Raises a Refusal if the board or the script cannot be read."""
    said = _choose_game(session, options)
    if options.lesson is not None or options.demo is not None or options.practice is not None:
        from engine.classroom.presenting import first_screen

        return first_screen(session, options, said)
    if session.interactive and not options.resume:
        said += _welcome(session)
    return Reply(session.board, *said, data=session.rule_fields() | session.game_fields())


def _choose_game(session: Session, options: Namespace) -> list[str]:
    if options.board is not None:
        from engine.commands.files import load_at_start

        return load_at_start(session, options.board, named_signs(options))
    if options.daily:
        from engine.commands.games import start_daily

        return start_daily(session, options.date or date.today())
    if options.resume:
        from engine.commands.games import resume_latest

        return resume_latest(session)
    return []


def _welcome(session: Session) -> list[str]:
    from engine.storage import unfinished

    cell = session.grid.example_cell()
    row, col = cell.split()
    lines = [
        f"{GOALS[session.game.win]} A number counts the mines that touch it.",
        f"r {cell} reveals row {row}, column {col}.  f {cell} flags.  c {cell} chords.  See help.",
    ]
    if unfinished.slots() and not (session.daily() or session.commands.is_fair):
        lines.append("You have an unfinished game: type resume, or start with mines --resume.")
    return lines


# ---- The command line


def make_parser() -> Parser:
    parser = Parser("mines", USAGE, "Minesweeper, typed a line at a time.", allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="LEVEL", help="easy (the default), medium, hard or beginner")
    add("--version", action="version", version=f"mines {VERSION}")

    game = parser.add_argument_group("the game")
    add_game_options(game)
    add = game.add_argument
    add("--board", metavar="FILE", help="start from a save, a board file or a shared ID")
    add("--resume", action="store_true", help="continue your last unfinished game")
    add("--date", type=_day, metavar="YYYY-MM-DD", help="with daily: play that day's board")

    add_interactive(game)
    add_signs(parser.add_argument_group("the grid of --board"))

    add = parser.add_argument_group("scripts").add_argument
    add("--json", action="store_true", help="answer each line with one line of JSON")
    add("--quiet", action="store_true", help="print only the final board and the result")
    add("--strict", action="store_true", help="stop at the first refused line")
    add("--times", action="store_true", help="include times, which differ from run to run")
    add("--fair", action="store_true", help="refuse all help, hide the seed and grade each game")
    add("--with-board", action="store_true", help="put the whole board in every reply of --json")

    add = parser.add_argument_group("teaching").add_argument
    add("--demo", metavar="SCRIPT", help="present a script, one command for each Enter")
    add("--delay", type=seconds, metavar="SECONDS", help="play the demo by itself at this pace")
    return parser


def _day(word: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", word):
            return date.fromisoformat(word)
    raise ArgumentTypeError(f"{quote(word)} is not a date such as 2027-01-31")


def read_options(argv: Sequence[str]) -> Namespace:
    """The options, with `size` and `lesson` read from the words. Exits with 2 if they are bad."""
    parser = make_parser()
    options = parser.parse_intermixed_args(argv)
    options.lesson = options.practice = None
    options.daily = options.words[:1] == ["daily"]
    if options.daily:
        del options.words[0]
    elif options.words[:1] in (["lesson"], ["lessons"]):
        options.lesson, options.words = " ".join(options.words[1:]), []
    elif options.words[:1] == ["practice"]:
        options.practice, options.words = " ".join(options.words[1:]), []
    try:
        options.size = parse_size(options.words)
        _check_together(options)
    except ValueError as error:
        is_command = options.words and GAME_COMMANDS.get(options.words[0])
        parser.error(
            f"start a game, and then type {options.words[0]}" if is_command else str(error)
        )
    return options


def _check_together(options: Namespace) -> None:
    lesson, demo = options.lesson is not None, options.demo is not None
    starts = {
        "a size": options.words,
        "--board": options.board is not None,
        "--resume": options.resume,
        "a lesson": lesson,
        "practice": options.practice is not None,
        "daily": options.daily,
    }
    rules = bool(chosen_rules(options)) or options.seed is not None
    for choices in (
        starts,
        {"daily": options.daily, "a seed or a rule": rules},
        {"--fair": options.fair, "--autoflag": options.autoflag},
        {"--json": options.json, "--quiet": options.quiet, "--interactive": options.interactive},
        {
            "--demo": demo,
            "a lesson": lesson,
            "practice": starts["practice"],
            "--resume": options.resume,
            "--fair": options.fair,
        },
    ):
        given = [name for name, value in choices.items() if value]
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} do not go together: give one of them")
    if options.delay is not None and not (demo or lesson):
        raise ValueError("--delay sets the pace of a demo: add --demo SCRIPT")
    if options.date and not options.daily:
        raise ValueError("--date chooses a daily board: type mines daily --date YYYY-MM-DD")
    if options.with_board and not options.json:
        raise ValueError("--with-board adds to the replies of --json: add that too")
    if (signs := named_signs(options)) and options.board is None:
        raise ValueError(f"--{next(iter(signs))} names a sign in a grid: add --board FILE")
