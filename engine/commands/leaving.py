"""Stepping away from the game: for a moment with `pause`, or for good with `quit`."""

from ..console.arguments import NOTHING
from ..console.command import Command, Group
from ..console.reply import Clearing, Reply
from ..console.session import BaseSession, Session


def pause(session: Session, _: None) -> Reply:
    """The next command, whatever it is, starts the clock again."""
    clock = session.game.history.clock
    if not clock.is_running():
        return Reply(["The clock is not running, so there is nothing to pause."])
    clock.stop()
    session.paused = True
    going_on = "Press Enter to go on." if session.interactive else "The next line goes on."
    return Reply([f"Paused: the clock is stopped. {going_on}"], clearing=Clearing.WIPE)


def leave(session: BaseSession, _: None) -> Reply:
    session.finished = True
    return Reply()


QUIT = Command(
    name="quit",
    other_names=["q", "exit"],
    arguments=NOTHING,
    handler=leave,
    group=Group.BASICS,
    summary="leave",
    example="quit",
    details="Leaves. At a terminal an unfinished game is kept: mines --resume continues it.",
    fair=True,
)
COMMANDS = [
    Command(
        name="pause",
        arguments=NOTHING,
        handler=pause,
        group=Group.GAMES,
        summary="stop the clock",
        example="pause",
        details="Stops the clock and hides the board, until you press Enter.",
    ),
    QUIT,
]
