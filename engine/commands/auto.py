"""The solver over a whole game: `auto` plays it, and `review` goes over what the player did."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.commands.advice import OVER, advice_figure, advice_reply
from engine.commands.moves import after_steps
from engine.console.arguments import COUNT, Arguments, Typed, read_count
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply, summary
from engine.console.session import Session
from engine.grid import Grid
from engine.history import history_of, play_move
from engine.moves import REVEAL, Action, Move, Step
from engine.placement import Dice, NoBoard
from engine.solver.advice import Advice, hint, hint_near
from engine.solver.following import Follower
from engine.solver.odds import EXPERT_CELLS, analyse
from engine.solver.player import Turn, play_best
from engine.solver.review import MoveKind, judged_moves
from engine.terms import LOST, PLAYING
from engine.view import glyphs
from engine.whole_board import grid_of, numbers_of, unseen
from engine.wording.advice import odds_in_words, tell
from engine.wording.phrases import counted, listed
from engine.wording.review import last_word, move_in_words, review_row, tally

# ---- `auto` decides from what it sees, and one undo takes it all back


class AutoPlayer:
    """Plays the solver's choices, each joined to the one before, and shows it what they change."""

    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self.seen = Follower(self.game.view())
        self.numbers = numbers_of(self.game)  # quicker than `game.glyph`, and kept from the solver
        self.steps: list[Step] = []

    def play(self, action: Action, cells: Sequence[int]) -> None:
        game = self.game
        if cells and (step := play_move(game, Move(action, cells, bool(self.steps)))).cells:
            self.steps.append(step)
            if step.dealt:
                self.numbers = numbers_of(game)
            masks = bytes(game.mask[cell // game.cols][cell % game.cols] for cell in step.cells)
            numbers = bytes(self.numbers[cell] for cell in step.cells)
            self.seen.see(step.cells, glyphs(masks, numbers, lost=False))

    def open(self, cells: Sequence[int]) -> None:
        self.play(Action.CLEAR_MARK, [cell for cell in cells if self.seen.glyph(cell) == "F"])
        self.play(REVEAL, cells)

    def flag(self, mines: Sequence[int]) -> None:
        self.play(Action.SET_FLAG, [cell for cell in mines if self.seen.glyph(cell) != "F"])

    def next_turn(self) -> Turn:
        if safe := self.seen.safe_cells():
            return Turn(safe, sure=True)
        return play_best(self.seen.view(), self.session.first_rule(), Dice(0))

    def next_hint(self) -> Advice | None:
        """On a large board, finding the very easiest move each time would take too long."""
        view, advice = self.seen.view(), None
        if view.grid.size > EXPERT_CELLS and (safe := self.seen.next_safe()) is not None:
            advice = hint_near(view, [safe])
        return advice or hint(view, self.session.first_rule())


def auto(session: Session, how_many: int | str | None) -> Reply:
    game = session.game
    if game.state() is not PLAYING:
        return Reply(OVER, data={"changed": ()}, idle=True)
    player, before, seen = AutoPlayer(session), session.snapshot(), game.seen()
    session.question = None
    session.note_help(Help.PLAYS)  # now, since the score of a game that it ends must say so
    session.progress.how_far = lambda: f"Opened {counted(game.seen() - seen, 'cell')}"
    try:
        if isinstance(how_many, int):
            return _play_explaining(player, how_many)
        return _play_on(player, guessing=how_many == "all")
    except NoBoard:  # perhaps after a flag was taken off
        session.restore(before)
        raise


def read_count_or_all(typed: Typed, grid: Grid) -> int | str | None:
    return "all" if typed.words == ["all"] else read_count(typed, grid)


def _play_explaining(player: AutoPlayer, moves: int) -> Reply:
    session, grid = player.session, player.session.grid
    # A page holds the whole board as it was, and a large board has too many moves for that.
    has_pages = session.interactive and grid.size <= EXPERT_CELLS
    reasons: list[str] = []
    typed, pages = [], []
    while (
        len(reasons) < moves and player.game.state() is PLAYING and (advice := player.next_hint())
    ):
        is_mine, number = advice.verdict == "mine", len(reasons) + 1
        (player.flag if is_mine else player.open)([advice.cell])
        typed.append(f"{'f' if is_mine else 'r'} {grid.name(advice.cell)}")
        reasons.append(f"{number}. {tell(advice, letters=False).text}")
        if has_pages:
            pages.append(_page(session, number, advice))
    brief = [f"Played {listed(typed, most=6)}."]
    if pages:
        brief.append("Press Enter to see the reason for each.")
        pages.append(Reply(session.board, "That was its last move."))
    return after_steps(
        session, player.steps, reasons, {"reasons": reasons}, brief=brief, more=pages
    )


def _page(session: Session, number: int, advice: Advice) -> Reply:
    telling = tell(advice)
    note = f"The board before the solver's move {number}. Press Enter to go on."
    figure = partial(advice_figure, session, advice.view, telling.marks, [note])
    return Reply(figure, telling.text)


def _play_on(player: AutoPlayer, guessing: bool) -> Reply:
    game, seen, guesses, stop = player.game, player.game.seen(), 0, []
    while game.state() is PLAYING and unseen(game):
        cells, sure = player.next_turn()
        if not (sure or guessing):
            chance = odds_in_words(analyse(player.seen.view()), cells[0])
            stop = [f"Next is a guess, at {chance} to be a mine: r {grid_of(game).name(cells[0])}"]
            break
        guesses += not sure
        player.open(cells)
    flags = game.flags()
    if game.state() is PLAYING and game.dealt:
        player.flag(analyse(player.seen.view()).mines)
    flagged = f" Flagged {counted(game.flags() - flags, 'mine')}." if game.flags() > flags else ""
    how = f", with {counted(guesses, 'guess', 'guesses')}" if guessing else " for sure"
    said = [f"Opened {counted(game.seen() - seen, 'cell')}{how}.{flagged}", *stop]
    return after_steps(player.session, player.steps, said)


# ---- `review`: which moves were certain, and which were guesses? And the proof that was missed.


def review(session: Session, wanted: int | None) -> Reply:
    """Every guess, and the proof that was missed at the wanted move, or else the latest such."""
    game, history = session.game, history_of(session.game)
    entries: list[dict[str, Any]] = []
    kinds: list[MoveKind] = []
    guesses: dict[int, str] = {}
    shown, ending, number = None, [], 0
    session.progress.how_far = lambda: f"Reviewed {number} of {counted(len(history.steps), 'move')}"
    for move in judged_moves(game):
        number, verdict = move.number, move.verdict
        missed = verdict.missed() if verdict else None
        entries.append(review_row(grid_of(game), move, missed))
        kinds.append(verdict.kind if verdict else MoveKind.CERTAIN)
        if verdict:
            guesses[number] = move_in_words(number, verdict, missed)
        if missed and wanted in (None, number):
            shown = number, missed
        if verdict and number == len(history.steps) and game.state() is LOST:
            ending = [last_word(verdict)]
    data = {"review": entries}
    if not entries:
        return Reply("There is nothing to review: you have opened no cell.", data=data, idle=True)
    counts, lines = tally(kinds), list(guesses.values())
    if shown is None:
        nothing = [f"No proof was missed at move {wanted}."] if wanted else []
        board = session.board if session.interactive else None  # a long list is paged under it
        return Reply(board, counts, *lines, *nothing, *ending, data=data)
    number, missed = shown
    proof = advice_reply(session, missed, f"The proof missed at move {number}:", command=False)
    note = f"The board before move {number}."
    return Reply(
        partial(advice_figure, session, missed.view, tell(missed).marks, [note]),
        counts,
        *lines,
        *proof.text,
        *ending,
        *summary([counts, guesses[number], "Press Enter for the proof, and then for every guess."]),
        data=data,
        more=[*(proof.more or [proof]), Reply(session.board, counts, *lines, *ending)],
    )


COMMANDS = [
    Command("auto", Arguments("[N|all]", read_count_or_all, ["all"]), auto, Group.ADVICE,
            "let the solver play", "auto 3",
            "Plays three moves, with the reason for each, guessing if it must. auto alone plays "
            "every sure move and stops; auto all plays to the end. One undo takes it all back.",
            Help.PLAYS),
    Command("review", COUNT, review, Group.ADVICE,
            "mistake or bad luck?", "review",
            "Goes over your moves: which were certain, which were forced guesses, and which "
            "were guesses while a safe cell was there. It shows the last proof that you missed; "
            "review 12 shows the one at move 12.", Help.TELLS),
]  # fmt: skip
