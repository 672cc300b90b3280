"""Turning a file, a shared ID or an unfinished game into the game in hand."""

import os
from contextlib import suppress

from engine.console.files import path_of, read_file
from engine.console.input.pasted import impossible, unreadable, whole_input
from engine.console.kept_game import take_up
from engine.console.reply import Refusal
from engine.console.session import Session
from engine.dice import Dice
from engine.formats.detect import looks_like_id, read_board
from engine.formats.results import FormatError, NoLayout, Puzzle
from engine.formats.saved import Saved, is_save, read_save
from engine.grid import places
from engine.library import Minesweeper
from engine.terms import FLAG, HIDDEN, OPEN, Board, Layout, Origin, Size
from engine.view import DIGITS
from engine.wording.pasting import command_line
from engine.wording.phrases import counted, places_listed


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
        return [loaded, *_start_puzzle(session, found.content, name)]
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


def _start_puzzle(session: Session, puzzle: Puzzle, name: str) -> list[str]:
    from engine.solver.advice import wrong_flags
    from engine.wording.english.advice import wrong_flags_in_words

    view = puzzle.view
    layout = _deal(puzzle, session.game.seed)
    masks = {"F": FLAG} | dict.fromkeys(DIGITS, OPEN)
    mask = bytes(masks.get(glyph, HIDDEN) for glyph in view.cells)
    made_up = len(puzzle.known_mines) < view.total()
    origin = Origin.MADE_UP if made_up else Origin.GIVEN
    start_board(session, Board(view.rows, view.cols, layout, mask, origin=origin))
    notes = []
    if made_up:
        notes.append(
            "It does not locate its mines, so they were dealt at random to fit its clues. "
            f"For advice that makes nothing up: {command_line(['mines', 'solve', name])}"
        )
    if astray := [at for at in places(mask, FLAG) if not layout[at]]:
        provably = wrong_flags_in_words(view, wrong_flags(view))
        named = places_listed(view.grid, astray)
        notes.append(provably or f"Its flags cannot all be right: no mine was dealt to {named}.")
    return notes


def _deal(puzzle: Puzzle, seed: int) -> Layout:
    """A layout that fits the puzzle, with a mine under each flag as far as that can be."""
    from engine.solver.advice import wrong_flags
    from engine.solver.odds.chances import Impossible
    from engine.solver.odds.random_layout import draw_layout
    from engine.solver.proofs.conflict import conflict
    from engine.wording.english.advice import conflict_in_words

    view, known = puzzle
    flags = {at for at, glyph in enumerate(view.cells) if glyph == "F"}
    try:
        with suppress(Impossible):
            return draw_layout(view, Dice(seed), known | flags)
        with suppress(Impossible):
            return draw_layout(view, Dice(seed), known | flags.difference(wrong_flags(view)))
        return draw_layout(view, Dice(seed), known)
    except Impossible:
        cause = conflict_in_words(view, conflict(view)) or "its clues and the mines that it marks"
        raise impossible(f"no layout fits {cause}") from None
    except ValueError as error:
        raise Refusal("bad_file", f"cannot deal the position: {error}") from None
