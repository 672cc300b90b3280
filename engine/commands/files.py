"""Games and files: `save`, `load`, `share` and `export`."""

import os
import re
from functools import partial
from typing import NamedTuple

from engine.commands.games import first_opened, start_board
from engine.console.arguments import DESTINATION, FILE, NOTHING, Arguments, Destination, Typed
from engine.console.autosave import saved_form, take_up
from engine.console.command import Command, Group, Help, always
from engine.console.files import (
    OutputFile,
    path_of,
    read_file,
    shown,
    unreadable,
    whole_input,
    write_files,
)
from engine.console.lines import too_long
from engine.console.options import SIGN_OPTIONS, read_sign_options
from engine.console.reply import Reply
from engine.console.session import BaseSession, Session
from engine.formats.detect import WRITERS, looks_like_id, read_board
from engine.formats.results import FormatError, NoLayout, PartialBoard
from engine.formats.saves import Saved, is_save, read_save, write_save
from engine.formats.signs import NamedSigns
from engine.formats.tatham import write_id
from engine.grid import Grid
from engine.history import Game, history_of
from engine.screen import svg
from engine.terms import Board, Refusal
from engine.whole_board import flat, grid_of
from engine.wording.phrases import command_line, counted

FIRST_OPTION = re.compile(rf"(?:^|\s)--(?:{'|'.join(SIGN_OPTIONS)})(?:[\s=]|$)")


class BoardFile(NamedTuple):
    name: str
    signs: NamedSigns


def read_board_file(typed: Typed, grid: Grid) -> BoardFile:
    """A file's name, which may have spaces in it, and then any options that name its signs."""
    option = FIRST_OPTION.search(typed.rest)
    end = option.start() if option else len(typed.rest)
    name = FILE.read(typed._replace(rest=typed.rest[:end]), grid)
    return BoardFile(name, read_sign_options(typed.name, typed.rest[end:]))


def load(session: Session, file: BoardFile) -> Reply:
    said = load_game(session, file.name, file.signs)
    return Reply(session.board, *said, data=session.game_fields())


def save(session: Session, target: Destination) -> Reply:
    writer = WRITERS.get(path_of(target.name).suffix.lower())
    file = OutputFile(target.name, is_save, target.force)
    if writer is None:
        write_files({file: write_save(saved_form(session))})
        return Reply(f"Saved the game as {shown(target.name)}.")
    try:
        write_files({file: writer(_board_of(session.game))})
    except FormatError as error:
        raise Refusal("bad_file", f"cannot write {shown(target.name)}: {error}.") from None
    session.note_help(Help.TELLS)  # the file shows where the mines are
    return Reply(f"Wrote the board, without your moves, to {shown(target.name)}.")


def share(session: Session, _: None) -> Reply:
    shared = write_id(_board_of(session.game))
    warning = ["That is too long to paste: hand it over in a file."] * too_long(f"load {shared}")
    return Reply(shared, *warning, data={"id": shared})


def _board_of(game: Game) -> Board:
    """The layout with the position as it stands, and the cell that the game began with."""
    if not game.dealt:
        fix = f"Reveal a cell first: r {grid_of(game).example_cell()}"
        raise Refusal("not_dealt", f"the mines are not laid until the first reveal. {fix}")
    return Board(game.rows, game.cols, flat(game.mine), flat(game.mask), first_opened(game))


# ---- Loading a file or a shared ID


def load_at_start(session: Session, name: str, signs: NamedSigns) -> list[str]:
    """As `load_game`, but "-" is standard input, from which no command has been read yet."""
    if name != "-":
        return load_game(session, name, signs)
    data = whole_input("board", partial(read_board, signs=signs), session.interactive)
    return _load(session, data, name, signs)


def load_game(session: Session, name: str, signs: NamedSigns) -> list[str]:
    """Start the game in this file or ID, and return what to tell the player."""
    is_typed = looks_like_id(name) and not os.path.exists(path_of(name))
    data = name.encode("utf-8", "replace") if is_typed else read_file(name)
    return _load(session, data, name, signs)


def _load(session: Session, data: bytes, name: str, signs: NamedSigns) -> list[str]:
    try:
        if is_save(data):
            return _load_save(session, read_save(data))
        found = read_board(data, name, signs)
    except FormatError as error:
        solve_it = f"For its safe moves: {command_line(['mines', 'solve', name])}"
        raise unreadable("load", name, error, solve_it * isinstance(error, NoLayout)) from None
    loaded = f"Loaded the board ({found.kind}). {found.note}".rstrip()
    if isinstance(found.content, PartialBoard):
        from engine.commands.solving import board_for  # no other file needs the solver

        board, notes = board_for(found.content, session.game.seed, name)
        start_board(session, board)
        return [loaded, *notes]
    start_board(session, found.content)
    return [loaded]


def _load_save(session: Session, saved: Saved) -> list[str]:
    moves = len(history_of(saved.game).steps)
    if saved.game_id == session.game_id and moves != len(history_of(session.game).steps):
        session.note_help(Help.SOME)  # going back in the game in hand is an undo
    take_up(session, saved)
    return [f"Loaded a saved game of {counted(moves, 'move')}."]


# ---- `export`: the last thing drawn, as a picture for a slide or a worksheet.

PICTURES = {".svg": svg.to_svg, ".html": svg.to_html, ".htm": svg.to_html}


def export(session: BaseSession, target: Destination) -> Reply:
    write = PICTURES.get(path_of(target.name).suffix.lower())
    if write is None:
        raise Refusal("bad_arguments", "end the name in .svg or .html. Try export board.svg")
    if session.grid.size > svg.MAX_CELLS:
        raise Refusal("bad_size", f"a picture holds at most {svg.MAX_CELLS:,} cells.")
    drawn = session.drawn
    # What is said of a move belongs to the moment; what explains a picture belongs with it.
    rows = [row for table in drawn.tables for row in table.lines()]
    words = [] if drawn.picture == session.board else [*rows, *drawn.text]
    picture = write((drawn.picture or session.board)(), words)
    file = OutputFile(target.name, lambda start: svg.SIGNATURE.encode() in start, target.force)
    write_files({file: picture.encode()})
    return Reply(f"Wrote the picture to {shown(target.name)}.", more=session.more)


EXPORT = Command("export", DESTINATION, export, Group.FILES,
                 "picture: .svg or .html", "export slide.svg",
                 "Writes the last thing drawn as a picture. Only an earlier export is replaced, "
                 "unless you type export --force FILE.", fair=always)  # fmt: skip
COMMANDS = [
    Command("save", DESTINATION, save, Group.FILES,
            "write the game", "save my game",
            "Writes the game, with its moves and time, to the file \"my game\". A name that ends "
            "in .txt, .mbf or .mine gets just the board, for other programs. Only an earlier "
            "save is replaced, unless you type save --force FILE."),
    Command("load", Arguments("FILE", read_board_file, names_file=True), load, Group.FILES,
            "read a game or board", "load 4x3:mfa3",
            "Starts the board that someone shared. It also takes the name of a file: a save, a "
            "grid of * and ., MBF, RAWVF or .mine. If a grid has other signs, name them after "
            "the file: load FILE --mine X."),
    Command("share", NOTHING, share, Group.FILES,
            "the board as one line", "share",
            "Prints an ID that gives nothing away. Anyone can play the board with load ID."),
    EXPORT,
]  # fmt: skip
