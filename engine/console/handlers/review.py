"""`review`, and the line after a loss: was that a mistake, or bad luck?"""

from collections import Counter
from functools import partial
from typing import Any

from engine.console.command import Command, Group, Help
from engine.console.drawing.figure import Figure
from engine.console.handlers.advice import marked_figure
from engine.console.input.arguments import (
    COUNT,
)
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.session import Session
from engine.full_game import Game
from engine.looking_back import views_before
from engine.moves import Step
from engine.solver.advice import Advice, hint, why
from engine.solver.judge import Kind, Verdict, judge, safer_choice
from engine.terms import LOST
from engine.view import View
from engine.wording.english.advice import odds_in_words
from engine.wording.fields import advice_fields
from engine.wording.phrases import counted
from engine.wording.telling import tell

MOST_LINES = 5  # of guesses, where a board needs the rest of the screen
TALLIES = {
    Kind.CERTAIN: "certain",
    Kind.FORCED: "forced to guess",
    Kind.NEEDLESS: "guessed without need",
    Kind.MISTAKE: "on a provable mine",
    Kind.UNKNOWN: "too hard to judge",
}


def last_word(game: Game) -> str:
    """One line on the move that lost the game."""
    _, step, view = next(views_before(game))
    verdict = _judge_step(game, step, view)
    name, chance = view.grid.name, odds_in_words(verdict.odds, verdict.cell)
    if verdict.kind is Kind.MISTAKE:
        return f"A mistake, not bad luck: the clues proved that {name(verdict.cell)} was a mine."
    if missed := _missed(view, verdict):
        return f"A mistake, not bad luck: {name(missed.cell)} was provably safe."
    if verdict.kind is Kind.UNKNOWN:
        return "Mistake or bad luck? This position is too large to tell."
    if (better := safer_choice(view, verdict)) is not None:
        return f"Partly bad luck: a forced guess at {chance}, but {name(better)} was safer."
    return f"Bad luck, not a mistake: a forced guess, {chance} to be a mine."


def review(session: Session, wanted: int | None) -> Reply:
    """Every guess, and the proof that was missed at the wanted move, or else the latest such."""
    game = session.game
    entries, lines, shown = [], [], None
    for number, step, view in views_before(game):
        verdict = _judge_step(game, step, view)
        missed = _missed(view, verdict)
        entries.append(_entry(number, view, verdict, missed))
        if verdict.kind is not Kind.CERTAIN:
            lines.append(_line(number, game, verdict, missed))
        if missed and not shown and wanted in (None, number):
            shown = number, view, missed
    if not entries:
        said = ["There is nothing to review: you have opened no cell."]
        return Reply(said, data={"review": []}, idle=True)
    said, figure = [_tally(entries)], None
    if shown and session.interactive and len(lines) > MOST_LINES:
        said.append(f"The last {MOST_LINES} of the guesses:")
        del lines[MOST_LINES:]
    said += reversed(lines)
    if shown:
        figure = partial(_missed_figure, session, *shown)
        said.append(f"The proof missed at move {shown[0]}: {tell(shown[2]).text}")
    elif wanted:
        said.append(f"No proof was missed at move {wanted}.")
    if game.state() is LOST:
        said.append(last_word(game))
    return Reply(said, figure, data={"review": entries[::-1]})


def _judge_step(game: Game, step: Step, view: View) -> Verdict:
    """A move that lost is judged by the mine that it hit."""
    picks = step.picks[1:] if step.dealt else step.picks  # the mines were laid to avoid the first
    if not picks:
        return judge(view, step.picks, step.cells)._replace(kind=Kind.CERTAIN)
    return judge(
        view, [cell for cell in picks if game.mine.get(*game.grid.cell(cell))] or picks, step.cells
    )


def _missed(view: View, verdict: Verdict) -> Advice | None:
    if verdict.kind is Kind.MISTAKE:
        return why(view, verdict.cell)
    if verdict.kind is not Kind.NEEDLESS:
        return None
    easiest = hint(view)
    return easiest if easiest and easiest.cell in verdict.missed else why(view, verdict.missed[0])


def _entry(number: int, view: View, verdict: Verdict, missed: Advice | None) -> dict[str, Any]:
    kind, cell, odds, _ = verdict
    row, col = positions(view.grid, [cell])[0]
    chance = 0.0 if kind is Kind.CERTAIN else odds.chance(cell)
    entry = {"move": number, "row": row, "col": col, "kind": kind.value, "chance": chance}
    return entry | {"missed": advice_fields(missed)} if missed else entry


def _line(number: int, game: Game, verdict: Verdict, missed: Advice | None) -> str:
    kind, cell, odds, _ = verdict
    start, chance = f"Move {number}, {game.grid.name(cell)}:", odds_in_words(odds, cell)
    if kind is Kind.MISTAKE:
        return f"{start} provably a mine."
    if missed:
        return f"{start} a guess at {chance}, while {game.grid.name(missed.cell)} was safe."
    return f"{start} {'a forced guess' if kind is Kind.FORCED else 'unproven'}, at {chance}."


def _tally(entries: list[dict[str, Any]]) -> str:
    counts = Counter(Kind(entry["kind"]) for entry in entries)
    parts = [f"{counts[kind]} {words}" for kind, words in TALLIES.items() if counts[kind]]
    return f"{counted(len(entries), 'move')} opened cells: {', '.join(parts)}."


def _missed_figure(session: Session, number: int, view: View, missed: Advice) -> Figure:
    return marked_figure(session, view, tell(missed).marks, [f"The board before move {number}."])


# fmt: off
COMMANDS = [
    Command("review", COUNT, review, Group.ADVICE,
            "mistake or bad luck?", "review",
            "Goes over your moves: which were certain, which were forced guesses, and which "
            "were guesses while a safe cell was there. It shows the last proof that you missed; "
            "review 12 shows the one at move 12.", Help.SOME),
]
# fmt: on
