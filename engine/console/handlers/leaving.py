"""Stepping away from the game: for a moment, or for good."""

from engine.console.command import Command, Group
from engine.console.input.arguments import NOTHING
from engine.console.reply import Reply
from engine.console.session import BaseSession, Session


def pause(session: Session, _: None) -> Reply:
    """The next command, whatever it is, starts the clock again."""
    session.paused = session.game.clock.is_running()
    if not session.paused:
        return Reply(["The clock is not running, so there is nothing to pause."])
    session.game.clock.stop()
    going_on = "Press Enter to go on." if session.interactive else "The next line goes on."
    return Reply([f"Paused: the clock is stopped. {going_on}"], hides_board=True)


def leave(session: BaseSession, _: None) -> Reply:
    session.finished = True
    return Reply()


# fmt: off
COMMANDS = [
    Command("pause", NOTHING, pause, Group.GAMES, "stop the clock", "pause",
            "Stops the clock and hides the board, until you press Enter."),
    Command("quit q exit", NOTHING, leave, Group.BASICS, "leave", "quit",
            "Leaves. At a terminal an unfinished game is kept: mines --resume continues it."),
]
# fmt: on
