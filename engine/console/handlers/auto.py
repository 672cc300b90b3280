"""`auto`: the solver plays. It decides from the view alone, and one undo takes it all back."""

from collections.abc import Sequence

from engine.console.command import Command, Group, Help
from engine.console.handlers.advice import OVER
from engine.console.handlers.moves import after_steps
from engine.console.input.arguments import (
    Arguments,
    read_count,
)
from engine.console.input.cells import Typed
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.dice import Dice
from engine.grid import Grid
from engine.moves import REVEAL, Action, Move
from engine.solver.advice import hint
from engine.solver.no_guess.dealer import NoBoard
from engine.solver.odds.chances import analyse
from engine.solver.player.strategies import play_best
from engine.terms import FLAG, PLAYING
from engine.wording.english.advice import odds_in_words
from engine.wording.phrases import counted
from engine.wording.telling import tell


class Hand:
    """Plays the solver's choices, each joined to the one before."""

    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self.earlier = len(self.game.steps)

    def play(self, action: Action, cells: Sequence[int]) -> None:
        if cells:
            self.game.play(Move(action, cells, joined=len(self.game.steps) > self.earlier))

    def open(self, cells: Sequence[int]) -> None:
        self.play(Action.CLEAR_MARK, [cell for cell in cells if self.has_flag(cell)])
        self.play(REVEAL, cells)

    def flag(self, mines: Sequence[int]) -> None:
        self.play(Action.SET_FLAG, [cell for cell in mines if not self.has_flag(cell)])

    def has_flag(self, cell: int) -> bool:
        return self.game.mask.get(*self.game.grid.cell(cell)) == FLAG

    def has_cells_to_open(self) -> bool:
        return self.game.state() is PLAYING and self.game.unseen() > 0


def auto(session: Session, how_many: int | str | None) -> Reply:
    if session.game.state() is not PLAYING:
        return Reply([OVER], changed=(), idle=True)
    hand, before = Hand(session), session.snapshot()
    try:
        if isinstance(how_many, int):
            said = _play_explaining(hand, how_many)
        else:
            said = _play_on(hand, guessing=how_many == "all")
    except NoBoard as error:  # no no-guess board was found, perhaps after a flag was taken off
        session.restore(before)
        raise Refusal("no_board", str(error)) from None
    session.question = None
    data = {"reasons": said} if isinstance(how_many, int) else None
    return after_steps(session, session.game.steps[hand.earlier :], said, data)


def read_count_or_all(typed: Typed, grid: Grid) -> int | str | None:
    return "all" if typed.words == ["all"] else read_count(typed, grid)


def _play_explaining(hand: Hand, moves: int) -> list[str]:
    reasons: list[str] = []
    while len(reasons) < moves and hand.game.state() is PLAYING:
        advice = hint(hand.game.view(), hand.session.first_rule())
        if advice is None:
            break
        (hand.flag if advice.verdict == "mine" else hand.open)([advice.cell])
        reasons.append(f"{len(reasons) + 1}. {tell(advice, letters=False).text}")
    return reasons


def _play_on(hand: Hand, guessing: bool) -> list[str]:
    game, seen, guesses, stop = hand.game, hand.game.seen(), 0, []
    while hand.has_cells_to_open():
        view = game.view()
        turn = play_best(view, hand.session.first_rule(), Dice(0))
        if not (turn.sure or guessing):
            name, odds = game.grid.name(turn.cells[0]), analyse(view)
            stop = [
                f"Next is a guess, at {odds_in_words(odds, turn.cells[0])} to be a mine: r {name}"
            ]
            break
        guesses += not turn.sure
        hand.open(turn.cells)
    flags = game.flags()
    if game.state() is PLAYING and game.dealt:
        hand.flag(analyse(game.view()).mines)
    flagged = f" Flagged {counted(game.flags() - flags, 'mine')}." if game.flags() > flags else ""
    how = f", with {counted(guesses, 'guess', 'guesses')}" if guessing else " for sure"
    return [f"Opened {counted(game.seen() - seen, 'cell')}{how}.{flagged}", *stop]


# fmt: off
COMMANDS = [
    Command("auto", Arguments("[N|all]", read_count_or_all, ["all"]), auto, Group.ADVICE,
            "let the solver play", "auto 3",
            "Plays three moves, with the reason for each, guessing if it must. auto alone plays "
            "every sure move and stops; auto all plays to the end. One undo takes it all back.",
            Help.PLAYS),
]
# fmt: on
