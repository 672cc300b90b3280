"""Turning a file, a shared ID or an unfinished game into the game in hand."""

import os

from engine.console.files import path_of, read_file
from engine.console.input.pasted import unreadable, whole_input
from engine.console.kept_game import take_up
from engine.console.session import Session
from engine.formats.detect import looks_like_id, read_board
from engine.formats.results import FormatError, NoLayout, Puzzle
from engine.formats.saved import Saved, is_save, read_save
from engine.library import Minesweeper
from engine.terms import Board, Size
from engine.wording.pasting import command_line
from engine.wording.phrases import counted


def load_at_start(session: Session, name: str) -> list[str]:
    """As `load`, but "-" is standard input, from which no command has been read yet."""
    if name != "-":
        return load(session, name)
    return _load(session, whole_input("board", read_board, session.interactive), name)


def load(session: Session, name: str) -> list[str]:
    """Start the game in this file or ID, and return what to tell the player."""
    is_typed = looks_like_id(name) and not os.path.exists(path_of(name))
    return _load(session, name.encode("utf-8", "replace") if is_typed else read_file(name), name)


def _load(session: Session, data: bytes, name: str) -> list[str]:
    try:
        if is_save(data):
            return _load_save(session, Saved(*read_save(data, Minesweeper)))
        found = read_board(data, name)
    except FormatError as error:
        solve_it = f"For its safe moves: {command_line(['mines', 'solve', name])}"
        raise unreadable("load", name, error, solve_it * isinstance(error, NoLayout)) from None
    loaded = f"Loaded the board ({found.kind}). {found.note}".rstrip()
    if isinstance(found.content, Puzzle):
        from engine.console.made_up import board_for  # no other file needs the solver

        board, notes = board_for(found.content, session.game.seed, name)
        start_board(session, board)
        return [loaded, *notes]
    start_board(session, found.content)
    return [loaded]


def _load_save(session: Session, saved: Saved) -> list[str]:
    moves = len(saved.game.steps)
    if saved.game_id == session.game_id and moves != len(session.game.steps):
        session.note_help()  # going back in the game in hand is an undo
    take_up(session, saved)
    return [f"Loaded a saved game of {counted(moves, 'move')}."]


def start_board(session: Session, board: Board) -> None:
    game = session.like_this(Size(1, 1, 0), session.game.seed)
    game.set_up(board)
    session.begin(game)
