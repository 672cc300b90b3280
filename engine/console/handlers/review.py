"""`review`: which moves were certain, and which were guesses? And the proof that was missed."""

from functools import partial
from typing import Any

from engine.console.command import Command, Group, Help
from engine.console.handlers.advice import advice_reply, marked_figure
from engine.console.input.arguments import COUNT
from engine.console.reply import Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.looking_back import Judged, judged_moves
from engine.solver.advice import Advice
from engine.solver.judge import Kind
from engine.terms import LOST
from engine.wording.fields import advice_fields
from engine.wording.phrases import counted
from engine.wording.review import last_word, move_in_words, tally
from engine.wording.telling import tell


def review(session: Session, wanted: int | None) -> Reply:
    """Every guess, and the proof that was missed at the wanted move, or else the latest such."""
    game = session.game
    entries: list[dict[str, Any]] = []
    kinds: list[Kind] = []
    guesses: dict[int, str] = {}
    shown, ending, number = None, [], 0
    session.progress.how_far = lambda: f"Reviewed {number} of {counted(len(game.steps), 'move')}"
    for move in judged_moves(game):
        number, _, verdict = move
        missed = verdict.missed() if verdict else None
        entries.append(_entry(game.grid, move, missed))
        kinds.append(verdict.kind if verdict else Kind.CERTAIN)
        if verdict:
            guesses[number] = move_in_words(number, verdict, missed)
        if missed and wanted in (None, number):
            shown = number, missed
        if verdict and number == len(game.steps) and game.state() is LOST:
            ending = [last_word(verdict)]
    data = {"review": entries}
    if not entries:
        return Reply(["There is nothing to review: you have opened no cell."], data=data, idle=True)
    counts, lines = tally(kinds), list(guesses.values())
    if shown is None:
        nothing = [f"No proof was missed at move {wanted}."] if wanted else []
        board = session.board if session.interactive else None  # a long list is paged under it
        return Reply([counts, *lines, *nothing, *ending], board, data=data)
    number, missed = shown
    proof = advice_reply(session, missed, f"The proof missed at move {number}:", command=False)
    note = f"The board before move {number}."
    return Reply(
        [counts, *lines, *proof.text, *ending],
        partial(marked_figure, session, missed.view, tell(missed).marks, [note]),
        data=data,
        brief=[counts, guesses[number], "Press Enter for the proof, and then for every guess."],
        more=[*(proof.more or [proof]), Reply([counts, *lines, *ending], session.board)],
    )


def _entry(grid: Grid, move: Judged, missed: Advice | None) -> dict[str, Any]:
    (row, col), verdict = grid.position(move.cell), move.verdict
    kind, chance = (verdict.kind, verdict.chance) if verdict else (Kind.CERTAIN, 0.0)
    entry = {"move": move.number, "row": row, "col": col, "kind": kind.value, "chance": chance}
    return entry | {"missed": advice_fields(missed)} if missed else entry


# fmt: off
COMMANDS = [
    Command("review", COUNT, review, Group.ADVICE,
            "mistake or bad luck?", "review",
            "Goes over your moves: which were certain, which were forced guesses, and which "
            "were guesses while a safe cell was there. It shows the last proof that you missed; "
            "review 12 shows the one at move 12.", Help.SOME),
]
# fmt: on
