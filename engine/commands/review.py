"""`review`: which moves were certain, and which were guesses? And the proof that was missed."""

from functools import partial
from typing import Any

from engine.commands.advice import advice_figure, advice_reply
from engine.console.arguments import COUNT
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply, summary
from engine.console.session import Session
from engine.history import history_of
from engine.solver.review import MoveKind, judged_moves
from engine.terms import LOST
from engine.whole_board import grid_of
from engine.wording.advice import tell
from engine.wording.phrases import counted
from engine.wording.review import last_word, move_in_words, review_row, tally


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
    Command("review", COUNT, review, Group.ADVICE,
            "mistake or bad luck?", "review",
            "Goes over your moves: which were certain, which were forced guesses, and which "
            "were guesses while a safe cell was there. It shows the last proof that you missed; "
            "review 12 shows the one at move 12.", Help.TELLS),
]  # fmt: skip
