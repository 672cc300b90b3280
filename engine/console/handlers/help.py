"""`help`, written from the command table."""

from itertools import zip_longest

from engine.console.command import Command, Group
from engine.console.input.arguments import Arguments
from engine.console.input.words import did_you_mean, quote
from engine.console.reply import Refusal, Reply
from engine.console.session import BaseSession

TOPIC = Arguments("[COMMAND]", lambda typed, grid: " ".join(typed.words[:1]))


def explain(session: BaseSession, topic: str) -> Reply:
    if not topic:
        return _overview(session.commands.commands)
    if topic not in session.commands.by_name:
        advice = did_you_mean(topic, session.commands.by_name) or " Type help for the list."
        raise Refusal("bad_arguments", f"there is no command {quote(topic)}.{advice}")
    command = session.commands.by_name[topic]
    also = f" (or {', '.join(command.names[1:])})" if command.names[1:] else ""
    usage = f"{command.name}{also} {command.arguments.usage}".strip()
    return Reply([f"{usage}: {command.summary}", f"Example: {command.example}", command.more])


def _overview(commands: list[Command]) -> Reply:
    entries = [(_short_usage(command), command.summary) for command in commands]
    half = (len(entries) + 1) // 2
    said = [
        "",
        "R C is a row and a column, counted from 1: r 3 4, or just 3 4, opens that cell.",
        "A number counts the mines that touch it. Open every safe cell to win.",
        "r, f, c, m, p, u and q are enough for their commands. For an example: help chord",
    ]
    usages = {c.name: f"{c.name} {c.arguments.usage}".strip() for c in commands}
    pairs = zip_longest(entries[:half], entries[half:], fillvalue=("", ""))
    return Reply(said, data={"commands": usages}, table=[(*left, *right) for left, right in pairs])


def _short_usage(command: Command) -> str:
    usage = command.arguments.usage.replace("ROW COL", "R C").replace(" [depth]", "")
    return f"{command.name} {usage if len(usage) <= 9 else '...'}".strip()


# fmt: off
COMMANDS = [
    Command("help h", TOPIC, explain, Group.BASICS,
            "this, or one command", "help chord",
            "Explains one command, with an example."),
]
# fmt: on
