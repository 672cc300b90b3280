"""One game, played by a built-in strategy."""

from time import perf_counter

from engine.dice import Dice
from engine.marking.bots.contest import Contest
from engine.marking.bots.ending import with_ending
from engine.marking.bots.tally import Tally
from engine.moves import REVEAL, Move
from engine.solver.player.strategies import Strategy
from engine.terms import PLAYING


def play_strategy(strategy: Strategy, contest: Contest, number: int) -> Tally:
    started = perf_counter()
    game, dice = contest.game(number), Dice(contest.player_seed(number))
    guesses, slowest = 0, 0.0
    while game.state() is PLAYING:
        asked = perf_counter()
        turn = strategy(game.view(), contest.first, dice)
        slowest = max(slowest, perf_counter() - asked)
        guesses += not turn.sure
        if not game.play(Move(REVEAL, turn.cells)).cells:
            raise RuntimeError("the strategy chose no unopened cell")
    return with_ending(Tally(1, 0, guesses, perf_counter() - started, slowest), game, number)
