"""The command line of a game, and which of its options go together."""

from argparse import Namespace
from collections.abc import Sequence

from ..commands.puzzle import add_puzzle_kind
from ..console.arguments import parse_size
from ..console.options import (
    Parser,
    add_date,
    add_game_options,
    add_interactive,
    add_signs,
    named_signs,
    seconds,
)
from .table import GAME_COMMANDS

VERSION = "2.0.0"

USAGE = """mines [LEVEL | N MINES | ROWS COLS MINES] [options]
       mines puzzle [SIZE]          a game in which only the thinking is typed
       mines daily                  the board that everyone gets today
       mines solve [FILE]           the move and its proof, for a position from anywhere
       mines lesson [NAME]          short lessons; also mines practice, mines worksheet
       mines starter, mines check   students write their own Minesweeper, and get it marked
       mines simulate [LEVEL]       win rates of strategies and bots"""


def make_parser() -> Parser:
    parser = Parser("mines", USAGE, "Minesweeper, typed a line at a time.", allow_abbrev=False)
    about = "easy (the default), medium, hard or beginner"
    parser.add_argument("words", nargs="*", metavar="LEVEL", help=about)
    parser.add_argument("--version", action="version", version=f"mines {VERSION}")
    _add_game_group(parser)
    # These are left out of --help: few boards need them, and a refusal names the ones to add.
    add_signs(parser, in_help=False)
    _add_scripts_group(parser)
    _add_teaching_group(parser)
    return parser


def _add_game_group(parser: Parser) -> None:
    game = parser.add_argument_group("the game")
    add_game_options(game)
    add = game.add_argument
    add("--board", metavar="FILE", help="start from a save, a board file or a shared ID")
    add("--resume", action="store_true", help="continue your last unfinished game")
    add_date(game)
    add_puzzle_kind(game)
    add_interactive(game)


def _add_scripts_group(parser: Parser) -> None:
    add = parser.add_argument_group("scripts").add_argument
    add("--json", action="store_true", help="answer each line with one line of JSON")
    add("--quiet", action="store_true", help="print only the final board and the result")
    add("--strict", action="store_true", help="stop at the first refused line")
    add("--times", action="store_true", help="include times, which differ from run to run")
    add("--fair", action="store_true", help="refuse all help, hide the seed and grade each game")
    add("--with-board", action="store_true", help="put the whole board in every reply of --json")


def _add_teaching_group(parser: Parser) -> None:
    add = parser.add_argument_group("teaching").add_argument
    add("--demo", metavar="SCRIPT", help="present a script, one command for each Enter")
    add("--delay", type=seconds, metavar="SECONDS", help="play the demo by itself at this pace")


def read_options(argv: Sequence[str]) -> Namespace:
    """The options. It exits with status 2 if they are bad.

    Plain words, such as those of `mines puzzle hard`, are read into five more fields:

        size                the size that they name, or else easy
        daily, puzzle       whether that was the first word
        lesson, practice    None unless that was the first word, and then the rest, which may be ""

    The field `words` is left with only the size's words, so it is empty if no size was typed.
    """
    parser = make_parser()
    options = parser.parse_intermixed_args(argv)
    first_word = options.words[0] if options.words else ""
    other_words = options.words[1:]
    options.daily = first_word == "daily"
    options.puzzle = first_word == "puzzle"
    options.lesson = None
    options.practice = None
    if options.daily or options.puzzle:
        options.words = other_words
    elif first_word in ("lesson", "lessons"):
        options.lesson = " ".join(other_words)
        options.words = []
    elif first_word == "practice":
        options.practice = " ".join(other_words)
        options.words = []
    elif GAME_COMMANDS.get(first_word):
        parser.error(f"start a game, and then type {first_word}")
    try:
        options.size = parse_size(options.words)
        _check_rivals(options)
        _check_partners(options)
    except ValueError as error:
        parser.error(str(error))
    return options


# At most one of each group may be given.
RIVALS = [
    ["a size", "--board", "--resume", "a lesson", "practice", "daily"],
    ["daily", "a seed"],
    ["daily", "a rule"],
    ["puzzle", "a rule"],
    ["puzzle", "--board"],
    ["--fair", "--autoflag"],
    ["--fair", "daily"],  # anyone can work a daily board out
    ["--json", "--quiet", "--interactive"],
    ["--demo", "a lesson", "practice", "puzzle", "--resume", "--fair"],
]


def _check_rivals(options: Namespace) -> None:
    """Refuse two options that do not go together."""
    rules = (options.win, options.first, options.no_guess, options.autoflag)
    is_given = {
        "a size": bool(options.words),
        "a seed": options.seed is not None,
        "a rule": any(rule is not None for rule in rules),
        "a lesson": options.lesson is not None,
        "practice": options.practice is not None,
        "daily": options.daily,
        "puzzle": options.puzzle,
        "--board": options.board is not None,
        "--demo": options.demo is not None,
        "--resume": options.resume,
        "--fair": options.fair,
        "--autoflag": options.autoflag,
        "--json": options.json,
        "--quiet": options.quiet,
        "--interactive": options.interactive,
    }
    for group in RIVALS:
        given = [name for name in group if is_given[name]]
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} do not go together: give one of them")


def _check_partners(options: Namespace) -> None:
    """Refuse an option that means nothing without another."""
    if options.delay is not None and options.demo is None and options.lesson is None:
        raise ValueError("--delay sets the pace of a demo: add --demo SCRIPT")
    if options.date and not options.daily:
        raise ValueError("--date chooses a daily board: type mines daily --date YYYY-MM-DD")
    if options.kind and not options.puzzle:
        raise ValueError("--kind chooses a puzzle: type mines puzzle --kind KIND")
    if options.with_board and not options.json:
        raise ValueError("--with-board adds to the replies of --json: add that too")
    signs = list(named_signs(options))
    if signs and options.board is None:
        raise ValueError(f"--{signs[0]} says how to read a grid: add --board FILE")
