"""Stepping away from the game: `pause`, `resign` and `quit`."""

from ..console.arguments import NOTHING
from ..console.command import Command, Group
from ..console.reply import Clearing, Reply
from ..console.session import BaseSession, Session
from ..moves import Ignored
from .move_words import REASONS
from .outcome import cells_to_redraw, ending_in_words, score_fields


def pause(session: Session, _: None) -> Reply:
    """The next command, whatever it is, starts the clock again."""
    clock = session.game.history.clock
    if not clock.is_running():
        return Reply(["The clock is not running, so there is nothing to pause."])
    clock.stop()
    session.paused = True
    going_on = "Press Enter to go on." if session.interactive else "The next line goes on."
    return Reply([f"Paused: the clock is stopped. {going_on}"], clearing=Clearing.WIPE)


def resign(session: Session, _: None) -> Reply:
    game = session.game
    if not game.resign():
        return Reply([REASONS[Ignored.GAME_OVER]], changed=(), data={"ignored": Ignored.GAME_OVER})
    session.question = None
    reply = Reply(ending_in_words(session), session.board, changed=cells_to_redraw(game, ()))
    reply.data["score"] = score_fields(session)
    return reply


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
    Command(
        name="resign",
        arguments=NOTHING,
        handler=resign,
        group=Group.GAMES,
        summary="give up",
        example="resign",
        details="Ends the game as lost, and shows the mines.",
        fair=True,
    ),
    QUIT,
]
