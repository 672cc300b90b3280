"""Moves, and taking them back."""

from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.console.words import counted
from engine.game import Minesweeper
from engine.hindsight import changed_by, latest_steps
from engine.history import CHORD, REVEAL, Action, Ignored, Move, Step
from engine.terms import FLAG, PLAYING


def reveal(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(REVEAL, cells))


def chord(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(CHORD, cells))


def flag(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(Action.TOGGLE_FLAG, cells))


def mark(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(Action.CYCLE_MARK, cells))


def question(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(Action.TOGGLE_QUESTION, cells))


def set_flag(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(Action.SET_FLAG, cells))


def clear_mark(session: Session, cells: list[int]) -> Reply:
    return attempt(session, Move(Action.CLEAR_MARK, cells))


def attempt(session: Session, move: Move) -> Reply:
    if session.question:
        from engine.console.handlers.quiz import judge_answer

        return judge_answer(session, move)
    return play(session, move)


def play(session: Session, move: Move) -> Reply:
    game = session.game
    step = play_on(game, move)
    reply = after_steps(session, [step] if step.cells else [])
    session.last, session.focus = move.cells, move.cells[-1]
    if step.ignored:
        cell, why = step.ignored
        reply.text = (why_ignored(game, cell, why), *reply.text)
        reply.add(ignored=why.value)
    return reply


def play_on(game: Minesweeper, move: Move) -> Step:
    try:
        return game.play(move)
    except ValueError as error:  # the no-guess placement gave up, and the game is unstarted
        raise Refusal("no_board", str(error)) from None


def after_steps(session: Session, steps: list[Step]) -> Reply:
    """The reply to the steps just played: what changed, and how the game ended if it did."""
    game = session.game
    session.touched = changed = changed_by(game, steps)
    reply = Reply(figure=session.board, changed=changed)
    if not steps:
        return reply
    session.last = steps[-1].move.cells
    session.focus = session.last[-1]
    if game.state() is not PLAYING:
        from engine.console.handlers.ending import describe_ending

        describe_ending(session, reply)
    elif game.win != "open":
        reply.text = _still_to_do(game)
    return reply


def _still_to_do(game: Minesweeper) -> tuple[str, ...]:
    if game.seen() == game.grid.size - game.count():
        return ("Every safe cell is open. Flag the mines to win.",)
    return ()


def why_ignored(game: Minesweeper, cell: int, why: Ignored) -> str:
    name = game.grid.name(cell)
    match why:
        case Ignored.GAME_OVER:
            return f"The game is over: you {game.state().name.lower()}. Type new, restart or quit."
        case Ignored.FLAGGED:
            return f"{name} has a flag, so it stays shut. f {name} takes the flag off."
        case Ignored.ALREADY_OPEN:
            return f"{name} is already open."
        case Ignored.NOT_OPEN:
            return f"{name} is not open, and a chord needs an open number. r {name} reveals it."
        case Ignored.FLAGS_DIFFER:
            flags = sum(game.mask.cells[other] == FLAG for other in game.grid.around(cell))
            return (
                f"The {game.glyph(cell)} at {name} has {counted(flags, 'flag')} around it, "
                f"and a chord needs exactly {game.glyph(cell)}."
            )
        case Ignored.NOTHING_TO_OPEN:
            return f"There is nothing left to open around {name}."
        case Ignored.NO_FLAGS_LEFT:
            return f"No flags are left for {name}: there is one for each mine. Take one off first."
        case Ignored.SAME_MARK:
            return (
                f"{name} already has a flag." if game.glyph(cell) == "F" else f"{name} has no mark."
            )


def undo(session: Session, turns: int | None) -> Reply:
    game = session.game
    steps = latest_steps(game, turns or 1)
    if not steps:
        return Reply("There is no move to undo.", changed=())
    session.touched = changed = changed_by(game, steps)
    for _ in range(sum(not step.move.joined for step in steps[1:]) + 1):
        game.undo()
    session.assisted = True
    session.last = steps[0].move.cells
    session.focus = session.last[-1]
    return Reply(f"Took back {counted(len(steps), 'move')}.", figure=session.board, changed=changed)


def redo(session: Session, turns: int | None) -> Reply:
    game, earlier = session.game, len(session.game.steps)
    if not game.undone:
        return Reply("There is no move to redo.", changed=())
    try:
        for _ in range(min(turns or 1, len(game.undone))):
            game.redo()
    except ValueError as error:
        raise Refusal("no_board", str(error)) from None
    return after_steps(session, game.steps[earlier:])
