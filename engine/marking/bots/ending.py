"""How a game ended: won, or lost by bad luck, or lost by a mistake."""

from engine.full_game import Game
from engine.marking.bots.tally import Tally
from engine.solver.judge import Kind, judge
from engine.terms import LOST, WON


def with_ending(tally: Tally, game: Game, number: int) -> Tally:
    """The tally of this one game, completed. A losing move is taken back, to be judged."""
    if game.state() is not LOST:
        return tally._replace(wins=int(game.state() is WON))
    picks = game.steps[-1].picks
    game.undo()
    if judge(game.view(), picks, []).kind in (Kind.MISTAKE, Kind.NEEDLESS):
        return tally._replace(mistakes=1, first_mistake=number, first_loss=number)
    return tally._replace(first_loss=number)
