"""The command table of a game."""

from engine.console.command import Command, CommandTable
from engine.console.handlers import leaving, moves, undo


def _others() -> list[Command]:
    from engine.console.classroom import presenting, questions, trace, xray
    from engine.console.handlers import (
        advice,
        auto,
        expect,
        export,
        games,
        help,
        looking,
        review,
        saving,
        stats,
    )

    playing = [looking, advice, auto, review, games, saving, export, stats, expect, help]
    teaching = [xray, trace, questions, presenting]
    return [command for handlers in playing + teaching for command in handlers.COMMANDS]


GAME_COMMANDS = CommandTable([*moves.COMMANDS, *undo.COMMANDS, *leaving.COMMANDS], _others)
