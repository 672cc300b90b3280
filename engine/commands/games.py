"""Starting another game: `new`, `restart` and the daily board."""

from argparse import Namespace
from contextlib import suppress
from datetime import date

from ..console.arguments import NOTHING, Arguments, read_size
from ..console.cells import Typed
from ..console.command import Command, Group, not_allowed
from ..console.options import CommandParser, add_date, chosen_rules, read_game_options
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..placement import Dice, next_seed
from ..play.game import Game
from ..play.history import Help
from ..storage import records
from ..storage.kept import unfinished
from ..storage.standings import daily_id
from ..terms import LEVELS, PLAYING, Board, Origin, Rules, Size
from .resume import take_up_first

NEW_WORDS = [*LEVELS, "--seed", "--no-guess", "--autoflag", "--win", "--first", "--theme"]


def read_new(typed: Typed, grid: Grid) -> Namespace:
    words = [word for word in typed.words if word != "game"]  # people type "new game"
    options = read_game_options(words)
    options.is_bare = not words
    options.size = read_size(options.words)
    return options


def new(session: Session, options: Namespace) -> Reply:
    """Whatever the options leave out stays as it was."""
    if session.fair and not options.is_bare:
        raise not_allowed("new with arguments")
    if session.fair and session.state() is PLAYING:
        raise not_allowed("new, before the game is over,")
    # A demo or lesson that has more to show goes on with the new game, since `new` may be one of
    # its own steps. One that is over is left, and so is practice.
    if session.presentation and not session.presentation.awaits_more():
        session.leave_presentation()
    rules = chosen_rules(options, session.game.rules())
    size = options.size or session.game.size()
    session.begin_next(Game.under(rules, size, session.seed_for(options.seed)), options.seed)
    if options.theme:
        session.style = session.style._replace(classic=options.theme == "classic")
    return Reply(picture=session.board, data=session.start_fields())


def restart(session: Session, _: None) -> Reply:
    """The new try is a game of its own, so the old one keeps its record and its file."""
    old = session.game
    game = Game.under(old.rules(), old.size(), old.seed)
    if old.history.given:
        game.set_up(old.history.given)
    elif old.dealt and not game.dealt:
        # The mines depended on the first reveal, so they are copied. (With --first any there is no
        # need, since the seed has laid the same ones already.)
        game.set_up(Board(old.rows, old.cols, old.mine.flat(), origin=Origin.DEALT))
    game.history.is_chosen = old.history.is_chosen
    # Help in the old game still counts, but never as more than SOME.
    game.history.help = min(old.history.help, Help.SOME)
    has_seen_some = old.state() is not PLAYING or any(step.opened for step in old.history.steps)
    if old.dealt and has_seen_some:
        # Either game tells something of the other's mines, and the old one may yet be resumed.
        game.history.note_help(Help.SOME)
        old.history.note_help(Help.SOME)
    if session.daily():  # every try at a daily board has the same id
        game.history.id = old.history.id
    session.begin(game)

    said = []
    start = old.first_opened()
    is_all_hidden = game.dealt and game.seen() == 0  # a daily board, for one, starts partly open
    if session.interactive and start is not None and is_all_hidden:
        said.append(f"The mines are where they were. You began with r {old.grid.name(start)}")
    return Reply(said, session.board, data=session.game_fields())


# ---- One no-guess board for each date. It must stay the same in every release.

DAILY_SIZE = Size(16, 16, 40)
PLAYED_BEFORE = "You have finished this board before, so this try does not count."


def daily_game(day: date) -> Game:
    seed = day.year * 10_000 + day.month * 100 + day.day  # 20270131 for 2027-01-31
    game = Game.under(Rules(no_guess=True), DAILY_SIZE, seed)
    start = Dice(next_seed(seed)).below(game.grid.size)
    game.lay_mines(*game.grid.cell(start))
    # As a given board it has its first cell open already, so everyone begins at the same place.
    game.set_up(Board(game.rows, game.cols, game.mine.flat(), start=start))
    game.history.id = daily_id(day)
    game.history.is_chosen = day != date.today()  # another day's board may be known already
    return game


def read_day(typed: Typed, grid: Grid) -> date:
    parser = CommandParser("daily")
    add_date(parser)
    day: date | None = parser.parse_args(typed.words).date
    return day or date.today()


def daily(session: Session, day: date) -> Reply:
    session.leave_presentation()
    said = start_daily(session, day)
    return Reply(said, session.board, data=session.start_fields())


def start_daily(session: Session, day: date) -> list[str]:
    """A person goes on with a try that they left, since they have seen part of its board."""
    if not session.interactive:
        session.take_up(daily_game(day))
        return []
    game_id = daily_id(day)
    said: list[str] = []
    if take_up_first(session, unfinished.files(game_id), said):
        said.append("Here is your try at this board, as you left it.")
    else:
        session.take_up(daily_game(day))
    with suppress(records.RecordsError):
        if any(record.id == game_id for record in records.read()):
            said.append(PLAYED_BEFORE)
    return said


COMMANDS = [
    Command(
        name="new",
        arguments=Arguments("[SIZE]", read_new, choices=NEW_WORDS),
        handler=new,
        group=Group.BASICS,
        summary="another game; new --no-guess takes no luck",
        example="new hard",
        details="Starts a game on easy, medium, hard or beginner, or a size of your own: new 10 12 "
        "is 10x10 with 12 mines, and new 8 20 30 has 8 rows of 20. It takes the options of "
        "the command line too: new hard --no-guess --seed 5. What you leave out stays as it "
        "was. --guess turns --no-guess off again, and --no-autoflag turns --autoflag off.",
        fair=True,
    ),
    Command(
        name="daily",
        arguments=Arguments("", read_day, choices=["--date"]),
        handler=daily,
        group=Group.ALSO,
        summary="today's board",
        example="daily",
        details="Deals the no-guess board that everyone gets today. daily --date 2027-01-31 "
        "deals that of another day.",
    ),
    Command(
        name="restart",
        arguments=NOTHING,
        handler=restart,
        group=Group.GAMES,
        summary="same board again",
        example="restart",
        details="Starts again with the mines where they are.",
        in_puzzle=False,
    ),
]
