"""Games and pictures, to and from files."""

import os
from collections.abc import Callable
from pathlib import Path

from engine.console import loading as sources
from engine.console.drawing import export as pictures
from engine.console.drawing.text import table_lines
from engine.console.input.arguments import Destination, example_cell
from engine.console.input.piped import too_long
from engine.console.loading import path_of, saved_form, shown, unfinished_games
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.formats.detect import WRITERS
from engine.formats.results import FormatError
from engine.formats.saved import fingerprint, is_save, write_save
from engine.formats.tatham import write_id
from engine.game import Minesweeper
from engine.history import REVEAL
from engine.storage.disk import check_plain, reason, write_atomically
from engine.terms import Board, level_name
from engine.wording.phrases import counted, minutes

PICTURES = {".svg": pictures.to_svg, ".html": pictures.to_html, ".htm": pictures.to_html}


def load(session: Session, name: str) -> Reply:
    return Reply(*sources.load(session, name), figure=session.board, whole=True)


def save(session: Session, target: Destination) -> Reply:
    writer = WRITERS.get(path_of(target.name).suffix.lower())
    if writer is None:
        _write(target, write_save(saved_form(session)), is_save)
        return Reply(f"Saved the game as {shown(target.name)}.")
    try:
        _write(target, writer(_board_of(session.game)), is_save)
    except FormatError as error:
        raise Refusal("bad_file", f"cannot write {shown(target.name)}: {error}.") from None
    session.note_help()  # the file shows where the mines are
    return Reply(f"Wrote the board, without your moves, to {shown(target.name)}.")


def share(session: Session, _: None) -> Reply:
    shared = write_id(_board_of(session.game))
    reply = Reply(shared, data={"id": shared})
    return (
        reply.add("That is too long to paste: hand it over in a file.")
        if too_long(f"load {shared}")
        else reply
    )


def export(session: Session, target: Destination) -> Reply:
    write = PICTURES.get(path_of(target.name).suffix.lower())
    if write is None:
        raise Refusal("bad_arguments", "end the name in .svg or .html. Try export board.svg")
    if session.game.grid.size > pictures.MAX_CELLS:
        raise Refusal("bad_size", f"a picture holds at most {pictures.MAX_CELLS:,} cells.")
    drawn = session.drawn
    # What is said of a move belongs to the moment; what explains a picture belongs with it.
    words = [] if drawn.figure == session.board else [*table_lines(drawn.table), *drawn.text]
    picture = write((drawn.figure or session.board)(), words)
    _write(target, picture.encode(), lambda start: pictures.SIGNATURE.encode() in start)
    return Reply(f"Wrote the picture to {shown(target.name)}.")


def resume(session: Session, number: int | None) -> Reply:
    notes: list[str] = []
    games = list(unfinished_games(fingerprint(saved_form(session)), notes))
    if number is None and len(games) > 1:
        reply = Reply(*notes, "Type resume 1 for the one played last, or another number.")
        reply.table = [(str(n), *_summary(saved.game)) for n, saved in enumerate(games, 1)]
        return reply.add(games=[" ".join(row[1:]) for row in reply.table])
    if not games:
        return Reply(*notes, "There is no other unfinished game.")
    if (number or 1) > len(games):
        raise Refusal("bad_arguments", f"there are only {len(games)} to resume. Type just resume")
    session.begin(*games[(number or 1) - 1])
    return Reply(*notes, figure=session.board, whole=True)


def resume_latest(session: Session) -> list[str]:
    notes: list[str] = []
    games = unfinished_games("", notes)
    latest = next(games, None)
    if latest is None:
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *notes]))
    session.begin(*latest)
    if next(games, None):
        notes.append("You have other unfinished games: type resume.")
    return notes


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
    try:
        path = Path(os.path.realpath(path_of(target.name)))  # the very file that would be replaced
        if target.name.endswith(("/", os.sep)):
            raise IsADirectoryError("it names a folder")
        if os.path.lexists(path):
            check_plain(path)
            with path.open("rb") as file:
                replaceable = target.force or is_ours(file.read(1024))
            if not replaceable:
                raise Refusal(
                    "file_exists",
                    f"{shown(target.name)} already exists. Choose another name, "
                    f"or put --force before the name to replace it.",
                )
        write_atomically(path, data)
    except (OSError, UnicodeError) as error:
        raise Refusal(
            "file_error", f"cannot write {shown(target.name)}: {reason(error)}."
        ) from None
