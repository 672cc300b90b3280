"""Reading options: on any command line, and after the command `new`."""

import re
import shlex
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NoReturn, TypeVar

from ..formats.told import GridOptions, edges_named, size_named
from ..terms import First, Rules, Win
from ..wording.text import brief, quote, whole_number
from .cells import bad_arguments

Value = TypeVar("Value")
SIGN_OPTIONS = {"hidden": "hidden cells", "zero": "an open 0", "flag": "flags", "mine": "mines"}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Say only what is wrong, and never echo an escape code that was in an argument."""
        self.exit(2, f"{self.prog}: {brief(message, 300)}\nSee {self.prog} --help.\n")


class CommandParser(ArgumentParser):
    """For options on a line of the game, where a mistake must not end the program."""

    def __init__(self, command: str) -> None:
        super().__init__(command, usage=command, add_help=False, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise bad_arguments(f"{brief(message, 300)}. See help {self.prog}")


def option_type(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """argparse shows the message of its own kind of error, but not that of a ValueError."""

    def checked(word: str) -> Value:
        try:
            return read(word)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return checked


# For argparse's `type=`, there are `number`, `between(low, high)`, `seconds` and `time_limit`.
# Each turns a word into a value, or refuses it.

number = option_type(whole_number)


def between(low: int, high: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        value = number(word)
        if not low <= value <= high:
            raise ArgumentTypeError(f"{quote(word)} is not from {low} to {high:,}")
        return value

    return read


def seconds(word: str) -> float:
    with suppress(ValueError):
        value = float(word)
        if 0 <= value <= 3600:
            return value
    raise ArgumentTypeError(f"{quote(word)} is not a number of seconds from 0 to 3600")


def time_limit(word: str) -> float:
    limit = seconds(word)
    if limit == 0:
        raise ArgumentTypeError("a program needs more than 0 seconds")
    return limit


def add_force(parser: _ActionsContainer) -> None:
    about = "replace files that are there already"
    parser.add_argument("--force", action="store_true", help=about)


def add_interactive(parser: _ActionsContainer) -> None:
    about = "you are typing, but see no prompt: as in an editor's Run window"
    parser.add_argument("--interactive", action="store_true", help=about)


def add_signs(parser: _ActionsContainer, in_help: bool = True) -> None:
    """The options that say how to read a pasted grid: its signs, its size and its labels."""

    def add(name: str, about: str, **how: Any) -> None:
        parser.add_argument(f"--{name}", help=about if in_help else SUPPRESS, **how)

    for name, meaning in SIGN_OPTIONS.items():
        add(
            name,
            f"the signs that stand for {meaning}",
            action="append",
            default=[],
            metavar="SIGNS",
        )
    about = "how many rows and columns the grid has"
    add("size", about, type=_checked_by(size_named), dest="grid_size", metavar="ROWSxCOLS")
    about = "the edges that hold labels, as in top,left, or none"
    add("labels", about, type=_checked_by(edges_named), metavar="EDGES")


def _checked_by(read: Callable[[str], object]) -> Callable[[str], str]:
    """The word stays as it was typed, but a slip in it is refused before anything is pasted."""

    def checked(word: str) -> str:
        read(word)
        return word

    return option_type(checked)


def named_signs(options: Namespace) -> GridOptions:
    """The options of `add_signs` that were given, such as {"mine": "X", "size": "9x9"}."""
    said = {name: "".join(getattr(options, name)) for name in SIGN_OPTIONS}
    said["size"] = options.grid_size
    said["labels"] = options.labels
    return {name: text for name, text in said.items() if text}


def read_sign_options(command: str, text: str) -> GridOptions:
    """The same options, typed at a prompt. Raises a Refusal if they are bad."""
    parser = CommandParser(command)
    add_signs(parser)
    try:
        return named_signs(parser.parse_args(shlex.split(text)))
    except ValueError:
        raise bad_arguments('put each sign in a pair of quotes, as in --mine "#"') from None


def add_seed(parser: _ActionsContainer) -> None:
    about = "deal the same boards on every run"
    parser.add_argument("--seed", type=number, metavar="N", help=about)


def add_date(parser: _ActionsContainer) -> None:
    about = "with daily: play that day's board"
    parser.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help=about)


def _day(word: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", word):
            return date.fromisoformat(word)
    raise ArgumentTypeError(f"{quote(word)} is not a date such as 2027-01-31")


def add_game_options(parser: _ActionsContainer) -> None:
    """Those that the command `new` takes too."""
    add_seed(parser)
    add = parser.add_argument
    add("--win", choices=Win.words(), help="open all safe cells (default), flag all mines, or both")
    add("--first", choices=First.words(), help="first reveal: a 0 (default), safe, or unprotected")
    # With "store_const", an option that is left out is None, so `new` can keep the rule as it was.
    add("--no-guess", action="store_const", const=True, help="deal boards that logic alone clears")
    add("--autoflag", action="store_const", const=True, help="flag the mines that one number shows")
    add("--theme", choices=("default", "classic"), help="classic draws @ hidden and # flag")


def chosen_rules(options: Namespace, usual: Rules) -> Rules:
    """The usual rules, changed by whichever of their options were given."""
    return Rules(
        win=Win(options.win or usual.win),
        first=First(options.first or usual.first),
        no_guess=usual.no_guess if options.no_guess is None else options.no_guess,
        autoflag=usual.autoflag if options.autoflag is None else options.autoflag,
    )


def read_game_options(words: Sequence[str]) -> Namespace:
    """The words after `new`. Raises a Refusal if they are bad."""
    parser = CommandParser("new")
    add_game_options(parser)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--guess", dest="no_guess", action="store_const", const=False)
    parser.add_argument("--no-autoflag", dest="autoflag", action="store_const", const=False)
    for option, command in {"--board": "load FILE", "--resume": "resume"}.items():
        if option in words:
            raise bad_arguments(f"in a game, {option} is a command of its own: {command}")
    return parser.parse_intermixed_args(words)
