"""`review`: which moves were certain, which were guesses, and the proof that was missed."""

from functools import partial
from typing import Any

from ..console.arguments import COUNT
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..play.history import Help
from ..solver.advice import Advice
from ..terms import LOST
from ..wording.advice import tell
from ..wording.phrases import counted
from ..wording.verdicts import last_word, move_in_words, tally
from .advice import advice_figure, advice_reply


def review(session: Session, wanted: int | None) -> Reply:
    """Every guess, and any proof that was missed at the wanted move.

    If no move is named, the proof is the latest that was missed.
    """
    game = session.game
    move_count = len(game.history.steps)
    was_lost_by_a_move = game.state() is LOST and not game.history.resigned
    rows: list[dict[str, Any]] = []  # for JSON, one for each move that opened cells
    kinds = []  # of those same moves, for the tally
    guesses = []  # a sentence on each move that was not certain
    ending = []  # a sentence on the move that lost the game
    missed: tuple[int, Advice] | None = None  # a move's number, and the proof to show for it
    session.progress.how_far = lambda: f"Reviewed {len(rows)} of {counted(move_count, 'move')}"
    # Each verdict holds a whole board, so only what is said of it is kept.
    for move in game.judged_moves():
        rows.append(move.fields(game.grid))
        kinds.append(move.kind)
        if move.verdict is None:  # the move was certain, so there is no more to say of it
            continue
        guesses.append(move_in_words(move.number, move.verdict))
        is_wanted = wanted is None or wanted == move.number
        if move.verdict.missed and is_wanted:
            missed = (move.number, move.verdict.missed)
        if was_lost_by_a_move and move.number == move_count:
            ending = [last_word(move.verdict)]

    if not rows:
        reply = Reply(
            ["There is nothing to review: you have opened no cell."], gave_nothing_away=True
        )
    elif missed:
        reply = _missed_proof(session, *missed)
        reply.text = [tally(kinds), *guesses, *reply.text, *ending]
    else:
        no_proof = _no_proof_in_words(wanted, move_count)
        reply = Reply([tally(kinds), *guesses, *no_proof, *ending])
    reply.data = {"review": rows}
    return reply


def _no_proof_in_words(wanted: int | None, move_count: int) -> list[str]:
    if wanted is None:
        return []
    if wanted > move_count:
        return [f"There is no move {wanted}: the game has had {counted(move_count, 'move')}."]
    return [f"No proof was missed at move {wanted}."]


def _missed_proof(session: Session, number: int, proof: Advice) -> Reply:
    lead = f"The proof missed at move {number}:"
    reply = advice_reply(session, proof, lead, with_command=False)
    note = f"The board before move {number}."
    reply.picture = partial(advice_figure, session, proof.view, tell(proof).marks, note)
    return reply


COMMANDS = [
    Command(
        name="review",
        arguments=COUNT,
        handler=review,
        group=Group.ADVICE,
        summary="mistake or bad luck?",
        example="review",
        details="Goes over your moves: which were certain, which were forced guesses, and which "
        "were guesses while a safe cell was there. It shows the last proof that you missed; "
        "review 12 shows the one at move 12.",
        helps=Help.TELLS,
    ),
]
