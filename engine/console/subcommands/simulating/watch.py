"""`--watch`: one game of a bot's, move by move, with its prints and the proof that it missed."""

import sys
from collections.abc import Iterator

from engine.console.drawing.boards import Style, marked_figure
from engine.console.drawing.figure import Key
from engine.console.input.prompt import ask
from engine.console.subcommands.page import Line, Page, can_draw, sentences, show
from engine.full_game import Game
from engine.marking.bots.watching import Recording
from engine.moves import REVEAL, Move
from engine.solver import advice
from engine.solver.judge import Kind, judge
from engine.terms import LOST, WON
from engine.view import View
from engine.wording.english.advice import odds_in_words
from engine.wording.phrases import place
from engine.wording.telling import tell

PROMPT = "Enter for the next move, or e for the end> "


def watch(game: Game, recording: Recording) -> None:
    """A person at a terminal sets the pace."""
    is_paced, is_skipping = can_draw() and sys.stdin.isatty(), False
    for number, page in enumerate(_moves(game, recording), 1):
        is_last = number == len(recording.moves)
        if is_last or not is_skipping:
            show(page)
            is_skipping = is_paced and not is_skipping and _wants_the_end()
    show(_ending(game, recording))


def _wants_the_end() -> bool:
    try:
        return bool(ask(PROMPT).strip())
    except EOFError:
        return True


def _moves(game: Game, recording: Recording) -> Iterator[Page]:
    """Plays the game through."""
    for number, cell in enumerate(recording.moves, 1):
        game.play(Move(REVEAL, [cell]))
        name = place(game.grid, cell)
        heading = f"Move {number}: choose returned {game.grid.cell(cell)}, which opens {name}."
        board = marked_figure(game.view(), Style(can_draw()), Key(), [cell])
        yield [*_prints(recording.printed[number - 1]), Line(heading, "bold"), board, Line("")]


def _prints(text: str) -> list[Line]:
    return [Line(f"print: {line.expandtabs()}", "cyan") for line in text.splitlines()]


def _ending(game: Game, recording: Recording) -> Page:
    page: Page = [*_prints(recording.printed[-1])]
    if recording.mishap:
        return [*page, *sentences(f"The game is lost to an error: {recording.mishap.in_words()}")]
    if game.state() is WON:
        return [*page, Line("The game is won.")]
    assert game.state() is LOST
    game.undo()
    return [*page, *_verdict(game.view(), recording.moves[-1])]


def _verdict(view: View, cell: int) -> Page:
    verdict, name = judge(view, [cell], []), place(view.grid, cell)
    if verdict.kind is Kind.MISTAKE:
        missed, words = advice.why(view, cell), f"{name} could be proven to be a mine."
    elif verdict.kind is Kind.NEEDLESS and (hint := advice.hint(view)):
        missed, words = hint, f"{name} was a guess, while {place(view.grid, hint.cell)} was safe."
    else:
        odds = odds_in_words(verdict.odds, cell)
        had_to = "A guess had to be made." if verdict.kind is Kind.FORCED else "No proof was found."
        return [*sentences(f"The game is lost. {had_to} The chance of a mine there was {odds}.")]
    telling = tell(missed, command=False)
    key = Key(place(view.grid, missed.cell), "the clues" if telling.marks.clues else "")
    board = marked_figure(view, Style(can_draw()), key, **telling.marks._asdict())
    return [Line(f"A mistake: {words}", "bold"), board, *sentences(telling.text)]
