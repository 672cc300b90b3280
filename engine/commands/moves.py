"""Playing: moves, undo and redo. However many moves a line holds, they get one reply.

move_words.py says what it means for a cell to be "left alone", "skipped" or "passed over".
"""

from ..console.arguments import COUNT, cells_to
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..moves import CHORD, REVEAL, Action, Ignored, Order, Shortcut
from ..play.history import Turn, net_change
from ..terms import PLAYING
from ..wording.phrases import positions
from .move_words import REASONS, took_back, turn_in_words, unflagged, why_ignored
from .outcome import after_steps, cells_to_redraw
from .puzzle import claims_in, play_claims

TRY_SWEEP = "To finish the numbers in a range, put s before it."
NO_ANSWER = "That does not answer the question: try another cell, or skip."


def move(session: Session, orders: list[Order]) -> Reply:
    """The handler of every move. For `r 3 4` there is one order, with one cell."""
    if session.question:  # in a lesson, a move is judged before it is played
        verdict = session.question.judge(session, orders)
        if verdict:
            return verdict
    if session.is_puzzle() and session.state() is PLAYING:  # a puzzle judges it first too
        claims = claims_in(session.game, orders)
        if claims:
            return play_claims(session, claims)
    turn = session.game.play(orders)
    if len(orders) > 1 or len(orders[0].cells) != 1:
        return _reply_to_several(session, turn, orders[0])
    if turn.left_alone:
        return _reply_to_ignored(session, turn)
    return after_steps(session, turn.steps)


def _reply_to_ignored(session: Session, turn: Turn) -> Reply:
    """The line named one cell, and the rules left it alone."""
    cell, why = turn.left_alone[0]
    session.point_at([cell])
    said = [why_ignored(session.game, cell, why)]
    if session.question:
        said.append(NO_ANSWER)
    reply = after_steps(session, turn.steps, said)
    reply.data["ignored"] = why
    return reply


def _reply_to_several(session: Session, turn: Turn, first: Order) -> Reply:
    """The line named several cells. `first` is its first order."""
    game = session.game
    is_playing = game.state() is PLAYING
    is_sweep = first.action in (Shortcut.SWEEP, Shortcut.SWEEP_ALL)
    faults = _faults_of(turn)
    if is_sweep and first.is_range and not turn.steps:
        if is_playing:
            said = ["The sweep found nothing to open or flag."]
            faults.append(Ignored.UNFINISHED)
        else:
            said = [REASONS[Ignored.GAME_OVER]]
            faults.append(Ignored.GAME_OVER)
    else:
        swept_all = first.action is Shortcut.SWEEP_ALL
        said = turn_in_words(game, turn, swept_all) + _what_to_try(session, first, faults)

    reply = after_steps(session, turn.steps, said)
    if faults:
        reply.data["ignored"] = faults[0]
    # JSON's `skipped` has the cells that were passed over too.
    reply.data["skipped"] = [[*game.grid.position(cell), why] for cell, why in turn.left_alone]
    reply.data["unflagged"] = positions(game.grid, unflagged(game, turn))
    return reply


def _faults_of(turn: Turn) -> list[Ignored]:
    """The reasons why a line did less than the player meant it to."""
    if not turn.steps:
        return [why for _, why in turn.left_alone]
    # The line did something. It is then no fault that a range held spare cells, or that the game
    # ended before the last cell was reached.
    return [why for _, why in turn.skipped if why is not Ignored.GAME_OVER]


def _what_to_try(session: Session, first: Order, faults: list[Ignored]) -> list[str]:
    """Any advice for a player whose line had these faults."""
    said = []
    if session.question and faults:
        said.append(NO_ANSWER)
    reveals_a_range = first.action is REVEAL and first.is_range
    was_open_already = set(faults) == {Ignored.ALREADY_OPEN}
    if reveals_a_range and was_open_already and not session.fair:
        said.append(TRY_SWEEP)
    return said


# ---- Taking moves back, and playing them again


def undo(session: Session, turns: int | None) -> Reply:
    game = session.game
    if game.history.resigned:
        changed = cells_to_redraw(game, ())
        game.undo()
        return Reply(["Took back resign."], session.board, changed=changed)
    steps = game.history.latest_steps(turns or 1)
    if not steps:
        return Reply(["There is no move to undo."], changed=())
    # The changed cells are found first. Undoing a loss clears `exploded`, which `cells_to_redraw`
    # needs in order to know that every mine was on view.
    touched = net_change(steps, game.mask)
    session.changed_for_xray = touched
    changed = cells_to_redraw(game, touched)
    steps_to_keep = len(game.history.steps) - len(steps)
    while len(game.history.steps) > steps_to_keep:
        game.undo()  # one turn, which may be several steps
    session.point_at(steps[0].move.cells)
    said = took_back(game.grid, [step.move for step in steps])
    return Reply([said], session.board, changed=changed)


def redo(session: Session, turns: int | None) -> Reply:
    game = session.game
    if not game.history.undone or game.history.resigned:
        return Reply(["There is no move to redo."], changed=())
    played_before = len(game.history.steps)
    for _ in range(min(turns or 1, len(game.history.undone))):
        game.redo()
    return after_steps(session, game.history.steps[played_before:])


COMMANDS = [
    Command(
        name="reveal",
        other_names=["r"],
        arguments=cells_to(REVEAL),
        handler=move,
        group=Group.BASICS,
        summary="open a cell",
        example="r 3 4",
        details="Opens row 3, column 4; just 3 4 does the same. A number counts the mines among "
        "the eight cells around it. A 0 opens its neighbours too, and a mine loses the game. "
        "A move takes several cells (r 3 4 3 5) or a range (r 4 6-8), and moves can share "
        "a line: f 4 2 c 4 3. After a bare cell, put a semicolon: 3 4; f 3 5.",
        fair=True,
    ),
    Command(
        name="flag",
        other_names=["f"],
        arguments=cells_to(Action.TOGGLE_FLAG),
        handler=move,
        group=Group.BASICS,
        summary="flag on or off",
        example="f 3 4",
        details="Flags row 3, column 4 as a mine, or takes its flag off. A flagged cell cannot be "
        "opened by accident. A range, such as f 2-3 5, only sets flags.",
        fair=True,
    ),
    Command(
        name="chord",
        other_names=["c"],
        arguments=cells_to(CHORD),
        handler=move,
        group=Group.BASICS,
        summary="open round a number",
        example="c 3 4",
        details="Say 3 4 shows a 1, and you have flagged one cell beside it. That is all its "
        "mines, so c 3 4 opens its other neighbours in one move. If the flag was wrong, you lose.",
        fair=True,
    ),
    Command(
        name="sweep",
        other_names=["s"],
        arguments=cells_to(Shortcut.SWEEP),
        handler=move,
        group=Group.MOVES,
        summary="finish a number",
        example="s 3 4",
        details="Chords the number if its flags match, or flags its other neighbours if they must "
        "all be mines. At the prompt, just 3 4 on an open number does the same. s 3 4-9 "
        "finishes what it can along a row, and s alone goes on until nothing more follows.",
    ),
    Command(
        name="mark",
        other_names=["m"],
        arguments=cells_to(Action.CYCLE_MARK),
        handler=move,
        group=Group.MOVES,
        summary="flag, then ?, then off",
        example="m 3 4",
        details="Turns a hidden cell into a flag, a flag into a question mark, and that back "
        "again.",
        fair=True,
    ),
    Command(
        name="question",
        other_names=["?"],
        arguments=cells_to(Action.TOGGLE_QUESTION),
        handler=move,
        group=Group.MOVES,
        summary="? on or off",
        example="? 3 4",
        details="Puts a question mark on a cell, or takes it off. It is only a reminder: the cell "
        "opens like any other.",
        fair=True,
    ),
    Command(
        name="undo",
        other_names=["u"],
        arguments=COUNT,
        handler=undo,
        group=Group.BASICS,
        summary="take moves back",
        example="undo 2",
        details="Takes back the moves of the last two lines, even out of a loss. Alone, it takes "
        "back one line.",
        in_puzzle=False,
    ),
    Command(
        name="redo",
        arguments=COUNT,
        handler=redo,
        group=Group.MOVES,
        summary="play them again",
        example="redo 2",
        details="Plays again the last two lines that undo took back.",
        in_puzzle=False,
    ),
]
