"""`mines daily`: one no-guess board for each date. It must stay the same in every release."""

from contextlib import suppress
from datetime import date

from engine.commands.games import take_up_slot
from engine.console.command import Help
from engine.console.session import Session
from engine.history import Game, set_up
from engine.placement import Dice, next_seed
from engine.storage import records, unfinished
from engine.storage.standings import DAILY
from engine.terms import Board, Size
from engine.whole_board import flat

SIZE = Size(16, 16, 40)
PLAYED_BEFORE = "You have finished this board before, so this try does not count."


def daily_game(day: date) -> Game:
    seed = day.year * 10_000 + day.month * 100 + day.day
    game = Game(*SIZE, seed, no_guess=True)
    start = Dice(next_seed(seed)).below(SIZE.rows * SIZE.cols)
    game.lay_mines(*divmod(start, SIZE.cols))
    set_up(game, Board(SIZE.rows, SIZE.cols, flat(game.mine), start=start))
    return game


def start_daily(session: Session, day: date) -> list[str]:
    """A person goes on with a try that they left, since they have seen part of its board."""
    game_id, notes = DAILY + day.isoformat().replace("-", ""), list[str]()
    session.begin(daily_game(day), game_id)
    if not session.interactive:
        return []
    if any(take_up_slot(session, slot, notes) for slot in unfinished.holding(game_id)):
        notes.append("Here is your try at this board, as you left it.")
    with suppress(records.RecordsError):
        if any(record.id == game_id for record in records.read()):
            session.note_help(Help.SOME)
            notes.append(PLAYED_BEFORE)
    return notes
