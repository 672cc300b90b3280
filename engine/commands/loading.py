"""`load`: playing a save, a shared ID, or another program's board or position."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from ..console.arguments import Arguments, file_name, without_comment
from ..console.cells import Typed
from ..console.command import Command, Group
from ..console.files import path_of, read_file, unreadable
from ..console.options import SIGN_OPTIONS, read_sign_options
from ..console.paste import whole_input
from ..console.reply import Reply
from ..console.session import Session
from ..formats.results import FormatError, NoLayout, PartialBoard
from ..formats.saves import Save, is_save, read_save
from ..formats.told import GridOptions
from ..grid import Grid
from ..placement import Dice
from ..planes import places
from ..play.game import Game
from ..solver.advice import wrong_flags
from ..solver.clues import Impossible
from ..solver.prove import conflict
from ..solver.random_layout import draw_layout
from ..terms import FLAG, HIDDEN, OPEN, Board, Layout, Origin, Refusal
from ..view import DIGITS, View
from ..wording.advice import conflict_in_words, wrong_flags_in_words
from ..wording.phrases import command_line, counted, places_listed

OPTION_NAMES = "|".join([*SIGN_OPTIONS, "size", "labels"])
FIRST_OPTION = re.compile(rf"(^|\s)--({OPTION_NAMES})([\s=]|$)")  # such as --mine


class BoardFile(NamedTuple):
    name: str
    options: GridOptions


def read_board_file(typed: Typed, grid: Grid) -> BoardFile:
    """A file's name, which may have spaces in it, and then any options on how to read it."""
    text = without_comment(typed.rest)
    option = FIRST_OPTION.search(text)
    end = option.start() if option else len(text)
    name = file_name(typed.name, text[:end])
    return BoardFile(name, read_sign_options(typed.name, text[end:]))


def load(session: Session, file: BoardFile) -> Reply:
    said = load_game(session, file)
    return Reply(said, session.board, data=session.game_fields())


def load_game(session: Session, file: BoardFile, at_start: bool = False) -> list[str]:
    """Start the game in this file or shared ID, and return what to tell the player.

    For `--board`, which comes `at_start`, the name "-" stands for standard input.
    """
    # The readers are imported late, so that a game that loads nothing starts sooner.
    from ..formats.detect import looks_like_id, read_board

    if at_start and file.name == "-":
        data = whole_input("board", session.interactive)
    elif looks_like_id(file.name) and not os.path.exists(path_of(file.name)):
        data = file.name.encode("utf-8", "replace")  # an ID is its own content
    else:
        data = read_file(file.name)
    solve_it = command_line(["mines", "solve", file.name])
    try:
        if is_save(data):
            return _load_save(session, read_save(data))
        found = read_board(data, file.name, file.options)
    except NoLayout as error:
        raise unreadable("load", file.name, error, f"For its safe moves: {solve_it}") from None
    except FormatError as error:
        raise unreadable("load", file.name, error) from None
    said = [f"Loaded the board ({found.kind}). {found.note}".rstrip()]
    if isinstance(found.content, Board):
        session.begin_on(found.content)
        return said
    board = _dealt_to_fit(found.content, session.game.seed)
    session.begin_on(board)
    if board.origin is Origin.MADE_UP:
        said.append(
            "It does not locate its mines, so they were dealt at random to fit its clues. "
            f"For advice that makes nothing up: {solve_it}"
        )
    if not session.fair:  # to be told of a wrong flag is help
        said += _flags_astray(found.content.view, board)
    return said


def _load_save(session: Session, saved: Save) -> list[str]:
    session.take_up(Game.from_save(saved))
    return [f"Loaded a saved game of {counted(len(saved.moves), 'move')}."]


# ---- A position that does not say where its mines are. They are dealt to fit its clues.


def _dealt_to_fit(position: PartialBoard, seed: int) -> Board:
    view = position.view
    try:
        layout = _layout_for(position, seed)
    except Impossible:
        cause = conflict_in_words(view, conflict(view))
        if not cause:  # the clues agree with each other, so the marked mines must be at fault
            cause = "its clues and the mines that it marks"
        raise impossible(f"no layout fits {cause}") from None
    except ValueError as error:
        raise Refusal("bad_file", f"cannot deal the position: {error}") from None
    mask = bytes(_mask_of(glyph) for glyph in view.cells)
    is_made_up = len(position.known_mines) < view.total()
    origin = Origin.MADE_UP if is_made_up else Origin.GIVEN
    return Board(view.rows, view.cols, layout, mask, origin=origin)


def _layout_for(position: PartialBoard, seed: int) -> Layout:
    """A layout that fits the position.

    It trusts all the flags if it can, then those that are not provably wrong, and at last none.
    """
    view = position.view
    flags = {cell for cell, glyph in enumerate(view.cells) if glyph == "F"}
    with suppress(Impossible):
        return draw_layout(view, Dice(seed), position.known_mines | flags)
    with suppress(Impossible):
        plausible_flags = flags - set(wrong_flags(view))
        return draw_layout(view, Dice(seed), position.known_mines | plausible_flags)
    return draw_layout(view, Dice(seed), position.known_mines)


def _mask_of(glyph: str) -> int:
    if glyph in DIGITS:
        return OPEN
    return FLAG if glyph == "F" else HIDDEN


def _flags_astray(view: View, board: Board) -> list[str]:
    """What to say of the flags that got no mine."""
    astray = [cell for cell in places(board.mask, FLAG) if not board.layout[cell]]
    if not astray:
        return []
    provably_wrong = wrong_flags(view)
    if provably_wrong:
        return [wrong_flags_in_words(view, provably_wrong)]
    names = places_listed(view.grid, astray)
    return [f"Its flags cannot all be right: no mine was dealt to {names}."]


def impossible(cause: str, fix: str = "") -> Refusal:
    return Refusal("impossible", f"the position is impossible: {cause}. {fix}".rstrip())


COMMANDS = [
    Command(
        name="load",
        arguments=Arguments("FILE", read_board_file, names_file=True),
        handler=load,
        group=Group.FILES,
        summary="read a game or board",
        example="load 4x3:mfa3",
        details="Starts the board that someone shared. It also takes the name of a file: a save, "
        "a grid of * and ., MBF, RAWVF or .mine. If a grid has other signs, name them after "
        "the file: load FILE --mine X. It takes --size and --labels too.",
    ),
]
