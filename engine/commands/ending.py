"""What is said when a game ends, and its score."""

from typing import Any

from engine.console.command import Help
from engine.console.session import Session
from engine.history import Game, history_of
from engine.moves import CHORD
from engine.score import Score, score
from engine.terms import BAD_LUCK, WON
from engine.whole_board import grid_of
from engine.wording.phrases import counted, minutes, places_listed, plural

NO_GUESS = "Tired of luck? new --no-guess deals boards that logic alone clears."
HELP_HAD = {Help.NONE: "no help", Help.SOME: "some help", Help.TELLS: "some help"}


def describe_ending(session: Session) -> tuple[list[str], dict[str, Any]]:
    """The words, and the score for JSON."""
    game, result, is_fair = session.game, score(session.game), session.commands.is_fair
    fields = result.fields(assisted=session.help_had() >= Help.SOME)
    if session.style.timed:
        fields["seconds"] = round(result.seconds, 3)
    if is_fair:
        from engine.solver.review import grades  # other games pay nothing for this

        fields |= grades(game)
    took = counted(result.moves, "move") + f" and {result.seconds:.1f} s" * session.style.timed
    if game.state() is WON:
        said = [
            f"You won! It took {took}.",
            f"Type {'review, stats, ' * (not is_fair)}new or quit.",
        ]
    else:
        choices = "new" if is_fair else "undo, review, new, restart"
        said = [*_loss(session, took), f"X mine hit, * mine, ! wrong flag. Type {choices} or quit."]
    if session.daily():
        said.insert(-1, _line_to_share(session, result))
    return said, fields


def _loss(session: Session, took: str) -> list[str]:
    from engine.solver.review import last_verdict  # a win needs no solver
    from engine.wording.review import last_word

    game, verdict = session.game, last_verdict(session.game)
    session.last = _mines_hit(game)
    session.focus = session.last[0]
    said = [f"You lost after {took}: {_what_happened(game)}.", last_word(verdict)]
    is_free_play = session.interactive and not (session.presentation or session.commands.is_fair)
    if (
        verdict.loss == BAD_LUCK
        and is_free_play
        and not (session.knows_of_no_guess or game.no_guess)
    ):
        session.knows_of_no_guess = True
        said.append(NO_GUESS)
    return said


def _line_to_share(session: Session, result: Score) -> str:
    """It gives nothing of the board away."""
    outcome = "won in" if session.state() is WON else "lost after"
    time = minutes(result.seconds) if session.style.timed else counted(result.moves, "move")
    helped = HELP_HAD.get(session.help_had(), "the solver playing")
    swept = ", swept" * history_of(session.game).swept
    return f"mines {session.daily()}: {outcome} {time}, with {helped}{swept}"


def _mines_hit(game: Game) -> list[int]:
    shown = game.view().cells
    return [cell for cell in history_of(game).steps[-1].cells if shown[cell] == "X"]


def _what_happened(game: Game) -> str:
    grid, hit = grid_of(game), _mines_hit(game)
    mines = f"the {plural(len(hit), 'mine')} at {places_listed(grid, hit)}"
    if history_of(game).steps[-1].move.action is not CHORD:
        return f"you hit {mines}"
    wrong = _flags_to_blame(game, hit[0])
    flags = places_listed(grid, wrong)
    if len(wrong) == 1:
        return f"the flag at {flags} was wrong, so the chord hit {mines}"
    return f"the flags at {flags} were wrong, so the chord hit {mines}"


def _flags_to_blame(game: Game, hit: int) -> list[int]:
    """Chords are played in order, so the fatal one is the first by the mine with a wrong flag."""
    grid = grid_of(game)
    blocks = map(grid.around, history_of(game).steps[-1].move.cells)
    wrong = (
        [at for at in block if game.glyph(*grid.cell(at)) == "!"]
        for block in blocks
        if hit in block
    )
    return next(filter(None, wrong))
