"""Starting, checking and leaving games."""

from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.terms import FLAG, HIDDEN, OPEN, Board, Size
from engine.view import join_rows

SETUP_MASKS = {".": HIDDEN, "*": HIDDEN, "o": OPEN, "f": FLAG}


def new(session: Session, size: Size | None) -> Reply:
    seed = session.following_seed()
    session.begin(session.like_this(*(size or session.game.size()), seed))
    if session.seed is not None:
        session.seed = seed
    return Reply(figure=session.board, whole=True)


def restart(session: Session, _: None) -> Reply:
    old = session.game
    game = session.like_this(*old.size(), old.seed)
    if old.given or (old.dealt and not game.dealt):
        game.set_up(old.given or Board(old.rows, old.cols, bytes(old.mine.cells)))
    if old.dealt and old.steps:  # whoever has played a board knows something of its mines
        session.note_help()
    session.begin(game, session.game_id)
    return Reply(figure=session.board, whole=True)


def setup(session: Session, rows: list[str]) -> Reply:
    from engine.console.loading import start_board

    try:
        height, width, cells = join_rows(rows, "".join(SETUP_MASKS))
        layout = bytes(cell in "*f" for cell in cells)
        start_board(session, Board(height, width, layout, bytes(SETUP_MASKS[c] for c in cells)))
    except ValueError:
        raise Refusal(
            "bad_arguments",
            "setup takes rows of equal length, made of * (mine), F (flagged mine), . (hidden) "
            "and o (open), with at least one safe cell. Try setup .*.*. ooooo",
        ) from None
    session.note_help()
    return Reply(figure=session.board, whole=True)


def expect(session: Session, state: str) -> Reply:
    actual = session.game.state().name.lower()
    if state != actual:
        raise Refusal("expect_failed", f"expected the game to be {state}, but it is {actual}.")
    return Reply(f"As expected: {state}.")


def leave(session: Session, _: None) -> Reply:
    session.finished = True
    return Reply()
