"""Moves. However many a line holds, they get one reply."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.batch import Batch, Order, Shortcut
from engine.console.command import Command, Group
from engine.console.handlers.ending import describe_ending
from engine.console.input.arguments import cells_to
from engine.console.input.words import positions
from engine.console.reply import Reply, Words
from engine.console.session import Session
from engine.full_game import Game
from engine.grid import places
from engine.moves import CHORD, REVEAL, Action, Ignored, Move, Step, net_change
from engine.terms import FLAG, PLAYING
from engine.wording.moves import batch_in_words, why_ignored

ALL_OPEN = "Every safe cell is open. Flag the mines to win."
TRY_SWEEP = "To finish the numbers in a range, put s before it."
NO_ANSWER = "That does not answer the question: try another cell, or skip."


def play(session: Session, orders: list[Order]) -> Reply:
    if session.question and (verdict := session.question.judge(session, orders)):
        return verdict
    action, cells, _ = orders[0]
    if len(orders) > 1 or len(cells) > 1:
        return _batch_reply(session, Batch(session.game, orders), orders[0])
    if type(action) is Action:  # nearly every line of a script, and quicker without a batch
        step = session.game.play(Move(action, cells))
        steps, left_alone = [step] if step.cells else [], step.ignored
    else:
        batch = Batch(session.game, orders)
        steps, left_alone = batch.steps, batch.skipped + batch.passed_over
    if not left_alone:
        return after_steps(session, steps)
    cell, why = left_alone[0]
    session.point_at([cell])
    said = [why_ignored(session.game, cell, why)]
    return after_steps(session, steps, [*said, NO_ANSWER] if session.question else said, None, why)


def _batch_reply(session: Session, batch: Batch, first: Order) -> Reply:
    grid, left_alone = session.grid, batch.skipped + batch.passed_over
    complaints = [why for _, why in left_alone]
    if batch.steps:  # then neither a range's cells nor those after the game's end count as one
        complaints = [why for _, why in batch.skipped if why is not Ignored.GAME_OVER]
    data = {
        "skipped": [[*grid.position(cell), why] for cell, why in left_alone],
        "unflagged": positions(grid, batch.unflagged()),
    }
    said = batch_in_words(batch) + [NO_ANSWER] * bool(session.question and complaints)
    if first.is_range and first.action is REVEAL and set(complaints) == {Ignored.ALREADY_OPEN}:
        said.append(TRY_SWEEP)
    return after_steps(session, batch.steps, said, data, complaints[0] if complaints else "")


def after_steps(
    session: Session,
    steps: list[Step],
    said: Words = (),
    data: Mapping[str, Any] | None = None,
    ignored: str = "",
    brief: Words = (),
    more: Sequence[Reply] = (),
) -> Reply:
    """The reply to the steps just played: what changed, and how the game ended if it did."""
    game = session.game
    session.touched = net_change(steps, game.mask) if steps else ()
    if not steps:
        return Reply(said, session.board, (), data, ignored)
    session.point_at(steps[-1].move.cells)
    outcome: Words = ()
    if game.state() is not PLAYING:
        outcome, score = describe_ending(session)
        data = {**(data or {}), "score": score}
    elif not game.unseen():  # so this game is won by flags
        outcome = [ALL_OPEN]
    changed, brief = looks_changed(game, session.touched), brief and [*brief, *outcome]
    return Reply([*said, *outcome], session.board, changed, data, ignored, brief=brief, more=more)


def looks_changed(game: Game, touched: Sequence[int]) -> Sequence[int]:
    """Those cells, and after a loss every mine and flag too: their glyphs have changed."""
    if not game.exploded:
        return touched
    return sorted({*touched, *places(game.layout(), 1), *places(game.masks(), FLAG)})


# fmt: off
COMMANDS = [
    Command("reveal r", cells_to(REVEAL), play, Group.BASICS, "open a cell", "r 3 4",
            "Opens row 3, column 4; just 3 4 does the same. A number counts the mines among the "
            "eight cells around it. A 0 opens its neighbours too, and a mine loses the game. "
            "A move takes several cells (r 3 4 3 5) or a range (r 4 6-8), and moves can share "
            "a line: f 4 2 c 4 3. After a bare cell, put a semicolon: 3 4; f 3 5."),
    Command("flag f", cells_to(Action.TOGGLE_FLAG), play, Group.BASICS, "flag on or off", "f 3 4",
            "Flags row 3, column 4 as a mine, or takes its flag off. A flagged cell cannot be "
            "opened by accident. A range, such as f 2-3 5, only sets flags."),
    Command("chord c", cells_to(CHORD), play, Group.BASICS, "open round a number", "c 3 4",
            "Say 3 4 shows a 1, and you have flagged one cell beside it. That is all its mines, "
            "so c 3 4 opens its other neighbours in one move. If the flag was wrong, you lose."),
    Command("sweep s", cells_to(Shortcut.SWEEP), play, Group.MOVES, "finish a number", "s 3 4",
            "Chords the number if its flags match, or flags its other neighbours if they must "
            "all be mines. At the prompt, just 3 4 on an open number does the same. s 3 4-9 "
            "finishes what it can along a row, and s 3-6 4-9 in a block."),
    Command("mark m", cells_to(Action.CYCLE_MARK), play, Group.MOVES, "flag, then ?, then off",
            "m 3 4",
            "Turns a hidden cell into a flag, a flag into a question mark, and that back again."),
    Command("question ?", cells_to(Action.TOGGLE_QUESTION), play, Group.MOVES, "? on or off",
            "? 3 4",
            "Puts a question mark on a cell, or takes it off. It is only a reminder: the cell "
            "opens like any other."),
]
# fmt: on
