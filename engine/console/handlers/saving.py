"""Putting a game away and taking it up again: save, load, share, resume and restart."""

from engine.console import loading
from engine.console.command import Command, Group, Help
from engine.console.files import path_of, shown, write_file
from engine.console.handlers.resuming import resume
from engine.console.input.arguments import COUNT, DESTINATION, FILE, NOTHING, Destination
from engine.console.input.cells import example_cell
from engine.console.input.piped import too_long
from engine.console.kept_game import saved_form
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.formats.detect import WRITERS
from engine.formats.results import FormatError
from engine.formats.saved import is_save, write_save
from engine.formats.tatham import write_id
from engine.full_game import Game
from engine.moves import REVEAL
from engine.terms import Board, Origin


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
    """A game of its own, so that it touches neither the record nor the file of the one before."""
    old = session.game
    game = session.like_this(old.size(), old.seed)
    if old.given or (old.dealt and not game.dealt):
        game.set_up(old.given or Board(old.rows, old.cols, old.layout(), origin=Origin.DEALT))
    if old.dealt and old.steps:  # playing either game tells something of the other's mines
        session.note_help()
    session.begin(game, helped=min(session.help_had(), Help.SOME))
    said, start = [], _start(old)
    if session.interactive and start is not None and game.dealt and not game.seen():
        said.append(f"The mines are where they were. You began with r {old.grid.name(start)}")
    return Reply(said, session.board, whole=True)


def _board_of(game: Game) -> Board:
    """The layout with the position as it stands, and the cell that the game began with."""
    if not game.dealt:
        fix = f"Reveal a cell first: r {example_cell(game.grid)}"
        raise Refusal("not_dealt", f"the mines are not laid until the first reveal. {fix}")
    return Board(game.rows, game.cols, game.layout(), game.masks(), _start(game))


def _start(game: Game) -> int | None:
    """The first safe cell that was opened."""
    if game.given and game.given.start is not None:
        return game.given.start
    opened = (step.picks[0] for step in game.steps if step.move.action is REVEAL)
    return next((cell for cell in opened if not game.mine.get(*game.grid.cell(cell))), None)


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
