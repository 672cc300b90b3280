"""Turning a file, a shared ID or an unfinished game into the game in hand."""

import os

from engine.console.command import Help
from engine.console.files import path_of, read_file, shown
from engine.console.input.words import brief
from engine.console.reply import Refusal
from engine.console.session import Session
from engine.dice import Dice
from engine.formats.detect import looks_like_id, read_board
from engine.formats.results import FormatError, Puzzle
from engine.formats.saved import Saved, is_save, read_save
from engine.library import Minesweeper
from engine.terms import FLAG, HIDDEN, OPEN, Board, Size
from engine.view import DIGITS
from engine.wording.phrases import counted


def load(session: Session, name: str) -> list[str]:
    """Start the game in this file or ID, and return what to tell the player."""
    is_typed = looks_like_id(name) and not os.path.exists(path_of(name))
    data = name.encode("utf-8", "replace") if is_typed else read_file(name)
    try:
        if is_save(data):
            return _load_save(session, Saved(*read_save(data, Minesweeper)))
        found = read_board(data)
    except FormatError as error:
        cause = brief(str(error), 400).rstrip(".")
        raise Refusal("bad_file", f"cannot load {shown(name)}: {cause}.") from None
    notes = [f"Loaded the board ({found.kind}). {found.note}".rstrip()]
    if isinstance(found.content, Puzzle):
        start_board(session, _deal_puzzle(found.content, session))
        notes.append("It does not locate its mines, so they were dealt at random to fit its clues.")
    else:
        start_board(session, found.content)
    return notes


def _load_save(session: Session, saved: Saved) -> list[str]:
    moves = len(saved.game.steps)
    if saved.game_id == session.game_id and moves != len(session.game.steps):
        session.note_help()  # going back in the game in hand is an undo
    take_up(session, saved)
    return [f"Loaded a saved game of {counted(moves, 'move')}."]


def saved_form(session: Session) -> Saved:
    return Saved(session.game, session.game_id, bool(session.help_had()))


def take_up(session: Session, saved: Saved) -> None:
    session.begin(saved.game, saved.game_id, Help.SOME if saved.assisted else Help.NONE)


def start_board(session: Session, board: Board) -> None:
    game = session.like_this(Size(1, 1, 0), session.game.seed)
    game.set_up(board)
    session.begin(game)


def _deal_puzzle(puzzle: Puzzle, session: Session) -> Board:
    from engine.solver.odds.chances import Impossible
    from engine.solver.odds.random_layout import draw_layout
    from engine.solver.proofs.conflict import conflict
    from engine.wording.english.advice import conflict_in_words

    view = puzzle.view
    try:
        layout = draw_layout(view, Dice(session.game.seed), puzzle.known_mines)
    except Impossible:
        facts = conflict_in_words(view, conflict(view))
        cause = facts or "its clues together with the mines that it marks"
        raise Refusal(
            "impossible", f"the position is impossible: no layout fits {cause}."
        ) from None
    except ValueError as error:
        raise Refusal("bad_file", f"cannot deal the position: {error}") from None
    masks = {"F": FLAG} | dict.fromkeys(DIGITS, OPEN)
    return Board(view.rows, view.cols, layout, bytes(masks.get(g, HIDDEN) for g in view.cells))
