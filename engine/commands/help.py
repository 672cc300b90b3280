"""`help`, written from the command table."""

from ..console.arguments import Arguments
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import BaseSession, Session
from ..grid import Grid
from ..screen.figure import Table
from ..wording.text import did_you_mean, quote

HOW_TO_PLAY = [
    "Open every safe cell. A number counts the mines round it.",
    "3 4 is row 3, column 4. Type less: r 4 6-9 or f 4 2 c 4 3",
]
FURTHER = "help NAME explains a command, and help all sums up each."


def read_topic(typed: Typed, grid: Grid) -> str:
    topic = typed.words[0] if typed.words else ""
    if topic.isdigit():
        raise bad_arguments("help takes the name of a command. Type just help")
    return topic


def explain(session: BaseSession, topic: str) -> Reply:
    table = session.commands
    if topic in table.by_name:
        return _one_command(table.by_name[topic], session.fair)
    if topic not in ("", "all"):
        advice = did_you_mean(topic, table.by_name) or " Type help for the list."
        raise bad_arguments(f"there is no command {quote(topic)}.{advice}")
    commands = [command for command in table.commands if command.fair or not session.fair]
    data = {"commands": {command.name: _usage(command) for command in commands}}
    groups = _grouped(commands)
    if topic == "all":
        tables = [_summaries(group, members) for group, members in groups.items()]
        return Reply(tables=tables, data=data)
    said = [FURTHER]
    if isinstance(session, Session):  # a game, and not a pasted position
        said = [*HOW_TO_PLAY, FURTHER]
    basics = groups.pop(Group.BASICS)
    return Reply(said, tables=[_examples(basics), _names(groups)], data=data)


def _one_command(command: Command, is_fair_game: bool) -> Reply:
    name = command.name
    if command.other_names:
        name += f" (or {', '.join(command.other_names)})"
    usage = f"{name} {command.arguments.usage}".strip()
    heading = f"{usage}: {command.summary}"
    if is_fair_game and not command.fair:
        return Reply([heading, "With --fair it is not allowed."])
    if is_fair_game and command.name == "new":
        return Reply([heading, "With --fair it takes no arguments."])
    return Reply([heading, f"Example: {command.example}", command.details])


def _usage(command: Command) -> str:
    return f"{command.name} {command.arguments.usage}".strip()


def _grouped(commands: list[Command]) -> dict[Group, list[Command]]:
    groups = {}
    for group in Group:
        members = [command for command in commands if command.group is group]
        if members:
            groups[group] = members
    return groups


def _examples(commands: list[Command]) -> Table:
    """What to type, and what it does. The full name follows an example that abbreviates it."""
    rows = []
    for command in commands:
        does = command.summary
        if command.name not in command.example:
            does += f" ({command.name})"
        rows.append((command.example, does))
    return Table(rows, styles={command.example: "bold" for command in commands})


def _names(groups: dict[Group, list[Command]]) -> Table:
    rows = []
    for group, members in groups.items():
        rows.append((group.value, ", ".join(command.name for command in members)))
    return Table(rows, styles={group.value: "bold" for group in groups})


def _summaries(group: Group, commands: list[Command]) -> Table:
    rows = [(_usage(command), command.summary) for command in commands]
    return Table(rows, headings=(group.value, ""))


COMMANDS = [
    Command(
        name="help",
        other_names=["h"],
        arguments=Arguments("[COMMAND]", read_topic),
        handler=explain,
        group=Group.BASICS,
        summary="explain a command",
        example="help flag",
        details="Explains one command, with an example. Alone, it lists the commands, and help "
        "all says what each is for.",
        fair=True,
    ),
]
