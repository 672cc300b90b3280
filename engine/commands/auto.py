"""`auto`: the solver plays, deciding from what it sees. One undo takes it all back."""

from collections.abc import Sequence
from functools import partial

from ..console.arguments import Arguments, read_count
from ..console.cells import Typed
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..moves import REVEAL, Action, Move
from ..placement import Dice
from ..play.game import Game
from ..play.history import Help, Step
from ..play.no_guess import NoBoard
from ..solver.advice import Advice, hint, hint_near
from ..solver.following import Follower
from ..solver.odds import EXPERT_CELLS, analyse
from ..solver.player import Decision, play_best
from ..terms import PLAYING
from ..view import View, glyphs
from ..wording.advice import odds_in_words, tell
from ..wording.phrases import counted, listed
from .advice import advice_figure, game_over_in_words
from .outcome import after_steps

ALL = "all"


class AutoPlayer:
    """Plays the solver's choices, and tells the solver what each one uncovers.

    Each move is joined to the one before, so that a single `undo` takes them all back.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.follower = Follower(self.game.view())  # all that the solver knows
        # Every cell's number, hidden or not. Looking one up here is quicker than `game.glyph`.
        self.numbers = self.game.numbers()
        self.steps: list[Step] = []

    def open(self, cells: Sequence[int]) -> None:
        self._play(Action.CLEAR_MARK, [cell for cell in cells if self.follower.glyph(cell) == "F"])
        self._play(REVEAL, cells)

    def flag(self, mines: Sequence[int]) -> None:
        self._play(Action.SET_FLAG, [cell for cell in mines if self.follower.glyph(cell) != "F"])

    def _play(self, action: Action, cells: Sequence[int]) -> None:
        if not cells:
            return
        step = self.game.play_move(Move(action, cells, joined=len(self.steps) > 0))
        if not step.cells:
            return
        self.steps.append(step)
        if step.dealt:
            self.numbers = self.game.numbers()
        # The solver is told only what the changed cells now show.
        masks = bytes(self.game.mask_at(cell) for cell in step.cells)
        numbers = bytes(self.numbers[cell] for cell in step.cells)
        self.follower.see(step.cells, glyphs(masks, numbers, lost=False))

    def next_decision(self) -> Decision:
        safe = self.follower.safe_cells()
        if safe:
            return Decision(safe, sure=True)
        unused_dice = Dice(0)  # every strategy is handed dice, but this one never rolls them
        return play_best(self.follower.view(), self.game.protection(), unused_dice)

    def next_hint(self) -> Advice | None:
        """On a large board, finding the very easiest move each time would take too long."""
        if self.game.dealt:
            view = self.follower.view()
        else:  # only the game's own view says that the first reveal is protected
            view = self.game.view()
        if view.grid.size > EXPERT_CELLS:
            safe = self.follower.next_safe()
            nearby = None if safe is None else hint_near(view, [safe])
            if nearby:
                return nearby
        return hint(view)


def read_count_or_all(typed: Typed, grid: Grid) -> int | str | None:
    if typed.words == [ALL]:
        return ALL
    return read_count(typed, grid)


def auto(session: Session, how_many: int | str | None) -> Reply:
    """`how_many` is a number of moves, or ALL to play to the end, or None to stop at a guess."""
    game = session.game
    if game.state() is not PLAYING:
        return Reply([game_over_in_words(session)], changed=())
    before = session.snapshot()
    seen_before = game.seen()
    session.question = None
    session.note_help(Help.PLAYS)  # now, since the score of a game that it ends must say so
    session.progress.how_far = lambda: f"Opened {counted(game.seen() - seen_before, 'cell')}"
    try:
        if isinstance(how_many, int):
            return _play_explaining(session, how_many)
        return _play_on(session, may_guess=how_many == ALL)
    except NoBoard:
        # The first reveal found no board that needs no guess, so the line is refused and must
        # change nothing. But help has been noted, and a flag may have been taken off that cell.
        session.restore(before)
        raise


def _play_on(session: Session, may_guess: bool) -> Reply:
    """Open cells until the game ends or needs a guess, and then flag the sure mines."""
    game = session.game
    player = AutoPlayer(session.game)
    seen_before = game.seen()
    guesses = 0
    said_of_guess = []
    while game.state() is PLAYING and game.unseen() > 0:
        decision = player.next_decision()
        if not decision.sure:
            if not may_guess:
                said_of_guess = [_next_guess_in_words(player.follower.view(), decision.cells[0])]
                break
            guesses += 1
        player.open(decision.cells)
    flags_before = game.flags()
    if game.state() is PLAYING and game.dealt:
        player.flag(analyse(player.follower.view()).mines)

    opened = counted(game.seen() - seen_before, "cell")
    if may_guess:
        said = f"Opened {opened}, with {counted(guesses, 'guess', 'guesses')}."
    else:
        said = f"Opened {opened} for sure."
    if game.flags() > flags_before:
        said += f" Flagged {counted(game.flags() - flags_before, 'mine')}."
    return after_steps(session, player.steps, [said, *said_of_guess])


def _next_guess_in_words(view: View, cell: int) -> str:
    chance = odds_in_words(analyse(view), cell)
    return f"Next is a guess, at {chance} to be a mine: r {view.grid.name(cell)}"


def _play_explaining(session: Session, moves: int) -> Reply:
    """Play so many hints, and give the reason for each."""
    player = AutoPlayer(session.game)
    # A page holds the whole board as it was, and a large board has too many moves for that.
    has_pages = session.interactive and session.grid.size <= EXPERT_CELLS
    played = []
    reasons = []
    pages = []
    for number in range(1, moves + 1):
        advice = player.next_hint() if session.state() is PLAYING else None
        if advice is None:
            break
        if advice.verdict == "mine":
            player.flag([advice.cell])
            played.append(f"f {session.grid.name(advice.cell)}")
        else:
            player.open([advice.cell])
            played.append(f"r {session.grid.name(advice.cell)}")
        reasons.append(f"{number}. {tell(advice, letters=False).text}")
        if has_pages:
            pages.append(_page(session, number, advice))
    if pages:
        said = [f"Played {listed(played, most=6)}.", "Press Enter to see the reason for each."]
        reply = after_steps(session, player.steps, said)
        reply.more = [*pages, Reply(["That was its last move."], session.board)]
    else:
        reply = after_steps(session, player.steps, reasons)
    reply.data["reasons"] = reasons
    return reply


def _page(session: Session, number: int, advice: Advice) -> Reply:
    telling = tell(advice)
    note = f"The board before the solver's move {number}. Press Enter to go on."
    return Reply([telling.text], partial(advice_figure, session, advice.view, telling.marks, note))


COMMANDS = [
    Command(
        name="auto",
        arguments=Arguments("[N|all]", read_count_or_all, choices=[ALL]),
        handler=auto,
        group=Group.ADVICE,
        summary="let the solver play",
        example="auto 3",
        details="Plays three moves, with the reason for each, guessing if it must. auto alone "
        "plays every sure move and stops; auto all plays to the end. One undo takes it all back.",
        in_puzzle=False,
    ),
]
