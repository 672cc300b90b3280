"""Putting a game away and taking it up again: save, load, share, resume and restart."""

from collections.abc import Iterator

from engine.console import loading
from engine.console.command import Command, Group
from engine.console.files import path_of, shown, write_file
from engine.console.input.arguments import COUNT, DESTINATION, FILE, NOTHING, Destination
from engine.console.input.cells import example_cell
from engine.console.input.piped import too_long
from engine.console.loading import saved_form, take_up
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.formats.detect import MAX_BYTES, WRITERS
from engine.formats.results import FormatError
from engine.formats.saved import Saved, fingerprint, is_save, read_save, write_save
from engine.formats.tatham import write_id
from engine.full_game import Game
from engine.library import Minesweeper
from engine.moves import REVEAL
from engine.storage import unfinished
from engine.storage.disk import read_bytes, reason
from engine.terms import Board, level_name
from engine.wording.phrases import counted, minutes


def load(session: Session, name: str) -> Reply:
    return Reply(loading.load(session, name), figure=session.board, whole=True)


def save(session: Session, target: Destination) -> Reply:
    writer = WRITERS.get(path_of(target.name).suffix.lower())
    if writer is None:
        write_file(target, write_save(saved_form(session)), is_save)
        return Reply([f"Saved the game as {shown(target.name)}."])
    try:
        write_file(target, writer(_board_of(session.game)), is_save)
    except FormatError as error:
        raise Refusal("bad_file", f"cannot write {shown(target.name)}: {error}.") from None
    session.note_help()  # the file shows where the mines are
    return Reply([f"Wrote the board, without your moves, to {shown(target.name)}."])


def share(session: Session, _: None) -> Reply:
    shared = write_id(_board_of(session.game))
    warning = ["That is too long to paste: hand it over in a file."] * too_long(f"load {shared}")
    return Reply([shared, *warning], data={"id": shared})


def restart(session: Session, _: None) -> Reply:
    old = session.game
    game = session.like_this(old.size(), old.seed)
    if old.given or (old.dealt and not game.dealt):
        game.set_up(old.given or Board(old.rows, old.cols, old.layout()))
    if old.dealt and old.steps:  # whoever has played a board knows something of its mines
        session.note_help()
    session.begin(game, session.game_id)
    return Reply(figure=session.board, whole=True)


def resume(session: Session, number: int | None) -> Reply:
    notes: list[str] = []
    games = list(unfinished_games(fingerprint(saved_form(session)), notes))
    if number is None and len(games) > 1:
        table = [(str(n), *_summary(saved.game)) for n, saved in enumerate(games, 1)]
        said = [*notes, "Type resume 1 for the one played last, or another number."]
        return Reply(said, table=table, data={"games": [" ".join(row[1:]) for row in table]})
    if not games:
        return Reply([*notes, "There is no other unfinished game."])
    if (number or 1) > len(games):
        raise Refusal("bad_arguments", f"there are only {len(games)} to resume. Type just resume")
    take_up(session, games[(number or 1) - 1])
    return Reply(notes, figure=session.board, whole=True)


def resume_latest(session: Session) -> list[str]:
    notes: list[str] = []
    games = unfinished_games("", notes)
    latest = next(games, None)
    if latest is None:
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *notes]))
    take_up(session, latest)
    if next(games, None):
        notes.append("You have other unfinished games: type resume.")
    return notes


def _summary(game: Game) -> tuple[str, ...]:
    cleared = game.seen() / (game.grid.size - game.count())
    moves, time = counted(len(game.steps), "move"), minutes(game.clock.seconds())
    return level_name(game.size()), moves, f"{cleared:.0%} open", time


def _board_of(game: Game) -> Board:
    """The layout with the position as it stands, and the cell that the game began with."""
    if not game.dealt:
        fix = f"Reveal a cell first: r {example_cell(game.grid)}"
        raise Refusal("not_dealt", f"the mines are not laid until the first reveal. {fix}")
    start = game.given.start if game.given else None
    if start is None:
        opened = (step.picks[0] for step in game.steps if step.move.action is REVEAL)
        start = next((cell for cell in opened if not game.mine.get(*game.grid.cell(cell))), None)
    return Board(game.rows, game.cols, game.layout(), game.masks(), start)


def unfinished_games(besides: str, notes: list[str]) -> Iterator[Saved]:
    """Each unfinished game but one, the latest first. An unreadable one adds a note."""
    for slot in unfinished.slots():
        path = unfinished.path_of(slot)
        try:
            if slot != besides:
                yield Saved(*read_save(read_bytes(path, MAX_BYTES), Minesweeper))
        except (OSError, FormatError) as error:
            notes.append(f"Passed over {shown(str(path))}: {reason(error)}.")


# fmt: off
COMMANDS = [
    Command("restart", NOTHING, restart, Group.GAMES,
            "same board again", "restart",
            "Starts again with the mines where they are."),
    Command("resume", COUNT, resume, Group.GAMES,
            "an unfinished game", "resume",
            "Goes back to a game that you left unfinished. If there are several it lists them, "
            "and resume 2 picks one."),
    Command("save", DESTINATION, save, Group.FILES,
            "write the game", "save my game",
            "Writes the game, with its moves and time, to the file \"my game\". A name that ends "
            "in .txt, .mbf or .mine gets just the board, for other programs. Only an earlier "
            "save is replaced, unless you type save --force FILE."),
    Command("load", FILE, load, Group.FILES,
            "read a game or board", "load 4x3:mfa3",
            "Starts the board that someone shared. It also takes the name of a file: a save, a "
            "grid of * and ., MBF, RAWVF or .mine."),
    Command("share", NOTHING, share, Group.FILES,
            "the board as one line", "share",
            "Prints an ID that gives nothing away. Anyone can play the board with load ID."),
]
# fmt: on
