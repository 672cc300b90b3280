"""Moves, and taking them back."""

from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.game import Minesweeper
from engine.hindsight import latest_steps, looks_changed, masks_changed
from engine.history import CHORD, REVEAL, Action, Ignored, Move, Step
from engine.terms import FLAG, PLAYING
from engine.wording.phrases import counted

FLAGS_DIFFER = Ignored.FLAGS_DIFFER
REASONS = {
    Ignored.GAME_OVER: "The game is over. Type undo, new, restart or quit.",
    Ignored.FLAGGED: "CELL has a flag, so it stays shut. f CELL takes the flag off.",
    Ignored.ALREADY_OPEN: "CELL is already open.",
    Ignored.NOT_OPEN: "CELL is not open, and a chord needs an open number. r CELL reveals it.",
    Ignored.NOTHING_TO_OPEN: "There is nothing left to open around CELL.",
    Ignored.NO_FLAGS_LEFT: "No flags are left for CELL: there is one for each mine. Take one off.",
    Ignored.SAME_MARK: "CELL is already as you asked.",
}


def reveal(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(REVEAL, cells))


def chord(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(CHORD, cells))


def flag(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(Action.TOGGLE_FLAG, cells))


def mark(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(Action.CYCLE_MARK, cells))


def question(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(Action.TOGGLE_QUESTION, cells))


def set_flag(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(Action.SET_FLAG, cells))


def clear_mark(session: Session, cells: list[int]) -> Reply:
    return play(session, Move(Action.CLEAR_MARK, cells))


def play(session: Session, move: Move) -> Reply:
    if session.question:
        from engine.console.classroom.questions import judge_answer

        if verdict := judge_answer(session, move):
            return verdict
    step = play_on(session.game, move)
    reply = after_steps(session, [step] if step.cells else [])
    if step.ignored:
        cell, reply.ignored = step.ignored
        reply.text = (why_ignored(session.game, cell, reply.ignored), *reply.text)
        if not step.cells:
            session.last, session.focus = [cell], cell
        if session.question:
            reply.add("That does not answer the question: try another cell, or skip.")
    return reply


def play_on(game: Minesweeper, move: Move) -> Step:
    try:
        return game.play(move)
    except ValueError as error:  # the no-guess placement gave up, and the game is unstarted
        raise Refusal("no_board", str(error)) from None


def after_steps(session: Session, steps: list[Step]) -> Reply:
    """The reply to the steps just played: what changed, and how the game ended if it did."""
    game = session.game
    if not steps:
        session.touched = ()
        return Reply(figure=session.board, changed=())
    session.touched = masks_changed(game, steps)
    reply = Reply(figure=session.board, changed=looks_changed(game, session.touched))
    session.last = steps[-1].move.cells
    session.focus = session.last[-1]
    if game.state() is not PLAYING:
        from engine.console.handlers.ending import describe_ending

        describe_ending(session, reply)
    elif game.win != "open" and not game.unseen():
        reply.text = ("Every safe cell is open. Flag the mines to win.",)
    return reply


def why_ignored(game: Minesweeper, cell: int, why: Ignored) -> str:
    name = game.grid.name(cell)
    if why is FLAGS_DIFFER:
        mask, number = game.mask.cells, game.glyph(cell)
        flags = counted([mask[other] for other in game.grid.around(cell)].count(FLAG), "flag")
        return f"The {number} at {name} has {flags} around it, and a chord needs exactly {number}."
    return REASONS[why].replace("CELL", name)


def undo(session: Session, turns: int | None) -> Reply:
    game = session.game
    steps = latest_steps(game, turns or 1)
    if not steps:
        return Reply("There is no move to undo.", changed=())
    session.touched = masks_changed(game, steps)
    changed, remaining = looks_changed(game, session.touched), len(game.steps) - len(steps)
    while len(game.steps) > remaining:
        game.undo()
    session.note_help()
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
