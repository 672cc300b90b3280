"""`help`, written from the command table."""

from engine.console.arguments import Arguments, Typed, bad_arguments
from engine.console.command import Command, Group, always
from engine.console.reply import Reply
from engine.console.session import BaseSession, Session
from engine.grid import Grid
from engine.screen.figure import Table
from engine.terms import Refusal
from engine.text import did_you_mean, quote

HOW_TO_PLAY = [
    "Open every safe cell. A number counts the mines round it.",
    "3 4 is row 3, column 4. Type less: r 4 6-9 or f 4 2 c 4 3",
]
FURTHER = "help NAME explains a command, and help all sums up each."
TO_LEARN = ["To learn, quit and run mines lesson or mines practice."]


def read_topic(typed: Typed, grid: Grid) -> str:
    if typed.words and typed.words[0].isdigit():
        raise bad_arguments("help takes the name of a command. Type just help")
    return " ".join(typed.words[:1])


def explain(session: BaseSession, topic: str) -> Reply:
    table = session.commands
    if topic in table.by_name:
        return _one(table.by_name[topic], table.is_fair)
    if topic not in ("", "all"):
        advice = did_you_mean(topic, table.by_name) or " Type help for the list."
        raise Refusal("bad_arguments", f"there is no command {quote(topic)}.{advice}")
    commands = [command for command in table.commands if command.fair or not table.is_fair]
    data = {"commands": {command.name: _usage(command) for command in commands}}
    groups = _grouped(commands)
    if topic:
        return Reply(*(_summaries(*group) for group in groups.items()), data=data)
    tables = [_examples(groups.pop(Group.BASICS)), _names(groups)]
    is_game = isinstance(session, Session)
    said = [*HOW_TO_PLAY * is_game, FURTHER, *TO_LEARN * (is_game and not table.is_fair)]
    return Reply(*tables, *said, data=data)


def _one(command: Command, is_fair: bool) -> Reply:
    also = f" (or {', '.join(command.names[1:])})" if command.names[1:] else ""
    usage = f"{command.name}{also} {command.arguments.usage}".strip()
    if is_fair and not (command.fair and command.fair(command.example.split()[1:])):
        limit = "takes no arguments" if command.fair else "is not allowed"
        return Reply(f"{usage}: {command.summary}", f"With --fair it {limit}.")
    return Reply(f"{usage}: {command.summary}", f"Example: {command.example}", command.details)


def _usage(command: Command) -> str:
    return f"{command.name} {command.arguments.usage}".strip()


def _grouped(commands: list[Command]) -> dict[Group, list[Command]]:
    in_order = sorted(commands, key=lambda command: command.name == "quit")
    groups = {group: [command for command in in_order if command.group is group] for group in Group}
    return {group: members for group, members in groups.items() if members}


def _examples(commands: list[Command]) -> Table:
    """What to type, and what it does. The full name follows an example that abbreviates it."""
    rows = []
    for command in commands:
        name = "" if command.name in command.example else f" ({command.name})"
        rows.append((command.example, command.summary + name))
    return Table(rows, styles={command.example: "bold" for command in commands})


def _names(groups: dict[Group, list[Command]]) -> Table:
    rows = [
        (group.value, ", ".join(command.name for command in members))
        for group, members in groups.items()
    ]
    return Table(rows, styles={group.value: "bold" for group in groups})


def _summaries(group: Group, commands: list[Command]) -> Table:
    return Table([(_usage(command), command.summary) for command in commands], (group.value, ""))


COMMANDS = [
    Command("help h", Arguments("[COMMAND]", read_topic), explain, Group.BASICS,
            "explain a command", "help flag",
            "Explains one command, with an example. Alone, it lists the commands, and help all "
            "says what each is for.", fair=always),
]  # fmt: skip
