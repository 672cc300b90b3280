"""One game, played by a bot."""

import random
from collections.abc import Callable
from time import perf_counter

from engine.full_game import Game
from engine.marking.bots.bot import Bot
from engine.marking.bots.contest import Contest
from engine.marking.bots.ending import with_ending
from engine.marking.bots.tally import Fault, Tally
from engine.marking.workers.submission import Forfeit
from engine.moves import REVEAL, Move
from engine.solver.odds.chances import analyse
from engine.solver.odds.single_clues import settle
from engine.terms import PLAYING, First
from engine.view import View


def play_bot(bot: Bot, contest: Contest, number: int, moved: Callable[[list[int]], None]) -> Tally:
    """`moved` is told the moves so far, after each of them."""
    started = perf_counter()
    game, fault = contest.game(number), None
    moves: list[int] = []
    random.seed(contest.player_seed(number))
    try:
        bot.load()
        while game.state() is PLAYING:
            moves.append(bot.move(game.view()))
            moved(moves)
            game.play(Move(REVEAL, moves[-1:]))
    except Forfeit as why:
        fault = Fault(number, *why.mishap, moves[0] if moves else None)
    bot.watchdog.allow(None)
    seconds = perf_counter() - started
    guesses = count_guesses(contest.game(number), moves)
    tally = Tally(1, 0, guesses, seconds, bot.slowest_move, int(bool(fault)), fault)
    return with_ending(tally, game, number)


def count_guesses(game: Game, moves: list[int]) -> int:
    """A bot does not say when it guesses: replay its moves, and count those that had no proof."""
    guesses = 0
    proven = set() if game.first is First.ANY else set(moves[:1])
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
