"""Every command of a game. Within each group, `help` lists them in this order."""

from ..classroom import ask, learning, slides, trace, xray
from ..commands import (
    advice,
    auto,
    expect,
    games,
    help,
    leaving,
    loading,
    looking,
    moves,
    odds,
    puzzle,
    resume,
    review,
    saving,
    stats,
)
from ..console.command import CommandTable

GAME_COMMANDS = CommandTable(
    [
        *moves.COMMANDS,
        *looking.COMMANDS,
        *advice.COMMANDS,
        *odds.COMMANDS,
        *auto.COMMANDS,
        *review.COMMANDS,
        *games.COMMANDS,
        *puzzle.COMMANDS,
        *resume.COMMANDS,
        *stats.COMMANDS,
        *saving.COMMANDS,
        *loading.COMMANDS,
        *learning.COMMANDS,
        *xray.COMMANDS,
        *trace.COMMANDS,
        *ask.COMMANDS,
        *slides.COMMANDS,
        *expect.COMMANDS,
        *help.COMMANDS,
        *leaving.COMMANDS,
    ]
)
