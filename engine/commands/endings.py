"""What is said when a game ends, and its score."""

from typing import Any

from ..console.session import Session
from ..moves import CHORD
from ..play.game import Game
from ..play.history import Help
from ..play.score import score_of
from ..terms import BAD_LUCK, OPEN, RESIGNED, WON
from ..wording.phrases import counted, minutes, places_listed, plural
from ..wording.verdicts import last_word

NO_GUESS = "Tired of luck? new --no-guess deals boards that logic alone clears."
KEY_TO_A_LOSS = "X mine hit, * mine, ! wrong flag."
HELP_HAD = {
    Help.NONE: "no help",
    Help.SOME: "some help",
    Help.TELLS: "some help",
    Help.PLAYS: "the solver playing",
}


def score_fields(session: Session) -> dict[str, Any]:
    """JSON's `score`."""
    game = session.game
    fields = score_of(game, game.history).fields()
    if session.style.timed:
        fields["seconds"] = round(game.history.clock.seconds(), 3)
    if session.fair:  # grading takes the solver, so other games do not wait for it
        fields.update(game.grades())
    elif game.history.resigned:
        fields["loss"] = RESIGNED
    return fields


def ending_in_words(session: Session) -> list[str]:
    history = session.game.history
    took = counted(len(history.steps), "move")
    if session.style.timed:
        took += f" and {history.clock.seconds():.1f} s"
    if session.state() is WON:
        said = [f"You won! It took {took}."]
        choices = "new" if session.fair else "review, stats, new"
        what_next = f"Type {choices} or quit."
    else:
        said = _loss_in_words(session, took)
        choices = "new" if session.fair else "undo, review, new, restart"
        what_next = f"{KEY_TO_A_LOSS} Type {choices} or quit."
    if session.daily():
        said.append(_line_to_share(session))
    return [*said, what_next]


def _line_to_share(session: Session) -> str:
    """It gives nothing of the board away."""
    history = session.game.history
    outcome = "won in" if session.state() is WON else "lost after"
    if session.style.timed:
        took = minutes(history.clock.seconds())
    else:
        took = counted(len(history.steps), "move")
    line = f"mines {session.daily()}: {outcome} {took}, with {HELP_HAD[history.help]}"
    if history.swept:
        line += ", swept"
    return line


def _loss_in_words(session: Session, took: str) -> list[str]:
    game = session.game
    if game.history.resigned:
        return [f"You resigned after {took}."]
    hit = _mines_hit(game)
    session.point_at(hit)
    verdict = game.last_verdict()
    said = [f"You lost after {took}: {_what_happened(game, hit)}.", last_word(verdict)]
    is_free_play = session.interactive and not session.presentation and not session.fair
    is_news = not session.knows_of_no_guess and not game.no_guess
    if verdict.loss == BAD_LUCK and is_free_play and is_news:
        session.knows_of_no_guess = True
        said.append(NO_GUESS)
    return said


def _mines_hit(game: Game) -> list[int]:
    layout = game.mine.flat()
    last = game.history.steps[-1]
    return [cell for cell in last.cells if layout[cell] and game.mask_at(cell) == OPEN]


def _what_happened(game: Game, hit: list[int]) -> str:
    mines = f"the {plural(len(hit), 'mine')} at {places_listed(game.grid, hit)}"
    if game.history.steps[-1].move.action is not CHORD:
        return f"you hit {mines}"
    wrong = _flags_to_blame(game, hit[0])
    flags = places_listed(game.grid, wrong)
    if len(wrong) == 1:
        return f"the flag at {flags} was wrong, so the chord hit {mines}"
    return f"the flags at {flags} were wrong, so the chord hit {mines}"


def _flags_to_blame(game: Game, hit: int) -> list[int]:
    """Chords are played in order, so the fatal one is the first by the mine with a wrong flag."""
    grid = game.grid
    for centre in game.history.steps[-1].move.cells:
        around = grid.around(centre)
        wrong = [cell for cell in around if game.glyph(*grid.cell(cell)) == "!"]
        if hit in around and wrong:
            return wrong
    raise AssertionError("a chord can only hit a mine through a wrong flag")
