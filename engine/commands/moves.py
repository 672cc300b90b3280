"""Playing: moves, undo, pause and quit. However many moves a line holds, they get one reply."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.batch import Batch, Order, Shortcut
from engine.console.arguments import COUNT, NOTHING, cells_to
from engine.console.command import Command, Group, Help, always
from engine.console.reply import WIPE, Reply, summary
from engine.console.session import BaseSession, Session
from engine.grid import places
from engine.history import Game, history_of
from engine.moves import CHORD, REVEAL, Action, Ignored, Step, net_change
from engine.score import Score, score
from engine.terms import BAD_LUCK, FLAG, PLAYING, WON
from engine.whole_board import flat, grid_of, unseen
from engine.wording.moves import batch_in_words, took_back, why_ignored
from engine.wording.phrases import counted, minutes, places_listed, plural, positions

ALL_OPEN = "Every safe cell is open. Flag the mines to win."
TRY_SWEEP = "To finish the numbers in a range, put s before it."
NO_ANSWER = "That does not answer the question: try another cell, or skip."


def move(session: Session, orders: list[Order]) -> Reply:
    if session.question and (verdict := session.question.judge(session, orders)):
        return verdict
    batch = Batch(session.game, orders)  # plays them
    if len(orders) > 1 or len(orders[0].cells) > 1:
        return _batch_reply(session, batch, orders[0])
    if not (left_alone := batch.skipped or batch.passed_over):
        return after_steps(session, batch.steps)
    cell, why = left_alone[0]
    session.point_at([cell])
    said = [why_ignored(session.game, cell, why)] + [NO_ANSWER] * bool(session.question)
    return after_steps(session, batch.steps, said, {"ignored": why})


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
    if first.action is Shortcut.SWEEP and not batch.steps and session.state() is PLAYING:
        said = ["The sweep found nothing to open or flag."] if batch.passed_over else said
    if first.is_range and first.action is REVEAL and set(complaints) == {Ignored.ALREADY_OPEN}:
        said += [TRY_SWEEP] * (not session.commands.is_fair)
    ignored = {"ignored": complaints[0]} if complaints else {}
    return after_steps(session, batch.steps, said, {**ignored, **data})


def after_steps(
    session: Session,
    steps: list[Step],
    said: Sequence[str] = (),
    data: Mapping[str, Any] | None = None,
    brief: Sequence[str] = (),
    more: Sequence[Reply] = (),
) -> Reply:
    """The reply to the steps just played: what changed, and how the game ended if it did."""
    game = session.game
    session.touched = net_change(steps, game.mask) if steps else ()
    fields: dict[str, Any] = {"changed": (), **data} if data else {"changed": ()}
    if not steps:
        return Reply(session.board, *said, data=fields)
    session.point_at(steps[-1].move.cells)
    fields["changed"] = looks_changed(game, session.touched)
    outcome: list[str] = []
    if game.state() is not PLAYING:
        outcome, fields["score"] = describe_ending(session)
    elif not unseen(game):  # so this game is won by flags
        outcome = [ALL_OPEN]
    short = summary([*brief, *outcome]) if brief else ()
    return Reply(session.board, *said, *outcome, *short, data=fields, more=more)


def looks_changed(game: Game, touched: Sequence[int]) -> Sequence[int]:
    """Those cells, and after a loss every mine and flag too: their glyphs have changed."""
    if not game.exploded:
        return touched
    return sorted({*touched, *places(flat(game.mine), 1), *places(flat(game.mask), FLAG)})


# ---- What is said when a game ends, and its score

NO_GUESS = "Tired of luck? new --no-guess deals boards that logic alone clears."
HELP_HAD = {Help.NONE: "no help", Help.SOME: "some help", Help.TELLS: "some help"}


def describe_ending(session: Session) -> tuple[list[str], dict[str, Any]]:
    """The words, and the score for JSON."""
    game, result, is_fair = session.game, score(session.game), session.commands.is_fair
    fields = result.fields(assisted=session.help_had() >= Help.SOME)
    if session.style.timed:
        fields["seconds"] = round(result.seconds, 3)
    if is_fair:
        from engine.solver.review import grades  # other games pay nothing for this

        fields |= grades(game)
    took = counted(result.moves, "move") + f" and {result.seconds:.1f} s" * session.style.timed
    if game.state() is WON:
        said = [
            f"You won! It took {took}.",
            f"Type {'review, stats, ' * (not is_fair)}new or quit.",
        ]
    else:
        choices = "new" if is_fair else "undo, review, new, restart"
        said = [*_loss(session, took), f"X mine hit, * mine, ! wrong flag. Type {choices} or quit."]
    if session.daily():
        said.insert(-1, _line_to_share(session, result))
    return said, fields


def _loss(session: Session, took: str) -> list[str]:
    from engine.solver.review import last_verdict  # a win needs no solver
    from engine.wording.review import last_word

    game, verdict = session.game, last_verdict(session.game)
    session.last = _mines_hit(game)
    session.focus = session.last[0]
    said = [f"You lost after {took}: {_what_happened(game)}.", last_word(verdict)]
    is_free_play = session.interactive and not (session.presentation or session.commands.is_fair)
    if (
        verdict.loss == BAD_LUCK
        and is_free_play
        and not (session.knows_of_no_guess or game.no_guess)
    ):
        session.knows_of_no_guess = True
        said.append(NO_GUESS)
    return said


def _line_to_share(session: Session, result: Score) -> str:
    """It gives nothing of the board away."""
    outcome = "won in" if session.state() is WON else "lost after"
    time = minutes(result.seconds) if session.style.timed else counted(result.moves, "move")
    helped = HELP_HAD.get(session.help_had(), "the solver playing")
    swept = ", swept" * history_of(session.game).swept
    return f"mines {session.daily()}: {outcome} {time}, with {helped}{swept}"


def _mines_hit(game: Game) -> list[int]:
    shown = game.view().cells
    return [cell for cell in history_of(game).steps[-1].cells if shown[cell] == "X"]


def _what_happened(game: Game) -> str:
    grid, hit = grid_of(game), _mines_hit(game)
    mines = f"the {plural(len(hit), 'mine')} at {places_listed(grid, hit)}"
    if history_of(game).steps[-1].move.action is not CHORD:
        return f"you hit {mines}"
    wrong = _flags_to_blame(game, hit[0])
    flags = places_listed(grid, wrong)
    if len(wrong) == 1:
        return f"the flag at {flags} was wrong, so the chord hit {mines}"
    return f"the flags at {flags} were wrong, so the chord hit {mines}"


def _flags_to_blame(game: Game, hit: int) -> list[int]:
    """Chords are played in order, so the fatal one is the first by the mine with a wrong flag."""
    grid = grid_of(game)
    blocks = map(grid.around, history_of(game).steps[-1].move.cells)
    wrong = (
        [at for at in block if game.glyph(*grid.cell(at)) == "!"]
        for block in blocks
        if hit in block
    )
    return next(filter(None, wrong))


# ---- Taking moves back, and playing them again


def undo(session: Session, turns: int | None) -> Reply:
    game, history = session.game, history_of(session.game)
    steps = history.latest_steps(turns or 1)
    if not steps:
        return Reply("There is no move to undo.", data={"changed": ()}, idle=True)
    session.touched = net_change(steps, game.mask)
    changed, remaining = (looks_changed(game, session.touched), len(history.steps) - len(steps))
    while len(history.steps) > remaining:
        game.undo()
    session.point_at(steps[0].move.cells)
    return Reply(
        session.board,
        took_back(grid_of(game), [step.move for step in steps]),
        data={"changed": changed},
    )


def redo(session: Session, turns: int | None) -> Reply:
    game, history = session.game, history_of(session.game)
    earlier = len(history.steps)
    if not history.undone:
        return Reply("There is no move to redo.", data={"changed": ()})
    for _ in range(min(turns or 1, len(history.undone))):
        game.redo()
    return after_steps(session, history.steps[earlier:])


# ---- Stepping away: for a moment, or for good


def pause(session: Session, _: None) -> Reply:
    """The next command, whatever it is, starts the clock again."""
    session.paused = history_of(session.game).clock.is_running()
    if not session.paused:
        return Reply("The clock is not running, so there is nothing to pause.")
    history_of(session.game).clock.stop()
    going_on = "Press Enter to go on." if session.interactive else "The next line goes on."
    return Reply(WIPE, f"Paused: the clock is stopped. {going_on}")


def leave(session: BaseSession, _: None) -> Reply:
    session.finished = True
    return Reply()


COMMANDS = [
    Command("reveal r", cells_to(REVEAL), move, Group.BASICS, "open a cell", "r 3 4",
            "Opens row 3, column 4; just 3 4 does the same. A number counts the mines among the "
            "eight cells around it. A 0 opens its neighbours too, and a mine loses the game. "
            "A move takes several cells (r 3 4 3 5) or a range (r 4 6-8), and moves can share "
            "a line: f 4 2 c 4 3. After a bare cell, put a semicolon: 3 4; f 3 5.", fair=always),
    Command("flag f", cells_to(Action.TOGGLE_FLAG), move, Group.BASICS, "flag on or off", "f 3 4",
            "Flags row 3, column 4 as a mine, or takes its flag off. A flagged cell cannot be "
            "opened by accident. A range, such as f 2-3 5, only sets flags.", fair=always),
    Command("chord c", cells_to(CHORD), move, Group.BASICS, "open round a number", "c 3 4",
            "Say 3 4 shows a 1, and you have flagged one cell beside it. That is all its mines, "
            "so c 3 4 opens its other neighbours in one move. If the flag was wrong, you lose.",
            fair=always),
    Command("sweep s", cells_to(Shortcut.SWEEP), move, Group.MOVES, "finish a number", "s 3 4",
            "Chords the number if its flags match, or flags its other neighbours if they must "
            "all be mines. At the prompt, just 3 4 on an open number does the same. s 3 4-9 "
            "finishes what it can along a row, and s alone on the whole board."),
    Command("mark m", cells_to(Action.CYCLE_MARK), move, Group.MOVES, "flag, then ?, then off",
            "m 3 4",
            "Turns a hidden cell into a flag, a flag into a question mark, and that back again.",
            fair=always),
    Command("question ?", cells_to(Action.TOGGLE_QUESTION), move, Group.MOVES, "? on or off",
            "? 3 4",
            "Puts a question mark on a cell, or takes it off. It is only a reminder: the cell "
            "opens like any other.", fair=always),
    Command("undo u", COUNT, undo, Group.BASICS, "take moves back", "undo 2",
            "Takes back the moves of the last two lines, even out of a loss. Alone, it takes "
            "back one line.", Help.SOME),
    Command("redo", COUNT, redo, Group.MOVES, "play them again", "redo 2",
            "Plays again the last two lines that undo took back.", fair=always),
    Command("pause", NOTHING, pause, Group.GAMES, "stop the clock", "pause",
            "Stops the clock and hides the board, until you press Enter.", fair=always),
    Command("quit q exit", NOTHING, leave, Group.BASICS, "leave", "quit",
            "Leaves. At a terminal an unfinished game is kept: mines --resume continues it.",
            fair=always),
]  # fmt: skip
