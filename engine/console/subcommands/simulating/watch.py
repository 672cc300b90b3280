"""`--watch`: one game of a bot's, move by move, with its prints and the proof that it missed."""

from collections.abc import Iterator

from engine.console.drawing.boards import Style, marked_figure
from engine.console.drawing.figure import Key
from engine.console.hosts import has_person
from engine.console.input.prompt import ask
from engine.console.subcommands.page import Line, Page, can_draw, sentences, show
from engine.full_game import Game
from engine.looking_back import last_verdict
from engine.marking.bots.watching import Recording
from engine.moves import REVEAL, Move
from engine.solver.advice import Advice
from engine.terms import WON
from engine.wording.phrases import place
from engine.wording.review import last_word
from engine.wording.telling import tell

PROMPT = "Enter for the next move, or e for the end> "


def watch(game: Game, recording: Recording) -> None:
    """A person sets the pace."""
    is_paced, is_skipping = has_person(), False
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
    verdict = last_verdict(game)
    page += sentences(last_word(verdict))
    return page + _proof(missed) if (missed := verdict.missed()) else page


def _proof(missed: Advice) -> Page:
    view, telling = missed.view, tell(missed, command=False)
    key = Key(place(view.grid, missed.cell), "the clues" if telling.marks.clues else "")
    board = marked_figure(view, Style(can_draw()), key, **telling.marks._asdict())
    return [board, *sentences(telling.text)]
