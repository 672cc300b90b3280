"""`puzzle`: starting one, and judging the player's moves. play/puzzle.py deals the board.

The game makes every move that one number decides, and then comes to a "stop". There the player must
prove a cell. A move that is not proven is a "slip": it is counted, and not played.
"""

from argparse import _ActionsContainer
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..console.arguments import Arguments, read_size
from ..console.cells import Typed
from ..console.command import Command, Group
from ..console.options import CommandParser, add_seed
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..moves import REVEAL, Action, Order, Shortcut
from ..placement import Dice
from ..play.game import Game
from ..play.puzzle import CHORES, PUZZLE_KINDS, PUZZLE_SIZE, PuzzleDealer
from ..screen.boards import marked_figure
from ..screen.figure import Key
from ..solver.advice import hint, why
from ..solver.budget import OverBudget
from ..solver.clues import Impossible
from ..solver.odds import analyse
from ..solver.proof import ProofKind
from ..solver.random_layout import draw_layout
from ..terms import LEVELS, Layout, Size
from ..view import View
from ..wording.phrases import counted, place
from .advice import advice_reply
from .move_words import what_it_did
from .outcome import after_steps

FLAGGING = (Action.TOGGLE_FLAG, Action.SET_FLAG, Action.CYCLE_MARK)
OPENING = (Action.REVEAL, Shortcut.REVEAL_OR_SWEEP)
MOST_DRAWS = 200  # in looking for a layout that shows a flag to be unproven
HOW_TO_PLAY = [
    "Every move that one number decides is made for you. The rest takes thought.",
    "Prove a cell: ROW COL if it is safe, f ROW COL if it is a mine. Stuck? nudge",
]


class PuzzleRequest(NamedTuple):
    """What the player asked for. Whatever they left out is None.

    With no size, a puzzle in hand passes on its size, and its kind unless another is given. With a
    size, nothing is passed on. The seed is never passed on.
    """

    size: Size | None = None
    kind: ProofKind | None = None
    seed: int | None = None


def add_puzzle_kind(parser: _ActionsContainer) -> None:
    about = "with puzzle: promise a stop at which nothing easier will do"
    parser.add_argument("--kind", type=ProofKind, choices=PUZZLE_KINDS, help=about)


def read_puzzle(typed: Typed, grid: Grid) -> PuzzleRequest:
    parser = CommandParser("puzzle")
    parser.add_argument("words", nargs="*")
    add_seed(parser)
    add_puzzle_kind(parser)
    options = parser.parse_intermixed_args(typed.words)
    return PuzzleRequest(read_size(options.words), options.kind, options.seed)


def puzzle(session: Session, request: PuzzleRequest) -> Reply:
    with session.restored_if_refused():
        session.leave_presentation()
        return _start_puzzle(session, request)


def _start_puzzle(session: Session, request: PuzzleRequest) -> Reply:
    size = request.size or PUZZLE_SIZE
    kind = request.kind
    in_hand = session.game.history.puzzle
    if in_hand and request.size is None:
        size = session.game.size()
        if kind is None and in_hand.kind:
            kind = ProofKind(in_hand.kind)
    dealer = PuzzleDealer(size, kind, session.seed_for(request.seed))
    session.progress.how_far = lambda: f"Tried {counted(dealer.tried, 'board')}"
    session.begin_next(dealer.deal(), request.seed)
    said = HOW_TO_PLAY if session.interactive and not in_hand else []
    return Reply(said, session.board, data=session.start_fields())


# ---- A move in a puzzle is a claim, and is played only if it is proven


class Claimed(NamedTuple):
    cell: int
    is_mine: bool


def claims_in(game: Game, orders: Sequence[Order]) -> list[Claimed]:
    """What a line says of the cells in doubt. Chords claim nothing, since every flag is right."""
    claims = []
    for order in orders:
        if order.action in OPENING or order.action in FLAGGING:
            for cell in order.cells:
                if game.can_open(*game.grid.cell(cell)):
                    claims.append(Claimed(cell, is_mine=order.action in FLAGGING))
    return list(dict.fromkeys(claims))


def play_claims(session: Session, claims: list[Claimed]) -> Reply:
    """Only the view is looked at, so a lucky guess gets just the same reply as an unlucky one."""
    game = session.game
    tally = game.history.puzzle
    assert tally is not None
    view = game.view()
    odds = analyse(view)
    for claim in claims:
        proven = odds.mines if claim.is_mine else odds.safe
        if claim.cell not in proven:
            game.history.puzzle = tally._replace(slips=tally.slips + 1)
            return _slip(session, view, claim)

    kind = _kind_of_stop(view, claims[0].cell)
    game.history.puzzle = tally._replace(stops=(*tally.stops, str(kind)))
    mines = [claim.cell for claim in claims if claim.is_mine]
    safe = [claim.cell for claim in claims if not claim.is_mine]
    # CHORES sweeps the whole board, which makes every move that one number now decides.
    turn = game.play([Order(Action.SET_FLAG, mines), Order(REVEAL, safe), CHORES])
    said = f"Right ({kind}). {what_it_did(game, turn)}"
    reply = after_steps(session, turn.steps, [said])
    reply.data["answer"] = "right"
    session.focus = claims[-1].cell
    return reply


def _kind_of_stop(view: View, cell: int) -> ProofKind:
    """The easier of two kinds of proof: that of the player's cell, and that of the hint.

    The hint counts because a stop is only as hard as its easiest way out.
    """
    easiest = hint(view)
    kinds = {why(view, cell).kind, easiest.kind if easiest else None}
    for kind in PUZZLE_KINDS:  # the easiest comes first
        if kind in kinds:
            return kind
    return ProofKind.SUPPOSE  # neither proof was short enough to spell out


def _slip(session: Session, view: View, claim: Claimed) -> Reply:
    advice = why(view, claim.cell)
    if advice.verdict == "guess":
        reply = _could_be_otherwise(session, view, claim)
    else:  # the opposite can be proved
        reply = advice_reply(session, advice, lead="Not played, and a slip.", with_command=False)
    reply.changed = ()
    reply.data["answer"] = "wrong"
    return reply


def _could_be_otherwise(session: Session, view: View, claim: Claimed) -> Reply:
    """The best reason that a claim does not follow is a layout that fits, and goes against it."""
    name = place(view.grid, claim.cell)
    opposite = "safe" if claim.is_mine else "a mine"
    said = f"Not played, and a slip: {name} could be {opposite}."
    layout = _layout_against(view, claim)
    if layout is None:
        return Reply([said], session.board)
    signs = {}
    for cell in [claim.cell, *analyse(view).frontier]:
        if view.cells[cell] != "F":
            signs[cell] = "*" if layout[cell] else "o"
    note = "One layout that fits every number: * a mine, o safe."
    if session.interactive:
        note += " Enter puts it away."
    figure = partial(
        marked_figure, view, session.style, Key(), [claim.cell], letters=signs, notes=[note]
    )
    return Reply([said], figure)


def _layout_against(view: View, claim: Claimed) -> Layout | None:
    """A layout that fits the view and makes the claim false, or None if none is found.

    `draw_layout` can be told to put a mine in a cell, but not to keep one out. So against a flag,
    layouts are drawn until one happens to leave its cell safe.
    """
    dice = Dice(0)
    known_mines = frozenset() if claim.is_mine else frozenset([claim.cell])
    with suppress(OverBudget, Impossible):  # the position is too large to count
        for _ in range(MOST_DRAWS):
            layout = draw_layout(view, dice, known_mines)
            has_mine = layout[claim.cell] == 1
            if has_mine != claim.is_mine:
                return layout
    return None


COMMANDS = [
    Command(
        name="puzzle",
        arguments=Arguments("[SIZE]", read_puzzle, choices=[*LEVELS, "--kind", "--seed"]),
        handler=puzzle,
        group=Group.ALSO,
        summary="type only the thinking",
        example="puzzle",
        details="Deals a board that never needs a guess, and makes every move that one number "
        "decides. When it stops, name a cell that you can prove safe, or flag a proven mine. "
        "A move that does not follow is not played. It takes a size as new does, --seed N, and "
        "--kind pair, suppose or count for a stop at which nothing easier will do.",
    ),
]
