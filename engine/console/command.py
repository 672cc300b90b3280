"""What it takes to declare a command. Each file of handlers ends with its own `COMMANDS`."""

from collections.abc import Callable, Sequence
from enum import Enum, IntEnum
from functools import cached_property
from typing import Any, TypeVar

from engine.console.arguments import Arguments
from engine.console.reply import Reply
from engine.terms import Refusal

AnySession = TypeVar("AnySession")
Value = TypeVar("Value")


class Group(Enum):
    """Where `help` lists a command."""

    BASICS = "Play"
    MOVES = "More moves"
    ADVICE = "Advice"
    GAMES = "Games"
    FILES = "Files"
    CLASSROOM = "Classroom"
    SCRIPTS = "Scripts"


class Help(IntEnum):
    """How much a command helps. A game that had any help is recorded apart from the clean ones."""

    NONE = 0
    SOME = 1  # an undo, a nudge, or a board that the player knows
    TELLS = 2  # it tells what is under a hidden cell, so in practice it costs the mark
    PLAYS = 3  # the solver makes the moves


# Given the words after a command's name, whether `--fair` allows the line.
Fair = Callable[[Sequence[str]], bool]


def always(words: Sequence[str]) -> bool:
    return True


class Command:
    """`names` holds the full name and any short ones. `arguments` reads what follows the name.

    The `handler` is given the session and what was read. `help` shows the `summary` in its list
    of the `group`, and `help NAME` adds the `example` and `details`. `helps` is for the records.
    `--fair` refuses a command unless `fair` says otherwise.
    """

    def __init__(
        self,
        names: str,
        arguments: Arguments[Value],
        handler: Callable[[AnySession, Value], Reply],
        group: Group,
        summary: str,
        example: str,
        details: str,
        helps: Help = Help.NONE,
        fair: Fair | None = None,
    ) -> None:
        self.names = names.split()  # the full name, then the short ones
        self.name = self.names[0]
        self.arguments: Arguments[Any] = arguments
        self.handler: Callable[[Any, Any], Reply] = handler
        self.group, self.helps, self.fair = group, helps, fair
        self.summary, self.example, self.details = summary, example, details


class CommandTable:
    """Parsing, `help`, tab completion and "did you mean" all read this.

    The commands for playing are there from the start. The rest are fetched when one is first asked
    for, so that a game starts without loading the solver or the file formats.
    """

    def __init__(
        self,
        moves: Sequence[Command],
        fetch_others: Callable[[], Sequence[Command]],
        typical: str = "r {}",
        is_fair: bool = False,
    ) -> None:
        self.typical = typical  # a line to suggest, with {} in place of its cell
        self.is_fair = is_fair  # whether only the fair commands are allowed
        self._first, self._fetch_others = moves, fetch_others
        self.at_hand = _by_name(moves)  # those that are loaded from the start

    @cached_property
    def commands(self) -> list[Command]:
        return [*self._first, *self._fetch_others()]

    @cached_property
    def by_name(self) -> dict[str, Command]:
        return _by_name(self.commands)

    def get(self, name: str) -> Command | None:
        return self.at_hand.get(name) or self.by_name.get(name)


def _by_name(commands: Sequence[Command]) -> dict[str, Command]:
    return {name: command for command in commands for name in command.names}


def not_allowed(what: str) -> Refusal:
    return Refusal("not_allowed", f"{what} is not allowed with --fair.")
