"""`help`, written from the command table."""

from itertools import zip_longest

from engine.console.commands import BY_NAME, COMMANDS, Command
from engine.console.input.words import did_you_mean, quote
from engine.console.reply import Refusal, Reply
from engine.console.session import Session


def explain(session: Session, topic: str) -> Reply:
    if not topic:
        return _overview()
    if topic not in BY_NAME:
        advice = did_you_mean(topic, BY_NAME) or " Type help for the list."
        raise Refusal("bad_arguments", f"there is no command {quote(topic)}.{advice}")
    command = BY_NAME[topic]
    also = f" (or {', '.join(command.names[1:])})" if command.names[1:] else ""
    usage = f"{command.name}{also} {command.arguments.usage}".strip()
    return Reply(f"{usage}: {command.summary}", f"Example: {command.example}", command.more)


def _overview() -> Reply:
    entries = [(_short_usage(command), command.summary) for command in COMMANDS]
    half = (len(entries) + 1) // 2
    reply = Reply(
        "",
        "R C is a row and a column, counted from 1: r 3 4, or just 3 4, opens that cell.",
        "A number counts the mines that touch it. Open every safe cell to win.",
        "r, f, c, m, p, u and q are enough for their commands. For an example: help chord",
        data={"commands": {c.name: f"{c.name} {c.arguments.usage}".strip() for c in COMMANDS}},
    )
    pairs = zip_longest(entries[:half], entries[half:], fillvalue=("", ""))
    reply.table = [(*left, *right) for left, right in pairs]
    return reply


def _short_usage(command: Command) -> str:
    usage = command.arguments.usage.replace("ROW COL", "R C").replace(" [depth]", "")
    return f"{command.name} {usage if len(usage) <= 9 else '...'}".strip()
