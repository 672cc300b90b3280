"""What it takes to declare a command. Each file of handlers ends with its own `COMMANDS`."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from ..play.history import Help
from ..terms import Refusal
from .arguments import Arguments
from .reply import Reply


class Group(Enum):
    """Where `help` lists a command."""

    BASICS = "Play"
    MOVES = "More moves"
    ADVICE = "Advice"
    GAMES = "Games"
    FILES = "Files"
    ALSO = "Also try"
    CLASSROOM = "Classroom"
    SCRIPTS = "Scripts"


class Command(NamedTuple):
    name: str
    arguments: Arguments[Any]  # reads what follows the name
    handler: Callable[[Any, Any], Reply]  # is given the session, and what `arguments` read
    group: Group
    summary: str  # a few words, for the lists of `help`
    example: str  # for `help NAME`. The tests run it
    details: str  # for `help NAME`, about that example
    other_names: Sequence[str] = ()
    helps: Help = Help.NONE  # how much help it gives, which is noted against a game under way
    fair: bool = False  # whether it is allowed under `--fair`, which refuses all help
    in_puzzle: bool = True  # whether a puzzle allows it

    @property
    def is_move(self) -> bool:
        """Moves can share a line."""
        return self.arguments.action is not None


class CommandTable:
    """The commands of one prompt. Parsing, `help`, completion and "did you mean" all read this."""

    def __init__(self, commands: Sequence[Command], typical: str = "r {}") -> None:
        self.commands = commands
        # The most usual line at this prompt, with {} in place of its cell. A refusal suggests it,
        # as in "Try r 3 4".
        self.typical = typical
        self.by_name: dict[str, Command] = {}
        for command in commands:
            for name in (command.name, *command.other_names):
                self.by_name[name] = command

    def get(self, name: str) -> Command | None:
        return self.by_name.get(name)


def not_allowed(what: str) -> Refusal:
    return Refusal("not_allowed", f"{what} is not allowed with --fair.")
