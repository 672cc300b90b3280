"""How a game ended: won, or lost by bad luck, or lost by a mistake."""

from engine.full_game import Game
from engine.looking_back import last_verdict
from engine.marking.bots.tally import Tally
from engine.terms import LOST, WON


def with_ending(tally: Tally, game: Game, number: int) -> Tally:
    """The tally of this one game, completed."""
    if game.state() is not LOST:
        return tally._replace(wins=int(game.state() is WON))
    if last_verdict(game).is_mistake:
        return tally._replace(mistakes=1, first_mistake=number, first_loss=number)
    return tally._replace(first_loss=number)
