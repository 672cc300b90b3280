"""`review`, and the line after a loss: was that a mistake, or bad luck?"""

from collections import Counter
from typing import Any

from engine.console.handlers.advice import advice_fields
from engine.console.input.words import positions
from engine.console.reply import Reply
from engine.console.session import Session
from engine.game import Minesweeper
from engine.hindsight import views_before
from engine.history import Step
from engine.solver.advice import Advice, hint, odds_in_words, why
from engine.solver.judge import Kind, Verdict, judge, safer_choice
from engine.terms import LOST
from engine.view import View
from engine.wording.phrases import counted

MOST_LINES = 5  # of guesses, where a board needs the rest of the screen
TALLIES = {
    Kind.CERTAIN: "certain",
    Kind.FORCED: "forced to guess",
    Kind.NEEDLESS: "guessed without need",
    Kind.MISTAKE: "on a provable mine",
    Kind.UNKNOWN: "too hard to judge",
}


def last_word(game: Minesweeper) -> str:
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
        return Reply("There is nothing to review: you have opened no cell.", data={"review": []})
    session.note_help()
    reply = Reply(_tally(entries), data={"review": entries[::-1]})
    if shown and session.at_terminal and len(lines) > MOST_LINES:
        reply.add(f"The last {MOST_LINES} of the guesses:")
        del lines[MOST_LINES:]
    reply.add(*reversed(lines))
    if shown:
        _show_missed(session, reply, *shown)
    elif wanted:
        reply.add(f"No proof was missed at move {wanted}.")
    return reply.add(last_word(game)) if game.state() is LOST else reply


def _judge_step(game: Minesweeper, step: Step, view: View) -> Verdict:
    """A move that lost is judged by the mine that it hit."""
    picks = step.picks[1:] if step.dealt else step.picks  # the mines were laid to avoid the first
    if not picks:
        return judge(view, step.picks, step.cells)._replace(kind=Kind.CERTAIN)
    return judge(view, [cell for cell in picks if game.mine.cells[cell]] or picks, step.cells)


def _missed(view: View, verdict: Verdict) -> Advice | None:
    if verdict.kind is Kind.MISTAKE:
        return why(view, verdict.cell)
    if verdict.kind is not Kind.NEEDLESS:
        return None
    easiest = hint(view)
    return easiest if easiest.cell in verdict.missed else why(view, verdict.missed[0])


def _entry(number: int, view: View, verdict: Verdict, missed: Advice | None) -> dict[str, Any]:
    kind, cell, odds, _ = verdict
    row, col = positions(view.grid, [cell])[0]
    chance = 0.0 if kind is Kind.CERTAIN else odds.chance(cell)
    entry = {"move": number, "row": row, "col": col, "kind": kind.value, "chance": chance}
    return entry | {"missed": advice_fields(view.grid, missed)} if missed else entry


def _line(number: int, game: Minesweeper, verdict: Verdict, missed: Advice | None) -> str:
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


def _show_missed(session: Session, reply: Reply, number: int, view: View, missed: Advice) -> None:
    key = f"The board before move {number}: [ ] marks {view.grid.name(missed.cell)}, ( ) the clues."
    reply.figure = lambda: session.pointing(missed.cell, missed.clues, key, view)
    reply.add(f"The proof missed at move {number}: {' '.join(missed.steps)}")
