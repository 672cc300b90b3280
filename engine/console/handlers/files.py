"""Games and pictures, to and from files."""

from collections.abc import Callable

from engine.console import sources
from engine.console.arguments import Destination, example_cell
from engine.console.drawing import export as pictures
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.console.sources import path_of, shown, unfinished_games
from engine.console.words import counted, minutes
from engine.formats.detect import WRITERS
from engine.formats.found import FormatError
from engine.formats.saved import Saved, is_save, write_save
from engine.formats.tatham import write_id
from engine.game import Minesweeper
from engine.history import REVEAL
from engine.storage.disk import check_plain, reason, write_atomically
from engine.terms import PLAYING, Board, level_name

PICTURES = {".svg": pictures.to_svg, ".html": pictures.to_html, ".htm": pictures.to_html}


def load(session: Session, name: str) -> Reply:
    return Reply(*sources.load(session, name), figure=session.board, whole=True)


def save(session: Session, target: Destination) -> Reply:
    writer = WRITERS.get(path_of(target.name).suffix.lower())
    if writer is None:
        _write(target, write_save(Saved(session.game, session.game_id, session.assisted)), is_save)
        return Reply(f"Saved the game as {shown(target.name)}.")
    try:
        _write(target, writer(_board_of(session.game)), is_save)
    except FormatError as error:
        raise Refusal("bad_file", f"cannot write {shown(target.name)}: {error}.") from None
    session.assisted |= session.game.state() is PLAYING  # the file shows where the mines are
    return Reply(f"Wrote the board, without your moves, to {shown(target.name)}.")


def share(session: Session, _: None) -> Reply:
    shared = write_id(_board_of(session.game))
    return Reply(shared, data={"id": shared})


def export(session: Session, target: Destination) -> Reply:
    write = PICTURES.get(path_of(target.name).suffix.lower())
    if write is None:
        raise Refusal("bad_arguments", "end the name in .svg or .html. Try export board.svg")
    if session.game.grid.size > pictures.MAX_CELLS:
        raise Refusal("bad_size", f"a picture holds at most {pictures.MAX_CELLS:,} cells.")
    picture = write((session.drawn.figure or session.board)(), session.drawn.text)
    _write(target, picture.encode(), lambda start: pictures.SIGNATURE.encode() in start)
    return Reply(f"Wrote the picture to {shown(target.name)}.")


def resume(session: Session, number: int | None) -> Reply:
    notes: list[str] = []
    games = list(unfinished_games(session.slot, notes))
    if number is None and len(games) > 1:
        reply = Reply(*notes, "Type resume 1 for the one played last, or another number.")
        reply.table = [(str(n), *_summary(saved.game)) for n, (_, saved) in enumerate(games, 1)]
        return reply.add(games=[" ".join(row[1:]) for row in reply.table])
    if not games:
        return Reply(*notes, "There is no other unfinished game.")
    if (number or 1) > len(games):
        raise Refusal("bad_arguments", f"there are only {len(games)} to resume. Type just resume")
    _take_up(session, *games[(number or 1) - 1])
    return Reply(*notes, figure=session.board, whole=True)


def resume_latest(session: Session) -> list[str]:
    notes: list[str] = []
    games = unfinished_games("", notes)
    latest = next(games, None)
    if latest is None:
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *notes]))
    _take_up(session, *latest)
    return notes + ["You have other unfinished games: type resume."] * any(games)


def _take_up(session: Session, slot: str, saved: Saved) -> None:
    session.begin(*saved)
    session.slot = slot


def _summary(game: Minesweeper) -> tuple[str, ...]:
    cleared = game.seen() / (game.grid.size - game.count())
    moves, time = counted(len(game.steps), "move"), minutes(game.clock.seconds())
    return level_name(game.size()), moves, f"{cleared:.0%} open", time


def _board_of(game: Minesweeper) -> Board:
    """The layout with the position as it stands, and the cell that the game began with."""
    if not game.dealt:
        fix = f"Reveal a cell first: r {example_cell(game.grid)}"
        raise Refusal("not_dealt", f"the mines are not laid until the first reveal. {fix}")
    start = game.given.start if game.given else None
    if start is None:
        opened = (step.cells[0] for step in game.steps if step.move.action is REVEAL)
        start = next((cell for cell in opened if not game.mine.cells[cell]), None)
    return Board(game.rows, game.cols, bytes(game.mine.cells), bytes(game.mask.cells), start)


def _write(target: Destination, data: bytes, is_ours: Callable[[bytes], bool]) -> None:
    path = path_of(target.name)
    try:
        if path.exists():
            check_plain(path)
            with path.open("rb") as file:
                replaceable = target.force or is_ours(file.read(1024))
            if not replaceable:
                raise Refusal(
                    "file_exists",
                    f"{shown(target.name)} exists and holds something else. Choose another name, "
                    f"or put --force before the name to replace it.",
                )
        write_atomically(path, data)
    except (OSError, UnicodeError) as error:
        raise Refusal(
            "file_error", f"cannot write {shown(target.name)}: {reason(error)}."
        ) from None
