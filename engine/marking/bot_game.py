"""One game, played by a bot."""

import random
from collections.abc import Callable
from time import perf_counter

from engine.full_game import Game
from engine.marking.bot import Bot, Forfeit
from engine.marking.contest import Contest
from engine.marking.tally import Fault, Tally
from engine.moves import REVEAL, Move
from engine.solver.odds.chances import analyse
from engine.solver.odds.single_clues import settle
from engine.terms import PLAYING, WON
from engine.view import View


def play_bot(bot: Bot, contest: Contest, number: int, opened: Callable[[int], None]) -> Tally:
    """`opened` is told the first cell at once, in case the process does not outlive the game."""
    started = perf_counter()
    game, fault = contest.game(number), None
    moves: list[int] = []
    random.seed(contest.player_seed(number))
    try:
        bot.load()
        while game.state() is PLAYING:
            moves.append(bot.move(game.view()))
            if len(moves) == 1:
                opened(moves[0])
            game.play(Move(REVEAL, moves[-1:]))
    except Forfeit as why:
        fault = Fault(number, why.kind, why.message, why.line, moves[0] if moves else None)
    bot.watchdog.allow(None)
    seconds, won = perf_counter() - started, game.state() is WON
    guesses = count_guesses(contest.game(number), moves)
    return Tally(1, int(won), guesses, seconds, bot.slowest_move, int(bool(fault)), fault)


def count_guesses(game: Game, moves: list[int]) -> int:
    """A bot does not say when it guesses: replay its moves, and count those that had no proof."""
    guesses = 0
    proven = set() if game.first == "any" else set(moves[:1])
    for cell in moves:
        if cell not in proven:
            proven.update(_safe_cells(game.view(), cell))
        guesses += cell not in proven
        game.play(Move(REVEAL, [cell]))
    return guesses


def _safe_cells(view: View, wanted: int) -> list[int]:
    """What single clues prove; the full count is made only if that leaves out the wanted cell."""
    settled = settle(view)
    safe = settled.planes.indices(settled.safe)
    return safe if wanted in safe else analyse(view).safe
