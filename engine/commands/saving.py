"""Writing the game out: `save` to a file, `share` as one line, and `export` as a picture."""

from ..console.arguments import DESTINATION, NOTHING, Destination
from ..console.cells import bad_arguments
from ..console.command import Command, Group
from ..console.files import OutputFile, path_of, read_file, shown, write_files
from ..console.reply import Reply
from ..console.session import BaseSession, Session
from ..console.tokens import is_too_long
from ..formats.results import FormatError
from ..formats.saves import read_save, write_save
from ..formats.tatham import write_id
from ..play.game import Game
from ..play.history import Help
from ..screen import svg
from ..screen.report import plain_lines
from ..terms import Board, Refusal

PICTURES = {".svg": svg.to_svg, ".html": svg.to_html, ".htm": svg.to_html}


def save(session: Session, target: Destination) -> Reply:
    """The end of the name says whether to write the game, or a board for another program."""
    from ..formats.detect import WRITERS  # a game starts sooner without the other formats

    file = OutputFile(target.name, target.force)
    write_board = WRITERS.get(file.path.suffix.lower())
    if write_board is None:
        if _holds_game(target.name, session.game):
            file.force = True
        write_files({file: write_save(session.game.to_save())})
        return Reply([f"Saved the game as {shown(target.name)}."])
    try:
        write_files({file: write_board(_board_of(session.game))})
    except FormatError as error:
        raise Refusal("bad_file", f"cannot write {shown(target.name)}: {error}.") from None
    if session.has_secrets():
        session.note_help(Help.TELLS)  # the file shows where the mines are
    return Reply([f"Wrote the board, without your moves, to {shown(target.name)}."])


def _holds_game(name: str, game: Game) -> bool:
    """Whether this file is an earlier save of this same game."""
    try:
        return read_save(read_file(name)).id == game.history.id
    except (Refusal, FormatError):
        return False


def share(session: Session, _: None) -> Reply:
    shared = write_id(_board_of(session.game))
    said = [shared]
    if is_too_long(f"load {shared}"):
        said.append("That is too long to paste: hand it over in a file.")
    return Reply(said, data={"id": shared})


def _board_of(game: Game) -> Board:
    """The layout with the position as it stands, and the cell that the game began with."""
    if not game.dealt:
        fix = f"Reveal a cell first: r {game.grid.example_cell()}"
        raise Refusal("not_dealt", f"the mines are not laid until the first reveal. {fix}")
    return Board(game.rows, game.cols, game.mine.flat(), game.mask.flat(), game.first_opened())


def export(session: BaseSession, target: Destination) -> Reply:
    """Write the last thing drawn, for a slide or a worksheet."""
    draw = PICTURES.get(path_of(target.name).suffix.lower())
    if draw is None:
        raise bad_arguments("end the name in .svg or .html. Try export board.svg")
    if session.grid.size > svg.MAX_CELLS:
        raise Refusal("bad_size", f"a picture holds at most {svg.MAX_CELLS:,} cells.")
    drawn = session.drawn
    picture = drawn.picture or session.board
    # The usual board is exported without words. Any other picture keeps its explanation.
    words = []
    is_usual_board = picture == session.board  # a picture is a function, and these are the same one
    if not is_usual_board:
        words = [*plain_lines(drawn.tables), *drawn.text]
    file = OutputFile(target.name, target.force)
    write_files({file: draw(picture(), words).encode()})
    # The waiting pages are handed on, so that each step of a proof can be exported in turn.
    return Reply([f"Wrote the picture to {shown(target.name)}."], more=session.more)


EXPORT = Command(
    name="export",
    arguments=DESTINATION,
    handler=export,
    group=Group.FILES,
    summary="picture: .svg or .html",
    example="export slide.svg",
    details="Writes the last thing drawn as a picture. To replace a file, type "
    "export --force FILE.",
)
COMMANDS = [
    Command(
        name="save",
        arguments=DESTINATION,
        handler=save,
        group=Group.FILES,
        summary="write the game",
        example="save my game",
        details='Writes the game, with its moves and time, to the file "my game". A name that ends '
        "in .txt, .mbf or .mine gets just the board, for other programs. Only an earlier "
        "save of this game is replaced, unless you type save --force FILE.",
    ),
    Command(
        name="share",
        arguments=NOTHING,
        handler=share,
        group=Group.FILES,
        summary="the board as one line",
        example="share",
        details="Prints an ID that gives nothing away. Anyone can play the board with load ID.",
    ),
    EXPORT,
]
