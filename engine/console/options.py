"""The program's arguments."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import NoReturn

from engine import VERSION
from engine.console.input.words import brief, parse_size, quote, whole_number
from engine.terms import FIRST_RULES, WIN_RULES

USAGE = """mines [LEVEL | N MINES | ROWS COLS MINES] [options]
       mines lesson [NAME]
       mines simulate [size] [options]"""


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Say only what is wrong, and never echo an escape code that was in an argument."""
        self.exit(2, f"{self.prog}: {brief(message, 300)}\nSee {self.prog} --help.\n")


def number(word: str) -> int:
    try:
        return whole_number(word)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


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

    add = parser.add_argument_group("the game").add_argument
    add("--seed", type=number, metavar="N", help="deal the same boards on every run")
    add("--win", choices=WIN_RULES, help="open all safe cells (default), flag all mines, or both")
    add("--first", choices=FIRST_RULES, help="first reveal: a 0 (default), safe, or unprotected")
    add("--no-guess", action="store_true", help="deal boards that logic alone can clear")
    add("--board", metavar="FILE", help="start from a save, a board file or a shared ID")
    add("--resume", action="store_true", help="continue your last unfinished game")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")

    add = parser.add_argument_group("scripts").add_argument
    add("--json", action="store_true", help="answer each line with one line of JSON")
    add("--quiet", action="store_true", help="print only the final board and the result")
    add("--strict", action="store_true", help="stop at the first refused line")
    add("--times", action="store_true", help="include times, which differ from run to run")

    add = parser.add_argument_group("teaching").add_argument
    add("--demo", metavar="SCRIPT", help="present a script, one command for each Enter")
    add("--delay", type=seconds, metavar="SECONDS", help="play the demo by itself at this pace")
    return parser


def read_options(argv: Sequence[str]) -> Namespace:
    """The options, with `size` and `lesson` read from the words. Exits with 2 if they are bad."""
    parser = make_parser()
    options = parser.parse_intermixed_args(argv)
    options.lesson = None
    if options.words[:1] in (["lesson"], ["lessons"]):
        options.lesson, options.words = " ".join(options.words[1:]), []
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
    }
    for choices in (
        starts,
        {"--json": options.json, "--quiet": options.quiet},
        {"--demo": demo, "a lesson": lesson, "--resume": options.resume},
    ):
        given = [name for name, value in choices.items() if value]
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} do not go together: give one of them")
    if options.delay is not None and not (demo or lesson):
        raise ValueError("--delay sets the pace of a demo: add --demo SCRIPT")
