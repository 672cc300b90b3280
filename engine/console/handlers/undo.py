"""Taking moves back, and playing them again."""

from engine.console.command import Command, Group, Help
from engine.console.handlers.moves import after_steps, looks_changed
from engine.console.input.arguments import COUNT
from engine.console.reply import Reply
from engine.console.session import Session
from engine.moves import net_change
from engine.wording.moves import took_back


def undo(session: Session, turns: int | None) -> Reply:
    game = session.game
    steps = game.latest_steps(turns or 1)
    if not steps:
        return Reply(["There is no move to undo."], changed=(), idle=True)
    session.touched = net_change(steps, game.mask)
    changed, remaining = looks_changed(game, session.touched), len(game.steps) - len(steps)
    while len(game.steps) > remaining:
        game.undo()
    session.point_at(steps[0].move.cells)
    return Reply([took_back(game.grid, [step.move for step in steps])], session.board, changed)


def redo(session: Session, turns: int | None) -> Reply:
    game, earlier = session.game, len(session.game.steps)
    if not game.undone:
        return Reply(["There is no move to redo."], changed=())
    for _ in range(min(turns or 1, len(game.undone))):
        game.redo()
    return after_steps(session, game.steps[earlier:])


# fmt: off
COMMANDS = [
    Command("undo u", COUNT, undo, Group.BASICS, "take moves back", "undo 2",
            "Takes back the moves of the last two lines, even out of a loss. Alone, it takes "
            "back one line.", Help.SOME),
    Command("redo", COUNT, redo, Group.MOVES, "play them again", "redo 2",
            "Plays again the last two lines that undo took back."),
]
# fmt: on
