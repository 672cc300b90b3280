"""The program's arguments."""

from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    _ActionsContainer,
)
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from engine import VERSION
from engine.console.arguments import bad_arguments, parse_size
from engine.history import RULES
from engine.terms import First, Win
from engine.text import brief, quote, whole_number

USAGE = """mines [LEVEL | N MINES | ROWS COLS MINES] [options]
       mines solve [FILE]           the move and its proof, for a position from anywhere
       mines lesson [NAME]          short lessons; also mines practice, mines worksheet
       mines starter, mines check   students write their own Minesweeper, and get it marked
       mines simulate [LEVEL]       win rates of strategies and bots"""


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Say only what is wrong, and never echo an escape code that was in an argument."""
        self.exit(2, f"{self.prog}: {brief(message, 300)}\nSee {self.prog} --help.\n")


class CommandParser(ArgumentParser):
    """For options on a line of the game, where a mistake must not end the program."""

    def error(self, message: str) -> NoReturn:
        raise bad_arguments(f"{brief(message, 300)}. See help {self.prog}")


def number(word: str) -> int:
    try:
        return whole_number(word)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def between(low: int, high: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if not low <= number(word) <= high:
            raise ArgumentTypeError(f"{quote(word)} is not from {low} to {high:,}")
        return number(word)

    return read


def seconds(word: str) -> float:
    try:
        if 0 <= float(word) <= 3600:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quote(word)} is not a number of seconds from 0 to 3600")


def make_parser() -> Parser:
    parser = Parser("mines", USAGE, "Minesweeper, typed a line at a time.", allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="LEVEL", help="easy (the default), medium, hard or beginner")
    add("--version", action="version", version=f"mines {VERSION}")

    game = parser.add_argument_group("the game")
    _add_game_options(game)
    add = game.add_argument
    add("--board", metavar="FILE", help="start from a save, a board file or a shared ID")
    add("--resume", action="store_true", help="continue your last unfinished game")

    add_interactive(game)

    add = parser.add_argument_group("scripts").add_argument
    add("--json", action="store_true", help="answer each line with one line of JSON")
    add("--quiet", action="store_true", help="print only the final board and the result")
    add("--strict", action="store_true", help="stop at the first refused line")
    add("--times", action="store_true", help="include times, which differ from run to run")

    add = parser.add_argument_group("teaching").add_argument
    add("--demo", metavar="SCRIPT", help="present a script, one command for each Enter")
    add("--delay", type=seconds, metavar="SECONDS", help="play the demo by itself at this pace")
    return parser


def add_interactive(parser: _ActionsContainer) -> None:
    about = "you are typing, but see no prompt: as in an editor's Run window"
    parser.add_argument("--interactive", action="store_true", help=about)


def _add_game_options(parser: _ActionsContainer) -> None:
    """Those that the command `new` takes too."""
    add = parser.add_argument
    add("--seed", type=number, metavar="N", help="deal the same boards on every run")
    add("--win", choices=Win.words(), help="open all safe cells (default), flag all mines, or both")
    add("--first", choices=First.words(), help="first reveal: a 0 (default), safe, or unprotected")
    add("--no-guess", action="store_const", const=True, help="deal boards that logic alone clears")
    add("--autoflag", action="store_const", const=True, help="flag the mines that one number shows")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")


def chosen_rules(options: Namespace) -> dict[str, Any]:
    """The rules whose options were given."""
    return {rule: value for rule in RULES if (value := getattr(options, rule)) is not None}


def read_game_options(words: Sequence[str]) -> Namespace:
    """The words after `new`. Raises a Refusal if they are bad."""
    parser = CommandParser("new", "new [SIZE] [options]", add_help=False, allow_abbrev=False)
    _add_game_options(parser)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--guess", dest="no_guess", action="store_const", const=False)
    parser.add_argument("--no-autoflag", dest="autoflag", action="store_const", const=False)
    for option, command in ("--board", "load FILE"), ("--resume", "resume"):
        if option in words:
            raise bad_arguments(f"in a game, {option} is a command of its own: {command}")
    return parser.parse_intermixed_args(words)


def read_options(argv: Sequence[str]) -> Namespace:
    """The options, with `size` and `lesson` read from the words. Exits with 2 if they are bad."""
    parser = make_parser()
    options = parser.parse_intermixed_args(argv)
    options.lesson = options.practice = None
    if options.words[:1] in (["lesson"], ["lessons"]):
        options.lesson, options.words = " ".join(options.words[1:]), []
    elif options.words[:1] == ["practice"]:
        options.practice, options.words = " ".join(options.words[1:]), []
    try:
        options.size = parse_size(options.words)
        _check_together(options)
    except ValueError as error:
        parser.error(str(error))
    return options


def _check_together(options: Namespace) -> None:
    lesson, demo = options.lesson is not None, options.demo is not None
    starts = {
        "a size": options.words,
        "--board": options.board is not None,
        "--resume": options.resume,
        "a lesson": lesson,
        "practice": options.practice is not None,
    }
    for choices in (
        starts,
        {"--json": options.json, "--quiet": options.quiet, "--interactive": options.interactive},
        {
            "--demo": demo,
            "a lesson": lesson,
            "practice": starts["practice"],
            "--resume": options.resume,
        },
    ):
        given = [name for name, value in choices.items() if value]
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} do not go together: give one of them")
    if options.delay is not None and not (demo or lesson):
        raise ValueError("--delay sets the pace of a demo: add --demo SCRIPT")
