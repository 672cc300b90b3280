"""Taking up another game: `new`, `restart`, `resume` and the daily board."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date

from engine.console.arguments import COUNT, NOTHING, Arguments, Typed, bad_arguments, parse_size
from engine.console.autosave import KeptGame, take_up
from engine.console.command import Command, Group, Help, not_allowed
from engine.console.files import shown
from engine.console.options import chosen_rules, read_game_options
from engine.console.reply import Reply
from engine.console.session import Session
from engine.formats.detect import MAX_BYTES
from engine.formats.results import FormatError
from engine.formats.saves import Summary, read_save, read_summary
from engine.grid import Grid
from engine.history import Game, history_of, set_up
from engine.moves import REVEAL
from engine.placement import Dice, next_seed
from engine.screen.figure import Table
from engine.storage import unfinished
from engine.storage.disk import read_bytes, reason
from engine.storage.standings import DAILY
from engine.terms import LEVELS, PLAYING, Board, Origin, Refusal, Size, level_name
from engine.whole_board import flat, grid_of, size_of
from engine.wording.phrases import counted, minutes, percent

NEW_WORDS = [*LEVELS, "--seed", "--no-guess", "--autoflag", "--win", "--first", "--theme"]


def start_board(session: Session, board: Board) -> None:
    game = session.like_this(Size(1, 1, 0), session.game.seed)
    set_up(game, board)
    session.begin(game)


def read_new(typed: Typed, grid: Grid) -> Namespace:
    options = read_game_options([word for word in typed.words if word != "game"])
    try:
        options.size = parse_size(options.words) if options.words else None
    except ValueError as error:
        raise Refusal("bad_size", str(error)) from None
    return options


def new(session: Session, options: Namespace) -> Reply:
    """Whatever the options leave out stays as it was."""
    if session.commands.is_fair and session.state() is PLAYING:
        raise not_allowed("new, before the game is over,")
    seed = session.following_seed() if options.seed is None else options.seed
    rows, cols, mines = options.size or size_of(session.game)
    session.begin(Game(rows, cols, mines, seed, **session.rules() | chosen_rules(options)))
    if session.seed is not None or options.seed is not None:
        session.seed = seed
    if options.theme:
        session.style = session.style._replace(classic=options.theme == "classic")
    return Reply(session.board, data={**session.rule_fields(), **session.game_fields()})


def restart(session: Session, _: None) -> Reply:
    """A game of its own, so that it touches neither the record nor the file of the one before."""
    old = session.game
    game = session.like_this(size_of(old), old.seed)
    if history_of(old).given or (old.dealt and not game.dealt):
        dealt = Board(old.rows, old.cols, flat(old.mine), origin=Origin.DEALT)
        set_up(game, history_of(old).given or dealt)
    if old.dealt and history_of(old).steps:  # either game tells something of the other's mines
        session.note_help(Help.SOME)
    session.begin(game, session.game_id * bool(session.daily()), min(session.help_had(), Help.SOME))
    said, start = [], first_opened(old)
    if session.interactive and start is not None and game.dealt and not game.seen():
        said.append(f"The mines are where they were. You began with r {grid_of(old).name(start)}")
    return Reply(session.board, *said, data=session.game_fields())


def first_opened(game: Game) -> int | None:
    """The first safe cell that was opened."""
    history = history_of(game)
    if history.given and history.given.start is not None:
        return history.given.start
    opened = (step.cells[0] for step in history.steps if step.move.action is REVEAL)
    return next((cell for cell in opened if not game.mine.get(*grid_of(game).cell(cell))), None)


# ---- Going back to an unfinished game. Only the one that is chosen has its moves played again.

QUICK = 1000  # cells and moves together, of a game that takes no time to play again


def resume(session: Session, number: int | None) -> Reply:
    notes: list[str] = []
    in_hand = KeptGame(session).sources
    games = list(_readable([slot for slot in unfinished.slots() if slot not in in_hand], notes))
    if number is None and len(games) > 1:
        rows = [_row(slot, summary) for slot, summary in games]
        table = Table([(str(n), *row) for n, row in enumerate(rows, 1)], align="><>>>")
        said = [*notes, "Type resume 1 for the one played last, or another number."]
        return Reply(table, *said, data={"games": [" ".join(filter(None, r)) for r in rows]})
    if not games:
        return Reply(*notes, "There is no other unfinished game.")
    if (number or 1) > len(games):
        raise bad_arguments(f"there is no game {number} to resume. Type just resume")
    if not take_up_slot(session, games[(number or 1) - 1][0], notes):
        raise Refusal("bad_file", " ".join(["that game cannot be resumed.", *notes]))
    return Reply(session.board, *notes, data=session.game_fields())


def resume_latest(session: Session) -> list[str]:
    notes: list[str] = []
    slots = iter(unfinished.slots())
    if not any(take_up_slot(session, slot, notes) for slot in slots):
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *notes]))
    if any(_readable(slots, notes)):
        notes.append("You have other unfinished games: type resume.")
    return notes


def _readable(slots: Iterable[str], notes: list[str]) -> Iterator[tuple[str, Summary]]:
    for slot in slots:
        with _passing_over(slot, notes):
            yield slot, read_summary(_read(slot))


def take_up_slot(session: Session, slot: str, notes: list[str]) -> bool:
    with _passing_over(slot, notes):
        take_up(session, read_save(_read(slot)))
        return True
    return False


@contextmanager
def _passing_over(slot: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, FormatError) as error:
        notes.append(f"Passed over {shown(str(unfinished.path_of(slot)))}: {reason(error)}.")


def _read(slot: str) -> bytes:
    return read_bytes(unfinished.path_of(slot), MAX_BYTES)


def _row(slot: str, summary: Summary) -> tuple[str, ...]:
    (rows, cols, mines), moves, seconds, seen = summary
    if seen is None and rows * cols + moves <= QUICK:  # the first release did not write it down
        with _passing_over(slot, []):
            seen = read_save(_read(slot)).game.seen()
    cleared = "" if seen is None else f"{percent(seen / (rows * cols - mines))} open"
    return level_name(summary.size), counted(moves, "move"), cleared, minutes(seconds)


# ---- `mines daily`: one no-guess board for each date. It must stay the same in every release.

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
    from engine.storage import records  # a script starts sooner without SQLite

    if any(take_up_slot(session, slot, notes) for slot in unfinished.holding(game_id)):
        notes.append("Here is your try at this board, as you left it.")
    with suppress(records.RecordsError):
        if any(record.id == game_id for record in records.read()):
            session.note_help(Help.SOME)
            notes.append(PLAYED_BEFORE)
    return notes


COMMANDS = [
    Command("new", Arguments("[SIZE]", read_new, NEW_WORDS), new, Group.BASICS,
            "another game; new --no-guess takes no luck", "new hard",
            "Starts a game on easy, medium, hard or beginner, or a size of your own: new 10 12 "
            "is 10x10 with 12 mines, and new 8 20 30 has 8 rows of 20. It takes the options of "
            "the command line too: new hard --no-guess --seed 5. What you leave out stays as it "
            "was, and --guess and --no-autoflag turn those two off again.",
            fair=lambda words: words in ([], ["game"])),
    Command("restart", NOTHING, restart, Group.GAMES,
            "same board again", "restart",
            "Starts again with the mines where they are."),
    Command("resume", COUNT, resume, Group.GAMES,
            "an unfinished game", "resume",
            "Goes back to a game that you left unfinished. If there are several it lists them, "
            "and resume 2 picks one."),
]  # fmt: skip
