"""`review`, and the line after a loss: was that a mistake, or bad luck?"""

from collections import Counter
from typing import Any

from engine.console.handlers.advice import advice_fields
from engine.console.reply import Reply
from engine.console.session import Session
from engine.console.words import counted, positions
from engine.game import Minesweeper
from engine.hindsight import staked, views_before
from engine.history import Step
from engine.solver.advice import Advice, hint, odds_in_words, why
from engine.solver.judge import Kind, Verdict, judge, safest
from engine.terms import LOST, PLAYING
from engine.view import View

MOST_LINES = 5  # of guesses; JSON has them all
MUCH_SAFER = 0.05  # the strongest play often passes over a cell that is only a little safer
TALLIES = {
    Kind.CERTAIN: "certain",
    Kind.FORCED: "forced guess",
    Kind.NEEDLESS: "needless guess",
    Kind.MISTAKE: "on a provable mine",
    Kind.UNKNOWN: "too hard to judge",
}


def last_word(game: Minesweeper) -> str:
    """One line on the move that lost the game."""
    _, step, view = next(views_before(game))
    kind, cell, odds = judge(view, _stakes(game, step))
    name, chance = view.grid.name, odds_in_words(odds, cell)
    if kind is Kind.MISTAKE:
        return f"A mistake, not bad luck: the clues proved that {name(cell)} was a mine."
    if kind is Kind.NEEDLESS:
        return f"A mistake, not bad luck: {name(hint(view).cell)} was provably safe."
    if kind is Kind.UNKNOWN:
        return "Mistake or bad luck? This position is too large to tell."
    better = safest(view, odds)
    if odds.chance(better) < odds.chance(cell) - MUCH_SAFER:
        return f"Partly bad luck: a forced guess at {chance}, but {name(better)} was safer."
    return f"Bad luck, not a mistake: a forced guess, {chance} to be a mine."


def review(session: Session, _: None) -> Reply:
    game = session.game
    entries, lines, shown = [], [], None
    for number, step, view in views_before(game):
        verdict = judge(view, _stakes(game, step))
        if step.dealt:  # the mines were laid to avoid this move
            verdict = verdict._replace(kind=Kind.CERTAIN)
        missed = _missed(view, verdict)
        entries.append(_entry(number, view, verdict, missed))
        if verdict.kind is not Kind.CERTAIN:
            lines.append(_line(number, game, verdict, missed))
        if missed and not shown:
            shown = number, view, missed
    if not entries:
        return Reply("There is nothing to review: you have opened no cell.", data={"review": []})
    session.assisted |= game.state() is PLAYING
    reply = Reply(_tally(entries), data={"review": entries[::-1]})
    if len(lines) > MOST_LINES:
        reply.add(f"The last {MOST_LINES} of the guesses:")
    reply.add(*reversed(lines[:MOST_LINES]))
    if shown:
        _show_missed(session, reply, *shown)
    return reply.add(last_word(game)) if game.state() is LOST else reply


def _stakes(game: Minesweeper, step: Step) -> list[int]:
    """A move that lost is judged by the mine that it hit."""
    cells = staked(game, step)
    return [cell for cell in cells if game.mine.cells[cell]] or cells


def _missed(view: View, verdict: Verdict) -> Advice | None:
    if verdict.kind is Kind.MISTAKE:
        return why(view, verdict.cell)
    return hint(view) if verdict.kind is Kind.NEEDLESS else None


def _entry(number: int, view: View, verdict: Verdict, missed: Advice | None) -> dict[str, Any]:
    kind, cell, odds = verdict
    row, col = positions(view.grid, [cell])[0]
    chance = 0.0 if kind is Kind.CERTAIN else odds.chance(cell)
    entry = {"move": number, "row": row, "col": col, "kind": kind.value, "chance": chance}
    return entry | {"missed": advice_fields(view.grid, missed)} if missed else entry


def _line(number: int, game: Minesweeper, verdict: Verdict, missed: Advice | None) -> str:
    kind, cell, odds = verdict
    start, chance = f"Move {number}, {game.grid.name(cell)}:", odds_in_words(odds, cell)
    if kind is Kind.MISTAKE:
        return f"{start} provably a mine."
    if missed:
        return f"{start} a guess at {chance}, while {game.grid.name(missed.cell)} was safe."
    return f"{start} {'a forced guess' if kind is Kind.FORCED else 'unproven'}, at {chance}."


def _tally(entries: list[dict[str, Any]]) -> str:
    counts = Counter(Kind(entry["kind"]) for entry in entries)
    parts = [
        f"{counts[kind]} {words}{'es' * (counts[kind] > 1 and words.endswith('guess'))}"
        for kind, words in TALLIES.items()
        if counts[kind]
    ]
    return f"{counted(len(entries), 'move')} opened cells: {', '.join(parts)}."


def _show_missed(session: Session, reply: Reply, number: int, view: View, missed: Advice) -> None:
    key = f"The board before move {number}: [ ] marks {view.grid.name(missed.cell)}, ( ) the clues."
    reply.figure = lambda: session.pointing(missed.cell, missed.clues, key, view)
    reply.add(f"The proof missed at move {number}: {' '.join(missed.steps)}")
