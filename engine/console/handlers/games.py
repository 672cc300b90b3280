"""Starting another game."""

from argparse import Namespace

from engine.console.command import Command, Group, Help
from engine.console.input.arguments import Arguments
from engine.console.input.cells import Typed, bad_arguments
from engine.console.input.words import parse_size
from engine.console.loading import start_board
from engine.console.options import chosen_rules, read_game_options
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.library import Minesweeper
from engine.terms import FLAG, HIDDEN, LEVELS, OPEN, Board
from engine.view import join_rows

SETUP_MASKS = {".": HIDDEN, "*": HIDDEN, "o": OPEN, "f": FLAG}
NEW_WORDS = [*LEVELS, "--seed", "--no-guess", "--autoflag", "--win", "--first", "--theme"]


def read_new(typed: Typed, grid: Grid) -> Namespace:
    options = read_game_options(typed.words)
    try:
        options.size = parse_size(options.words) if options.words else None
    except ValueError as error:
        raise Refusal("bad_size", str(error)) from None
    return options


def new(session: Session, options: Namespace) -> Reply:
    """Whatever the options leave out stays as it was."""
    seed = session.following_seed() if options.seed is None else options.seed
    rows, cols, mines = options.size or session.game.size()
    session.begin(Minesweeper(rows, cols, mines, seed, **session.rules() | chosen_rules(options)))
    if session.seed is not None or options.seed is not None:
        session.seed = seed
    if options.theme:
        session.style = session.style._replace(classic=options.theme == "classic")
    return Reply(figure=session.board, data=session.rule_fields(), whole=True)


def setup(session: Session, rows: list[str]) -> Reply:
    try:
        height, width, cells = join_rows(rows, "".join(SETUP_MASKS))
        layout = bytes(cell in "*f" for cell in cells)
        start_board(session, Board(height, width, layout, bytes(SETUP_MASKS[c] for c in cells)))
    except ValueError:
        raise bad_arguments(
            "setup takes rows of equal length, made of * (mine), F (flagged mine), . (hidden) "
            "and o (open), with at least one safe cell. Try setup .*.*. ooooo",
        ) from None
    return Reply(figure=session.board, whole=True)


# fmt: off
COMMANDS = [
    Command("new", Arguments("[SIZE]", read_new, NEW_WORDS), new, Group.BASICS,
            "start another game", "new hard",
            "Starts a game on easy, medium, hard or beginner, or a size of your own: new 10 12 "
            "is 10x10 with 12 mines, and new 8 20 30 has 8 rows of 20. It takes the options of "
            "the command line too: new hard --no-guess --seed 5. What you leave out stays as it "
            "was, and --guess and --no-autoflag turn those two off again."),
    Command("setup", Arguments("ROW...", lambda typed, grid: typed.words), setup, Group.CLASSROOM,
            "lay out a position", "setup .*.*. ooooo",
            "Starts a position of two rows: * is a mine, F a flagged mine, . a hidden safe cell "
            "and o an open one.", Help.SOME),
]
# fmt: on
